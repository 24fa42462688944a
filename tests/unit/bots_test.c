/* A bot is an ordinary player: it plays fair, and keeps every promise of a world. */
#include "core/bot/bot.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/twin.h"
#include "tests/support/untrained.h"
#include "tests/unit/packs.h"
#include "tests/unit/studying.h"

static const char *goes_on_from_an_export(World *world, World *other)
{
    world_reset(world, 1);
    world_run(world, world->match->duration / 3);
    const Exported exported = twin_export(world);
    SnapshotReason reason;
    const SnapshotVerdict verdict = world_import(other, 0, exported.bytes, exported.size, &reason);
    free(exported.bytes);
    if (verdict != SNAPSHOT_OK)
        return text_printf("%s", reason.text);
    world_run(world, TICK_NEVER);
    world_run(other, TICK_NEVER);
    return twin_difference(world, other);
}

static const char *worlds_agree_in(const Pack *pack)
{
    Region region = {0};
    const Match *match = untrained_match(pack->match, &region);
    World *world = world_create(match, 0), *other = world_create(match, 0);
    World *twin = world_create(match, WORLD_EXHAUSTIVE);
    const char *fault = twin_lockstep(world, twin, 50);
    fault = fault ? fault : goes_on_from_an_export(world, other);
    world_free(world);
    world_free(other);
    world_free(twin);
    region_free(&region);
    return fault;
}

static const char *worlds_agree(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    const char *fault = worlds_agree_in(pack);
    pack_free(pack);
    return fault;
}

static void shortcuts_and_snapshots_change_nothing(void **state)
{
    (void)state;
    static const char *const examples[][2] = {
        {"fighter", "round_one"}, {"moba", "oru_vs_nym"}, {"action", "the_colossus"}};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        json_auto_t *document =
            fight_parse(file_read(text_printf("examples/%s/pack.yaml", examples[i][0]), NULL));
        Pack *pack = fight_compile(document, examples[i][1]);
        pack->match->duration = 600;
        const char *fault = worlds_agree_in(pack);
        if (fault)
            fail_msg("%s: %s", examples[i][1], fault);
        pack_free(pack);
    }
    random_pack_check(worlds_agree, "", 30);
}

enum { LATE_TICK = 30, REACTION = 12 };

/* Notes a hash of what `a` sees and may do at each thought. */
static void note_thought(void *context, World *world, Actor *actor, const Thought *thought)
{
    uint64_t *hash = &((uint64_t *)context)[world->tick];
    for (int32_t i = 0; actor->index == 0 && i < thought->signal_count; i++)
        *hash = hash_add(hash_add(*hash, (uint64_t)thought->signals[i].input),
                         (uint64_t)(int64_t)(thought->signals[i].value * 1e6));
    for (int32_t i = 0; actor->index == 0 && i < thought->option_count; i++)
        *hash = hash_add(*hash, thought->options[i]);
}

static void note_thoughts(const char *input, uint64_t *hashes)
{
    const Pack *pack = compiled(text_printf(
        "{skills: {poke: {frames: 1, range: 9.9, when: not target.guarding},"
        " shoot: {frames: 9, timeline: [{type: projectile, frame: 1, offset: [0, 1, 0], "
        "projectile: {speed: 1}}]},"
        " zone: {frames: 9, timeline: [{type: area, frame: 1, area: {shape: {kind: sphere, radius: "
        "1}, duration: 2s}}]},"
        " rage: {frames: 9, cooldown: 2s, cost: {hp: 5}, timeline: [{type: buff, frame: 1, buff: "
        "rage}]}},"
        " buffs: {rage: {}}, characters: {"
        " hero: {attributes: {hp: 9, move_speed: 0}, skills: [poke], reaction_time: %d, "
        "think_every: 1,"
        "        training: {sees: {angry: 'target.has(\"rage\")'}}},"
        " foe: {attributes: {hp: 9}, skills: [shoot, zone, rage]}},"
        " scenarios: {s: {duration: 60, inputs: [{tick: %d, actor: b, %s}], actors: ["
        " {id: a, character: hero}, {id: b, character: foe, position: [0, 0, 10], yaw: 180}]}}}",
        REACTION, LATE_TICK, input));
    Region region = {0};
    World *world = world_create(untrained_match(pack->match, &region), 0);
    world_set_controller(world, 1, CONTROLLER_INPUT, NULL);
    world->coach = &(Coach){.note = note_thought, .context = hashes};
    world_run(world, TICK_NEVER);
    world_free(world);
    region_free(&region);
}

static void a_bot_sees_others_only_after_its_reaction_time(void **state)
{
    (void)state;
    static const char *const inputs[] = {"cast: shoot", "cast: zone",     "cast: rage",
                                         "guard: true", "stick: [0, -1]", "press: jump"};
    uint64_t usual[60] = {0};
    note_thoughts("stick: [0, 0]", usual);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        uint64_t hashes[60] = {0};
        note_thoughts(inputs[i], hashes);
        int first = 0;
        while (first < 60 && hashes[first] == usual[first])
            first++;
        assert_in_range(first, LATE_TICK + REACTION, LATE_TICK + REACTION + 2);
    }
}

/* A fight in which `a` is played by a bot without weights, which chooses at random. */
static json_t *random_play(const char *skills, const char *does, const char *hero,
                           const char *inputs)
{
    return replay_of(flow(text_printf("{pack: {skills: %s, bots: {r: {sees: [], does: [stand, "
                                      "%s]}}, characters: {hero: {attributes:"
                                      " {hp: 9}, facing: target, skills: [s], bot: r, %s}}, "
                                      "scenarios: {s: {duration: 3000, inputs: [%s],"
                                      " actors: [{id: a, character: hero}, {id: b, character: "
                                      "hero, policy: [], position: [0, 0, 1]}]}}}}",
                                      skills, does, hero, inputs)));
}

static int64_t tick_of(const json_t *event)
{
    return json_integer_value(json_object_get(event, "tick"));
}

/* The last event of a list that is not after a tick, or null. */
static const json_t *last_by(const json_t *events, int64_t tick)
{
    const json_t *last = NULL;
    for (size_t i = 0; i < json_array_size(events) && tick_of(json_array_get(events, i)) <= tick;
         i++)
        last = json_array_get(events, i);
    return last;
}

static void a_motion_takes_two_ticks_for_each_direction(void **state)
{
    (void)state;
    const json_t *fight = random_play("{s: {frames: 5, buttons: [p], motion: '236'}}", "'cast:s'",
                                      "reaction_time: 0", "");
    const json_t *starts = events_like(fight, "{type: skill_start, cause: bot, button: p}");
    const json_t *choices = events_like(fight, "{type: decision, action: 'cast:s'}");
    assert_true(json_array_size(starts) > 20);
    for (size_t i = 0; i < json_array_size(starts); i++) {
        const int64_t tick = tick_of(json_array_get(starts, i));
        assert_int_equal(tick - tick_of(last_by(choices, tick)), 4);
    }
}

static void a_charge_has_to_be_held(void **state)
{
    (void)state;
    const char *skills = "{s: {frames: 5, buttons: [p], motion: '[4]6', charge_time: 10}}";
    const json_t *fight = random_play(skills, "'cast:s', move away", "reaction_time: 0", "");
    const json_t *starts = events_like(fight, "{type: skill_start}");
    const json_t *retreats = events_like(fight, "{type: decision, action: move away}");
    assert_true(json_array_size(starts) > 5);
    for (size_t i = 0; i < json_array_size(starts); i++) {
        const int64_t tick = tick_of(json_array_get(starts, i));
        assert_true(tick - tick_of(last_by(retreats, tick)) >= 20);
    }
    assert_int_equal(
        json_array_size(events_like(random_play(skills, "'cast:s'", "reaction_time: 0", ""),
                                    "{type: skill_start}")),
        0);
}

static void a_throw_is_broken_only_on_sight(void **state)
{
    (void)state;
    const char *skills =
        "{s: {frames: 99, when: self.position.z > 0.5, timeline: [{type: grab, frame: 1,"
        " break_button: t, break_window: 30}]}}";
    const char *inputs = "{tick: 0, actor: b, cast: s}";
    const json_t *quick = events_like(
        random_play(skills, "'cast:s', 'press:t'", "reaction_time: 20, think_every: 1", inputs),
        "{type: grab_end, reason: broken}");
    assert_int_equal(json_array_size(quick), 1);
    assert_in_range(tick_of(json_array_get(quick, 0)), 20, 60);
    assert_int_equal(
        json_array_size(events_like(
            random_play(skills, "'cast:s', 'press:t'", "reaction_time: 61, think_every: 1", inputs),
            "{type: grab_end, reason: broken}")),
        0);
}

static void a_level_spreads_a_bots_presses(void **state)
{
    (void)state;
    static const struct {
        const char *fields;
        int64_t every, spread;
    } levels[] = {
        {"player_level: expert", 3, 1}, {"tags: []", 6, 3}, {"player_level: beginner", 9, 6}};
    for (size_t level = 0; level < sizeof levels / sizeof *levels; level++) {
        const json_t *fight = random_play("{s: {frames: 1}}", "'cast:s'", levels[level].fields, "");
        const json_t *starts = events_like(fight, "{type: skill_start}");
        uint64_t delays = 0;
        for (size_t i = 0; i < json_array_size(starts); i++)
            delays |= bit((int32_t)(tick_of(json_array_get(starts, i)) % levels[level].every));
        assert_int_equal(delays, bit((int32_t)levels[level].spread + 1) - 1);
    }
}

static void a_decision_tells_its_odds(void **state)
{
    (void)state;
    /* Untrained, the stance weighs twice as much as the other two together. */
    const json_t *fight =
        random_play("{s: {frames: 1}}", "'cast:s', guard", "reaction_time: 0", "");
    const json_t *first = json_array_get(events_like(fight, "{type: decision}"), 0);
    assert_json(first, "{actor: a, chance: 0.167, choices: [{action: stand, chance: 0.667},"
                       " {action: 'cast:s', chance: 0.167}, {action: guard, chance: 0.167}]}");
}

static const char *const two_players =
    "{skills: {s: {frames: 1}, t: {frames: 1}}, bots: {r: {sees: [], does: [stand, 'cast:s']}},"
    " characters: {hero: {attributes: {hp: 9}, skills: [s], bot: r, policy: [{cast: s}]}},"
    " scenarios: {s: {duration: 200, actors: [{id: a, character: hero}]}}}";

static const char *who_plays(const char *overrides, const char **problems_text)
{
    const json_t *request = flow(text_printf("{pack: %s, overrides: %s}", two_players, overrides));
    Problems problems = {0};
    json_decref(pack_resolve(request, NULL, NULL, &problems));
    *problems_text = problems_listed(&problems);
    const json_t *start = json_array_get(events_like(replay_of(request), "{type: skill_start}"), 0);
    return start ? json_string_value(json_object_get(start, "cause")) : "nobody";
}

static void a_policy_that_is_asked_for_replaces_a_bot(void **state)
{
    (void)state;
    const char *problems;
    assert_string_equal(who_plays("{}", &problems), "bot");
    assert_string_equal(who_plays("{/skills/s/frames: 3}", &problems), "bot");
    assert_string_equal(problems, "");
    assert_string_equal(who_plays("{/scenario/actors/0/policy: [{cast: s}]}", &problems), "policy");
    assert_string_equal(who_plays("{/scenario/actors/0/policy: []}", &problems), "nobody");
    assert_string_equal(who_plays("{/characters/hero/policy/0/when: time > 3}", &problems),
                        "policy");
    assert_string_equal(
        who_plays("{/scenario/actors/0/policy: [], /scenario/actors/0/bot: r}", &problems), "bot");
}

static void a_bot_that_a_kit_has_outgrown_gives_way_and_says_so(void **state)
{
    (void)state;
    const char *problems;
    assert_string_equal(who_plays("{/characters/hero/skills: [s, t]}", &problems), "policy");
    assert_contains(problems, "/characters/hero/bot");
    assert_contains(problems, "it never learned the skill \"t\", so the policy plays in its place; "
                              "`spar learn` trains it further");
    assert_string_equal(who_plays("{/bots/r/does/-: 'cast:gone'}", &problems), "policy");
    assert_contains(problems, "the character no longer has the skill \"gone\"");
}

static const char *problems_of_bot(const char *bot)
{
    Problems problems = {0};
    pack_check(yaml(text_printf("{bots: {r: %s}}", bot)), NULL, &problems);
    return problems_listed(&problems);
}

static void a_damaged_bot_is_refused_with_its_place(void **state)
{
    (void)state;
    assert_string_equal(problems_of_bot("{sees: ['self.hp:1', 'target.using:any'], does: [stand]}"),
                        "");
    assert_contains(problems_of_bot("{sees: [target.luck], does: [stand]}"),
                    "/bots/r/sees/0 no bot can see \"target.luck\"");
    assert_contains(problems_of_bot("{sees: ['self.hp:99'], does: [stand]}"), "no bot can see");
    assert_contains(problems_of_bot("{sees: [], does: [stand, dance]}"),
                    "/bots/r/does/1 no bot can do \"dance\"");
    assert_contains(problems_of_bot("{sees: [], does: [guard]}"), "must be \"stand\"");
    /* 64 biases, 65 rows of 64, and 65 for the one action. */
    assert_contains(
        problems_of_bot("{sees: [], does: [stand], weights: abc}"),
        "/bots/r/weights a bot that sees 0 things and does 1 has weights of 17156 digits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shortcuts_and_snapshots_change_nothing),
        cmocka_unit_test(a_bot_sees_others_only_after_its_reaction_time),
        cmocka_unit_test(a_motion_takes_two_ticks_for_each_direction),
        cmocka_unit_test(a_charge_has_to_be_held),
        cmocka_unit_test(a_throw_is_broken_only_on_sight),
        cmocka_unit_test(a_level_spreads_a_bots_presses),
        cmocka_unit_test(a_decision_tells_its_odds),
        cmocka_unit_test(a_policy_that_is_asked_for_replaces_a_bot),
        cmocka_unit_test(a_bot_that_a_kit_has_outgrown_gives_way_and_says_so),
        cmocka_unit_test(a_damaged_bot_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
