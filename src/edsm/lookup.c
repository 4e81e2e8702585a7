#include "edsm/lookup.h"

#include <stdlib.h>

#include "base/stamp.h"
#include "base/text.h"
#include "edsm/question.h"
#include "edsm/record.h"
#include "view/names.h"
#include "wire/json.h"

bool jc_edsm_names_a_system(const json_t *form)
{
    return json_object_get(form, JC_EDSM_NAME) != NULL ||
           json_object_get(form, "systemId64") != NULL || json_object_get(form, "systemId") != NULL;
}

/* A `systemId` of EDSM's could pass for some other system's id64, so it is never looked up. */
enum jc_status jc_edsm_find(const struct jc_view *view, const json_t *form,
                            struct jc_system *system, bool *found, struct jc_error *err)
{
    const char *name = jc_form_text(form, JC_EDSM_NAME, NULL);
    const char *address = jc_form_text(form, "systemId64", NULL);
    struct jc_matches matches = {system, 0, 1};
    uint64_t id64;

    if (address != NULL) {
        if (!jc_text_to_u64(address, &id64))
            return jc_fail(err, JC_E_REQUEST, "systemId64 must be a whole number");
        JC_TRY(jc_view_get(view, id64, system, found, err));
    } else if (name != NULL) {
        JC_TRY(jc_view_search_pasted(view, jc_view_named, name, &matches, err));
        *found = matches.count > 0;
    } else {
        return jc_fail(err, JC_E_REQUEST,
                       "give systemName or systemId64; this server does not know EDSM's systemId");
    }
    return *found ? JC_OK : jc_view_check_seeded(view, "system", err);
}

static enum jc_status add_duplicates(const struct jc_view *view, const struct jc_system *system,
                                     json_t **record, struct jc_error *err)
{
    struct jc_system namesakes[JC_EDSM_NAMESAKES_MAX];
    struct jc_matches matches = {namesakes, 0, JC_COUNT(namesakes)};
    char name[JC_NAME_BUFFER];

    jc_name_spell(&system->name, system->star.id64, name);
    JC_TRY(jc_view_named(view, name, &matches, err));
    if (matches.count < 2)
        return JC_OK;

    json_t *ids = json_array();
    for (size_t i = 0; i < matches.count; i++)
        if (namesakes[i].star.id64 != system->star.id64)
            ids = jc_wire_append(ids, json_integer((json_int_t)namesakes[i].star.id64));
    *record = jc_wire_join(*record, json_pack("{so}", "duplicates", ids));
    return JC_OK;
}

static enum jc_status give(enum jc_status status, json_t *json, json_t **reply,
                           struct jc_error *err)
{
    if (status != JC_OK) {
        json_decref(json);
        return status;
    }
    *reply = json;
    return json != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_edsm_system(const struct jc_view *view, const json_t *form, json_t **reply,
                              struct jc_error *err)
{
    struct jc_edsm_parts parts;
    struct jc_system system;
    bool found;

    *reply = NULL;
    JC_TRY(jc_edsm_parts_read(form, &parts, err));
    JC_TRY(jc_edsm_find(view, form, &system, &found, err));

    json_t *record = found ? jc_edsm_record(&system, &parts) : json_array();
    const enum jc_status status =
        found && parts.id != 0 ? add_duplicates(view, &system, &record, err) : JC_OK;
    return give(status, record, reply, err);
}

struct listing {
    const struct jc_view *view;
    struct jc_edsm_parts parts;
    double only_unplaced, only_featured; /* We have none of either. */
    uint16_t first_day, last_day;
    struct jc_system *room; /* For JC_EDSM_COMPLETIONS. */
    json_t *records;
};

static enum jc_status read_day(const json_t *form, const char *name, uint16_t *day,
                               struct jc_error *err)
{
    const char *text = jc_form_text(form, name, NULL);

    if (text != NULL && !jc_stamp_day(text, strlen(text), UINT16_MAX, day))
        return jc_fail(err, JC_E_REQUEST, "%s must be a time such as 2026-09-13 10:50:16", name);
    return JC_OK;
}

static enum jc_status read_listing(const json_t *form, struct listing *listing,
                                   struct jc_error *err)
{
    static const struct jc_form_field FILTERS[] = {
        {"onlyUnknownCoordinates", offsetof(struct listing, only_unplaced), .type = JC_FORM_FLAG},
        {"onlyFeatured", offsetof(struct listing, only_featured), .type = JC_FORM_FLAG},
        {0},
    };

    JC_TRY(jc_edsm_parts_read(form, &listing->parts, err));
    JC_TRY(jc_form_read(form, FILTERS, listing, err));
    JC_TRY(read_day(form, "startDateTime", &listing->first_day, err));
    return read_day(form, "endDateTime", &listing->last_day, err);
}

static enum jc_status list_matches(struct listing *listing, const json_t *text, bool is_prefix,
                                   struct jc_error *err)
{
    struct jc_matches matches = {listing->room, 0,
                                 is_prefix ? JC_EDSM_COMPLETIONS : JC_EDSM_NAMESAKES_MAX};

    JC_TRY(jc_view_search_pasted(listing->view, is_prefix ? jc_view_complete : jc_view_named,
                                 json_string_value(text), &matches, err));
    for (const struct jc_system *match = listing->room; match < listing->room + matches.count;
         match++)
        if (match->star.day >= listing->first_day && match->star.day <= listing->last_day &&
            listing->only_unplaced == 0 && listing->only_featured == 0)
            listing->records =
                jc_wire_append(listing->records, jc_edsm_record(match, &listing->parts));
    return matches.count > 0 ? JC_OK : jc_view_check_seeded(listing->view, JC_EDSM_NAME, err);
}

/* A lone name is the start of one. Several are whole, with or without their brackets. */
enum jc_status jc_edsm_systems(const struct jc_view *view, const json_t *form, json_t **reply,
                               struct jc_error *err)
{
    const json_t *listed = json_object_get(form, JC_EDSM_NAMES);
    const json_t *names = listed != NULL ? listed : json_object_get(form, JC_EDSM_NAME);
    const bool is_prefix = listed == NULL && json_array_size(names) == 1;
    struct listing listing = {view, .last_day = UINT16_MAX};

    *reply = NULL;
    if (names == NULL)
        return jc_fail(err, JC_E_REQUEST,
                       "give systemName; for all that has changed, ask /v1/changes");
    JC_TRY(read_listing(form, &listing, err));
    listing.room = reallocarray(NULL, JC_EDSM_COMPLETIONS, sizeof *listing.room);
    if (listing.room == NULL)
        return jc_fail_nomem(err);

    enum jc_status status = JC_OK;
    listing.records = json_array();
    for (size_t i = 0; status == JC_OK && i < json_array_size(names); i++)
        status = list_matches(&listing, json_array_get(names, i), is_prefix, err);
    free(listing.room);
    return give(status, listing.records, reply, err);
}
