/* Hitboxes and hurtboxes in their public form. */
#include "api/embed/embed.h"

static void give_shape(SparShape shown, const Shape *shape, const Pose *pose, SparShape *out,
                       size_t size)
{
    const Vec centre = shape_centre(shape, pose);
    const Rotation rotation = shape_rotation(shape, pose);
    shown.kind = shape_kind_names[shape->kind];
    shown.center = (SparVec){centre.x, centre.y, centre.z};
    shown.rotation = (SparRotation){rotation.x, rotation.y, rotation.z, rotation.w};
    shown.size = (SparVec){shape->size.x, shape->size.y, shape->size.z};
    shown.radius = shape->radius;
    shown.inner = shape->inner;
    shown.angle = shape->angle;
    shown.height = shape->kind >= SHAPE_CAPSULE ? shape->height : 0;
    shown.axis = (int32_t)shape->axis;
    embed_copy(out, size, &shown, sizeof shown);
}

static bool find_pose(const SparWorld *world, int32_t actor, Pose *pose)
{
    if (actor < 0 || actor >= world_actor_count(world->core))
        return false;
    const ActorView view = world_actor(world->core, actor);
    *pose = view.pose;
    return view.character;
}

bool spar_world_hitbox(const SparWorld *world, int32_t actor, int32_t index, SparShape *shape,
                       size_t size)
{
    Pose pose;
    HitboxView view;
    if (index < 0 || !find_pose(world, actor, &pose) ||
        !world_hitbox(world->core, actor, index, &view))
        return false;
    give_shape((SparShape){.name = view.skill->id, .bone = view.bone}, &view.shape, &pose, shape,
               size);
    return true;
}

bool spar_world_hurtbox(const SparWorld *world, int32_t actor, int32_t index, SparShape *shape,
                        size_t size)
{
    Pose pose;
    HurtboxView view;
    if (index < 0 || !find_pose(world, actor, &pose) ||
        !world_hurtbox(world->core, actor, index, &view))
        return false;
    give_shape((SparShape){.name = view.part, .bone = view.bone}, &view.shape, &pose, shape, size);
    return true;
}
