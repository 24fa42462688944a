/* The laws say little unless the packs make their mechanics happen. */
#include "api/report/report.h"
#include "tests/laws/pairs.h"
#include "tests/support/fight.h"
#include "tests/support/test.h"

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

static void find_shown(const PairPack *pair, bool shown[2])
{
    Pack *pack = fight_compile(pair->document, NULL);
    World *world = world_create(pack->match, WORLD_WATCHED);
    json_t *patterns[2];
    for (int i = 0; i < 2; i++)
        patterns[i] =
            json_object_get(json_object_get(pairs_mechanics(), pair->mechanics[i]), "shows");
    while (!world_over(world) && !(shown[0] && shown[1])) {
        world_advance(world, TICK_NEVER);
        int32_t count;
        const Event *events = world_events(world, &count);
        for (int32_t i = 0; i < 2 * count; i++)
            shown[i % 2] = shown[i % 2] || event_matches(world, &events[i / 2], patterns[i % 2]);
    }
    world_free(world);
    pack_free(pack);
}

static void count_up(json_t *counts, const char *key, bool by)
{
    json_object_set_new(counts, key,
                        json_integer(json_integer_value(json_object_get(counts, key)) + by));
}

/* One mechanic often stops the other, as a stun does a dash, and that is a meeting too. */
static void every_pair_meets_and_every_mechanic_happens(void **state)
{
    (void)state;
    json_t *happened = json_object(), *partners = json_object(), *count;
    int together = 0;
    for (int seed = 1; seed <= pairs_count(); seed++) {
        const PairPack pair = pair_pack((uint64_t)seed, "");
        bool shown[2] = {false, false};
        find_shown(&pair, shown);
        together += shown[0] && shown[1];
        for (int i = 0; i < 2; i++) {
            count_up(happened, pair.mechanics[i], shown[i]);
            if (!json_object_get(partners, pair.mechanics[i]))
                json_object_set_new(partners, pair.mechanics[i], json_object());
            count_up(json_object_get(partners, pair.mechanics[i]), pair.mechanics[!i], true);
        }
        json_decref(pair.document);
    }
    print_message("both happen in %d of %d packs: %s\n", together, pairs_count(),
                  fight_text(happened));
    const size_t mechanics = json_object_size(pairs_mechanics());
    const char *name;
    json_object_foreach (happened, name, count) {
        assert_int_equal(json_object_size(json_object_get(partners, name)), mechanics);
        if ((size_t)json_integer_value(count) < mechanics / 2)
            fail_msg("%s happens in fewer than half of its packs", name);
    }
    assert_true(together > 0.8 * pairs_count());
    json_decref(happened);
    json_decref(partners);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_meets_and_every_mechanic_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
