/* Bots in the studies and tools that are not about learning. */
#include "api/document/members.h"
#include "api/frames/frames.h"
#include "api/pack/references.h"
#include "api/routes/graph.h"
#include "tests/unit/studying.h"

/* Bots with no weights choose at random. */
static const char *const guilds =
    "{skills: {cut: {frames: 9, buttons: [attack], timeline: [{type: hit, frame: 5, damage: 2,"
    " hitstun: 3, shape: {kind: sphere, radius: 2}}]},"
    " bolt: {frames: 9, timeline: [{type: hit, frame: 5, damage: 3}]}},"
    " bots: {cutter: {sees: ['target.using:bolt', 'target.using:cut'], does: [stand, 'cast:cut']},"
    " bolter: {sees: [], does: [stand, 'cast:bolt']}},"
    " characters: {knight: {attributes: {hp: 30}, skills: [cut]},"
    " mage: {attributes: {hp: 30}, skills: [bolt], bot: bolter},"
    " monk: {attributes: {hp: 30}, skills: [cut], policy: [{cast: cut}]}},"
    " scenarios: {s: {duration: 3s, actors: [{id: a, character: knight, bot: cutter},"
    " {id: b, character: mage, position: [0, 0, 1]}]}}}";

static void in_a_matrix_a_bot_moves_with_its_character(void **state)
{
    (void)state;
    const json_t *result =
        result_of(guilds, "{kind: matrix, runs: 2, characters: [knight, mage, monk]}");
    FOR_EACH_ITEM (i, pair, found_at(result, "pairs"))
        for (int side = 0; side < 2; side++) {
            const char *character = text_at(pair, text_printf("characters.%d", side));
            assert_json(found_at(pair, text_printf("result.players.%d", side)),
                        strcmp(character, "knight") == 0 ? "{bot: cutter}"
                        : strcmp(character, "mage") == 0 ? "{bot: bolter}"
                                                         : "{played_by: policy}");
        }
    assert_null(strstr(dumped(found_at(result, "warnings")), "policy"));

    result = result_of(guilds, "{kind: matrix, runs: 1, characters: [knight, mage],"
                               " overrides: {/scenario/actors/1/policy: [{move: toward_target}]}}");
    assert_json(found_at(result, "pairs.1.result"), "{players: [{bot: bolter}, {bot: cutter}]}");
    assert_contains(dumped(found_at(result, "warnings")), "and not its own bot");
}

static void a_changed_bot_is_one_short_change(void **state)
{
    (void)state;
    const json_t *learned = result_of(guilds, "{kind: learn, team: a, effort: 0.001, runs: 8}");
    const char *bot = dumped(found_at(learned, "pack.bots"));
    json_t *taught = json_object_iter_value(json_object_iter(flow(bot)));
    json_object_del(taught, "description");
    const json_t *result = result_of(
        guilds, text_printf("{kind: diff, runs: 8, pack: {bots: {cutter: %s}}}", dumped(taught)));
    assert_json(result, "{definitions: [{id: cutter, fields: [{pointer: /bots/cutter/weights}]}],"
                        " scenarios: [{affected: true, changes: [/bots/cutter]}]}");
    assert_contains(text_at(result, "definitions.0.fields.0.old"), "(2 senses, 2 actions)");
    assert_true(strlen(dumped(found_at(result, "definitions"))) < 300);
    assert_null(strstr(dumped(found_at(result, "scenarios.0.first_difference")), "decision"));

    char *csv;
    size_t size;
    FILE *out = open_memstream(&csv, &size);
    study_write_tables(learned, (TableWriter){TABLES_CSV, .out = out});
    fclose(out);
    assert_ptr_equal(strstr(csv, "\"team\",\"runs\",\"win_rate\","), csv);
    assert_contains(csv, "\n\"b\",8,");
    free(csv);
}

/* All that the tools for one skill or one kit say of the knight. */
static const char *measured(const char *bot)
{
    json_t *pack = flow(guilds);
    if (bot)
        json_object_set(found_at(pack, "characters.knight"), "bot", flow(bot));
    const Library library = library_of(pack);
    Problems problems = {0};
    const FramesRequest plain = {.skill = "cut"}, dodged = {.skill = "cut", .dodger = "knight"};
    const json_t *all = kept(json_pack(
        "[ooooO]", frames_measure(&plain, &library, &problems),
        frames_measure(&dodged, &library, &problems), frames_scenario(&plain, &library, &problems),
        combo_graph(&(RoutesRequest){.character = "knight", .opponent = "mage"}, &library,
                    &problems),
        result_of(dumped(pack), "{kind: combos, character: knight, opponent: mage}")));
    assert_non_null(all);
    problems_free(&problems);
    return dumped(all);
}

static void no_bot_plays_or_warns_in_a_trial(void **state)
{
    (void)state;
    const char *without = measured(NULL);
    assert_string_equal(measured("cutter"), without);
    assert_string_equal(measured("bolter"), without); /* It does not fit. */
}

static json_t *references_to(Kind kind, const char *id, bool in_bots)
{
    const Library library = library_of(flow(guilds));
    Problems problems = {0};
    return kept(
        references_find(&(ReferencesRequest){.to = &(DefinitionKey){kind, id}, .in_bots = in_bots},
                        &library, &problems));
}

static void a_renaming_finds_a_bot_and_the_skills_in_it(void **state)
{
    (void)state;
    assert_json(references_to(KIND_BOTS, "cutter", false),
                "[{pointer: /scenarios/s/actors/0/bot}]");
    assert_json(references_to(KIND_SKILLS, "bolt", false),
                "[{pointer: /characters/mage/skills/0}]");
    const char *found = dumped(references_to(KIND_SKILLS, "bolt", true));
    assert_contains(found, "{\"after_colon\":true,\"pointer\":\"/bots/cutter/sees/0\"");
    assert_contains(found, "{\"after_colon\":true,\"pointer\":\"/bots/bolter/does/1\"");
    assert_int_equal(json_array_size(flow(found)), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_matrix_a_bot_moves_with_its_character),
        cmocka_unit_test(a_changed_bot_is_one_short_change),
        cmocka_unit_test(no_bot_plays_or_warns_in_a_trial),
        cmocka_unit_test(a_renaming_finds_a_bot_and_the_skills_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
