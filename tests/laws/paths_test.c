/* A policy reaches every target that a walking body can. What a body can reach is found without the
 * path finder: a scout is walked by its stick from every place that it has got to, eight ways. */
#include "tests/laws/pairs.h"
#include "tests/laws/random_arena.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"

#include <inttypes.h>
#include <stdio.h>

#define CELL 0.5

enum { SIDE = (int)(2 * ARENA_REACH / CELL), LEVELS = 24, CELLS = SIDE * SIDE * LEVELS };
enum { WALK_TICKS = 3, SETTLE_TICKS = 150, GAP_PROBES = 8, TARGETS = 6, SEEKER = 0, TARGET = 1 };

typedef struct Survey {
    Vec *places; /* In the order in which the scout got to them. */
    void **snapshots;
    int32_t count;
    bool *seen;
} Survey;

static bool is_at_rest(const ActorView *view)
{
    return view->state == STATE_IDLE || view->state == STATE_RUN || view->state == STATE_SWIM;
}

static void note_place(Survey *survey, const World *world)
{
    const Vec place = world_actor(world, SEEKER).pose.position;
    if (fabs(place.x) >= ARENA_REACH || fabs(place.z) >= ARENA_REACH || place.y < -1 ||
        place.y >= LEVELS * CELL - 1)
        return;
    const int cell =
        ((int)((place.y + 1) / CELL) * SIDE + (int)((place.x + ARENA_REACH) / CELL)) * SIDE +
        (int)((place.z + ARENA_REACH) / CELL);
    if (survey->seen[cell])
        return;
    survey->seen[cell] = true;
    survey->places[survey->count] = place;
    survey->snapshots[survey->count] = malloc(world_snapshot_size(world));
    world_save(world, survey->snapshots[survey->count++]);
}

static void hold_stick(World *world, Vec stick)
{
    assert_true(world_input(
        world, &(Input){.actor = SEEKER, .kind = INPUT_STICK, .listed = NONE, .vector = stick}));
}

/* Over a void, a policy does not trust the outer half of its radius to carry it. */
static bool has_footing(const World *world, const ActorView *scout)
{
    return terrain_ground(&world_match(world)->terrain, scout->pose.position,
                          scout->character->radius * 0.3)
               .height > -INFINITY;
}

/* Whether a step has passed over a gap, which a quick body can do within one tick. */
static bool has_leapt(const World *world, const ActorView *scout, Vec from)
{
    const Terrain *terrain = &world_match(world)->terrain;
    const double radius = scout->character->radius;
    const Vec to = scout->pose.position;
    const double banks = fmin(terrain_ground(terrain, from, radius).height,
                              terrain_ground(terrain, to, radius).height);
    for (int i = 1; i < GAP_PROBES; i++) {
        Vec place = vec_lerp(from, to, (double)i / GAP_PROBES);
        place.y = fmax(from.y, to.y) + CELL;
        if (terrain_ground(terrain, place, radius).height < banks - 2 * CELL)
            return true;
    }
    return false;
}

/* The stick is let go in a fall or a slide, since a leap across a gap is no walk. */
static bool walk(World *world, Heading heading)
{
    hold_stick(world, vec_along(heading, 1));
    for (int tick = 0; tick < SETTLE_TICKS; tick++) {
        const Vec from = world_actor(world, SEEKER).pose.position;
        world_step(world);
        const ActorView scout = world_actor(world, SEEKER);
        if (!has_footing(world, &scout) ||
            (scout.state != STATE_SWIM && has_leapt(world, &scout, from)))
            return false;
        if (scout.state == STATE_FALL || scout.state == STATE_SLIDE)
            hold_stick(world, (Vec){0});
        if (tick >= WALK_TICKS && is_at_rest(&scout))
            return true;
    }
    return false;
}

static json_t *actor_of(const json_t *document, int actor)
{
    const json_t *scenario = json_object_get(json_object_get(document, "scenarios"), "s");
    return json_array_get(json_object_get(scenario, "actors"), (size_t)actor);
}

static void place_actor(const json_t *document, int actor, Vec place)
{
    json_object_set_new(actor_of(document, actor), "position",
                        json_pack("[fff]", place.x, place.y, place.z));
}

static void add_to(json_t *object, const char *key, double more)
{
    json_object_set_new(object, key,
                        json_real(json_number_value(json_object_get(object, key)) + more));
}

/* The scout is a little clumsier, since what a body only just makes depends on where its ticks
 * fall. */
static Survey survey_arena(const json_t *document)
{
    json_auto_t *scouting = json_deep_copy(document);
    json_t *scout = json_object_get(json_object_get(scouting, "characters"), "walker");
    add_to(scout, "height", 0.1);
    add_to(json_object_get(scout, "attributes"), "step_height", -0.04);
    add_to(json_object_get(scout, "attributes"), "max_slope", -1);
    json_object_update_new(
        actor_of(scouting, SEEKER),
        fight_parse("{policy: [], attributes: {gravity: 2000, air_control: 1}}"));
    json_object_update_new(json_object_get(json_object_get(scouting, "scenarios"), "s"),
                           fight_parse("{duration: 3000s, tick_rate: 30}"));
    Pack *pack = fight_compile(scouting, NULL);
    World *world = world_create(pack->match, 0);
    Survey survey = {calloc(CELLS, sizeof(Vec)), (void **)calloc(CELLS, sizeof(void *)), 0,
                     calloc(CELLS, sizeof(bool))};
    if (walk(world, (Heading){0, 0}))
        note_place(&survey, world);
    for (int32_t i = 0; i < survey.count; i++) {
        for (int yaw = 0; yaw < 360; yaw += 45) {
            world_restore(world, survey.snapshots[i]);
            if (walk(world, heading_from_yaw(yaw)))
                note_place(&survey, world);
        }
        free(survey.snapshots[i]);
    }
    free((void *)survey.snapshots);
    free(survey.seen);
    world_free(world);
    pack_free(pack);
    return survey;
}

/* The two touch, or all but touch with nothing between them. */
static bool has_arrived(const World *world)
{
    const ActorView seeker = world_actor(world, SEEKER), target = world_actor(world, TARGET);
    const Character *body = seeker.character;
    const Vec up = {0, body->height / 2, 0};
    double share;
    const double above = fabs(seeker.pose.position.y - target.pose.position.y);
    if (level_within(seeker.pose.position, target.pose.position, 2 * body->radius + 0.01))
        return above < body->height;
    return level_within(seeker.pose.position, target.pose.position, 2.5 * body->radius + 0.05) &&
           above < body->height * 0.75 &&
           !terrain_stops_shot(&world_match(world)->terrain, vec_add(seeker.pose.position, up),
                               vec_add(target.pose.position, up), 0, &share);
}

static const char *seek(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    World *world = world_create(pack->match, 0);
    while (!world_over(world) && !has_arrived(world))
        world_step(world);
    const Vec end = world_actor(world, SEEKER).pose.position;
    const char *fault =
        !has_arrived(world) ? text_printf("it ends at [%g, %g, %g]", end.x, end.y, end.z)
        : world_result(world).warnings & 1U << WARN_NO_PATH ? "it arrives, but warns of no path"
                                                            : NULL;
    world_free(world);
    pack_free(pack);
    return fault;
}

/* The last place that the scout got to, the highest, and others by lot. */
static Vec choose_target(const Survey *survey, int which, uint64_t *series)
{
    int32_t chosen = survey->count - 1;
    for (int32_t i = 0; which == 1 && i < survey->count; i++)
        chosen = survey->places[i].y > survey->places[chosen].y ? i : chosen;
    return survey->places[which < 2 ? chosen : (int32_t)random_below(series, survey->count)];
}

static void check_arenas(ArenaKind kind)
{
    const SeedRange seeds = random_pack_seeds(8);
    int missed = 0, sought = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        uint64_t series = random_series(seed);
        json_auto_t *document = random_arena(kind, &series);
        const Survey survey = survey_arena(document);
        /* Where the start is buried, the taller scout may have been lifted to another floor. */
        if (survey.count)
            place_actor(document, SEEKER, survey.places[0]);
        for (int which = 0; survey.count && which < TARGETS; which++, sought++) {
            place_actor(document, TARGET, choose_target(&survey, which, &series));
            const char *fault = seek(document);
            if (!fault)
                continue;
            fprintf(stderr, "%s\nIn the pack above, from seed %" PRIu64 ", %s.\n",
                    fight_text(document), seed, fault);
            missed++;
            break;
        }
        free(survey.places);
    }
    assert_true(sought > 0);
    if (missed)
        fail_msg("%d of %d targets were not reached", missed, sought);
}

static void among_walls(void **state)
{
    (void)state;
    check_arenas(ARENA_WALLS);
}

static void over_steps_ramps_and_bridges(void **state)
{
    (void)state;
    check_arenas(ARENA_FLOORS);
}

static void by_ladders_hills_and_water(void **state)
{
    (void)state;
    check_arenas(ARENA_WILD);
}

static void across_islands_in_a_void(void **state)
{
    (void)state;
    check_arenas(ARENA_ISLANDS);
}

static void in_arenas_that_are_known_to_be_hard(void **state)
{
    (void)state;
    found_check(seek, "paths");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_walls),
        cmocka_unit_test(over_steps_ramps_and_bridges),
        cmocka_unit_test(by_ladders_hills_and_water),
        cmocka_unit_test(across_islands_in_a_void),
        cmocka_unit_test(in_arenas_that_are_known_to_be_hard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
