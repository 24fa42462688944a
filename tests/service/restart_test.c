/* A start merges the packs, or the examples, with what has happened to the library since. */
#include "tests/service/support/folder.h"
#include "tests/service/support/instance.h"
#include "tests/support/program.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ABSENT = 0 };

static void write_pack(const char *path, const char *text)
{
    file_write(path, text, strlen(text));
}

static void write_buffs(const char *path, const char *buffs)
{
    write_pack(path, text_printf("buffs: {%s}", buffs));
}

/* Gives what the service printed as it started. */
static const char *restart(Instance *spar, const char *const options[])
{
    if (spar->process.id)
        instance_stop(spar);
    instance_start(spar, options);
    return file_read(spar->process.log, NULL);
}

static int meta_of(const Instance *spar, const char *id)
{
    const Answer answer = instance_call(spar, CALL("GET", text_printf("/v1/buffs/%s", id)));
    return answer.status == 404 ? ABSENT : (int)number_at(answer.json, "meta");
}

static void set_meta(const Instance *spar, const char *id, int meta)
{
    const char *path = text_printf("/v1/buffs/%s", id);
    if (meta == ABSENT)
        EXPECT(204, spar, "DELETE", path);
    else
        assert_in_range(
            instance_call(spar, CALL("PUT", path, text_printf("{'meta': %d}", meta))).status, 200,
            201);
}

typedef struct MergeCase {
    int first, edited, file, expected; /* The file's first and later values, and the library's. */
    const char *said;
    bool said_again;
} MergeCase;

static const MergeCase cases[] = {
    {1, 1, 1, 1, .said = NULL},
    {1, 1, 2, 2, .said = NULL},
    {1, 3, 1, 3, .said = NULL},
    {1, ABSENT, 1, ABSENT, .said = NULL},
    {1, 2, 2, 2, .said = NULL},
    {1, 3, 2, 3, "keeps its edit in the library, and has also changed in", true},
    {1, ABSENT, 2, ABSENT, "stays deleted, and has also changed in", true},
    {1, 1, ABSENT, ABSENT, "is no longer in", false},
    {1, 3, ABSENT, 3, "is no longer in", false},
    {1, ABSENT, ABSENT, ABSENT, .said = NULL},
    {ABSENT, ABSENT, 2, 2, .said = NULL},
    {ABSENT, 3, ABSENT, 3, .said = NULL},
    {ABSENT, 2, 2, 2, .said = NULL},
    {ABSENT, 3, 2, 3, "keeps its edit in the library, and has another version in", true},
};
enum { CASE_COUNT = sizeof cases / sizeof *cases };

static void write_cases(const char *path, bool later)
{
    const char *buffs = "";
    for (int i = 0; i < CASE_COUNT; i++) {
        const int meta = later ? cases[i].file : cases[i].first;
        if (meta != ABSENT)
            buffs = text_printf("%s b%d: {meta: %d},", buffs, i, meta);
    }
    write_buffs(path, buffs);
}

static void merges_every_case_and_says_what_it_must(void **state)
{
    (void)state;
    const char *path = temp_file("pack.yaml", "");
    Instance spar = {0};
    write_cases(path, false);
    restart(&spar, LIST_OF(path));
    for (int i = 0; i < CASE_COUNT; i++)
        if (cases[i].edited != cases[i].first)
            set_meta(&spar, text_printf("b%d", i), cases[i].edited);
    write_cases(path, true);
    for (int again = 0; again < 2; again++) {
        const char *log = restart(&spar, LIST_OF(path));
        for (int i = 0; i < CASE_COUNT; i++) {
            assert_int_equal(meta_of(&spar, text_printf("b%d", i)), cases[i].expected);
            if (again ? cases[i].said_again : cases[i].said != NULL)
                assert_contains(log, text_printf("\"b%d\" %s %s", i, cases[i].said, path));
            else
                assert_null(strstr(log, text_printf("\"b%d\"", i)));
        }
        assert_contains(log, "--prefer-files 'buffs/b5'");
    }

    /* The first file comes back. A deletion outlasts the starts that lacked its definition. */
    write_cases(path, false);
    assert_contains(restart(&spar, LIST_OF(path)), "\"b9\" stays deleted");
    assert_has(
        EXPECT(200, &spar, "GET", "/v1/export"),
        "{'buffs': {'b1': {'meta': 1}, 'b5': {'meta': 3}, 'b7': {'meta': 1}, 'b8': {'meta': 3}}}");
    assert_int_equal(meta_of(&spar, "b10"), ABSENT);
    assert_null(strstr(restart(&spar, LIST_OF(path)), "\"b9\""));
    assert_int_equal(meta_of(&spar, "b9"), ABSENT);
    instance_stop(&spar);
}

static void takes_the_files_version_when_asked(void **state)
{
    (void)state;
    const char *path =
        temp_file("pack.yaml", "buffs: {'a,b': {meta: 1}, a: {meta: 1}, c: {meta: 1}}");
    Instance spar = {0};
    restart(&spar, LIST_OF(path));
    set_meta(&spar, "a,b", 3);
    set_meta(&spar, "a", 3);
    set_meta(&spar, "c", ABSENT);
    instance_stop(&spar);
    const Outcome typo = SPAR("serve", "--port", "0", "--data", spar.data, path, "--prefer-files",
                              "buffs/c,buffs/x");
    assert_int_equal(typo.status, 1);
    assert_contains(typo.err, "not \"buffs/x\"");

    restart(&spar, LIST_OF(path, "--prefer-files", "buffs/a,b"));
    assert_int_equal(meta_of(&spar, "a,b"), 1);
    assert_int_equal(meta_of(&spar, "a"), 3);
    assert_int_equal(meta_of(&spar, "c"), ABSENT);
    assert_has(EXPECT(200, &spar, "GET", "/v1/buffs/a,b?revision=2"), "{'meta': 3}");
    const char *log = restart(&spar, LIST_OF(path, "--prefer-files", "all"));
    assert_contains(
        log,
        text_printf(
            "the edit of the buff \"a\" with the version in %s; the edit remains as revision 2",
            path));
    assert_contains(log, "brings back the deleted buff \"c\"");
    assert_null(strstr(log, "\"a,b\""));
    assert_int_equal(meta_of(&spar, "a"), 1);
    assert_int_equal(meta_of(&spar, "c"), 1);
    instance_stop(&spar);
}

static void follows_definitions_across_files_and_folders(void **state)
{
    (void)state;
    const char *root = temp_folder(), *folder = text_printf("%s/packs", root);
    const char *one = text_printf("%s/one.yaml", folder), *two = text_printf("%s/two.yaml", folder);
    const char *other = temp_file("other.yaml", "buffs: {z: {meta: 1}}");
    assert_int_equal(mkdir(folder, 0700), 0);
    write_buffs(one, "a: {meta: 1}, b: {meta: 1}, c: {meta: 1}");
    write_buffs(two, "d: {meta: 1}, e: {meta: 1}");
    Instance spar = {0};
    restart(&spar, LIST_OF(folder, other));
    set_meta(&spar, "d", 3);

    /* A start that does not name a file removes nothing of it. */
    restart(&spar, LIST_OF(one));
    restart(&spar, NULL);
    assert_has(EXPECT(200, &spar, "GET", "/v1/buffs"), "{'total': 6}");

    assert_int_equal(unlink(two), 0);
    write_buffs(one, "a: {meta: 1}, b: {meta: 1}, c: {meta: 1}, d: {meta: 1}");
    assert_null(strstr(restart(&spar, LIST_OF(text_printf("%s/../packs/", folder))), "warning"));
    assert_int_equal(meta_of(&spar, "d"), 3);
    assert_int_equal(meta_of(&spar, "e"), ABSENT);

    const char *moved = text_printf("%s/moved.yaml", root);
    assert_int_equal(unlink(one), 0);
    write_buffs(moved, "a: {meta: 2}, b: {meta: 1}, d: {meta: 1}");
    assert_null(strstr(restart(&spar, LIST_OF(moved)), "warning"));
    assert_same(value_at(EXPECT(200, &spar, "GET", "/v1/export"), "buffs"),
                kept(json_loads(requoted("{'a': {'meta': 2}, 'b': {'meta': 1}, 'd': {'meta': 3},"
                                         " 'z': {'meta': 1}}"),
                                0, NULL)));
    instance_stop(&spar);
}

static void follows_a_link_to_its_new_folder(void **state)
{
    (void)state;
    const char *link = text_printf("%s/current", temp_folder());
    const char *releases[] = {"a: {meta: 1}, b: {meta: 1}, c: {meta: 1}, d: {meta: 1}",
                              "a: {meta: 1}, b: {meta: 1}, c: {meta: 1}",
                              "a: {meta: 1}, b: {meta: 1}", "a: {meta: 1}"};
    Instance spar = {0};
    for (int i = 0; i < 4; i++) {
        const char *folder = temp_folder(), *file = text_printf("%s/pack.yaml", folder);
        write_buffs(file, releases[i]);
        unlink(link);
        assert_int_equal(symlink(folder, link), 0);
        const char *named[] = {link, link, text_printf("%s/pack.yaml", link), file};
        restart(&spar, LIST_OF(named[i]));
        assert_int_equal(number_at(EXPECT(200, &spar, "GET", "/v1/buffs"), "total"), 4 - i);
    }
    instance_stop(&spar);
}

static void another_spelling_is_no_edit(void **state)
{
    (void)state;
    const char *path = temp_file("pack.yaml", "buffs: {a: {meta: 1, duration: 2}, b: {meta: 1}}");
    Instance spar = {0};
    restart(&spar, LIST_OF(path));
    assert_has(EXPECT(200, &spar, "PUT", "/v1/buffs/a", "{'duration': 2.0, 'meta': 1}"),
               "{'revision': 1}");
    set_meta(&spar, "b", 5);
    write_buffs(path, "a: {duration: 2, meta: 1.0}, b: {meta: 5.0}");
    assert_null(strstr(restart(&spar, LIST_OF(path)), "spar:"));
    write_buffs(path, "a: {meta: 7}, b: {meta: 8}");
    assert_null(strstr(restart(&spar, LIST_OF(path)), "spar:"));
    assert_int_equal(meta_of(&spar, "a"), 7);
    assert_int_equal(meta_of(&spar, "b"), 8);

    /* A list's order has meaning, and so has a digit that a double would lose. */
    const char *const metas[] = {"[1, 2]", "[2, 1]", "9007199254740993", "9007199254740992.0"};
    for (int i = 0; i < 4; i++)
        assert_has(EXPECT(200, &spar, "PUT", "/v1/buffs/a", text_printf("{'meta': %s}", metas[i])),
                   text_printf("{'revision': %d}", 3 + i));
    instance_stop(&spar);
}

static void write_game(const char *path, const char *events, const char *hero)
{
    write_pack(path, text_printf("skills: {a: {frames: 5}, b: {frames: 5}}\n"
                                 "clips: {swing: {frames: 30, events: [%s]}}\n"
                                 "characters: {hero: {%s}}\n"
                                 "scenarios: {bout: {actors: [{id: x, character: hero}]}}",
                                 events, hero));
}

static void says_what_a_merge_breaks_and_the_way_out(void **state)
{
    (void)state;
    const char *path = temp_file("pack.yaml", ""), *event = "{name: hit, frame: 20}";
    Instance spar = {0};
    write_game(path, event, "attributes: {hp: 9, attack: 5}, skills: [a]");
    restart(&spar, LIST_OF(path));
    EXPECT(204, &spar, "DELETE", "/v1/skills/b");
    EXPECT(200, &spar, "PUT", "/v1/skills/a",
           "{'frames': 5, 'timeline': [{'type': 'hit', 'from': 2, 'to': 3,"
           " 'damage': 'self.attack'}]}");
    EXPECT(201, &spar, "PUT", "/v1/skills/mine",
           "{'drive': 'action', 'clip': 'swing',"
           " 'timeline': [{'type': 'sound', 'name': 'x', 'frame': 'hit'}]}");

    write_game(path, event, "attributes: {hp: 9, might: 5}, skills: [a]");
    const char *log = restart(&spar, LIST_OF(path));
    assert_contains(log, "the scenario \"bout\" cannot be used (/skills/a/timeline/0/damage: ");
    assert_contains(log, "--prefer-files 'skills/a'");

    write_game(path, event, "attributes: {hp: 9}, skills: [b]");
    log = restart(&spar, LIST_OF(path));
    assert_contains(log, "\"hero\" cannot be used (it needs the skill \"b\", which is deleted)");
    assert_contains(log, "the scenario \"bout\" cannot be used");
    assert_contains(log, "--prefer-files 'skills/b'");
    assert_null(strstr(restart(&spar, LIST_OF(path, "--prefer-files", "skills/b")), "warning"));
    EXPECT(201, &spar, "POST", "/v1/simulations", "{'scenario': 'bout'}");

    write_game(path, "", "attributes: {hp: 9}, skills: [b]");
    log = restart(&spar, LIST_OF(path));
    assert_contains(log, "the skill \"mine\" cannot be used (/skills/mine/timeline/0/frame: ");
    assert_null(strstr(log, "--prefer-files"));

    /* Damage ends the check, and the service starts. */
    instance_stop(&spar);
    folder_run_sql(spar.data, "UPDATE revisions SET body = '{' WHERE id = 'mine'");
    write_game(path, event, "attributes: {hp: 9}, skills: [b]");
    assert_contains(restart(&spar, LIST_OF(path)), "not all that the merge changed could be");
    instance_stop(&spar);
}

static void keeps_what_the_users_own_definitions_need(void **state)
{
    (void)state;
    const char *path = temp_file(
        "pack.yaml", "skills: {cut: {frames: 2, timeline: [{type: buff, frame: 1, buff: glow}]}}\n"
                     "buffs: {glow: {meta: 1}}");
    Instance spar = {0};
    restart(&spar, LIST_OF(path));
    EXPECT(201, &spar, "PUT", "/v1/characters/mine",
           "{'attributes': {'hp': 1}, 'skills': ['cut']}");
    write_pack(path, "{}");
    assert_contains(restart(&spar, LIST_OF(path)), "because the character \"mine\" uses it");
    assert_int_equal(meta_of(&spar, "glow"), 1);
    EXPECT(204, &spar, "DELETE", "/v1/characters/mine");
    restart(&spar, LIST_OF(path));
    assert_string_equal(dumped(EXPECT(200, &spar, "GET", "/v1/export")), requoted("{'format':1}"));
    instance_stop(&spar);
}

/* Release 1.0.0 kept no note of what the files said. */
static void loses_no_edit_in_a_folder_of_1_0_0(void **state)
{
    (void)state;
    Instance spar = {.data = folder_of_first_release()};
    folder_run_sql(
        spar.data,
        "INSERT INTO revisions VALUES"
        " ('buffs', 'a', 1, '', NULL, json_object('meta', 1)),"
        " ('buffs', 'a', 2, '', NULL, json_object('meta', 3)),"
        " ('buffs', 'b', 1, '', NULL, json_object('meta', 1)), ('buffs', 'b', 2, '', NULL, NULL),"
        " ('buffs', 'c', 1, '', NULL, json_object('meta', 3)),"
        " ('buffs', 'd', 1, '', NULL, json_object('meta', 1));"
        "INSERT INTO definitions VALUES ('buffs', 'a', 2), ('buffs', 'c', 1), ('buffs', 'd', 1)");
    const char *path = temp_file("pack.yaml", "");
    for (int again = 0; again < 2; again++) {
        write_buffs(path, text_printf("a: {meta: 1}, b: {meta: 1}, c: {meta: 1}, d: {meta: %d}",
                                      1 + again));
        const char *log = restart(&spar, LIST_OF(path, "--threads", "1"));
        assert_int_equal(meta_of(&spar, "a"), 3);
        assert_int_equal(meta_of(&spar, "b"), ABSENT);
        assert_int_equal(meta_of(&spar, "c"), 3);
        assert_int_equal(meta_of(&spar, "d"), 1 + again);
        assert_contains(log, "buffs/c");
        assert_int_equal(strstr(log, "buffs/a") != NULL, !again);
    }
    instance_stop(&spar);
}

/* A library's notes are made to say that an earlier release had other examples. */
static void the_examples_follow_the_release_but_for_the_users_work(void **state)
{
    (void)state;
    Instance spar = {0};
    restart(&spar, NULL);
    const json_t *dazed = EXPECT(200, &spar, "GET", "/v1/buffs/dazed");
    EXPECT(204, &spar, "DELETE", "/v1/scenarios/duel");
    EXPECT(200, &spar, "PUT", "/v1/skills/slash", "{'frames': 7}");
    restart(&spar, LIST_OF(temp_file("pack.yaml", "buffs: {dazed: {meta: 1}, old: {meta: 1}}\n"
                                                  "skills: {overhead: {frames: 8}}")));
    instance_stop(&spar);
    folder_run_sql(spar.data, "UPDATE preloaded SET source = '' WHERE kind = 'buffs';"
                              "UPDATE preloaded SET checksum = 0 WHERE id = 'slash'");

    assert_contains(restart(&spar, NULL), "\"slash\" keeps its edit");
    assert_same(EXPECT(200, &spar, "GET", "/v1/buffs/dazed"), dazed);
    assert_int_equal(meta_of(&spar, "old"), ABSENT);
    assert_null(strstr(restart(&spar, NULL), "spar:"));
    assert_has(EXPECT(200, &spar, "GET", "/v1/skills/slash"), "{'frames': 7}");
    assert_has(EXPECT(200, &spar, "GET", "/v1/skills/overhead"), "{'frames': 8}");
    EXPECT(404, &spar, "GET", "/v1/scenarios/duel");

    /* To delete an example is not to delete a pack's definition of the same id. */
    restart(&spar, LIST_OF(temp_file("pack.yaml", "scenarios: {duel: {actors: [{id: a, character: "
                                                  "{attributes: {hp: 1}}}]}}")));
    EXPECT(200, &spar, "GET", "/v1/scenarios/duel");
    instance_stop(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merges_every_case_and_says_what_it_must),
        cmocka_unit_test(takes_the_files_version_when_asked),
        cmocka_unit_test(follows_definitions_across_files_and_folders),
        cmocka_unit_test(follows_a_link_to_its_new_folder),
        cmocka_unit_test(another_spelling_is_no_edit),
        cmocka_unit_test(says_what_a_merge_breaks_and_the_way_out),
        cmocka_unit_test(keeps_what_the_users_own_definitions_need),
        cmocka_unit_test(loses_no_edit_in_a_folder_of_1_0_0),
        cmocka_unit_test(the_examples_follow_the_release_but_for_the_users_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
