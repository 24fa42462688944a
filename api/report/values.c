#include "api/report/values.h"

#include <inttypes.h>

json_t *report_amount(Amount amount)
{
    return amount % AMOUNT_ONE ? json_real(amount_value(amount))
                               : json_integer(amount / AMOUNT_ONE);
}

json_t *report_number(double value)
{
    return fabs(value) < 1e15 ? report_amount(amount_of(value)) : json_real(value);
}

json_t *report_hash(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

json_t *report_vec(Vec vec)
{
    json_t *list = json_array();
    json_array_append_new(list, report_number(vec.x));
    json_array_append_new(list, report_number(vec.y));
    json_array_append_new(list, report_number(vec.z));
    return list;
}

json_t *report_yaw(Heading facing)
{
    const Amount turn = 360 * (Amount)AMOUNT_ONE, yaw = amount_of(heading_yaw(facing));
    return report_amount(yaw <= -turn / 2 ? yaw + turn : yaw);
}

json_t *report_text(const char *text)
{
    return text ? json_string_nocheck(text) : json_null();
}

json_t *report_actor_id(const World *world, int32_t actor)
{
    const Pack *pack = world_pack(world);
    if (actor < pack->actors.count)
        return report_text(actor == NONE ? NULL : pack->actors.items[actor].id);
    const ActorView summon = world_actor(world, actor);
    return json_sprintf("%s/%d", pack->actors.items[summon.summoner].id, summon.serial);
}

json_t *report_team(const Pack *pack, int32_t team)
{
    return report_text(team == NONE ? NULL : pack->teams.items[team]);
}

json_t *report_character_key(const Character *character)
{
    return character->id ? report_text(character->id) : json_sprintf("/%d", character->index);
}

json_t *report_shape(const Shape *shape, const Pose *pose)
{
    static const char *const kinds[] = {"sphere", "box", "capsule", "sector", "ring"};
    static const char *const axes[] = {"x", "y", "z"};
    json_t *json = json_object();
    PUT(json, "kind", report_text(kinds[shape->kind]));
    if (shape->kind == SHAPE_BOX)
        PUT(json, "size", report_vec(shape->size));
    else
        PUT(json, "radius", report_number(shape->radius));
    if (shape->kind == SHAPE_RING)
        PUT(json, "inner", report_number(shape->inner));
    if (shape->kind == SHAPE_SECTOR)
        PUT(json, "angle", report_number(shape->angle));
    if (shape->kind >= SHAPE_CAPSULE && isfinite(shape->height))
        PUT(json, "height", report_number(shape->height));
    if (shape->kind == SHAPE_CAPSULE)
        PUT(json, "axis", report_text(axes[shape->axis]));
    if (pose) {
        PUT(json, "center", report_vec(shape_centre(shape, pose)));
        PUT(json, "yaw", report_yaw(pose->facing));
    } else {
        PUT(json, "offset", report_vec(shape->offset));
    }
    return json;
}

json_t *report_hurtbox(const char *part, double multiplier, const Shape *shape)
{
    json_t *json = json_object();
    PUT(json, "part", report_text(part));
    PUT(json, "multiplier", report_number(multiplier));
    PUT(json, "shape", report_shape(shape, NULL));
    return json;
}
