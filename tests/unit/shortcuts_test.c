/* Cruising and the grid, on fights long and open enough to use them, change no result. */
#include "api/report/report.h"
#include "tests/support/fight.h"
#include "tests/support/test.h"

enum { BYSTANDERS = 20 };

static json_t *load_fights(void)
{
    json_t *document = json_load_file("tests/bench/fights.json", 0, NULL);
    assert_non_null(document);
    return document;
}

static json_t *result_of(const Pack *pack, unsigned flags, uint64_t seed)
{
    World *world = world_create(pack, flags);
    assert_non_null(world);
    world_reset(world, seed);
    world_run(world, TICK_NEVER);
    json_t *result = report_result(world);
    world_free(world);
    return result;
}

static void expect_same(json_t *one, json_t *other)
{
    assert_string_equal(fight_text(one), fight_text(other));
    json_decref(one);
    json_decref(other);
}

static void cruising_ends_where_stepping_does(void **state)
{
    (void)state;
    json_t *document = load_fights();
    for (int teams = 0; teams < 2; teams++) {
        Pack *pack = fight_compile(document, teams ? "teamfight" : "duel");
        for (uint64_t seed = 0; seed < (teams ? 10 : 100); seed++)
            expect_same(result_of(pack, 0, seed), result_of(pack, WORLD_EXHAUSTIVE, seed));
        pack_free(pack);
    }
    json_decref(document);
}

/* The hash has every actor in it, so it goes with the bystanders. */
static json_t *without_bystanders(json_t *result)
{
    const char *id;
    json_t *actors = json_object_get(result, "actors"), *actor;
    void *next;
    json_object_foreach_safe (actors, next, id, actor)
        if (id[0] == 'z')
            json_object_del(actors, id);
    json_object_del(result, "hash");
    return result;
}

/* Props that take no part make the ten a crowd. */
static void the_grid_finds_whom_a_full_search_does(void **state)
{
    (void)state;
    json_t *document = load_fights();
    Pack *few = fight_compile(document, "teamfight");
    json_t *props = json_array();
    for (int i = 0; i < BYSTANDERS; i++)
        json_array_append_new(props, json_pack("{so s{s{si} s{}} s[iii]}", "id",
                                               json_sprintf("z%d", i), "character", "attributes",
                                               "hp", 1, "object", "position", 40, 0, i));
    json_object_set_new(json_object_get(json_object_get(document, "scenarios"), "teamfight"),
                        "arena", json_pack("{so}", "objects", props));
    Pack *crowd = fight_compile(document, "teamfight");
    for (uint64_t seed = 0; seed < 10; seed++)
        expect_same(without_bystanders(result_of(crowd, 0, seed)),
                    without_bystanders(result_of(few, 0, seed)));
    pack_free(crowd);
    pack_free(few);
    json_decref(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cruising_ends_where_stepping_does),
        cmocka_unit_test(the_grid_finds_whom_a_full_search_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
