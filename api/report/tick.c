/* The state after a tick, and a run's result, as JSON. */
#include "api/report/players.h"
#include "api/report/values.h"
#include "core/world/mime.h"

static void write_flags(Writer *out, const ActorView *actor)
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
        {"armor", actor->armor > 0},
    };
    if (actor->stun)
        write_text(out, "stun", stuns[actor->stun]);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (flags[i].set)
            write_flag(out, flags[i].name, true);
    if (actor->armor > 0)
        write_integer(out, "armor_level", actor->armor);
}

static void write_resources(Writer *out, const World *world, int32_t index,
                            const Character *character)
{
    if (!character->resources.count)
        return;
    write_open(out, "resources", '{');
    for (int32_t i = 0; i < character->resources.count; i++) {
        const int32_t resource = character->resources.items[i].resource;
        write_key(out, world_pack(world)->resources.items[resource]);
        write_amount(out, NULL, world_resource(world, index, resource));
    }
    write_close(out, '}');
}

static void write_buffs(Writer *out, const World *world, int32_t index)
{
    BuffView buff;
    if (!world_buff(world, index, 0, &buff))
        return;
    write_open(out, "buffs", '[');
    for (int32_t i = 0; world_buff(world, index, i, &buff); i++) {
        write_open(out, NULL, '{');
        write_text(out, "buff", buff.buff->id);
        write_integer(out, "stacks", buff.stacks);
        write_close(out, '}');
    }
    write_close(out, ']');
}

static void write_clips(Writer *out, const World *world, int32_t index)
{
    ClipView clip;
    if (!world_clip(world, index, 0, &clip))
        return;
    write_open(out, "clips", '[');
    for (int32_t i = 0; world_clip(world, index, i, &clip); i++) {
        write_open(out, NULL, '{');
        write_text(out, "clip", clip.clip->id);
        write_number(out, "time", clip.seconds);
        write_number(out, "weight", clip.weight);
        write_text(out, "layer", clip.layer == LAYER_UPPER ? "upper" : "full");
        if (clip.turns_actor)
            write_flag(out, "turns_actor", true);
        write_close(out, '}');
    }
    write_close(out, ']');
}

static void write_mime(Writer *out, const World *world, int32_t index)
{
    static const char *const stages[] = {"wind_up", "strike", "recovery"};
    static const char *const forms[] = {"chop", "sweep", "thrust", "lift", "spin"};
    double progress;
    if (world_reaction_progress(world, index, &progress))
        write_number(out, "progress", progress);
    ClipView landed;
    if (world_landed_clip(world, index, &landed)) {
        write_open(out, "landed_clip", '{');
        write_text(out, "clip", landed.clip->id);
        write_number(out, "time", landed.seconds);
        write_close(out, '}');
    }
    SwingView swing;
    if (!world_swing(world, index, &swing))
        return;
    write_open(out, "swing", '{');
    write_text(out, "stage", stages[swing.stage]);
    write_number(out, "progress", swing.progress);
    write_integer(out, "strike", swing.strike);
    write_text(out, "form", forms[swing.form]);
    write_close(out, '}');
}

static void write_bones(Writer *out, const World *world, int32_t index)
{
    BoneView bone;
    if (!world_bone(world, index, 0, &bone))
        return;
    write_open(out, "bones", '[');
    for (int32_t i = 0; world_bone(world, index, i, &bone); i++) {
        write_open(out, NULL, '{');
        write_text(out, "bone", bone.name);
        write_vec(out, "offset", bone.placement.position);
        write_rotation(out, "rotation", bone.placement.rotation);
        write_close(out, '}');
    }
    write_close(out, ']');
}

static void write_hurtboxes(Writer *out, const World *world, int32_t index)
{
    HurtboxView hurtbox;
    if (world_hurtboxes_are_usual(world, index))
        return;
    write_open(out, "hurtboxes", '[');
    for (int32_t i = 0; world_hurtbox(world, index, i, &hurtbox); i++)
        write_hurtbox(out, &hurtbox);
    write_close(out, ']');
}

static void write_actor(Writer *out, const World *world, int32_t index)
{
    const ActorView actor = world_actor(world, index);
    if (!actor.character)
        return;
    write_open(out, NULL, '{');
    write_actor_id(out, "id", world, index);
    write_vec(out, "position", actor.pose.position);
    write_yaw(out, "yaw", actor.pose.facing);
    if (actor.legs.x != actor.pose.facing.x || actor.legs.z != actor.pose.facing.z)
        write_yaw(out, "legs_yaw", actor.legs);
    write_amount(out, "hp", actor.hp);
    write_amount(out, "max_hp", actor.max_hp);
    write_text(out, "skill", actor.skill ? actor.skill->id : NULL);
    if (actor.skill)
        write_integer(out, "frame", actor.frame);
    else
        write_text(out, "frame", NULL);
    write_text(out, "phase", actor.skill ? actor.phase->name : NULL);
    write_text(out, "state", motion_state_names[actor.state]);
    write_flags(out, &actor);
    write_resources(out, world, index, actor.character);
    write_buffs(out, world, index);
    write_clips(out, world, index);
    write_mime(out, world, index);
    write_bones(out, world, index);
    write_hurtboxes(out, world, index);
    if (actor.summoner != NONE) {
        write_character_key(out, "character", actor.character);
        write_team(out, "team", world_pack(world), actor.team);
    }
    write_close(out, '}');
}

static void write_projectiles(Writer *out, const World *world)
{
    write_open(out, "projectiles", '[');
    ProjectileView shot;
    for (int32_t i = 0; world_projectile(world, i, &shot); i++) {
        write_open(out, NULL, '{');
        write_integer(out, "instance", shot.instance);
        write_actor_id(out, "actor", world, shot.actor);
        write_text(out, "projectile", shot.def->id);
        write_vec(out, "position", shot.position);
        write_number(out, "radius", shot.radius);
        write_close(out, '}');
    }
    write_close(out, ']');
}

static void write_areas(Writer *out, const World *world)
{
    write_open(out, "areas", '[');
    AreaView area;
    for (int32_t i = 0; world_area(world, i, &area); i++) {
        write_open(out, NULL, '{');
        write_integer(out, "instance", area.instance);
        write_actor_id(out, "actor", world, area.actor);
        write_text(out, "area", area.def->id);
        write_shape(out, &area.shape, NULL, &area.pose);
        write_close(out, '}');
    }
    write_close(out, ']');
}

static void write_hitboxes(Writer *out, const World *world)
{
    write_open(out, "hitboxes", '[');
    for (int32_t index = 0; index < world_actor_count(world); index++) {
        const ActorView actor = world_actor(world, index);
        HitboxView hitbox;
        for (int32_t i = 0; actor.character && world_hitbox(world, index, i, &hitbox); i++) {
            write_open(out, NULL, '{');
            write_actor_id(out, "actor", world, index);
            write_text(out, "skill", hitbox.skill->id);
            write_integer(out, "item", hitbox.item);
            write_shape(out, &hitbox.shape, hitbox.bone, &actor.pose);
            write_close(out, '}');
        }
    }
    write_close(out, ']');
}

void report_write_tick(Writer *out, const World *world)
{
    write_open(out, NULL, '{');
    write_text(out, "type", "tick");
    write_integer(out, "tick", world_ticks(world) - 1);

    int32_t count;
    const Event *events = world_events(world, &count);
    write_open(out, "events", '[');
    for (int32_t i = 0; i < count; i++)
        report_write_event(out, world, &events[i]);
    write_close(out, ']');

    write_open(out, "actors", '[');
    for (int32_t index = 0; index < world_actor_count(world); index++)
        write_actor(out, world, index);
    write_close(out, ']');

    write_projectiles(out, world);
    write_areas(out, world);
    write_hitboxes(out, world);
    write_close(out, '}');
}

json_t *report_tick(const World *world)
{
    Writer out = {0};
    report_write_tick(&out, world);
    return writer_finish(&out);
}

static void write_outcome(Writer *out, const ActorView *actor)
{
    write_open(out, NULL, '{');
    write_amount(out, "hp", actor->hp);
    write_vec(out, "position", actor->pose.position);
    write_yaw(out, "yaw", actor->pose.facing);
    write_amount(out, "damage_dealt", actor->damage_dealt);
    write_amount(out, "damage_taken", actor->damage_taken);
    write_close(out, '}');
}

json_t *report_result(const World *world)
{
    const Pack *pack = world_pack(world);
    const Result result = world_result(world);
    json_auto_t *hash = report_hash(world_hash(world));
    Writer out = {0};
    write_open(&out, NULL, '{');
    write_integer(&out, "ticks", result.ticks);
    write_team(&out, "winner", pack, result.winner);
    write_text(&out, "reason", result.elimination ? "elimination" : "timeout");
    write_text(&out, "hash", json_string_value(hash));
    write_open(&out, "actors", '{');
    for (int32_t i = 0; i < pack->match->actors.count; i++) {
        const ActorView actor = world_actor(world, i);
        write_key(&out, pack->match->actors.items[i].id);
        write_outcome(&out, &actor);
    }
    write_close(&out, '}');
    write_close(&out, '}');
    json_t *report = writer_finish(&out);
    json_object_set_new(report, "players", players_shorten(players_of_match(pack->match)));
    return report;
}
