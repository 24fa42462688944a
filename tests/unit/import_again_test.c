/* Importing a table over the skills that it made, after they were worked on by hand. */
#include "api/pack/compile.h"
#include "tests/unit/importing.h"

#define HEADER "move,startup,active,recovery,damage,on hit\n"
#define SHAPE "'shape': {'kind': 'sphere', 'radius': 1}"

static json_t *library_pack;

static json_t *parse(const char *quoted)
{
    char *text = (char *)text_printf("%s", quoted);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(text, 0, NULL);
    assert_non_null(value);
    return value;
}

/* Imports into the library, which then is the result. */
static void import_with(const char *table, ImportOptions options)
{
    const Library library = library_of(library_pack);
    options.library = &library;
    import_text("moves.csv", table, options);
    if (!imported.pack)
        return;
    Problems problems = {0};
    const bool valid = pack_check(imported.pack, NULL, &problems);
    problems_free(&problems);
    assert_true(valid);
    json_decref(library_pack);
    library_pack = json_deep_copy(imported.pack);
}

static void import_again(const char *table)
{
    import_with(table, (ImportOptions){.startup = "before-active"});
}

static void start_from(const char *skills)
{
    json_decref(library_pack);
    library_pack = json_pack("{so}", "skills", parse(skills));
}

static void import_first(const char *table)
{
    start_from("{}");
    import_again(table);
}

static json_t *jab(void)
{
    return json_object_get(json_object_get(library_pack, "skills"), "jab");
}

static json_t *timeline(void)
{
    return json_object_get(jab(), "timeline");
}

static void edit(json_t *holder, const char *fields)
{
    assert_int_equal(json_object_update_new(holder, parse(fields)), 0);
}

static void edit_item(size_t index, const char *fields)
{
    edit(json_array_get(timeline(), index), fields);
}

static void what_the_table_does_not_hold_stays(void **state)
{
    (void)state;
    import_first("move,startup,active,recovery,damage,level\njab,4,3,7,30,high\n");
    edit(jab(), "{'cooldown': 20, 'buttons': ['a'], 'fps': 30, 'description': 'Quick'}");
    edit(json_object_get(jab(), "meta"), "{'owner': 'combat'}");
    edit_item(0, "{" SHAPE ", 'hitstun': 12}");
    import_again("move,startup,active,recovery,damage,level\njab,4,3,7,35,mid\n");
    assert_imported(
        "jab", NULL,
        "{'fps': 30, 'startup': 4, 'active': 3, 'recovery': 7, 'cooldown': 20, 'buttons': ['a'], "
        "'description': 'Quick',"
        " 'timeline': [{'type': 'hit', 'during': 'active', 'damage': 35, 'hitstun': 12, " SHAPE
        "}],"
        " 'meta': {'level': 'mid', 'owner': 'combat'}}");
    assert_null(strstr(imported_findings(), "jab"));

    import_with(HEADER "jab,4,3,7,35,\n", (ImportOptions){.fps = "50"});
    assert_imported("jab", "fps", "50");
}

static void the_same_table_changes_nothing(void **state)
{
    (void)state;
    static const char TABLE[] =
        HEADER "jab,4,2(1)2,7,30*40,+2\nball,14,-,32,60,KD\nparry,3,7,9,,\n";
    import_first(TABLE);
    edit_item(1, "{" SHAPE "}");
    char *before = json_dumps(library_pack, 0);
    import_again(TABLE);
    char *after = json_dumps(library_pack, 0);
    assert_string_equal(after, before);
    free(before);
    free(after);
}

static void other_items_and_markers_follow_the_phases(void **state)
{
    (void)state;
    import_first(HEADER "jab,4,3,7,30,\n");
    edit(jab(), "{'markers': {'commit': 5}}");
    json_array_insert_new(timeline(), 0, parse("{'type': 'hit', 'frame': 10, 'damage': 1}"));
    json_array_append_new(timeline(), parse("{'type': 'invulnerable', 'from': 1, 'to': 4}"));
    json_array_append_new(timeline(),
                          parse("{'type': 'link', 'from': 8, 'to': 14, 'skill': 'jab'}"));
    import_again(HEADER "jab,6,2,5,35,\n");
    assert_imported("jab", "markers", "{'commit': 7}");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'frame': 11, 'damage': 1}, {'type': 'hit', 'during': "
                    "'active', 'damage': 35},"
                    " {'type': 'invulnerable', 'from': 1, 'to': 6}, {'type': 'link', 'from': 9, "
                    "'to': 13, 'skill': 'jab'}]");

    /* An item cannot stay tied to a phase that has no frames. */
    edit(jab(), "{'timeline': [{'type': 'hit', 'during': 'active'}, {'type': 'invulnerable', "
                "'during': 'recovery'}]}");
    import_again(HEADER "jab,6,2,0,35,\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 35}, {'type': 'invulnerable', "
                    "'from': 8, 'to': 8}]");
}

static void the_number_of_hits_may_change(void **state)
{
    (void)state;
    import_first(HEADER "jab,4,3,7,30,\n");
    edit_item(0, "{" SHAPE ", 'effects': [{'type': 'heal', 'amount': 1}]}");
    import_again(HEADER "jab,4,2(1)2,7,30*40,\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'from': 5, 'to': 6, 'damage': 30, " SHAPE
                    ", 'effects': [{'type': 'heal', 'amount': 1}]},"
                    " {'type': 'hit', 'from': 8, 'to': 9, 'damage': 40, " SHAPE "}]");
    assert_contains(imported_findings(),
                    "2: \"jab\": its hits go from 1 to 2; a new hit is a copy");

    /* A table of frames alone does not say that there is now one hit. */
    import_again("move,startup,active,recovery\njab,5,5,7\n");
    assert_int_equal(json_array_size(timeline()), 2);
    assert_int_equal(json_integer_value(json_object_get(json_array_get(timeline(), 1), "from")), 9);

    import_again(HEADER "jab,4,3,7,50,\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 50, " SHAPE
                    ", 'effects': [{'type': 'heal', 'amount': 1}]}]");
    assert_contains(imported_findings(),
                    "its hits go from 2 to 1; what was added by hand to the later");
}

static void an_emptied_cell_takes_away_only_what_the_table_gave(void **state)
{
    (void)state;
    import_first("move,startup,active,recovery,damage,chip,on "
                 "hit,notes,level\njab,4,3,7,30,,+2,Fast,high\n");
    edit_item(0, "{'chip': 5}");
    import_again("move,startup,active,recovery,damage,chip,on hit,notes,level\njab,4,3,7,30,,,,\n");
    assert_imported("jab", NULL,
                    "{'fps': 60, 'startup': 4, 'active': 3, 'recovery': 7, 'meta': {},"
                    " 'timeline': [{'type': 'hit', 'during': 'active', 'damage': 30, 'chip': 5}]}");
    assert_contains(imported_findings(), "its hitstun is taken away");
    assert_contains(imported_findings(), "its chip stays as it was");

    import_again(HEADER "jab,4,3,7,3o,\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 30, 'chip': 5}]");
    import_again(HEADER "jab,4,3,7,,\n");
    assert_imported("jab", "timeline", "[{'type': 'hit', 'during': 'active', 'chip': 5}]");
    import_again(HEADER "jab,4,3,7,9,\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'during': 'active', 'damage': 9, 'chip': 5}]");

    import_first(HEADER "jab,4,3,7,30,\n");
    import_again(HEADER "jab,4,3,7,,\n");
    assert_imported("jab", "timeline", "[]");
    assert_contains(imported_findings(), "its hits go from 1 to 0");
}

static void a_hit_that_was_replaced_by_hand_does_not_come_back(void **state)
{
    (void)state;
    import_first(HEADER "jab,14,1,32,60,\n");
    edit(jab(), "{'timeline': [{'type': 'projectile', 'frame': 15, 'projectile': 'ball'}]}");
    const Library library = library_of(library_pack);
    import_text("m.csv", HEADER "jab,12,1,32,70,\n", (ImportOptions){.library = &library});
    assert_imported("jab", "timeline",
                    "[{'type': 'projectile', 'frame': 13, 'projectile': 'ball'}]");
    assert_contains(imported_findings(), "its timeline lacks 1 of the table's hits");
}

static void phases_that_the_table_leaves_open_stay(void **state)
{
    (void)state;
    import_first("move,startup,recovery,on hit\njab,4,7,+1\n");
    edit(jab(), "{'active': 3}");
    import_again("move,startup,recovery,on hit\njab,5,7,+1\n");
    assert_imported("jab", "active", "3");
    assert_imported("jab", "timeline", "[{'type': 'hit', 'during': 'active', 'hitstun': 11}]");

    start_from("{'jab': {'fps': 60, 'startup': 4, 'active': 3, 'frames': 14, 'timeline': [{'type': "
               "'hit', 'from': 5, 'to': 7}]}}");
    import_again("move,total\njab,20\n");
    assert_imported("jab", NULL,
                    "{'fps': 60, 'startup': 4, 'active': 3, 'recovery': 13, 'meta': {}, "
                    "'timeline': [{'type': 'hit', 'from': 5, 'to': 7}]}");
}

static void the_startup_convention_is_remembered(void **state)
{
    (void)state;
    start_from("{}");
    import_with(HEADER "jab,4,3,7,30,\n", (ImportOptions){.startup = "first-active"});
    import_with(HEADER "kick,9,3,7,30,\njab,4,3,7,35,\n", (ImportOptions){0});
    assert_imported("jab", "startup", "3");
    assert_imported("kick", "startup", "8");
    assert_contains(imported_findings(), "count the first active frame, as in the last import");
}

static void a_skill_without_a_receipt_loses_nothing(void **state)
{
    (void)state;
    start_from("{'jab': {'startup': 4, 'active': 3, 'recovery': 7, 'timeline': ["
               "{'type': 'hit', 'frame': 12, 'damage': 2}, {'type': 'hit', 'from': 5, 'to': 7, "
               "'damage': '3 * 10', 'hitstun': 9}]}}");
    import_again(HEADER "jab,5,4,7,35,\n");
    assert_imported("jab", "timeline",
                    "[{'type': 'hit', 'frame': 14, 'damage': 2}, {'type': 'hit', 'from': 6, 'to': "
                    "9, 'damage': 35, 'hitstun': 9}]");
    assert_string_equal(
        imported_findings(),
        "2: \"jab\": its damage was not a plain number, and is replaced by the table's\n"
        "2: \"jab\": its hitstun stays as it was, since the table does not give it\n"
        "2: \"jab\": it keeps 1 more hit than the table has\n"
        "2: \"jab\": it keeps its own fps, which is not 60; the option fps sets it\n");

    start_from("{'jab': {'phases': [{'name': 'swing', 'frames': 9}]}}");
    import_again(HEADER "jab,5,4,7,35,\n");
    assert_refused(IMPORT_BAD_CONTENT,
                   "\"jab\" is left out: the skill of that id is timed by its own");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_table_does_not_hold_stays),
        cmocka_unit_test(the_same_table_changes_nothing),
        cmocka_unit_test(other_items_and_markers_follow_the_phases),
        cmocka_unit_test(the_number_of_hits_may_change),
        cmocka_unit_test(an_emptied_cell_takes_away_only_what_the_table_gave),
        cmocka_unit_test(a_hit_that_was_replaced_by_hand_does_not_come_back),
        cmocka_unit_test(phases_that_the_table_leaves_open_stay),
        cmocka_unit_test(the_startup_convention_is_remembered),
        cmocka_unit_test(a_skill_without_a_receipt_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
