#include "tests/support/fbx.h"
#include "tests/unit/importing.h"

#include <math.h>

static const ImportOptions PLAIN = {0};

/* The example's buffer. From 0.1 s to 0.2 s, under an armature scaled by 0.75, its root goes to
 * (2, 0, 4) and makes a quarter turn to its left. */
static const float KEYS[] = {0.1F, 0.2F, 0, 0, 0, 2,           0, 4,
                             0,    0,    0, 1, 0, 0.70710678F, 0, 0.70710678F};
static const char LUNGE[] = "{'fps': 30, 'frames': 3, 'events': [], 'root_yaw': [0, -30, -60, -90],"
                            " 'root': [[0,0,0], [-0.5,0,1], [-1,0,2], [-1.5,0,3]]}";

static const char *example(void)
{
    return file_read("examples/import/lunge.gltf", NULL);
}

static const char *with_buffer(const char *members)
{
    const char *text = example();
    return text_printf("%.*s%s}]}", (int)(strstr(text, ", \"uri\"") - text), text, members);
}

static void root_motion_is_mirrored_scaled_and_starts_at_the_first_key(void **state)
{
    (void)state;
    import_text("a.gltf", example(), PLAIN);
    assert_imported("lunge", NULL, LUNGE);
    assert_string_equal(imported_findings(), "");
    import_text("a.gltf", text_replaced(example(), "\"skins\"", "\"unused\""), PLAIN);
    assert_imported("lunge", NULL, LUNGE);
    import_text("a.gltf", example(), (ImportOptions){.fps = "20"});
    assert_imported("lunge", "root", "[[0,0,0], [-0.75,0,1.5], [-1.5,0,3]]");
    import_text("a.gltf", text_replaced(example(), "LINEAR", "STEP"), PLAIN);
    assert_imported("lunge", "root", "[[0,0,0], [0,0,0], [0,0,0], [-1.5,0,3]]");
    import_text("a.gltf", text_replaced(example(), "\"name\": \"lunge\",", ""), PLAIN);
    assert_imported("animation_0", NULL, LUNGE);
}

static void what_the_format_allows_reads_the_same(void **state)
{
    (void)state;
    static const char *const CHANGES[][2] = {
        {"{", "\xEF\xBB\xBF{"},
        {"\"children\": [1]", "\"children\": [1.0]"},
        {"\"node\": 1", "\"node\": 10e-1"},
        {"\"count\": 2", "\"count\": 2.0"},
        {"\"name\": \"lunge\"", "\"name\": \"old\", \"name\": \"lunge\""},
        {"\"scene\": 0", "\"extras\": {\"id\": 18446744073709551615}"},
        {"1Pw==", "1PwAAAAAA"},
        {"\"channels\": [", "\"channels\": [{\"sampler\": 0, \"target\": {\"path\": \"scale\"}},"},
    };
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        import_text("a.gltf", text_replaced(example(), CHANGES[i][0], CHANGES[i][1]), PLAIN);
        assert_imported("lunge", NULL, LUNGE);
    }
}

static void import_glb(const char *text, const float *keys, size_t keys_size, size_t cut)
{
    const uint32_t length = (uint32_t)(strlen(text) + 3) / 4 * 4;
    const uint32_t size = 28 + length + (uint32_t)keys_size;
    char *bytes = malloc(size + 1);
    assert_non_null(bytes);
    memcpy(bytes, (uint32_t[]){0x46546C67, 2, size, length, 0x4E4F534A}, 20);
    snprintf(bytes + 20, length + 1, "%-*s", (int)length, text);
    memcpy(bytes + 20 + length, (uint32_t[]){(uint32_t)keys_size, 0x004E4942}, 8);
    memcpy(bytes + 28 + length, keys, keys_size);
    import_bytes("a.glb", bytes, size - cut, PLAIN);
    free(bytes);
}

static void a_glb_reads_the_same(void **state)
{
    (void)state;
    import_glb(with_buffer(""), KEYS, sizeof KEYS, 0);
    assert_imported("lunge", NULL, LUNGE);
    import_glb(with_buffer(""), KEYS, sizeof KEYS, 1);
    assert_refused(IMPORT_BAD_SYNTAX, "it is cut short");
}

static void the_rate_comes_from_the_keys(void **state)
{
    (void)state;
    float keys[sizeof KEYS / sizeof *KEYS];
    memcpy(keys, KEYS, sizeof keys);
    keys[0] = 0, keys[1] = 5.0F / 24;
    import_glb(with_buffer(""), keys, sizeof keys, 0);
    assert_imported("lunge", "fps", "24");
    assert_imported("lunge", "frames", "5");
    keys[1] = 0.1234F;
    import_glb(with_buffer(""), keys, sizeof keys, 0);
    assert_imported("lunge", "frames", "4");
    assert_contains(imported_findings(), "fit no usual frame rate");
    keys[0] = 1;
    import_glb(with_buffer(""), keys, sizeof keys, 0);
    assert_refused(IMPORT_BAD_CONTENT, "out of order");
}

/* A third of the way, it has made 7/27 of its change, and slopes of 9 add 0.1 s × 9 × 2/27. */
static void a_spline_follows_its_slopes(void **state)
{
    (void)state;
    const float keys[] = {0.1F, 0.2F, 9, 9, 9, 0, 0, 0, 9, 9, 9, 9, 9, 9, 2, 0, 4, 9, 9, 9};
    const char *text = text_replaced(with_buffer(""), "LINEAR", "CUBICSPLINE");
    text =
        text_replaced(text, "\"count\": 2, \"type\": \"VEC3\"", "\"count\": 6, \"type\": \"VEC3\"");
    text = text_replaced(text_replaced(text_replaced(text, ": 64", ": 80"), ": 64", ": 80"),
                         "rotation", "weights");
    import_glb(text, keys, sizeof keys, 0);
    assert_imported("lunge", "root",
                    "[[0,0,0], [-0.439,0.05,0.828], [-1.061,-0.05,2.172], [-1.5,0,3]]");
    assert_string_equal(imported_findings(), "");
}

/* The root's turn is quantised: 0 and then 90 degrees to its left, or to its right if signed. */
static void quantised_rotations_read_as_floats_do(void **state)
{
    (void)state;
    static const struct {
        int type;
        unsigned char bytes[16];
        const char *yaws;
    } ROTATIONS[] = {
        {5120, {0, 0, 0, 127, 0, 256 - 90, 0, 90}, "[0, 30, 60, 90]"},
        {5121, {0, 0, 0, 255, 0, 180, 0, 180}, "[0, -30, -60, -90]"},
        {5122, {[6] = 0xFF, 0x7F, [10] = 0x7E, 0xA5, [14] = 0x82, 0x5A}, "[0, 30, 60, 90]"},
        {5123, {[6] = 0xFF, 0xFF, [10] = 0x04, 0xB5, [14] = 0x04, 0xB5}, "[0, -30, -60, -90]"},
    };
    for (size_t i = 0; i < sizeof ROTATIONS / sizeof *ROTATIONS; i++) {
        float keys[sizeof KEYS / sizeof *KEYS];
        memcpy(keys, KEYS, sizeof keys);
        memcpy(keys + 8, ROTATIONS[i].bytes, sizeof ROTATIONS[i].bytes);
        const char *type =
            text_printf("32, \"normalized\": true, \"componentType\": %d", ROTATIONS[i].type);
        import_glb(text_replaced(with_buffer(""), "32, \"componentType\": 5126", type), keys,
                   sizeof keys, 0);
        const json_t *yaws = json_object_get(imported_definition("lunge"), "root_yaw");
        json_t *wanted = json_loads(ROTATIONS[i].yaws, 0, NULL);
        /* The last key has two equal parts, so it is a quarter turn however it was rounded. */
        for (size_t k = 0; k < 4; k++)
            assert_true(fabs(json_number_value(json_array_get(yaws, k)) -
                             json_number_value(json_array_get(wanted, k))) < (k < 3 ? 0.1 : 0.001));
        json_decref(wanted);
    }
}

static void a_sparse_accessor_replaces_some_zeros(void **state)
{
    (void)state;
    float keys[sizeof KEYS / sizeof *KEYS];
    memcpy(keys, KEYS, sizeof keys);
    const char *text = text_replaced(
        with_buffer(""), "\"bufferView\": 0, \"byteOffset\": 8,",
        "\"sparse\": {\"count\": 1, \"values\": {\"bufferView\": 0, \"byteOffset\": 20}, "
        "\"indices\": {\"bufferView\": 0, \"byteOffset\": 8, \"componentType\": 5121}},");
    memset(keys + 2, 1, 1);
    import_glb(text, keys, sizeof keys, 0);
    assert_imported("lunge", NULL, LUNGE);
    memset(keys + 2, 2, 1);
    import_glb(text, keys, sizeof keys, 0);
    assert_refused(IMPORT_BAD_CONTENT, "/accessors/1: this sparse accessor");
    import_glb(text_replaced(text, "\"byteOffset\": 20", "\"byteOffset\": 56"), keys, sizeof keys,
               0);
    assert_refused(IMPORT_BAD_CONTENT, "/animations/0/channels/0 has keys that lie outside");
    import_text("a.gltf", text_replaced(example(), "\"bufferView\": 0, \"byteOffset\": 8,", ""),
                PLAIN);
    assert_imported("lunge", "root", "[[0,0,0], [0,0,0], [0,0,0], [0,0,0]]");
}

/* The armature is mirrored in x and turns 90 degrees to its left. The root, 1 m in front of it,
 * lies in the mirror's plane, so it moves on a quarter circle to the left as if there were no
 * mirror. */
static void a_mirrored_node_keeps_its_mirror_when_it_is_animated(void **state)
{
    (void)state;
    const float keys[] = {0.1F, 0.2F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F};
    const char *text = text_replaced(with_buffer(""), "[0.75, 0.75, 0.75]", "[-1, 1, 1]");
    text = text_replaced(text, "\"node\": 1, \"path\": \"rotation\"",
                         "\"node\": 0, \"path\": \"rotation\"");
    text = text_replaced(text, "\"node\": 1", "\"node\": 2");
    text = text_replaced(text, "\"root\"", "\"root\", \"translation\": [0, 0, 1]");
    import_glb(text, keys, sizeof keys, 0);
    assert_imported("lunge", "root", "[[0,0,0], [-0.5,0,-0.134], [-0.866,0,-0.5], [-1,0,-1]]");
}

/* glTF forbids keys on a node that has a matrix, but some exporters write them. */
static void an_animated_matrix_is_read(void **state)
{
    (void)state;
    const char *text = text_replaced(example(), "\"root\"",
                                     "\"root\", \"matrix\": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]");
    import_text("a.gltf", text, PLAIN);
    assert_imported("lunge", NULL, LUNGE);
}

static void a_broken_transform_matters_only_above_the_root(void **state)
{
    (void)state;
    import_text("a.gltf", text_replaced(example(), "\"hips\"", "\"hips\", \"scale\": [null]"),
                PLAIN);
    assert_imported("lunge", NULL, LUNGE);
}

static void a_morph_counts_toward_the_length(void **state)
{
    (void)state;
    const char *text =
        text_replaced(example(), "\"VEC4\"}", "\"VEC4\"}, {\"min\": [0], \"max\": [1]}");
    text = text_replaced(text, "\"output\": 2}", "\"output\": 2}, {\"input\": 3}");
    text = text_replaced(
        text, "\"channels\": [",
        "\"channels\": [{\"sampler\": 2, \"target\": {\"node\": 2, \"path\": \"weights\"}},");
    import_text("a.gltf", text, PLAIN);
    assert_imported("lunge", "frames", "30");
    import_text("a.gltf", text_replaced(text, "\"min\": [0], ", ""), PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "channels/0 has times without a min and a max");
}

static void another_joints_keys_give_the_length(void **state)
{
    (void)state;
    import_text("a.gltf", file_read("tests/fuzz/seeds/import_gltf/quantised-length.gltf", NULL),
                PLAIN);
    assert_imported("slash", NULL, "{'fps': 30, 'frames': 30, 'events': []}");
}

static const char TRAVEL_ALONE[] =
    "{'fps': 30, 'frames': 3, 'events': [], 'root': [[0,0,0], [-0.5,0,1], [-1,0,2], [-1.5,0,3]]}";

static void hips_travel_and_leap_but_do_not_twist_or_bob(void **state)
{
    (void)state;
    import_text("a.gltf", file_read("tests/fuzz/seeds/import_gltf/hips-root.gltf", NULL), PLAIN);
    assert_imported("punch", NULL, "{'fps': 30, 'frames': 15, 'events': []}");
    assert_contains(imported_findings(), "\"mixamorig:Hips\", end turned by 100°");
    import_text("a.gltf", text_replaced(example(), "\"root\"", "\"Bip01 Pelvis\""), PLAIN);
    assert_imported("lunge", NULL, TRAVEL_ALONE);

    /* These hips rest at 1.5 m, so a leap starts at 1.65 m. They pass 1.5, 2.25, 3 and 3.75 m. */
    const char *raised =
        text_replaced(with_buffer(""), "\"root\"", "\"腰\", \"translation\": [0, 2, 0]");
    float keys[sizeof KEYS / sizeof *KEYS];
    memcpy(keys, KEYS, sizeof keys);
    keys[3] = 1.5F, keys[6] = 2.1F;
    import_glb(raised, keys, sizeof keys, 0);
    assert_imported("lunge", NULL, TRAVEL_ALONE);
    keys[3] = 2, keys[6] = 5;
    import_glb(raised, keys, sizeof keys, 0);
    assert_imported("lunge", "root", "[[0,0,0], [-0.5,0.6,1], [-1,1.35,2], [-1.5,2.1,3]]");
}

/* The example, with the keys on the node below its root. */
static const char *with_still_root(const char *name)
{
    const char *text = text_replaced(example(), "\"node\": 1", "\"node\": 2");
    return text_replaced(text_replaced(text, "\"node\": 1", "\"node\": 2"), "hips", name);
}

static void a_still_root_gives_way_to_the_joint_that_travels(void **state)
{
    (void)state;
    import_text("a.gltf", with_still_root("hips"), PLAIN);
    assert_imported("lunge", NULL, TRAVEL_ALONE);
    assert_contains(imported_findings(),
                    "\"root\" never moves, so root motion comes from \"hips\", "
                    "which travels up to 3.35 m; the root option");
    import_text("a.gltf", with_still_root("motion"), PLAIN);
    assert_imported("lunge", NULL, LUNGE);

    /* A root that turns is in use, whatever travels below it. */
    import_text("a.gltf", text_replaced(example(), "\"node\": 1", "\"node\": 2"), PLAIN);
    assert_imported("lunge", "root", "[[0,0,0], [0,0,0], [0,0,0], [0,0,0]]");
    assert_string_equal(imported_findings(), "");
}

static void the_root_option_chooses_the_joint(void **state)
{
    (void)state;
    import_text("a.gltf", with_still_root("motion"), (ImportOptions){.root = "root"});
    assert_imported("lunge", "root", "null");
    import_text("a.gltf", with_still_root("motion"), (ImportOptions){.root = "motion"});
    assert_imported("lunge", NULL, LUNGE);
    assert_string_equal(imported_findings(), "");
    import_text("a.gltf", example(), (ImportOptions){.root = "Hips"});
    assert_refused(IMPORT_BAD_OPTION,
                   "no joint \"Hips\"; did you mean \"hips\"? Its joints are \"root\", \"hips\"\n");
}

static void a_part_of_a_model_is_no_root(void **state)
{
    (void)state;
    const char *skinless = text_replaced(example(), "\"skins\"", "\"unused\"");
    import_text("a.gltf", text_replaced(skinless, "\"hips\"", "\"body\", \"mesh\": 0"), PLAIN);
    assert_imported("lunge", NULL, LUNGE);
    const char *turret = text_replaced(skinless, "\"Armature\"", "\"base\", \"mesh\": 0");
    import_text("a.gltf", turret, PLAIN);
    assert_imported("lunge", "root", "null");
    assert_contains(imported_findings(), "\"root\", is only a part of the model");
    import_text("a.gltf", turret, (ImportOptions){.root = "root"});
    assert_imported("lunge", NULL, LUNGE);

    /* The first skin may be a cape's. */
    import_text("a.gltf",
                text_replaced(example(), "\"skins\": [", "\"skins\": [{\"joints\": [2]},"), PLAIN);
    assert_imported("lunge", NULL, LUNGE);
}

static char *read_keys(void *context, const char *name, size_t *size)
{
    (void)context;
    assert_string_equal(name, "my keys.bin");
    char *bytes = malloc(*size = sizeof KEYS);
    assert_non_null(bytes);
    return memcpy(bytes, KEYS, sizeof KEYS);
}

static void another_file_is_read_only_when_the_caller_offers_to(void **state)
{
    (void)state;
    const ImportOptions offering = {.read_beside = read_keys};
    import_text("a.gltf", with_buffer(", \"uri\": \"my%20keys.bin\""), offering);
    assert_imported("lunge", NULL, LUNGE);

    const char *path = temp_file("keys.bin", "");
    file_write(path, KEYS, sizeof KEYS);
    const char *naming = with_buffer(text_printf(", \"uri\": \"%s\"", path));
    import_text("a.gltf", naming, PLAIN);
    assert_refused(IMPORT_BAD_CONTENT, "keys.bin is another file");
    import_text("a.gltf", naming, offering);
    assert_refused(IMPORT_BAD_CONTENT, "is not in the model's folder");
    import_text("a.gltf", with_buffer(", \"uri\": \"%2E%2E/keys.bin\""), offering);
    assert_refused(IMPORT_BAD_CONTENT, "is not in the model's folder");
}

static void a_broken_model_is_refused_with_its_place(void **state)
{
    (void)state;
    static const char *const CHANGES[][3] = {
        {"\"2.0\"", "\"1.0\"", "/asset/version"},
        {"\"animations\"", "\"unused\"", "/animations: the model has none"},
        {"\"hips\"", "\"hips\", \"children\": [0]", "/nodes/0: it is its own ancestor"},
        {"\"hips\"", "\"hips\", \"children\": [1]", "/nodes/2/children/0: that node has a parent"},
        {"\"node\": 1", "\"node\": 3", "/animations/0/channels/0 names a sampler or a node"},
        {"\"output\": 2", "\"output\": 1", "/animations/0/channels/1 names an accessor"},
        {"\"byteOffset\": 32", "\"byteOffset\": 36", "outside their buffer"},
        {"2, \"type\": \"VEC3\"", "1, \"type\": \"VEC3\"", "does not have a value for each time"},
        {"32, \"componentType\": 5126", "32, \"componentType\": 5122", "quantised"},
        {"8, \"componentType\": 5126", "8, \"normalized\": true, \"componentType\": 5122",
         "quantised"},
        {"\"byteLength\": 64}", "\"byteLength\": 64, \"byteStride\": 4}", "a byteStride between"},
        {"2, \"type\": \"VEC3\"", "2e9, \"type\": \"VEC3\"", "past 10,000,000 keys"},
        {"==\"}", "==\"}, {\"byteLength\": 8, \"extensions\": {\"EXT_meshopt_compression\": {}}}",
         "/buffers/1: it is compressed with meshopt"},
        {"[0.75,", "[null,", "the node \"Armature\" has a scale that is not 3 numbers"},
        {"LINEAR", "BEZIER", "/animations/0/channels/0 has an unknown interpolation"},
        {"1Pw==", "1", "/buffers/0: it is shorter than its byteLength"},
        {"base64,", "base64,!", "/buffers/0: it is not base64"},
    };
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        import_text("a.gltf", text_replaced(example(), CHANGES[i][0], CHANGES[i][1]), PLAIN);
        assert_refused(IMPORT_BAD_CONTENT, CHANGES[i][2]);
    }
    import_text("a.gltf", text_replaced(example(), "\"scene\": 0,", "\"scene\": ,"), PLAIN);
    assert_refused(IMPORT_BAD_SYNTAX, "3: it is neither GLB nor glTF's JSON");
}

static void assert_travels(const char *id, int frames, double x, double z)
{
    const json_t *root = json_object_get(imported_definition(id), "root");
    assert_imported(id, "fps", "30");
    assert_imported(id, "frames", text_printf("%d", frames));
    assert_int_equal(json_array_size(root), frames + 1);
    double end[3];
    assert_int_equal(
        json_unpack(json_array_get(root, (size_t)frames), "[FFF]", end, end + 1, end + 2), 0);
    assert_true(end[0] == x && end[1] == 0 && end[2] == z);
}

static void real_models_give_their_known_figures(void **state)
{
    (void)state;
    import_outside("gltf/Knight.glb", PLAIN);
    assert_int_equal(imported_count(), 76);
    assert_travels("Dodge_Backward", 12, 0, -0.65);
    assert_travels("Dodge_Forward", 12, 0, 0.25);
    assert_travels("Dodge_Left", 12, -0.5, 0);
    assert_travels("Dodge_Right", 12, 0.5, 0);
    assert_imported("1H_Melee_Attack_Chop", NULL, "{'fps': 30, 'frames': 32, 'events': []}");
    assert_imported("T-Pose", "frames", "1");

    import_outside("gltf/kaiju-animations.glb", PLAIN);
    assert_int_equal(imported_count(), 10);
    assert_travels("Walk RM", 100, 0, 1.504);
    assert_imported("Attack", "frames", "31");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(root_motion_is_mirrored_scaled_and_starts_at_the_first_key),
        cmocka_unit_test(what_the_format_allows_reads_the_same),
        cmocka_unit_test(a_glb_reads_the_same),
        cmocka_unit_test(the_rate_comes_from_the_keys),
        cmocka_unit_test(a_spline_follows_its_slopes),
        cmocka_unit_test(quantised_rotations_read_as_floats_do),
        cmocka_unit_test(a_sparse_accessor_replaces_some_zeros),
        cmocka_unit_test(a_mirrored_node_keeps_its_mirror_when_it_is_animated),
        cmocka_unit_test(an_animated_matrix_is_read),
        cmocka_unit_test(a_broken_transform_matters_only_above_the_root),
        cmocka_unit_test(a_morph_counts_toward_the_length),
        cmocka_unit_test(another_joints_keys_give_the_length),
        cmocka_unit_test(hips_travel_and_leap_but_do_not_twist_or_bob),
        cmocka_unit_test(a_still_root_gives_way_to_the_joint_that_travels),
        cmocka_unit_test(the_root_option_chooses_the_joint),
        cmocka_unit_test(a_part_of_a_model_is_no_root),
        cmocka_unit_test(another_file_is_read_only_when_the_caller_offers_to),
        cmocka_unit_test(a_broken_model_is_refused_with_its_place),
        cmocka_unit_test(real_models_give_their_known_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
