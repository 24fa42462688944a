/* Training finds what is known to be best, and names the flaws that are planted. */
#include "api/document/members.h"
#include "core/learn/stage.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/unit/studying.h"

#include <math.h>

static const char *pack_text(const char *name)
{
    return file_read(text_printf("tests/learning/%s.yaml", name), NULL);
}

static json_t *learned(const char *pack, const char *fields)
{
    return result_of(pack, text_printf("{kind: learn, %s}", fields));
}

/* The finding of that kind, and about that skill unless that is null; or null. */
static const json_t *finding_of(const json_t *result, const char *kind, const char *skill)
{
    FOR_EACH_ITEM (i, finding, found_at(result, "findings"))
        if (strcmp(member_text(finding, "kind"), kind) == 0 &&
            (!skill || strcmp(member_text(finding, "skill"), skill) == 0))
            return finding;
    return NULL;
}

static void a_blow_is_dodged_only_if_it_can_be_seen_in_time(void **state)
{
    (void)state;
    const char *pack = pack_text("blow");
    assert_true(number_at(learned(pack, "team: hero, effort: 0.15"), "win_rate.hero.mean") >= 0.97);
    /* A guess covers four of the boss's chances of 3%. */
    const json_t *blind =
        learned(pack, "team: hero, effort: 0.05, runs: 400, overrides: {/skills/blow/startup: 10}");
    assert_true(number_at(blind, "win_rate.hero.mean") < 0.2);
}

enum { GUESSES = 3 };

/* Both choose on the first tick. `a` then wins with the chance in the table, by its row and b's
 * column, and one who has not chosen loses. */
static const char *guessing_game(const double odds[GUESSES][GUESSES])
{
    const char *skills = "", *chance = "0";
    for (int i = 0; i < GUESSES; i++) {
        skills = text_printf("%s g%d: {fps: 60, frames: 30, when: time == 0},", skills, i);
        chance = text_printf("%s + self.using(\"g%d\") * (1", chance, i);
        for (int k = 0; k < GUESSES; k++)
            chance = text_printf("%s - %g * target.using(\"g%d\")", chance, 1 - odds[i][k], k);
        chance = text_printf("%s)", chance);
    }
    return text_printf("{skills: {%s}, buffs: {"
                       " first: {fps: 60, duration: 3, triggers: [{on: end, do: [{type: damage, "
                       "who: target, amount: 9, when: 'chance(%s)'}]}]},"
                       " second: {fps: 60, duration: 5, triggers: [{on: end, when: self.hp > 0, "
                       "do: [{type: damage, who: target, amount: 9}]}]}},"
                       " characters: {a: &a {attributes: {hp: 1}, skills: [g0, g1, g2], "
                       "reaction_time: 12, think_every: 6,"
                       " triggers: [{on: start, do: [{type: buff, buff: first}]}]},"
                       " b: {<<: *a, triggers: [{on: start, do: [{type: buff, buff: second}]}]}},"
                       " scenarios: {s: {actors: [{id: a, character: a}, {id: b, character: b, "
                       "position: [0, 0, 2]}]}}}",
                       skills, chance);
}

static double share_cast(const json_t *result, const char *team, int guess)
{
    FOR_EACH_ITEM (i, skill, found_at(result, "skills"))
        if (strcmp(member_text(skill, "team"), team) == 0 &&
            member_text(skill, "skill")[1] - '0' == guess)
            return member_number(skill, "casts");
    fail();
    return 0;
}

static void no_reply_gains_much_on_a_learned_guess(void **state)
{
    (void)state;
    static const struct {
        double odds[GUESSES][GUESSES], value;
        double gain; /* The most that a reply may gain after so short a training. */
    } games[] = {
        /* Strike, throw and block, at best a third, a sixth and a half. */
        {{{0.5, 0.875, 0.375}, {0.125, 0.5, 0.75}, {0.625, 0.25, 0.5}}, 0.5, 0.06},
        /* The third guess is never right, and the first two are mixed 1:3 by `a` and 1:3 by `b`. */
        {{{0.9, 0, 1}, {0, 0.3, 1}, {0, 0, 0.5}}, 0.225, 0.1},
    };
    for (size_t game = 0; game < sizeof games / sizeof *games; game++) {
        const json_t *result = learned(guessing_game(games[game].odds), "effort: 0.15, runs: 400");
        for (int reply = 0; reply < GUESSES; reply++) {
            double as_a = 1, as_b = 0;
            for (int guess = 0; guess < GUESSES; guess++) {
                as_a -= share_cast(result, "b", guess) * (1 - games[game].odds[reply][guess]);
                as_b += share_cast(result, "a", guess) * games[game].odds[guess][reply];
            }
            assert_true(fmax(as_a - games[game].value, games[game].value - as_b) <
                        games[game].gain);
        }
        assert_true(number_at(result, "win_rate.a.low") < games[game].value &&
                    number_at(result, "win_rate.a.high") > games[game].value);
        assert_true(json_equal(found_at(result, "verdict.favoured"), flow(game ? "b" : "null")));
    }
}

/* The weak one needs nine blows to the strong one's three, and could run from them for ever. */
static void the_weaker_side_learns_to_fight_and_not_to_run(void **state)
{
    (void)state;
    const json_t *result = learned(pack_text("plain"), "effort: 0.02, runs: 20");
    assert_null(finding_of(result, "stall", NULL));
    assert_json(found_at(result, "verdict"), "{favoured: strong}");
}

static void a_fight_that_nobody_can_finish_has_no_verdict(void **state)
{
    (void)state;
    const json_t *result =
        learned(pack_text("plain"),
                "effort: 0.002, runs: 10, overrides: {/skills/jab/timeline/0/damage: 0}");
    assert_non_null(finding_of(result, "stall", NULL));
    assert_true(json_is_null(found_at(result, "verdict")));
}

static json_t *against_the_boss(const char *overrides, double effort)
{
    return learned(
        pack_text("boss"),
        text_printf("team: hero, effort: %g, runs: 60, overrides: {%s}", effort, overrides));
}

static void a_sound_fight_has_no_finding(void **state)
{
    (void)state;
    const json_t *result = against_the_boss("", 0.05);
    assert_true(number_at(result, "win_rate.hero.mean") > 0.5);
    assert_string_equal(dumped(found_at(result, "findings")), "[]");
}

static void an_overpowered_and_a_useless_skill_are_named(void **state)
{
    (void)state;
    assert_non_null(finding_of(against_the_boss("/skills/cut/timeline/0/damage: 200", 0.03),
                               "dominant_skill", "cut"));
    const json_t *result =
        against_the_boss("/skills/slam/timeline/0/damage: 1, /skills/slam/recovery: 40", 0.05);
    assert_non_null(finding_of(result, "unused_skill", "slam"));
    assert_null(finding_of(result, "unused_skill", "cut"));
}

static void an_overpowered_follow_up_is_named(void **state)
{
    (void)state;
    const json_t *result = learned(
        pack_text("boss"),
        "team: hero, effort: 0.01, runs: 60, pack: {skills: {echo: {frames: 2, timeline: [{type: "
        "damage, frame: 1, amount: 900}]}}}, overrides: {/skills/bolt/timeline/-: {type: cast, "
        "frame: 17, skill: echo}}");
    assert_non_null(finding_of(result, "dominant_skill", "echo"));
}

/* Nobody can hurt, so a fight that is cut short lasts 15 s at most, and any other 100 s. At ten
 * decisions a second, 32 fights side by side get through 3,200 decisions each. */
static void a_lull_ends_most_training_fights(void **state)
{
    (void)state;
    json_auto_t *document = fight_parse(
        "{characters: {c: {attributes: {hp: 1}}}, scenarios: {s: {duration: 100s, actors: [{id: a, "
        "character: c}, {id: b, character: c, position: [0, 0, 5]}]}}}");
    Pack *pack = fight_compile(document, "s");
    Region region = {0};
    Pupil pupil;
    assert_true(pupil_create(&pupil, pack->match, pack->match->actors.items, NULL, 1, &region));
    const Bot *bots[] = {&pupil.bot, NULL};
    TrainingStage stage = {pack->match, COURSE_BEST_REPLY,      {&pupil, 1},
                           bots,        .decisions = 32 * 3200, .to = 1};
    assert_true(stage_train(&stage, &region));
    assert_in_range(stage.fights, 32 * 6, 32 * 12);
    region_free(&region);
    pack_free(pack);
}

/* The boss is too wide for the gap of 1.6 m in the fence at z = -3, and bites only 3 m far. */
#define FENCE "/scenario/arena/solids/-: {kind: box, min: [-8, 0, -3.5], max: [6.4, 4, -3]}"

static void a_safe_spot_is_found_and_can_be_watched(void **state)
{
    (void)state;
    const json_t *plan = plan_of(
        pack_text("boss"), "{kind: learn, team: hero, effort: 0.15, runs: 60, overrides: {" FENCE
                           ", /skills/bite/timeline/0/damage: 60}}");
    const json_t *result = result_of_plan(plan), *spot = finding_of(result, "safe_spot", NULL);
    assert_non_null(spot);
    assert_true(number_at(spot, "position.2") < -3.5);
    Problems problems = {0};
    const json_t *replay =
        replay_of(kept(study_replay(plan, result, (int64_t)number_at(spot, "watch.point"),
                                    (int64_t)number_at(spot, "watch.run"), &problems)));
    assert_json(found_at(replay, "result"), "{winner: hero}");
    assert_true(
        json_array_size(events_like(replay, text_printf("{type: damage, actor: hero, tick: %g}",
                                                        number_at(spot, "tick")))) > 0);
}

static void running_out_the_clock_is_named(void **state)
{
    (void)state;
    const char *untouchable =
        "/characters/boss/attributes/move_speed: 1, /characters/boss/attributes/hp: 9000,"
        " /scenario/duration: 6s";
    assert_non_null(finding_of(
        against_the_boss(text_printf("%s, /scenario/rules: {timeout: most_hp}", untouchable), 0.02),
        "clock", NULL));
    const json_t *stalled = against_the_boss(untouchable, 0.01);
    assert_non_null(finding_of(stalled, "stall", NULL));
    assert_contains(member_text(finding_of(stalled, "no_win", NULL), "text"),
                    "no way for hero to win");
    assert_true(json_is_null(found_at(stalled, "verdict")));
    assert_int_equal(json_array_size(found_at(stalled, "findings")),
                     2 + (finding_of(stalled, "safe_spot", NULL) != NULL));
}

static void a_fight_that_needs_no_skill_says_so(void **state)
{
    (void)state;
    assert_non_null(finding_of(against_the_boss("/characters/boss/attributes/hp: 1", 0.005),
                               "nothing_to_learn", NULL));
}

static void a_bot_wants_what_its_pack_says(void **state)
{
    (void)state;
    const char *pack = "{skills: {pray: {frames: 9, timeline: [{type: resource, frame: 1, "
                       "resource: faith, amount: 1}]}},"
                       " characters: {monk: {attributes: {hp: 9}, resources: {faith: {max: 99, "
                       "start: 0}}, skills: [pray],"
                       " reaction_time: 0, training: {wants: %s * self.faith}}},"
                       " scenarios: {s: {duration: 3s, actors: [{id: monk, character: monk}]}}}";
    /* A prayer takes 18 ticks, so 3 s hold ten. */
    assert_true(number_at(learned(text_printf(pack, "0.1"), "team: monk, effort: 0.04"),
                          "skills.0.casts") > 9);
    assert_true(number_at(learned(text_printf(pack, "-0.1"), "team: monk, effort: 0.04"),
                          "skills.0.casts") < 1);
}

static void a_bot_sees_what_its_pack_adds(void **state)
{
    (void)state;
    /* Only an attribute tells which of two blows is right, and a bot sees no attributes by itself.
     */
    const char *pack = "{buffs: {omen: {modifiers: [{attribute: sign, add: 'if chance(0.5) then 1 "
                       "else -1'}]}}, skills: {"
                       " left: {frames: 9, cooldown: 9s, when: time == 3, timeline: [{type: "
                       "damage, frame: 1, amount: 'max(0, self.sign)'}]},"
                       " right: {frames: 9, cooldown: 9s, when: time == 3, timeline: [{type: "
                       "damage, frame: 1, amount: 'max(0, -self.sign)'}]}},"
                       " characters: {seer: {attributes: {hp: 1, sign: 0}, skills: [left, right], "
                       "reaction_time: 0,"
                       " triggers: [{on: start, do: [{type: buff, buff: omen}]}], training: {%s}}},"
                       " scenarios: {s: {duration: 9, actors: [{id: seer, character: seer}, {id: "
                       "post, character: {attributes: {hp: 1}},"
                       " position: [0, 0, 5]}]}}}";
    const char *fields = "team: seer, effort: 0.25, runs: 200";
    assert_true(number_at(learned(text_printf(pack, "sees: {sign: self.sign}"), fields),
                          "win_rate.seer.mean") > 0.95);
    assert_true(number_at(learned(text_printf(pack, ""), fields), "win_rate.seer.mean") < 0.65);
}

static void training_goes_on_from_a_bot_that_its_kit_has_outgrown(void **state)
{
    (void)state;
    const json_t *first = learned(pack_text("blow"), "team: hero, effort: 0.1");
    const char *request = text_printf(
        "team: hero, effort: 0.001, pack: {skills: {wave: {frames: 1}}, bots: %s}, overrides:"
        " {/characters/hero/bot: dodge.hero, /characters/hero/skills: [dodge, wave]}",
        dumped(found_at(first, "pack.bots")));
    const json_t *further = learned(pack_text("blow"), request);
    assert_json(found_at(further, "learners.0"), "{continues: dodge.hero}");
    assert_true(number_at(further, "win_rate.hero.mean") > 0.8);
    assert_true(number_at(learned(pack_text("blow"), "team: hero, effort: 0.001"),
                          "win_rate.hero.mean") < 0.3);
    assert_string_equal(dumped(found_at(further, "warnings")), "[]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_is_dodged_only_if_it_can_be_seen_in_time),
        cmocka_unit_test(no_reply_gains_much_on_a_learned_guess),
        cmocka_unit_test(the_weaker_side_learns_to_fight_and_not_to_run),
        cmocka_unit_test(a_fight_that_nobody_can_finish_has_no_verdict),
        cmocka_unit_test(a_sound_fight_has_no_finding),
        cmocka_unit_test(an_overpowered_and_a_useless_skill_are_named),
        cmocka_unit_test(an_overpowered_follow_up_is_named),
        cmocka_unit_test(a_lull_ends_most_training_fights),
        cmocka_unit_test(a_safe_spot_is_found_and_can_be_watched),
        cmocka_unit_test(running_out_the_clock_is_named),
        cmocka_unit_test(a_fight_that_needs_no_skill_says_so),
        cmocka_unit_test(a_bot_wants_what_its_pack_says),
        cmocka_unit_test(a_bot_sees_what_its_pack_adds),
        cmocka_unit_test(training_goes_on_from_a_bot_that_its_kit_has_outgrown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
