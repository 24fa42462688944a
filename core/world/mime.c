#include "core/world/mime.h"

#include "core/state/clock.h"
#include "core/state/posture.h"

/* In degrees. An arm alone does not reach round a sector as wide as this. */
#define SPIN_ANGLE 270

static bool strikes(const Item *item)
{
    if (item->type != ITEM_EFFECT)
        return item->type == ITEM_HIT;
    const EffectType type = item->effect->type;
    return type == EFFECT_HIT || type == EFFECT_PROJECTILE || type == EFFECT_AREA ||
           type == EFFECT_GRAB || type == EFFECT_THROW ||
           (type == EFFECT_DAMAGE && item->effect->who == PARTY_TARGET);
}

static SwingForm form_of(const Item *item)
{
    const Effect *effect = item->effect;
    if (effect && (effect->type == EFFECT_PROJECTILE || effect->type == EFFECT_GRAB))
        return SWING_THRUST;
    const Hit *hit = effect ? effect->hit : item->hit;
    const Reaction *reaction = hit ? hit->reaction : NULL;
    if (reaction && reaction->kind != REACTION_BACK)
        return reaction->kind == REACTION_FLY || reaction->kind == REACTION_RISE ? SWING_LIFT
                                                                                 : SWING_CHOP;
    const Shape *shape = hit && hit->shape ? &hit->shape->fixed : NULL;
    if (!shape)
        return SWING_CHOP;
    if (shape->kind == SHAPE_RING || (shape->kind == SHAPE_SECTOR && shape->angle >= SPIN_ANGLE))
        return SWING_SPIN;
    if (shape->kind == SHAPE_SECTOR || shape->half.x > shape->half.z)
        return SWING_SWEEP;
    return shape->half.z > shape->half.x && shape->half.z > shape->half.y ? SWING_THRUST
                                                                          : SWING_CHOP;
}

typedef struct Strike {
    int32_t from, to;
    SwingForm form;
} Strike;

/* Finds the first strike that begins after a frame. A spin fills the loop that it is in, so that a
 * whirlwind turns without a halt. */
static bool strike_after(const Skill *skill, int32_t frame, Strike *strike)
{
    const Item *first = NULL;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        if (item->from > frame && (!first || item->from < first->from) && strikes(item))
            first = item;
    }
    if (!first)
        return false;
    *strike = (Strike){first->from, first->to, form_of(first)};
    for (int32_t i = 0; strike->form == SWING_SPIN && i < skill->timeline.count; i++) {
        const Item *loop = &skill->timeline.items[i];
        if (loop->type == ITEM_LOOP && frame < loop->from && loop->from <= first->from &&
            first->to <= loop->to)
            *strike = (Strike){loop->from, loop->to, SWING_SPIN};
    }
    return true;
}

/* A strike takes in any other that begins while it lasts. */
bool world_swing(const World *world, int32_t actor_index, SwingView *swing)
{
    const Actor *actor = actor_at(world, actor_index);
    const Skill *skill = actor->skills.run.skill;
    Strike strike, next;
    if (!skill || !strike_after(skill, 0, &strike))
        return false;
    const double now = (double)run_position(world, actor) / (double)skill->schedule->frame_units;
    int32_t count = 1, since = 0;
    for (; now >= strike.to && strike_after(skill, strike.to, &next); count++) {
        world_spend(world, skill->timeline.count);
        since = strike.to;
        strike = next;
    }
    const int32_t edges[] = {since, strike.from - 1, strike.to, skill->frames};
    const int stage = (now >= edges[1]) + (now >= edges[2]);
    const int32_t length = edges[stage + 1] - edges[stage];
    *swing = (SwingView){(SwingStage)stage, length ? (now - edges[stage]) / length : 1, count,
                         strike.form};
    return true;
}

bool world_reaction_progress(const World *world, int32_t actor_index, double *progress)
{
    const Actor *actor = actor_at(world, actor_index);
    const ReactionState *reaction = &actor->body.reaction;
    const double gone = actor_time(world, actor) - reaction->start;
    if (reaction_moves(reaction))
        *progress = number_clamp(gone / reaction->duration, 0, 1);
    else if (actor->body.state == STATE_GET_UP)
        *progress =
            number_clamp((gone - reaction->down_time) / tick_max(reaction->get_up_time, 1), 0, 1);
    else
        return false;
    return true;
}

bool world_landed_clip(const World *world, int32_t actor_index, ClipView *view)
{
    *view = posture_landed_clip(actor_at(world, actor_index));
    return view->clip;
}
