/* Events and state in their public forms. */
#include "api/embed/embed.h"
#include "api/report/report.h"

static SparVec public_vec(Vec vec)
{
    return (SparVec){vec.x, vec.y, vec.z};
}

static void add_details(SparEvent *shown, const Event *event)
{
    switch (event->type) {
    case EVENT_HIT:
        shown->name = event->hit.part;
        shown->blocked = event->hit.blocked;
        shown->amount = event->hit.force;
        shown->direction = public_vec(event->hit.direction);
        break;
    case EVENT_DAMAGE:
    case EVENT_HEAL:
    case EVENT_RESOURCE:
        shown->crit = event->type == EVENT_DAMAGE && event->damage.crit;
        shown->amount = amount_value(event->amount);
        break;
    case EVENT_BUFF_START:
    case EVENT_BUFF_REFRESH:
    case EVENT_BUFF_END:
        shown->amount = (double)event->amount;
        shown->instance = event->number;
        break;
    case EVENT_PROJECTILE_START:
    case EVENT_PROJECTILE_END:
    case EVENT_AREA_START:
    case EVENT_AREA_END:
        shown->instance = event->number;
        break;
    default:
        break;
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
        .type = report_event_type(own->type),
        .skill = own->skill ? own->skill->id : NULL,
        .name = own->name,
        .reason = own->reason,
        .tick = own->tick,
        .frame = own->frame,
        .actor = own->actor,
        .target = own->target,
        .position = public_vec(own->position),
    };
    add_details(&shown, own);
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
        .id = pack->actors.items[summoned ? view->summoner : index].id,
        .character = view->character->id,
        .team = view->team == NONE ? NULL : pack->teams.items[view->team],
        .skill = view->skill ? view->skill->id : NULL,
        .phase = view->phase ? view->phase->name : NULL,
        .state = motion_state_names[view->state],
        .position = public_vec(view->pose.position),
        .yaw = heading_yaw(view->pose.facing),
        .hp = amount_value(view->hp),
        .max_hp = amount_value(view->max_hp),
        .serial = summoned ? view->serial : 0,
        .frame = view->frame,
        .alive = view->alive,
        .stunned = view->stun != STUN_NONE,
        .in_hitstop = view->frozen,
        .guarding = view->guarding,
        .airborne = view->airborne,
    };
}

bool spar_world_actor(const SparWorld *world, int32_t index, SparActor *actor, size_t size)
{
    if (!has_actor(world, index))
        return false;
    const ActorView view = world_actor(world->core, index);
    const SparActor shown =
        view.character ? public_actor(world->pack, index, &view) : (SparActor){0};
    embed_copy(actor, size, &shown, sizeof shown);
    return true;
}

double spar_world_value(const SparWorld *world, int32_t actor, const char *name)
{
    const int32_t attribute = embed_find_name(world->pack->attributes, name);
    const int32_t resource = embed_find_name(world->pack->resources, name);
    if (!has_actor(world, actor))
        return 0;
    if (resource != NONE)
        return amount_value(world_resource(world->core, actor, resource));
    return attribute == NONE ? 0 : world_attribute(world->core, actor, attribute);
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

size_t spar_world_tick_json(const SparWorld *world, char *buffer, size_t size)
{
    json_t *tick = report_tick(world->core);
    const size_t length = json_dumpb(tick, buffer, size, REPORT_DUMP_FLAGS);
    json_decref(tick);
    if (size > 0)
        buffer[length < size ? length : 0] = '\0';
    return length;
}
