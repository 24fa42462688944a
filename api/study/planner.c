#include "api/study/planner.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/study/levels.h"

#include <string.h>

json_t *pointer_to_member(const char *at, const char *key)
{
    Pointer pointer = {0};
    pointer_add_path(&pointer, at);
    pointer_add_key(&pointer, key);
    return json_string(pointer.text);
}

bool planner_has_team(Planner *planner, const char *at, const char *team)
{
    json_auto_t *name = json_string(team), *teams = items_join(planner->teams, ", ");
    if (items_find(planner->teams, name) >= 0)
        return true;
    planner_refuse(planner, at, "the team must be one of the scenario's: %s",
                   json_string_value(teams));
    return false;
}

bool planner_has_room(Planner *planner, const char *at, double points)
{
    const StudyRequest *request = planner->request;
    const bool estimated = request->target_error > 0;
    points *= fmax(1, (double)json_array_size(request->reaction_times));
    const double runs =
        points * (double)request_runs(request) * (estimated && planner->kind->paired ? 4 : 1);
    if (points > STUDY_POINTS_MAX)
        planner_refuse(planner, at, "the study has %.0f points, and the most is %d", points,
                       STUDY_POINTS_MAX);
    else if (runs > STUDY_RUNS_MAX)
        planner_refuse(planner, estimated ? "/target_error" : "/runs",
                       "the study's %.0f points take up to %.0f runs in all, and the most is %d",
                       points, runs, STUDY_RUNS_MAX);
    return points <= STUDY_POINTS_MAX && runs <= STUDY_RUNS_MAX;
}

static json_t *kept_of_kind(const Planner *planner, Kind kind)
{
    return json_object_get(json_object_get(planner->plan, "library"), pack_kinds[kind].key);
}

static json_t *find_anywhere(void *context, Kind kind, const char *id)
{
    const Planner *planner = context;
    json_t *kept = json_object_get(kept_of_kind(planner, kind), id);
    return kept || !planner->given ? json_incref(kept)
                                   : planner->given->find(planner->given->context, kind, id);
}

static json_t *find_and_keep(void *context, Kind kind, const char *id)
{
    json_t *definition = find_anywhere(context, kind, id);
    if (definition)
        json_object_set(kept_of_kind(context, kind), id, definition);
    return definition;
}

static json_t *list_given(void *context, Kind kind)
{
    const Library *given = ((const Planner *)context)->given;
    return given && given->list ? given->list(given->context, kind) : json_array();
}

static json_t *list_anywhere(void *context, Kind kind)
{
    json_auto_t *given = list_given(context, kind), *ids = json_copy(kept_of_kind(context, kind));
    FOR_EACH_ITEM (i, id, given)
        json_object_set(ids, json_string_value(id), id);
    return members_sorted(ids);
}

void planner_lay_over(json_t *library, const json_t *pack)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        json_object_update(json_object_get(library, pack_kinds[kind].key),
                           json_object_get(pack, pack_kinds[kind].key));
}

/* Resolves a run request, which it takes over, and works the outcome into the plan's library. */
static bool settle(Planner *planner, json_t *request)
{
    const bool errors_only = planner->problems->errors_only;
    planner->problems->errors_only = true; /* Each point finds its own warnings. */
    json_auto_t *document = pack_resolve(request, &planner->library, NULL, planner->problems);
    planner->problems->errors_only = errors_only;
    planner->scenario = work_copy(resolved_scenario(document));
    const char *id = planner->scenario ? resolved_scenario_id(document) : NULL;
    if (id) {
        json_t *library = json_object_get(planner->plan, "library");
        planner_lay_over(library, json_object_get(request, "pack"));
        planner_lay_over(library, document);
        json_object_set_new(json_object_get(library, "scenarios"), id, planner->scenario);
        json_object_set_new(planner->plan, "scenario", json_string(id));
    }
    json_decref(request);
    return id != NULL;
}

static bool overrides_miss_guests(Planner *planner, const json_t *overrides)
{
    const int errors_before = planner->problems->errors;
    const size_t count = json_array_size(json_object_get(planner->scenario, "actors"));
    const Pointer actors = planner_place(planner, "/scenario/actors");
    FOR_EACH_MEMBER (pointer, unused, overrides) {
        const Pointer place = planner_place(planner, pointer);
        const char *path = pointer_below(place.text, actors.text);
        char step[POINTER_BYTES_MAX];
        if (!path || !pointer_take_step(&path, step) || pointer_index(step) < (long)count)
            continue;
        json_auto_t *at = pointer_to_member("/overrides", pointer);
        planner_refuse(planner, json_string_value(at),
                       "this leads nowhere: %s is a list of %zu, counted from 0", actors.text,
                       count);
    }
    return planner->problems->errors == errors_before;
}

/* An override must change something that the scenario uses, so the guests join it meanwhile. */
static bool override_with_guests(Planner *planner, const json_t *overrides)
{
    if (!overrides_miss_guests(planner, overrides))
        return false;
    json_auto_t *guests = planner->kind->guests(planner);
    json_array_extend(json_object_get(planner->scenario, "actors"), guests);
    const bool settled =
        settle(planner, json_pack("{sO sO}", "scenario", json_object_get(planner->plan, "scenario"),
                                  "overrides", overrides));
    json_t *actors = json_object_get(planner->scenario, "actors");
    for (size_t i = json_array_size(actors); i-- > 0;)
        if (items_find(guests, json_array_get(actors, i)) >= 0)
            json_array_remove(actors, i);
    return settled;
}

/* Resolves the scenario and its definitions as the request has them, before any point's values. */
static bool read_scenario(Planner *planner)
{
    const StudyRequest *request = planner->request;
    const json_t *overrides = request->overrides;
    const bool has_guests = overrides && planner->kind->guests;
    if (!settle(planner, json_pack("{sO* sO* sO*}", "scenario", request->scenario, "pack",
                                   request->pack, "overrides", has_guests ? NULL : overrides)) ||
        (has_guests && !override_with_guests(planner, overrides)))
        return false;
    if (!request->scenario)
        member_copy(planner->shown, planner->plan, "scenario");
    planner->unseen_overrides = members_with(overrides, NULL);
    json_auto_t *setup = planner_setup(planner, NULL, NULL);
    planner->teams = json_incref(json_object_get(setup, "teams"));
    member_copy(planner->plan, setup, "tick_rate");
    return planner->teams != NULL;
}

bool planner_give_level(Planner *planner, const char *team)
{
    const char *level = member_text(planner->shown, "player_level");
    if (!level)
        return true;
    json_auto_t *fighters = level_fighters(planner->scenario, &planner->library, team);
    json_auto_t *values = level_values(planner->scenario, fighters, level);
    FOR_EACH_MEMBER (pointer, unused, planner->request->overrides) {
        const Pointer place = planner_place(planner, pointer);
        FOR_EACH_MEMBER (replaced, value, values) {
            const Pointer own = planner_place(planner, replaced);
            if (strcmp(own.text, place.text) != 0)
                continue;
            json_auto_t *at = pointer_to_member("/overrides", pointer);
            planner_refuse(planner, json_string_value(at),
                           "this changes nothing: the study's player_level takes its place");
        }
    }
    return settle(planner,
                  json_pack("{sO sO}", "scenario", json_object_get(planner->plan, "scenario"),
                            "overrides", values));
}

/* Gives every actor that reaction time in the points that follow. False if the time is refused. */
static bool set_reaction_time(Planner *planner, size_t place, json_t *time)
{
    json_auto_t *values = json_object();
    json_auto_t *origins = json_object();
    for (size_t i = 0; i < json_array_size(json_object_get(planner->scenario, "actors")); i++) {
        actor_override(values, i, "reaction_time", json_incref(time));
        actor_override(origins, i, "reaction_time", json_sprintf("/reaction_times/%zu", place));
    }
    json_auto_t *setup = planner_setup(planner, values, origins);
    const bool accepted = setup != NULL;
    if (accepted)
        json_object_update(planner->common, values);
    return accepted;
}

static void plan_parts(Planner *planner)
{
    if (!planner->request->reaction_times)
        planner->kind->plan(planner);
    FOR_EACH_ITEM (i, time, planner->request->reaction_times)
        if (set_reaction_time(planner, i, time))
            planner->kind->plan(planner);
}

static void refuse_idle_overrides(Planner *planner)
{
    FOR_EACH_MEMBER (pointer, unused, planner->request->overrides) {
        json_auto_t *at = pointer_to_member("/overrides", pointer);
        const char *reason = member_text(planner->unseen_overrides, pointer);
        if (!planner_refuses_seed(planner, pointer, json_string_value(at)) && reason)
            planner_refuse(planner, json_string_value(at), "this changes nothing: %s", reason);
    }
}

static json_t *plan_request(const StudyRequest *request, const json_t *given,
                            const Library *library, Problems *problems)
{
    const int errors_before = problems->errors;
    const StudyKind *kind = study_kinds[request->kind];
    json_t *kept = json_object();
    for (Kind i = 0; i < KIND_COUNT; i++)
        json_object_set_new(kept, pack_kinds[i].key, json_object());
    Planner planner = {.kind = kind,
                       .request = request,
                       .shown = members_with(given, json_pack("{ss}", "kind", kind->name)),
                       .given = library,
                       .library = {find_and_keep, list_given, .context = &planner},
                       .whole_library = {find_anywhere, list_anywhere, .context = &planner},
                       .problems = problems,
                       .common = json_object(),
                       .met = json_object(),
                       .name_warnings = json_array()};
    planner.plan = json_pack("{so so s[] s[]}", "request", planner.shown, "library", kept, "points",
                             "warnings");
    if (study_kind_takes(kind, "seed"))
        json_object_set_new(planner.plan, "seed", json_integer((json_int_t)request->seed));
    if (!study_kind_takes(kind, "scenario") ||
        (read_scenario(&planner) && (kind->gives_level || planner_give_level(&planner, NULL))))
        plan_parts(&planner);
    if (planner.scenario && problems->errors == errors_before)
        refuse_idle_overrides(&planner);

    json_decref(planner.instant);
    json_decref(planner.met);
    json_decref(planner.name_warnings);
    json_decref(planner.unseen_overrides);
    json_decref(planner.common);
    json_decref(planner.teams);
    return planner.plan;
}

/* Reads a refused request again without its unknown fields, so that the faults in its other fields
 * are reported in the same reply. Null if more than its keys is at fault. */
static const StudyRequest *read_known_fields(const json_t *request, Region *memory,
                                             const Problems *problems)
{
    json_auto_t *known = json_copy((json_t *)request);
    for (int i = 0; i < problems->count; i++) {
        const char *path = problems->items[i].pointer;
        char key[POINTER_BYTES_MAX];
        if (problems->items[i].at_key && pointer_take_step(&path, key) && !*path)
            json_object_del(known, key);
    }
    return study_request_read(known, memory, NULL);
}

json_t *study_plan(const json_t *request, const Library *library, Problems *problems)
{
    Region memory = {0};
    const int errors_before = problems->errors;
    const StudyRequest *read = study_request_read(request, &memory, problems);
    read = read ? read : read_known_fields(request, &memory, problems);
    json_auto_t *plan = read ? plan_request(read, request, library, problems) : NULL;
    region_free(&memory);
    return problems->errors == errors_before && !work_stopped() ? json_incref(plan) : NULL;
}

json_t *study_replan(const json_t *old_plan, Problems *problems)
{
    json_auto_t *copy = work_copy(old_plan);
    json_t *request = json_object_get(copy, "request");
    /* These are worked into the plan's definitions already, and must not act twice. */
    if (json_object_get(copy, "scenario") || json_object_get(copy, "old")) {
        json_object_del(request, "pack");
        json_object_del(request, "overrides");
        json_object_del(request, "new");
    }
    member_copy(request, copy, "scenario");
    member_copy(request, copy, "old");
    const Library library = library_of(json_object_get(copy, "library"));
    return study_plan(request, &library, problems);
}
