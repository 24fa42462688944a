#include "core/pack/transitions.h"

#include "core/pack/traits.h"

#include <string.h>

typedef struct TransitionVisit {
    TransitionVisitor *visitor;
    void *context;
} TransitionVisit;

static Transition plain(TransitionKind kind, int32_t from, int32_t to)
{
    return (Transition){kind, from, to, .button = NONE, .outcome = OUTCOME_ANY, .listed = NONE};
}

static bool offer(TransitionVisit visit, Transition transition)
{
    return transition.from <= transition.to && visit.visitor(visit.context, &transition);
}

static const Expr *condition(const Expr *when)
{
    return expr_given(when) ? when : NULL;
}

static bool is_among(Skills skills, const Skill *skill)
{
    for (int32_t i = 0; i < skills.count; i++)
        if (skills.items[i] == skill)
            return true;
    return false;
}

bool skill_may_follow(const Skill *first, const Skill *second)
{
    return !second->after.count || is_among(second->after, first);
}

const Skill *link_next_target(const Item *link, const Skill *first, const Character *character,
                              int32_t *place)
{
    if (*place < link->skills.count)
        return link->skills.items[(*place)++];
    while (link->tags.count && *place - link->skills.count < character->skills.count) {
        const Skill *skill = character->skills.items[(*place)++ - link->skills.count];
        if (skill != first && tags_meet(link->tags, skill->tags))
            return skill;
    }
    return NULL;
}

static bool visit_link(TransitionVisit visit, const Item *link, const Skill *first,
                       const Skill *second, bool by_tag)
{
    const bool leads = is_among(link->skills, second) ||
                       (by_tag && second != first && tags_meet(link->tags, second->tags));
    return leads &&
           offer(visit, (Transition){TRANSITION_LINK, link->from, link->to, 0, link->button,
                                     link->outcome, condition(&link->when), link->listed});
}

bool cancel_applies(const Cancel *cancel, const Skill *first, const Skill *second)
{
    if (tags_have(cancel->skills, first->name))
        return true;
    const bool names_none = !cancel->skills.count && !cancel->tags.count;
    return first != second && (names_none || tags_meet(cancel->tags, first->tags));
}

/* Of several markers of one name, the first opens and the last closes. 0 where there is none. */
static int32_t edge_frame(CancelEdge edge, const Skill *skill, bool closes)
{
    if (!edge.marker)
        return edge.frame == CANCEL_EDGE_END || (closes && edge.frame > skill->frames)
                   ? skill->frames
                   : edge.frame;
    int32_t frame = 0;
    for (int32_t i = 0; i < skill->markers.count && (closes || !frame); i++)
        if (strcmp(skill->markers.items[i].name, edge.marker) == 0)
            frame = skill->markers.items[i].frame;
    return frame;
}

bool cancel_visit(const Cancel *cancel, const Skill *first, TransitionVisitor *visitor,
                  void *context)
{
    const TransitionVisit visit = {visitor, context};
    Transition transition = plain(TRANSITION_CANCELS, edge_frame(cancel->from, first, false),
                                  edge_frame(cancel->to, first, true));
    transition.outcome = cancel->outcome;
    transition.when = condition(&cancel->when);
    transition.listed = cancel->listed;
    if (cancel->during == NONE)
        return transition.from && offer(visit, transition);
    transition.to = 0;
    for (int32_t i = 0; i < first->phases.count; i++) {
        transition.from = transition.to + 1;
        transition.to += first->phases.items[i].frames;
        if (first->phases.items[i].symbol == cancel->during && offer(visit, transition))
            return true;
    }
    return false;
}

static bool visit_cancels(TransitionVisit visit, const Skill *first, const Skill *second)
{
    for (int32_t i = 0; i < second->cancels.count; i++) {
        const Cancel *cancel = &second->cancels.items[i];
        if (cancel_applies(cancel, first, second) &&
            cancel_visit(cancel, first, visit.visitor, visit.context))
            return true;
    }
    return (first->cancelable && first != second &&
            offer(visit, plain(TRANSITION_CANCELABLE, 1, first->frames))) ||
           (first->free && offer(visit, plain(TRANSITION_FREE, first->free, first->frames)));
}

bool transitions_visit_cancels(const Skill *first, const Skill *second, TransitionVisitor *visitor,
                               void *context)
{
    const TransitionVisit visit = {visitor, context};
    for (const Item *const *at = first->schedule->links; at && *at; at++)
        if (visit_link(visit, *at, first, second, true))
            return true;
    return visit_cancels(visit, first, second);
}

static bool visit_combo(TransitionVisit visit, const Skill *first, const Skill *second)
{
    Transition early = plain(TRANSITION_COMBO_EARLY, 1, first->branch - 1);
    Transition late = plain(TRANSITION_COMBO_LATE, first->branch, first->frames);
    early.button = late.button = first->combo_button;
    late.beyond = first->combo_open_for;
    return (first->combo_early == second && visit.visitor(visit.context, &early)) ||
           (first->combo_late == second && offer(visit, late));
}

static const Hit *hit_of(const Item *item)
{
    return item->effect ? item->effect->hit : item->hit;
}

Effects item_effects(const Item *item)
{
    if (hit_of(item))
        return hit_of(item)->effects;
    return item->type == ITEM_TRIGGER ? item->trigger.effects
                                      : (Effects){item->effect, item->effect != NULL};
}

static const Effect *cast_among(Effects effects, const Skill *skill)
{
    for (int32_t i = 0; i < effects.count; i++) {
        const Effect *effect = &effects.items[i];
        if (effect->type == EFFECT_CAST && effect->who == PARTY_SELF && effect->skill == skill)
            return effect;
    }
    return NULL;
}

static bool visit_cast(TransitionVisit visit, const Item *item, const Skill *second)
{
    const bool waits = item->type == ITEM_TRIGGER;
    const Effect *cast = cast_among(item_effects(item), second);
    if (!cast)
        return false;
    Transition transition = plain(TRANSITION_CAST, item->from, item->to);
    transition.listed = item->listed;
    transition.when = condition(expr_given(&cast->when) ? &cast->when
                                : waits                 ? &item->trigger.when
                                                        : &item->when);
    if (hit_of(item) || (waits && item->trigger.on == ON_HIT))
        transition.outcome = OUTCOME_HIT;
    else if (waits && item->trigger.on == ON_BLOCKED)
        transition.outcome = OUTCOME_BLOCK;
    return offer(visit, transition);
}

static bool visit_after(TransitionVisit visit, const Skill *first, const Skill *second)
{
    Transition transition = plain(TRANSITION_AFTER, 1, first->frames);
    transition.beyond = second->after_within;
    for (transition.listed = 0; transition.listed < second->after.count; transition.listed++)
        if (second->after.items[transition.listed] == first)
            return offer(visit, transition);
    return false;
}

bool transitions_visit(const Character *character, const Skill *first, const Skill *second,
                       TransitionVisitor *visitor, void *context)
{
    const TransitionVisit visit = {visitor, context};
    const bool owned = is_among((Skills){character->skills.items, character->skills.count}, second);
    for (int32_t i = 0; i < first->timeline.count; i++)
        if (first->timeline.items[i].type == ITEM_LINK &&
            visit_link(visit, &first->timeline.items[i], first, second, owned))
            return true;
    if ((owned && visit_cancels(visit, first, second)) || visit_combo(visit, first, second))
        return true;
    for (int32_t i = 0; i < first->timeline.count; i++)
        if (visit_cast(visit, &first->timeline.items[i], second))
            return true;
    return owned && visit_after(visit, first, second);
}

static void mark_cancelled(Pack *pack, const Cancel *cancel, const Skill *second)
{
    for (int32_t i = 0; i < pack->skills.count; i++)
        if (cancel_applies(cancel, pack->skills.items[i], second))
            pack->skills.items[i]->schedule->yields = true;
}

void transitions_finish(Pack *pack)
{
    for (int32_t i = 0; i < pack->skills.count; i++) {
        const Skill *skill = pack->skills.items[i];
        skill->schedule->lingers |= skill->combo_button != NONE;
        for (int32_t k = 0; k < skill->after.count; k++)
            skill->after.items[k]->schedule->lingers = true;
        for (int32_t k = 0; k < skill->cancels.count; k++)
            mark_cancelled(pack, &skill->cancels.items[k], skill);
    }
}
