/* Carries out `cast` effects. Whether a skill can start depends on other actors, so the casts of a
 * round go in waves: each actor's effects land up to its next cast, all those casts are checked,
 * and only then do they start. */
#include "core/base/sort.h"
#include "core/combat/combat.h"
#include "core/scope/count.h"

enum { EFFECT_CASTS_MAX = 16 };

static bool check(World *world, Impact *impact)
{
    Actor *caster = impact->subject;
    if (caster->skills.effect_casts_on != world->tick)
        caster->skills.effect_casts = 0;
    caster->skills.effect_casts_on = world->tick;
    if (++caster->skills.effect_casts > EFFECT_CASTS_MAX) {
        world_warn(world, WARN_CASTS);
        return false;
    }
    Actor *other = caster == impact->scope.self ? impact->scope.target : NULL;
    Scope scope;
    scope_init(&scope, world, caster,
               other && other != caster ? other : actor_target(world, caster));
    scope.aim = caster == impact->scope.self ? impact->scope.aim : NULL;
    const CastRefusal refusal = cast_try(&scope, impact->effect->skill, true, &impact->cast);
    if (refusal) {
        cast_refuse(world, caster, impact->effect->skill, refusal);
        return false;
    }
    claim_cast(world, caster, impact->effect->skill);
    impact->cast.cause = CAST_BY_EFFECT;
    if (impact->scope.origin.cast == caster->skills.run.cast)
        impact->cast.from_frame = impact->scope.origin.frame;
    return true;
}

/* Applies each actor's waiting effects up to its next cast. Lists those casts as the wave, and
 * counts them. */
static int32_t next_wave(World *world, Impact **first, Impact **end)
{
    const uint64_t round = ++world->rounds;
    int32_t count = 0;
    world_spend(world, (int32_t)(end - first));
    for (; first < end; first++) {
        Impact *impact = *first;
        uint64_t *paused = &world->paused[impact->subject->index];
        if (!impact->waits || *paused == round)
            continue;
        impact->waits = false;
        if (impact->effect->type != EFFECT_CAST) {
            impact_apply_effect(world, impact);
        } else if (impact->subject->alive) {
            *paused = round;
            world->wave[count++] = impact;
        }
    }
    return count;
}

static bool casts_first(const World *world, Impact *const *a, Impact *const *b)
{
    (void)world;
    return claims_first((*a)->subject, (*b)->subject);
}

/* Leaves in the wave the casts that can start, and counts them. */
static int32_t check_wave(World *world, int32_t count)
{
    Impact **wave = world->wave;
    if (world->pack->counts_casts) {
        SORT(Impact *, wave, count, casts_first, world)
    }
    if (world->pack->counts)
        deciding_open(world);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++)
        if (check(world, wave[i]))
            wave[kept++] = wave[i];
    deciding_close(world);
    return kept;
}

void casts_apply(World *world, Impact **first, Impact **end)
{
    for (Impact **at = first; at < end; at++)
        (*at)->waits = true;
    Impact *const *wave = world->wave;
    for (int32_t count; (count = next_wave(world, first, end));) {
        count = check_wave(world, count);
        for (int32_t i = 0; i < count; i++)
            cast_start(world, wave[i]->subject, &wave[i]->cast, wave[i]->scope.chain);
        for (int32_t i = 0; i < count; i++)
            run_set_off(world, wave[i]->subject);
    }
}
