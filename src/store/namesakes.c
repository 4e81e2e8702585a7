#include "store/namesakes.h"

#include "base/text.h"
#include "view/names.h"

enum { MISFITS_MAX = 4000000, SAMPLES_MAX = 20000, MATCHES_MAX = 8 };

struct spelled {
    char text[JC_NAME_BUFFER];
    size_t length;
};

static struct spelled spell(const struct jc_system *system)
{
    struct spelled name;

    name.length = jc_name_spell(&system->name, system->star.id64, name.text);
    return name;
}

static bool is_procedural(const struct spelled *name)
{
    struct jc_suffix suffix;

    return jc_suffix_parse(name->text, name->length, &suffix);
}

void jc_namesakes_release(struct jc_namesakes *namesakes)
{
    jc_batch_release(&namesakes->misfits);
}

bool jc_namesakes_note_report(struct jc_namesakes *namesakes, const struct jc_report *report)
{
    if (!jc_id64_is_stand_in(report->system.star.id64) ||
        namesakes->misfits.entries.count == MISFITS_MAX)
        return true;

    const struct spelled name = spell(&report->system);
    return !is_procedural(&name) ||
           jc_batch_add(&namesakes->misfits, jc_text_hash(name.text, name.length), "", 1);
}

/* NULL if the name is no misfit. */
static uint8_t *mark_of(const struct jc_namesakes *namesakes, const struct spelled *name)
{
    const struct jc_batch *misfits = &namesakes->misfits;
    const uint64_t hash = jc_text_hash(name->text, name->length);
    const size_t index = namesakes->is_sorted ? jc_batch_search(misfits, hash) : SIZE_MAX;

    if (index >= misfits->entries.count || misfits->entries.items[index].key != hash)
        return NULL;
    return misfits->bytes.items + misfits->entries.items[index].offset;
}

bool jc_namesakes_note_system(struct jc_namesakes *namesakes, const struct jc_system *system)
{
    if (namesakes->misfits.entries.count == 0)
        return true;
    if (!namesakes->is_sorted && !jc_batch_sort(&namesakes->misfits, NULL))
        return false;
    namesakes->is_sorted = true;

    const struct spelled name = spell(system);
    uint8_t *mark = mark_of(namesakes, &name);
    if (mark != NULL)
        *mark = true;
    return true;
}

/* The feed's word for a name is no reason to doubt a dump, nor a stand-in to doubt an address. */
static bool is_established(const struct jc_system *namesake, const struct jc_system *newcomer)
{
    return !jc_star_doubts(&namesake->star, JC_NAMED_BY_FEED, 0) &&
           (!jc_id64_is_stand_in(namesake->star.id64) || jc_id64_is_stand_in(newcomer->star.id64));
}

enum jc_status jc_namesakes_find(struct jc_namesakes *namesakes, const struct jc_view *base,
                                 const struct jc_system *system, bool came_unaddressed,
                                 enum jc_namesake *found, struct jc_error *err)
{
    uint64_t *samples = &namesakes->samples[jc_id64_is_stand_in(system->star.id64)];
    struct jc_system systems[MATCHES_MAX];
    struct jc_matches matches = {systems, 0, MATCHES_MAX};

    *found = JC_NAMESAKE_NONE;
    if (!came_unaddressed && *samples == SAMPLES_MAX)
        return JC_OK;

    const struct spelled name = spell(system);
    const bool must_be_unique = came_unaddressed && is_procedural(&name);
    const uint8_t *mark = jc_id64_is_stand_in(system->star.id64) ? mark_of(namesakes, &name) : NULL;
    if (must_be_unique && mark != NULL && *mark)
        *found = JC_NAMESAKE_MISPLACED;
    if (*found != JC_NAMESAKE_NONE || (!must_be_unique && *samples == SAMPLES_MAX))
        return JC_OK;

    *samples += *samples < SAMPLES_MAX;
    JC_TRY(jc_view_named(base, name.text, &matches, err));
    for (size_t i = 0; i < matches.count && *found != JC_NAMESAKE_MISPLACED; i++) {
        if (must_be_unique && !jc_id64_is_stand_in(systems[i].star.id64))
            *found = JC_NAMESAKE_MISPLACED;
        else if (is_established(&systems[i], system))
            *found = JC_NAMESAKE_DUPLICATE;
    }
    return JC_OK;
}
