/* The state after a tick, and a run's result, as JSON. */
#include "api/report/values.h"

static void append(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        PUT(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

static void put_flags(json_t *json, const ActorView *actor)
{
    static const char *const stuns[] = {NULL,       "hitstun", "blockstun",
                                        "reaction", "grab",    "control"};
    const struct {
        const char *name;
        bool set;
    } flags[] = {
        {"hitstop", actor->frozen},
        {"guarding", actor->guarding},
        {"airborne", actor->airborne},
        {"held", actor->holding_frame},
        {"invulnerable", actor->invulnerable},
        {"armor", actor->armored},
    };
    if (actor->stun)
        PUT(json, "stun", report_text(stuns[actor->stun]));
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (flags[i].set)
            PUT(json, flags[i].name, json_true());
}

static void put_lists(json_t *json, const World *world, int32_t index, const Character *character)
{
    if (character->resources.count) {
        json_t *resources = json_object();
        for (int32_t i = 0; i < character->resources.count; i++) {
            const int32_t resource = character->resources.items[i].resource;
            PUT(resources, world_pack(world)->resources.items[resource],
                report_amount(world_resource(world, index, resource)));
        }
        PUT(json, "resources", resources);
    }
    BuffView buff;
    for (int32_t i = 0; world_buff(world, index, i, &buff); i++)
        append(json, "buffs",
               json_pack("{s:s, s:i}", "buff", buff.buff->id, "stacks", buff.stacks));
    ClipView clip;
    for (int32_t i = 0; world_clip(world, index, i, &clip); i++)
        append(json, "clips",
               json_pack("{s:s?, s:o, s:o, s:s}", "clip", clip.clip->id, "time",
                         report_number(clip.seconds), "weight", report_number(clip.weight), "layer",
                         clip.layer == LAYER_UPPER ? "upper" : "full"));
    HurtboxView hurtbox;
    for (int32_t i = 0; world_hurtbox(world, index, i, &hurtbox); i++)
        append(json, "hurtboxes", report_hurtbox(hurtbox.part, hurtbox.multiplier, &hurtbox.shape));
}

static json_t *report_actor(const World *world, int32_t index, const ActorView *actor)
{
    json_t *json = json_object();
    PUT(json, "id", report_actor_id(world, index));
    PUT(json, "position", report_vec(actor->pose.position));
    PUT(json, "yaw", report_yaw(actor->pose.facing));
    PUT(json, "hp", report_amount(actor->hp));
    PUT(json, "max_hp", report_amount(actor->max_hp));
    PUT(json, "skill", report_text(actor->skill ? actor->skill->id : NULL));
    PUT(json, "frame", actor->skill ? json_integer(actor->frame) : json_null());
    PUT(json, "phase", report_text(actor->skill ? actor->phase->name : NULL));
    PUT(json, "state", report_text(motion_state_names[actor->state]));
    put_flags(json, actor);
    put_lists(json, world, index, actor->character);
    if (actor->summoner != NONE) {
        PUT(json, "character", report_character_key(actor->character));
        PUT(json, "team", report_team(world_pack(world), actor->team));
    }
    return json;
}

static void put_flights(json_t *json, const World *world)
{
    ProjectileView shot;
    for (int32_t i = 0; world_projectile(world, i, &shot); i++)
        append(json, "projectiles",
               json_pack("{s:i, s:o, s:s?, s:o, s:o}", "instance", shot.instance, "actor",
                         report_actor_id(world, shot.actor), "projectile", shot.def->id, "position",
                         report_vec(shot.position), "radius", report_number(shot.radius)));
    AreaView area;
    for (int32_t i = 0; world_area(world, i, &area); i++)
        append(json, "areas",
               json_pack("{s:i, s:o, s:s?, s:o}", "instance", area.instance, "actor",
                         report_actor_id(world, area.actor), "area", area.def->id, "shape",
                         report_shape(&area.shape, &area.pose)));
}

json_t *report_tick(const World *world)
{
    json_t *json =
        json_pack("{s:s, s:i, s:[], s:[], s:[], s:[], s:[]}", "type", "tick", "tick",
                  world_ticks(world) - 1, "events", "actors", "projectiles", "areas", "hitboxes");
    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++)
        append(json, "events", report_event(world, &events[i]));
    for (int32_t index = 0; index < world_actor_count(world); index++) {
        const ActorView actor = world_actor(world, index);
        if (!actor.character)
            continue;
        append(json, "actors", report_actor(world, index, &actor));
        HitboxView hitbox;
        for (int32_t i = 0; world_hitbox(world, index, i, &hitbox); i++)
            append(json, "hitboxes",
                   json_pack("{s:o, s:s, s:i, s:o}", "actor", report_actor_id(world, index),
                             "skill", hitbox.skill->id, "item", hitbox.item, "shape",
                             report_shape(&hitbox.shape, &actor.pose)));
    }
    put_flights(json, world);
    return json;
}

json_t *report_result(const World *world)
{
    const Pack *pack = world_pack(world);
    const Result result = world_result(world);
    json_t *actors = json_object();
    for (int32_t i = 0; i < pack->actors.count; i++) {
        const ActorView actor = world_actor(world, i);
        PUT(actors, pack->actors.items[i].id,
            json_pack("{s:o, s:o, s:o, s:o, s:o}", "hp", report_amount(actor.hp), "position",
                      report_vec(actor.pose.position), "yaw", report_yaw(actor.pose.facing),
                      "damage_dealt", report_amount(actor.damage_dealt), "damage_taken",
                      report_amount(actor.damage_taken)));
    }
    return json_pack("{s:i, s:o, s:s, s:o, s:o}", "ticks", result.ticks, "winner",
                     report_team(pack, result.winner), "reason",
                     result.elimination ? "elimination" : "timeout", "hash",
                     report_hash(result.hash), "actors", actors);
}
