/* The fall of a jump slash, which has to bring the blow to the ground wherever a cliff's lip is. */
#include "core/motion/motion.h"

enum { LIP_HALVINGS = 24 };

void fall_add(Movement *movement, SkillRun *run)
{
    const double seconds = 1.0 / movement->world->pack->tick_rate,
                 gained = run->motion.fall_acceleration * seconds;
    skill_step_add(movement,
                   vec_along(movement->body->pose.facing, run->motion.fall_forward * seconds));
    movement->step.y -= (run->motion.fall_speed + gained / 2) * seconds;
    run->motion.fall_speed += gained;
    movement->weightless = true;
}

/* Whether the ground is also near where the rest of the skill will bring the body down. */
static bool ground_is_near_ahead(const World *world, const Actor *actor, const Body *body,
                                 const SkillRun *run)
{
    if (!world->match->terrain.solid_count || actor_rooted(actor))
        return true;
    const Hull hull = body_hull(actor, body);
    Body ahead = *body;
    ahead.pose.position = terrain_trace(world_terrain(world), &hull, body->pose.position,
                                        skill_way_down(world, actor, body, run), false)
                              .position;
    return body_near_ground(world, actor, &ahead, run->motion.fall_until);
}

bool fall_is_over(const World *world, const Actor *actor, Body *body, const SkillRun *run)
{
    if (!body_near_ground(world, actor, body, run->motion.fall_until) ||
        !(body_near_ground(world, actor, body, 0) || ground_is_near_ahead(world, actor, body, run)))
        return body_floats(world, actor, body);
    body->plunged = run->cast;
    return true;
}

/* Whether a level step leaves the ground that is under the body by more than a step down. */
static bool goes_over_edge(const Movement *movement, Vec step)
{
    const Terrain *terrain = world_terrain(movement->world);
    const Hull hull = body_hull(movement->actor, movement->body);
    Vec feet = movement->body->pose.position;
    feet.y = terrain_ground(terrain, feet, hull.radius).height;
    if (feet.y == -INFINITY)
        return false;
    const Vec end = terrain_trace(terrain, &hull, feet, step, true).position;
    return end.y - terrain_ground(terrain, end, hull.radius).height > WALL_GAP;
}

void plunge_stop_at_edge(Movement *movement)
{
    const Vec step = {movement->skill_step.x, 0, movement->skill_step.z};
    if (!movement->world->match->terrain.solid_count || !goes_over_edge(movement, step))
        return;
    double stays = 0, falls = 1;
    for (int i = 0; i < LIP_HALVINGS; i++) {
        const double middle = (stays + falls) / 2;
        *(goes_over_edge(movement, vec_scale(step, middle)) ? &falls : &stays) = middle;
    }
    /* It keeps clear of the very lip, where rounding would decide whether it stands. */
    stays = number_clamp(stays - WALL_GAP / vec_level_length(step), 0, 1);
    skill_step_add(movement, vec_scale(step, stays - 1));
}
