/* What holds wherever bodies meet each other and the terrain, at random speeds and tick rates. */
#include "core/state/state.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"
#include "tests/support/twin.h"

#include <math.h>

/* Gives how many fights a property draws. */
static uint64_t fights(uint64_t usual)
{
    const char *wanted = getenv("SPAR_TEST_PACKS");
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}

static double between(uint64_t *luck, double low, double high)
{
    return low + (high - low) * (double)random_below(luck, 100003) / 100003;
}

static int below(uint64_t *luck, int bound)
{
    return (int)random_below(luck, (uint64_t)bound);
}

static int any_tick_rate(uint64_t *luck)
{
    static const int rates[] = {5, 11, 20, 30, 60, 144};
    return rates[below(luck, sizeof rates / sizeof *rates)];
}

/* Each actor can dash, push, root itself, and knock or shove its target. */
static const char *brawl_skills(uint64_t *luck)
{
    double figures[10];
    for (int i = 0; i < 10; i += 2) {
        figures[i] = 1 + below(luck, 12);
        figures[i + 1] = between(luck, -6, 20);
    }
    return text_printf(
        "buffs: {rooted: {control: root, duration: 0.5s}}\n"
        "skills:\n"
        "  s0: {frames: 12, timeline: [{type: move, from: 1, to: %g, distance: %g}]}\n"
        "  s1: {frames: 12, timeline: [{type: move, from: 1, to: %g, distance: %g, push: true}]}\n"
        "  s2: {frames: 1, timeline: [{type: hit, frame: 1,\n"
        "       reaction: {kind: back, duration: %g, distance: %g}}]}\n"
        "  s3: {frames: 1, timeline: [{type: hit, frame: 1,\n"
        "       pushback: {duration: %g, distance: %g}}]}\n"
        "  s4: {frames: 12, timeline: [{type: move, from: 1, to: %g, distance: %g}]}\n"
        "  s5: {frames: 1, timeline: [{type: buff, frame: 1, buff: rooted}]}\n",
        figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], figures[6],
        figures[7], figures[8], figures[9]);
}

typedef struct Brawl {
    int count;
    bool in_line;  /* Everyone stands and moves on the z axis. */
    bool reversed; /* The ids run the other way. */
} Brawl;

static const char *brawl_order(uint64_t *luck, const Brawl *brawl)
{
    const int kind = below(luck, 9);
    /* Off the line, hits are left out: the nearest target or the reaction may be an exact tie. */
    if (kind < 6 && (brawl->in_line || (kind != 2 && kind != 3)))
        return text_printf("cast: s%d", kind);
    const double x = brawl->in_line ? 0 : between(luck, -0.7, 0.7);
    return kind == 6 ? "press: roll" : text_printf("stick: [%g, %g]", x, between(luck, -0.7, 0.7));
}

static const char *brawl_pack(uint64_t seed, const Brawl *brawl)
{
    uint64_t luck = seed;
    const int rate = any_tick_rate(&luck);
    const char *actors = "", *inputs = "";
    double z = 0;
    for (int i = 0; i < brawl->count; i++) {
        const int id = 10 + (brawl->reversed ? brawl->count - 1 - i : i);
        const double x = brawl->in_line ? 0 : between(&luck, -2, 2);
        const double yaw = brawl->in_line ? 180 * below(&luck, 2) : between(&luck, 0, 360);
        z += brawl->in_line ? between(&luck, 1.3, 3) : between(&luck, 0.1, 1);
        actors = text_printf("%s{id: a%d, character: c%d, position: [%g, 0, %g], yaw: %g},\n",
                             actors, id, below(&luck, 2), x, z, yaw);
        for (int orders = 0; orders < 4; orders++) {
            const int tick = below(&luck, rate);
            inputs = text_printf("%s{tick: %d, actor: a%d, %s},\n", inputs, tick, id,
                                 brawl_order(&luck, brawl));
        }
    }
    const char *skills = brawl_skills(&luck);
    return text_printf("%scharacters:\n"
                       "  c0: {attributes: {hp: 1}, skills: [s0, s1, s2, s3, s4, s5]}\n"
                       "  c1: {attributes: {hp: 1, move_speed: 15}, radius: 0.6, skills: [s0, s1, "
                       "s2, s3, s4, s5]}\n"
                       "scenarios: {s: {tick_rate: %d, duration: 2s, actors: [%s], inputs: [%s],\n"
                       "  arena: {solids: [{kind: box, min: [-99, 0, -2], max: [99, 9, -1]},\n"
                       "                   {kind: box, min: [-99, 0, %g], max: [99, 9, 999]}]}}}",
                       skills, rate, actors, inputs, z + 3);
}

static Vec place_of(const World *world, int32_t actor)
{
    return world_actor(world, actor).pose.position;
}

static void bodies_on_a_line_keep_their_order(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < fights(300); seed++) {
        const Brawl brawl = {.count = 2 + (int)(seed % 5), .in_line = true};
        Pack *pack = fight_compile_text(brawl_pack(seed, &brawl));
        World *world = world_create(pack->match, 0);
        while (!world_over(world)) {
            world_step(world);
            for (int32_t i = 1; i < brawl.count; i++)
                if (place_of(world, i).z <= place_of(world, i - 1).z)
                    fail_msg("seed %d: actor %d is passed on tick %d", (int)seed, i,
                             world_ticks(world) - 1);
        }
        world_free(world);
        pack_free(pack);
    }
}

static void ids_do_not_change_where_bodies_end(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < fights(100); seed++) {
        const int count = seed % 10 ? 2 + (int)(seed % 7) : 20;
        Pack *packs[2];
        World *worlds[2];
        for (int i = 0; i < 2; i++) {
            packs[i] = fight_compile_text(brawl_pack(seed, &(Brawl){count, .reversed = i}));
            worlds[i] = world_create(packs[i]->match, 0);
            world_run(worlds[i], TICK_NEVER);
        }
        for (int32_t i = 0; i < count; i++)
            if (vec_distance_squared(place_of(worlds[0], i), place_of(worlds[1], count - 1 - i)) >
                0)
                fail_msg("seed %d: actor %d ends elsewhere", (int)seed, i);
        for (int i = 0; i < 2; i++) {
            world_free(worlds[i]);
            pack_free(packs[i]);
        }
    }
}

static void the_grid_misses_no_meeting(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < fights(200) / 10; seed++) {
        const Brawl brawl = {.count = 24, .in_line = seed % 2};
        Pack *pack = fight_compile_text(brawl_pack(seed, &brawl));
        World *quick = world_create(pack->match, 0),
              *slow = world_create(pack->match, WORLD_EXHAUSTIVE);
        const char *fault = twin_lockstep(quick, slow, TICKS_LONGEST);
        world_free(quick);
        world_free(slow);
        pack_free(pack);
        if (fault)
            fail_msg("seed %d: %s", (int)seed, fault);
    }
}

static void the_seed_parts_a_clump_on_one_spot(void **state)
{
    (void)state;
    enum { COUNT = 6, SEEDS = 120 };
    const char *actors = "";
    for (int i = 0; i < COUNT; i++)
        actors = text_printf("%s{id: a%d, character: c}, ", actors, i);
    Pack *pack = fight_compile_text(text_printf(
        "characters: {c: {attributes: {hp: 1}}}\nscenarios: {s: {duration: 1s, actors: [%s]}}",
        actors));
    World *world = world_create(pack->match, 0);
    int leftmost[COUNT] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        world_reset(world, seed);
        world_run(world, TICK_NEVER);
        int32_t left = 0;
        for (int32_t i = 1; i < COUNT; i++) {
            left = place_of(world, i).x < place_of(world, left).x ? i : left;
            for (int32_t other = 0; other < i; other++)
                assert_false(level_within(place_of(world, i), place_of(world, other), 0.799));
        }
        leftmost[left]++;
    }
    /* Each count has a mean of 20 and a standard deviation of 4.1. */
    for (int i = 0; i < COUNT; i++)
        assert_in_range(leftmost[i], 6, 34);
    world_free(world);
    pack_free(pack);
}

/* A solid that may reach into the room, which is 12 m square. */
static const char *any_solid(uint64_t *luck)
{
    static const char *const kinds[] = {
        "box", "box", "ramp, rises: +x", "ramp, rises: -x", "ramp, rises: +z", "ramp, rises: -z"};
    const char *kind = kinds[below(luck, 6)];
    const double x = between(luck, -7, 5), z = between(luck, 1, 5);
    const double y = below(luck, 4) ? 0 : between(luck, 0, 2);
    const double width = between(luck, 0.05, 5), depth = between(luck, 0.05, 4);
    return text_printf("{kind: %s, min: [%g, %g, %g], max: [%g, %g, %g]}", kind, x, y, z, x + width,
                       y + between(luck, 0.1, 3), z + depth);
}

static const char *any_hills(uint64_t *luck)
{
    const char *rows = "[0, 0, 0, 0]";
    for (int row = 0; row < 3; row++) {
        double heights[4];
        for (int i = 0; i < 4; i++)
            heights[i] = below(luck, 3) ? between(luck, 0, 3) : 0;
        rows = text_printf("%s, [%g, %g, %g, %g]", rows, heights[0], heights[1], heights[2],
                           heights[3]);
    }
    return text_printf("{kind: heightfield, min: [-6, 0, 1], max: [%g, 3, 6], heights: [%s]}",
                       between(luck, -3, 6), rows);
}

static const char *any_offset(uint64_t *luck)
{
    const double x = between(luck, -9, 9), y = below(luck, 2) ? 0 : between(luck, -4, 4);
    return text_printf("[%g, %g, %g]", x, y, between(luck, -9, 9));
}

/* Two actors blink, teleport, summon, jump and launch each other in a closed room with a thin floor
 * and a thin roof, and a cellar below. */
static const char *room_pack(uint64_t seed, double roof)
{
    uint64_t luck = seed;
    const int rate = any_tick_rate(&luck);
    const char *solids = "", *inputs = "";
    for (int i = 0; i < 6; i++)
        solids = text_printf("%s, %s", solids,
                             i == 0 && seed % 3 == 0 ? any_hills(&luck) : any_solid(&luck));
    for (int i = 0; i < 40; i++) {
        const int kind = below(&luck, 9), tick = below(&luck, 4 * rate);
        const double x = between(&luck, -0.7, 0.7), z = between(&luck, -0.5, 0.7);
        inputs = text_printf("%s{tick: %d, actor: %c, %s},\n", inputs, tick, "ab"[i % 2],
                             kind < 5    ? text_printf("cast: s%d", kind)
                             : kind == 5 ? "press: jump"
                                         : text_printf("stick: [%g, %g]", x, z));
    }
    const char *offsets[3];
    for (int i = 0; i < 3; i++)
        offsets[i] = any_offset(&luck);
    const double blink = between(&luck, 1, 15), launch = between(&luck, 0.1, 5);
    return text_printf(
        "skills:\n"
        "  s0: {frames: 1, timeline: [{type: move, frame: 1, mode: instant, distance: %g,\n"
        "       through_walls: false}]}\n"
        "  s1: {frames: 1, timeline: [{type: teleport, frame: 1, at: self, offset: %s}]}\n"
        "  s2: {frames: 1, timeline: [{type: teleport, frame: 1, at: target, offset: %s}]}\n"
        "  s3: {frames: 1, timeline: [{type: summon, frame: 1, character: ox, offset: %s}]}\n"
        "  s4: {frames: 1, timeline: [{type: hit, frame: 1, reaction: {kind: fly, style: shock,\n"
        "       height: %g, distance: 4, down_time: 0.2s}}]}\n"
        "characters:\n"
        "  ox: {attributes: {hp: 1}, radius: 0.9, height: 2.2}\n"
        "  tall: {attributes: {hp: 1, vault_height: 1.5}, skills: [s0, s1, s2, s3, s4]}\n"
        "  short: {attributes: {hp: 1}, height: 0.8, radius: 0.2, skills: [s0, s1, s2, s3, s4]}\n"
        "scenarios: {s: {tick_rate: %d, duration: 14s, inputs: [%s\n"
        "    {tick: %d, actor: a, stick: [0, 0]}, {tick: %d, actor: b, stick: [0, 0]}],\n"
        "  actors: [{id: a, character: tall}, {id: b, character: short, position: [1, 0, 0]}],\n"
        "  arena: {ground: false, solids: [{kind: box, min: [-30, -3, -30], max: [30, -2, 30]},\n"
        "    {kind: box, min: [-6, -0.05, -6], max: [6, 0, 6]},\n"
        "    {kind: box, min: [-6, %g, -6], max: [6, %g, 6]},\n"
        "    {kind: box, min: [6, 0, -6], max: [6.05, %g, 6]},\n"
        "    {kind: box, min: [-6.05, 0, -6], max: [-6, %g, 6]},\n"
        "    {kind: box, min: [-6, 0, 6], max: [6, %g, 6.05]},\n"
        "    {kind: box, min: [-6, 0, -6.05], max: [6, %g, -6]}%s]}}}",
        blink, offsets[0], offsets[1], offsets[2], launch, rate, inputs, 4 * rate, 4 * rate, roof,
        roof + 0.05, roof, roof, roof, roof, solids);
}

static double roof_of(uint64_t seed)
{
    return 1.85 + 0.25 * (double)(seed % 12);
}

static void nobody_leaves_a_closed_room_or_stays_helpless_in_it(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < fights(200); seed++) {
        Pack *pack = fight_compile_text(room_pack(seed, roof_of(seed)));
        World *world = world_create(pack->match, 0);
        while (!world_over(world)) {
            world_advance(world, TICK_NEVER);
            for (int32_t i = 0; i < world_actor_count(world); i++) {
                const ActorView actor = world_actor(world, i);
                const Vec at = actor.pose.position;
                const bool inside = fabs(at.x) < 6 && fabs(at.z) < 6 && at.y > -0.001 &&
                                    at.y + actor.character->height < roof_of(seed) + 0.001;
                if (!inside || (world_over(world) && actor.state != STATE_IDLE))
                    fail_msg("seed %d: on tick %d actor %d is in `%s` at %g, %g, %g", (int)seed,
                             world_ticks(world) - 1, i, motion_state_names[actor.state], at.x, at.y,
                             at.z);
            }
        }
        world_free(world);
        pack_free(pack);
    }
}

/* Gives how many motions the actor's state says that it is in. */
static int32_t motions_of(const Actor *actor)
{
    const SkillRun *run = &actor->skills.run;
    const ReactionStage stage = actor->body.reaction.stage;
    int32_t count =
        (stage == STAGE_FLIGHT || stage == STAGE_DROP) + !!actor->body.pushback.ticks_left;
    if (!run->skill)
        return count;
    for (uint64_t open = RUN_OPEN(run, moves); open;)
        count += run->skill->schedule->windows[bits_take(&open)]->move->mode != MOVE_INSTANT;
    return count + run->has_root_motion + (run->hold && run->hold->fall);
}

static const char *moves_are_balanced(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    World *world = world_create(pack->match, WORLD_WATCHED);
    int32_t *open = calloc((size_t)world->layout.actors, sizeof *open);
    assert_non_null(open);
    const char *fault = NULL;
    while (!fault && !world_over(world)) {
        world_step(world);
        if (world->fight.warned & 1U << WARN_EVENTS)
            break;
        for (const Event *event = world->events; event < world->events + world->event_count;
             event++)
            if (event->type == EVENT_MOVE_START || event->type == EVENT_MOVE_END)
                open[event->actor] += event->type == EVENT_MOVE_START ? 1 : -1;
        FOR_ACTORS (world, actor)
            if (open[actor->index] != motions_of(actor))
                fault =
                    text_printf("after tick %d actor %d has %d moves open, and is in %d",
                                world->tick, actor->index, open[actor->index], motions_of(actor));
    }
    free(open);
    world_free(world);
    pack_free(pack);
    return fault;
}

static void every_move_start_has_its_end(void **state)
{
    (void)state;
    random_pack_check(moves_are_balanced, "rough", 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_on_a_line_keep_their_order),
        cmocka_unit_test(ids_do_not_change_where_bodies_end),
        cmocka_unit_test(the_grid_misses_no_meeting),
        cmocka_unit_test(the_seed_parts_a_clump_on_one_spot),
        cmocka_unit_test(nobody_leaves_a_closed_room_or_stays_helpless_in_it),
        cmocka_unit_test(every_move_start_has_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
