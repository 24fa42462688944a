/* The laws say little unless the packs make their mechanics happen. */
#include "api/report/report.h"
#include "tests/laws/pairs.h"
#include "tests/support/fight.h"
#include "tests/support/test.h"

enum { ALL_SHOWN = (1 << MECHANICS_IN_A_PACK) - 1 };

static bool event_matches(const World *world, const Event *event, json_t *pattern)
{
    const char *key = json_string_value(json_object_get(pattern, "type"));
    if (strcmp(event_texts[event->type].name, key) != 0)
        return false;
    json_t *written = report_event(world, event), *member;
    bool matches = true;
    json_object_foreach (pattern, key, member)
        matches &= json_equal(json_object_get(written, key), member);
    json_decref(written);
    return matches;
}

/* Returns a bit for each of the pack's mechanics that happens. */
static unsigned find_shown(const PairPack *pair)
{
    Pack *pack = fight_compile(pair->document, NULL);
    World *world = world_create(pack->match, WORLD_WATCHED);
    unsigned shown = 0;
    while (!world_over(world) && shown != ALL_SHOWN) {
        world_advance(world, TICK_NEVER);
        int32_t count;
        const Event *events = world_events(world, &count);
        for (int k = 0; count && k < MECHANICS_IN_A_PACK; k++) {
            json_t *pattern =
                json_object_get(json_object_get(pairs_mechanics(), pair->mechanics[k]), "shows");
            for (int32_t i = 0; i < count && !(shown >> k & 1); i++)
                shown |= (unsigned)event_matches(world, &events[i], pattern) << k;
        }
    }
    world_free(world);
    pack_free(pack);
    return shown;
}

/* For each mechanic, `meetings` has each that it met, and whether both ever happened then. */
static void note_meetings(json_t *meetings, const PairPack *pair, unsigned shown)
{
    for (int i = 0; i < MECHANICS_IN_A_PACK; i++) {
        if (!json_object_get(meetings, pair->mechanics[i]))
            json_object_set_new(meetings, pair->mechanics[i], json_object());
        json_t *partners = json_object_get(meetings, pair->mechanics[i]);
        for (int k = 0; k < MECHANICS_IN_A_PACK; k++)
            if (k != i && !json_is_true(json_object_get(partners, pair->mechanics[k])))
                json_object_set_new(partners, pair->mechanics[k],
                                    json_boolean(shown >> i & shown >> k & 1));
    }
}

/* One mechanic may stop another, as a stun does a dash, so not all happen every time. */
static void every_pair_meets_and_every_mechanic_happens(void **state)
{
    (void)state;
    json_t *meetings = json_object(), *partners, *happened;
    for (int seed = 1; seed <= pairs_pack_count(); seed++) {
        const PairPack pair = pair_pack((uint64_t)seed, "");
        note_meetings(meetings, &pair, find_shown(&pair));
        json_decref(pair.document);
    }
    const size_t others = json_object_size(pairs_mechanics()) - 1;
    size_t in_all = 0;
    const char *name, *partner;
    json_object_foreach (meetings, name, partners) {
        assert_int_equal(json_object_size(partners), others);
        size_t together = 0;
        json_object_foreach (partners, partner, happened)
            together += json_is_true(happened);
        if (together < others / 2)
            fail_msg("%s happens together with only %zu of %zu mechanics", name, together, others);
        in_all += together;
    }
    const double share = (double)in_all / (double)(others * (others + 1));
    print_message("both mechanics happen for %.1f%% of the pairs\n", 100 * share);
    assert_true(share > 0.9);
    json_decref(meetings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_meets_and_every_mechanic_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
