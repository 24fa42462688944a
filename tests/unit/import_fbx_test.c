#include "tests/support/fbx.h"
#include "tests/unit/importing.h"

#include <math.h>

static const char *const HAND[] = {"hand.R"};
static const char FORWARD[] = "[[0,0,0], [0,0,0.25], [0,0,0.5], [0,0,0.75], [0,0,1]]";

static const char *example(void)
{
    return file_read(FBX_EXAMPLE, NULL);
}

static const char *example_meta(void)
{
    return file_read(FBX_EXAMPLE ".meta", NULL);
}

/* Bakes the right hand. The file must read the same in binary as in text. */
static void import_with(const char *text, const char *meta, ImportOptions options)
{
    options.bones = options.bones ? options.bones : HAND;
    options.bone_count = 1;
    options.meta = meta;
    options.meta_size = meta ? strlen(meta) : 0;
    size_t size;
    const char *binary = fbx_binary(text, &size);
    import_bytes("art/hero@slash.FBX", binary, size, options);
    json_auto_t *pack = json_incref(imported.pack);
    import_text("art/hero@slash.FBX", text, options);
    assert_true(pack == imported.pack || json_equal(pack, imported.pack));
}

static void import_pair(const char *text, const char *meta)
{
    import_with(text, meta, (ImportOptions){0});
}

static const json_t *end_key(const char *id, const char *bone, bool last)
{
    const json_t *keys = json_object_get(json_object_get(imported_definition(id), "bones"), bone);
    assert_true(json_array_size(keys) > 1);
    return json_array_get(keys, last ? json_array_size(keys) - 1 : 0);
}

static void assert_near(const json_t *list, const double *wanted, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabs(json_number_value(json_array_get(list, i)) - wanted[i]) < 0.0011))
            fail_msg("item %zu of %s is not %g", i, json_dumps(list, 0), wanted[i]);
}

#define assert_hand_starts(id, ...)                                                                \
    assert_near(json_object_get(end_key(id, "hand.R", false), "position"),                         \
                (double[]){__VA_ARGS__}, 3)
#define assert_hand_ends(id, ...)                                                                  \
    assert_near(json_object_get(end_key(id, "hand.R", true), "position"), (double[]){__VA_ARGS__}, \
                3)

/* The hand is turned about the vertical alone. */
static void assert_hand_ends_at_yaw(const char *id, double degrees)
{
    double q[4];
    assert_int_equal(json_unpack((json_t *)end_key(id, "hand.R", true), "{s[FFFF]}", "rotation", q,
                                 q + 1, q + 2, q + 3),
                     0);
    assert_true(fabs(q[1] * sin(degrees * M_PI / 360) + q[3] * cos(degrees * M_PI / 360)) > 0.9998);
}

static void a_take_has_its_length_rate_root_motion_and_bones(void **state)
{
    (void)state;
    import_pair(example(), NULL);
    assert_string_equal(imported_findings(), "");
    assert_imported("slash", "fps", "30");
    assert_imported("slash", "frames", "4");
    assert_imported("slash", "root", FORWARD);
    assert_hand_starts("slash", 0.8, 1.4, 0);
    assert_hand_ends("slash", 0.2, 1.4, 0.6);
    /* 270 degrees to the model's left. */
    assert_hand_ends_at_yaw("slash", 90);

    import_pair(text_replaced(example(), "\"\",6", "\"\",3"), NULL);
    assert_imported("slash", "fps", "60");
    assert_imported("slash", "frames", "8");
    assert_contains(imported_findings(), "the keys of \"root\" lie frames apart");
    import_with(example(), NULL, (ImportOptions){.fps = "15", .scale = "2"});
    assert_imported("slash", "root", "[[0,0,0], [0,0,1], [0,0,2]]");
    assert_hand_ends("slash", 0.4, 2.8, 1.2);
}

static void a_take_with_an_exporters_name_is_named_after_the_file(void **state)
{
    (void)state;
    const char *named = text_replaced(example(), "Take 001", "Rig|Cut");
    import_text("art/Slash.fbx", text_replaced(example(), "Take 001", "mixamo.com"),
                (ImportOptions){0});
    assert_imported("Slash", "frames", "4");
    import_text("art@home/hero.fbx", named, (ImportOptions){0});
    assert_imported("Rig|Cut", "frames", "4");
    import_text("hero@Chop.fbx", named, (ImportOptions){0});
    assert_imported("Chop", "frames", "4");
}

static const char *with_setting(const char *text, const char *name, const char *old,
                                const char *new)
{
    const char *start = text_printf("\"%s\", \"int\", \"Integer\", \"\",", name);
    return text_replaced(text, text_printf("%s%s", start, old), text_printf("%s%s", start, new));
}

static void the_unit_and_the_axes_are_the_files(void **state)
{
    (void)state;
    import_pair(text_replaced(example(), "\"Number\", \"\",1", "\"Number\", \"\",2.54"), NULL);
    assert_hand_ends("slash", 0.508, 3.556, 1.524);
    import_pair(text_replaced(example(), "\"Number\", \"\",1", "\"Number\", \"\",100"), NULL);
    assert_contains(imported_findings(), "the skeleton is 160 m across");

    /* As 3ds Max has them: z is up, and the front is -y. The same keys now lift a lying figure. */
    const char *z_up =
        with_setting(with_setting(example(), "UpAxis", "1", "2"), "FrontAxis", "2", "1");
    import_pair(with_setting(z_up, "FrontAxisSign", "1", "-1"), NULL);
    assert_imported("slash", "root", "[[0,0,0], [0,0.25,0], [0,0.5,0], [0,0.75,0], [0,1,0]]");
    assert_hand_ends("slash", 0.2, 0.6, -1.4);
    import_pair(with_setting(example(), "CoordAxisSign", "1", "-1"), NULL);
    assert_hand_starts("slash", -0.8, 1.4, 0);
    import_pair(with_setting(example(), "UpAxis", "1", "2"), NULL);
    assert_refused(IMPORT_BAD_CONTENT, "three different axes");
}

static void pivots_and_fixed_rotations_count_once(void **state)
{
    (void)state;
    /* The arm turns about its middle, so the hand stays 0.3 m from (0.2 - 0.3, 1.4, 0). */
    import_pair(fbx_with_vector(example(), "arm.R", "RotationPivot", "30,0,0"), NULL);
    assert_hand_starts("slash", 0.2, 1.4, 0);
    assert_hand_ends("slash", -0.1, 1.4, 0.3);
    import_pair(fbx_with_vector(example(), "arm.R", "RotationOffset", "0,10,0"), NULL);
    assert_hand_ends("slash", 0.2, 1.5, 0.6);
    /* A post-rotation counts against the others, so the swing is from behind to the right. */
    const char *post = fbx_with_vector(example(), "arm.R", "PostRotation", "0,90,0");
    import_pair(post, NULL);
    assert_hand_starts("slash", 0.2, 1.4, -0.6);
    assert_hand_ends("slash", 0.8, 1.4, 0);
    import_pair(fbx_with_vector(post, "arm.R", "RotationOffset", "0,10,0"), NULL);
    assert_hand_ends("slash", 0.8, 1.5, 0);
    /* This moves only a node's own mesh. */
    import_pair(fbx_with_vector(example(), "arm.R", "GeometricTranslation", "5,5,5"), NULL);
    assert_hand_ends("slash", 0.2, 1.4, 0.6);
}

static void what_assimp_does_not_apply_gets_a_warning(void **state)
{
    (void)state;
    import_pair(text_replaced(example(), "\tAnimationLayer:",
                              "AnimationLayer: 22, \"AnimLayer::Top\", \"\" {\n}\nAnimationLayer:"),
                NULL);
    assert_contains(imported_findings(), "several animation layers");
    const char *sheds =
        text_replaced(example(), "P: \"RotationActive\"",
                      "P: \"InheritType\", \"enum\", \"\", \"\",2\nP: \"RotationActive\"");
    import_pair(sheds, NULL);
    assert_string_equal(imported_findings(), "");
    import_pair(fbx_with_vector(sheds, "hips", "Lcl Scaling", "2,2,2"), NULL);
    assert_contains(imported_findings(), "\"arm.R\" has Segment Scale Compensate");
}

static void the_meta_cuts_clips_from_the_takes_own_frames(void **state)
{
    (void)state;
    import_pair(example(), example_meta());
    assert_string_equal(imported_findings(), "");
    assert_int_equal(imported_count(), 2);
    assert_imported("slash", "root", FORWARD);
    assert_imported("slash", "events", "[{'frame': 3, 'name': 'Hit'}]");
    assert_imported("follow_through", "root", "[[0,0,0], [0,0,0.25], [0,0,0.5]]");
    assert_hand_starts("follow_through", 0.2 + 0.6 * M_SQRT1_2, 1.4, 0.6 * M_SQRT1_2);
    import_with(example(), example_meta(), (ImportOptions){.fps = "60"});
    assert_imported("slash", "frames", "8");
    assert_imported("slash", "events", "[{'frame': 5, 'name': 'Hit'}]");

    import_pair(example(), text_replaced(example_meta(), "firstFrame: 10", "firstFrame: 0"));
    assert_contains(
        imported_findings(),
        "the .meta, line 6: \"slash\": its frames, 0 to 14, reach outside the take's, 10 to 14");
    import_pair(example(), text_replaced(example_meta(), "Take 001", "Take 002"));
    assert_int_equal(imported_count(), 1);
    assert_contains(imported_findings(), "\"slash\" is left out: the FBX has no take \"Take 002\"");
    import_pair(example(), text_replaced(example_meta(), "clipAnimations", "unused"));
    assert_imported("slash", "root", FORWARD);
}

static const char *switched_on(const char *meta, const char *setting)
{
    return text_replaced(meta, text_printf("%s: 0", setting), text_printf("%s: 1", setting));
}

static void the_meta_gives_the_scale_and_the_root(void **state)
{
    (void)state;
    import_pair(example(), text_replaced(example_meta(), "globalScale: 1", "globalScale: 2"));
    assert_hand_ends("slash", 0.4, 2.8, 1.2);
    const char *raw = text_replaced(example_meta(), "useFileScale: 1", "useFileScale: 0");
    import_pair(example(), text_replaced(raw, "globalScale: 1", "globalScale: 0.02"));
    assert_hand_ends("slash", 0.4, 2.8, 1.2);
    import_pair(example(), text_replaced(raw, "animationType: 2", "animationType: 3"));
    assert_imported("slash", "root", FORWARD);
    assert_contains(imported_findings(), "would make the skeleton 160 m across");

    const char *rootless = text_replaced(example_meta(), "BoneName: root", "BoneName:");
    import_pair(example(), rootless);
    assert_imported("slash", "root", "null");
    assert_hand_ends("slash", 0.2, 1.4, 1.6);
    assert_contains(imported_findings(), "no root motion, though \"root\" travels about 1.0 m");
    import_pair(text_replaced(example(), "0,25,50,75,100", "0,25,50,25,0"), rootless);
    assert_contains(imported_findings(), "\"root\" travels about 0.5 m");
    import_with(example(), rootless, (ImportOptions){.root = "root"});
    assert_imported("slash", "root", FORWARD);

    /* A Root Motion Node overrides the clips' own settings. */
    const char *baked = switched_on(rootless, "loopBlendPositionXZ");
    import_pair(example(), text_replaced(baked, "NodeName:", "NodeName: root/hips"));
    assert_imported("slash", "root", FORWARD);
    import_pair(example(), text_replaced(baked, "NodeName:", "NodeName: <Root Transform>"));
    assert_imported("slash", "root", FORWARD);
    /* Of two top nodes neither is the root transform, so the rig's own root stands in. */
    import_pair(text_replaced(example(), "C: \"OO\",6,2", "C: \"OO\",6,0"),
                text_replaced(example_meta(), "NodeName:", "NodeName: <Root Transform>"));
    assert_imported("slash", "root", FORWARD);
    assert_contains(imported_findings(), "so root motion comes from \"root\"");
    import_pair(example(), text_replaced(baked, "NodeName:", "NodeName: Motion"));
    assert_refused(IMPORT_BAD_CONTENT, "its Root Motion Node is \"Motion\", which the FBX lacks");
}

static void what_is_baked_into_the_pose_moves_the_bones_and_not_the_actor(void **state)
{
    (void)state;
    import_pair(example(), switched_on(example_meta(), "loopBlendPositionXZ"));
    assert_imported("slash", "root", "null");
    assert_hand_ends("slash", 0.2, 1.4, 1.6);

    const char *rising = text_replaced(example(), "d|Z", "d|Y");
    import_pair(rising, example_meta());
    assert_hand_ends("slash", 0.2, 1.4, 0.6);
    import_pair(rising, switched_on(example_meta(), "loopBlendPositionY"));
    assert_imported("slash", "root", "null");
    assert_hand_ends("slash", 0.2, 2.4, 0.6);

    /* The root turns to its left in place of the arm. */
    const char *turning = text_replaced(example(), "32,9,", "32,1,");
    import_pair(turning, example_meta());
    assert_imported("slash", "root_yaw", "[0, -22.5, -45, -67.5, -90]");
    assert_hand_ends("slash", 0.8, 1.4, 0);
    /* This clip is turned so that it starts out facing forward, and its path then bears right. */
    assert_imported("follow_through", "root", "[[0,0,0], [0.177,0,0.177], [0.354,0,0.354]]");
    import_pair(turning, switched_on(example_meta(), "loopBlendOrientation"));
    assert_imported("slash", "root_yaw", "null");
    assert_hand_ends("slash", 0, 1.4, 0.8);

    /* Based upon Original, a root that starts 0.5 m ahead stays so far ahead of the actor. */
    const char *late = text_replaced(example_meta(), "firstFrame: 10", "firstFrame: 12");
    import_pair(example(), switched_on(late, "keepOriginalPositionXZ"));
    assert_hand_ends("slash", 0.2, 1.4, 1.1);
}

static const char *humanoid_meta(void)
{
    static const char *const PARTS[][2] = {
        {"hips", "Hips"},           {"thigh.L", "LeftUpperLeg"}, {"thigh.R", "RightUpperLeg"},
        {"shin.L", "LeftLowerLeg"}, {"foot.L", "LeftFoot"},      {"arm.L", "LeftUpperArm"},
        {"arm.R", "RightUpperArm"}};
    const char *human = "human:", *skeleton = "skeleton:";
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        human =
            text_printf("%s\n    - {boneName: %s, humanName: %s}", human, PARTS[i][0], PARTS[i][1]);
        const bool turned = strcmp(PARTS[i][0], "arm.R") == 0;
        skeleton = text_printf("%s\n    - {name: %s, rotation: {x: 0, y: %d, z: 0, w: %d}}",
                               skeleton, PARTS[i][0], turned, !turned);
    }
    const char *meta = text_replaced(example_meta(), "animationType: 2", "animationType: 3");
    return text_replaced(text_replaced(meta, "human: []", human), "skeleton: []", skeleton);
}

static void a_humanoid_moves_by_its_hips_and_turns_with_its_torso(void **state)
{
    (void)state;
    import_pair(text_replaced(example(), "32,9,", "32,2,"), humanoid_meta());
    assert_string_equal(imported_findings(), "");
    assert_imported("slash", "root", FORWARD);
    assert_imported("slash", "root_yaw", "[0, -22.5, -45, -67.5, -90]");
    assert_hand_ends("slash", 0.8, 1.4, 0);
}

static void a_mirrored_humanoid_swings_its_other_arm(void **state)
{
    (void)state;
    const char *mirrored = switched_on(humanoid_meta(), "mirror");
    import_with(example(), mirrored, (ImportOptions){.bones = (const char *[]){"hand.L"}});
    assert_near(json_object_get(end_key("slash", "hand.L", false), "position"),
                (double[]){-0.8, 1.4, 0}, 3);
    assert_near(json_object_get(end_key("slash", "hand.L", true), "position"),
                (double[]){-0.2, 1.4, 0.6}, 3);
    /* The right hand keeps its own axes, which are not the left's mirrored. */
    import_pair(text_replaced(example(), "d|Z", "d|X"), mirrored);
    assert_imported("slash", "root", "[[0,0,0], [0.25,0,0], [0.5,0,0], [0.75,0,0], [1,0,0]]");
    assert_hand_ends("slash", 0.8, 1.4, 0);
    assert_hand_ends_at_yaw("slash", 180);

    import_pair(example(), text_replaced(mirrored, "skeleton:", "unused:"));
    assert_imported("slash", "bones", "null");
    assert_contains(imported_findings(), "\"hand.R\" is left out: the clip is mirrored");
}

static void a_broken_pair_is_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const CHANGES[][3] = {
        {"FBXVersion: 7400", "FBXVersion: 6100", "older than FBX 2011"},
        {"KeyValueFloat", "KeyValueLost", "it is damaged"},
        {"C: \"OO\",21,20", "", "it has no take that animates anything"},
        {"Model::arm.L", "Model::arm.R", "the node \"arm.R\" shares its name"},
        {"Model::hand.R", "Model::rig:hand.R", "did you mean \"rig:hand.R\"?"},
    };
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        import_pair(text_replaced(example(), CHANGES[i][0], CHANGES[i][1]), NULL);
        assert_null(imported.pack);
        assert_contains(imported_findings(), CHANGES[i][2]);
    }
    import_text("a.fbx", "version https://git-lfs.github.com/spec/v1\n", (ImportOptions){0});
    assert_refused(IMPORT_BAD_SYNTAX, "run git lfs pull");
    import_pair(example(), "TextureImporter: {}");
    assert_refused(IMPORT_BAD_CONTENT, "the .meta: it has no ModelImporter");
    import_pair(example(), text_replaced(example_meta(), "  animationType: 2", ""));
    assert_refused(IMPORT_BAD_CONTENT, "the file may be cut short");
    import_pair(example(), text_replaced(example_meta(), "lastFrame: 14", "lastFrame: end"));
    assert_refused(IMPORT_BAD_CONTENT, "the .meta, line 6: this clip's firstFrame or lastFrame");
}

static void a_numbered_name_is_no_namesake(void **state)
{
    (void)state;
    import_pair(text_replaced(example(), "Model::thigh.R", "Model::hips001"), NULL);
    assert_string_equal(imported_findings(), "");
    import_pair(text_replaced(example(), "Model::hand.L", "Model::arm.R001"), NULL);
    assert_hand_ends("slash", 0.2, 1.4, 0.6);
}

static void a_missing_bone_gets_the_names_that_mean_the_same(void **state)
{
    (void)state;
    static const char *const ASKED[][2] = {{"RightHand", "\"hand.R\"?"},
                                           {"L Arm", "\"arm.L\"?"},
                                           {"RArm", "\"arm.R\"?"},
                                           {"Hand", "\"hand.L\" or \"hand.R\"?"},
                                           {"shni.L", "\"shin.L\"?"}};
    for (size_t i = 0; i < sizeof ASKED / sizeof *ASKED; i++) {
        import_with(example(), NULL, (ImportOptions){.bones = ASKED[i]});
        assert_refused(IMPORT_BAD_OPTION,
                       text_printf("no joint \"%s\"; did you mean %s", ASKED[i][0], ASKED[i][1]));
    }
}

/* The places are those that another reader, three.js's FBXLoader, gives. */
static void a_real_pair_gives_its_known_figures(void **state)
{
    (void)state;
    const char *name = "unity/RPG-Character@2Hand-Sword-Attack2.FBX";
    ImportOptions options = {.bones = (const char *[]){"B_R_Hand"}, .bone_count = 1};
    options.meta = file_read(outside_data(text_printf("%s.meta", name)), &options.meta_size);
    import_outside(name, options);
    assert_imported("2Hand-Sword-Attack2", "fps", "30");
    assert_imported("2Hand-Sword-Attack2", "frames", "36");
    assert_imported("2Hand-Sword-Attack2", "events", "[{'frame': 15, 'name': 'Hit'}]");
    assert_near(json_object_get(end_key("2Hand-Sword-Attack2", "B_R_Hand", false), "position"),
                (double[]){0.4292, 1.7893, -0.3627}, 3);
    /* The lunge comes back to where it began. */
    const json_t *root = json_object_get(imported_definition("2Hand-Sword-Attack2"), "root");
    assert_near(json_array_get(root, 14), (double[]){0, 0, 0.9085}, 3);
    assert_near(json_array_get(root, 36), (double[]){0, 0, 0}, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_take_has_its_length_rate_root_motion_and_bones),
        cmocka_unit_test(a_take_with_an_exporters_name_is_named_after_the_file),
        cmocka_unit_test(the_unit_and_the_axes_are_the_files),
        cmocka_unit_test(pivots_and_fixed_rotations_count_once),
        cmocka_unit_test(what_assimp_does_not_apply_gets_a_warning),
        cmocka_unit_test(the_meta_cuts_clips_from_the_takes_own_frames),
        cmocka_unit_test(the_meta_gives_the_scale_and_the_root),
        cmocka_unit_test(what_is_baked_into_the_pose_moves_the_bones_and_not_the_actor),
        cmocka_unit_test(a_humanoid_moves_by_its_hips_and_turns_with_its_torso),
        cmocka_unit_test(a_mirrored_humanoid_swings_its_other_arm),
        cmocka_unit_test(a_broken_pair_is_refused_with_the_cause),
        cmocka_unit_test(a_numbered_name_is_no_namesake),
        cmocka_unit_test(a_missing_bone_gets_the_names_that_mean_the_same),
        cmocka_unit_test(a_real_pair_gives_its_known_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
