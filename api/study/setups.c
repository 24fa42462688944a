/* A point's setup: its values tried on the scenario, with their errors and warnings. */
#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "api/pack/hiding.h"
#include "api/pack/records/retime.h"
#include "api/study/levels.h"
#include "api/study/planner.h"

#include <string.h>

enum { REFUSALS_MAX = 20 };

json_t *setup_of(const Pack *pack)
{
    json_t *teams = json_array();
    for (int32_t i = 0; i < pack->match->teams.count; i++)
        json_array_append_new(teams, json_string(pack->match->teams.items[i]));
    return json_pack("{so si sI}", "teams", teams, "tick_rate", pack->tick_rate, "cost",
                     (json_int_t)pack->match->duration * tick_max(1, pack->match->actors.count));
}

json_t *setup_resolve(const json_t *request, const json_t *origins, const Library *library,
                      Pack **pack, Problems *problems)
{
    SourceMap sources;
    source_map_open(&sources, problems);
    source_map_copied(&sources, "/scenarios/" INLINE_SCENARIO, "/scenario");
    FOR_EACH_MEMBER (pointer, unused, json_object_get(request, "overrides")) {
        json_auto_t *place = pointer_to_member("/overrides", pointer);
        const char *origin = member_text(origins, pointer);
        source_map_copied(&sources, json_string_value(place), origin ? origin : pointer);
    }
    json_t *document = pack_resolve(request, library, pack, problems);
    source_map_close(&sources);
    return document;
}

json_t *warnings_of_problems(const Problems *problems)
{
    json_t *warnings = json_array();
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        if (problem->severity == SEVERITY_WARNING)
            json_array_append_new(warnings,
                                  json_pack("{ss ss ss}", "code", "pack", "detail", problem->detail,
                                            "pointer", problem->pointer));
    }
    return warnings;
}

Pointer planner_place(const Planner *planner, const char *pointer)
{
    const char *rest = pointer_below(pointer, "/scenario");
    const char *id = member_text(planner->plan, "scenario");
    Pointer place =
        rest ? definition_place(KIND_SCENARIOS, id ? id : INLINE_SCENARIO) : (Pointer){0};
    pointer_add_path(&place, rest ? rest : pointer);
    return place;
}

json_t *planner_value_at(const Planner *planner, const char *pointer)
{
    const Pointer place = planner_place(planner, pointer);
    json_t *value = json_object_get(planner->plan, "library");
    char step[POINTER_BYTES_MAX];
    for (const char *path = place.text; value && pointer_take_step(&path, step);)
        value = json_is_array(value) ? json_array_get(value, (size_t)pointer_index(step))
                                     : json_object_get(value, step);
    return value;
}

void planner_note_replaced(Planner *planner, const json_t *by_pointer)
{
    FOR_EACH_MEMBER (pointer, unused, by_pointer) {
        json_t *value = planner_value_at(planner, pointer);
        json_object_set(member_object(planner->plan, "replaced"), pointer,
                        value ? value : json_null());
    }
}

static bool uses_definition(const Planner *planner, const json_t *document, const char *pointer)
{
    const Pointer place = planner_place(planner, pointer);
    const char *path = place.text;
    char kind[POINTER_BYTES_MAX], id[POINTER_BYTES_MAX];
    return pointer_take_step(&path, kind) && pointer_take_step(&path, id) &&
           json_object_get(json_object_get(document, kind), id);
}

static const char *covering_pointer(const Planner *planner, const Pointer *place,
                                    const json_t *values)
{
    FOR_EACH_MEMBER (pointer, unused, values) {
        const Pointer cover = planner_place(planner, pointer);
        if (pointer_below(place->text, cover.text))
            return pointer;
    }
    return NULL;
}

/* If the pointer leads into a skill, sets `skill` to the skill's pointer and gives the rest. */
static const char *path_in_skill(const char *pointer, Pointer *skill)
{
    const char *path = pointer_below(pointer, "/skills");
    char id[POINTER_BYTES_MAX];
    if (!path || !pointer_take_step(&path, id))
        return NULL;
    *skill = definition_place(KIND_SKILLS, id);
    return path;
}

static bool changes_phases_of(const json_t *values, const Pointer *skill)
{
    FOR_EACH_MEMBER (pointer, unused, values) {
        const char *path = pointer_below(pointer, skill->text);
        if (path && retime_is_length(path))
            return true;
    }
    return false;
}

/* The request's overrides are already applied to the plan's definitions, so a point that changes a
 * phase would move the frames that they set. Repeating those overrides keeps the frames in place.
 */
static void repeat_overridden_frames(const Planner *planner, const json_t *values,
                                     json_t *overrides)
{
    FOR_EACH_MEMBER (pointer, value, planner->request->overrides) {
        Pointer place;
        const char *path = path_in_skill(pointer, &place);
        if (!path || !(pointer_below(path, "/timeline") || pointer_below(path, "/markers")) ||
            !changes_phases_of(values, &place))
            continue;
        if (strcmp(path, "/timeline/-") == 0) {
            pointer_add_key(&place, "timeline");
            pointer_add_index(&place, json_array_size(planner_value_at(planner, place.text)) - 1);
        } else {
            pointer_add_path(&place, path);
        }
        json_t *settled = planner_value_at(planner, place.text);
        if (settled && !covering_pointer(planner, &place, values))
            json_object_set(overrides, place.text, settled);
    }
}

/* Gives the resolved document of the point with these values, or null. Fills in `setup`, if any. */
static json_t *resolve_point(Planner *planner, const json_t *values, const json_t *origins,
                             const Library *library, json_t *setup, Problems *problems)
{
    json_auto_t *overrides = json_copy(planner->common);
    repeat_overridden_frames(planner, values, overrides);
    json_object_update(overrides, (json_t *)values);
    json_object_set(setup, "overrides", overrides);
    Library unused;
    json_auto_t *request = point_request(planner->plan, NULL, overrides, &unused);
    Pack *pack = NULL;
    json_t *document = setup_resolve(request, origins, library, &pack, problems);
    if (pack && setup) {
        json_object_update_new(setup, setup_of(pack));
        json_decref(planner->instant);
        planner->instant = level_instant_fighters(pack->match);
    }
    pack_free(pack);
    return document;
}

bool planner_accepts(Planner *planner, const json_t *values)
{
    Problems problems = {.errors_only = true};
    json_auto_t *document =
        resolve_point(planner, values, NULL, &planner->library, NULL, &problems);
    problems_free(&problems);
    return document != NULL;
}

/* Notes the document's definitions, and gives whether any is new. */
static bool meets_new_definitions(Planner *planner, const json_t *document)
{
    bool any = false;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *met = member_object(planner->met, pack_kinds[kind].key);
        const size_t before = json_object_size(met);
        json_object_update_missing(met, json_object_get(document, pack_kinds[kind].key));
        any |= json_object_size(met) > before;
    }
    return any;
}

/* Proving that no character has a name takes a search of the whole library, which is too slow for
 * every point. The search is made once for each definition, and its warnings hold wherever the
 * definition is used. */
static void add_name_warnings(Planner *planner, const json_t *values, const json_t *document,
                              json_t *warnings)
{
    if (meets_new_definitions(planner, document)) {
        Problems problems = {.searches_library = true};
        json_decref(resolve_point(planner, values, NULL, &planner->whole_library, NULL, &problems));
        json_auto_t *all = warnings_of_problems(&problems);
        FOR_EACH_ITEM (i, warning, all)
            if (items_find(warnings, warning) < 0 &&
                items_find(planner->name_warnings, warning) < 0)
                json_array_append(planner->name_warnings, warning);
        problems_free(&problems);
    }
    FOR_EACH_ITEM (i, warning, planner->name_warnings)
        if (uses_definition(planner, document, member_text(warning, "pointer")) &&
            items_find(warnings, warning) < 0)
            json_array_append(warnings, warning);
}

/* Gives, by pointer, the reason why each of the request's overrides has no effect at this point. */
static json_t *hidden_overrides(const Planner *planner, const json_t *origins,
                                const json_t *document)
{
    json_t *hidden = json_object();
    FOR_EACH_MEMBER (pointer, unused, planner->unseen_overrides) {
        const Pointer place = planner_place(planner, pointer);
        const char *cover = covering_pointer(planner, &place, origins);
        cover = cover ? cover : covering_pointer(planner, &place, planner->common);
        json_auto_t *field = hiding_field(document, place.text);
        json_t *reason = NULL;
        if (cover)
            reason = json_sprintf("the study sets %s at every point", cover);
        else if (field)
            reason = json_sprintf("at every point the actor's own %s takes its place",
                                  json_string_value(field));
        else if (!uses_definition(planner, document, pointer))
            reason = json_string("no point of the study uses that definition");
        json_object_set_new(hidden, pointer, reason);
    }
    return hidden;
}

bool planner_refuses_seed(Planner *planner, const char *pointer, const char *at)
{
    const Pointer place = planner_place(planner, pointer);
    const Pointer seed = planner_place(planner, "/scenario/seed");
    const bool refused = strcmp(place.text, seed.text) == 0;
    if (refused)
        planner_refuse(
            planner, at,
            "this changes nothing: the study's own seed takes the place of the scenario's");
    return refused;
}

static bool refuses_reaction_time(Planner *planner, const char *pointer, const char *at)
{
    const Pointer place = planner_place(planner, pointer);
    const bool refused =
        !pointer_below(at, "/reaction_times") && covering_pointer(planner, &place, planner->common);
    if (refused)
        planner_refuse(planner, at, "reaction_times already sets every actor's reaction time");
    return refused;
}

/* Refuses an error that has been located in the study's request, if it lies at one of `origins`. */
static bool refuses_at_origin(Planner *planner, Problem *problem, const json_t *origins)
{
    FOR_EACH_MEMBER (pointer, origin, origins) {
        const char *rest = pointer_below(problem->pointer, json_string_value(origin));
        if (!rest)
            continue;
        /* A faulty pointer is reported at its key, whichever of its values was tried. */
        json_auto_t *key = pointer_to_member("", pointer);
        char *named =
            problem->at_key && !*rest ? strstr(problem->pointer, json_string_value(key)) : NULL;
        if (named)
            named[json_string_length(key)] = '\0';
        problems_copy(planner->problems, problem);
        return true;
    }
    return false;
}

/* Refuses a point that does not compile. The scenario compiles without the point's values, so the
 * values are to blame even for a fault that shows elsewhere. */
static void blame(Planner *planner, const json_t *values, const json_t *origins)
{
    Problems problems = {.errors_only = true};
    json_decref(resolve_point(planner, values, origins, &planner->library, NULL, &problems));
    json_auto_t *text = value_text(values);
    const char *first =
        json_string_value(json_object_iter_value(json_object_iter((json_t *)origins)));
    for (int i = 0; i < problems.count; i++)
        if (!refuses_at_origin(planner, &problems.items[i], origins))
            planner_refuse(planner, first ? first : "", "with %s, at %s: %s",
                           json_string_value(text), problems.items[i].pointer,
                           problems.items[i].detail);
    problems_free(&problems);
}

json_t *planner_setup(Planner *planner, const json_t *values, const json_t *origins)
{
    FOR_EACH_MEMBER (pointer, origin, origins)
        if (planner_refuses_seed(planner, pointer, json_string_value(origin)) ||
            refuses_reaction_time(planner, pointer, json_string_value(origin)))
            return NULL;
    Problems problems = {0};
    json_t *setup = json_object();
    json_auto_t *document =
        resolve_point(planner, values, NULL, &planner->library, setup, &problems);
    if (document) {
        json_t *warnings = warnings_of_problems(&problems);
        add_name_warnings(planner, values, document, warnings);
        json_object_set_new(setup, "warnings", warnings);
        json_object_set_new(setup, "hidden", hidden_overrides(planner, origins, document));
    } else {
        blame(planner, values, origins);
        json_decref(setup);
        setup = NULL;
    }
    problems_free(&problems);
    return setup;
}

int planner_warn(Planner *planner, json_t *warning)
{
    json_t *all = json_object_get(planner->plan, "warnings");
    int place = items_find(all, warning);
    if (place < 0 && json_array_size(all) < PROBLEMS_MAX) {
        place = (int)json_array_size(all);
        json_array_append(all, warning);
    }
    return place;
}

void planner_warn_of_definitions(Planner *planner, const json_t *pack, const Library *library,
                                 const json_t *chosen)
{
    Problems problems = {0};
    pack_check(pack, library, &problems);
    json_auto_t *warnings = warnings_of_problems(&problems);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (uses_definition(planner, chosen, member_text(json_array_get(warnings, i), "pointer")))
            planner_warn(planner, json_array_get(warnings, i));
    problems_free(&problems);
}

bool planner_add_point(Planner *planner, json_t *setup, json_t *label)
{
    json_t *point = json_copy(setup);
    json_t *places = json_array();
    FOR_EACH_ITEM (i, warning, json_object_get(setup, "warnings")) {
        const int place = planner_warn(planner, warning);
        json_array_append_new(places, place < 0 ? NULL : json_integer(place));
    }
    json_object_set_new(point, "warnings", places);
    json_object_set_new(point, "label", label);
    if (json_object_get(setup, "hidden")) {
        json_decref(planner->unseen_overrides);
        planner->unseen_overrides = json_incref(json_object_get(setup, "hidden"));
        json_object_del(point, "hidden");
    }
    json_array_append_new(json_object_get(planner->plan, "points"), point);
    json_decref(setup);
    return planner->problems->errors < REFUSALS_MAX;
}
