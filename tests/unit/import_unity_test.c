#include "tests/unit/importing.h"

#include <math.h>

static const ImportOptions PLAIN = {0};

#define PREAMBLE "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
#define LINE_Z                                                                                     \
    "{time: 0, value: 1, outSlope: 10}, {time: 0.4, value: 5, inSlope: 10}" /* 1 m a frame. */

static const char *float_curve(const char *attribute, const char *keys)
{
    return text_printf("  - curve:\n      m_Curve: [%s]\n    attribute: %s\n    path: \n", keys,
                       attribute);
}

/* Four frames at 10 fps. */
static const char *clip_text(const char *name, const char *curves, const char *settings,
                             const char *events)
{
    return text_printf("--- !u!74 &7400000\nAnimationClip:\n  m_Name: %s\n%s  m_SampleRate: 10\n"
                       "  m_AnimationClipSettings: {m_StartTime: 0, m_StopTime: 0.40000001, %s}\n"
                       "  m_Events: [%s]\n",
                       name, curves, settings, events);
}

static void import_root(const char *float_curves, const char *settings)
{
    const char *curves = text_printf("  m_FloatCurves:\n%s", float_curves);
    import_text("a.anim", text_printf("%s%s", PREAMBLE, clip_text("a", curves, settings, "")),
                PLAIN);
}

static void events_fall_on_the_frame_that_holds_their_time(void **state)
{
    (void)state;
    const char *text = clip_text("007", "", "",
                                 "{time: 0, functionName: A}, {time: 0.19, functionName: B},"
                                 "{time: 0.29999998, functionName: C}, {time: 0.4, functionName: "
                                 "D}, {time: 0.1, functionName: ''}");
    import_text("a.anim", text, PLAIN);
    assert_imported("007", NULL,
                    "{'fps': 10, 'frames': 4, 'events': [{'frame': 1, 'name': 'A'}, {'frame': 2, "
                    "'name': 'B'}, {'frame': 4, 'name': 'C'}, {'frame': 4, 'name': 'D'}]}");
    assert_contains(imported_findings(), "6: this event is left out: it calls no function");
    import_text("a.anim", text, (ImportOptions){.fps = "20"});
    assert_imported("007", "events",
                    "[{'frame': 1, 'name': 'A'}, {'frame': 4, 'name': 'B'}, {'frame': 7, 'name': "
                    "'C'}, {'frame': 8, 'name': 'D'}]");
}

static void an_events_parameters_are_part_of_its_name(void **state)
{
    (void)state;
    static const char *const NAMES[][2] = {
        {"data: , intParameter: 0, floatParameter: 0, objectReferenceParameter: {fileID: 0}", "On"},
        {"data: HitOpen", "On(HitOpen)"},
        {"data: \"\\u811A\"", "On(脚)"},
        {"data: 0", "On(0)"},
        {"intParameter: -2", "On(-2)"},
        {"floatParameter: 0.30000001", "On(0.3f)"},
        {"floatParameter: 0x3f800000(1)", "On(1f)"},
        {"objectReferenceParameter: {fileID: 83, guid: 0e12, type: 3}", "On(83@0e12)"},
        {"floatParameter: 1.5, intParameter: 2, data: left", "On(left 2 1.5f)"},
    };
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const char *event = text_printf("{time: 0, functionName: On, %s}", NAMES[i][0]);
        const char *wanted = text_printf("[{'frame': 1, 'name': '%s'}]", NAMES[i][1]);
        import_text("a.anim", clip_text("a", "", "", event), PLAIN);
        assert_imported("a", "events", wanted);
        import_text("a.fbx.meta",
                    text_printf("ModelImporter: {animations: {clipAnimations: [{name: a, "
                                "firstFrame: 0, lastFrame: 4, events: [%s]}]}}",
                                event),
                    PLAIN);
        assert_imported("a", "events", wanted);
    }
}

/* The body faces +x and goes along +z, which is to its left. */
static void based_upon_the_body_a_clip_starts_facing_forward(void **state)
{
    (void)state;
    const char *turned = text_printf("%s%s", float_curve("RootQ.y", "{time: 0, value: 0.7071068}"),
                                     float_curve("RootQ.w", "{time: 0, value: 0.7071068}"));
    const char *curves = text_printf("%s%s", float_curve("RootT.z", LINE_Z), turned);
    const char *leftward = "[[0,0,0], [-1,0,0], [-2,0,0], [-3,0,0], [-4,0,0]]";
    const char *forward = "[[0,0,0], [0,0,1], [0,0,2], [0,0,3], [0,0,4]]";
    import_root(curves, "m_KeepOriginalOrientation: 0");
    assert_imported("a", "root", leftward);
    assert_imported("a", "root_yaw", "null");
    import_root(curves, "m_KeepOriginalOrientation: 0, m_LoopBlendOrientation: 1");
    assert_imported("a", "root", leftward);
    import_root(curves, "m_KeepOriginalOrientation: 0, m_Mirror: 1");
    assert_imported("a", "root", "[[0,0,0], [1,0,0], [2,0,0], [3,0,0], [4,0,0]]");
    import_root(curves, "m_KeepOriginalOrientation: 1");
    assert_imported("a", "root", forward);
    import_root(text_printf("%s%s", float_curve("MotionT.z", LINE_Z), turned), "");
    assert_imported("a", "root", forward);
}

static void what_only_the_model_could_settle_is_warned_of(void **state)
{
    (void)state;
    import_root(float_curve("RootT.y", LINE_Z), "m_HeightFromFeet: 1");
    assert_contains(imported_findings(), "its height is based upon the feet");
    assert_contains(imported_findings(), "by its avatar's size");
    import_root(float_curve("RootT.z", LINE_Z), "m_HeightFromFeet: 1, m_LoopBlendPositionY: 1");
    assert_null(strstr(imported_findings(), "feet"));
    import_text("a.anim", clip_text("a", "", "", ""), (ImportOptions){.root = "Hips"});
    assert_contains(imported_findings(), "the root option is for models, and is not used");
}

static void root_motion_follows_the_tangents(void **state)
{
    (void)state;
    import_root(float_curve("RootT.z", LINE_Z), "");
    assert_imported("a", "root", "[[0,0,0], [0,0,1], [0,0,2], [0,0,3], [0,0,4]]");

    /* Flat tangents give 3t² - 2t³. */
    import_root(float_curve("RootT.x", "{time: 0, value: 0}, {time: 0.4, value: 64}"), "");
    assert_imported("a", "root", "[[0,0,0], [10,0,0], [32,0,0], [54,0,0], [64,0,0]]");

    /* Without weight, flat tangents leave a straight line. */
    import_root(float_curve("RootT.x", "{time: 0, value: 0, weightedMode: 2, outWeight: 0},"
                                       "{time: 0.4, value: 64, weightedMode: 3, inWeight: 0}"),
                "");
    assert_imported("a", "root", "[[0,0,0], [16,0,0], [32,0,0], [48,0,0], [64,0,0]]");

    import_root(float_curve("RootT.y", "{time: 0, value: 0, outSlope: Infinity},"
                                       "{time: 0.20000002, value: 3}"),
                "");
    assert_imported("a", "root", "[[0,0,0], [0,0,0], [0,3,0], [0,3,0], [0,3,0]]");
}

static void the_clips_settings_choose_what_moves(void **state)
{
    (void)state;
    const char *curves =
        text_printf("%s%s", float_curve("RootT.x", LINE_Z), float_curve("RootT.y", LINE_Z));
    import_root(curves, "m_LoopBlendPositionXZ: 1");
    assert_imported("a", "root", "[[0,0,0], [0,1,0], [0,2,0], [0,3,0], [0,4,0]]");
    import_root(curves, "m_LoopBlendPositionY: 1, m_Mirror: 1");
    assert_imported("a", "root", "[[0,0,0], [-1,0,0], [-2,0,0], [-3,0,0], [-4,0,0]]");
    import_root(text_printf("%s%s", curves, float_curve("MotionT.z", LINE_Z)), "");
    assert_imported("a", "root", "[[0,0,0], [0,0,1], [0,0,2], [0,0,3], [0,0,4]]");
}

static void a_spin_adds_up_past_a_half_turn(void **state)
{
    (void)state;
    const char *curves = "  m_EulerCurves:\n  - path: \n    curve:\n      m_Curve:\n"
                         "      - {time: 0, value: {x: 0, y: 10, z: 0}, outSlope: {y: 900}}\n"
                         "      - {time: 0.4, value: {x: 0, y: 370, z: 0}, inSlope: {y: 900}}\n";
    import_text("a.anim", clip_text("a", curves, "", ""), PLAIN);
    assert_imported("a", "root_yaw", "[0, 90, 180, 270, 360]");
    import_text("a.anim", clip_text("a", curves, "m_LoopBlendOrientation: 1", ""), PLAIN);
    assert_imported("a", "root_yaw", "null");
}

static void only_the_objects_own_position_is_root_motion(void **state)
{
    (void)state;
    const char *curves = "  m_PositionCurves:\n  - path: %s\n    curve:\n      m_Curve:\n"
                         "      - {time: 0, value: {x: 0, y: 0, z: 0}, outSlope: {z: 10}}\n"
                         "      - {time: 0.4, value: {x: 0, y: 0, z: 4}, inSlope: {z: 10}}\n";
    import_text("a.anim", clip_text("a", text_printf(curves, ""), "", ""), PLAIN);
    assert_imported("a", "root", "[[0,0,0], [0,0,1], [0,0,2], [0,0,3], [0,0,4]]");
    import_text("a.anim", clip_text("a", text_printf(curves, "Rig/Hips"), "", ""), PLAIN);
    assert_imported("a", "root", "null");
    assert_contains(imported_findings(), "though the bone Rig/Hips travels");
}

static void a_file_may_hold_several_documents(void **state)
{
    (void)state;
    import_text("a.anim",
                text_printf("\xEF\xBB\xBF%s%s--- !u!4 &1 stripped\r\nTransform:\r\n  a: 1\r\n%s%s",
                            PREAMBLE, clip_text("a", "", "", ""), clip_text("b", "", "", ""),
                            clip_text("a", "", "", "")),
                PLAIN);
    assert_int_equal(imported_count(), 2);
    assert_string_equal(imported_findings(),
                        "20: \"a\" is left out: an earlier animation has the same name\n");
}

static void a_meta_files_times_are_shares_of_the_clip(void **state)
{
    (void)state;
    import_text("a.fbx.meta",
                "ModelImporter:\n  animations:\n    clipAnimations:\n"
                "    - {name: a, firstFrame: 10, lastFrame: 30, events: [{time: 0.35, "
                "functionName: Hit}, {time: 1, functionName: End}]}\n",
                (ImportOptions){.fps = "24"});
    assert_imported("a", NULL,
                    "{'fps': 24, 'frames': 20, 'events': [{'frame': 8, 'name': 'Hit'}, "
                    "{'frame': 20, 'name': 'End'}]}");
}

static void a_float_may_be_written_as_its_bits(void **state)
{
    (void)state;
    import_text("a.anim", clip_text("a", "", "", "{time: 0x3e800000(0.25), functionName: A}"),
                PLAIN);
    assert_imported("a", "events", "[{'frame': 3, 'name': 'A'}]");
    import_root(float_curve("RootT.z", "{time: 0, value: 0, outSlope: 0x7F800000},"
                                       "{time: 0.2, value: 0x3F800000}"),
                "");
    assert_imported("a", "root", "[[0,0,0], [0,0,0], [0,0,1], [0,0,1], [0,0,1]]");
    import_text("a.anim", clip_text("a", "", "", "{time: 0x1, functionName: A}"), PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "this event's time");
}

static void events_that_a_clip_cannot_hold_are_reported(void **state)
{
    (void)state;
    const char *events = "{time: 0.5, functionName: A}";
    import_text("a.anim", clip_text("a", "", "", events), PLAIN);
    assert_imported("a", "events", "[{'frame': 4, 'name': 'A'}]");
    assert_contains(imported_findings(), "6: this event lies outside its clip");
    for (int count = 1; count < 1024; count *= 2)
        events = text_printf("%s, %s", events, events);
    import_text("a.anim", clip_text("a", "", "", events), PLAIN);
    assert_int_equal(json_array_size(json_object_get(imported_definition("a"), "events")), 1024);
    import_text("a.anim", clip_text("a", "", "", text_printf("%s, {}", events)), PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "it has more than 1,024 events");
}

static void a_broken_file_is_refused_with_its_place(void **state)
{
    (void)state;
    import_text("a.anim", PREAMBLE "--- !u!74 &1\nAnimationClip:\n  m_Name: a\n b: [\n", PLAIN);
    assert_refused(IMPORT_BAD_SYNTAX, "6: this is not YAML");
    import_text("a.anim", "AnimationClip:\n  m_Name: a\n", PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "2: this clip's m_SampleRate is missing");
    import_text("a.anim", clip_text("a", "", "", "{time: soon, functionName: A}"), PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "6: this event's time");
    import_root(float_curve("RootT.z", "{time: 0, value: NaN}"), "");
    assert_refused(IMPORT_BAD_CONTENT, "its root has a key that is not a number");
    import_root(float_curve("RootT.z", "{time: 0, value: 0}, {time: 0.4, value: 2e6}"), "");
    assert_refused(IMPORT_BAD_CONTENT, "or is beyond 1,000,000");
    import_bytes("a.anim", "\0\0\1\x7F", 4, PLAIN);
    assert_refused(IMPORT_BAD_SYNTAX, "Force Text");
    import_text("a.anim", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", PLAIN);
    assert_refused(IMPORT_BAD_SYNTAX, "nested more than 32 deep");
    import_text("a.anim", "Material: {}\n", PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "no AnimationClip");
    import_text("a.anim.meta", "NativeFormatImporter: {}\n", PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "no ModelImporter");
    import_text("a.fbx.meta", "ModelImporter:\n  animations: {clipAnimations: []}\n", PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "clipAnimations is empty");
}

static void real_clips_give_their_known_figures(void **state)
{
    (void)state;
    import_outside("unity/LeftPunch.anim", PLAIN);
    assert_imported("LeftPunch", NULL,
                    "{'fps': 30, 'frames': 31, 'events': [{'frame': 18, 'name': "
                    "'DetectColliderInFront'}, {'frame': 28, 'name': "
                    "'FinishedAttackingCallBack'}]}");
    import_outside("unity/Cross Punch.anim", PLAIN);
    assert_imported("Cross Punch", NULL,
                    "{'fps': 30, 'frames': 60, 'events': [{'frame': 31, 'name': 'HitEvent'}]}");
    import_outside("unity/RPG-Character@2Hand-Sword-Attack2.FBX.meta", PLAIN);
    assert_imported("2Hand-Sword-Attack2", NULL,
                    "{'fps': 30, 'frames': 36, 'events': [{'frame': 15, 'name': 'Hit'}]}");

    import_outside("unity/Sprinting Forward Roll.anim", PLAIN);
    const json_t *roll = imported_definition("Sprinting Forward Roll");
    assert_imported("Sprinting Forward Roll", "frames", "70");
    double x, y, z;
    assert_int_equal(
        json_unpack(json_array_get(json_object_get(roll, "root"), 70), "[FFF]", &x, &y, &z), 0);
    /* The curves go by (-0.01, 0.026, 5.165), and the body starts nearly along them. */
    assert_true(fabs(hypot(x, z) - 5.165) < 0.0011 && fabs(y - 0.026) < 0.0011 && z > 5.1);
    /* Going head over heels is no turn. */
    assert_true(fabs(json_number_value(json_array_get(json_object_get(roll, "root_yaw"), 70))) <
                45);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_fall_on_the_frame_that_holds_their_time),
        cmocka_unit_test(an_events_parameters_are_part_of_its_name),
        cmocka_unit_test(based_upon_the_body_a_clip_starts_facing_forward),
        cmocka_unit_test(what_only_the_model_could_settle_is_warned_of),
        cmocka_unit_test(root_motion_follows_the_tangents),
        cmocka_unit_test(the_clips_settings_choose_what_moves),
        cmocka_unit_test(a_spin_adds_up_past_a_half_turn),
        cmocka_unit_test(only_the_objects_own_position_is_root_motion),
        cmocka_unit_test(a_file_may_hold_several_documents),
        cmocka_unit_test(a_meta_files_times_are_shares_of_the_clip),
        cmocka_unit_test(a_float_may_be_written_as_its_bits),
        cmocka_unit_test(events_that_a_clip_cannot_hold_are_reported),
        cmocka_unit_test(a_broken_file_is_refused_with_its_place),
        cmocka_unit_test(real_clips_give_their_known_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
