/* A fight comes out the same at any tick rate, unless less than a tick decides something in it. */
#include "tests/laws/pairs.h"
#include "tests/laws/transform.h"
#include "tests/laws/watch.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

enum { ACTORS_MAX = 8, COARSE_RATE = 30, FINE_RATE = 240, JITTERS = 200 };

/* How far a sprint goes in two coarse ticks. */
#define STRIDE 0.5
/* How far the quickest dash goes in one. */
#define DASH_STRIDE 2.5

/* A summon counts toward its summoner. */
typedef struct Summary {
    int32_t actors;
    int32_t casts[ACTORS_MAX], hits[ACTORS_MAX][ACTORS_MAX];
    Amount damage[ACTORS_MAX][ACTORS_MAX];
    Vec places[ACTORS_MAX];
    Tick met_on[ACTORS_MAX]; /* When each last dealt or took a hit. */
    bool hurried;            /* One had two such moments less than a coarse tick apart. */
} Summary;

static int32_t owner_of(const World *world, int32_t actor)
{
    const int32_t summoner = world_actor(world, actor).summoner;
    return summoner == NONE ? actor : summoner;
}

static void note_meeting(Summary *summary, int32_t actor, Tick tick)
{
    const Tick last = summary->met_on[actor];
    summary->hurried |= last && tick > last && tick - last < FINE_RATE / COARSE_RATE;
    summary->met_on[actor] = tick;
}

static void count_event(Summary *summary, const World *world, const Event *event)
{
    if (event->type == EVENT_SKILL_START)
        summary->casts[owner_of(world, event->actor)]++;
    if (event->type == EVENT_HIT) {
        const int32_t attacker = owner_of(world, event->actor),
                      victim = owner_of(world, event->target);
        summary->hits[attacker][victim]++;
        note_meeting(summary, attacker, event->tick);
        note_meeting(summary, victim, event->tick);
    }
    /* A thrown body lands on the best hurtbox that it touches within a tick, and it touches many.
     */
    if (event->type == EVENT_DAMAGE)
        summary->damage[owner_of(world, event->actor)][owner_of(world, event->target)] +=
            event->skill && skill_has_effect(event->skill, EFFECT_THROW) ? event->damage.base
                                                                         : event->damage.amount;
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

static bool same_counts(const Summary *one, const Summary *other, int32_t actor)
{
    return one->casts[actor] == other->casts[actor] &&
           memcmp(one->hits[actor], other->hits[actor], sizeof *one->hits) == 0 &&
           memcmp(one->damage[actor], other->damage[actor], sizeof *one->damage) == 0;
}

static double gap(const Summary *one, const Summary *other, int32_t actor)
{
    return vec_length(vec_sub(one->places[actor], other->places[actor]));
}

static const char *describe(const Summary *coarse, const Summary *fine, int32_t actor)
{
    if (coarse->casts[actor] != fine->casts[actor])
        return text_printf("actor %d casts %d times, or %d at a fine rate", actor,
                           coarse->casts[actor], fine->casts[actor]);
    for (int32_t i = 0; i < coarse->actors; i++)
        if (coarse->hits[actor][i] != fine->hits[actor][i] ||
            coarse->damage[actor][i] != fine->damage[actor][i])
            return text_printf(
                "actor %d hits actor %d %d times for %g, or %d for %g at a fine rate", actor, i,
                coarse->hits[actor][i], amount_value(coarse->damage[actor][i]),
                fine->hits[actor][i], amount_value(fine->damage[actor][i]));
    return text_printf("actor %d ends %.3f m from its place at a fine rate", actor,
                       gap(coarse, fine, actor));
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
        /* A `select` chooses before the tick's motion. */
        json_t *within = json_object_get(json_object_get(item, "select"), "within");
        if (json_is_number(within) && random_below(state, 2))
            json_object_set_new(json_object_get(item, "select"), "within",
                                json_real(json_number_value(within) + DASH_STRIDE));
        json_t *ahead = json_array_get(json_object_get(item, "offset"), 2);
        if (ahead)
            json_array_set_new(
                json_object_get(item, "offset"), 2,
                json_real(json_number_value(ahead) + 0.1 * ((double)random_below(state, 3) - 1)));
        /* A window is last open as its last frame begins, or at a fine rate as that ends. */
        const json_int_t last = json_integer_value(json_object_get(item, "to"));
        if (last > json_integer_value(json_object_get(item, "from")) && random_below(state, 2))
            json_object_set_new(item, "to", json_integer(last - 1));
    }
}

/* A solid's top decides whether a flight clears it, or a slide meets a ledge that is narrower than
 * one coarse step. */
static void jitter_solids(const json_t *solids, uint64_t *state)
{
    size_t index;
    json_t *solid;
    json_array_foreach (solids, index, solid) {
        json_t *max = json_object_get(solid, "max");
        const double top = json_number_value(json_array_get(max, 1));
        const double bottom = json_number_value(json_array_get(json_object_get(solid, "min"), 1));
        const double by = fmin(0.1, (top - bottom) / 4) * ((double)random_below(state, 3) - 1);
        if (!json_object_get(solid, "heights"))
            json_array_set_new(max, 1, json_real(top + by));
    }
}

/* Inputs come up to two coarse ticks sooner or later and items up to one, each definition runs a
 * little faster or slower, the actors and what they spawn or hold stand a little off, and solids
 * are a little higher or lower.
 */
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
    jitter_solids(json_object_get(json_object_get(pair_scenario(twin), "arena"), "solids"), state);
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

/* The first actor whose casts, hits or damage differ, or else the one whose place differs most. */
static int32_t suspect_of(const Summary *one, const Summary *other)
{
    int32_t suspect = 0;
    for (int32_t i = 0; i < one->actors; i++) {
        if (!same_counts(one, other, i))
            return i;
        suspect = gap(one, other, i) > gap(one, other, suspect) ? i : suspect;
    }
    return suspect;
}

static bool differs(const Summary *one, const Summary *other, int32_t actor, double tolerance)
{
    return !same_counts(one, other, actor) || gap(one, other, actor) > tolerance;
}

/* A difference is a fault if no jitter brings about its like at the fine rate, and it outlasts many
 * at the coarse rate. Otherwise the fight stands on a knife's edge. */
static const char *the_rate_changes_nothing(const json_t *document)
{
    const Summary coarse = summary_at(document, COARSE_RATE),
                  fine = summary_at(document, FINE_RATE);
    const int32_t actor = suspect_of(&coarse, &fine);
    if (!differs(&coarse, &fine, actor, STRIDE))
        return NULL;
    const double tolerance =
        same_counts(&coarse, &fine, actor) ? gap(&coarse, &fine, actor) / 2 : INFINITY;
    uint64_t state = 1;
    int outlasted = 0, hurried = 0;
    bool steady = true;
    for (int i = 0; steady && i < JITTERS; i++) {
        json_t *twin = jittered(document, &state);
        const Summary shaken_fine = summary_at(twin, FINE_RATE);
        const Summary shaken_coarse = summary_at(twin, COARSE_RATE);
        json_decref(twin);
        steady = !differs(&shaken_fine, &fine, actor, tolerance);
        hurried += shaken_fine.hurried;
        outlasted += differs(&shaken_coarse, &fine, actor, tolerance);
    }
    /* Where one hit leads to the next within a coarse tick, no jitter parts them. */
    const bool stays_hurried = fine.hurried && hurried > JITTERS / 2;
    return steady && outlasted > JITTERS / 3 && !stays_hurried ? describe(&coarse, &fine, actor)
                                                               : pair_left_out();
}

static const char *crossings_agree(const json_t *document)
{
    static const int rates[] = {10, 20, 30, 60};
    const Summary fine = summary_at(document, FINE_RATE);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        const Summary coarse = summary_at(document, rates[i]);
        const int32_t actor = suspect_of(&coarse, &fine);
        if (differs(&coarse, &fine, actor, 0.001))
            return text_printf("at %d ticks a second %s", rates[i],
                               describe(&coarse, &fine, actor));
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
    found_check(the_rate_changes_nothing, "tick_rate");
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
