/* Where an actor can be hit. */
#include "core/combat/combat.h"
#include "core/state/bones.h"

/* Goes through an actor's hurtboxes: those of its open windows, or else its character's. */
typedef struct HurtboxIterator {
    const Actor *actor;
    uint64_t windows[2];
    Hurtboxes list;
    const Item *window; /* That the list is of. Null for the character's. */
    const SkillRun *run;
    bool body;
    Shape made; /* A ducked body, or a shape on a bone. */

    const char *part;
    double multiplier;
    const Shape *shape;
} HurtboxIterator;

static inline void parts_begin(HurtboxIterator *parts, const Actor *actor)
{
    parts->actor = actor;
    parts->window = NULL;
    parts->windows[0] = RUN_OPEN(&actor->skills.run, hurtboxes);
    parts->windows[1] = RUN_OPEN(&actor->skills.finishing, hurtboxes);
    const bool replaced = parts->windows[0] || parts->windows[1];
    parts->list = replaced                  ? (Hurtboxes){0}
                  : body_lies(&actor->body) ? actor->character->lying_hurtboxes
                                            : actor->character->hurtboxes;
    parts->body = !replaced && !parts->list.count;
}

static const Shape *ducked_body(HurtboxIterator *parts)
{
    parts->made = parts->actor->character->body;
    parts->made.height = body_height(parts->actor, &parts->actor->body);
    parts->made.offset.y = parts->made.height / 2;
    shape_prepare(&parts->made);
    return &parts->made;
}

static const Shape *on_bone(const World *world, HurtboxIterator *parts, const ShapeDef *def)
{
    const Actor *actor = parts->actor;
    Placement bone = {.rotation = NO_ROTATION};
    if (parts->window)
        bone = window_bone(world, actor, parts->run, parts->window, def->bone);
    else
        actor_bone(world, actor, &actor->skills.run, def->bone, &bone);
    parts->made = shape_on_bone(&def->fixed, &bone);
    return &parts->made;
}

static bool parts_next_listed(const World *world, HurtboxIterator *parts)
{
    const Actor *actor = parts->actor;
    while (!parts->list.count) {
        if (!parts->windows[0] && !parts->windows[1])
            return false;
        const SkillRun *run = parts->windows[0] ? &actor->skills.run : &actor->skills.finishing;
        parts->run = run;
        parts->window =
            run->skill->schedule->windows[bits_take(&parts->windows[run != &actor->skills.run])];
        parts->list = parts->window->hurtboxes;
    }
    const Hurtbox *hurtbox = parts->list.items++;
    parts->list.count--;
    parts->part = hurtbox->part;
    parts->multiplier = hurtbox->multiplier;
    parts->shape =
        hurtbox->shape.bone.text ? on_bone(world, parts, &hurtbox->shape) : &hurtbox->shape.fixed;
    return true;
}

static inline bool parts_next(const World *world, HurtboxIterator *parts)
{
    if (!parts->body)
        return (parts->list.count || parts->windows[0] || parts->windows[1]) &&
               parts_next_listed(world, parts);
    parts->body = false;
    parts->part = "body";
    parts->multiplier = 1;
    parts->shape = parts->actor->body.ducked ? ducked_body(parts) : &parts->actor->character->body;
    return true;
}

static void take_part(const World *world, Candidate *victim, const HurtboxIterator *parts, Vec near)
{
    victim->part = parts->part;
    victim->multiplier = parts->multiplier;
    if (world->events)
        victim->point = shape_nearest(parts->shape, &victim->actor->body.pose, near);
}

Candidate candidate_whole(Actor *victim)
{
    const Vec middle = {0,
                        body_lies(&victim->body) ? victim->character->height * LYING_HEIGHT / 2
                                                 : body_height(victim, &victim->body) / 2,
                        0};
    return (Candidate){victim, 0, "body", 1, vec_add(victim->body.pose.position, middle), 1};
}

bool hurtbox_touched(const World *world, const Shape *shape, const Pose *pose, Candidate *victim)
{
    HurtboxIterator parts;
    bool touched = false;
    for (parts_begin(&parts, victim->actor); parts_next(world, &parts);) {
        if ((touched && parts.multiplier <= victim->multiplier) ||
            !shapes_touch(shape, pose, parts.shape, &victim->actor->body.pose))
            continue;
        touched = true;
        Vec near = pose->position;
        if (world->events) {
            near = shape_nearest(parts.shape, &victim->actor->body.pose, shape_centre(shape, pose));
            near = shape_nearest(shape, pose, near);
        }
        take_part(world, victim, &parts, near);
    }
    return touched;
}

bool hurtbox_swept(const World *world, Vec from, Vec to, double radius, Candidate *victim)
{
    const Pose *pose = &victim->actor->body.pose;
    const Vec way = vec_sub(to, from), offset = vec_sub(pose->position, from);
    const double span = fabs(way.x) + fabs(way.z) + radius + WALL_GAP;
    HurtboxIterator parts;
    bool touched = false;
    for (parts_begin(&parts, victim->actor); parts_next(world, &parts);) {
        const double reach = span + parts.shape->reach;
        double share;
        if (offset.x * offset.x + offset.z * offset.z > reach * reach ||
            !shape_sweep(parts.shape, pose, from, to, radius, &share))
            continue;
        if (!touched || parts.multiplier > victim->multiplier)
            take_part(world, victim, &parts, vec_lerp(from, to, share));
        victim->share = touched && victim->share < share ? victim->share : share;
        touched = true;
    }
    return touched;
}

double hurtbox_gap(const World *world, const Shape *shape, const Pose *pose, const Actor *victim)
{
    HurtboxIterator parts;
    double least = INFINITY;
    for (parts_begin(&parts, victim); parts_next(world, &parts);) {
        const double gap = shapes_gap(shape, pose, parts.shape, &victim->body.pose);
        least = gap < least ? gap : least;
    }
    return least;
}

void hurtbox_span(const World *world, const Actor *victim, double *bottom, double *top)
{
    HurtboxIterator parts;
    *bottom = INFINITY;
    *top = -INFINITY;
    for (parts_begin(&parts, victim); parts_next(world, &parts);) {
        const double middle = parts.shape->offset.y,
                     half = parts.shape->half.y + parts.shape->rounding;
        *bottom = middle - half < *bottom ? middle - half : *bottom;
        *top = middle + half > *top ? middle + half : *top;
    }
}

bool hurtbox_in_view(const World *world, const Viewpoint *from, const Actor *victim, Vec feet)
{
    const Pose pose = {feet, victim->body.pose.facing};
    HurtboxIterator parts;
    for (parts_begin(&parts, victim); parts_next(world, &parts);)
        if (shape_in_view(world_terrain(world), from, parts.shape, &pose))
            return true;
    return false;
}

/* A shot keeps its own height if that lies well within the shape. */
static Vec aim_within(const Shape *shape, const Pose *pose, Vec from)
{
    Vec goal = shape_centre(shape, pose);
    const double spare = shape->kind == SHAPE_CAPSULE ? shape->half.y : shape->half.y / 2;
    goal.y = number_clamp(from.y, goal.y - spare, goal.y + spare);
    goal.y = goal.y > pose->position.y ? goal.y : pose->position.y;
    return shape->kind == SHAPE_RING ? shape_nearest(shape, pose, goal) : goal;
}

Vec hurtbox_aim(const World *world, const Actor *target, Vec from)
{
    HurtboxIterator parts;
    Vec nearest = target->body.pose.position;
    double least = INFINITY;
    for (parts_begin(&parts, target); parts_next(world, &parts);) {
        const Vec goal = aim_within(parts.shape, &target->body.pose, from);
        if (vec_distance_squared(goal, from) < least) {
            least = vec_distance_squared(goal, from);
            nearest = goal;
        }
    }
    return nearest;
}

bool hurtbox_is_body(const Actor *actor)
{
    HurtboxIterator parts;
    parts_begin(&parts, actor);
    return parts.body;
}

bool hurtboxes_are_usual(const Actor *actor)
{
    HurtboxIterator parts;
    parts_begin(&parts, actor);
    bool usual = !parts.windows[0] && !parts.windows[1] && !(parts.body && actor->body.ducked) &&
                 !body_lies(&actor->body);
    for (int32_t i = 0; i < parts.list.count; i++)
        usual = usual && !parts.list.items[i].shape.bone.text;
    return usual;
}

bool hurtbox_view(const World *world, const Actor *actor, int32_t index, HurtboxView *view)
{
    HurtboxIterator parts;
    for (parts_begin(&parts, actor); parts_next(world, &parts);) {
        if (index-- == 0) {
            const char *bone = parts.shape->tilted ? parts.list.items[-1].shape.bone.text : NULL;
            *view = (HurtboxView){parts.part, parts.multiplier, bone, *parts.shape};
            return true;
        }
    }
    return false;
}
