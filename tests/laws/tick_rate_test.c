/* A fight comes out the same at any tick rate, unless less than a tick decides something in it. */
#include "tests/laws/pairs.h"
#include "tests/laws/transform.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

enum { ACTORS_MAX = 8, FINE_RATE = 240, JITTERS = 400 };

/* How far a sprint goes in two ticks of the stage's 30 a second. */
#define STRIDE 0.5

/* A summon counts toward its summoner. */
typedef struct Summary {
    int32_t actors;
    int32_t casts[ACTORS_MAX], hits[ACTORS_MAX][ACTORS_MAX];
    Amount damage[ACTORS_MAX][ACTORS_MAX];
    Vec places[ACTORS_MAX];
} Summary;

static int32_t owner_of(const World *world, int32_t actor)
{
    const int32_t summoner = world_actor(world, actor).summoner;
    return summoner == NONE ? actor : summoner;
}

static void count_event(Summary *summary, const World *world, const Event *event)
{
    if (event->type == EVENT_SKILL_START)
        summary->casts[owner_of(world, event->actor)]++;
    if (event->type == EVENT_HIT)
        summary->hits[owner_of(world, event->actor)][owner_of(world, event->target)]++;
    if (event->type == EVENT_DAMAGE)
        summary->damage[owner_of(world, event->actor)][owner_of(world, event->target)] +=
            event->damage.amount;
}

static Summary summary_at(const json_t *document, int tick_rate)
{
    json_t *timed = pack_overlaid(
        document, json_pack("{s{si ss}}", "fight", "tick_rate", tick_rate, "duration", "8s"));
    Pack *pack = fight_compile(timed, NULL);
    World *world = world_create(pack->match, WORLD_WATCHED);
    Summary summary = {.actors = pack->match->actors.count};
    assert_true(summary.actors <= ACTORS_MAX);
    while (!world_over(world)) {
        world_advance(world, TICK_NEVER);
        int32_t count;
        const Event *events = world_events(world, &count);
        for (int32_t i = 0; i < count; i++)
            count_event(&summary, world, &events[i]);
    }
    for (int32_t i = 0; i < summary.actors; i++)
        summary.places[i] = world_actor(world, i).pose.position;
    world_free(world);
    pack_free(pack);
    json_decref(timed);
    return summary;
}

static bool same_counts(const Summary *one, const Summary *other)
{
    return memcmp(one->casts, other->casts, sizeof one->casts) == 0 &&
           memcmp(one->hits, other->hits, sizeof one->hits) == 0 &&
           memcmp(one->damage, other->damage, sizeof one->damage) == 0;
}

static double widest_gap(const Summary *one, const Summary *other)
{
    double widest = 0;
    for (int32_t i = 0; i < one->actors; i++)
        widest = fmax(widest, vec_length(vec_sub(one->places[i], other->places[i])));
    return widest;
}

static const char *describe(const Summary *coarse, const Summary *fine)
{
    for (int32_t i = 0; i < coarse->actors; i++) {
        if (coarse->casts[i] != fine->casts[i])
            return text_printf("actor %d casts %d times, or %d at a fine rate", i, coarse->casts[i],
                               fine->casts[i]);
        for (int32_t k = 0; k < coarse->actors; k++)
            if (coarse->hits[i][k] != fine->hits[i][k] ||
                coarse->damage[i][k] != fine->damage[i][k])
                return text_printf(
                    "actor %d hits actor %d %d times for %g, or %d for %g at a fine rate", i, k,
                    coarse->hits[i][k], amount_value(coarse->damage[i][k]), fine->hits[i][k],
                    amount_value(fine->damage[i][k]));
    }
    return text_printf("someone ends %.2f m from its place at a fine rate",
                       widest_gap(coarse, fine));
}

static void jitter_timeline(const json_t *timeline, uint64_t *state)
{
    static const char *const keys[] = {"frame", "from", "to"};
    size_t index;
    json_t *item;
    json_array_foreach (timeline, index, item) {
        const json_int_t by = (json_int_t)random_below(state, 3) - 1;
        const bool stops_clock = json_object_get(item, "max") || json_object_get(item, "fall");
        for (size_t i = 0; !stops_clock && i < sizeof keys / sizeof *keys; i++) {
            const json_int_t frame = json_integer_value(json_object_get(item, keys[i]));
            if (frame && frame + by > 0)
                json_object_set_new(item, keys[i], json_integer(frame + by));
        }
    }
}

/* Inputs come up to two coarse ticks sooner or later and items up to one, each definition runs a
 * little faster or slower, and the actors stand a little off. */
static json_t *jittered(const json_t *document, uint64_t *state)
{
    json_t *twin = pack_nudged(document, 0.1, state), *member, *kind;
    size_t index;
    json_array_foreach (json_object_get(pair_scenario(twin), "inputs"), index, member) {
        const long planned = strtol(json_string_value(json_object_get(member, "tick")), NULL, 10);
        if (planned)
            json_object_set_new(
                member, "tick",
                json_sprintf("%ldms", planned - 67 + (long)random_below(state, 135)));
    }
    const char *key, *id;
    json_object_foreach (twin, key, kind) {
        if (strcmp(key, "scenarios") == 0 || strcmp(key, "characters") == 0)
            continue;
        json_object_foreach (kind, id, member) {
            json_object_set_new(member, "fps", json_integer(24 + (int)random_below(state, 14)));
            jitter_timeline(json_object_get(member, "timeline"), state);
        }
    }
    return twin;
}

/* A difference is a fault only if the fine fight bears any such jitter without one like it. */
static const char *the_rate_changes_nothing(const json_t *document)
{
    const Summary coarse = summary_at(document, 30);
    const Summary fine = summary_at(document, FINE_RATE);
    const bool counts_agree = same_counts(&coarse, &fine);
    const double gap = widest_gap(&coarse, &fine);
    if (counts_agree && gap < STRIDE)
        return NULL;
    uint64_t state = 1;
    for (int i = 0; i < JITTERS; i++) {
        json_t *twin = jittered(document, &state);
        const Summary shaken = summary_at(twin, FINE_RATE);
        json_decref(twin);
        if (!same_counts(&shaken, &fine) || (counts_agree && widest_gap(&shaken, &fine) > gap / 2))
            return pair_left_out();
    }
    return describe(&coarse, &fine);
}

static const char *crossings_agree(const json_t *document)
{
    static const int rates[] = {10, 20, 30, 60};
    const Summary fine = summary_at(document, FINE_RATE);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        const Summary coarse = summary_at(document, rates[i]);
        if (!same_counts(&coarse, &fine) || widest_gap(&coarse, &fine) > 0.001)
            return text_printf("at %d ticks a second %s", rates[i], describe(&coarse, &fine));
    }
    return NULL;
}

static void fast_things_meet_at_any_rate(void **state)
{
    (void)state;
    random_pack_check(crossings_agree, "crossing", 200);
}

static void a_coarse_tick_loses_nothing(void **state)
{
    (void)state;
    pairs_check(the_rate_changes_nothing, "sparse", 0.2);
}

static const char *casts_keep_pace(const json_t *document)
{
    int32_t least = INT32_MAX, most = 0;
    static const int rates[] = {20, 30, 50, 60, 144};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        const int32_t casts = summary_at(document, rates[i]).casts[0];
        least = casts < least ? casts : least;
        most = casts > most ? casts : most;
    }
    return most - least > 1 ? text_printf("the tick rates give %d to %d casts", least, most) : NULL;
}

static void attack_speed_has_no_staircase(void **state)
{
    (void)state;
    random_pack_check(casts_keep_pace, "relentless", 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coarse_tick_loses_nothing),
        cmocka_unit_test(fast_things_meet_at_any_rate),
        cmocka_unit_test(attack_speed_has_no_staircase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
