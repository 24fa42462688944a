#include "core/analysis/dodge.h"

static bool item_evades(const Item *item)
{
    if (item->type != ITEM_EFFECT)
        return item->type == ITEM_INVULNERABLE;
    const Effect *effect = item->effect;
    return effect->type == EFFECT_BUFF && effect->who == PARTY_SELF && effect->buff->immune.count;
}

static bool item_moves(const Item *item)
{
    return item->type == ITEM_MOVE || item->type == ITEM_HURTBOX ||
           (item->type == ITEM_EFFECT && item->effect->type == EFFECT_TELEPORT &&
            item->effect->who == PARTY_SELF);
}

/* An attack that only steps or leaps is no dodge. */
bool skill_may_dodge(const Skill *skill)
{
    bool moves = skill->root_motion;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        if (item_evades(&skill->timeline.items[i]))
            return true;
        moves |= item_moves(&skill->timeline.items[i]);
    }
    return moves && skill_first_threat(skill) == NONE;
}

Vec dodge_stick(const Match *match, DodgeStick stick)
{
    static const Vec local[STICK_COUNT] = {[STICK_TOWARD] = {0, 0, 1},
                                           [STICK_AWAY] = {0, 0, -1},
                                           [STICK_LEFT] = {-1, 0, 0},
                                           [STICK_RIGHT] = {1, 0, 0}};
    const ActorDef *actors = match->actors.items;
    return vec_to_world(local[stick], heading_between(actors[DEFENDER].position,
                                                      actors[ATTACKER].position, (Heading){0, -1}));
}

static void give(World *world, Input input)
{
    input.actor = DEFENDER;
    input.listed = NONE;
    world_input(world, &input);
}

static void begin(World *world, const Dodge *dodge)
{
    give(world,
         (Input){.kind = INPUT_STICK, .vector = dodge_stick(world_match(world), dodge->stick)});
    if (dodge->kind == DODGE_SKILL)
        give(world, (Input){.kind = INPUT_CAST, .skill = dodge->skill});
    else if (dodge->kind != DODGE_WALK)
        give(world, (Input){.kind = INPUT_PRESS,
                            .button = dodge->kind == DODGE_ROLL ? BUTTON_ROLL : BUTTON_JUMP});
}

static bool is_dodging(const World *world, const Dodge *dodge)
{
    const ActorView defender = world_actor(world, DEFENDER);
    return dodge->kind == DODGE_WALK || defender.skill || defender.state == STATE_ROLL ||
           defender.airborne;
}

static bool is_reached(const World *world)
{
    int32_t count = 0;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++)
        if (event_reaches(&events[i], DEFENDER))
            return true;
    return false;
}

static bool threat_lasts(const World *world)
{
    ProjectileView projectile;
    AreaView area;
    for (int32_t i = 0; world_projectile(world, i, &projectile); i++)
        if (projectile.actor != DEFENDER)
            return true;
    for (int32_t i = 0; world_area(world, i, &area); i++)
        if (area.actor != DEFENDER && area.def->hit)
            return true;
    return world_actor(world, ATTACKER).skill != NULL;
}

DodgeOutcome dodge_try(World *world, const Dodge *dodge)
{
    world_reset(world, world_match(world)->seed);
    world_run(world, dodge->start);
    begin(world, dodge);
    world_step(world);
    DodgeOutcome outcome = {.began = is_dodging(world, dodge), .released = NONE};
    const Tick limit = dodge->start + TRIAL_SECONDS_MAX * world_pack(world)->tick_rate;
    while (outcome.began && !is_reached(world) && threat_lasts(world) && !world_over(world) &&
           world_ticks(world) < limit) {
        if (outcome.released == NONE && !is_dodging(world, dodge)) {
            outcome.released = world_ticks(world);
            give(world, (Input){.kind = INPUT_STICK});
        }
        world_step(world);
    }
    outcome.escaped = outcome.began && !is_reached(world);
    outcome.ticks = world_ticks(world);
    return outcome;
}
