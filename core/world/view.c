/* A world as the layers above see it. */
#include "core/combat/combat.h"
#include "core/state/bones.h"
#include "core/world/world.h"

const Event *world_events(const World *world, int32_t *count)
{
    *count = world->tick < 0 ? 0 : world->event_count;
    return world->events;
}

int32_t world_actor_count(const World *world)
{
    return world->actor_count;
}

static Stun stun_of(const Actor *actor)
{
    if (actor->status.stuns & STUNNED_BY_GRAB)
        return STUN_GRAB;
    if (actor->status.stuns & STUNNED_BY_REACTION)
        return STUN_REACTION;
    if (actor->status.stuns)
        return actor->status.stuns & STUNNED_BY_HIT ? STUN_HIT : STUN_BLOCK;
    return actor->status.crowd_control & CONTROL_STUN ? STUN_CONTROL : STUN_NONE;
}

/* The legs leave the facing only to go somewhere under an upper-body skill. */
static Heading legs_heading(const Actor *actor)
{
    const Body *body = &actor->body;
    if (!actor_keeps_aim(actor) || actor->character->facing != FACING_MOVEMENT)
        return body->pose.facing;
    const bool drifts =
        body->state != STATE_CLIMB && body->state != STATE_SWIM && body->state != STATE_FLY;
    return heading_of(drifts ? body->drift : actor->input.stick, body->pose.facing);
}

ActorView world_actor(const World *world, int32_t actor_index)
{
    const Actor *actor = actor_at(world, actor_index);
    const bool summon = actor->owner != actor_index;
    const bool gone = summon && !actor->alive && actor->body.corpse.moves_until < world->tick;
    const Skill *skill = actor->skills.run.skill;
    const int32_t frame = skill ? run_frame(world, actor) : 0;
    return (ActorView){
        .character = gone ? NULL : actor->character,
        .team = actor->team,
        .summoner = summon ? actor->owner : NONE,
        .serial = actor->serial,
        .alive = actor->alive,
        .frozen = actor_frozen(world, actor) && world->tick >= 0,
        .guarding = actor->input.controls.guard,
        .airborne = !actor->body.grounded && actor->body.state != STATE_SWIM,
        .invulnerable = actor_evades(actor, NULL),
        .armor = actor->alive ? actor_armor(world, actor, NULL).level : 0,
        .pose = actor->body.pose,
        .legs = legs_heading(actor),
        .hp = actor->hp,
        .max_hp = amount_of(actor->attributes[ATTRIBUTE_HP]),
        .damage_dealt = actor->combat.damage_dealt,
        .damage_taken = actor->combat.damage_taken,
        .skill = skill,
        .frame = frame,
        .phase = skill ? skill_phase(skill, frame) : NULL,
        .holding_frame = skill && actor->skills.run.hold,
        .state = actor->body.state,
        .stun = stun_of(actor),
        .combo_hits = actor->status.combo_hits,
    };
}

static const EndedShape *ended_shape_of(const World *world, int32_t actor, int32_t index)
{
    for (int32_t i = 0; i < world->ended_shape_count; i++)
        if (world->ended_shapes[i].actor == actor && index-- == 0)
            return &world->ended_shapes[i];
    return NULL;
}

bool world_hitbox(const World *world, int32_t actor_index, int32_t index, HitboxView *view)
{
    const Actor *actor = actor_at(world, actor_index);
    for (uint64_t open = RUN_OPEN(&actor->skills.run, hits); open;) {
        const Item *item = actor->skills.run.skill->schedule->windows[bits_take(&open)];
        if (item->hit->shape && index-- == 0) {
            *view = hitbox_view(world, actor, &actor->skills.run, item);
            return true;
        }
    }
    const EndedShape *ended = ended_shape_of(world, actor_index, index);
    if (ended)
        *view = ended->hitbox;
    return ended;
}

bool world_hurtboxes_are_usual(const World *world, int32_t actor)
{
    return hurtboxes_are_usual(actor_at(world, actor));
}

bool world_hurtbox(const World *world, int32_t actor, int32_t index, HurtboxView *view)
{
    return hurtbox_view(world, actor_at(world, actor), index, view);
}

bool world_bone(const World *world, int32_t actor_index, int32_t index, BoneView *view)
{
    const Actor *actor = actor_at(world, actor_index);
    PosedClip posed[POSED_CLIPS];
    for (int rank = 0; rank < POSED_CLIPS; rank++) {
        const Clip *clip = (posed[rank] = posed_clip(world, actor, &actor->skills.run, rank)).clip;
        for (int32_t i = 0; clip && i < clip->bones.count; i++) {
            const Bone *bone = &clip->bones.items[i];
            bool listed = false;
            for (int before = 0; before < rank; before++)
                listed = listed || clip_bone(posed[before].clip, bone->name);
            if (listed || index-- > 0)
                continue;
            *view = (BoneView){bone->name.text,
                               bone_in_clip(clip, bone, posed[rank].time, posed[rank].turns_actor)};
            return true;
        }
    }
    return false;
}

bool world_projectile(const World *world, int32_t index, ProjectileView *view)
{
    if (index >= world->projectile_count)
        return false;
    const Projectile *projectile = &world->projectiles[index];
    *view = (ProjectileView){projectile->def, projectile->owner, projectile->instance,
                             projectile->pose.position, projectile->radius};
    return true;
}

bool world_area(const World *world, int32_t index, AreaView *view)
{
    if (index < world->area_count) {
        *view = area_view(&world->areas[index]);
        return true;
    }
    const EndedShape *ended = ended_shape_of(world, NONE, index - world->area_count);
    if (ended)
        *view = ended->area;
    return ended;
}

bool world_buff(const World *world, int32_t actor, int32_t index, BuffView *view)
{
    FOR_BUFFS (world, actor_at(world, actor), instance) {
        if (index-- == 0) {
            *view = (BuffView){instance->buff, instance->stacks};
            return true;
        }
    }
    return false;
}

Amount world_resource(const World *world, int32_t actor, int32_t resource)
{
    return resource_value(world, actor_at(world, actor), resource);
}

double world_attribute(const World *world, int32_t actor, int32_t attribute)
{
    return actor_at(world, actor)->attributes[attribute];
}

CooldownView world_cooldown(const World *world, int32_t actor, const Skill *skill)
{
    const Cooldown *cooldown = cooldown_of(world, actor_at(world, actor), skill);
    const int32_t used = charges_used(world, cooldown);
    return (CooldownView){skill->charges - used, used ? cooldown->back.due - world->tick : 0};
}
