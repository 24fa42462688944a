#include "api/report/values.h"

#include "api/pack/library.h"

#include <inttypes.h>

#define ROUNDED_BELOW 1e15

json_t *report_number(double value)
{
    if (!(fabs(value) < ROUNDED_BELOW))
        return json_real(value);
    const Amount amount = amount_of(value);
    return amount % AMOUNT_ONE ? json_real(amount_value(amount))
                               : json_integer(amount / AMOUNT_ONE);
}

json_t *report_hash(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

void write_amount(Writer *out, const char *key, Amount amount)
{
    write_decimal(out, key, amount, 3);
}

void write_number(Writer *out, const char *key, double value)
{
    if (fabs(value) < ROUNDED_BELOW)
        write_amount(out, key, amount_of(value));
    else if (isnan(value))
        write_text(out, key, NULL);
    else
        write_integer(out, key, (int64_t)number_clamp(value, -9e18, 9e18));
}

void write_vec(Writer *out, const char *key, Vec vec)
{
    write_open(out, key, '[');
    write_number(out, NULL, vec.x);
    write_number(out, NULL, vec.y);
    write_number(out, NULL, vec.z);
    write_close(out, ']');
}

/* Of the two quaternions of a rotation, it writes the one whose `w` is not below 0. */
void write_rotation(Writer *out, const char *key, Rotation rotation)
{
    const double parts[] = {rotation.x, rotation.y, rotation.z, rotation.w};
    write_open(out, key, '[');
    for (int i = 0; i < 4; i++)
        write_decimal(out, NULL, amount_of(parts[i] * (rotation.w < 0 ? -10 : 10)), 4);
    write_close(out, ']');
}

void write_yaw(Writer *out, const char *key, Heading facing)
{
    const Amount turn = 360 * (Amount)AMOUNT_ONE, yaw = amount_of(heading_yaw(facing));
    write_amount(out, key, yaw <= -turn / 2 ? yaw + turn : yaw);
}

void write_actor_name(Writer *out, const char *key, const Match *match, ActorName name)
{
    if (name.serial == 0) {
        write_text(out, key, name.actor == NONE ? NULL : match->actors.items[name.actor].id);
        return;
    }
    char id[ID_CHARACTERS_MAX * 4 + 16];
    snprintf(id, sizeof id, "%s/%d", match->actors.items[name.actor].id, name.serial);
    write_text(out, key, id);
}

void write_actor_id(Writer *out, const char *key, const World *world, int32_t actor)
{
    write_actor_name(out, key, world_match(world), actor_name(world, actor));
}

void write_team(Writer *out, const char *key, const Pack *pack, int32_t team)
{
    write_text(out, key, team == NONE ? NULL : pack->match->teams.items[team]);
}

void write_character_key(Writer *out, const char *key, const Character *character)
{
    char numbered[16];
    snprintf(numbered, sizeof numbered, "/%d", character->index);
    write_text(out, key, character->id ? character->id : numbered);
}

void write_shape(Writer *out, const Shape *shape, const char *bone, const Pose *pose)
{
    static const char *const axes[] = {"x", "y", "z"};
    write_open(out, "shape", '{');
    write_text(out, "kind", shape_kind_names[shape->kind]);
    if (shape->kind == SHAPE_BOX)
        write_vec(out, "size", shape->size);
    else
        write_number(out, "radius", shape->radius);
    if (shape->kind == SHAPE_RING)
        write_number(out, "inner", shape->inner);
    if (shape->kind == SHAPE_SECTOR)
        write_number(out, "angle", shape->angle);
    if (shape->kind >= SHAPE_CAPSULE && isfinite(shape->height))
        write_number(out, "height", shape->height);
    if (shape->kind == SHAPE_CAPSULE)
        write_text(out, "axis", axes[shape->axis]);
    if (pose) {
        write_vec(out, "center", shape_centre(shape, pose));
        write_yaw(out, "yaw", pose->facing);
    } else {
        write_vec(out, "offset", shape->offset);
    }
    if (bone) {
        write_text(out, "bone", bone);
        write_rotation(out, "rotation", pose ? shape_rotation(shape, pose) : shape->tilt);
    }
    write_close(out, '}');
}

void write_hurtbox(Writer *out, const HurtboxView *hurtbox)
{
    write_open(out, NULL, '{');
    write_text(out, "part", hurtbox->part);
    write_number(out, "multiplier", hurtbox->multiplier);
    write_shape(out, &hurtbox->shape, hurtbox->bone, NULL);
    write_close(out, '}');
}
