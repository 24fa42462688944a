/* Paired moves. The partner is a held body, whose clip and place follow its holder's clock. */
#include "core/motion/motion.h"
#include "core/state/posture.h"

/* Gives the key of a clip's root before a share of the clip, and how far beyond that key it is. */
static int32_t root_key(const Clip *clip, double share, double *beyond)
{
    const int32_t key = (int32_t)number_clamp(share * clip->frames, 0, clip->frames - 1);
    *beyond = share * clip->frames - key;
    return key;
}

Vec grab_offset(const World *world, const Actor *held)
{
    const Grab *grab = &held->body.grab;
    const Clip *clip = grab->pairing ? grab->pairing->clip : NULL;
    if (!clip || !clip->root)
        return grab->offset;
    double beyond;
    const Vec *key = &clip->root[root_key(clip, pair_progress(world, held), &beyond)];
    const Vec path = vec_sub(vec_lerp(key[0], key[1], beyond), clip->root[0]);
    return vec_add(grab->offset, vec_to_world(path, heading_from_yaw(grab->pairing->yaw)));
}

void pair_keep_step(World *world, Actor *held)
{
    const Grab *grab = &held->body.grab;
    const Clip *clip = grab->pairing->clip;
    double yaw = grab->pairing->yaw;
    if (clip && clip->root_yaw) {
        double beyond;
        const double *key = &clip->root_yaw[root_key(clip, pair_progress(world, held), &beyond)];
        yaw += key[0] + (key[1] - key[0]) * beyond - clip->root_yaw[0];
    }
    held->body.pose.facing =
        heading_turned(actor_at(world, grab->holder)->body.pose.facing, heading_from_yaw(yaw));
    /* The holder's clock moves on ticks on which nothing else is due. */
    held->due.motion = world->tick + 1;
}

bool pair_shields(const World *world, const Actor *victim, const Actor *attacker)
{
    const Actor *held = actor_or_null(world, victim->body.grab.holding);
    const Grab *grab = &(held ? held : victim)->body.grab;
    return grab->holder != NONE && grab->pairing && grab->pairing->armor &&
           grab->holder != index_or_none(attacker);
}
