/* A world as the layers above see it. */
#include "core/combat/combat.h"
#include "core/skill/skills.h"

int32_t world_actor_count(const World *world)
{
    return world->actor_count;
}

static Stun stun_of(const Actor *actor)
{
    if (actor->hindrance & HINDER_GRAB)
        return STUN_GRAB;
    if (actor->hindrance & HINDER_REACTION)
        return STUN_REACTION;
    if (actor->hindrance)
        return actor->hindrance & HINDER_HITSTUN ? STUN_HIT : STUN_BLOCK;
    return actor->control & CONTROL_STUN ? STUN_CONTROL : STUN_NONE;
}

ActorView world_actor(const World *world, int32_t actor_index)
{
    const Actor *actor = actor_at(world, actor_index);
    const bool summon = actor->owner != actor_index;
    const bool gone = summon && !actor->alive && actor->died < world->tick;
    const Skill *skill = actor->run.skill;
    const int32_t frame = skill ? run_frame(world, actor) : 0;
    return (ActorView){
        .character = gone ? NULL : actor->character,
        .team = actor->team,
        .summoner = summon ? actor->owner : NONE,
        .serial = actor->serial,
        .alive = actor->alive,
        .frozen = actor_frozen(world, actor) && world->tick >= 0,
        .guarding = actor->controls.guard,
        .airborne = !actor->body.grounded && actor->body.state != STATE_SWIM,
        .invulnerable = actor_defends(actor, ITEM_INVULNERABLE, NULL),
        .armored = actor_defends(actor, ITEM_ARMOR, NULL),
        .pose = actor->body.pose,
        .hp = actor->hp,
        .max_hp = amount_of(actor->attributes[ATTRIBUTE_HP]),
        .damage_dealt = actor->damage_dealt,
        .damage_taken = actor->damage_taken,
        .skill = skill,
        .frame = frame,
        .phase = skill ? skill_phase(skill, frame) : NULL,
        .holding_frame = skill && actor->run.hold,
        .state = actor->body.state,
        .stun = stun_of(actor),
        .combo_hits = actor->combo_hits,
    };
}

static HitboxView hitbox_view(const World *world, const Actor *actor, const Run *run,
                              const Item *item)
{
    return (HitboxView){run->skill, item->listed, hitbox_shape(world, actor, run, item)};
}

static AreaView area_view(const Area *area)
{
    return (AreaView){area->def, area->owner, area->instance, area->shape, area->pose};
}

void hitbox_keep_for_view(World *world, const Actor *actor, const Run *run, const Item *item)
{
    if (item->hit->shape && world->glimpse_count < world->layout.entered)
        world->glimpses[world->glimpse_count++] =
            (Glimpse){actor->index, .hitbox = hitbox_view(world, actor, run, item)};
}

void area_keep_for_view(World *world, const Area *area)
{
    if (world->glimpse_count < world->layout.entered)
        world->glimpses[world->glimpse_count++] = (Glimpse){NONE, .area = area_view(area)};
}

static const Glimpse *glimpse_of(const World *world, int32_t actor, int32_t index)
{
    for (int32_t i = 0; i < world->glimpse_count; i++)
        if (world->glimpses[i].actor == actor && index-- == 0)
            return &world->glimpses[i];
    return NULL;
}

bool world_hitbox(const World *world, int32_t actor_index, int32_t index, HitboxView *view)
{
    const Actor *actor = actor_at(world, actor_index);
    for (uint64_t open = RUN_OPEN(&actor->run, hits); open;) {
        const Item *item = actor->run.skill->schedule->windows[bits_take(&open)];
        if (item->hit->shape && index-- == 0) {
            *view = hitbox_view(world, actor, &actor->run, item);
            return true;
        }
    }
    const Glimpse *glimpse = glimpse_of(world, actor_index, index);
    if (glimpse)
        *view = glimpse->hitbox;
    return glimpse;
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
    const Glimpse *glimpse = glimpse_of(world, NONE, index - world->area_count);
    if (glimpse)
        *view = glimpse->area;
    return glimpse;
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
    return (CooldownView){skill->charges - used, used ? cooldown->due - world->tick : 0};
}
