/* run, balance, frames, diff, combos and routes, through the built program. */
#include "tests/support/program.h"
#include "tests/unit/studying.h"

#include <glob.h>

#define FIGHTS "tests/bench/fights.json"

static const char skills[] =
    "skills:\n"
    "  slash:\n"
    "    startup: %d\n"
    "    active: 3\n"
    "    recovery: 12\n"
    "    timeline: [{type: hit, from: %d, to: %d, damage: 40, hitstun: 16, blockstun: 9}]\n"
    "  stab: {frames: 21, timeline: [{type: hit, frame: 8, damage: 40}]}\n";

/* Whoever lands first wins: the slash on tick 12, before the stab on tick 14. */
static const char cast[] =
    "characters:\n"
    "  knight: {attributes: {hp: 40}, skills: [slash], policy: [{cast: slash}]}\n"
    "  rogue: {attributes: {hp: 40}, skills: [stab], policy: [{cast: stab}]}\n"
    "scenarios:\n"
    "  duel: {actors: [{id: a, character: knight}, {id: b, character: rogue, position: [0, 0, "
    "2]}]}\n"
    "  rogues: {actors: [{id: a, character: rogue}, {id: b, character: rogue, position: [0, 0, "
    "2]}]}\n";

static void put(const char *folder, const char *name, const char *text)
{
    file_write(text_printf("%s/%s", folder, name), text, strlen(text));
}

static const char *game(int startup)
{
    const char *folder = temp_folder();
    put(folder, "skills.yaml", text_printf(skills, startup, startup + 1, startup + 3));
    put(folder, "cast.YML", cast);
    put(folder, "notes.txt", "Not a pack.");
    return folder;
}

static const char *output(Outcome outcome)
{
    if (*outcome.err)
        assert_contains(outcome.err, "warning: ");
    assert_int_equal(outcome.status, 0);
    return outcome.out;
}

static json_t *json_output(Outcome outcome)
{
    return kept(json_loads(output(outcome), 0, NULL));
}

static void assert_refused(Outcome outcome, int status, const char *message)
{
    assert_contains(outcome.err, message);
    assert_int_equal(outcome.status, status);
    assert_string_equal(outcome.out, "");
}

static void every_command_has_help_with_an_example(void **state)
{
    (void)state;
    static const char *const names[] = {"serve",  "run",  "balance", "frames", "validate",
                                        "import", "diff", "combos",  "routes", "worker"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_contains(output(SPAR("--help")), text_printf("\n  %s ", names[i]));
        assert_contains(strstr(output(SPAR(names[i], "--help")), "Examples:\n"),
                        text_printf("spar %s", names[i]));
        assert_refused(SPAR(names[i], "--nonsense"), 2, "--nonsense: unknown option");
    }
    assert_contains(output(SPAR("--version")), "spar 1.");
}

static void bad_usage_exits_with_2(void **state)
{
    (void)state;
    assert_refused(program_run((const char *const[]){program_path(), NULL}), 2,
                   "Usage: spar COMMAND");
    assert_refused(SPAR("balanse"), 2, "no command \"balanse\"; did you mean \"balance\"?");
    assert_refused(SPAR("run"), 2, "an argument is missing");
    assert_refused(SPAR("run", FIGHTS, "--json", "--events"), 2, "not both");
    assert_refused(SPAR("run", FIGHTS, "--seed", "9007199254740992"), 2,
                   "--seed takes a whole number");
    assert_refused(SPAR("run", FIGHTS, "--set", "startup"), 2, "POINTER=VALUE");
    assert_refused(SPAR("balance", FIGHTS, "--runs", "10k"), 2, "--runs takes a whole number");
    assert_refused(SPAR("balance", FIGHTS, "--threads", "0"), 2, "--threads takes");
    assert_refused(SPAR("diff", FIGHTS, FIGHTS, FIGHTS), 2, "one argument too many");
    assert_refused(SPAR("diff", FIGHTS, FIGHTS, "--fail-over", "5"), 2, "such as 5%");
    assert_refused(SPAR("diff", FIGHTS, FIGHTS, "--runs", "5", "--target-error", "1%"), 2,
                   "not both");
    assert_refused(SPAR("import", FIGHTS, "--fps", "30"), 2, "not for packs");
    assert_refused(SPAR("serve", "--allow-origin", "no origin", "--allow-origin",
                        "https://a.example", "nowhere.json"),
                   2, "--allow-origin takes");
    assert_refused(SPAR("combos", FIGHTS), 2, "--character is missing");
    assert_refused(SPAR("routes", FIGHTS), 2, "--character is missing");
}

static void bad_input_exits_with_1_and_its_place(void **state)
{
    (void)state;
    const char *folder = game(6);
    assert_refused(SPAR("run", "nowhere.json"), 1, "nowhere.json: cannot be read: No such file");
    assert_refused(SPAR("frames", temp_folder()), 1, "the folder has no .json");
    assert_refused(SPAR("run", folder), 1, "--scenario: ");
    assert_refused(SPAR("run", folder, folder), 1, "cast.YML:2:3: ");
    assert_refused(SPAR("run", folder, "--scenario", "duel", "--set", "/skills/slash/startup=-1"),
                   1, "--set /skills/slash/startup: ");
    assert_refused(SPAR("run", game(-9), "--scenario", "rogues"), 1, "skills.yaml:3:14: ");
    assert_refused(SPAR("run", text_printf("%s/cast.YML", folder), "--scenario", "duel"), 1,
                   "cast.YML:2:43: ");
    assert_refused(SPAR("combos", folder, "--character", "king"), 1,
                   "--character: there is no character \"king\"");

    const char *study =
        temp_file("study.yaml", "kind: sweep\nvary:\n  /skills/slash/recovery: [1, -2]\nrun: 5\n");
    const Outcome outcome = SPAR("balance", folder, "--scenario", "duel", "--study", study);
    assert_refused(outcome, 1, "study.yaml:3:31: ");
    assert_refused(outcome, 1, "study.yaml:4:1: a study has no field \"run\"");
    assert_refused(SPAR("balance", folder, "--study", temp_file("list.json", "[]")), 1,
                   "list.json:1:1: this must be an object");
}

static void run_prints_a_table_a_result_or_events(void **state)
{
    (void)state;
    const char *folder = game(6);
    assert_contains(output(SPAR("run", folder, "--scenario", "duel")),
                    "a wins by elimination after 0.22 s (13 ticks).");
    assert_json(json_output(SPAR("run", folder, "--scenario", "duel", "--json", "--set",
                                 "/skills/stab/timeline/0/frame=1", "--set",
                                 "/scenario/actors/1/team=night watch")),
                "{ticks: 1, winner: night watch}");
    assert_contains(output(SPAR("run", folder, "--scenario", "duel", "--events")),
                    "}\n{\"tick\":12,\"type\":\"death\"");
    const Outcome warned = SPAR("run", folder, "--scenario", "duel", "--set",
                                "/skills/slash/timeline/0/damage=1 / (self.hp - 40)");
    assert_contains(warned.err, "warning: tick 12: ");
}

static const char *hash_with_guard(const char *guard)
{
    const char *pack = temp_file(
        "still.yaml", text_printf("scenarios:\n"
                                  "  still:\n"
                                  "    duration: 10\n"
                                  "    actors: [{id: a, character: {attributes: {hp: 1}}}]\n"
                                  "    inputs: [{tick: 0, actor: a, guard: %s}]\n",
                                  guard));
    return json_string_value(json_object_get(json_output(SPAR("run", pack, "--json")), "hash"));
}

/* A guard causes no event and moves nobody, so only a hash of the whole state shows it. */
static void the_hash_of_a_result_shows_a_guard(void **state)
{
    (void)state;
    assert_string_equal(hash_with_guard("true"), hash_with_guard("true"));
    assert_string_not_equal(hash_with_guard("true"), hash_with_guard("false"));
}

static void balance_is_the_same_on_any_number_of_threads(void **state)
{
    (void)state;
    const char *one = output(SPAR("balance", FIGHTS, "--scenario", "duel", "--runs", "2000",
                                  "--threads", "1", "--json"));
    assert_string_equal(one, output(SPAR("balance", FIGHTS, "--scenario", "duel", "--runs", "2000",
                                         "--threads", "2", "--json")));
    assert_string_equal(one, output(SPAR("balance", FIGHTS, "--scenario", "duel", "--runs", "2000",
                                         "--threads", "7", "--json")));

    const json_t *result = kept(json_loads(one, 0, NULL)),
                 *longest = found_at(result, "notable.longest");
    const json_t *replay = json_output(SPAR("run", FIGHTS, "--scenario", "duel", "--json", "--seed",
                                            dumped(found_at(longest, "seed"))));
    assert_true(json_equal(found_at(replay, "ticks"), found_at(longest, "ticks")));

    const json_t *first =
        json_output(SPAR("balance", FIGHTS, "--scenario", "duel", "--runs", "9", "--json"));
    const json_t *second = json_output(
        SPAR("balance", FIGHTS, "--scenario", "duel", "--runs", "9", "--seed", "1", "--json"));
    assert_false(json_equal(found_at(first, "digest"), found_at(second, "digest")));
}

static void options_go_before_a_study_file(void **state)
{
    (void)state;
    const char *study = temp_file(
        "study.json",
        "{\"scenario\": \"rogues\", \"target_error\": 0.001,"
        " \"overrides\": {\"/scenario/actors/1/team\": \"red\", \"/scenario/duration\": 5}}");
    assert_json(json_output(SPAR("balance", game(8), "--study", study, "--scenario", "duel",
                                 "--runs", "3", "--set", "/scenario/duration=99", "--json")),
                "{runs: 3, win_rate: {red: {mean: 1}}}");
    assert_contains(
        output(SPAR("balance", game(6), "--scenario", "duel", "--target-error", "10%", "--csv")),
        "\r\n\"a\",97,1,");
}

static void the_example_studies_run(void **state)
{
    (void)state;
    glob_t studies;
    assert_int_equal(glob("examples/studies/*.yaml", 0, NULL, &studies), 0);
    for (size_t i = 0; i < studies.gl_pathc; i++)
        assert_contains(output(SPAR("balance", "examples/starter", "--study", studies.gl_pathv[i],
                                    "--runs", "20")),
                        "% (");
    globfree(&studies);
    assert_contains(
        output(SPAR("balance", "examples/starter", "--scenario", "duel", "--runs", "20")),
        "20 runs of ");
}

static void a_terminal_gets_a_progress_bar(void **state)
{
    (void)state;
    const char *command =
        text_printf("%s balance " FIGHTS " --scenario duel --runs 500 --threads 1", program_path());
    const char *shown =
        output(program_run((const char *const[]){"script", "-qec", command, "/dev/null", NULL}));
    assert_contains(shown, "\r[####");
    assert_contains(shown, " left");
    assert_contains(shown, "\r\033[Kteam ");
}

static void frames_prints_every_skill(void **state)
{
    (void)state;
    assert_json(json_output(SPAR("frames", game(6), "--json")),
                "{slash: {first_active: 7, on_hit: 1, on_block: -6, character: knight}, stab: "
                "{startup: 7}}");
    const char *wide = temp_file("wide.yaml", "skills: {旋风斩: {frames: 9}}");
    assert_string_equal(
        output(SPAR("frames", game(6), wide)),
        "skill   fps  startup  first active  active  recovery  total  on hit  on block  damage  "
        "note\n"
        "slash    30        6             7       3        12     21      +1        -6      40\n"
        "stab     30        7             8       1        13     21     -14       -14      40\n"
        "旋风斩   30        -             -       -         -      9       -         -       -  it "
        "has no hit "
        "and no active phase\n\n");
}

static void import_makes_one_pack_of_a_folder(void **state)
{
    (void)state;
    const char *pack = temp_file("game.json", output(SPAR("import", game(6))));
    assert_json(json_output(SPAR("run", pack, "--scenario", "duel", "--json")),
                "{ticks: 13, winner: a}");
}

static void diff_reviews_a_change(void **state)
{
    (void)state;
    const char *old = game(6), *new = game(8);
    put(old, "more.yaml", "buffs: {gone: {}, same: {duration: 6}}");
    put(new, "more.json", "{\"buffs\": {\"a|b\": {}, \"same\": {\"duration\": 6.0}}}");
    const json_t *diff = json_output(SPAR("diff", old, new, "--runs", "50", "--json"));
    assert_json(
        found_at(diff, "definitions"),
        "[{kind: skills, id: slash, change: changed, fields: [{pointer: /skills/slash/startup, "
        "old: 6, new: 8},"
        " {pointer: /skills/slash/timeline/0/from}, {pointer: /skills/slash/timeline/0/to}]},"
        " {id: a|b, change: added}, {id: gone, change: removed}]");
    assert_json(
        found_at(diff, "frame_data"),
        "[{skill: slash, changes: {startup: {old: 6, new: 8}, total: {old: 21, new: 23}}}]");
    assert_int_equal(json_object_size(found_at(diff, "frame_data.0.changes")), 2);
    assert_json(
        found_at(diff, "scenarios"),
        "[{id: duel, affected: true, changed_runs: 50, difference: {a: {mean: -1}, b: {mean: 1}},"
        " first_difference: {run: 0, tick: 12, old: {type: phase, name: active}, new: null}}, {id: "
        "rogues, affected: false}]");

    const Outcome failed = SPAR("diff", old, new, "--fail-over", "5%", "--markdown");
    assert_int_equal(failed.status, 1);
    assert_contains(failed.err, "in duel, the win rate of a moves by -100.0%, which is over 5%");
    assert_contains(failed.out, "### Frame data\n\n| skill | figure | old | new "
                                "|\n|---|---|--:|--:|\n| slash | startup | 6 | 8 |\n");
    assert_contains(failed.out, "| /buffs/a\\|b |  | (added) |");
    assert_contains(output(SPAR("diff", old, game(5), "--fail-over", "0", "--target-error", "5%")),
                    "go differently: 1 of 2.");
    assert_string_equal(output(SPAR("diff", old, old)),
                        "Definitions that differ: 0. Scenarios that go differently: 0 of 2.\n");
}

static void diff_shows_what_differs_within_an_event(void **state)
{
    (void)state;
    const char *pack =
        "skills: {cut: {frames: 9, timeline: [{type: hit, frame: 1, hitstun: %d}]}}\n"
        "characters: {c: {attributes: {hp: 9}, skills: [cut]}}\n"
        "scenarios: {s: {actors: [{id: a, character: c}, {id: b, character: c, position: [0, 0, "
        "2]}],\n"
        "                inputs: [{tick: 0, actor: a, cast: cut}]}}\n";
    assert_contains(output(SPAR("diff", temp_file("old.yaml", text_printf(pack, 5)),
                                temp_file("new.yaml", text_printf(pack, 7)))),
                    "a hit cut, stun 10  a hit cut, stun 14\n");
}

static void diff_blames_only_what_the_change_breaks(void **state)
{
    (void)state;
    const char *whole = game(6), *broken = text_printf("%s/cast.YML", whole);
    assert_refused(SPAR("diff", whole, broken), 1, "cast.YML:2:43: ");
    assert_contains(output(SPAR("diff", broken, whole)),
                    "cannot run: /characters/knight/skills/0: ");
}

/* The jab's stun ends on tick 18. The strong hits 8 ticks after frame f, which is tick f - 1. */
static void routes_gives_the_true_frames_and_names_a_dead_route(void **state)
{
    (void)state;
    const char *pack = temp_file(
        "boxer.yaml", "skills:\n"
                      "  jab: {fps: 60, frames: 15, buttons: [a], timeline: [\n"
                      "    {type: hit, frame: 6, hitstun: 13, blockstun: 9},\n"
                      "    {type: link, from: 7, to: 14, skill: strong, button: b},\n"
                      "    {type: link, from: 7, to: 14, skill: sway}]}\n"
                      "  strong: {fps: 60, frames: 24, timeline: [{type: hit, frame: 9}]}\n"
                      "  sway: {frames: 9}\n"
                      "characters: {boxer: {attributes: {hp: 9}, skills: [jab]}}\n");
    const Outcome outcome = SPAR("routes", pack, "--character", "boxer");
    assert_contains(outcome.out, "jab   strong  link  b      7-14      0  7-10                1\n");
    assert_contains(outcome.err, "boxer.yaml:5:5: warning: No input takes the route from \"jab\" "
                                 "to \"sway\"");
    assert_refused(SPAR("routes", pack, "--character", "boxer", "--opponent", "ogre"), 1,
                   "--opponent: there is no character \"ogre\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(routes_gives_the_true_frames_and_names_a_dead_route),
        cmocka_unit_test(bad_input_exits_with_1_and_its_place),
        cmocka_unit_test(run_prints_a_table_a_result_or_events),
        cmocka_unit_test(the_hash_of_a_result_shows_a_guard),
        cmocka_unit_test(balance_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(options_go_before_a_study_file),
        cmocka_unit_test(the_example_studies_run),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(frames_prints_every_skill),
        cmocka_unit_test(import_makes_one_pack_of_a_folder),
        cmocka_unit_test(diff_reviews_a_change),
        cmocka_unit_test(diff_shows_what_differs_within_an_event),
        cmocka_unit_test(diff_blames_only_what_the_change_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
