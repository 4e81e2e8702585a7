#include "view/names.h"

#include <stdlib.h>

#include "base/text.h"
#include "index/star_page.h"
#include "view/hints.h"
#include "view/scan.h"

struct search {
    const struct jc_view *view;
    const char *text;
    size_t length;
    struct jc_matches *matches;
    struct jc_system *spare; /* Room for the limit from each layer. */
    bool takes_sparse;       /* In this pass, only the sparse hints; otherwise only the rest. */
};

/* What the start of a suffix says: the boxel number leaves this remainder by this modulus. */
struct letters {
    uint32_t remainder, modulus;
};

static bool is_full(const struct jc_matches *matches)
{
    return matches->count == matches->limit;
}

static bool is_listed(const struct jc_matches *matches, uint64_t id64)
{
    for (size_t i = 0; i < matches->count; i++)
        if (matches->systems[i].star.id64 == id64)
            return true;
    return false;
}

static bool is_better_namesake(const struct jc_system *a, const struct jc_system *b,
                               const char *text)
{
    if (jc_star_name_rank(&a->star) != jc_star_name_rank(&b->star))
        return jc_star_name_rank(&a->star) < jc_star_name_rank(&b->star);
    if (jc_system_has_name(a, text) != jc_system_has_name(b, text))
        return jc_system_has_name(a, text);
    return a->star.id64 < b->star.id64;
}

/* Inserts in order, and drops the worst when the list is full. */
static void add_namesake(struct search *search, const struct jc_system *system)
{
    struct jc_matches *matches = search->matches;
    size_t at = matches->count;

    matches->count += !is_full(matches);
    for (; at > 0 && is_better_namesake(system, &matches->systems[at - 1], search->text); at--)
        if (at < matches->count)
            matches->systems[at] = matches->systems[at - 1];
    if (at < matches->count)
        matches->systems[at] = *system;
}

/* Follows the hint to that address, and tells whether a system there bears it out. */
static enum jc_status follow(const struct search *search, const struct jc_hint *hint, uint64_t id64,
                             struct jc_system *system, bool *found, struct jc_error *err)
{
    JC_TRY(jc_view_get(search->view, id64, system, found, err));
    *found = *found && jc_hint_leads_to(hint, system);
    return JC_OK;
}

/* Looks for whole names or, given a suffix, for procedural ones. */
static enum jc_status find_namesakes(struct search *search, const struct jc_suffix *suffix,
                                     struct jc_error *err)
{
    struct jc_system system;
    struct jc_hints hints;

    jc_hints_start(&hints, search->view, search->text,
                   suffix != NULL ? suffix->stem_length : search->length, true, err);
    while (jc_hints_next(&hints)) {
        const struct jc_hint *hint = &hints.hint;
        uint64_t id64 = hint->anchor;
        struct jc_boxel boxel;
        bool found;

        if ((hint->name.form == JC_NAME_WHOLE) != (suffix == NULL))
            continue;
        if (suffix != NULL) {
            if (!jc_hint_boxel(hint, suffix->mass_code, suffix->boxel_number, &boxel) ||
                !jc_boxel_has_address(boxel, suffix->serial) ||
                !jc_box_meets(jc_boxel_box(boxel), jc_hint_box(hint)))
                continue;
            id64 = jc_id64_make(boxel, suffix->serial);
        }
        JC_TRY(follow(search, hint, id64, &system, &found, err));
        if (found)
            add_namesake(search, &system);
    }
    return hints.status;
}

enum jc_status jc_view_named(const struct jc_view *view, const char *name,
                             struct jc_matches *matches, struct jc_error *err)
{
    struct search search = {view, name, strlen(name), matches, NULL, false};
    struct jc_suffix suffix;

    if (search.length > JC_NAME_MAX)
        return JC_OK;
    JC_TRY(find_namesakes(&search, NULL, err));
    return jc_suffix_parse(name, search.length, &suffix) ? find_namesakes(&search, &suffix, err)
                                                         : JC_OK;
}

/* Whether the name, without its last `unsure` bytes, is in keeping with the prefix. */
static bool agrees(const struct search *search, const struct jc_name *name, uint64_t id64,
                   size_t unsure)
{
    char text[JC_NAME_BUFFER];
    const size_t sure = jc_name_spell(name, id64, text) - unsure;
    const size_t shared = JC_MIN(sure, search->length);

    return jc_text_compare_folded(text, shared, search->text, shared) == 0 &&
           (unsure > 0 || shared == search->length);
}

static int compare_places(const void *a, const void *b)
{
    return jc_item_compare(&JC_FORMAT_SYSTEMS, a, b);
}

/* Adds the first matches, in key order, among the hint's systems in the box. */
static enum jc_status gather(struct search *search, const struct jc_hint *hint, struct jc_box box,
                             struct letters letters, struct jc_error *err)
{
    struct jc_matches *matches = search->matches;
    const size_t wanted = matches->limit - matches->count;
    size_t count = 0, from_layer[JC_LAYERS] = {0};
    uint8_t slots[JC_RUN_MAX];
    uint64_t ids[JC_RUN_MAX];
    struct jc_scan scan;

    jc_scan_start(&scan, search->view, JC_TABLE_SYSTEMS, box, err);
    while (jc_scan_next(&scan)) {
        const uint32_t selected = jc_run_select_named(&scan.run, box, &hint->name, slots, ids);

        for (uint32_t i = 0; i < selected; i++) {
            struct jc_system *system = &search->spare[count];

            if (jc_name_boxel_number(&hint->name, ids[i]) % letters.modulus != letters.remainder ||
                !agrees(search, &hint->name, ids[i], 0) || is_listed(matches, ids[i]))
                continue;
            jc_run_system(&scan.run, slots[i], system);
            if (!jc_hint_leads_to(hint, system))
                continue;
            count++;
            if (++from_layer[scan.layer] == wanted) {
                jc_scan_skip_layer(&scan);
                break;
            }
        }
    }
    qsort(search->spare, count, sizeof *search->spare, compare_places);
    for (size_t i = 0; i < count && !is_full(matches); i++)
        matches->systems[matches->count++] = search->spare[i];
    return scan.status;
}

/* Visits each boxel of that mass code whose number begins with the letters. */
static enum jc_status gather_boxels(struct search *search, const struct jc_hint *hint,
                                    unsigned mass_code, struct letters letters,
                                    struct jc_error *err)
{
    const struct jc_box bounds = jc_hint_box(hint);
    const uint32_t end = JC_BOXEL_NUMBERS >> (hint->name.form == JC_NAME_SECTOR ? mass_code : 0);

    if (hint->name.form == JC_NAME_REGION && mass_code != (hint->anchor & 7))
        return JC_OK;
    for (uint32_t number = letters.remainder; number < end && !is_full(search->matches);
         number += letters.modulus) {
        struct jc_boxel boxel;

        if (!jc_hint_boxel(hint, mass_code, number, &boxel))
            continue;
        const struct jc_box box = jc_box_overlap(jc_boxel_box(boxel), bounds);
        if (!jc_box_is_empty(box) && agrees(search, &hint->name, jc_id64_make(boxel, 0), 1))
            JC_TRY(gather(search, hint, box, letters, err));
    }
    return JC_OK;
}

/* Three letters leave few enough boxels to visit them all, those likeliest to be full first. Two
 * leave only the larger ones few enough; where those do not suffice, a scan is short. */
static enum jc_status gather_lettered(struct search *search, const struct jc_hint *hint,
                                      struct letters letters, struct jc_error *err)
{
    static const unsigned MASS_CODES[JC_MASS_CODES] = {3, 2, 1, 4, 0, 5, 6, 7};
    const size_t visited = letters.modulus == JC_LETTER_TRIPLES ? JC_MASS_CODES
                           : letters.modulus == 26 * 26         ? 2
                                                                : 0;

    for (size_t i = 0; i < visited; i++)
        JC_TRY(gather_boxels(search, hint, MASS_CODES[i], letters, err));
    if (visited == JC_MASS_CODES || is_full(search->matches))
        return JC_OK;
    return gather(search, hint, jc_hint_box(hint), letters, err);
}

/* False if no suffix begins with this text. */
static bool read_letters(const char *text, struct letters *letters)
{
    static const char SHAPE[] = "aa-a ";

    *letters = (struct letters){0, 1};
    for (size_t i = 0; SHAPE[i] != '\0' && text[i] != '\0'; i++) {
        const unsigned letter = (unsigned)(jc_text_lower(text[i]) - 'a');

        if (SHAPE[i] == 'a' ? letter >= 26 : text[i] != SHAPE[i])
            return false;
        if (SHAPE[i] == 'a') {
            letters->remainder += letter * letters->modulus;
            letters->modulus *= 26;
        }
    }
    return true;
}

/* A hand-made sector has a hint for each cube and mass code, and one for the few systems whose
 * suffix happens to fit the sector. Most cost a long scan for a system or two, so they come last.
 */
static bool is_sparse(const struct jc_hint *hint)
{
    const unsigned mass_code = hint->anchor & 7;

    if (hint->name.form == JC_NAME_REGION)
        return mass_code != 2 && mass_code != 3;
    return hint->name.form == JC_NAME_SECTOR &&
           jc_stem_is_hand_made(hint->name.text, hint->name.length);
}

/* Takes the prefix as a whole stem of that length, a space, and the start of a suffix. */
static enum jc_status complete_suffix(struct search *search, size_t stem_length,
                                      struct jc_error *err)
{
    struct letters letters;
    struct jc_hints hints;

    if (!read_letters(search->text + stem_length + 1, &letters))
        return JC_OK;
    jc_hints_start(&hints, search->view, search->text, stem_length, true, err);
    while (!is_full(search->matches) && jc_hints_next(&hints)) {
        if (hints.hint.name.form != JC_NAME_WHOLE && is_sparse(&hints.hint) == search->takes_sparse)
            hints.status = gather_lettered(search, &hints.hint, letters, err);
    }
    return hints.status;
}

/* Takes the prefix as the start of a whole name or of a stem. */
static enum jc_status complete_stem(struct search *search, struct jc_error *err)
{
    struct jc_matches *matches = search->matches;
    struct jc_hints hints;

    jc_hints_start(&hints, search->view, search->text, search->length, false, err);
    while (!is_full(matches) && jc_hints_next(&hints)) {
        const struct jc_hint *hint = &hints.hint;
        bool found;

        if (is_sparse(hint) != search->takes_sparse)
            continue;
        if (hint->name.form != JC_NAME_WHOLE) {
            JC_TRY(gather(search, hint, jc_hint_box(hint), (struct letters){0, 1}, err));
            continue;
        }
        JC_TRY(follow(search, hint, hint->anchor, &matches->systems[matches->count], &found, err));
        matches->count += found && !is_listed(matches, hint->anchor);
    }
    return hints.status;
}

static enum jc_status complete(struct search *search, struct jc_error *err)
{
    JC_TRY(complete_stem(search, err));
    for (size_t at = search->length, spaces = 0; spaces < 2 && at-- > 1;) {
        if (search->text[at] == ' ') { /* A suffix holds one space, and follows another. */
            spaces++;
            JC_TRY(complete_suffix(search, at, err));
        }
    }
    return JC_OK;
}

static int compare_names(const void *left, const void *right)
{
    const struct jc_system *a = left, *b = right;
    char a_name[JC_NAME_BUFFER], b_name[JC_NAME_BUFFER];
    const size_t a_length = jc_name_spell(&a->name, a->star.id64, a_name);
    const size_t b_length = jc_name_spell(&b->name, b->star.id64, b_name);
    const int order = jc_text_compare_folded(a_name, a_length, b_name, b_length);

    return order != 0 ? order : JC_ORDER(a->star.id64, b->star.id64);
}

enum jc_status jc_view_complete(const struct jc_view *view, const char *prefix,
                                struct jc_matches *matches, struct jc_error *err)
{
    struct search search = {view, prefix, strlen(prefix), matches, NULL, false};

    JC_TRY(jc_view_named(view, prefix, matches, err));
    if (search.length > JC_NAME_MAX || is_full(matches))
        return JC_OK;
    search.spare = reallocarray(NULL, JC_LAYERS * matches->limit, sizeof *search.spare);
    if (search.spare == NULL)
        return jc_fail_nomem(err);

    const size_t namesakes = matches->count;
    enum jc_status status = complete(&search, err);
    search.takes_sparse = true;
    if (status == JC_OK && !is_full(matches))
        status = complete(&search, err);
    qsort(matches->systems + namesakes, matches->count - namesakes, sizeof *matches->systems,
          compare_names);
    free(search.spare);
    return status;
}

enum jc_status jc_view_search_pasted(const struct jc_view *view, jc_name_search *search,
                                     const char *text, struct jc_matches *matches,
                                     struct jc_error *err)
{
    char typed[JC_NAME_BUFFER];

    JC_TRY(search(view, text, matches, err));
    if (matches->count > 0 || !jc_text_unquote(text, typed, sizeof typed) || typed[0] == '\0' ||
        strcmp(typed, text) == 0)
        return JC_OK;
    return search(view, typed, matches, err);
}
