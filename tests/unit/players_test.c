/* A result says who played, and a request can choose their level. */
#include "api/document/members.h"
#include "tests/unit/studying.h"

/* The blow takes 200 ms to land. A fencer who sees it at once strikes first, and an average one,
 * who needs 250 ms, does not. */
static const char *const ambush =
    "{skills: {blow: {frames: 30, cooldown: 9s, timeline: [{type: hit, frame: 7, damage: 9}]},"
    " riposte: {frames: 4, timeline: [{type: hit, frame: 2, damage: 9}]}},"
    " characters: {brute: {attributes: {hp: 5}, skills: [blow], policy: [{cast: blow}]},"
    " fencer: {attributes: {hp: 5}, skills: [riposte],"
    " policy: [{cast: riposte, when: 'target.using(\"blow\")'}]}, crate: {attributes: {hp: 1}, "
    "object: {}}},"
    " scenarios: {s: {duration: 1s, actors: [{id: brute, character: brute},"
    " {id: crate, character: crate, position: [9, 0, 9]},"
    " {id: fencer, character: fencer, think_every: 1, position: [0, 0, 1]}]}}}";

static void a_batch_gives_a_quick_figure_where_a_policy_reacts_at_once(void **state)
{
    (void)state;
    const json_t *plan = plan_of(ambush, "{runs: 300}"), *result = result_of_plan(plan);
    assert_json(result, "{runs: 300, win_rate: {fencer: {mean: 1}},"
                        " players: [{actors: [brute, fencer], count: 2, played_by: policy,"
                        " level: null, reaction_ms: 0}],"
                        " warnings: [{code: same_fight, runs: 300, of: 300}],"
                        " at_average_level: {point: 1, runs: 200, win_rate: {fencer: {mean: 0}},"
                        " players: [{actors: [brute], reaction_ms: 0},"
                        " {actors: [fencer], level: average, reaction_ms: 250}]}}");
    assert_same(found_at(result, "digest"),
                found_at(result_of(ambush, "{runs: 300, reaction_times: [0]}"),
                         "reaction_times.0.result.digest"));
    Problems problems = {0};
    assert_json(replay_of(kept(study_replay(plan, NULL, 1, 7, &problems))),
                "{result: {winner: brute, players: [{level: null}, {level: average}]}}");
    const char *tables =
        dumped(kept(study_write_tables(result, (TableWriter){.format = TABLES_JSON})));
    assert_contains(tables, "At the average level");
    assert_contains(tables, "Played: brute and fencer by policy (no delay).");
}

static void other_batches_have_one_point(void **state)
{
    (void)state;
    static const char *const requests[] = {
        "{player_level: expert}",
        "{overrides: {/characters/fencer/reaction_time: 1}}",
        "{overrides: {/characters/fencer/policy/0/when: 'distance < 2 and target.hp > 1'}}",
        "{overrides: {/characters/fencer/policy/0/when: 'not self.airborne'}}",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        assert_int_equal(count_at(plan_of(ambush, requests[i]), "points"), 1);
}

static void a_requests_level_replaces_every_fighters_timing(void **state)
{
    (void)state;
    const char *const players =
        "{players: [{actors: [brute, fencer], level: beginner, reaction_ms: 350}]}";
    const json_t *result = result_of(ambush, "{player_level: beginner, runs: 9}");
    assert_json(result, players);
    assert_same(found_at(result, "digest"),
                found_at(result_of(ambush, "{runs: 9, overrides: {/scenario/actors/2/think_every: "
                                           "null, /characters/brute/player_level: beginner, "
                                           "/characters/fencer/player_level: beginner}}"),
                         "digest"));
    assert_json(result_of(ambush, "{kind: matrix, characters: [brute, fencer],"
                                  " player_level: beginner, runs: 2}"),
                players);
    assert_json(result_of(ambush, "{kind: diff, player_level: beginner, runs: 2, pack: {skills:"
                                  " {riposte: {frames: 5}}}}"),
                players);
    assert_contains(
        refusal_of(ambush,
                   "{player_level: expert, overrides: {/scenario/actors/0/reaction_time: 3}}"),
        "the study's player_level takes its place");
    assert_contains(
        refusal_of(ambush,
                   "{player_level: expert, overrides: {/characters/brute/reaction_time: 3}}"),
        "this changes nothing");
}

static void many_points_and_crowds_take_a_few_groups(void **state)
{
    (void)state;
    const char *times = "1", *actors = "{id: z, character: brute, policy: []}";
    for (int ticks = 2; ticks <= 102; ticks++)
        times = text_printf("%s, %d", times, ticks);
    const json_t *sweep = result_of(
        ambush,
        text_printf("{kind: sweep, runs: 1, vary: {/characters/fencer/reaction_time: [%s]}}",
                    times));
    assert_json(sweep, "{players: [{actors: [brute], reaction_ms: 0},"
                       " {actors: [fencer], reaction_ms: 17, reaction_ms_max: 1700}]}");
    assert_null(value_at(sweep, "points.0.result.players"));

    for (int i = 10; i < 40; i++)
        actors = text_printf("%s, {id: b%d, character: brute, position: [%d, 0, 0]}", actors, i, i);
    const json_t *crowd =
        result_of(ambush, text_printf("{runs: 1, scenario: {duration: 1, actors: [%s]}}", actors));
    assert_json(crowd, "{players: [{count: 30}, {actors: [z], played_by: input}]}");
    assert_int_equal(count_at(crowd, "players.0.actors"), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_gives_a_quick_figure_where_a_policy_reacts_at_once),
        cmocka_unit_test(other_batches_have_one_point),
        cmocka_unit_test(a_requests_level_replaces_every_fighters_timing),
        cmocka_unit_test(many_points_and_crowds_take_a_few_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
