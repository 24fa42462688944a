/* Events and state in their public forms. */
#include "api/embed/embed.h"
#include "api/report/report.h"

#include <stdlib.h>

static SparVec public_vec(Vec vec)
{
    return (SparVec){vec.x, vec.y, vec.z};
}

/* The text of the first of these members that the event has. A null ends `names`. */
static const char *text_of(const Event *event, const char *const *names)
{
    const EventMember *member = NULL;
    while (*names && !member)
        member = event_member(event_payload(event->type), *names++);
    return member ? event_member_text(event, member) : NULL;
}

/* The value of a member, or 0 if the event has no such member. */
static double number_of(const Event *event, const char *name)
{
    const EventMember *member = event_member(event_payload(event->type), name);
    if (!member)
        return 0;
    const void *value = (const char *)event + member->offset;
    if (member->kind == MEMBER_AMOUNT)
        return amount_value(MEMBER_AS(AMOUNT, value));
    return member->kind == MEMBER_NUMBER ? MEMBER_AS(NUMBER, value) : MEMBER_AS(INTEGER, value);
}

/* SparEvent has one set of fields for all types, and each takes the members of certain names. */
static void add_payload(SparEvent *shown, const Event *event)
{
    static const char *const names[] = {"name",       "part", "code",  "buff",    "resource",
                                        "projectile", "area", "state", "surface", NULL};
    static const char *const reasons[] = {"reason", "cause", "mode", "message", "cue", NULL};
    shown->name = text_of(event, names);
    shown->reason = text_of(event, reasons);
    shown->frame = (int32_t)number_of(event, "frame");
    shown->instance = (int32_t)number_of(event, "instance");
    shown->amount = number_of(event, "amount") + number_of(event, "stacks");
    shown->crit = event->type == EVENT_DAMAGE && event->damage.crit;
    if (event->type == EVENT_SOUND || event->type == EVENT_PARTICLE) {
        shown->duration = event->cue.duration;
        shown->bone = event->cue.bone;
        shown->offset = public_vec(event->cue.offset);
        shown->attached = event->cue.attached;
    }
    if (event->type == EVENT_HIT) {
        shown->blocked = event->hit.blocked;
        shown->counter = event->hit.counter;
        shown->amount = event->hit.force;
        shown->direction = public_vec(event->hit.direction);
    }
}

bool spar_world_event(const SparWorld *world, int32_t index, SparEvent *event, size_t size)
{
    int32_t count = 0;
    const Event *events = world_events(world->core, &count);
    if (index < 0 || index >= count)
        return false;
    const Event *own = &events[index];
    SparEvent shown = {
        .type = event_texts[own->type].name,
        .skill = own->skill ? own->skill->id : NULL,
        .tick = own->tick,
        .actor = own->actor,
        .target = own->target,
        .position = public_vec(own->position),
        .cast = own->cast,
    };
    add_payload(&shown, own);
    embed_copy(event, size, &shown, sizeof shown);
    return true;
}

static bool has_actor(const SparWorld *world, int32_t actor)
{
    return actor >= 0 && actor < world_actor_count(world->core);
}

static SparActor public_actor(const Pack *pack, int32_t index, const ActorView *view)
{
    const bool summoned = view->summoner != NONE;
    return (SparActor){
        .id = pack->match->actors.items[summoned ? view->summoner : index].id,
        .character = view->character->id,
        .team = view->team == NONE ? NULL : pack->match->teams.items[view->team],
        .skill = view->skill ? view->skill->id : NULL,
        .phase = view->phase ? view->phase->name : NULL,
        .state = motion_state_names[view->state],
        .position = public_vec(view->pose.position),
        .yaw = heading_yaw(view->pose.facing),
        .hp = amount_value(view->hp),
        .max_hp = amount_value(view->max_hp),
        .serial = summoned ? view->serial : 0,
        .frame = view->frame,
        .combo_hits = view->combo_hits,
        .alive = view->alive,
        .stunned = view->stun != STUN_NONE,
        .in_hitstop = view->frozen,
        .guarding = view->guarding,
        .airborne = view->airborne,
        .invulnerable = view->invulnerable,
        .armored = view->armor > 0,
        .armor_level = view->armor,
        .legs_yaw = heading_yaw(view->legs),
    };
}

bool spar_world_actor(const SparWorld *world, int32_t index, SparActor *actor, size_t size)
{
    if (!has_actor(world, index))
        return false;
    const ActorView view = world_actor(world->core, index);
    const SparActor shown =
        view.character ? public_actor(world->pack->core, index, &view) : (SparActor){0};
    embed_copy(actor, size, &shown, sizeof shown);
    return true;
}

double spar_world_value(const SparWorld *world, int32_t actor, const char *name)
{
    const int32_t attribute = embed_find_name(world->pack->core->attributes, name);
    const int32_t resource = embed_find_name(world->pack->core->resources, name);
    if (!has_actor(world, actor))
        return 0;
    if (resource != NONE)
        return amount_value(world_resource(world->core, actor, resource));
    return attribute == NONE ? 0 : world_attribute(world->core, actor, attribute);
}

bool spar_world_cooldown(const SparWorld *world, int32_t actor, const char *skill,
                         SparCooldown *cooldown, size_t size)
{
    const Skill *known = pack_find_skill(world->pack->core, skill);
    if (!has_actor(world, actor) || !known)
        return false;
    const CooldownView view = world_cooldown(world->core, actor, known);
    const SparCooldown shown = {view.charges, view.left};
    embed_copy(cooldown, size, &shown, sizeof shown);
    return true;
}

bool spar_world_buff(const SparWorld *world, int32_t actor, int32_t index, SparBuff *buff,
                     size_t size)
{
    BuffView view;
    if (!has_actor(world, actor) || index < 0 || !world_buff(world->core, actor, index, &view))
        return false;
    const SparBuff shown = {view.buff->id, view.stacks};
    embed_copy(buff, size, &shown, sizeof shown);
    return true;
}

bool spar_world_clip(const SparWorld *world, int32_t actor, int32_t index, SparClip *clip,
                     size_t size)
{
    ClipView view;
    if (!has_actor(world, actor) || index < 0 || !world_clip(world->core, actor, index, &view))
        return false;
    const SparClip shown = {view.clip->id, view.seconds, view.weight, view.layer == LAYER_UPPER};
    embed_copy(clip, size, &shown, sizeof shown);
    return true;
}

bool spar_world_projectile(const SparWorld *world, int32_t index, SparProjectile *projectile,
                           size_t size)
{
    ProjectileView view;
    if (index < 0 || !world_projectile(world->core, index, &view))
        return false;
    const SparProjectile shown = {view.def->id, view.instance, view.actor,
                                  public_vec(view.position), view.radius};
    embed_copy(projectile, size, &shown, sizeof shown);
    return true;
}

bool spar_world_area(const SparWorld *world, int32_t index, SparArea *area, size_t size)
{
    AreaView view;
    if (index < 0 || !world_area(world->core, index, &view))
        return false;
    const SparArea shown = {view.def->id, view.instance, view.actor,
                            public_vec(shape_centre(&view.shape, &view.pose)),
                            heading_yaw(view.pose.facing)};
    embed_copy(area, size, &shown, sizeof shown);
    return true;
}

size_t spar_world_tick_json(const SparWorld *world, char *buffer, size_t size)
{
    Writer text = {0};
    report_write_tick(&text, world->core);
    const size_t length = text.failed ? 0 : text.size;
    const size_t written = length < size ? length : 0;
    if (written > 0)
        memcpy(buffer, text.bytes, written);
    if (size > 0)
        buffer[written] = '\0';
    free(text.bytes);
    return length;
}
