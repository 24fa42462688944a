#include "api/routes/graph.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/document/work.h"
#include "api/pack/dead_routes.h"
#include "api/report/report.h"
#include "api/routes/script.h"
#include "api/routes/take.h"

#include <string.h>

enum { EDGES_MAX = 2000 };

typedef struct GraphWriter {
    Training *training;
    json_t *edges;
    int32_t count;
} GraphWriter;

static json_t *write_timings(const Take *take, const Skill *first, int32_t tick_rate)
{
    static const char *const names[] = {[TIMING_MEASURED] = "gap",
                                        [TIMING_STARTS] = "starts",
                                        [TIMING_EARLY] = "early",
                                        [TIMING_MISSES] = "misses",
                                        [TIMING_FAILS] = "fails"};
    const RouteScan *scan = &take->result.scan;
    json_t *timings = json_array();
    for (int32_t i = 0; take_got_there(take) && i < scan->count; i++) {
        const Timing timing = scan->timings[i];
        const TimingResult result =
            take->whiffs && timing.result != TIMING_FAILS ? TIMING_STARTS : timing.result;
        json_array_append_new(
            timings, json_pack("{si ss so*}", "frame", timing.frame, "result",
                               timing.gap == 0 ? "combo" : names[result], "gap",
                               timing.gap == NONE
                                   ? NULL
                                   : json_integer(gap_in_frames(timing.gap, first, tick_rate))));
    }
    return timings;
}

/* `dead` is set where the route turns out to be one that no input takes. */
static json_t *measure(Training *training, const ComboRoute *route, bool guards, bool *dead)
{
    const int32_t tick_rate = training->stage.pack->tick_rate;
    Take take;
    take_play(&take, training, route, 1, guards, 0);
    const Timing best = take.result.scan.best;
    json_t *note = take_note(&take, dead);
    const bool unblocked = guards && !take.result.scan.first_alone.blocked;
    const bool taken = take.result.taken == take.chain.count && !unblocked;
    json_t *via = json_array();
    for (int32_t i = 0; i < take.way_in; i++)
        json_array_append_new(via, json_string(take.chain.routes[i].first->id));
    json_t *figures = json_pack(
        "{so? so? so* so* so so sb so}", "gap",
        note ? NULL : json_integer(gap_in_frames(best.gap, route->first, tick_rate)), "frame",
        taken ? json_integer(best.frame) : NULL, "note", note, "assumes", take_assumption(&take),
        "via", via, "distance", report_number(take.result.distance), "crouching",
        take.chain.guard == GUARD_CROUCHING && !unblocked, "timings",
        unblocked ? json_array() : write_timings(&take, route->first, tick_rate));
    take_free(&take);
    return figures;
}

static json_t *outcome_names(unsigned outcome)
{
    return json_pack("[s* s* s*]", outcome & OUTCOME_HIT ? "hit" : NULL,
                     outcome & OUTCOME_BLOCK ? "block" : NULL,
                     outcome & OUTCOME_WHIFF ? "whiff" : NULL);
}

static json_t *pointer_of(const ComboRoute *route)
{
    const RoutePlace place = route_place(route);
    Pointer pointer = definition_place(KIND_SKILLS, place.skill->id);
    if (!place.field)
        return NULL;
    pointer_add_key(&pointer, place.field);
    return place.key ? json_sprintf("%s/%s", pointer.text, place.key)
                     : json_sprintf("%s/%d", pointer.text, place.index);
}

/* Gives whether some input takes the route. */
static bool add_gaps(json_t *edge, Training *training, const ComboRoute *route)
{
    const unsigned outcome = route->transition.outcome;
    const bool attacks = skill_first_threat(route->first) != NONE;
    const bool on_hit = outcome != OUTCOME_BLOCK && outcome != (OUTCOME_BLOCK | OUTCOME_WHIFF);
    const bool on_block = outcome & OUTCOME_BLOCK &&
                          (!on_hit || (attacks && skill_first_threat(route->second) != NONE));
    bool dead = false, dead_on_block = false;
    json_t *hit = on_hit ? measure(training, route, false, &dead) : NULL;
    json_t *block = on_block ? measure(training, route, true, &dead_on_block) : NULL;
    json_object_update_new(edge, json_pack("{so? so?}", "on_hit", hit, "on_block", block));
    const bool taken = json_is_integer(json_object_get(hit, "frame")) ||
                       json_is_integer(json_object_get(block, "frame"));
    if (!taken && (on_hit ? dead : dead_on_block))
        json_object_set(edge, "problem", json_object_get(on_hit ? hit : block, "note"));
    return taken;
}

/* A route that nobody wrote begins where its input first takes it, which a combo may put off. */
static void trim_window(json_t *edge)
{
    const json_t *timings = member_at(edge, "on_hit.timings");
    FOR_EACH_ITEM (i, timing, timings) {
        if (strcmp(member_text(timing, "result"), "fails") == 0)
            continue;
        if (i > 0)
            json_object_set(json_object_get(edge, "window"), "from",
                            json_object_get(timing, "frame"));
        return;
    }
}

static json_t *as_sentence(json_t *text)
{
    const char *words = json_string_value(text);
    json_t *sentence = words ? json_sprintf("%c%s.", words[0] - 'a' + 'A', words + 1) : NULL;
    json_decref(text);
    return sentence;
}

static void add_edge(void *context, const ComboRoute *route)
{
    GraphWriter *writer = context;
    Training *training = writer->training;
    const Pack *pack = training->stage.pack;
    if (work_stopped())
        return;
    const Gesture gesture = gesture_for_route(route);
    const int32_t last = route_last_frame(route, pack->tick_rate);
    const json_t *when =
        json_object_get(route_condition_holder(training->stage.document, route), "when");
    json_auto_t *edge =
        json_pack("{so ss ss ss so? so? s{si so?} so so? sn sn}", "id", route_id(route), "kind",
                  route_kind_name(route), "from", route->first->id, "to", route->second->id,
                  "pointer", pointer_of(route), "input", gesture_text(pack, &gesture), "window",
                  "from", route->transition.from, "to", last == NONE ? NULL : json_integer(last),
                  "outcome", outcome_names(route->transition.outcome), "when",
                  when ? value_text(when) : NULL, "on_hit", "on_block");
    if (route->fault)
        json_object_set_new(edge, "problem", as_sentence(route_fault_text(route, pack->buttons)));
    /* A general route that no input takes is simply not there, since nobody wrote it. */
    if (route->fault || add_gaps(edge, training, route) || route_place(route).field)
        json_array_append(writer->edges, edge);
    if (!route_place(route).field)
        trim_window(edge);
}

static void count_edge(void *context, const ComboRoute *route)
{
    (void)route;
    ((GraphWriter *)context)->count++;
}

/* The last frame with a hit, or else the first that acts on others in another way, or NONE. */
static int32_t last_hit_of(const Skill *skill)
{
    int32_t last = skill_first_threat(skill);
    for (int32_t i = 0; i < skill->timeline.count; i++)
        if (skill->timeline.items[i].type == ITEM_HIT)
            last = tick_max(last, skill->timeline.items[i].to);
    return last;
}

static json_t *write_node(const Training *training, const Skill *skill)
{
    static const char *const starts[] = {
        [ACCESS_FOLLOW_UP] = "follow_up", [ACCESS_KEY] = "key", [ACCESS_BUTTONS] = "buttons"};
    const Gesture gesture = gesture_for_skill(skill);
    const json_t *definition = pack_definition(training->stage.document, KIND_SKILLS, skill->id);
    const json_t *when = json_object_get(definition, "when");
    const int32_t hit = last_hit_of(skill);
    return json_pack(
        "{ss ss so? so so si so? so? sb so? so*}", "id", skill->id, "start",
        starts[moveset_access(&training->moveset, skill)], "input",
        gesture_text(training->stage.pack, &gesture), "buttons",
        button_names(training->stage.pack, skill), "fps", report_number(skill->fps), "frames",
        skill->frames, "last_hit", hit == NONE ? NULL : json_integer(hit), "free",
        skill->free ? json_integer(skill->free) : NULL, "cancelable", skill->cancelable, "when",
        when ? value_text(when) : NULL, "problem",
        training->ways[skill->index].second
            ? NULL
            : json_sprintf("No button starts %s, and no route that a player can take leads to it.",
                           skill->id));
}

json_t *combo_graph(const RoutesRequest *request, const Library *library, Problems *problems)
{
    Training *training = training_open(request, library, problems);
    if (!training)
        return NULL;
    const Moveset *moveset = &training->moveset;
    GraphWriter writer = {training, json_array(), 0};
    json_t *nodes = json_array();
    for (int32_t i = 0; i < moveset->skills.count && writer.count <= EDGES_MAX; i++)
        training_visit_routes(training, moveset->skills.items[i], false, count_edge, &writer);
    if (writer.count > EDGES_MAX)
        problems_add(problems, SEVERITY_ERROR, "/character",
                     "the character has more than %d routes, which is too many for a graph",
                     EDGES_MAX);
    for (int32_t i = 0; i < moveset->skills.count && !problems->errors; i++) {
        const Skill *skill = moveset->skills.items[i];
        json_array_append_new(nodes, write_node(training, skill));
        training_visit_routes(training, skill, skill == training->focus, add_edge, &writer);
    }
    return training_close(
        training, json_pack("{sO? ss? sO? si sO so so}", "character", training->character,
                            "opponent", request->opponent, "rules", training->rules, "tick_rate",
                            training->stage.pack->tick_rate, "assumed", training->stage.assumed,
                            "nodes", nodes, "edges", writer.edges));
}
