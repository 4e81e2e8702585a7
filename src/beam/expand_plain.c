#include "beam/expand_plain.h"

#include "beam/bridge.h"

/* A walker must promise to score within this of the worst label at a boost star. */
static const float WALK_GRACE = 0.1f;

/* A walker goes to the best few stars of a lens that should hold some times as many. */
enum { BEST_FEW = 4, BEST_WITH_FUEL = 2, LENS_TIMES = 2 };

/* A sphere with no more stars than this may be part of a maze, so all of them are offered. */
static const float MAZE_STARS = 14;

/* A walker stops for fuel only below this share of the tank, unless stars are few. */
static const float WALK_THIRST = 0.75f;

/* As WALK_GRACE, for the rougher guess that is made first. */
static const float OUTCLASS = 0.2f;

struct jc_sighting {
    struct jc_site site;
    uint32_t key;
    float score; /* But for what the label has spent, and for hunger. */
    float fuel;
};

struct walk {
    struct jc_front *front;
    const struct jc_outlook *outlook;
    enum jc_boost boost;
    float reach, full_reach;
    float toll; /* What an ordinary star is worth less than the field says. */
    bool thirsty;
};

static float spent_on(const struct walk *walk, float fuel)
{
    const struct jc_tariff *tariff = &walk->front->tariff;

    return walk->outlook->label->spent + tariff->fares[walk->boost] +
           tariff->burnt_tonne * (walk->outlook->fuel - fuel);
}

static unsigned injections_after(const struct walk *walk)
{
    return walk->outlook->injections + jc_takes_injection(walk->outlook->site, walk->boost);
}

/* Whether to arrive with that load, having spent so much, would be news. */
static bool is_news(const struct walk *walk, uint32_t star_key, float fuel, float spent)
{
    return jc_front_is_news(
        walk->front, star_key + jc_load_key(walk->front, fuel, injections_after(walk)), spent);
}

/* The sightings that are news, without a refuel and with one. */
struct haul {
    unsigned dry, wet;
};

/* Most stars are no news, so the rules are asked last. */
static void sight(const struct walk *walk, const struct jc_sweep *sweep, bool is_clear,
                  struct haul *haul)
{
    struct jc_front *front = walk->front;
    const struct jc_run *run = &sweep->scan.run;
    const struct jc_vector at = jc_vector_of(jc_run_point(run, sweep->slot));
    const float distance = jc_vector_distance(walk->outlook->at, at);
    const float fuel =
        walk->outlook->fuel - jc_tariff_burn(&front->tariff, distance / walk->full_reach);
    const float spent = spent_on(walk, fuel);
    struct jc_sighting seen = {.key = jc_star_key(at), .fuel = fuel};
    const bool dry = is_news(walk, seen.key, fuel, spent);
    const bool wet = walk->thirsty && jc_traits_may_have_fuel(run->traits[sweep->slot]) &&
                     is_news(walk, seen.key, walk->outlook->tank, spent);
    struct jc_star star;

    if (!dry && !wet)
        return;
    jc_run_star(run, sweep->slot, &star);
    if (!(is_clear ? jc_rules_admit_in_clear : jc_rules_admit)(front->rules, &star, &seen.site) ||
        star.id64 == walk->outlook->site->id64 || (!dry && !seen.site.has_fuel))
        return;
    haul->dry += dry;
    haul->wet += wet && seen.site.has_fuel;
    seen.score = spent + (seen.site.boost != JC_BOOST_NONE
                              ? jc_field_star_value(front->leg->field, at, seen.site.boost)
                              : jc_field_walk_value(front->leg->field, &seen.site, walk->toll));
    (void)JC_TASK_PUSH(front->task, &front->sightings, seen);
}

/* Notes the lens's stars, and says whether those that are news will do. */
static bool look(const struct walk *walk, const struct jc_lens *lens)
{
    struct jc_front *front = walk->front;
    struct haul haul = {0};
    struct jc_sweep sweep;

    front->sightings.count = 0;
    jc_sweep_start(&sweep, front->task, JC_TABLE_SYSTEMS, lens);

    const bool is_clear = !jc_rules_bar_part_of(front->rules, sweep.box);

    for (unsigned count = 0; jc_sweep_next(&sweep); count++) {
        if (count == JC_CROWD) {
            front->sightings.count = 0;
            return true;
        }
        sight(walk, &sweep, is_clear, &haul);
    }
    return haul.dry >= 2 && (haul.wet > 0 || !walk->thirsty);
}

static void look_ever_deeper(const struct walk *walk, struct jc_lens lens)
{
    while (lens.depth < 2 * lens.radius) {
        if (look(walk, &lens))
            return;
        lens.depth *= 2;
    }
    lens = jc_lens_sphere(walk->outlook->site->at, walk->reach);
    look(walk, &lens);
}

static void propose(const struct walk *walk, const struct jc_sighting *seen, bool refuel)
{
    struct jc_front *front = walk->front;
    const struct jc_outlook *outlook = walk->outlook;
    const bool fills = refuel || (front->rules->request->always_refuel && seen->site.scoopable);
    const float fuel = fills ? outlook->tank : seen->fuel;
    const float stop = fills ? jc_outlook_stop(front, outlook, seen->fuel, seen->site.scoop_ls) : 0;
    const unsigned group = jc_walk_group(front, fuel, injections_after(walk));
    const struct jc_offer offer = {
        .score = seen->score + stop + jc_outlook_hunger(front, outlook, fuel),
        .key = seen->key + jc_fine_load_key(front, fuel, injections_after(walk)),
        .origin = (uint32_t)front->walks.count,
        .parent = outlook->parent,
        .target = JC_TARGET_WALK,
        .boost = (uint8_t)walk->boost,
        .refuel = refuel,
    };

    if (offer.score <
            JC_MIN(front->ceiling, jc_agenda_limit(&front->agenda, front->layer + 1, group)) &&
        is_news(walk, seen->key, fuel, spent_on(walk, seen->fuel) + stop) &&
        JC_TASK_PUSH(front->task, &front->walks, seen->site))
        jc_agenda_add(&front->agenda, front->layer + 1, group, offer);
}

static bool is_better(const struct jc_sighting *a, const struct jc_sighting *b)
{
    return a->score != b->score ? a->score < b->score : a->site.id64 < b->site.id64;
}

/* Brings the best of those from `first` on to that place. False if there is none. */
static bool bring_forward(struct jc_front *front, size_t first, bool with_fuel)
{
    struct jc_sighting *all = front->sightings.items, *best = NULL;

    for (size_t i = first; i < front->sightings.count; i++)
        if ((!with_fuel || all[i].site.has_fuel) && (best == NULL || is_better(&all[i], best)))
            best = &all[i];
    if (best == NULL)
        return false;

    const struct jc_sighting chosen = *best;

    *best = all[first];
    all[first] = chosen;
    return true;
}

static void propose_best(const struct walk *walk, size_t most)
{
    struct jc_front *front = walk->front;
    size_t fuels = walk->thirsty ? 0 : BEST_WITH_FUEL;

    for (size_t i = 0; (i < most || fuels < BEST_WITH_FUEL) && bring_forward(front, i, i >= most);
         i++) {
        const struct jc_sighting *seen = &front->sightings.items[i];

        if (i < most)
            propose(walk, seen, false);
        if (walk->thirsty && seen->site.has_fuel) {
            propose(walk, seen, true);
            fuels++;
        }
    }
}

/* Whether a walker that scored so much could have a place in the next layer. */
static bool has_hope(const struct walk *walk, float score)
{
    const struct jc_front *front = walk->front;
    const struct jc_outlook *outlook = walk->outlook;
    const float left = outlook->fuel - outlook->full_burn;
    const unsigned injections = injections_after(walk);
    const uint32_t layer = front->layer + 1;
    const float dry =
        jc_agenda_limit(&front->agenda, layer, jc_walk_group(front, left, injections));
    const float wet =
        jc_agenda_limit(&front->agenda, layer, jc_walk_group(front, outlook->tank, injections));
    const float dry_score = score + jc_outlook_hunger(front, outlook, left);
    const float wet_score = score + jc_outlook_hunger(front, outlook, outlook->tank);

    const float lane = jc_agenda_limit(&front->agenda, layer, outlook->lane) + WALK_GRACE;

    return score <= front->ceiling &&
           (dry_score < JC_MIN(dry, lane) || (walk->thirsty && wet_score < JC_MIN(wet, lane)));
}

static bool walk_with(struct jc_front *front, const struct jc_outlook *outlook, enum jc_boost boost)
{
    const struct jc_rules *rules = front->rules;
    const struct jc_cost_field *field = front->leg->field;
    const struct jc_flight *flight = &outlook->label->flight;
    const float full_reach = (float)jc_flight_burn_range(rules, flight, boost);
    const float reach = (float)jc_flight_reach(rules, flight, boost);
    const float to_goal = jc_vector_distance(outlook->at, field->slope.goal);
    struct jc_lens lens = {outlook->at, JC_MIN(reach, front->tariff.throttle * full_reach),
                           jc_slope_aim(&field->slope, outlook->at), 0, 0};
    const struct jc_vector tip =
        jc_vector_along(outlook->at, lens.aim, JC_MIN(lens.radius, to_goal));
    const float density = jc_field_terrain(field, tip).systems;
    const bool is_maze = jc_stars_within(reach, density) <= MAZE_STARS;
    const float at_tip = jc_slope_cost(&field->slope, tip);
    const struct walk walk = {
        .front = front,
        .outlook = outlook,
        .boost = boost,
        .reach = reach,
        .full_reach = full_reach,
        .toll = jc_field_toll(field, tip),
        .thirsty = rules->scoops &&
                   outlook->fuel - outlook->full_burn < (is_maze ? 1 : WALK_THIRST) * outlook->tank,
    };
    const float burn = jc_tariff_burn(&front->tariff, lens.radius / full_reach);
    const float counted = jc_approach_jumps(&field->landmarks.approach, outlook->site->id64) - 1;
    const float hoped = JC_MIN(at_tip + walk.toll, counted * field->pace.fares[JC_BOOST_NONE]);

    if (reach <= 0 || !has_hope(&walk, spent_on(&walk, outlook->fuel - burn) + hoped))
        return is_maze && reach > 0;
    if (to_goal < reach && !is_maze && front->tariff.throttle == 1)
        return false;

    const float few =
        JC_MAX((float)BEST_FEW, (float)front->tactic.width /
                                    (float)front->labels[front->layer % JC_LAYER_RING].count);

    lens.focus = JC_MIN(JC_MAX(to_goal, lens.radius), 8 * reach);
    lens.depth = is_maze ? 2 * reach : jc_lens_depth_for(&lens, LENS_TIMES * few, density);
    look_ever_deeper(&walk, lens);
    propose_best(&walk, (size_t)(is_maze ? 2 * MAZE_STARS : few));
    return is_maze && front->sightings.count > 0;
}

/* In a crowd of boost stars, most labels can be ruled out without asking the field: their own score
 * says what lies at the end of their jump. */
static bool is_outclassed(const struct jc_front *front, const struct jc_outlook *outlook)
{
    const float lane = jc_agenda_limit(&front->agenda, front->layer + 1, outlook->lane);
    const float bare = outlook->label->score - jc_outlook_hunger(front, outlook, outlook->fuel);

    return outlook->site->boost != JC_BOOST_NONE && front->rules->injection == JC_BOOST_NONE &&
           bare + jc_field_toll(front->leg->field, outlook->at) > lane + OUTCLASS;
}

bool jc_scout_walks(struct jc_front *front, const struct jc_outlook *outlook)
{
    if (is_outclassed(front, outlook))
        return false;

    bool in_maze = walk_with(front, outlook, outlook->site->boost);

    for (enum jc_boost injection = JC_BOOST_BASIC; injection <= front->rules->injection;
         injection++)
        if (jc_flight_can_inject(front->rules, &outlook->label->flight, outlook->site, injection))
            in_maze |= walk_with(front, outlook, injection);
    return in_maze;
}
