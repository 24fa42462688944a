/* What holds of every motion, in random arenas and at random rates. */
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"

#include <math.h>

static const double millimetre = 0.001;

/* The least height that a solid's top can have over a point within its outline. */
static double lowest_top(const Solid *solid, Vec point)
{
    const double x = (point.x - solid->min.x) / (solid->max.x - solid->min.x);
    const double z = (point.z - solid->min.z) / (solid->max.z - solid->min.z);
    if (solid->kind == SOLID_RAMP) {
        const double shares[] = {
            [RISE_PLUS_X] = x, [RISE_MINUS_X] = 1 - x, [RISE_PLUS_Z] = z, [RISE_MINUS_Z] = 1 - z};
        return solid->min.y + shares[solid->rises] * (solid->max.y - solid->min.y);
    }
    const double *near = solid->heights + (int)(z * (solid->rows - 1)) * solid->columns +
                         (int)(x * (solid->columns - 1));
    const double *far = near + solid->columns;
    return fmin(fmin(near[0], near[1]), fmin(far[0], far[1]));
}

static bool is_inside(const Solid *solid, const ActorView *actor)
{
    const Vec feet = actor->pose.position;
    const double beside = hypot(fmax(0, fmax(solid->min.x - feet.x, feet.x - solid->max.x)),
                                fmax(0, fmax(solid->min.z - feet.z, feet.z - solid->max.z)));
    const double crouched = actor->character->height * 0.6;
    if (feet.y + crouched < solid->min.y + millimetre)
        return false;
    if (solid->kind == SOLID_BOX)
        return beside < actor->character->radius - millimetre && feet.y < solid->max.y - millimetre;
    return beside == 0 && feet.x < solid->max.x && feet.z < solid->max.z &&
           feet.y < lowest_top(solid, feet) - millimetre;
}

static bool is_clear(const Pack *pack, const ActorView *actor)
{
    for (int32_t i = 0; i < pack->match->terrain.solid_count; i++)
        if (is_inside(&pack->match->terrain.solids[i], actor))
            return false;
    return actor->pose.position.y > -millimetre;
}

/* The random arenas have walls 5 cm thick, 8 m from the middle. */
static bool is_within_the_walls(const Pack *pack, const ActorView *actor)
{
    (void)pack;
    return actor->summoner != NONE ||
           (fabs(actor->pose.position.x) < 8 && fabs(actor->pose.position.z) < 8);
}

static const char *on_every_tick(const json_t *document,
                                 bool (*holds)(const Pack *, const ActorView *))
{
    Pack *pack = fight_compile(document, NULL);
    World *world = world_create(pack->match, 0);
    const char *fault = NULL;
    while (!fault && !world_over(world)) {
        world_step(world);
        for (int32_t i = 0; i < world_actor_count(world); i++) {
            const ActorView actor = world_actor(world, i);
            const Vec at = actor.pose.position;
            if (actor.character && !holds(pack, &actor))
                fault = text_printf("after tick %d actor %d is at %g, %g, %g",
                                    world_ticks(world) - 1, i, at.x, at.y, at.z);
        }
    }
    world_free(world);
    pack_free(pack);
    return fault;
}

static const char *everyone_is_clear(const json_t *document)
{
    return on_every_tick(document, is_clear);
}

static void no_actor_ends_a_tick_inside_a_solid(void **state)
{
    (void)state;
    random_pack_check(everyone_is_clear, "rough", 150);
}

static const char *everyone_is_within_the_walls(const json_t *document)
{
    return on_every_tick(document, is_within_the_walls);
}

static void only_a_blink_passes_through_a_solid(void **state)
{
    (void)state;
    random_pack_check(everyone_is_within_the_walls, "rough no_blinks", 150);
}

static Vec vec_of(const json_t *list)
{
    return (Vec){json_number_value(json_array_get(list, 0)),
                 json_number_value(json_array_get(list, 1)),
                 json_number_value(json_array_get(list, 2))};
}

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    const char *own = json_string_value(json_object_get(object, key));
    return own && strcmp(own, text) == 0;
}

/* What docs/motion.md tells a client to do with a `move_start` or a `move_update`. */
static Vec place_by_formula(const json_t *told, double tick)
{
    const double gone = tick - number_of(told, "tick");
    const json_t *points = json_object_get(told, "points");
    if (has_text(told, "formula", "points"))
        return vec_of(json_array_get(points, (size_t)fmin(gone, json_array_size(points) - 1.0)));
    const double ticks = number_of(told, "ticks");
    const double share = ticks > 0 ? (gone - number_of(told, "delay")) / ticks : 1;
    return vec_lerp(vec_of(json_object_get(told, "position")), vec_of(json_object_get(told, "end")),
                    fmin(fmax(share, 0), 1));
}

/* Follows the first actor. `updates` says whether the client also listens to `move_update`. */
static const char *follow(const Pack *pack, bool updates)
{
    json_t *run = fight_stepping(pack, true);
    const json_t *told = NULL, *tick, *event;
    const char *fault = NULL;
    int open = 0;
    size_t number, index;
    json_array_foreach (json_object_get(run, "ticks"), number, tick) {
        json_array_foreach (json_object_get(tick, "events"), index, event) {
            if (!has_text(event, "actor", pack->match->actors.items[0].id))
                continue;
            const bool starts = has_text(event, "type", "move_start");
            open += starts - has_text(event, "type", "move_end");
            if (starts || (updates && has_text(event, "type", "move_update")))
                told = event;
        }
        const json_t *actor = json_array_get(json_object_get(tick, "actors"), 0);
        const Vec real = vec_of(json_object_get(actor, "position"));
        const Vec off = open > 0 ? vec_sub(place_by_formula(told, (double)number), real) : (Vec){0};
        if (!fault && (open < 0 || fmax(fabs(off.x), fmax(fabs(off.y), fabs(off.z))) > 0.00101))
            fault = text_printf("on tick %zu, with %d moves open, %s has left %s", number, open,
                                fight_text(actor), fight_text(told));
    }
    json_decref(run);
    return fault;
}

static const char *a_client_keeps_up(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    const char *fault = follow(pack, true);
    pack_free(pack);
    return fault;
}

static void a_client_that_follows_the_events_stays_within_a_millimetre(void **state)
{
    (void)state;
    random_pack_check(a_client_keeps_up, "rough", 30);
}

static const char *a_client_needs_no_update(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    const char *fault = follow(pack, false);
    pack_free(pack);
    return fault;
}

static void move_start_is_enough_where_nothing_interferes(void **state)
{
    (void)state;
    random_pack_check(a_client_needs_no_update, "rough undisturbed", 100);
}

typedef struct Journey {
    const char *skill; /* Its fields, beside 12 frames and a clip that goes 3 m forward. */
    int32_t mover;
    double distance;
} Journey;

static const Journey journeys[] = {
    {"timeline: [{type: move, from: 2, to: 8, distance: 7}]", 0, 7},
    {"timeline: [{type: move, from: 12, to: 12, distance: 7}]", 0, 7},
    {"timeline: [{type: move, from: 1, to: 12, distance: 7}, {type: speed, frame: 5, speed: 0.7},"
     " {type: hold, frame: 8, max: 3}, {type: hit, frame: 3, hitstop: 2}]",
     0, 7},
    {"timeline: [{type: move, from: 3, to: 6, distance: 2}, {type: loop, from: 2, to: 7, times: "
     "4}]",
     0, 8},
    {"root_motion: true", 0, 3},
    {"root_motion: true, timeline: [{type: loop, from: 5, to: 8, times: 3}]", 0, 7},
    {"timeline: [{type: move, mode: compensatory, from: 5, to: 8, extra: 0.5}]", 0, 4},
    {"timeline: [{type: hit, frame: 4, reaction: {kind: back, distance: 7, duration: 5}}]", 1, 7},
    {"timeline: [{type: hit, frame: 4, reaction: {kind: fly, distance: 7, height: 1}}]", 1, 7},
    {"timeline: [{type: hit, frame: 4, reaction: {kind: down, distance: 7, duration: 3}}]", 1, 7},
    {"timeline: [{type: hit, frame: 4, pushback: {distance: 7, duration: 7}}]", 1, 7},
};

static void distances_do_not_depend_on_fps_tick_rate_or_speed(void **state)
{
    (void)state;
    uint64_t luck = 1;
    for (size_t i = 0; i < 40 * sizeof journeys / sizeof *journeys; i++) {
        const Journey *journey = &journeys[i / 40];
        const int fps = 10 + (int)random_below(&luck, 200);
        const int tick_rate = 5 + (int)random_below(&luck, 240);
        const double speed = 0.3 + (double)random_below(&luck, 7000) / 997;
        Pack *pack = fight_compile_text(text_printf(
            "skills: {s: {fps: %d, speed: %.6f, frames: 12, %s,\n"
            "  clip: {frames: 3, root: [[0, 0, 0], [0, 0, 0.5], [0, 0, 2.5], [0, 0, 3]]}}}\n"
            "characters: {f: {attributes: {hp: 1}, skills: [s]}}\n"
            "scenarios: {s: {tick_rate: %d, duration: 15s, inputs: [{tick: 0, actor: a, cast: "
            "s}],\n"
            "  actors: [{id: a, character: f}, {id: b, character: f, position: [9, 0, 0]}]}}",
            fps, speed, journey->skill, tick_rate));
        World *world = world_create(pack->match, 0);
        world_run(world, TICK_NEVER);
        const double covered = world_actor(world, journey->mover).pose.position.z;
        world_free(world);
        pack_free(pack);
        if (fabs(covered - journey->distance) > millimetre / 2)
            fail_msg("%g m at %d fps, %d ticks a second and speed %g: %s", covered, fps, tick_rate,
                     speed, journey->skill);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_actor_ends_a_tick_inside_a_solid),
        cmocka_unit_test(only_a_blink_passes_through_a_solid),
        cmocka_unit_test(a_client_that_follows_the_events_stays_within_a_millimetre),
        cmocka_unit_test(move_start_is_enough_where_nothing_interferes),
        cmocka_unit_test(distances_do_not_depend_on_fps_tick_rate_or_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
