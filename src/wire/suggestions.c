#include "wire/suggestions.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "view/names.h"
#include "wire/json.h"

enum {
    SUGGESTIONS_MAX = 5,
    PREFIXES_MAX = 24, /* How many ever shorter beginnings of the name are completed. */
    COMPLETIONS_MAX = 40,
    SLIP_PLACES_MAX = 24, /* Past so many right bytes, completions are few enough to do. */
};

struct guessing {
    const struct jc_view *view;
    char typed[JC_NAME_MAX + 1];
    size_t length;
    size_t right; /* The length of its longest beginning that some name has too. */
    struct {
        char name[JC_NAME_BUFFER];
        unsigned distance;
    } best[SUGGESTIONS_MAX + 1];
    size_t count;
};

static void consider(struct guessing *guessing, const struct jc_system *system)
{
    char name[JC_NAME_BUFFER];
    const size_t length = jc_name_spell(&system->name, system->star.id64, name);
    const unsigned distance = jc_text_distance(guessing->typed, name);
    const bool extends = jc_text_compare_folded(name, JC_MIN(length, guessing->length),
                                                guessing->typed, guessing->length) == 0;
    size_t at = guessing->count;

    if (!extends && distance > guessing->length / 3 + 1)
        return;
    for (size_t i = 0; i < guessing->count; i++)
        if (strcmp(guessing->best[i].name, name) == 0)
            return;
    for (; at > 0 && guessing->best[at - 1].distance > distance; at--)
        guessing->best[at] = guessing->best[at - 1];
    memcpy(guessing->best[at].name, name, length + 1);
    guessing->best[at].distance = distance;
    guessing->count = JC_MIN(guessing->count + 1, SUGGESTIONS_MAX);
}

/* Whatever the slips, the name was right up to the first. */
static enum jc_status complete_beginnings(struct guessing *guessing, struct jc_error *err)
{
    struct jc_system systems[COMPLETIONS_MAX];
    char prefix[sizeof guessing->typed];
    size_t length = guessing->length;

    memcpy(prefix, guessing->typed, length);
    for (unsigned tries = 0; length > 0 && tries < PREFIXES_MAX; tries++, length--) {
        struct jc_matches matches = {systems, 0, JC_COUNT(systems)};

        prefix[length] = '\0';
        JC_TRY(jc_view_complete(guessing->view, prefix, &matches, err));
        for (size_t i = 0; i < matches.count; i++)
            consider(guessing, &systems[i]);
        if (matches.count > 0)
            guessing->right = JC_MAX(guessing->right, length);
    }
    guessing->right = JC_MAX(guessing->right, length);
    return JC_OK;
}

/* Looks up the name with `cut` bytes at that place replaced by the patch. */
static enum jc_status try_mend(struct guessing *guessing, size_t at, size_t cut, const char *patch,
                               struct jc_error *err)
{
    struct jc_system system;
    struct jc_matches matches = {&system, 0, 1};
    char name[sizeof guessing->typed + 1];

    if (at + cut > guessing->length)
        return JC_OK;
    snprintf(name, sizeof name, "%.*s%s%s", (int)at, guessing->typed, patch,
             guessing->typed + at + cut);
    JC_TRY(jc_view_named(guessing->view, name, &matches, err));
    if (matches.count > 0)
        consider(guessing, &system);
    return JC_OK;
}

/* A short beginning has too many completions to come upon the name among them, so every way of
 * undoing one slip between those places is looked up. */
static enum jc_status mend_one_slip(struct guessing *guessing, size_t first, size_t last,
                                    struct jc_error *err)
{
    static const char KEYS[] = "abcdefghijklmnopqrstuvwxyz0123456789 -'+.";
    const char *typed = guessing->typed;

    for (size_t at = first; at <= last; at++) {
        if (at + 1 < guessing->length)
            JC_TRY(try_mend(guessing, at, 2, (char[]){typed[at + 1], typed[at], '\0'}, err));
        JC_TRY(try_mend(guessing, at, 1, "", err));
        for (const char *key = KEYS; *key != '\0'; key++) {
            JC_TRY(try_mend(guessing, at, 0, (char[]){*key, '\0'}, err));
            JC_TRY(try_mend(guessing, at, 1, (char[]){*key, '\0'}, err));
        }
    }
    return JC_OK;
}

enum jc_status jc_wire_suggestions(const struct jc_view *view, const char *typed, json_t **names,
                                   struct jc_error *err)
{
    struct guessing guessing = {.view = view, .length = strnlen(typed, JC_NAME_MAX)};

    memcpy(guessing.typed, typed, guessing.length);
    JC_TRY(complete_beginnings(&guessing, err));
    JC_TRY(mend_one_slip(&guessing, 0, JC_MIN(guessing.right, SLIP_PLACES_MAX), err));
    *names = json_array();
    for (size_t i = 0; i < guessing.count; i++)
        *names = jc_wire_append(*names, json_string(guessing.best[i].name));
    return *names != NULL ? JC_OK : jc_fail_nomem(err);
}

static enum jc_status mend_procedural(const struct jc_view *view, const char *typed, bool in_suffix,
                                      char meant[JC_NAME_BUFFER], struct jc_error *err)
{
    struct guessing guessing = {.view = view, .length = strnlen(typed, JC_NAME_MAX)};
    struct jc_suffix suffix;

    memcpy(guessing.typed, typed, guessing.length);
    if (jc_suffix_parse(typed, guessing.length, &suffix))
        JC_TRY(in_suffix ? mend_one_slip(&guessing, suffix.stem_length + 1, guessing.length, err)
                         : mend_one_slip(&guessing, 0, suffix.stem_length, err));
    memcpy(meant, guessing.best[0].name, JC_NAME_BUFFER);
    return JC_OK;
}

enum jc_status jc_wire_mend_stem(const struct jc_view *view, const char *typed,
                                 char meant[JC_NAME_BUFFER], struct jc_error *err)
{
    return mend_procedural(view, typed, false, meant, err);
}

enum jc_status jc_wire_mend(const struct jc_view *view, const char *typed,
                            char meant[JC_NAME_BUFFER], struct jc_error *err)
{
    JC_TRY(jc_wire_mend_stem(view, typed, meant, err));
    return meant[0] != '\0' ? JC_OK : mend_procedural(view, typed, true, meant, err);
}
