/* Carries out `cast` effects. Whether a skill can start depends on other actors, so the casts of a
 * round go in waves: each actor's effects land up to its next cast, all those casts are checked,
 * and only then do they start. */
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

/* Applies each actor's waiting effects up to its next cast. Gives those casts as a list. */
static Impact *next_wave(World *world, Impact **first, Impact **end)
{
    const uint64_t round = ++world->rounds;
    Impact *wave = NULL, **link = &wave;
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
            *link = impact;
            link = &impact->next_cast;
        }
    }
    *link = NULL;
    return wave;
}

/* Gives the wave in the order in which its casters take turns. */
static Impact *in_turn(World *world, Impact *wave)
{
    Impact *sorted = NULL;
    for (Impact *next; wave; wave = next) {
        next = wave->next_cast;
        Impact **link = &sorted;
        for (; *link && claims_first((*link)->subject, wave->subject); link = &(*link)->next_cast)
            world_spend(world, 1);
        wave->next_cast = *link;
        *link = wave;
    }
    return sorted;
}

void casts_apply(World *world, Impact **first, Impact **end)
{
    for (Impact **at = first; at < end; at++)
        (*at)->waits = true;
    for (Impact *wave; (wave = next_wave(world, first, end));) {
        if (world->pack->counts_casts) {
            wave = in_turn(world, wave);
            claims_open(world);
        }
        for (Impact **link = &wave; *link;) {
            if (check(world, *link))
                link = &(*link)->next_cast;
            else
                *link = (*link)->next_cast;
        }
        claims_close(world);
        for (const Impact *impact = wave; impact; impact = impact->next_cast)
            cast_start(world, impact->subject, &impact->cast, impact->scope.chain);
        for (const Impact *impact = wave; impact; impact = impact->next_cast)
            run_set_off(world, impact->subject);
    }
}
