#include "journal/cockpit.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "journal/folder.h"
#include "journal/pilot.h"
#include "wire/json.h"
#include "wire/ship.h"

/* How far the game had written. It is zeroed for nothing. */
struct bookmark {
    struct jc_journal_name journal; /* The newest. */
    uint64_t offset;
};

/* Reading the journals afresh can take a third of a second, so the pilot is kept and read on. */
struct jc_cockpit {
    struct jc_pilot_query query;
    pthread_mutex_t mutex;
    struct jc_pilot pilot;
    struct bookmark read;
};

static struct bookmark end_of(const char *dir)
{
    struct bookmark end = {0};
    jc_journal_names names = {0};
    struct jc_error ignored;
    char path[PATH_MAX];
    struct stat file;

    if (jc_journal_list(dir, &names, &ignored) == JC_OK && names.count > 0 &&
        jc_path_join(path, dir, names.items[0].text, &ignored) == JC_OK && stat(path, &file) == 0)
        end = (struct bookmark){names.items[0], (uint64_t)file.st_size};
    free(names.items);
    return end;
}

static bool are_in_same_journal(const struct bookmark *a, const struct bookmark *b)
{
    return a->offset > 0 && strcmp(a->journal.text, b->journal.text) == 0;
}

static enum jc_status catch_up(struct jc_cockpit *cockpit, struct jc_error *err)
{
    const struct bookmark before = end_of(cockpit->query.dir);
    struct bookmark *read = &cockpit->read;

    if (are_in_same_journal(read, &before) &&
        jc_pilot_read_on(&cockpit->pilot, &cockpit->query, read->journal.text, &read->offset,
                         err) == JC_OK)
        return JC_OK;
    *read = (struct bookmark){0};
    jc_pilot_release(&cockpit->pilot);
    JC_TRY(jc_pilot_read(&cockpit->pilot, &cockpit->query, err));

    /* If the game wrote meanwhile, there is no telling how much was read. */
    const struct bookmark after = end_of(cockpit->query.dir);
    if (are_in_same_journal(&before, &after) && before.offset == after.offset)
        *read = after;
    return JC_OK;
}

/* Null where the journal does not tell, and NULL when memory is short. */
static json_t *unknown(enum jc_status status)
{
    return status == JC_E_NOMEM ? NULL : json_null();
}

/* A system that the journal only mentions has no position. */
static json_t *describe_place(struct jc_pilot *pilot, const json_t *held)
{
    char name[JC_NAME_BUFFER];
    struct jc_system system;
    struct jc_error ignored;
    const enum jc_status status =
        held != NULL ? jc_pilot_locate(pilot, held, &system, &ignored) : JC_E_NOT_FOUND;

    if (status != JC_OK || jc_id64_is_stand_in(system.star.id64))
        return unknown(status);

    const struct jc_point at = system.star.at;

    jc_name_spell(&system.name, system.star.id64, name);

    json_t *place = json_pack("{sI ss}", "id64", (json_int_t)system.star.id64, "name", name);
    if (json_object_get(held, "StarPos") == NULL)
        return place;
    return jc_wire_join(
        place, json_pack("{sf sf sf}", "x", jc_ly(at.x), "y", jc_ly(at.y), "z", jc_ly(at.z)));
}

static json_t *describe_ship(const struct jc_pilot *pilot)
{
    const struct jc_commander *commander = pilot->commander;
    const struct jc_supplies *supplies = &commander->supplies;
    struct jc_named_ship ship;
    struct jc_error ignored;
    const enum jc_status status =
        jc_wire_ship_outfitted(commander->file, &commander->outfitting, &ship, &ignored);

    if (status != JC_OK)
        return unknown(status);
    /* clang-format off */
    return json_pack("{so so sf so sb}",
                     "figures", jc_wire_ship(&ship),
                     "fuel", isnan(supplies->fuel)
                                 ? json_null() : json_real(fmin(supplies->fuel, ship.figures.tank)),
                     "cargo", supplies->cargo,
                     "supercharged", supplies->charge != NULL ? json_string(supplies->charge)
                                                              : json_false(),
                     "jumping", pilot->is_jumping);
    /* clang-format on */
}

static json_t *describe_carrier(struct jc_pilot *pilot, const struct jc_own_carrier *carrier)
{
    const struct jc_carrier *own = &carrier->figures;

    if (carrier->id == 0)
        return json_null();
    return json_pack("{so so}", "system", describe_place(pilot, carrier->system), "figures",
                     carrier->has_stats ? json_pack("{si si}", "capacity_used", own->capacity_used,
                                                    "fuel_loaded", own->fuel_loaded)
                                        : json_null());
}

static json_t *describe_stock(const struct jc_materials *materials)
{
    const struct jc_injection_stock stock = jc_materials_stock(materials);

    if (!materials->are_known)
        return json_null();
    return json_pack("{si si si}", "basic", stock.basic, "standard", stock.standard, "premium",
                     stock.premium);
}

static json_t *describe_times(const struct jc_own_times *own)
{
    struct jc_times times = JC_USUAL_TIMES;
    struct jc_error ignored;
    const enum jc_status status =
        jc_times_fit(own->jumps.items, own->jumps.count, &times, &ignored);

    if (status != JC_OK)
        return unknown(status);
    return json_pack("{sf sf sf}", "jump", times.jump, "boosted", times.boosted, "refuel",
                     times.refuel);
}

static json_t *describe(struct jc_pilot *pilot)
{
    const struct jc_commander *commander = pilot->commander;
    const struct jc_whereabouts *where = &commander->whereabouts;

    /* clang-format off */
    return json_pack("{so so so so so}",
                     "system", describe_place(pilot, where->is_damaged ? NULL : where->ship),
                     "ship", describe_ship(pilot),
                     "carrier", describe_carrier(pilot, &commander->carriers[JC_FLEET_CARRIER]),
                     "injection_stock", describe_stock(&commander->materials),
                     "times", describe_times(&commander->times));
    /* clang-format on */
}

enum jc_status jc_cockpit_read(struct jc_cockpit *cockpit, json_t **reply, struct jc_error *err)
{
    pthread_mutex_lock(&cockpit->mutex);

    const enum jc_status status = catch_up(cockpit, err);

    *reply = status == JC_OK ? describe(&cockpit->pilot)
                             : json_pack("{so sn sn sn sn}", "system", unknown(status), "ship",
                                         "carrier", "injection_stock", "times");
    pthread_mutex_unlock(&cockpit->mutex);
    return *reply != NULL ? JC_OK : jc_fail_nomem(err);
}

enum jc_status jc_cockpit_open(const char *dir, struct jc_cockpit **out, struct jc_error *err)
{
    *out = calloc(1, sizeof **out);
    if (*out == NULL)
        return jc_fail_nomem(err);
    (*out)->query.dir = dir;
    pthread_mutex_init(&(*out)->mutex, NULL);
    return JC_OK;
}

void jc_cockpit_close(struct jc_cockpit *cockpit)
{
    if (cockpit == NULL)
        return;
    pthread_mutex_destroy(&cockpit->mutex);
    jc_pilot_release(&cockpit->pilot);
    free(cockpit);
}
