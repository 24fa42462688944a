/* One route through a combo graph, as a scenario. */
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "api/routes/graph.h"
#include "api/routes/script.h"
#include "api/routes/take.h"
#include "core/analysis/combos.h"

#include <assert.h>
#include <string.h>

typedef struct EdgeSearch {
    const char *id;
    ComboRoute found;
} EdgeSearch;

static void match_edge(void *context, const ComboRoute *route)
{
    EdgeSearch *search = context;
    json_auto_t *id = route_id(route);
    if (id && strcmp(json_string_value(id), search->id) == 0)
        search->found = *route;
}

/* It has no `first` where the graph has no such edge. */
static ComboRoute find_edge(Training *training, const char *id)
{
    EdgeSearch search = {id, {0}};
    json_auto_t *name = json_stringn(id, strcspn(id, "/"));
    const Skill *first = pack_find_skill(training->stage.pack, json_string_value(name));
    if (first && moveset_access(&training->moveset, first))
        training_visit_routes(training, first, true, match_edge, &search);
    return search.found;
}

static bool find_edges(Training *training, ComboRoute *routes)
{
    const Names ids = training->request->edges;
    for (int32_t i = 0; i < ids.count; i++) {
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/edges/%d", i);
        routes[i] = find_edge(training, ids.items[i]);
        if (!routes[i].first)
            problems_add(training->problems, SEVERITY_ERROR, pointer,
                         "the graph has no edge \"%s\"", ids.items[i]);
        else if (i > 0 && routes[i].first != routes[i - 1].second)
            problems_add(training->problems, SEVERITY_ERROR, pointer,
                         "this edge leaves \"%s\", but the one before it leads to \"%s\"",
                         routes[i].first->id, routes[i - 1].second->id);
        else
            continue;
        return false;
    }
    return true;
}

static json_t *write_steps(const Take *take)
{
    const PlayerScript *script = &take->rehearsal->script;
    json_t *steps = json_array();
    const Skill *landed = NULL;
    for (int32_t i = 0; i < script->count; i++) {
        const Gesture *gesture = &script->gestures[i];
        const FirstMeeting *meeting = &take->rehearsal->progress.meetings[i];
        json_array_append_new(
            steps,
            json_pack("{ss so? si so? sb so?}", "skill", gesture->skill->id, "input",
                      gesture_text(take->stage->pack, gesture), "tick", gesture->started, "hit",
                      meeting->tick == NONE ? NULL : json_integer(meeting->tick), "blocked",
                      meeting->blocked, "gap",
                      meeting->gap == NONE || !landed
                          ? NULL
                          : json_integer(gap_in_frames(meeting->gap, landed, script->tick_rate))));
        landed = meeting->tick == NONE ? landed : gesture->skill;
    }
    return steps;
}

static json_t *write_run(const Take *take)
{
    const Stage *stage = take->stage;
    const Rehearsal *rehearsal = take->rehearsal;
    const Tick end = world_ticks(rehearsal->world) + stage->pack->tick_rate / 2;
    json_object_set_new(stage->defender, "position",
                        json_pack("[iio]", 0, 0, report_number(take->result.distance)));
    json_object_set_new(stage->scenario, "duration", json_integer(tick_min(end, PACK_TICKS_MAX)));
    json_object_set_new(stage->scenario, "inputs",
                        script_write(stage->pack, &rehearsal->script, take->chain.guard));
    return json_pack("{ss sO sb}", "scenario", INLINE_SCENARIO, "pack", stage->document, "library",
                     false);
}

json_t *combo_route(const RoutesRequest *request, const Library *library, Problems *problems)
{
    Training *training = training_open(request, library, problems);
    if (!training)
        return NULL;
    ComboRoute routes[COMBO_LENGTH_MAX];
    json_t *played = NULL;
    assert(request->edges.count > 0 && request->edges.count <= COMBO_LENGTH_MAX);
    if (find_edges(training, routes)) {
        Take take;
        bool dead;
        take_play(&take, training, routes, request->edges.count, request->guard, request->frame);
        const bool whole = take.result.taken == take.chain.count;
        played = json_pack("{so sb so* so* so}", "steps", write_steps(&take), "whole", whole,
                           "note", whole ? NULL : take_note(&take, &dead), "assumes",
                           take_assumption(&take), "run", write_run(&take));
        take_free(&take);
    }
    return training_close(training, played);
}
