#include "wire/regions.h"

#include <stdlib.h>

#include "export/buckets.h"
#include "wire/json.h"
#include "wire/params.h"
#include "wire/status.h"

enum { REGION_LEVEL = 3, REGION_UNITS = JC_CUBE_UNITS << REGION_LEVEL };

static json_t *region_of(uint64_t cube, uint32_t systems)
{
    const struct jc_box box = jc_key_box(cube, jc_card_shift(REGION_LEVEL));

    return json_pack("{s[ffffff] sI}", "box", jc_ly(box.low.x), jc_ly(box.high.x), jc_ly(box.low.y),
                     jc_ly(box.high.y), jc_ly(box.low.z), jc_ly(box.high.z), "systems",
                     (json_int_t)systems);
}

/* Goes down the pyramid of cards, from the eight cubes of that level that begin with `first`. */
static enum jc_status list_regions(const struct jc_view *view, unsigned level, uint64_t first,
                                   json_t **list, struct jc_error *err)
{
    struct jc_card card;

    for (uint64_t cube = first; cube < first + 8; cube++) {
        JC_TRY(jc_view_card(view, level, cube, &card, err));
        if (card.counts[JC_TALLY_SYSTEMS] == 0)
            continue;
        if (level > REGION_LEVEL)
            JC_TRY(list_regions(view, level - 1, cube * 8, list, err));
        else
            *list = jc_wire_append(*list, region_of(cube, card.counts[JC_TALLY_SYSTEMS]));
    }
    return JC_OK;
}

/* It takes over the list, on failure too. */
static enum jc_status conclude(enum jc_status status, const struct jc_view *view, const char *key,
                               json_t *list, json_t **reply, struct jc_error *err)
{
    if (status == JC_OK)
        *reply = json_pack("{so sO}", "cursor", jc_wire_cursor(jc_view_cursor(view)), key, list);
    json_decref(list);
    return status != JC_OK || *reply != NULL ? status : jc_fail_nomem(err);
}

enum jc_status jc_wire_regions(const struct jc_view *view, const json_t *params, json_t **reply,
                               struct jc_error *err)
{
    *reply = NULL;
    JC_TRY(jc_params_only(params, NULL, 0, err));
    JC_TRY(jc_view_check_seeded(view, "regions", err));

    json_t *list = json_array();
    const enum jc_status status = list_regions(view, JC_CARD_LEVELS - 2, 0, &list, err);
    return conclude(status, view, "regions", list, reply, err);
}

static bool fits_region(struct jc_box box)
{
    return box.high.x - box.low.x <= REGION_UNITS && box.high.y - box.low.y <= REGION_UNITS &&
           box.high.z - box.low.z <= REGION_UNITS;
}

enum jc_status jc_wire_digests(const struct jc_view *view, const json_t *params, json_t **reply,
                               struct jc_error *err)
{
    static const char *const NAMES[] = {"box", "buckets"};
    struct jc_box box = JC_GALAXY;
    size_t count = 1;

    *reply = NULL;
    JC_TRY(jc_params_only(params, NAMES, JC_COUNT(NAMES), err));
    JC_TRY(jc_params_box(params, "box", &box, err));
    JC_TRY(jc_params_count(params, "buckets", JC_BUCKETS_MAX, &count, err));
    if (!fits_region(box))
        return jc_fail(err, JC_E_REQUEST, "box: give one with edges of at most %d ly",
                       REGION_UNITS / JC_UNITS_PER_LY);
    JC_TRY(jc_view_check_seeded(view, "digests", err));

    uint64_t *digests = reallocarray(NULL, count, sizeof *digests);
    if (digests == NULL)
        return jc_fail_nomem(err);
    const enum jc_status status = jc_buckets_digest(view, box, digests, count, err);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = jc_wire_append(list, json_integer((json_int_t)digests[i]));
    free(digests);
    return conclude(status, view, "digests", list, reply, err);
}
