/* Work on one definition reads only what that reaches, and gives what a search of all would. */
#include "api/document/members.h"
#include "tests/service/support/folder.h"
#include "tests/service/support/instance.h"
#include "tests/unit/studying.h"

#define HIT(damage) "frames: 9, timeline: [{type: hit, frame: 3, damage: " damage "}"
#define LINK_TO_LAST "{type: link, from: 4, to: 8, skill: last}"
#define SCALED HIT("self.attack")

/* `finish` and `last` are follow-ups, and `guard` casts with a buff that a trigger gives it. */
static const char PACK[] =
    "skills:\n"
    "  open: {" SCALED ", {type: link, from: 4, to: 8, skill: finish}]}\n"
    "  finish: {" SCALED ", " LINK_TO_LAST "]}\n"
    "  last: {" SCALED "]}\n"
    "  bash: {" SCALED "]}\n"
    "  burn: {" HIT("1") ", {type: buff, frame: 1, buff: rage}]}\n"
                         "  stray: {" HIT(
                             "2") "]}\n"
                                  "buffs: {rage: {modifiers: [{attribute: attack, add: 5}]}, aura: "
                                  "{modifiers: [{attribute: attack, add: 1}]}}\n"
                                  "characters:\n"
                                  "  guard: {attributes: {hp: 50, attack: 3}, skills: [bash, "
                                  "burn], triggers: [{on: start, do: [{type: buff, buff: aura}]}], "
                                  "policy: [{cast: bash}]}\n"
                                  "  monk: {attributes: {hp: 50, attack: 7}, skills: [open, bash], "
                                  "policy: [{cast: open}]}\n"
                                  "scenarios:\n"
                                  "  bout: {duration: 5s, actors: [{id: a, character: guard}, {id: "
                                  "b, character: monk, position: [0, 0, 1], yaw: 180}]}\n"
                                  "  alone: {duration: 9, actors: [{id: a, character: monk}]}\n";

static const struct {
    const char *pack, *moved;
} changes[] = {
    {"{skills: {stray: {" HIT("3") "]}}}", "stray"},
    {"{skills: {bash: {description: x, " SCALED "]}}}", ""},
    {"{buffs: {aura: {modifiers: [{attribute: attack, add: 2}]}}}", "bash"},
    {"{characters: {monk: {attributes: {hp: 50, attack: 8}, skills: [open, bash]}}}",
     "finish last open"},
    {"{characters: {guard: {attributes: {hp: 50, attack: 3}, skills: [burn]}}}", "bash"},
    {"{characters: {ace: {attributes: {hp: 1, attack: 9}, skills: [finish]}}}", "finish last"},
    {"{skills: {open: {" SCALED "]}}}", "finish last"},
};

static int start(void **state)
{
    static Instance spar;
    spar = (Instance){0};
    instance_start(&spar, LIST_OF(temp_file("pack.yaml", PACK)));
    *state = &spar;
    return 0;
}

static void a_diff_finds_all_that_moves(void **state)
{
    const char *whole = dumped(EXPECT(200, *state, "GET", "/v1/export"));
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        const char *pack = dumped(flow(changes[i].pack));
        const json_t *diff =
            EXPECT(200, *state, "POST", "/v1/diff", text_printf("{'runs': 1, 'pack': %s}", pack));
        json_t *moved = kept(json_array());
        FOR_EACH_ITEM (k, item, value_at(diff, "frame_data"))
            json_array_append(moved, value_at(item, "skill"));
        assert_string_equal(json_string_value(kept(items_join(moved, " "))), changes[i].moved);

        const json_t *of_whole =
            EXPECT(200, *state, "POST", "/v1/diff",
                   text_printf("{'runs': 1, 'old': %s, 'pack': %s}", whole, pack));
        for (const char *const *part =
                 LIST_OF("definitions", "frame_data", "scenarios", "warnings");
             *part; part++)
            assert_same(value_at(diff, *part), value_at(of_whole, *part));
    }
}

static double damage_of(const Instance *spar, const char *skill, const char *pack)
{
    return number_at(EXPECT(200, spar, "POST", "/v1/frame-data",
                            text_printf("{'skill': '%s', 'pack': %s}", skill, dumped(flow(pack)))),
                     "damage");
}

static void the_caster_follows_the_library_and_the_requests_pack(void **state)
{
    assert_int_equal(damage_of(*state, "last", "{}"), 7);
    assert_int_equal(damage_of(*state, "bash", "{}"), 3 + 1);
    assert_int_equal(
        damage_of(*state, "last", "{skills: {bash: {frames: 9, timeline: [" LINK_TO_LAST "]}}}"),
        3 + 1);
    EXPECT(201, *state, "PUT", "/v1/characters/ace",
           "{'attributes': {'hp': 1, 'attack': 9}, 'skills': ['finish']}");
    assert_int_equal(damage_of(*state, "last", "{}"), 9);
    EXPECT(204, *state, "DELETE", "/v1/characters/ace");
    assert_int_equal(damage_of(*state, "last", "{}"), 7);

    /* A start makes the notes anew if another release made them. */
    const Instance *spar = *state;
    instance_stop(*state);
    folder_run_sql(spar->data,
                   "DELETE FROM mentions; UPDATE facts SET value = 1 WHERE name = 'mentions'");
    instance_start(*state, NULL);
    assert_int_equal(damage_of(*state, "last", "{}"), 7);
}

/* To read a damaged definition is an error, so these show that no request reads them. */
static void unrelated_definitions_are_not_read(void **state)
{
    const Instance *spar = *state;
    EXPECT(200, spar, "POST", "/v1/packs",
           "{skills: {far: {frames: 1}}, characters: {a_far: {attributes: {hp: 1}, skills: [far]}},"
           " scenarios: {far: {actors: [{id: a, character: a_far}]}}}");
    folder_run_sql(spar->data, "UPDATE revisions SET checksum = 0 WHERE id LIKE '%far'");
    EXPECT(500, spar, "GET", "/v1/skills/far");
    EXPECT(200, spar, "POST", "/v1/previews", "{'skill': 'last'}");
    EXPECT(200, spar, "GET", "/v1/skills/stray/frame-data");
    EXPECT(200, spar, "GET", "/v1/frame-data?after=far");
    EXPECT(200, spar, "POST", "/v1/diff", "{runs: 1, pack: {skills: {last: {frames: 2}}}}");
    assert_has(EXPECT(200, spar, "POST", "/v1/references", "{'to': '/skills/last'}"),
               "{'references': [{'pointer': '/skills/finish/timeline/1/skill'}]}");
    EXPECT(200, spar, "PUT", "/v1/skills/last", "{'frames': 2}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_diff_finds_all_that_moves, start, instance_tear_down),
        cmocka_unit_test_setup_teardown(the_caster_follows_the_library_and_the_requests_pack, start,
                                        instance_tear_down),
        cmocka_unit_test_setup_teardown(unrelated_definitions_are_not_read, start,
                                        instance_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
