#include "core/pack/combo_routes.h"

#include "core/pack/traits.h"

#include <string.h>

typedef struct RouteWalk {
    Moveset *moveset;
    const Skill *first, *second;
    bool linked; /* Some transition before `after` leads to the second. */
    ComboRouteVisitor *visit;
    void *context;
} RouteWalk;

static bool is_always(const Expr *when)
{
    return !expr_given(when) || (expr_constant(when) && when->value != 0);
}

static bool is_never(const Expr *when)
{
    return when && expr_given(when) && expr_constant(when) && when->value == 0;
}

static bool is_never_refused(const Skill *skill)
{
    return is_always(&skill->when) && !skill->cost.count && !skill->select &&
           !expr_given(&skill->cooldown) && !expr_given(&skill->range);
}

bool skill_takes_buttons_of(const Skill *earlier, const Skill *later)
{
    const int32_t count = earlier->buttons.count;
    return count > 0 && count == later->buttons.count && !later->motion.count &&
           memcmp(earlier->buttons.items, later->buttons.items, count * sizeof(Button)) == 0 &&
           is_never_refused(earlier) && !earlier->after.count && !earlier->motion.count &&
           !earlier->input_window;
}

Button combo_route_button(const ComboRoute *route)
{
    const Skill *second = route->second;
    if (route->transition.button != NONE || route->transition.kind == TRANSITION_CAST)
        return route->transition.button;
    return second->buttons.count == 1 && !second->motion.count ? second->buttons.items[0] : NONE;
}

static bool has_input(const Moveset *moveset, const ComboRoute *route)
{
    const Transition *transition = &route->transition;
    if (transition->button != NONE || transition->kind == TRANSITION_CAST)
        return true;
    if (transition->kind == TRANSITION_LINK)
        return route->second->buttons.count || !moveset->has_buttons;
    return moveset_access(moveset, route->second) >= ACCESS_KEY;
}

bool item_may_hit(const Item *item)
{
    return item->type == ITEM_EFFECT
               ? item->effect->type < EFFECT_SOUND
               : item->type == ITEM_HIT || item->type == ITEM_TRIGGER || item->type == ITEM_LOOP;
}

static bool may_hit_by(const Skill *skill, int32_t frame)
{
    for (int32_t i = 0; i < skill->timeline.count; i++)
        if (item_may_hit(&skill->timeline.items[i]) && skill->timeline.items[i].from <= frame)
            return true;
    return false;
}

/* Past `free`, a branch that leads nowhere lets the press go by. */
static bool combo_takes(const ComboRoute *route)
{
    const Skill *first = route->first;
    const int32_t from = tick_max(route->transition.from, first->free), to = route->transition.to;
    const bool passes =
        first->free && ((!first->combo_early && from <= tick_min(to, first->branch - 1)) ||
                        (!first->combo_late && tick_max(from, first->branch) <= to));
    return first->combo_button != NONE && first->combo_button == combo_route_button(route) &&
           !passes;
}

/* The skill that a link with the route's button starts on all of the route's frames, or null. */
static const Skill *rival_link(const Moveset *moveset, const ComboRoute *route)
{
    const Transition *own = &route->transition;
    const Button button = combo_route_button(route);
    for (int32_t i = 0; button != NONE && i < route->first->timeline.count; i++) {
        const Item *link = &route->first->timeline.items[i];
        if (link->type != ITEM_LINK || link->button != button)
            continue;
        const bool is_own = own->kind == TRANSITION_LINK && link->listed == own->listed;
        const bool covers = is_own || (link->from <= own->from && link->to >= own->to &&
                                       !(own->outcome & ~link->outcome) && is_always(&link->when));
        int32_t place = 0;
        for (const Skill *skill;
             (skill = link_next_target(link, route->first, moveset->character, &place));) {
            if (skill == route->second)
                return NULL;
            if (covers && is_never_refused(skill) && skill_may_follow(route->first, skill))
                return skill;
        }
    }
    return NULL;
}

static const Skill *rival_listed(const Character *character, const Skill *skill)
{
    for (int32_t i = 0; i < character->skills.count && character->skills.items[i] != skill; i++)
        if (skill_takes_buttons_of(character->skills.items[i], skill))
            return character->skills.items[i];
    return NULL;
}

static RouteFault find_fault(const RouteWalk *walk, ComboRoute *route)
{
    const Transition *transition = &route->transition;
    const bool cuts_in = transition->kind <= TRANSITION_CANCELS;
    if (!skill_may_follow(route->first, route->second))
        return ROUTE_NOT_AFTER;
    if (cuts_in && !(transition->outcome & OUTCOME_WHIFF) &&
        !may_hit_by(route->first, transition->to))
        return ROUTE_NO_HIT_YET;
    if (!has_input(walk->moveset, route))
        return ROUTE_NO_BUTTON;
    if (transition->from > transition->to)
        return ROUTE_NO_FRAMES;
    if (is_never(transition->when))
        return ROUTE_NEVER_HOLDS;
    if (cuts_in && combo_takes(route))
        return ROUTE_COMBO_TAKES;
    if (cuts_in)
        route->rival = rival_link(walk->moveset, route);
    else if (transition->kind == TRANSITION_AFTER && !walk->linked)
        route->rival = rival_listed(walk->moveset->character, route->second);
    return route->rival ? ROUTE_RIVAL_TAKES : ROUTE_SOUND;
}

static bool is_named(const ComboRoute *route)
{
    const Transition *transition = &route->transition;
    for (int32_t i = 0; transition->kind == TRANSITION_CANCELS && i < route->second->cancels.count;
         i++)
        if (route->second->cancels.items[i].listed == transition->listed)
            return tags_have(route->second->cancels.items[i].skills, route->first->name);
    for (int32_t i = 0; transition->kind == TRANSITION_LINK && i < route->first->timeline.count;
         i++) {
        const Item *link = &route->first->timeline.items[i];
        for (int32_t k = 0; link->listed == transition->listed && k < link->skills.count; k++)
            if (link->skills.items[k] == route->second)
                return true;
    }
    return transition->kind != TRANSITION_LINK;
}

static bool take_transition(void *context, const Transition *transition)
{
    RouteWalk *walk = context;
    const TransitionKind kind = transition->kind;
    if (kind == TRANSITION_CANCELABLE || kind == TRANSITION_FREE)
        return false;
    ComboRoute route = {walk->first, walk->second, *transition, .rival = NULL};
    route.named = is_named(&route);
    route.fault = find_fault(walk, &route);
    const bool out_of_scope =
        !route.named && (route.fault == ROUTE_NOT_AFTER || route.fault == ROUTE_NO_HIT_YET ||
                         (route.fault == ROUTE_NO_BUTTON && kind == TRANSITION_LINK));
    /* Of a follow-up, `after` is only a condition, unless its own buttons start it later too. */
    const bool only_condition =
        kind == TRANSITION_AFTER && walk->linked &&
        (route.fault != ROUTE_SOUND || rival_listed(walk->moveset->character, walk->second));
    if (out_of_scope || only_condition)
        return false;
    if (kind == TRANSITION_AFTER)
        route.transition.from = combo_route_general(walk->first, walk->second).transition.from;
    walk->linked = true;
    walk->visit(walk->context, &route);
    return false;
}

static void take_second(void *context, const Skill *second, bool by_press)
{
    (void)by_press;
    RouteWalk *walk = context;
    Moveset *moveset = walk->moveset;
    if (moveset->entries[second->index].marked)
        return;
    moveset->entries[second->index].marked = true;
    moveset->queue.items[moveset->queue.count++] = second;
    walk->second = second;
    walk->linked = false;
    transitions_visit(moveset->character, walk->first, second, take_transition, walk);
}

void combo_routes_visit(Moveset *moveset, const Skill *first, ComboRouteVisitor *visit,
                        void *context)
{
    RouteWalk walk = {moveset, first, .visit = visit, .context = context};
    moveset_visit_targets(moveset, first, take_second, &walk);
    for (int32_t i = 0; i < moveset->character->skills.count; i++) {
        const Skill *second = moveset->character->skills.items[i];
        if (second->cancels.count || second->after.count)
            take_second(&walk, second, false);
    }
    while (moveset->queue.count > 0)
        moveset->entries[moveset->queue.items[--moveset->queue.count]->index].marked = false;
}

ComboRoute combo_route_general(const Skill *first, const Skill *second)
{
    Transition transition = {TRANSITION_END, first->frames + 1,      first->frames,
                             .button = NONE, .outcome = OUTCOME_ANY, .listed = NONE};
    if (first->cancelable && first != second) {
        transition.kind = TRANSITION_CANCELABLE;
        transition.from = 1;
    } else if (first->free) {
        transition.kind = TRANSITION_FREE;
        transition.from = first->free;
    }
    return (ComboRoute){first, second, transition, .fault = ROUTE_SOUND};
}

typedef struct WayFinder {
    ComboRoute *ways;
    LIST(const Skill *) reached;
    bool plain_only;
} WayFinder;

static void take_way(void *context, const ComboRoute *route)
{
    WayFinder *finder = context;
    const bool plain = !route->transition.when && route->transition.outcome & OUTCOME_HIT;
    if (route->fault || finder->ways[route->second->index].second || (finder->plain_only && !plain))
        return;
    finder->ways[route->second->index] = *route;
    finder->reached.items[finder->reached.count++] = route->second;
}

void combo_routes_find_ways(Moveset *moveset, ComboRoute *ways, const Skill **order)
{
    WayFinder finder = {ways, {order, 0}, false};
    for (int32_t i = 0; i < moveset->skills.count; i++) {
        const Skill *skill = moveset->skills.items[i];
        ways[skill->index] =
            (ComboRoute){.second = moveset_opens_with(moveset, skill) ? skill : NULL};
        if (ways[skill->index].second)
            order[finder.reached.count++] = skill;
    }
    for (int pass = 0; pass < 2; pass++) {
        finder.plain_only = pass == 0;
        for (int32_t i = 0;
             i < finder.reached.count && finder.reached.count < moveset->skills.count; i++)
            combo_routes_visit(moveset, order[i], take_way, &finder);
    }
}
