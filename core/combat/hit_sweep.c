/* Finds when, within a tick, a hit's shape reaches a victim. Both go straight and evenly, and keep
 * the facing and the size that they end with. */
#include "core/combat/combat.h"
#include "core/geometry/cylinder.h"

/* A search steps by at least the larger of these: a length in metres, and a share of the stretch on
 * which the two are near each other. */
#define STEP_LEAST 0.005
#define STEP_SHARE_LEAST (1.0 / 512)

/* An invulnerability that has closed on this tick still covers the stride that led up to its end.
 */
Vec exposed_stride(const World *world, const Actor *victim, const Hit *hit, const Tags *inherited)
{
    const LapsedWindow *lapsed = &victim->skills.lapsed;
    if (lapsed->tick == world->tick && lapsed->window) {
        const EventFacts against = {.tags = &hit->tags, .inherited = inherited};
        if (!lapsed->window->tags.count || event_has_any(&against, lapsed->window->tags))
            return (Vec){0, 0, 0};
    }
    return actor_stride(world, victim);
}

/* What the victim has still to travel at that share. */
static Vec stride_left(const World *world, const HitSweep *sweep, double share, const Actor *victim)
{
    const double moment = sweep->begins + (sweep->ends - sweep->begins) * share;
    return vec_scale(exposed_stride(world, victim, sweep->hit, sweep->inherited), 1 - moment);
}

Vec sweep_lag(const World *world, const HitSweep *sweep, double share, const Actor *victim)
{
    return vec_sub(stride_left(world, sweep, share, victim), vec_scale(sweep->stride, 1 - share));
}

double sweep_rank(const World *world, const HitSweep *sweep, const Actor *victim)
{
    return distance_rank(
        vec_distance_squared(victim->body.pose.position,
                             vec_add(sweep->pose.position, sweep_lag(world, sweep, 0, victim))));
}

/* A point looks from as high as the victim would if it stood there, so a wall that is lower than
 * the victim does not hide it from a blast on the ground. */
bool sweep_sees(const World *world, const HitSweep *sweep, double share, const Actor *victim)
{
    const Terrain *terrain = world_terrain(world);
    Viewpoint from = {vec_sub(sweep->pose.position, vec_scale(sweep->stride, 1 - share)), 0};
    const Vec stood = vec_sub(victim->body.pose.position, stride_left(world, sweep, share, victim));
    if (view_is_clear(terrain, from.foot, stood, world->traits->hurtbox_reach))
        return true;
    if (sweep->wielder)
        from.height = body_height(sweep->wielder, &sweep->wielder->body);
    else
        from = viewpoint_standing(terrain, vec_add(from.foot, (Vec){0, sweep->centre_height, 0}),
                                  body_height(victim, &victim->body));
    return hurtbox_in_view(world, &from, victim, stood);
}

bool sweep_reaches(const World *world, const HitSweep *sweep, double share, Candidate *victim)
{
    Pose pose = sweep->pose;
    if (share < 1 || sweep->ends < 1)
        pose.position = vec_add(pose.position, sweep_lag(world, sweep, share, victim->actor));
    return hurtbox_touched(world, sweep->shape, &pose, victim) &&
           (!world->match->terrain.solid_count || sweep->hit->through_walls ||
            sweep_sees(world, sweep, share, victim->actor));
}

/* Narrows [first, last] to the shares at which a shape that goes from `from` is near enough to
 * touch the victim. */
static bool near_stretch(const World *world, const Shape *shape, Vec from, Vec way,
                         const Actor *victim, double *first, double *last)
{
    const double half = shape->half.y + shape->rounding + WALL_GAP;
    Cylinder near = {.radius = shape->reach + world->traits->hurtbox_reach + WALL_GAP};
    hurtbox_span(world, victim, &near.bottom, &near.top);
    near.bottom -= shape->offset.y + half;
    near.top -= shape->offset.y - half;
    return cylinder_clip(&near, vec_sub(from, victim->body.pose.position), way, first, last);
}

bool sweep_until(const World *world, const HitSweep *sweep, bool reaches, Candidate *victim)
{
    const Vec start = sweep_lag(world, sweep, 0, victim->actor);
    const Vec from = vec_add(sweep->pose.position, start);
    const Vec way = vec_sub(sweep_lag(world, sweep, 1, victim->actor), start);
    const double length = vec_length(way);
    double share = victim->share, first = 0, last = 1;
    if (length > TOUCH &&
        near_stretch(world, sweep->shape, from, way, victim->actor, &first, &last)) {
        const double least =
            number_clamp(STEP_LEAST / length, (last - first) * STEP_SHARE_LEAST + TOUCH, 1);
        if (reaches && first > share)
            share = first;
        while (share < last) {
            const Pose pose = {vec_add(from, vec_scale(way, share)), sweep->pose.facing};
            const double gap = hurtbox_gap(world, sweep->shape, &pose, victim->actor);
            if ((gap <= TOUCH && sweep_reaches(world, sweep, share, victim)) == reaches) {
                victim->share = share;
                return true;
            }
            share += gap / length > least ? gap / length : least;
        }
    }
    victim->share = reaches || share > 1 || length <= TOUCH ? 1 : share;
    return sweep_reaches(world, sweep, victim->share, victim) == reaches;
}
