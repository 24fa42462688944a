#include "api/study/planner.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "core/base/suggest.h"

#include <inttypes.h>
#include <string.h>

enum { REACTION_TIMES_MAX = 100 };

#define SEED_MAX ((INT64_C(1) << 53) - 1)
#define TARGET_ERROR_MIN 0.0001

const StudyKind *study_kind_of(const json_t *object)
{
    const char *name = member_text(object, "kind");
    for (const StudyKind *const *kind = study_kinds; name && *kind; kind++)
        if (strcmp((*kind)->name, name) == 0)
            return *kind;
    return NULL;
}

json_t *pointer_to_member(const char *at, const char *key)
{
    Pointer pointer = {0};
    pointer_add_path(&pointer, at);
    pointer_add_key(&pointer, key);
    return json_string(pointer.text);
}

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

bool study_has_seed(const json_t *request)
{
    const StudyKind *kind = study_kind_of(request);
    return kind && is_among("seed", kind->fields);
}

/* A new text that says what may have been meant. */
static json_t *field_hint(const Planner *planner, const char *at, const char *key,
                          const char *const *fields)
{
    for (const StudyKind *const *kind = study_kinds; !*at && *kind; kind++)
        if (is_among(key, (*kind)->fields))
            return json_sprintf("it is for a %s, and this study's kind is %s", (*kind)->name,
                                member_text(planner->request, "kind"));
    Suggestion suggestion = {.given = key};
    json_auto_t *known = json_array();
    for (; *fields; fields++) {
        suggestion_offer(&suggestion, *fields);
        json_array_append_new(known, json_string(*fields));
    }
    json_auto_t *list = items_join(known, ", ");
    json_t *hint = suggestion.best
                       ? json_sprintf("did you mean \"%s\"?", suggestion.best)
                       : json_sprintf("the fields here are %s", json_string_value(list));
    return hint;
}

static void refuse_field(Planner *planner, const char *at, const char *key,
                         const char *const *fields)
{
    json_auto_t *pointer = pointer_to_member(at, key);
    json_auto_t *hint = field_hint(planner, at, key, fields);
    Problem *problem = planner_refuse(planner, json_string_value(pointer),
                                      "unknown field \"%s\"; %s", key, json_string_value(hint));
    if (problem)
        problem->at_key = true;
}

void planner_check_fields(Planner *planner, const json_t *object, const char *at,
                          const char *const *fields)
{
    FOR_EACH_MEMBER (key, value, object)
        if (!is_among(key, fields))
            refuse_field(planner, at, key, fields);
}

int64_t planner_whole_number(Planner *planner, const char *field, int64_t low, int64_t high,
                             int64_t otherwise)
{
    const json_t *value = json_object_get(planner->request, field);
    const double number = json_number_value(value);
    if (json_is_number(value) && number == floor(number) && number >= (double)low &&
        number <= (double)high)
        return (int64_t)number;
    if (value) {
        Pointer pointer = {0};
        pointer_add_key(&pointer, field);
        planner_refuse(planner, pointer.text,
                       "%s must be a whole number from %" PRId64 " to %" PRId64, field, low, high);
        json_object_del(planner->request, field);
    }
    return otherwise;
}

bool planner_has_room(Planner *planner, const char *at, double points)
{
    const json_t *request = planner->request;
    const bool estimated = json_object_get(request, "target_error");
    points *= fmax(1, (double)json_array_size(json_object_get(request, "reaction_times")));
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
    json_t *ids = list_given(context, kind);
    json_auto_t *kept = members_sorted(kept_of_kind(context, kind));
    json_auto_t *listed = json_object();
    json_array_extend(ids, kept);
    FOR_EACH_ITEM (i, id, ids)
        json_object_set(listed, json_string_value(id), id);
    json_decref(ids);
    ids = members_sorted(listed);
    return ids;
}

static void check_amounts(Planner *planner, const StudyKind *kind)
{
    json_t *request = planner->request;
    const int64_t seed = planner_whole_number(planner, "seed", 0, SEED_MAX, 0);
    if (is_among("seed", kind->fields))
        json_object_set_new(planner->plan, "seed", json_integer(seed));
    planner_whole_number(planner, "runs", 1, STUDY_RUNS_MAX, 0);
    if (!json_object_get(request, "target_error"))
        return;
    const double target = member_number(request, "target_error");
    if (json_object_get(request, "runs"))
        planner_refuse(planner, "/target_error", "give target_error or runs, not both");
    if (target < TARGET_ERROR_MIN || target > 0.5) {
        planner_refuse(planner, "/target_error",
                       "target_error must be a number from %g to 0.5; 0.01 is one percentage point",
                       TARGET_ERROR_MIN);
        json_object_del(request, "target_error");
    }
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
    void *only = json_object_iter(json_object_get(document, "scenarios"));
    if (only) {
        json_t *library = json_object_get(planner->plan, "library");
        planner_lay_over(library, json_object_get(request, "pack"));
        planner_lay_over(library, document);
        planner->scenario = json_deep_copy(json_object_iter_value(only));
        json_object_set_new(json_object_get(library, "scenarios"), json_object_iter_key(only),
                            planner->scenario);
        json_object_set_new(planner->plan, "scenario", json_string(json_object_iter_key(only)));
    }
    json_decref(request);
    return only != NULL;
}

static bool overrides_miss_guests(Planner *planner, json_t *overrides)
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
static bool override_with_guests(Planner *planner, json_t *overrides)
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

/* Settles the scenario and its definitions as the request has them, before any point's values. */
static bool read_scenario(Planner *planner)
{
    json_t *request = json_object();
    member_copy(request, planner->request, "scenario");
    member_copy(request, planner->request, "pack");
    json_t *overrides = json_object_get(planner->request, "overrides");
    const bool has_guests = overrides && planner->kind->guests;
    if (!has_guests)
        member_copy(request, planner->request, "overrides");
    if (!settle(planner, request) || (has_guests && !override_with_guests(planner, overrides)))
        return false;
    if (!json_object_get(planner->request, "scenario"))
        member_copy(planner->request, planner->plan, "scenario");
    planner->unseen_overrides = json_copy(overrides);
    json_auto_t *setup = planner_setup(planner, NULL, NULL);
    planner->teams = json_incref(json_object_get(setup, "teams"));
    member_copy(planner->plan, setup, "tick_rate");
    return planner->teams != NULL;
}

/* Gives every actor that reaction time from here on. False where it is refused. */
static bool set_reaction_time(Planner *planner, size_t place, json_t *time)
{
    json_auto_t *values = json_object();
    json_auto_t *origins = json_object();
    for (size_t i = 0; i < json_array_size(json_object_get(planner->scenario, "actors")); i++) {
        char pointer[64];
        snprintf(pointer, sizeof pointer, "/scenario/actors/%zu/reaction_time", i);
        json_object_set(values, pointer, time);
        json_object_set_new(origins, pointer, json_sprintf("/reaction_times/%zu", place));
    }
    json_auto_t *setup = planner_setup(planner, values, origins);
    const bool accepted = setup != NULL;
    if (accepted)
        json_object_update(planner->common, values);
    return accepted;
}

static void plan_parts(Planner *planner, const StudyKind *kind)
{
    const json_t *times = json_object_get(planner->request, "reaction_times");
    if (!times || !planner->scenario) {
        kind->plan(planner);
        return;
    }
    if (json_array_size(times) == 0 || json_array_size(times) > REACTION_TIMES_MAX) {
        planner_refuse(planner, "/reaction_times",
                       "reaction_times must be a list of 1 to %d durations, such as [\"250ms\"]",
                       REACTION_TIMES_MAX);
        return;
    }
    for (size_t i = 0; i < json_array_size(times); i++)
        if (set_reaction_time(planner, i, json_array_get(times, i)))
            kind->plan(planner);
}

static void refuse_idle_overrides(Planner *planner)
{
    FOR_EACH_MEMBER (pointer, unused, json_object_get(planner->request, "overrides")) {
        json_auto_t *at = pointer_to_member("/overrides", pointer);
        const char *reason = member_text(planner->unseen_overrides, pointer);
        if (!planner_refuses_seed(planner, pointer, json_string_value(at)) && reason)
            planner_refuse(planner, json_string_value(at), "this changes nothing: %s", reason);
    }
}

static const StudyKind *read_kind(const json_t *request, Problems *problems)
{
    if (!json_is_object(request)) {
        problems_add(problems, SEVERITY_ERROR, "", "a study must be an object");
        return NULL;
    }
    if (!json_object_get(request, "kind"))
        return study_kinds[0];
    const StudyKind *kind = study_kind_of(request);
    if (!kind)
        problems_add(problems, SEVERITY_ERROR, "/kind",
                     "kind must be batch, compare, sweep, tune, matrix, diff or combos");
    return kind;
}

json_t *study_plan(const json_t *request, const Library *library, Problems *problems)
{
    const int errors_before = problems->errors;
    const StudyKind *kind = read_kind(request, problems);
    if (!kind)
        return NULL;
    json_t *kept = json_object();
    for (Kind i = 0; i < KIND_COUNT; i++)
        json_object_set_new(kept, pack_kinds[i].key, json_object());
    Planner planner = {.kind = kind,
                       .request = json_copy((json_t *)request),
                       .given = library,
                       .library = {find_and_keep, list_given, &planner},
                       .whole_library = {find_anywhere, list_anywhere, &planner},
                       .problems = problems,
                       .common = json_object(),
                       .met = json_object(),
                       .name_warnings = json_array()};
    planner.plan = json_pack("{so so s[] s[]}", "request", planner.request, "library", kept,
                             "points", "warnings");
    json_object_set_new(planner.request, "kind", json_string(kind->name));

    planner_check_fields(&planner, request, "", kind->fields);
    check_amounts(&planner, kind);
    if (!is_among("scenario", kind->fields) || read_scenario(&planner))
        plan_parts(&planner, kind);
    if (planner.scenario && problems->errors == errors_before)
        refuse_idle_overrides(&planner);

    json_decref(planner.met);
    json_decref(planner.name_warnings);
    json_decref(planner.unseen_overrides);
    json_decref(planner.common);
    json_decref(planner.teams);
    if (problems->errors == errors_before)
        return planner.plan;
    json_decref(planner.plan);
    return NULL;
}
