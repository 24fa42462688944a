/* Tables through the built program: published ones measure as they say, and one that is imported
 * again keeps what was added by hand. */
#include "api/import/table/sheet.h"
#include "tests/service/support/instance.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>

/* Where a published table has each figure. */
typedef struct Layout {
    const char *file, *id_prefix;
    char separator;
    int startup, active, recovery, damage, on_hit, on_block;
} Layout;

typedef struct Tally {
    int timed; /* Rows that have a startup and a recovery. */
    int imported, damages, advantages;
} Tally;

static bool has_number(const char *cell)
{
    return strpbrk(cell, "0123456789") != NULL;
}

static double first_number(const char *cell)
{
    return strtod(cell + strcspn(cell, "+-0123456789"), NULL);
}

static double sum_of(const char *cell)
{
    double sum = 0;
    for (char *end; has_number(cell); cell = end)
        sum += (double)strtol(strpbrk(cell, "0123456789"), &end, 10);
    return sum;
}

static double figure(const json_t *measured, const char *name)
{
    assert_true(json_is_number(json_object_get(measured, name)));
    return json_number_value(json_object_get(measured, name));
}

static void expect_figure(const char *id, const json_t *measured, const char *name, double wanted)
{
    if (figure(measured, name) != wanted)
        fail_msg("%s: %s is %g, and the table says %g", id, name, figure(measured, name), wanted);
}

/* A cell must be measured as it is written, unless the import said that it did not read it. */
static bool was_read(const char *warnings, const char *id, const char *field, const char *cell)
{
    const char *quoted = text_printf("\"%s\": %s \"%s\" is ", id, field, cell);
    const char *warning = strstr(warnings, quoted);
    return has_number(cell) && (!warning || strncmp(warning + strlen(quoted), "read", 4) == 0);
}

static void check_row(const Layout *layout, const SheetRow *row, const json_t *all,
                      const char *warnings, Tally *tally)
{
    const char *id = text_printf("%s%s", layout->id_prefix, row_cell(row, 0));
    const char *startup = row_cell(row, layout->startup), *active = row_cell(row, layout->active);
    const char *recovery = row_cell(row, layout->recovery), *damage = row_cell(row, layout->damage);
    const json_t *measured = json_object_get(all, id);
    if (!has_number(startup) || !has_number(recovery)) {
        /* Whatever else comes in has no frames but its total. */
        assert_true(!measured || json_is_null(json_object_get(measured, "startup")));
        return;
    }
    tally->timed++;
    if (!measured)
        return;
    tally->imported++;
    expect_figure(id, measured, "first_active", first_number(startup));
    expect_figure(id, measured, "recovery", first_number(recovery));
    if (has_number(active))
        expect_figure(id, measured, "active", sum_of(active));
    else if (strspn(startup, "i0123456789") == strlen(startup))
        expect_figure(id, measured, "active", 1);
    if (was_read(warnings, id, "damage", damage)) {
        expect_figure(id, measured, "damage", sum_of(damage));
        tally->damages++;
    }
    const char *const names[] = {"on_hit", "on_block"};
    const char *const cells[] = {row_cell(row, layout->on_hit), row_cell(row, layout->on_block)};
    for (int i = 0; i < 2; i++) {
        if (was_read(warnings, id, names[i], cells[i])) {
            expect_figure(id, measured, names[i], first_number(cells[i]));
            tally->advantages++;
        }
    }
}

static Tally measure(const Layout *layout)
{
    const char *path = outside_data(layout->file);
    const Outcome import = SPAR("import", path, "--startup", "first-active");
    const Outcome frames = SPAR("frames", temp_file("pack.json", import.out), "--json");
    assert_int_equal(frames.status, 0);
    json_t *measured = json_loads(frames.out, 0, NULL);
    size_t size;
    const char *bytes = file_read(path, &size);
    Sheet sheet = sheet_open(bytes, size, layout->separator);
    Tally tally = {0};
    SheetRow row = {0};
    while (sheet_next(&sheet, &row))
        check_row(layout, &row, measured, import.err, &tally);
    row_free(&row);
    json_decref(measured);
    return tally;
}

static void street_fighter_v_measures_as_published(void **state)
{
    (void)state;
    const Tally tally =
        measure(&(Layout){"frame-data/sfv-s1-ryu.csv", "", ',', .startup = 2, .active = 3,
                          .recovery = 4, .on_hit = 5, .on_block = 6, .damage = 7});
    assert_int_equal(tally.timed, 47);
    assert_int_equal(tally.imported, 47);
    assert_int_equal(tally.damages, 46); /* The other is a parry. */
    assert_true(tally.advantages > tally.imported);
}

static void tekken_measures_as_published(void **state)
{
    (void)state;
    const Tally tally =
        measure(&(Layout){"frame-data/tekken8-jin.csv", "jin.", ';', .damage = 2, .startup = 3,
                          .on_block = 4, .on_hit = 5, .recovery = 11, .active = -1});
    assert_int_equal(tally.timed, 113);
    assert_int_equal(tally.imported, 113);
    assert_int_equal(tally.damages, 112); /* The other is "[12;12]". */
    assert_true(tally.advantages > tally.imported);
}

#define HEADER "move,startup,active,recovery,damage,on hit\n"

static void the_service_updates_a_stored_skill(void **state)
{
    EXPECT(200, *state, "POST", "/v1/import?name=m.csv&startup=first-active",
           HEADER "poke,4,3,7,30,+2\n");
    json_t *poke = EXPECT(200, *state, "GET", "/v1/skills/poke");
    json_object_set_new(poke, "cooldown", json_integer(20));
    json_t *timeline = json_object_get(poke, "timeline");
    json_object_set_new(json_array_get(timeline, 0), "shape",
                        json_pack("{sssi}", "kind", "sphere", "radius", 2));
    json_array_append_new(timeline, json_pack("{sssisi}", "type", "armor", "from", 4, "to", 6));
    char *edited = json_dumps(poke, 0);
    EXPECT(200, *state, "PUT", "/v1/skills/poke", edited);
    free(edited);

    const char *path = "/v1/import?name=m.csv", *table = HEADER "poke,6,3,7,35,+2\n";
    const char *updated = "{'cooldown': 20, 'startup': 5, 'timeline': [{'damage': 35, 'shape': "
                          "{'radius': 2}}, {'from': 6, 'to': 8}]}";
    assert_has(value_at(EXPECT(200, *state, "POST", text_printf("%s&store=false", path), table),
                        "pack.skills.poke"),
               updated);
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/poke"), "{'startup': 3}");
    assert_has(EXPECT(200, *state, "POST", path, table),
               "{'definitions': [{'change': 'updated'}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/poke"), updated);
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/poke/frame-data"),
               "{'first_active': 6, 'damage': 35, 'on_hit': 2}");
    assert_has(EXPECT(200, *state, "POST", path, table),
               "{'definitions': [{'change': 'unchanged'}]}");

    assert_has(EXPECT(200, *state, "POST", "/v1/import?name=m.csv&encoding=GBK",
                      "move,total\n\xD5\xB6\xBB\xF7,9\n"),
               "{'definitions': [{'id': '斩击'}]}");
    EXPECT(400, *state, "POST", "/v1/import?name=m.csv&encoding=runes", table);
}

static void the_command_updates_a_pack(void **state)
{
    (void)state;
    const char *pack = temp_file(
        "pack.yaml", "skills:\n"
                     "  poke: {fps: 60, startup: 4, active: 3, recovery: 7, cooldown: 20,\n"
                     "         timeline: [{type: hit, during: active, damage: 30}]}\n"
                     "characters:\n  monk: {attributes: {hp: 9}, skills: [poke]}\n");
    const char *table = temp_file("m.csv", HEADER "poke,5,3,7,35,\nkick,9,2,20,70,\n");
    const Outcome outcome = SPAR("import", table, "--into", pack);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "2 skills imported");
    json_t *updated = json_loads(outcome.out, 0, NULL);
    assert_has(updated,
               "{'skills': {'poke': {'startup': 5, 'cooldown': 20, 'timeline': [{'damage': 35}]}, "
               "'kick': {'startup': 9}}, 'characters': {'monk': {'skills': ['poke']}}}");
    json_decref(updated);

    const Outcome broken = SPAR("import", table, "--into", temp_file("empty.json", ""));
    assert_int_equal(broken.status, 1);
    assert_string_equal(broken.out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(street_fighter_v_measures_as_published),
        cmocka_unit_test(tekken_measures_as_published),
        TEST_WITH_SERVICE(the_service_updates_a_stored_skill),
        cmocka_unit_test(the_command_updates_a_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
