#include "core/analysis/gaps.h"

#include <assert.h>
#include <string.h>

enum { PLACES_MAX = 60, AFTERMATH_SECONDS_MAX = 5 };

#define PLACE_SPACING 0.5

static bool is_general(const ComboRoute *route)
{
    const TransitionKind kind = route->transition.kind;
    return kind == TRANSITION_CANCELABLE || kind == TRANSITION_FREE || kind == TRANSITION_END;
}

int32_t route_last_frame(const ComboRoute *route, int32_t tick_rate)
{
    const double beyond = route->transition.beyond * route->first->fps / tick_rate;
    return is_general(route) ? NONE
                             : route->transition.to + tick_min(ticks_of(beyond), SKILL_FRAMES_MAX);
}

static Tick now(const Rehearsal *rehearsal)
{
    return world_ticks(rehearsal->world);
}

static bool attacks(const Skill *skill)
{
    return skill_first_threat(skill) != NONE;
}

/* Plays on while the attacker is busy, and a little longer while something is in flight. With
 * `to_the_end` it waits for the defender too, and otherwise stops once the last skill has landed.
 */
static void play_on(Rehearsal *rehearsal, bool to_the_end)
{
    const RehearsalProgress *progress = &rehearsal->progress;
    const FirstMeeting *last = &progress->meetings[progress->started - 1];
    const Tick horizon = rehearsal_horizon(rehearsal);
    for (Tick end = horizon; rehearsal_goes_on(rehearsal) && now(rehearsal) < end;
         rehearsal_step(rehearsal)) {
        const bool waits =
            progress->in_flight > 0 || (to_the_end && progress->defender.stun != STUN_NONE);
        if ((!to_the_end && last->tick != NONE) || (!progress->attacker.skill && !waits))
            return;
        if (!progress->attacker.skill)
            end =
                tick_min(end, now(rehearsal) + AFTERMATH_SECONDS_MAX * rehearsal->script.tick_rate);
    }
}

/* For a gesture that has just been made. */
static Timing judge(Rehearsal *rehearsal, const ComboRoute *route, Timing timing)
{
    const RehearsalProgress *progress = &rehearsal->progress;
    const FirstMeeting *second = &progress->meetings[progress->started - 1], *first = second - 1;
    if (attacks(route->second))
        play_on(rehearsal, false);
    if (attacks(route->second) && second->tick == NONE)
        timing.result = TIMING_MISSES;
    else if (attacks(route->first) && first->tick == NONE)
        timing.result = TIMING_EARLY;
    else if (!attacks(route->first) || !attacks(route->second))
        timing.result = TIMING_STARTS;
    else
        timing.result = second->gap == NONE ? TIMING_EARLY : TIMING_MEASURED;
    timing.gap = timing.result == TIMING_MEASURED ? second->gap : NONE;
    return timing;
}

/* A cast by id tells a skill that cannot start from an input that cannot be made. */
static void explain_failure(Rehearsal *rehearsal, const RehearsalMoment *before, Gesture gesture,
                            RouteScan *scan)
{
    scan->stray = rehearsal->stray ? rehearsal->stray : scan->stray;
    if (gesture.kind <= GESTURE_LINK && !rehearsal->stray) {
        rehearsal_restore(rehearsal, before);
        const bool starts =
            rehearsal_make(rehearsal, (Gesture){gesture.skill, GESTURE_KEY, .button = NONE});
        scan->no_time |= starts && gesture_lead(&gesture, rehearsal->script.tick_rate) > 0;
        const Tick buffer = tick_min(rehearsal->match.pack->rules.input_buffer, TIMINGS_MAX);
        for (Tick i = 0; !starts && !rehearsal->refusal && i < buffer; i++)
            rehearsal_step(rehearsal);
    }
    if (rehearsal->refusal > scan->refusal)
        scan->refusal = rehearsal->refusal;
}

static bool is_better(Timing timing, Timing other)
{
    return timing.result != other.result ? timing.result < other.result : timing.gap < other.gap;
}

static bool is_unbeatable(Timing timing)
{
    return timing.result == TIMING_STARTS || timing.gap == 0;
}

/* The list slides along a long window, but never past the best timing. */
static void list_timing(RouteScan *scan, Timing timing)
{
    Timing *timings = scan->timings;
    if (scan->count > 0 && timings[scan->count - 1].frame == timing.frame) {
        timings[scan->count - 1] = timing;
        return;
    }
    if (scan->count == TIMINGS_MAX && timings[0].frame == scan->best.frame) {
        scan->skips = true;
        return;
    }
    if (scan->skips)
        scan->count = 0;
    else if (scan->count == TIMINGS_MAX)
        memmove(timings, timings + 1, (size_t)--scan->count * sizeof timing);
    scan->skips = false;
    timings[scan->count++] = timing;
}

static void keep_timing(RouteScan *scan, Timing timing)
{
    if (is_better(timing, scan->best))
        scan->best = timing;
    if (scan->count == 0 || timing.frame > scan->last.frame || is_better(timing, scan->last))
        list_timing(scan, scan->last = timing);
}

/* A frame may last several ticks, and the best of them stands for it. That need not be the first,
 * on which the input comes before the frame's own hit. */
static void try_frame(Rehearsal *rehearsal, const RehearsalMoment *before, const ComboRoute *route,
                      int32_t frame, RouteScan *scan)
{
    const Timing *last = scan->count ? &scan->last : NULL;
    if (last && (frame < last->frame || (frame == last->frame && is_unbeatable(*last))))
        return;
    rehearsal_restore(rehearsal, before);
    Timing timing = {frame, now(rehearsal), TIMING_FAILS, NONE};
    const Gesture gesture = gesture_for_route(route);
    if (rehearsal_make(rehearsal, gesture))
        timing = judge(rehearsal, route, timing);
    else if (scan->best.result == TIMING_FAILS)
        explain_failure(rehearsal, before, gesture, scan);
    keep_timing(scan, timing);
}

/* Whether the first skill, left alone, might still land something. */
static bool may_hit_again(const RehearsalProgress *progress)
{
    const Skill *skill = progress->attacker.skill;
    for (int32_t i = 0; skill && i < skill->timeline.count; i++)
        if (item_may_hit(&skill->timeline.items[i]) &&
            skill->timeline.items[i].to >= progress->attacker.frame)
            return true;
    return progress->in_flight > 0;
}

/* A window that never closes, or has more frames than a scan holds, is followed only until waiting
 * longer cannot help. */
static bool has_seen_enough(const RouteScan *scan, const ComboRoute *route,
                            const RehearsalProgress *progress, bool whole)
{
    if (scan->count == 0)
        return false;
    const bool full = scan->count == TIMINGS_MAX;
    if ((full || !whole) && is_unbeatable(scan->best))
        return true;
    if (!full && !is_general(route))
        return false;
    /* A combo that stays open takes the button only for a while. */
    if (!full && scan->stray && scan->best.result == TIMING_FAILS)
        return false;
    const Timing last = scan->last;
    const bool settled = !progress->attacker.skill && progress->defender.stun == STUN_NONE;
    return last.result == TIMING_STARTS || (!may_hit_again(progress) && (last.gap > 0 || settled));
}

/* The route's first skill is the last of the script. Without `whole`, only the best timing counts.
 */
static void scan_route(Rehearsal *rehearsal, const ComboRoute *route, bool whole,
                       RehearsalMoment moments[2], RouteScan *scan)
{
    const RehearsalProgress *progress = &rehearsal->progress;
    const int32_t count = rehearsal->script.count, tick_rate = rehearsal->script.tick_rate;
    const int32_t from = route->transition.from, to = route_last_frame(route, tick_rate);
    RehearsalMoment *before = &moments[0], *after = &moments[1];
    rehearsal_rewind(rehearsal, count);
    play_on(rehearsal, false);
    *scan = (RouteScan){.best = {.result = TIMING_FAILS, .gap = NONE},
                        .first_alone = progress->meetings[count - 1]};
    rehearsal_rewind(rehearsal, count);
    if (route->transition.kind == TRANSITION_CAST) {
        rehearsal_save(rehearsal, before);
        try_frame(rehearsal, before, route, from, scan);
        return;
    }
    const int32_t cast = scan->first_alone.cast;
    int32_t frame = progress->attacker.frame;
    for (Tick ended = NONE, end = rehearsal_horizon(rehearsal);
         rehearsal_goes_on(rehearsal) && now(rehearsal) < end && progress->last_cast == cast &&
         !has_seen_enough(scan, route, progress, whole);) {
        rehearsal_save(rehearsal, before);
        rehearsal_step(rehearsal);
        if (progress->attacker.frozen)
            continue;
        /* A fast clock jumps over frames, whose windows are open for that tick. */
        const int32_t next = frame + 1;
        ended = ended == NONE && !progress->attacker.skill ? now(rehearsal) : ended;
        frame = ended != NONE
                    ? route->first->frames + 1 +
                          (int32_t)((now(rehearsal) - ended) * route->first->fps / tick_rate)
                : progress->last_cast == cast ? progress->attacker.frame
                                              : next;
        if (to != NONE && tick_min(frame, next) > to)
            return;
        if (frame < from)
            continue;
        rehearsal_save(rehearsal, after);
        try_frame(rehearsal, before, route, to == NONE ? frame : tick_min(frame, to), scan);
        rehearsal_restore(rehearsal, after);
    }
}

static bool take_route(Rehearsal *rehearsal, int32_t count, const ComboRoute *route, Timing timing)
{
    rehearsal_rewind(rehearsal, count);
    if (timing.result == TIMING_FAILS)
        return false;
    while (now(rehearsal) < timing.tick && rehearsal_goes_on(rehearsal))
        rehearsal_step(rehearsal);
    if (rehearsal_make(rehearsal, gesture_for_route(route)))
        return true;
    rehearsal_rewind(rehearsal, count);
    return false;
}

static bool open_at(Rehearsal *rehearsal, const RouteChain *chain, double distance)
{
    const Skill *skills[CHAIN_ROUTES_MAX + 1] = {chain->routes[0].first};
    for (int32_t i = 0; i < chain->count; i++)
        skills[i + 1] = chain->routes[i].second;
    rehearsal->match.actors.items[DEFENDER].position = (Vec){0, 0, distance};
    rehearsal_restart(rehearsal, chain->guard, false,
                      rehearsal_lead_in(skills, chain->count + 1, rehearsal->script.tick_rate));
    return rehearsal_make(rehearsal, chain->cast_first
                                         ? (Gesture){skills[0], GESTURE_KEY, .button = NONE}
                                         : gesture_for_skill(skills[0]));
}

/* Distances are whole millimetres, so that a scenario can give the very same one. */
static double distance_at(const RouteChain *chain, int32_t place)
{
    return round((chain->distance + place * PLACE_SPACING) * 1000) / 1000;
}

static double find_distance(Rehearsal *rehearsal, const RouteChain *chain)
{
    const bool looks = chain->may_step_back && attacks(chain->routes[0].first);
    for (int32_t i = 0; looks && i < PLACES_MAX && open_at(rehearsal, chain, distance_at(chain, i));
         i++) {
        play_on(rehearsal, false);
        if (rehearsal->progress.meetings[0].tick != NONE)
            return distance_at(chain, i);
        if (rehearsal->progress.attacker.skill)
            break;
    }
    return distance_at(chain, 0);
}

static Timing timing_on(const RouteScan *scan, int32_t frame)
{
    for (int32_t i = 0; i < scan->count; i++)
        if (scan->timings[i].frame == frame)
            return scan->timings[i];
    return frame ? (Timing){.result = TIMING_FAILS} : scan->best;
}

void chain_play(Rehearsal *rehearsal, const RouteChain *chain, ChainResult *result)
{
    assert(chain->count > 0 && chain->count <= CHAIN_ROUTES_MAX);
    *result = (ChainResult){.distance = find_distance(rehearsal, chain),
                            .scan = {.best.result = TIMING_FAILS, .first_alone.tick = NONE}};
    result->opened = open_at(rehearsal, chain, result->distance);
    if (!result->opened)
        return;
    for (; result->taken < chain->count; result->taken++) {
        const ComboRoute *route = &chain->routes[result->taken];
        const bool is_last = result->taken == chain->count - 1;
        scan_route(rehearsal, route, is_last, rehearsal->around, &result->scan);
        if (!take_route(rehearsal, result->taken + 1, route,
                        timing_on(&result->scan, is_last ? chain->last_frame : 0)))
            break;
    }
    play_on(rehearsal, true);
    result->fatal = !rehearsal->progress.defender.alive;
}
