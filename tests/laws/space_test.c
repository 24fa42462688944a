/* A fight goes the same in an arena that is mirrored, turned and shifted. */
#include "tests/laws/likeness.h"
#include "tests/laws/pairs.h"
#include "tests/laws/transform.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

/* A nudge is more than the nanometre to which pushes are rounded, and far less than is tolerated.
 */
#define NUDGE 1e-8

enum { NUDGES = 24 };

/* A fan's shots are fired from left to right, and that order settles their ties. */
static bool has_a_fan(json_t *value)
{
    bool found = json_object_get(value, "spread");
    const char *key;
    size_t index;
    json_t *member;
    json_object_foreach (value, key, member)
        found = found || has_a_fan(member);
    json_array_foreach (value, index, member)
        found = found || has_a_fan(member);
    return found;
}

/* Solids and water lie along the axes, so an arena with them turns only by right angles. */
static Isometry draw_isometry(const json_t *document, uint64_t *state)
{
    const bool boxed = json_object_get(pair_scenario(document), "arena");
    const int step = random_below(state, 2) || boxed ? 90 : 1;
    Isometry isometry = {.mirrored = random_below(state, 2) && !has_a_fan((json_t *)document)};
    isometry.turn = (double)(step * random_below(state, 360 / step));
    isometry.shift.x = (double)random_below(state, 33) - 16;
    isometry.shift.z = (double)random_below(state, 33) - 16;
    return isometry;
}

/* Rounding is to blame for a difference that has grown from it tick by tick, and for one that a
 * nudge of either fight brings about as soon. A fault comes at once, and no nudge moves it. */
static bool hangs_on_rounding(const json_t *const documents[2], const Difference *found,
                              uint64_t *state)
{
    if (found->drift > NUDGE)
        return true;
    for (int i = 0; i < NUDGES; i++) {
        const json_t *document = documents[i % 2];
        json_t *nudged = pack_nudged(document, NUDGE, state);
        arena_nudge(nudged, NUDGE, state);
        const Difference difference = documents_difference(document, nudged, &(Likeness){0});
        if (difference.text && difference.tick <= found->tick)
            return true;
    }
    return false;
}

static const char *the_axes_change_nothing(const json_t *document)
{
    uint64_t state = random_series(pair_seed(document));
    const Isometry isometry = draw_isometry(document, &state);
    json_t *twin = pack_transformed(document, &isometry);
    const Difference difference =
        documents_difference(document, json_incref(twin), &(Likeness){.isometry = isometry});
    /* An exact tie between left and right goes by the seed, which no mirror turns round. */
    const bool excused = difference.text && ((isometry.mirrored && document_draws_luck(document)) ||
                                             hangs_on_rounding((const json_t *[]){document, twin},
                                                               &difference, &state));
    json_decref(twin);
    if (!difference.text || excused)
        return excused ? pair_left_out() : NULL;
    return text_printf("%sturned by %g and shifted by [%g, 0, %g], %s",
                       isometry.mirrored ? "mirrored, " : "", isometry.turn, isometry.shift.x,
                       isometry.shift.z, difference.text);
}

static void no_place_or_direction_is_special(void **state)
{
    (void)state;
    pairs_check(the_axes_change_nothing, "", 0.05);
}

static void none_is_special_in_any_pack(void **state)
{
    (void)state;
    found_check(the_axes_change_nothing, "space");
    random_pack_check(the_axes_change_nothing, "", 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_place_or_direction_is_special),
        cmocka_unit_test(none_is_special_in_any_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
