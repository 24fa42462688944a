/* How closely baked bones follow a model is tested against three.js, in tests/web. */
#include "tests/support/fbx.h"
#include "tests/unit/importing.h"

static const char *const HIPS[] = {"hips"};

static const char *lunge(void)
{
    return file_read("examples/import/lunge.gltf", NULL);
}

/* The hips rest 2 units in front of the root, under an armature scaled by 0.75. */
static const char *leaning(void)
{
    return text_replaced(lunge(), "\"hips\"", "\"hips\", \"translation\": [0, 0, 2]");
}

static const char STILL_HIPS[] = "[{'time': 0, 'position': [0, 0, 1.5], 'rotation': [0, 0, 0, 1]},"
                                 " {'time': 3, 'position': [0, 0, 1.5], 'rotation': [0, 0, 0, 1]}]";

static void a_bone_that_rides_on_the_root_is_still_in_the_actors_frame(void **state)
{
    (void)state;
    import_text("a.gltf", leaning(), (ImportOptions){.bones = HIPS, .bone_count = 1});
    assert_imported("lunge", "bones", text_printf("{'hips': %s}", STILL_HIPS));
    import_text("a.gltf", leaning(), (ImportOptions){0});
    assert_imported("lunge", "bones", "null");
}

static void a_wrong_name_gets_a_suggestion_and_a_list(void **state)
{
    (void)state;
    import_text("a.gltf", lunge(),
                (ImportOptions){.bones = (const char *[]){"hip"}, .bone_count = 1});
    assert_refused(IMPORT_BAD_OPTION, "bone: the file has no joint \"hip\"; did you mean \"hips\"? "
                                      "Its joints are \"root\", \"hips\"");
    import_text("a.gltf", lunge(),
                (ImportOptions){.clips = (const char *[]){"lunge", "kick*"}, .clip_count = 2});
    assert_refused(IMPORT_BAD_OPTION,
                   "clip: the file has no animation \"kick*\"; its animations are \"lunge\"");
    import_text("a.meta", file_read(FBX_EXAMPLE ".meta", NULL),
                (ImportOptions){.bones = HIPS, .bone_count = 1});
    assert_refused(IMPORT_BAD_OPTION, "this file has no skeleton");
}

static void the_clip_option_chooses_animations_and_all_are_listed(void **state)
{
    (void)state;
    import_text("a.meta", file_read(FBX_EXAMPLE ".meta", NULL),
                (ImportOptions){.clips = (const char *[]){"f*gh"}, .clip_count = 1});
    assert_int_equal(imported_count(), 1);
    assert_imported("follow_through", "frames", "2");
    assert_int_equal(json_array_size(imported.animations), 2);
    assert_int_equal(imported.left_out, 0);
}

static void import_over(const char *name, const char *text, const char *id, const char *clip,
                        ImportOptions options)
{
    char *json = (char *)text_printf("{'clips': {'%s': %s}}", id, clip);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_auto_t *pack = json_loads(json, 0, NULL);
    assert_non_null(pack);
    const Library library = library_of(pack);
    options.library = &library;
    import_text(name, text, options);
}

static void importing_again_keeps_events_and_notes_and_bakes_old_bones_anew(void **state)
{
    (void)state;
    const char *events = "[{'frame': 2, 'name': 'hit'}, {'frame': 'end', 'name': 'free'}]";
    const char *old = text_printf("{'frames': 3, 'description': 'mine', 'events': %s, 'bones': "
                                  "{'hips': [{'time': 1}], 'aura': [{'time': 2}]}}",
                                  events);
    import_over("a.gltf", leaning(), "lunge", old, (ImportOptions){0});
    assert_string_equal(imported_findings(), "");
    assert_imported("lunge", "events", events);
    assert_imported("lunge", "description", "'mine'");
    assert_imported("lunge", "bones",
                    text_printf("{'hips': %s, 'aura': [{'time': 2}]}", STILL_HIPS));

    import_over("a.gltf", leaning(), "lunge", old,
                (ImportOptions){.fps = "60", .bones = (const char *[]){"root"}, .bone_count = 1});
    assert_imported("lunge", "events",
                    "[{'frame': 3, 'name': 'hit'}, {'frame': 'end', 'name': 'free'}]");
    const json_t *bones = json_object_get(imported_definition("lunge"), "bones");
    assert_int_equal(json_object_size(bones), 3);
    assert_int_equal(member_whole(json_array_get(json_object_get(bones, "aura"), 0), "time"), 4);
}

static void importing_again_tells_what_no_longer_fits(void **state)
{
    (void)state;
    import_over("a.meta", file_read(FBX_EXAMPLE ".meta", NULL), "slash",
                "{'frames': 9, 'root_yaw': [], 'events': [{'frame': 1, 'name': 'Hit'}, {'frame': "
                "9, 'name': 'late'}],"
                " 'bones': {'aura': [{'time': 1}, {'time': 6}, {'time': 9}]}}",
                (ImportOptions){0});
    assert_imported("slash", "events",
                    "[{'frame': 3, 'name': 'Hit'}, {'frame': 4, 'name': 'late'}]");
    assert_imported("slash", "bones", "{'aura': [{'time': 1}, {'time': 4}]}");
    assert_contains(imported_findings(), "event \"late\" lies past its new end");
    assert_contains(imported_findings(),
                    "keeps the library's events that the file lacks: \"late\"");
    assert_contains(imported_findings(), "has a new length, and keeps the library's bone \"aura\"");
    assert_contains(imported_findings(), "loses the root_yaw");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bone_that_rides_on_the_root_is_still_in_the_actors_frame),
        cmocka_unit_test(a_wrong_name_gets_a_suggestion_and_a_list),
        cmocka_unit_test(the_clip_option_chooses_animations_and_all_are_listed),
        cmocka_unit_test(importing_again_keeps_events_and_notes_and_bakes_old_bones_anew),
        cmocka_unit_test(importing_again_tells_what_no_longer_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
