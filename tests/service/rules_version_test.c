/* RULES_VERSION must go up whenever a pack plays differently, or stored work would pass for this
 * release's. pinned_fights.json has the result's hash for each fight of the examples, the worked
 * cases and the packs of 1.0.0. A fight is known by a hash of its pack, so editing or adding one
 * changes no pin.
 *
 * `make pins` writes the file anew. It refuses while a pinned fight differs under the same
 * RULES_VERSION; if no release has had that version yet, delete the file first. */
#include "api/pack/compile.h"
#include "core/base/hash.h"
#include "tests/cases/case.h"
#include "tests/service/support/values.h"
#include "tests/support/fight.h"

#include <glob.h>
#include <inttypes.h>

#define PINS "tests/service/pinned_fights.json"
#define RELEASE "tests/service/releases/1.0.0"

static json_t *hash_json(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

/* Adds {"name", "hash"} under the hash of what the fight uses. */
static void play(json_t *fights, const char *name, const json_t *document, const char *scenario)
{
    Problems problems = {.errors_only = true};
    const Library library = library_of(document);
    Pack *pack = NULL;
    const json_t *used = kept(
        pack_resolve(kept(json_pack("{ss}", "scenario", scenario)), &library, &pack, &problems));
    if (!pack)
        fail_msg("%s does not compile", name);
    World *world = world_create(pack->match, 0);
    world_run(world, TICK_NEVER);
    const json_t *key = kept(hash_json(hash_text(0, dumped(used))));
    json_object_set_new(
        fights, json_string_value(key),
        json_pack("{ss so}", "name", name, "hash", hash_json(world_result(world).history)));
    world_free(world);
    pack_free(pack);
    problems_free(&problems);
}

static void play_every_scenario(json_t *fights, const char *name, const json_t *document)
{
    const char *id;
    const json_t *scenario;
    json_object_foreach (json_object_get(document, "scenarios"), id, scenario) {
        play(fights, text_printf("%s: %s", name, id), document, id);
    }
}

static json_t *play_all(void)
{
    json_t *fights = kept(json_object());
    glob_t packs;
    assert_int_equal(glob("examples/*/pack.yaml", 0, NULL, &packs), 0);
    assert_int_equal(glob(RELEASE "/pack.json", GLOB_APPEND, NULL, &packs), 0);
    for (size_t i = 0; i < packs.gl_pathc; i++)
        play_every_scenario(fights, packs.gl_pathv[i],
                            kept(fight_parse(file_read(packs.gl_pathv[i], NULL))));
    globfree(&packs);

    const json_t *small = kept(json_load_file(RELEASE "/small-packs.json", 0, NULL));
    for (size_t i = 0; i < json_array_size(small); i++)
        play_every_scenario(fights, text_printf("small pack %zu of 1.0.0", i),
                            json_array_get(small, i));

    const char *name;
    const json_t *predicted;
    json_t *cases = kept(case_load_all());
    json_object_foreach (cases, name, predicted) {
        const char *scenario = json_string_value(json_object_get(predicted, "scenario"));
        play(fights, name, json_object_get(predicted, "pack"), scenario ? scenario : "case");
    }
    return fights;
}

/* Fails if a pinned fight has changed, and gives how many are pinned. */
static size_t check_pins(const json_t *pins, json_t *fights)
{
    size_t pinned = 0, changed = 0;
    const char *key;
    const json_t *fight;
    json_object_foreach (fights, key, fight) {
        const json_t *pin = json_object_get(json_object_get(pins, "fights"), key);
        pinned += pin != NULL;
        if (pin && !json_equal(pin, json_object_get(fight, "hash")) && ++changed <= 10)
            print_error("plays differently: %s\n", text_at(fight, "name"));
    }
    if (changed)
        fail_msg("%zu fights have changed: raise RULES_VERSION in core/world/world.h, and run "
                 "`make pins`",
                 changed);
    return pinned;
}

static bool are_of_these_rules(const json_t *pins)
{
    return json_integer_value(json_object_get(pins, "rules_version")) == RULES_VERSION;
}

static void no_fight_changes_under_one_rules_version(void **state)
{
    (void)state;
    const json_t *pins = kept(json_load_file(PINS, 0, NULL));
    if (!are_of_these_rules(pins))
        fail_msg("the pins are not those of RULES_VERSION %d: run `make pins`", RULES_VERSION);
    json_t *fights = play_all();
    if (check_pins(pins, fights) < json_object_size(fights) * 3 / 4)
        fail_msg("over a quarter of the fights have no pin: run `make pins`");
}

static void write_pins(void **state)
{
    (void)state;
    const json_t *old = kept(json_load_file(PINS, 0, NULL));
    json_t *fights = play_all();
    if (are_of_these_rules(old))
        check_pins(old, fights);
    json_t *hashes = json_object();
    const char *key;
    const json_t *fight;
    json_object_foreach (fights, key, fight) {
        json_object_set(hashes, key, json_object_get(fight, "hash"));
    }
    const json_t *pins =
        kept(json_pack("{si so}", "rules_version", RULES_VERSION, "fights", hashes));
    assert_int_equal(json_dump_file(pins, PINS, JSON_INDENT(1) | JSON_SORT_KEYS), 0);
}

int main(int count, char **arguments)
{
    const bool writes = count > 1 && strcmp(arguments[1], "--write") == 0;
    const struct CMUnitTest writing[] = {cmocka_unit_test(write_pins)};
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_fight_changes_under_one_rules_version)};
    return writes ? cmocka_run_group_tests(writing, NULL, NULL)
                  : cmocka_run_group_tests(tests, NULL, NULL);
}
