#include "api/routes/take.h"

#include "api/document/members.h"
#include "api/document/work.h"

#include <assert.h>
#include <string.h>

/* Far enough for a sword to miss, and near enough to watch. */
#define WHIFF_DISTANCE 8

typedef struct ChangedTraining {
    Stage stage;
    Rehearsal rehearsal;
} ChangedTraining;

/* Each try assumes more than the one before. */
typedef struct Assumptions {
    bool conditions; /* They all hold. */
    bool started;    /* The first skill is simply cast. */
    bool hardy;      /* The dummy cannot die. */
} Assumptions;

int32_t gap_in_frames(Tick gap, const Skill *skill, int32_t tick_rate)
{
    return ticks_of(gap * skill->fps / tick_rate);
}

void take_free(Take *take)
{
    if (take->changed) {
        rehearsal_close(&take->changed->rehearsal);
        stage_free(&take->changed->stage);
    }
    allocator_give_back(&WORK_ALLOCATOR, take->changed);
    take->changed = NULL;
}

static const ComboRoute *last_route(const Take *take)
{
    return &take->chain.routes[take->chain.count - 1];
}

static bool attacks(const Skill *skill)
{
    return skill_first_threat(skill) != NONE;
}

/* Gives the number of routes from rest to the skill, or NONE where there is no such way in the
 * room.
 */
static int32_t write_way_in(const Training *training, const Skill *skill, int32_t room,
                            ComboRoute *routes)
{
    int32_t count = 0;
    const ComboRoute *way = &training->ways[skill->index];
    for (; way->first && count <= room; count++)
        way = &training->ways[way->first->index];
    if (!way->second || count > room)
        return NONE;
    for (int32_t i = count - 1; i >= 0; skill = routes[i--].first)
        routes[i] = training->ways[skill->index];
    return count;
}

static bool has_conditions(const Skill *skill)
{
    return expr_given(&skill->when) || skill->cost.count;
}

static bool chain_has_conditions(const RouteChain *chain)
{
    bool has = has_conditions(chain->routes[0].first);
    for (int32_t i = 0; i < chain->count; i++)
        has |= chain->routes[i].transition.when || has_conditions(chain->routes[i].second);
    return has;
}

static void waive_skill(json_t *document, const Skill *skill)
{
    json_t *definition = pack_definition(document, KIND_SKILLS, skill->id);
    json_object_del(definition, "when");
    json_object_del(definition, "cost");
}

static void change_document(const Stage *stage, const RouteChain *chain, Assumptions assumptions)
{
    if (assumptions.conditions)
        waive_skill(stage->document, chain->routes[0].first);
    for (int32_t i = 0; assumptions.conditions && i < chain->count; i++) {
        waive_skill(stage->document, chain->routes[i].second);
        json_object_del(route_condition_holder(stage->document, &chain->routes[i]), "when");
    }
    json_t *first = pack_definition(stage->document, KIND_SKILLS, chain->routes[0].first->id);
    if (assumptions.started) {
        json_object_del(first, "after");
        json_object_del(first, "after_within");
    }
    if (assumptions.hardy)
        json_object_set_new(member_at(stage->defender, "character.attributes"), "hp",
                            json_real(NUMBER_MAX));
}

static Button same_button(const Pack *from, const Pack *to, Button button)
{
    for (int32_t i = 0; button != NONE && i < to->buttons.count; i++)
        if (strcmp(to->buttons.items[i], from->buttons.items[button]) == 0)
            return i;
    return NONE;
}

/* Moves the take to a copy of the pack in which the assumptions are true. */
static bool change_pack(Take *take, Training *training, Assumptions assumptions)
{
    ChangedTraining *changed = take->changed = allocator_take(&WORK_ALLOCATOR, sizeof *changed);
    if (!changed)
        return false;
    stage_copy(&changed->stage, training->stage.document, training->problems);
    change_document(&changed->stage, &take->chain, assumptions);
    if (!stage_compile(&changed->stage) ||
        !rehearsal_open(&changed->rehearsal, changed->stage.pack->match))
        return false;
    take->stage = &changed->stage;
    take->rehearsal = &changed->rehearsal;
    const Pack *pack = changed->stage.pack;
    for (ComboRoute *route = take->chain.routes; route < take->chain.routes + take->chain.count;
         route++) {
        route->first = pack_find_skill(pack, route->first->id);
        route->second = pack_find_skill(pack, route->second->id);
        route->transition.button =
            same_button(training->stage.pack, pack, route->transition.button);
        assert(route->first && route->second);
    }
    return true;
}

static bool needs_change(const RouteChain *chain, Assumptions assumptions)
{
    return assumptions.hardy || (assumptions.conditions && chain_has_conditions(chain)) ||
           (assumptions.started && chain->routes[0].first->after.count);
}

/* The rules may let a low attack pass under a standing guard, so a crouching guard is tried next.
 */
static void play_chain(Take *take)
{
    chain_play(take->rehearsal, &take->chain, &take->result);
    const FirstMeeting *first = &take->rehearsal->progress.meetings[take->way_in];
    if (take->chain.guard == GUARD_STANDING && take->rehearsal->progress.started > take->way_in &&
        first->tick != NONE && !first->blocked) {
        take->chain.guard = GUARD_CROUCHING;
        chain_play(take->rehearsal, &take->chain, &take->result);
    }
}

/* `asked` has only the routes that were asked for. False where this try is not worth making. */
static bool try_assuming(Take *take, Training *training, const RouteChain *asked,
                         Assumptions assumptions)
{
    RouteChain chain = *asked;
    const int32_t way_in = assumptions.started
                               ? 0
                               : write_way_in(training, asked->routes[0].first,
                                              CHAIN_ROUTES_MAX - asked->count, chain.routes);
    if (way_in == NONE)
        return false;
    memcpy(chain.routes + way_in, asked->routes, (size_t)asked->count * sizeof(ComboRoute));
    chain.count += way_in;
    chain.cast_first = assumptions.started;
    const bool waived = assumptions.conditions && chain_has_conditions(&chain);
    if (assumptions.conditions && !waived && !assumptions.started)
        return false;
    take_free(take);
    *take = (Take){chain,
                   way_in,
                   .waived = waived,
                   .whiffs = take->whiffs,
                   &training->stage,
                   &training->rehearsal};
    if (!needs_change(&chain, assumptions) || change_pack(take, training, assumptions))
        play_chain(take);
    training->rehearsal.region.exhausted |= take->rehearsal->region.exhausted;
    if (!take->result.fatal || assumptions.hardy)
        return true;
    assumptions.hardy = true;
    return try_assuming(take, training, asked, assumptions);
}

bool take_got_there(const Take *take)
{
    const FirstMeeting *first = &take->result.scan.first_alone;
    return take->result.opened && take->result.taken >= take->chain.count - 1 &&
           (take->whiffs || !attacks(last_route(take)->first) || first->tick != NONE);
}

/* Whether the first skill that was asked for has started, and landed if it can. */
static bool got_in(const Take *take)
{
    const RehearsalProgress *progress = &take->rehearsal->progress;
    if (take->chain.count - take->way_in == 1)
        return take_got_there(take);
    return take->result.opened && progress->started > take->way_in &&
           (take->whiffs || !attacks(take->chain.routes[take->way_in].first) ||
            progress->meetings[take->way_in].tick != NONE);
}

static bool was_refused(const Take *take)
{
    return !take->result.opened || take->result.scan.best.result == TIMING_FAILS;
}

void take_play(Take *take, Training *training, const ComboRoute *routes, int32_t count, bool guards,
               int32_t frame)
{
    const double *distance = training->request->distance;
    *take = (Take){.whiffs = routes[0].transition.outcome == OUTCOME_WHIFF};
    RouteChain asked = {.count = count,
                        .guard = guards ? GUARD_STANDING : GUARD_NONE,
                        .distance = distance       ? *distance
                                    : take->whiffs ? WHIFF_DISTANCE
                                                   : stage_nearest_place(&training->stage).z,
                        .may_step_back = !distance && !take->whiffs,
                        .last_frame = frame};
    memcpy(asked.routes, routes, (size_t)count * sizeof *routes);
    const bool has_way = try_assuming(take, training, &asked, (Assumptions){0});
    if (has_way && was_refused(take))
        try_assuming(take, training, &asked, (Assumptions){.conditions = true});
    if (has_way && (got_in(take) || (take->result.opened && take->way_in == 0)))
        return;
    try_assuming(take, training, &asked, (Assumptions){.started = true});
    if (was_refused(take) && chain_has_conditions(&asked))
        try_assuming(take, training, &asked, (Assumptions){.conditions = true, .started = true});
}

json_t *take_assumption(const Take *take)
{
    static const char waived[] = "the conditions hold and the costs are met";
    const char *first = take->chain.routes[0].first->id;
    if (take->result.taken < take->chain.count || !(take->waived || take->chain.cast_first))
        return NULL;
    if (!take->chain.cast_first)
        return json_sprintf("This assumes that %s, which is not so against the dummy.", waived);
    return json_sprintf("No input gets to %s against the dummy, so it is cast by its id%s%s.",
                        first, take->waived ? ", as if " : "", take->waived ? waived : "");
}

static json_t *why_never_started(const Take *take, const ComboRoute *route, bool *dead)
{
    const RouteScan *scan = &take->result.scan;
    const char *second = route->second->id;
    if (route->transition.kind == TRANSITION_CAST && !scan->refusal)
        return json_sprintf("The dummy does nothing that makes %s cast %s.", route->first->id,
                            second);
    *dead = scan->stray || scan->no_time || scan->refusal <= REFUSAL_BUSY;
    if (scan->stray)
        return json_sprintf("The input for %s starts %s instead.", second, scan->stray->id);
    if (scan->no_time)
        return json_sprintf("There is no time to make the input for %s by then.", second);
    if (scan->refusal > REFUSAL_BUSY)
        return json_sprintf("%s is refused there, for the reason `%s`.", second,
                            refusal_names[scan->refusal]);
    if (scan->count == 0)
        return json_sprintf("%s never stands on a frame of the window while it can take an input.",
                            route->first->id);
    return json_sprintf("No input starts %s on any frame of the window.", second);
}

json_t *take_note(const Take *take, bool *dead)
{
    const ChainResult *result = &take->result;
    const bool stuck = result->taken < take->chain.count;
    const ComboRoute *route = stuck ? &take->chain.routes[result->taken] : last_route(take);
    const char *first = route->first->id, *second = route->second->id;
    const TimingResult best = result->scan.best.result;
    *dead = false;
    if (!result->opened)
        return json_sprintf("%s does not start against the dummy.", first);
    if (!take->whiffs && attacks(route->first) && result->scan.first_alone.tick == NONE)
        return json_sprintf("%s does not reach the dummy.", first);
    if (take->chain.guard && attacks(route->first) && !result->scan.first_alone.blocked)
        return json_sprintf("A guard does not block %s.", first);
    if (best == TIMING_FAILS)
        return why_never_started(take, route, dead);
    if (stuck)
        return json_sprintf("%s does not start on frame %d.", second, take->chain.last_frame);
    if (take->whiffs)
        return json_sprintf("It follows only a miss of %s.", first);
    if (!attacks(route->first) || !attacks(route->second))
        return json_sprintf("%s has no hit.", attacks(route->second) ? first : second);
    if (best == TIMING_EARLY)
        return json_sprintf("%s has not hit by the time that %s does.", first, second);
    return best == TIMING_MISSES ? json_sprintf("%s misses the dummy from there.", second) : NULL;
}
