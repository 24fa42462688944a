/* The side and the force of a hit, by which its victim's animation is chosen. */
#include "core/combat/combat.h"

HitSide hit_side(const Impact *impact)
{
    const Pose *pose = &impact->subject->body.pose;
    const Vec local = vec_to_local(vec_sub(impact->damage.from, pose->position), pose->facing);
    if (fabs(local.x) > fabs(local.z) + TOUCH)
        return local.x > 0 ? HIT_SIDE_RIGHT : HIT_SIDE_LEFT;
    return local.z >= -TOUCH ? HIT_SIDE_FRONT : HIT_SIDE_BACK;
}

Vec hit_launch(const DamageResult *damage)
{
    return damage->reaction.stage        ? reaction_first_step(&damage->reaction)
           : damage->pushback.ticks_left ? damage->pushback.step
                                         : (Vec){0, 0, 0};
}

/* A blow that leaves a floored victim where it is does not turn it over. */
static bool shakes(const World *world, const Impact *impact)
{
    const DamageResult *damage = &impact->damage;
    const Body *body = &impact->subject->body;
    if (damage->reaction.stage && damage->reaction.kind != REACTION_BACK)
        return true;
    const bool floored = body->reaction.stage && body->reaction.kind != REACTION_BACK &&
                         body->floored_on != world->tick;
    return !floored && (damage->stun || damage->reaction.stage || !impact->subject->hp);
}

/* Of the hits of one tick, the most forceful counts. */
void flinch_note(World *world, const Impact *impact)
{
    Struck *last = &impact->subject->body.struck;
    const Struck own = {world->tick, actor_time(world, impact->subject), (int32_t)hit_side(impact),
                        vec_length(hit_launch(&impact->damage)) * world->pack->tick_rate};
    if (shakes(world, impact) &&
        (last->on != own.on ||
         (own.force != last->force ? own.force > last->force : own.side < last->side)))
        *last = own;
}
