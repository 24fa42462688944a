/* What is set at run time gives the same fight as a pack that was written that way. */
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/support/twin.h"

static const char definitions[] =
    "skills:\n"
    "  jab: {frames: 8, range: 2, buttons: [punch],\n"
    "        timeline: [{type: hit, frame: 3, damage: 'random(3, 9)', hitstun: 3}]}\n"
    "  bolt: {frames: 20, timeline: [{type: projectile, frame: 9, direction: aim, offset: [0, 1, "
    "0],\n"
    "         projectile: {speed: 9, hit: {damage: 11}}}]}\n"
    "characters:\n"
    "  boxer: {attributes: {hp: 90}, skills: [jab], policy: [{cast: jab}, {move: toward_target}]}\n"
    "  mage: {attributes: {hp: 50}, skills: [bolt], reaction_time: 9,\n"
    "         policy: [{cast: bolt, when: target.hp > 20}, {guard: true}]}\n"
    "  wall: {attributes: {hp: 200}, radius: 1}\n";

static Pack *compile(const char *scenario)
{
    return fight_compile_text(text_printf("%sscenarios: {s: {%s}}", definitions, scenario));
}

/* It frees the world. */
static json_t *events_of(World *world)
{
    json_t *events = json_array();
    while (!world_over(world)) {
        world_advance(world, TICK_NEVER);
        fight_collect(world, events);
    }
    world_free(world);
    assert_true(json_array_size(events) > 0);
    return events;
}

static void assert_plays_as(World *world, const char *scenario)
{
    Pack *written = compile(scenario);
    json_t *ours = events_of(world),
           *theirs = events_of(world_create(written->match, WORLD_WATCHED));
    size_t index;
    json_t *event;
    /* A script's cast names its input, and a live one has none. */
    json_array_foreach (theirs, index, event)
        if (json_object_del(event, "input") == 0)
            json_object_set_new(event, "cause", json_string("live"));
    if (!json_equal(ours, theirs))
        fail_msg("%s\n%s\n%s", scenario, fight_text(ours), fight_text(theirs));
    json_decref(ours);
    json_decref(theirs);
    pack_free(written);
}

static void another_line_up_and_start_need_no_compiling(void **state)
{
    (void)state;
    Pack *roster = compile("actors: [{id: a, character: boxer}, {id: b, character: mage},"
                           " {id: c, character: wall}]");
    for (int32_t pair = 0; pair < 8; pair++) {
        Character *first = roster->characters.items[pair / 3];
        Character *second = roster->characters.items[pair % 3];
        ActorDef actors[] = {roster->match->actors.items[0], roster->match->actors.items[1]};
        match_set_character(&actors[0], first);
        match_set_character(&actors[1], second);
        actors[1].position.z = 3 + pair;
        Match match = *roster->match;
        match.actors.items = actors;
        match.actors.count = 2;
        match.duration = 400;
        match.seed = (uint64_t)pair;
        Region region = {0};
        assert_true(match_finish(&match, &region));
        assert_plays_as(world_create(&match, WORLD_WATCHED),
                        text_printf("duration: 400, seed: %d, actors: [{id: a, character: %s},"
                                    " {id: b, character: %s, position: [0, 0, %d]}]",
                                    pair, first->id, second->id, 3 + pair));
        region_free(&region);
    }
    pack_free(roster);
}

#define DUEL(first)                                                                                \
    "duration: 300, actors: [{id: a, character: boxer" first "},"                                  \
    " {id: b, character: mage, position: [0, 0, 5]}]"

static void an_actor_that_is_handed_to_a_person_plays_as_if_it_had_no_policy(void **state)
{
    (void)state;
    Pack *pack = compile(DUEL(""));
    World *world = world_create(pack->match, WORLD_WATCHED);
    assert_true(world_set_controller(world, 0, CONTROLLER_INPUT, NULL));
    assert_plays_as(world, DUEL(", policy: []"));
    pack_free(pack);
}

/* An actor runs at 5 m/s unless it is told otherwise. */
static void a_controller_changes_in_the_middle_of_a_fight(void **state)
{
    (void)state;
    Pack *pack = compile("actors: [{id: a, character: boxer},"
                         " {id: b, character: wall, position: [0, 0, 50]}]");
    World *world = world_create(pack->match, 0), *twin = world_create(pack->match, 0);
    world_run(world, 60);
    assert_true(world_set_controller(world, 0, CONTROLLER_INPUT, NULL));
    void *snapshot = malloc(world_snapshot_size(world));
    world_save(world, snapshot);
    world_restore(twin, snapshot);
    world_run(twin, 120);
    assert_true(fabs(world_actor(twin, 0).pose.position.z - 5) < 1e-9);
    assert_true(world_set_controller(twin, 0, CONTROLLER_POLICY, NULL));
    world_run(twin, 180);
    assert_true(fabs(world_actor(twin, 0).pose.position.z - 10) < 1e-9);
    assert_false(world_set_controller(twin, 1, CONTROLLER_POLICY, NULL));
    free(snapshot);
    world_free(world);
    world_free(twin);
    pack_free(pack);
}

static void follow_script(void *context, const World *world, int32_t actor, Command *command)
{
    const Tick tick = world_ticks(world) - 1;
    ++*(int *)context;
    assert_int_equal(actor, 0);
    command->stick.z = tick < 40;
    command->guard = tick >= 100 && tick < 200;
    command->held = tick == 50 ? UINT64_C(1) << BUTTON_BUILT_IN_COUNT : 0;
    command->aims = tick == 210;
    command->aim = (Vec){1, 0, 9};
    command->target = tick < 10 ? NONE : 1;
    if (tick == 220)
        command->cast = pack_find_skill(world_pack(world), "bolt");
}

static void an_agent_plays_as_a_script_with_its_commands_would(void **state)
{
    (void)state;
    Pack *pack = compile(DUEL(""));
    World *world = world_create(pack->match, WORLD_WATCHED);
    int calls = 0;
    assert_true(
        world_set_controller(world, 0, CONTROLLER_AGENT, &(Agent){follow_script, &calls, 10}));
    assert_plays_as(world, DUEL(", policy: []") ", inputs: [{tick: 0, actor: a, stick: [0, 1]},"
                                                " {tick: 10, actor: a, target: b},"
                                                " {tick: 40, actor: a, stick: [0, 0]},"
                                                " {tick: 50, actor: a, press: punch},"
                                                " {tick: 60, actor: a, release: punch},"
                                                " {tick: 100, actor: a, guard: true},"
                                                " {tick: 200, actor: a, guard: false},"
                                                " {tick: 210, actor: a, aim: [1, 0, 9]},"
                                                " {tick: 220, actor: a, cast: bolt}]");
    assert_int_equal(calls, 300 / 10);

    World *twin = world_create(pack->match, WORLD_EXHAUSTIVE);
    world = world_create(pack->match, 0);
    world_set_controller(world, 0, CONTROLLER_AGENT, &(Agent){follow_script, &calls, 10});
    world_set_controller(twin, 0, CONTROLLER_AGENT, &(Agent){follow_script, &calls, 10});
    assert_null(twin_lockstep(world, twin, TICKS_LONGEST));
    world_free(world);
    world_free(twin);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_line_up_and_start_need_no_compiling),
        cmocka_unit_test(an_actor_that_is_handed_to_a_person_plays_as_if_it_had_no_policy),
        cmocka_unit_test(a_controller_changes_in_the_middle_of_a_fight),
        cmocka_unit_test(an_agent_plays_as_a_script_with_its_commands_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
