/* Chooses a clip for what an actor's body is doing, and fits it to the time that this takes. */
#include "core/state/posture.h"

#include "core/state/clock.h"

/* A hit's force is reported to a thousandth, and a threshold may be copied from there. */
#define FORCE_SLACK 5e-4

static bool fits_better(const HitClip *one, const HitClip *other)
{
    if ((one->side == NONE) != (other->side == NONE))
        return other->side == NONE;
    return one->force > other->force;
}

static const Clip *own_clip(const Actor *actor, Posture posture)
{
    const Character *character = actor->character;
    const Body *body = &actor->body;
    /* One who dies of poison does not fall by the last blow that it took. */
    const bool stale =
        !actor->alive && !body->corpse.floored && body->struck.on != actor->combat.died;
    const Struck struck = stale ? (Struck){.side = NONE} : body->struck;
    const HitClip *best = NULL;
    for (int32_t i = 0; i < character->hit_clips.count; i++) {
        const HitClip *each = &character->hit_clips.items[i];
        if (each->posture == posture && (each->side == NONE || each->side == struck.side) &&
            each->force <= struck.force + FORCE_SLACK && (!best || fits_better(each, best)))
            best = each;
    }
    return best ? best->clip : character->clips[posture];
}

static Posture stand_in(Posture posture)
{
    switch (posture) {
    case STATE_LIFTED:
    case STATE_SLAMMED:
        return STATE_LAUNCHED;
    case STATE_LAUNCHED:
        return STATE_KNOCKED_BACK;
    case STATE_KNOCKED_BACK:
        return POSTURE_FLINCH;
    case POSTURE_BLOCK:
        return POSTURE_GUARD;
    default:
        return NONE;
    }
}

static const Clip *clip_for(const Actor *actor, Posture posture)
{
    const Clip *clip = NULL;
    for (; !clip && posture != NONE; posture = stand_in(posture))
        clip = own_clip(actor, posture);
    return clip;
}

/* Lying and dying stand in for each other. */
static const Clip *fallen_clip(const Actor *actor, Posture posture)
{
    const Clip *own = own_clip(actor, posture);
    return own ? own : own_clip(actor, posture == STATE_DOWN ? STATE_DEAD : STATE_DOWN);
}

static ClipView at_share(const Clip *clip, double share)
{
    return (ClipView){.clip = clip,
                      .seconds = clip ? number_clamp(share, 0, 1) * clip->frames / clip->fps : 0,
                      .layer = LAYER_FULL};
}

static ClipView fitted(const Clip *clip, Tick now, Tick start, Tick end)
{
    return at_share(clip, end > start ? (double)(now - start) / (end - start) : 1);
}

static ClipView at_own_speed(const World *world, const Clip *clip, Tick ticks, bool repeats)
{
    const double share =
        clip ? (double)ticks / world->pack->tick_rate * clip->fps / clip->frames : 0;
    return at_share(clip, repeats ? share - (double)number_floor(share) : share);
}

static bool repeats(MotionState state)
{
    return state <= STATE_CROUCH_WALK || state == STATE_FALL || state == STATE_SLIDE ||
           (state >= STATE_CLIMB && state <= STATE_FLY) || state == STATE_GRABBED;
}

static ClipView flight_clip(const Actor *actor, Tick now)
{
    const ReactionState *reaction = &actor->body.reaction;
    const Posture posture = reaction->bounced                 ? STATE_LAUNCHED
                            : reaction->kind == REACTION_RISE ? STATE_LIFTED
                            : reaction->kind == REACTION_FALL ? STATE_SLAMMED
                                                              : STATE_LAUNCHED;
    return fitted(clip_for(actor, posture), now, reaction->start,
                  reaction->start + reaction->duration);
}

/* One who has landed is on the ground already, so only a knockdown shows the fall. */
static ClipView down_clip(const Actor *actor, Posture posture, Tick now)
{
    const ReactionState *reaction = &actor->body.reaction;
    const Clip *clip = fallen_clip(actor, posture);
    return reaction_moves(reaction)
               ? fitted(clip, now, reaction->start, reaction->start + reaction->duration)
               : at_share(clip, 1);
}

static ClipView get_up_clip(const Actor *actor, Tick now)
{
    const ReactionState *reaction = &actor->body.reaction;
    const Tick start = reaction->start + reaction->down_time, end = start + reaction->get_up_time;
    const Clip *own = own_clip(actor, STATE_GET_UP);
    return own ? fitted(own, now, start, end)
               : fitted(fallen_clip(actor, STATE_DOWN), start + end - now, start, end);
}

static ClipView corpse_clip(const World *world, const Actor *actor, Tick now)
{
    const Body *body = &actor->body;
    if (!body->corpse.floored)
        return at_own_speed(world, fallen_clip(actor, STATE_DEAD), now - body->state_since, false);
    if (!reaction_moves(&body->reaction) || body->reaction.kind == REACTION_DOWN)
        return down_clip(actor, STATE_DEAD, now);
    const ClipView flight = flight_clip(actor, now);
    return flight.clip ? flight : down_clip(actor, STATE_DEAD, now);
}

ClipView posture_landed_clip(const Actor *actor)
{
    const Body *body = &actor->body;
    const bool flies =
        body->state == STATE_DEAD && body->corpse.floored && reaction_moves(&body->reaction);
    return at_share(flies ? fallen_clip(actor, STATE_DEAD) : NULL, 1);
}

/* A knock back and the hitstun of its hit are one flinch, for as long as the longer lasts. */
static ClipView stun_clip(const Actor *actor, Tick now)
{
    const Body *body = &actor->body;
    const unsigned stuns = actor->status.stuns;
    const bool knocked =
        body->reaction.kind == REACTION_BACK && body->reaction_on == body->struck.on;
    Tick end = stuns & TIMED_STUNS ? actor->status.stun_until : 0;
    if (body->state == STATE_KNOCKED_BACK)
        end = tick_max(end, body->reaction.start + body->reaction.duration);
    const Posture posture = knocked || body->state == STATE_KNOCKED_BACK ? STATE_KNOCKED_BACK
                            : stuns & STUNNED_BY_HIT                     ? POSTURE_FLINCH
                                                                         : POSTURE_BLOCK;
    const Clip *clip = clip_for(actor, posture);
    if (!clip && posture == POSTURE_FLINCH)
        clip = own_clip(actor, STATE_KNOCKED_BACK);
    return fitted(clip, now, body->struck.since, end);
}

double pair_progress(const World *world, const Actor *partner)
{
    const Grab *grab = &partner->body.grab;
    const Actor *lead = actor_at(world, grab->lead);
    const SkillRun *run = &lead->skills.run;
    if (!run->skill || run->cast != grab->ends_with)
        return 1;
    return (double)run_position(world, lead) / (double)run->skill->schedule->end;
}

/* Gives no clip where the actor plays that of its state. */
static ClipView special_clip(const World *world, const Actor *actor, Tick now)
{
    const Body *body = &actor->body;
    const Pairing *pairing = body->grab.pairing;
    if (pairing && pairing->clip && !reaction_moves(&body->reaction)) {
        ClipView view = at_share(pairing->clip, pair_progress(world, actor));
        view.turns_actor = pairing->clip->root_yaw;
        return view;
    }
    if (body->state == STATE_DEAD)
        return corpse_clip(world, actor, now);
    if (body->state == STATE_DOWN)
        return down_clip(actor, STATE_DOWN, now);
    if (body->state == STATE_GET_UP)
        return get_up_clip(actor, now);
    if (body->state >= STATE_LAUNCHED && body->state <= STATE_LIFTED)
        return flight_clip(actor, now);
    if (body->state == STATE_GRABBED)
        return (ClipView){0};
    if (body->state == STATE_KNOCKED_BACK || (actor->status.stuns & TIMED_STUNS))
        return stun_clip(actor, now);
    const bool guards =
        actor->input.controls.guard && !actor->skills.run.skill && body->state == STATE_IDLE;
    const Clip *clip = actor_stunned(actor) ? actor->character->clips[POSTURE_STUNNED]
                       : guards             ? actor->character->clips[POSTURE_GUARD]
                                            : NULL;
    return at_own_speed(world, clip, now - body->state_since, true);
}

ClipView posture_clip(const World *world, const Actor *actor)
{
    const Body *body = &actor->body;
    const Tick now = actor_time(world, actor);
    const ClipView special = special_clip(world, actor, now);
    return special.clip ? special
                        : at_own_speed(world, actor->character->clips[body->state],
                                       now - body->state_since, repeats(body->state));
}
