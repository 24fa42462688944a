#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <stdbool.h>

static const char *valid_pack_from(Outcome outcome)
{
    assert_int_equal(outcome.status, 0);
    const char *path = temp_file("pack.json", outcome.out);
    assert_int_equal(SPAR("validate", path).status, 0);
    return path;
}

static void a_table_becomes_a_pack_and_its_faults_go_to_standard_error(void **state)
{
    (void)state;
    const Outcome outcome =
        SPAR("import", "examples/import/moves.csv", "--startup", "first-active", "--column",
             "description=Level", "--column", "damage=", "--fps", "30");
    valid_pack_from(outcome);
    assert_contains(outcome.out, "\"description\": \"low\"");
    assert_contains(outcome.out, "\"fps\": 30");
    assert_null(strstr(outcome.out, "\"damage\""));
    assert_contains(outcome.err, "examples/import/moves.csv:5: warning: \"dive kick\" is left out");
    assert_contains(outcome.err, "3 skills imported, 1 left out\n");
}

static void bad_usage_and_bad_input_have_their_own_status(void **state)
{
    (void)state;
    assert_int_equal(SPAR("import").status, 2);
    assert_int_equal(SPAR("import", "examples/import/moves.csv", "--fps", "fast").status, 2);
    assert_contains(SPAR("import", "--help").out, "spar import moves.csv");
    const Outcome absent = SPAR("import", "absent.csv");
    assert_int_equal(absent.status, 1);
    assert_contains(absent.err, "absent.csv: cannot be read");
    const Outcome empty = SPAR("import", temp_file("empty.csv", ""));
    assert_int_equal(empty.status, 1);
    assert_string_equal(empty.out, "");
}

static void a_pack_is_checked_and_printed(void **state)
{
    (void)state;
    const Outcome sound = SPAR("import", temp_file("a.yaml", "skills:\n  jab: {frames: 9}\n"));
    valid_pack_from(sound);
    assert_contains(sound.out, "\"frames\": 9");
    const Outcome broken = SPAR("import", temp_file("a.yaml", "skills:\n  jab: {frmes: 9}\n"));
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "a.yaml:2:9: ");
}

static void a_gltf_finds_its_buffer_beside_it(void **state)
{
    (void)state;
    const char *folder = temp_folder(), *path = text_printf("%s/a.gltf", folder);
    const char *example = file_read("examples/import/lunge.gltf", NULL);
    const char *text =
        text_printf("%.*sa.bin\"}]}", (int)(strstr(example, "data:") - example), example);
    file_write(path, text, strlen(text));
    assert_contains(SPAR("import", path).err, "/buffers/0: a.bin cannot be read");

    const float keys[16] = {0, 1, 0, 0, 0, 0, 0, 10, 0, 0, 0, 1, 0, 0, 0, 1};
    file_write(text_printf("%s/a.bin", folder), keys, sizeof keys);
    const Outcome outcome = SPAR("import", path);
    valid_pack_from(outcome);
    assert_contains(outcome.out, "7.5");
}

static void every_real_file_gives_a_valid_pack(void **state)
{
    (void)state;
    static const char *const FILES[] = {
        "frame-data/sfv-s1-ryu.csv",
        "frame-data/tekken8-jin.csv",
        "frame-data/fightingice-zen-Motion.csv",
        "unity/Sprinting Forward Roll.anim",
        "unity/LeftPunch.anim",
        "unity/Cross Punch.anim",
        "unity/RPG-Character@2Hand-Sword-Attack2.FBX.meta",
        "gltf/Knight.glb",
        "gltf/kaiju-animations.glb",
    };
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++)
        valid_pack_from(SPAR("import", outside_data(FILES[i])));
}

static bool is_as_published(const json_t *skill, const json_t *measured, const char *field)
{
    const char *cell = json_string_value(json_object_get(json_object_get(skill, "meta"), field));
    const json_t *figure = json_object_get(measured, field);
    assert_non_null(cell);
    return json_is_number(figure) &&
           json_number_value(figure) == strtod(cell + strcspn(cell, "+-0123456789"), NULL);
}

/* Simulates each move of a table, and counts those that have both of its published advantages. */
static int count_as_published(const char *table, size_t rows)
{
    const Outcome import = SPAR("import", table, "--startup", "first-active");
    const Outcome frames = SPAR("frames", valid_pack_from(import), "--json");
    json_t *pack = json_loads(import.out, 0, NULL), *measured = json_loads(frames.out, 0, NULL);
    assert_int_equal(json_object_size(measured), rows);
    int count = 0;
    const char *id;
    json_t *skill;
    json_object_foreach (json_object_get(pack, "skills"), id, skill)
        count += is_as_published(skill, json_object_get(measured, id), "on_hit") &&
                 is_as_published(skill, json_object_get(measured, id), "on_block");
    json_decref(pack);
    json_decref(measured);
    return count;
}

static void derived_stun_gives_the_advantage_back_in_a_fight(void **state)
{
    (void)state;
    assert_int_equal(count_as_published("examples/import/moves.csv", 3), 3);
}

static void street_fighter_6_has_its_published_advantages(void **state)
{
    (void)state;
    /* In the other 13, the table's own stun and advantage disagree. */
    assert_in_range(count_as_published(outside_data("frame-data/sf6.csv"), 186), 173, 186);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_becomes_a_pack_and_its_faults_go_to_standard_error),
        cmocka_unit_test(bad_usage_and_bad_input_have_their_own_status),
        cmocka_unit_test(a_pack_is_checked_and_printed),
        cmocka_unit_test(a_gltf_finds_its_buffer_beside_it),
        cmocka_unit_test(every_real_file_gives_a_valid_pack),
        cmocka_unit_test(derived_stun_gives_the_advantage_back_in_a_fight),
        cmocka_unit_test(street_fighter_6_has_its_published_advantages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
