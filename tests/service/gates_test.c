/* A gate passes only what it has checked, and the terminal shows a result's doubts. */
#include "api/document/members.h"
#include "tests/support/program.h"
#include "tests/unit/studying.h"

typedef struct Contest {
    const char *scenario, *more;
    int aim, spare_hp;
} Contest;

/* `a` wins aim% of the runs, and `b` the rest. */
static const char *game(Contest made)
{
    return temp_file(
        "game.yaml",
        text_printf(
            "skills:\n"
            "  shot: {frames: 99, timeline: [{type: hit, frame: 1, damage: 'if chance(self.aim / "
            "100) then 9 else 0'}]}\n"
            "  reply: {frames: 99, timeline: [{type: hit, frame: 2, damage: 9}]}\n"
            "characters:\n"
            "  first: {attributes: {hp: 1, aim: %d}, skills: [shot], policy: [{cast: shot}]}\n"
            "  second: {attributes: {hp: 1}, skills: [reply], policy: [{cast: reply}]}\n"
            "  spare: {attributes: {hp: %d}, description: 'Aims at %d'}\n"
            "scenarios:\n"
            "  %s: {actors: [{id: a, character: first}, {id: b, character: second, position: [0, "
            "0, 2]}]}\n"
            "%s",
            made.aim, 1 + made.spare_hp, made.aim, made.scenario ? made.scenario : "duel",
            made.more ? made.more : ""));
}

static void assert_fails(Outcome outcome, const char *reason)
{
    assert_contains(outcome.err, reason);
    assert_int_equal(outcome.status, 1);
}

static void a_shift_passes_only_if_its_whole_interval_does(void **state)
{
    (void)state;
    const char *old = game((Contest){.aim = 50}), *near = game((Contest){.aim = 52});
    const Outcome passed = SPAR("diff", old, near, "--fail-over", "5%");
    assert_string_equal(passed.err, "");
    assert_int_equal(passed.status, 0);
    assert_fails(SPAR("diff", old, near, "--fail-over", "5%", "--runs", "20"),
                 "these runs cannot rule out");
    assert_fails(SPAR("diff", old, game((Contest){.aim = 60}), "--fail-over", "5%"),
                 "which is over 5%");
}

static void runs_that_are_one_fight_pass_only_as_far_as_their_number_allows(void **state)
{
    (void)state;
    const char *old = game((Contest){.aim = 100}), *new = game((Contest){.aim = 101});
    assert_fails(SPAR("diff", old, new, "--fail-over", "5%", "--runs", "10"),
                 "cannot rule out 27.8%");
    assert_int_equal(SPAR("diff", old, new, "--fail-over", "5%", "--runs", "100").status, 0);
}

static void what_no_scenario_has_measured_fails(void **state)
{
    (void)state;
    const char *old = game((Contest){.aim = 50});
    const char *renamed = game((Contest){.aim = 90, .scenario = "bout"});
    assert_fails(SPAR("diff", old, renamed, "--fail-over", "5%"),
                 "not checked: Only the old version has the scenario \"duel\"");
    assert_int_equal(SPAR("diff", old, renamed).status, 0);
    assert_contains(SPAR("diff", old, renamed, "--markdown").out, "### Warnings\n\n| warning |");

    const char *idle =
        "  idle: {duration: 9, actors: [{id: a, character: spare}, {id: b, character: spare}]}\n";
    const char *unseen = "not checked: No win rate shows what the change to /characters/spare does";
    assert_fails(SPAR("diff", old, game((Contest){.aim = 50, .spare_hp = 9}), "--fail-over", "5%"),
                 unseen);
    assert_fails(SPAR("diff", game((Contest){.aim = 50, .more = idle}),
                      game((Contest){.aim = 50, .spare_hp = 9, .more = idle}), "--fail-over", "5%"),
                 unseen);
    assert_fails(
        SPAR("diff",
             game((Contest){.aim = 50, .more = "  idle: {actors: [{id: a, character: nobody}]}\n"}),
             game((Contest){.aim = 50, .more = idle}), "--fail-over", "5%"),
        "not checked: The scenario \"idle\" cannot run in the old version");

    const Outcome added =
        SPAR("diff", old, game((Contest){.aim = 50, .more = idle}), "--fail-over", "5%");
    assert_contains(added.err, "Only the new version has the scenario \"idle\"");
    assert_int_equal(added.status, 0);
}

/* A jab takes 10 frames, and links into itself while the stun is longer. */
static const char *boxer(const char *hitstun, const char *skills)
{
    return temp_file(
        "boxer.yaml",
        text_printf(
            "skills:\n"
            "  jab: {frames: 10, timeline: [{type: hit, frame: 2, damage: 1, hitstun: '%s'}]}\n"
            "  dive: {frames: 10, when: self.airborne, timeline: [{type: hit, frame: 2, damage: "
            "1}]}\n"
            "characters: {boxer: {attributes: {hp: 99}, skills: [%s]}}\n",
            hitstun, skills));
}

#define GATE(pack, ...)                                                                            \
    SPAR("combos", pack, "--character", "boxer", "--fail-on-infinite", __VA_ARGS__)

static void a_search_for_infinites_passes_only_if_it_saw_everything(void **state)
{
    (void)state;
    const Outcome passed = GATE(boxer("5", "jab"), "--corner");
    assert_contains(passed.out, "No infinite was found. The search was exhaustive");
    assert_int_equal(passed.status, 0);

    const Outcome found = GATE(boxer("12", "jab"), "--corner");
    assert_contains(found.out, "infinite loop  reached by\njab            jab\n");
    assert_fails(found, "boxer has an infinite");

    const char *fading = boxer("15 - target.combo_hits", "jab");
    assert_int_equal(GATE(fading, "--max-length", "12").status, 0);
    const Outcome unfinished = GATE(fading, "--max-length", "3");
    assert_fails(unfinished, "not checked: Some combos still held after 3 skills");
    assert_null(strstr(unfinished.out, "exhaustive"));
    assert_fails(GATE(fading, "--max-tries", "2"), "not checked: The search used up its tries");
    assert_fails(GATE(boxer("5", "jab, dive"), "--corner"),
                 "not checked: The search never landed dive");
}

static void the_terminal_shows_a_warning_its_count_and_a_run_to_replay(void **state)
{
    (void)state;
    const char *pack = game((Contest){.aim = 50});
    const char *typo = "/skills/reply/timeline/-={\"type\": \"modifier\", \"frame\": 1, "
                       "\"attribute\": \"aimm\", \"add\": 1}";
    const char *faulty = "/skills/reply/timeline/0/damage=9 + 1 / (time * 0)";
    assert_contains(SPAR("run", pack, "--set", typo).err,
                    "warning: no character has the attribute \"aimm\"");
    const Outcome batch = SPAR("balance", pack, "--runs", "40", "--set", typo, "--set", faulty);
    assert_contains(batch.err, "warning: no character has the attribute \"aimm\"; did you mean "
                               "\"aim\"?\n  In 40 of 40 runs");
    const char *division = strstr(batch.err, "warning: An expression divided by zero");
    assert_non_null(division);
    const char *run = strstr(division, "such as run ") + strlen("such as run ");
    const Outcome replay = SPAR("balance", pack, "--runs", "40", "--set", faulty, "--replay",
                                text_printf("%.*s", (int)strcspn(run, " "), run));
    assert_contains(SPAR("run", temp_file("replay.json", replay.out)).err,
                    "An expression divided by zero");
    assert_fails(SPAR("balance", pack, "--runs", "40", "--replay", "0:40"), "runs are 0 to 39");

    assert_contains(SPAR("balance", game((Contest){.aim = 100})).out, "100.0% (one fight)");
}

static void a_half_is_rounded_away_from_zero(void **state)
{
    (void)state;
    assert_true(percent_of(985.0 / 2000) == 49.3 && percent_of(-985.0 / 2000) == -49.3);
    assert_true(percent_of(0.4924) == 49.2 && percent_of(0.0015) == 0.2);
}

static void a_note_passes_any_limit_and_a_skill_that_nobody_casts_passes_none(void **state)
{
    (void)state;
    const char *pack = "skills:\n"
                       "  poke: {frames: 9, description: '%s', timeline: [{type: hit, frame: 1, "
                       "damage: 'random(1, 9)'}]}\n"
                       "  finisher: {frames: 9, timeline: [{type: hit, frame: 1, damage: %d}]}\n"
                       "characters: {c: {attributes: {hp: 20}, skills: [poke, finisher], policy: "
                       "[{cast: poke}]}}\n"
                       "scenarios: {s: {actors: [{id: a, character: c}, {id: b, character: c, "
                       "position: [0, 0, 2]}]}}\n";
    const char *old = temp_file("old.yaml", text_printf(pack, "A poke.", 10));
    assert_int_equal(SPAR("diff", old, temp_file("new.yaml", text_printf(pack, "A jab.", 10)),
                          "--fail-over", "0")
                         .status,
                     0);
    assert_fails(SPAR("diff", old, temp_file("new.yaml", text_printf(pack, "A poke.", 9999)),
                      "--fail-over", "5%"),
                 "not checked: No win rate shows what the change to /skills/finisher does");
}

static const char *trickster(const char *lead, const char *skills, const char *more)
{
    return temp_file(
        "trickster.yaml",
        text_printf(
            "buffs: {fury: {modifiers: [{attribute: weight, add: 20}]}}\n"
            "skills:\n"
            "  lead: {frames: 8, timeline: [%s]}\n"
            "  low: {frames: 10, timeline: [{type: hit, frame: 4, damage: 1, hitstun: 30}]}\n"
            "  jab: {frames: 10, timeline: [{type: hit, frame: 2, damage: 1, hitstun: "
            "self.weight}]}\n"
            "characters:\n"
            "  boxer: {attributes: {hp: 99, weight: 3}, skills: [%s]}\n"
            "  pet: {attributes: {hp: 1}, skills: [low]}\n%s",
            lead, skills, more));
}

static void an_infinite_behind_a_skill_that_does_not_hit_is_not_passed(void **state)
{
    (void)state;
    assert_fails(
        GATE(trickster("{type: link, from: 2, to: 8, skill: low}", "lead", ""), "--corner"),
        "boxer has an infinite");
    assert_fails(GATE(trickster("{type: buff, frame: 1, buff: fury}", "lead, jab", ""), "--corner"),
                 "boxer has an infinite");
    assert_fails(GATE(trickster("{type: cast, frame: 2, skill: low}", "lead", ""), "--corner"),
                 "not checked: The search never landed low");
    assert_fails(
        GATE(trickster("{type: summon, frame: 1, character: pet}", "lead", ""), "--corner"),
        "not checked: The search never landed low");

    const char *two_rules = trickster("", "jab",
                                      "rules: {long: {hitstun: raw * 10}}\n"
                                      "scenarios: {a: {actors: [{id: a, character: boxer}]}, b: "
                                      "{rules: long, actors: [{id: a, character: boxer}]}}\n");
    assert_fails(GATE(two_rules, "--corner"),
                 "not checked: The character's scenarios do not agree on their rules");
    assert_fails(GATE(two_rules, "--rules", "long"), "boxer has an infinite");
}

/* A jab takes 10 frames and stuns for 30. It pushes its victim 0.6 m, which is out of reach. */
static const char *pusher(int speed)
{
    return temp_file(
        "pusher.yaml",
        text_printf(
            "skills:\n"
            "  jab: {frames: 10, timeline: [{type: hit, frame: 2, damage: 1, hitstun: 30, "
            "pushback: {distance: 0.6, duration: 4},\n"
            "                                shape: {kind: sphere, radius: 0.3, offset: [0, 1, "
            "0.5]}}]}\n"
            "characters: {boxer: {attributes: {hp: 9999, move_speed: %d}, skills: [jab]}}\n",
            speed));
}

static void an_infinite_that_needs_a_step_forward_is_found(void **state)
{
    (void)state;
    assert_int_equal(GATE(pusher(0), "--json").status, 0);
    assert_contains(GATE(pusher(3), "--threads", "1").out, "walking forward");
    const Outcome found = GATE(pusher(3), "--json");
    assert_fails(found, "boxer has an infinite");
    const json_t *result = kept(json_loads(found.out, 0, NULL));
    assert_json(found_at(result, "infinites"), "[{loop: [jab], walks: true}]");
    const json_t *replay =
        replay_of(kept(json_pack("{sO sO}", "scenario", found_at(result, "infinites.0.scenario"),
                                 "pack", found_at(result, "pack"))));
    const json_t *hits = events_like(replay, "{type: hit}");
    const json_t *freed = json_array_get(events_like(replay, "{type: stun_end}"), 0);
    assert_true(json_array_size(hits) >= 3);
    assert_true(!freed || number_at(freed, "tick") >
                              number_at(json_array_get(hits, json_array_size(hits) - 1), "tick"));
}

static void frame_data_comes_with_its_warnings(void **state)
{
    (void)state;
    const char *pack =
        temp_file("cut.yaml", "skills:\n  cut: {startup: 4, active: 3, recovery: 9, timeline: "
                              "[{type: hit, from: 8, to: 10, damage: 1 / (time * 0)}]}\n");
    const Outcome outcome = SPAR("frames", pack, "--json");
    assert_contains(outcome.err,
                    "warning: this hit is on frames 8 to 10, outside the active frames 5 to 7");
    assert_contains(outcome.err, "cut.yaml:2:8: warning: An expression divided by zero");
    assert_contains(outcome.out, "divided by zero");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shift_passes_only_if_its_whole_interval_does),
        cmocka_unit_test(runs_that_are_one_fight_pass_only_as_far_as_their_number_allows),
        cmocka_unit_test(what_no_scenario_has_measured_fails),
        cmocka_unit_test(a_search_for_infinites_passes_only_if_it_saw_everything),
        cmocka_unit_test(the_terminal_shows_a_warning_its_count_and_a_run_to_replay),
        cmocka_unit_test(a_half_is_rounded_away_from_zero),
        cmocka_unit_test(a_note_passes_any_limit_and_a_skill_that_nobody_casts_passes_none),
        cmocka_unit_test(an_infinite_behind_a_skill_that_does_not_hit_is_not_passed),
        cmocka_unit_test(an_infinite_that_needs_a_step_forward_is_found),
        cmocka_unit_test(frame_data_comes_with_its_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
