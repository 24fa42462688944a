/* Dodge windows, worked out from the frames and speeds. Skills run at 30 frames a second. */
#include "api/document/members.h"
#include "api/frames/frames.h"
#include "tests/support/fight.h"
#include "tests/unit/studying.h"

#define EVERYWHERE "shape: {kind: sphere, radius: 50}, damage: 1"
#define STILL "move_speed: 0, roll_distance: 0, jump_height: 0"

static const char *pack_of(const char *attack, const char *hero)
{
    return text_printf("{skills: {s: {frames: 60, timeline: [%s]},"
                       "  fade: {frames: 12, timeline: [{type: invulnerable, from: 2, to: 7}]},"
                       "  blink: {frames: 4, timeline: [{type: move, frame: 2, mode: instant, "
                       "direction: stick, distance: 4}]},"
                       "  lunge: {frames: 4, timeline: [{type: move, from: 1, to: 2, distance: "
                       "-90}, {type: hit, frame: 3}]}},"
                       " characters: {boss: {attributes: {hp: 9}, skills: [s]}, hero: {%s}}}",
                       attack, hero);
}

static json_t *measure(const char *pack, const char *dodger, double distance, Problems *problems)
{
    const Library library = library_of(flow(pack));
    const FramesRequest request = {"s", .dodger = dodger, .distance = &distance};
    return kept(frames_measure(&request, &library, problems));
}

static const json_t *dodges_of(const char *attack, const char *hero)
{
    Problems problems = {0};
    const json_t *data = measure(pack_of(attack, hero), "hero", 2, &problems);
    assert_non_null(data);
    problems_free(&problems);
    return json_object_get(data, "dodges");
}

/* A dodge on frame d is invulnerable on frames d + 1 to d + 6, which must cover 20 to 22. */
static void invulnerability_must_outlast_the_window(void **state)
{
    (void)state;
    assert_json(dodges_of("{type: hit, from: 20, to: 22, " EVERYWHERE "}",
                          "attributes: {hp: 1, " STILL "}, skills: [fade, lunge]"),
                "{lands: 20, undodgeable: false, time_to_react: 0.6, distance: 2, ways: [{by: "
                "walk, frames: []},"
                " {by: skill, skill: fade, directions: [toward, away, left, right, neutral], "
                "frames: [[16, 19]]}]}");
    assert_json(dodges_of("{type: hit, from: 20, to: 26, " EVERYWHERE "}",
                          "attributes: {hp: 1, " STILL "}, skills: [fade]"),
                "{undodgeable: true, time_to_react: null}");
}

/* The blade covers the attacker's right, which is the dodger's left, and 0.1 m of the other side.
 * With its radius the dodger has 0.5 m to go: 5.5 frames at 2.7 m/s, counting the tick of the hit.
 */
static void directions_are_the_dodgers_own(void **state)
{
    (void)state;
    assert_json(dodges_of("{type: hit, frame: 20, damage: 1, shape: {kind: box, size: [20, 4, 40], "
                          "offset: [9.9, 1, 0]}}",
                          "attributes: {hp: 1, move_speed: 2.7, roll_distance: 0, jump_height: 0}, "
                          "skills: [blink]"),
                "{ways: [{by: walk, directions: [toward, away, left], frames: []},"
                " {by: walk, directions: [right], frames: [[1, 14]]},"
                " {skill: blink, directions: [toward, away, left, neutral], frames: []},"
                " {skill: blink, directions: [right], frames: [[1, 19]]}]}");
}

/* A jump of 1.25 m under 10 m/s² is above 0.8 m from 0.2 s to 0.8 s: 6 to 24 frames after it
 * starts. */
static void a_low_sweep_is_jumped(void **state)
{
    (void)state;
    assert_json(
        dodges_of(
            "{type: hit, frame: 40, damage: 1, shape: {kind: box, size: [99, 1.58, 99]}}",
            "attributes: {hp: 1, move_speed: 0, roll_distance: 0, jump_height: 1.25, gravity: 10}"),
        "{ways: [{by: walk, frames: []}, {by: jump, frames: [[17, 34]]}]}");
}

static void a_shot_is_followed_until_it_lands(void **state)
{
    (void)state;
    assert_json(dodges_of("{type: projectile, frame: 60, offset: [0, 1, 0], projectile: {path: "
                          "homing, speed: 9, hit: {damage: 1}}}",
                          "attributes: {hp: 1}"),
                "{undodgeable: true}");
}

static void a_skill_that_lands_on_nobody_says_so(void **state)
{
    (void)state;
    Problems problems = {0};
    assert_json(measure(pack_of("{type: hit, frame: 3, shape: {kind: sphere, radius: 1}}",
                                "attributes: {hp: 1}"),
                        "hero", 5, &problems),
                "{dodges: null, notes: {dodges: it misses a dodger who stands still}}");
    assert_null(measure(pack_of("", "attributes: {hp: 1}"), "heron", 5, &problems));
    assert_string_equal(problems.items[0].pointer, "/dodger");
    problems_free(&problems);
}

static void a_character_can_dodge_its_own_skill(void **state)
{
    (void)state;
    Problems problems = {0};
    assert_json(measure("{skills: {s: {frames: 9, timeline: [{type: hit, frame: 5}]},"
                        "  fade: {frames: 2, timeline: [{type: invulnerable, from: 1, to: 2}]}},"
                        " characters: {twin: {attributes: {hp: 1, " STILL
                        "}, skills: [s, fade], policy: [{cast: s}]}}}",
                        "twin", 2, &problems),
                "{dodges: {ways: [{by: walk}, {skill: fade, frames: [[4, 5]]}]}}");
    problems_free(&problems);
}

static void an_attribute_that_nobody_has_is_assumed(void **state)
{
    (void)state;
    assert_json(dodges_of("{type: hit, frame: 3, damage: self.fury}", "attributes: {hp: 1}"),
                "{undodgeable: true, lands: 3}");
}

static bool preview_is_hit(const char *pack, const DodgeRequest *dodge)
{
    const Library library = library_of(flow(pack));
    const double distance = 2;
    Problems problems = {0};
    json_auto_t *run = frames_scenario(
        &(FramesRequest){"s", .dodger = "hero", .dodge = dodge, .distance = &distance}, &library,
        &problems);
    Pack *compiled = fight_compile(json_object_get(run, "pack"), NULL);
    World *world = world_create(compiled->match, 0);
    world_run(world, TICK_NEVER);
    const bool hit = world_actor(world, DEFENDER).damage_taken > 0;
    world_free(world);
    pack_free(compiled);
    problems_free(&problems);
    return hit;
}

static int index_of(const Choice *choices, const char *name)
{
    int index = 0;
    while (strcmp(choices[index].name, name) != 0)
        index++;
    return index;
}

static void each_window_holds_in_a_preview(void **state)
{
    (void)state;
    static const char attack[] = "{type: turn, frame: 8}, {type: hit, from: 18, to: 20, damage: 1, "
                                 "shape: {kind: sector, radius: 4, angle: 70}}",
                      hero[] = "attributes: {hp: 9}, skills: [fade, blink]";
    int escapes = 0;
    FOR_EACH_ITEM (i, way, json_object_get(dodges_of(attack, hero), "ways"))
        FOR_EACH_ITEM (k, direction, json_object_get(way, "directions"))
            for (int32_t frame = 1; frame <= 18; frame++) {
                bool works = false;
                FOR_EACH_ITEM (w, window, json_object_get(way, "frames"))
                    works |= json_integer_value(json_array_get(window, 0)) <= frame &&
                             frame <= json_integer_value(json_array_get(window, 1));
                const DodgeRequest dodge = {
                    index_of(dodge_kind_choices, member_text(way, "by")), member_text(way, "skill"),
                    index_of(dodge_stick_choices, json_string_value(direction)), frame};
                assert_int_equal(preview_is_hit(pack_of(attack, hero), &dodge), !works);
                escapes += works;
            }
    assert_true(escapes > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invulnerability_must_outlast_the_window),
        cmocka_unit_test(directions_are_the_dodgers_own),
        cmocka_unit_test(a_low_sweep_is_jumped),
        cmocka_unit_test(a_shot_is_followed_until_it_lands),
        cmocka_unit_test(a_skill_that_lands_on_nobody_says_so),
        cmocka_unit_test(a_character_can_dodge_its_own_skill),
        cmocka_unit_test(an_attribute_that_nobody_has_is_assumed),
        cmocka_unit_test(each_window_holds_in_a_preview),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
