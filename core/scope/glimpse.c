#include "core/scope/glimpse.h"

#include "core/pack/repertoire.h"

#include <string.h>

/* What is guessed for a time that has no end yet, such as a fall or a grab. */
static Tick a_while(const World *world)
{
    return world->pack->tick_rate / 3 + 1;
}

static Tick ticks_to_frame(const World *world, const Actor *actor, int32_t frame)
{
    const SkillRun *run = &actor->skills.run;
    const int64_t units = frame_start(run, frame) - run_position(world, actor);
    if (units <= 0)
        return 0;
    return ticks_of(run_ticks_for(run, units)) + (run->hold || !run->rate ? a_while(world) : 0);
}

static Tick reaction_left(const World *world, const Actor *actor)
{
    const ReactionState *reaction = &actor->body.reaction;
    const Tick gone = actor_time(world, actor) - reaction->start;
    const Tick lying = reaction->down_time + reaction->get_up_time;
    return reaction->stage == STAGE_DOWN ? lying - gone
                                         : lying + tick_max(reaction->duration - gone, 1);
}

Tick actor_busy_for(const World *world, const Actor *actor)
{
    const Status *status = &actor->status;
    const Skill *skill = actor->skills.run.skill;
    Tick left =
        skill ? ticks_to_frame(world, actor, skill->free ? skill->free : skill->frames + 1) : 0;
    if (status->stuns & TIMED_STUNS)
        left = tick_max(left, status->stun_until - actor_time(world, actor));
    if (status->stuns & STUNNED_BY_REACTION)
        left = tick_max(left, reaction_left(world, actor));
    if (status->stuns & STUNNED_BY_GRAB)
        left = tick_max(left, a_while(world));
    if (actor->body.state == STATE_ROLL && actor->attributes[ATTRIBUTE_ROLL_SPEED] > 0)
        left = tick_max(left, ticks_of(actor->body.remaining * world->pack->tick_rate /
                                       actor->attributes[ATTRIBUTE_ROLL_SPEED]));
    if (status->crowd_control & CONTROL_STUN)
        FOR_BUFFS (world, actor, instance)
            if (instance->buff->control & CONTROL_STUN)
                left = tick_max(left, instance->ends - world->tick);
    return tick_min(left, TICKS_LONGEST);
}

Tick actor_strikes_in(const World *world, const Actor *actor)
{
    const Skill *skill = actor->skills.run.skill;
    if (!skill)
        return NONE;
    const int32_t frame = run_frame(world, actor);
    int32_t next = INT32_MAX;
    world_spend(world, skill->timeline.count);
    for (const Item *item = skill->timeline.items;
         item < skill->timeline.items + skill->timeline.count; item++)
        if (item->to >= frame && item->from < next && item_strikes(item))
            next = item->from;
    return next == INT32_MAX ? NONE : ticks_to_frame(world, actor, next);
}

static unsigned flags_of(const Actor *actor)
{
    const bool blocking = actor->status.stuns & STUNNED_BY_BLOCK;
    const bool down = actor->body.state == STATE_DOWN || actor->body.state == STATE_GET_UP;
    return (actor->body.grounded ? 0 : 1U << GLIMPSED_AIRBORNE) |
           (actor->input.controls.guard ? 1U << GLIMPSED_GUARDING : 0) |
           (actor->input.controls.held & bit(BUTTON_CROUCH) ? 1U << GLIMPSED_CROUCHING : 0) |
           (actor_stunned(actor) && !blocking ? 1U << GLIMPSED_STUNNED : 0) |
           (blocking ? 1U << GLIMPSED_BLOCKING : 0) | (down ? 1U << GLIMPSED_DOWN : 0);
}

static void take_stocks(const World *world, const Actor *actor, double *glimpse)
{
    const Pack *pack = world->pack;
    const Character *character = actor->character;
    for (int32_t i = 0; i < character->resources.count; i++) {
        const int32_t index = character->resources.items[i].resource;
        const Resource *resource = &ACTOR_ARRAY(Resource, world, actor, resources)[index];
        if (resource->max > 0)
            glimpse[GLIMPSE_RESOURCES + index] =
                (double)resource_level(world, resource) / (double)resource->max;
    }
    FOR_BUFFS (world, actor, instance) {
        double *buff = &glimpse[glimpse_buffs(pack) + 2 * instance->buff->index];
        buff[0] += instance->stacks;
        buff[1] = instance->ends - world->tick > buff[1] ? instance->ends - world->tick : buff[1];
    }
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        glimpse[glimpse_cooldowns(pack) + skill->index] = cooldown_left(world, actor, skill);
    }
}

void glimpse_take(const World *world, const Actor *actor, double *glimpse)
{
    const SkillState *skills = &actor->skills;
    const Skill *skill = skills->run.skill;
    const Tick busy = actor_busy_for(world, actor), strikes = actor_strikes_in(world, actor);
    const Tick frozen = actor_frozen_for(world, actor);
    world_spend(world, glimpse_size(world->pack));
    memset(glimpse, 0, (size_t)glimpse_size(world->pack) * sizeof(double));
    glimpse[GLIMPSE_FACING_X] = actor->body.pose.facing.x;
    glimpse[GLIMPSE_FACING_Z] = actor->body.pose.facing.z;
    glimpse[GLIMPSE_HP_SHARE] = actor_hp_share(actor);
    glimpse[GLIMPSE_FLAGS] = flags_of(actor);
    glimpse[GLIMPSE_COMBO_HITS] = actor->status.combo_hits;
    glimpse[GLIMPSE_SKILL] = skill ? skill->index : NONE;
    glimpse[GLIMPSE_PROGRESS] =
        skill ? (double)run_position(world, actor) / (double)skill->schedule->end : 0;
    glimpse[GLIMPSE_LAST_SKILL] = !skill && skills->last_skill ? skills->last_skill->index : NONE;
    glimpse[GLIMPSE_CAST_AGO] = world->tick - skills->waiting_since;
    glimpse[GLIMPSE_BUSY_FOR] = busy + frozen;
    glimpse[GLIMPSE_STRIKES_IN] = strikes > 0 ? strikes + frozen : strikes;
    take_stocks(world, actor, glimpse);
}
