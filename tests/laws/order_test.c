/* Nobody goes first: other ids, other teams' names and another order give the same fight. */
#include "tests/laws/likeness.h"
#include "tests/laws/pairs.h"
#include "tests/support/fight.h"
#include "tests/support/test.h"

/* A rank before each name changes the order of the names, and leaves the name to be read. */
static void rename_member(json_t *object, const char *key, const json_t *ranks)
{
    const char *name = json_string_value(json_object_get(object, key));
    if (name)
        json_object_set_new(
            object, key,
            json_sprintf("%c%s", (int)json_integer_value(json_object_get(ranks, name)), name));
}

static json_t *draw_ranks(const json_t *scenario, uint64_t state)
{
    const bool reversed = random_below(&state, 2);
    json_t *ranks = json_pack("{si si}", "red", 'a', "blue", 'b'), *actor;
    size_t index;
    json_array_foreach (json_object_get(scenario, "actors"), index, actor)
        json_object_set_new(
            ranks, json_string_value(json_object_get(actor, "id")),
            json_integer('z' - (json_int_t)(reversed ? index : random_below(&state, 26))));
    return ranks;
}

/* The inputs are listed anew, the last actor's first. One actor's own keep their order. */
static json_t *renamed(const json_t *document)
{
    json_t *twin = json_deep_copy(document), *scenario = pair_scenario(twin);
    json_t *ranks = draw_ranks(scenario, random_series(pair_seed(twin))), *inputs = json_array(),
           *input;
    const json_t *actors = json_object_get(scenario, "actors");
    size_t index;
    for (size_t left = json_array_size(actors); left-- > 0;) {
        json_t *actor = json_array_get(actors, left);
        json_array_foreach (json_object_get(scenario, "inputs"), index, input)
            if (json_equal(json_object_get(input, "actor"), json_object_get(actor, "id")))
                json_array_append(inputs, input);
        rename_member(actor, "id", ranks);
        rename_member(actor, "team", ranks);
    }
    json_array_foreach (inputs, index, input) {
        rename_member(input, "actor", ranks);
        rename_member(input, "target", ranks);
    }
    json_object_set_new(scenario, "inputs", inputs);
    json_decref(ranks);
    return twin;
}

/* Luck and exact ties follow the id. So the twin's actors get their old ids back once the new ones
 * have put them in order, and no pack has to be left out. A fight that reports no luck must also
 * go the same on another seed, which is all that another id changes. */
static const char *order_changes_nothing(const json_t *document)
{
    json_t *other = renamed(document);
    Pack *pack = fight_compile(document, NULL), *twin = fight_compile(other, NULL);
    for (int32_t i = 0; i < twin->match->actors.count; i++)
        twin->match->actors.items[i].id++;
    twin->match->seed += !fight_draws_luck(pack);
    const char *fault = fights_difference(pack, twin, &(Likeness){0}).text;
    pack_free(pack);
    pack_free(twin);
    json_decref(other);
    return fault;
}

static void nobody_goes_first(void **state)
{
    (void)state;
    pairs_check(order_changes_nothing, "", 0);
}

static void nobody_goes_first_in_any_pack(void **state)
{
    (void)state;
    found_check(order_changes_nothing, "order");
    random_pack_check(order_changes_nothing, "sure_shields", 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_goes_first),
        cmocka_unit_test(nobody_goes_first_in_any_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
