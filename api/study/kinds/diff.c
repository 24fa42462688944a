/* `diff`: a pair of points for each scenario that a change reaches. The plan has the two versions
 * as "old" and "library": whole, or as much as the change reaches if both are one stored library.
 * It lists "definitions", "scenarios" and the "skills" to measure. The skills are measured first,
 * and each first difference is looked for once the runs are done. */
#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/document/work.h"
#include "api/frames/frames.h"
#include "api/pack/compile.h"
#include "api/study/changes.h"
#include "api/study/kinds/adapt.h"
#include "api/study/kinds/batch.h"
#include "api/study/kinds/diff_reach.h"
#include "api/study/kinds/diff_warnings.h"
#include "api/study/levels.h"
#include "api/study/planner.h"

#include <inttypes.h>
#include <string.h>

enum { SKILLS_PER_TASK = 16, RUNS_PER_SKILL = 10 };
enum { VALUE_BYTES_SHOWN = 60, DIFFERENCES_SHOWN = 2 };

typedef struct DiffRequest {
    StudyRequest study;
    const json_t *old, *new;
} DiffRequest;

typedef struct DiffState {
    Adaptation adaptation;
    bool runs_are_done;
    size_t first_differences; /* Where those findings begin, once the runs are done. */
} DiffState;

static const char *const version_names[] = {"old", "new"};

static const Field fields[] = {
    {"old", &FIELD_PACK, AT(DiffRequest, old), .help = "The old version; the library by default."},
    {"new", &FIELD_PACK, AT(DiffRequest, new),
     .help = "The new version, which `pack` is laid over; the library by default."},
    {INCLUDE(adapt_record)},
    {INCLUDE(study_runs_record)},
    {INCLUDE(study_level_record)},
    {INCLUDE(study_pack_record)},
};

/* `pack` is the request's member at `at`, or null. */
static void check_pack(Planner *planner, const json_t *pack, const char *at)
{
    Problems problems = {.errors_only = true};
    SourceMap sources;
    source_map_open(&sources, &problems);
    source_map_copied(&sources, "", at);
    if (pack && !pack_check(pack, NULL, &problems))
        problems_copy_errors(planner->problems, &problems);
    source_map_close(&sources);
    problems_free(&problems);
}

/* A new document with every definition of a version: the given pack's, or else the library's. */
static json_t *read_version(Planner *planner, const json_t *given, const char *at)
{
    check_pack(planner, given, at);
    const Library library = given ? library_of(given) : planner->library;
    json_t *version = json_object();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definitions = json_object();
        json_auto_t *ids = library.list(library.context, kind);
        for (size_t i = 0; i < json_array_size(ids); i++) {
            const char *id = json_string_value(json_array_get(ids, i));
            json_object_set_new(definitions, id, library.find(library.context, kind, id));
        }
        json_object_set_new(version, pack_kinds[kind].key, definitions);
    }
    return version;
}

/* A new document with the library's version of each definition that `pack` has. */
static json_t *read_replaced(const Library *library, const json_t *pack)
{
    json_t *version = json_object();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definitions = member_object(version, pack_kinds[kind].key);
        FOR_EACH_MEMBER (id, unused, json_object_get(pack, pack_kinds[kind].key))
            json_object_set_new(definitions, id, library->find(library->context, kind, id));
    }
    return version;
}

/* A library that knows its users is read only as far as the request's `pack` reaches. */
static GameVersions read_versions(Planner *planner, const DiffRequest *request)
{
    const Library *library = planner->given;
    const json_t *pack = request->study.pack;
    GameVersions versions = {0};
    if (!request->old && !request->new &&library && library->users) {
        versions.below = library;
        versions.old = read_replaced(library, pack);
        versions.new = read_replaced(library, pack);
    } else {
        versions.old = read_version(planner, request->old, "/old");
        versions.new = read_version(planner, request->new, "/new");
    }
    check_pack(planner, pack, "/pack");
    planner_lay_over(versions.new, pack);
    return versions;
}

/* The sorted ids of a kind that both versions have, among those of a pack document. */
static json_t *common_ids(const GameVersions *versions, Kind kind, const json_t *among)
{
    json_auto_t *both = json_object();
    FOR_EACH_MEMBER (id, unused, json_object_get(among, pack_kinds[kind].key))
        if (pack_definition(versions->old, kind, id) && pack_definition(versions->new, kind, id))
            json_object_set_new(both, id, json_true());
    return members_sorted(both);
}

typedef struct ScenarioVersion {
    json_t *setup, *document; /* The document is null where the scenario does not compile. */
    Problems problems;
} ScenarioVersion;

static json_t *values_of_level(const json_t *request, const Library *library, const char *level)
{
    Problems unused = {.errors_only = true};
    json_auto_t *document = pack_resolve(request, library, NULL, &unused);
    problems_free(&unused);
    const json_t *scenario = document ? resolved_scenario(document) : NULL;
    json_auto_t *fighters = level_fighters(scenario, library, NULL);
    return level_values(scenario, fighters, level);
}

static ScenarioVersion resolve_version(const Planner *planner, const Library *below,
                                       json_t *scenario, bool old)
{
    ScenarioVersion version = {
        json_pack("{sO so*}", "scenario", scenario, "old", old ? json_true() : NULL),
        NULL,
        {.searches_library = true}};
    Library library;
    json_auto_t *request = point_request(planner->plan, version.setup, NULL, &library);
    /* A tag or an attribute may be in a part of the library that the plan lacks. */
    Overlay whole;
    overlay_begin(&whole, json_object_get(planner->plan, old ? "old" : "library"), below);
    const Library *all = below ? &whole.library : &library;
    const char *level = member_text(planner->shown, "player_level");
    if (level) {
        json_auto_t *values = values_of_level(request, all, level);
        json_object_set(version.setup, "overrides", values);
        json_object_set(request, "overrides", values);
    }
    Pack *pack = NULL;
    version.document = pack_resolve(request, all, &pack, &version.problems);
    if (pack) {
        json_object_update_new(version.setup, setup_of(pack));
        pack_free(pack);
    }
    return version;
}

static void version_free(ScenarioVersion *version)
{
    json_decref(version->setup);
    json_decref(version->document);
    problems_free(&version->problems);
}

/* Gives the pointers to the changed definitions that can make a fight go differently. */
static json_t *pointers_to(const json_t *changes)
{
    json_t *pointers = json_array();
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (changes_may_matter(json_array_get(changes, i)))
            json_array_append_new(pointers, changes_pointer(json_array_get(changes, i)));
    return pointers;
}

/* A scenario that was broken before is not this change's fault, but one that it breaks is. */
static json_t *plan_scenario(Planner *planner, const Library *below, json_t *id)
{
    ScenarioVersion old = resolve_version(planner, below, id, true);
    ScenarioVersion new = resolve_version(planner, below, id, false);
    json_auto_t *changes = changes_of_definitions(old.document, new.document, LISTS_BY_PLACE);
    json_auto_t *pointers = pointers_to(changes);
    const bool affected = old.document && new.document &&json_array_size(pointers) > 0;
    json_t *entry = json_pack("{sO sb}", "id", id, "affected", affected);
    if (!old.document) {
        json_object_set_new(entry, "error", problems_first_error(&old.problems));
    } else if (!new.document) {
        problems_copy_errors(planner->problems, &new.problems);
    } else if (affected) {
        member_copy(entry, new.setup, "tick_rate");
        json_object_set(entry, "changes", pointers);
        json_object_set_new(new.setup, "warnings", warnings_of_problems(&new.problems));
        if (planner->request->adapt > 0)
            adapt_plan(planner, (json_t *const[]){old.setup, new.setup});
        planner_add_point(planner, json_incref(old.setup),
                          json_sprintf("the old %s", json_string_value(id)));
        planner_add_point(planner, json_incref(new.setup),
                          json_sprintf("the new %s", json_string_value(id)));
    }
    version_free(&old);
    version_free(&new);
    return entry;
}

/* A changed definition's warnings count even where no scenario uses it. */
static void warn_of_changed(Planner *planner, const json_t *definitions,
                            const GameVersions *versions)
{
    json_auto_t *changed = json_object();
    FOR_EACH_ITEM (i, item, definitions) {
        const char *kind = member_text(item, "kind");
        member_copy(member_object(changed, kind), json_object_get(versions->new, kind),
                    member_text(item, "id"));
    }
    planner_warn_of_definitions(planner, versions->new, versions->below, changed);
}

static void plan_skills(Planner *planner, const GameVersions *versions, const json_t *reach)
{
    json_auto_t *ids = members_sorted(json_object_get(reach, pack_kinds[KIND_SKILLS].key));
    if (json_array_size(ids) > 0)
        json_object_update_new(
            planner->plan,
            json_pack("{so so}", "old_owners", frames_owners(versions->old, versions->below, ids),
                      "owners", frames_owners(versions->new, versions->below, ids)));
    json_auto_t *owners = json_pack("[O* O*]", json_object_get(planner->plan, "old_owners"),
                                    json_object_get(planner->plan, "owners"));
    if (versions->below)
        diff_gather(versions, reach, owners);
    json_object_set_new(planner->plan, "skills", common_ids(versions, KIND_SKILLS, reach));
}

static void plan_scenarios(Planner *planner, const GameVersions *versions, const json_t *reach)
{
    const Library *below = versions->below;
    json_auto_t *ids = below ? below->list(below->context, KIND_SCENARIOS)
                             : common_ids(versions, KIND_SCENARIOS, versions->old);
    items_sort(ids, items_by_bytes);
    FOR_EACH_ITEM (i, id, ids)
        json_array_append_new(json_object_get(planner->plan, "scenarios"),
                              !below ||
                                      pack_definition(reach, KIND_SCENARIOS, json_string_value(id))
                                  ? plan_scenario(planner, below, id)
                                  : json_pack("{sO sb}", "id", id, "affected", false));
}

static void check_adapting(Planner *planner)
{
    const json_t *points = json_object_get(planner->plan, "points");
    adapt_check_runs(planner);
    FOR_EACH_ITEM (i, setup, points)
        if (json_object_get(setup, "adapting"))
            return;
    if (planner->request->adapt > 0 && json_array_size(points) > 0)
        planner_refuse(
            planner, "/adapt",
            "only bots adapt, and no fighter with an enemy has a \"bot\" in the scenarios "
            "that this change reaches");
}

static void plan(Planner *planner)
{
    const int errors_before = planner->problems->errors;
    const DiffRequest *request = (const DiffRequest *)planner->request;
    const GameVersions versions = read_versions(planner, request);
    json_t *definitions = changes_of_definitions(versions.old, versions.new, LISTS_ALIGNED);
    json_object_update_new(planner->plan, json_pack("{so so so s[] s[]}", "old", versions.old,
                                                    "library", versions.new, "definitions",
                                                    definitions, "scenarios", "skills"));
    if (planner->problems->errors > errors_before)
        return;
    json_auto_t *reach = diff_reach(&versions, definitions);
    plan_skills(planner, &versions, reach);

    SourceMap sources;
    source_map_open(&sources, planner->problems);
    pack_note_sources(&sources, request->new, "/new");
    pack_note_sources(&sources, request->study.pack, "/pack");
    plan_scenarios(planner, &versions, reach);
    source_map_close(&sources);
    check_adapting(planner);
    warn_of_changed(planner, definitions, &versions);
    planner_has_room(planner, "",
                     (double)json_array_size(json_object_get(planner->plan, "points")));
}

static size_t skill_tasks(const json_t *plan)
{
    return (json_array_size(json_object_get(plan, "skills")) + SKILLS_PER_TASK - 1) /
           SKILLS_PER_TASK;
}

static void schedule(Study *study, StudyPart *part)
{
    DiffState *state = part->state;
    if (state->runs_are_done)
        return;
    for (size_t task = json_array_size(study->findings); task < skill_tasks(study->plan); task++)
        study_add_task(study, json_pack("{sI}", "first_skill", (json_int_t)task * SKILLS_PER_TASK),
                       SKILLS_PER_TASK * RUNS_PER_SKILL);
    bool running = false;
    for (int32_t point = 0; point < part->point_count; point += 2)
        running |= adapt_schedule(study, part, point);
    state->runs_are_done = !running;
    state->first_differences = json_array_size(study->findings);
    for (int32_t point = 0; !running && point < part->point_count; point += 2) {
        const int64_t run = study->points[point + 1].first_changed;
        study_add_task(study,
                       json_pack("{si sI so* so*}", "point", point, "run", (json_int_t)run, "old",
                                 adapt_run_values(study, part, point, 0, run), "new",
                                 adapt_run_values(study, part, point, 1, run)),
                       1);
    }
}

/* Gives a skill's frame data, or null if the skill does not compile. */
static json_t *measure(const json_t *version, const json_t *owners, json_t *skill)
{
    const Library library = library_of(version);
    Problems problems = {0};
    json_t *frame_data =
        frames_measure_owned(json_string_value(skill), owners, &library, &problems);
    problems_free(&problems);
    return frame_data;
}

static json_t *find_moved_frame_data(const json_t *plan, size_t first)
{
    const json_t *skills = json_object_get(plan, "skills");
    json_t *moved = json_array();
    for (size_t i = first; i < first + SKILLS_PER_TASK && i < json_array_size(skills); i++) {
        if (work_stopped()) {
            json_decref(moved);
            return NULL;
        }
        work_begin_run();
        json_t *skill = json_array_get(skills, i);
        json_auto_t *old =
            measure(json_object_get(plan, "old"), json_object_get(plan, "old_owners"), skill);
        json_auto_t *new =
            measure(json_object_get(plan, "library"), json_object_get(plan, "owners"), skill);
        json_auto_t *changes = changes_of_frame_data(old, new);
        if (json_object_size(changes) > 0)
            json_array_append_new(moved, json_pack("{sO sO}", "skill", skill, "changes", changes));
    }
    return moved;
}

static json_t *find_first_difference(const json_t *plan, uint64_t study_seed, const json_t *task,
                                     Problems *problems)
{
    const int32_t point = (int32_t)member_whole(task, "point");
    const int64_t run = member_whole(task, "run");
    if (run == NONE)
        return json_null();
    const uint64_t seed = run_seed(study_seed, run);
    Pack *old = point_compile(plan, point, json_object_get(task, "old"), problems);
    Pack *new = point_compile(plan, point + 1, json_object_get(task, "new"), problems);
    json_t *difference = old && new ? changes_first_in_run(old, new, seed) : NULL;
    json_object_update_new(difference,
                           json_pack("{sI sI}", "run", (json_int_t)run, "seed", (json_int_t)seed));
    pack_free(old);
    pack_free(new);
    return difference;
}

static json_t *do_task(const json_t *plan, const StudyRequest *request, const json_t *task,
                       Problems *problems)
{
    if (json_object_get(task, "first_skill"))
        return find_moved_frame_data(plan, (size_t)member_whole(task, "first_skill"));
    if (adapt_owns_task(task))
        return adapt_do_task(plan, request, task, problems);
    return find_first_difference(plan, request->seed, task, problems);
}

static json_t *result(const Study *study, const StudyPart *part)
{
    const DiffState *state = part->state;
    json_t *scenarios = json_deep_copy(json_object_get(study->plan, "scenarios"));
    const size_t measured = skill_tasks(study->plan);
    int32_t point = 0;
    FOR_EACH_ITEM (i, scenario, scenarios) {
        if (!json_is_true(json_object_get(scenario, "affected")))
            continue;
        adapt_add_result(study, part, point, version_names, scenario);
        json_t *first =
            json_array_get(study->findings, state->first_differences + (size_t)point / 2);
        json_object_set(scenario, "first_difference",
                        state->runs_are_done && first ? first : json_null());
        point += 2;
    }
    json_t *frame_data = json_array();
    bool complete = true;
    for (size_t i = 0; i < measured; i++) {
        complete &= json_is_array(json_array_get(study->findings, i));
        json_array_extend(frame_data, json_array_get(study->findings, i));
    }
    return json_pack("{sO so sb so}", "definitions", json_object_get(study->plan, "definitions"),
                     "frame_data", frame_data, "frame_data_complete", complete, "scenarios",
                     scenarios);
}

static bool replay_pair(const json_t *result, StudyReplay *replay)
{
    FOR_EACH_ITEM (i, scenario, json_object_get(result, "scenarios"))
        if (adapt_replay(scenario, replay))
            return true;
    return adapt_replay(NULL, replay);
}

/* A new text of a value's start, or null for no value. */
static json_t *shortened(const json_t *value)
{
    if (!value)
        return NULL;
    json_auto_t *whole = value_text(value);
    const char *text = json_string_value(whole);
    int length = (int)fmin((double)strlen(text), VALUE_BYTES_SHOWN);
    while (((unsigned char)text[length] & 0xC0) == 0x80) /* The cut is within a character. */
        length--;
    return json_sprintf("%.*s%s", length, text, text[length] ? "..." : "");
}

static void write_definitions(TableWriter *writer, const json_t *definitions)
{
    static const TableColumn columns[] = {{"place", "place", .type = CELL_TEXT},
                                          {"old", "old", .type = CELL_TEXT},
                                          {"new", "new", .type = CELL_TEXT},
                                          {0}};
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, definition, definitions) {
        if (!changes_is_edit(definition))
            json_array_append_new(
                rows, json_pack("{so ss so}", "place", changes_pointer(definition), "old", "",
                                "new", json_sprintf("(%s)", member_text(definition, "change"))));
        FOR_EACH_ITEM (k, field, json_object_get(definition, "fields"))
            json_array_append_new(rows, json_pack("{sO so* so*}", "place",
                                                  json_object_get(field, "pointer"), "old",
                                                  shortened(json_object_get(field, "old")), "new",
                                                  shortened(json_object_get(field, "new"))));
    }
    tables_add(writer, &(TableForm){"Definitions", .columns = columns, .headed = true}, rows);
}

static void write_frame_data(TableWriter *writer, const json_t *skills)
{
    static const TableColumn columns[] = {
        {"skill", "skill", .type = CELL_TEXT},
        {"figure", "figure", .type = CELL_TEXT},
        {"old", "old", .type = CELL_NUMBER},
        {"new", "new", .type = CELL_NUMBER},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, skill, skills)
        FOR_EACH_MEMBER (figure, change, json_object_get(skill, "changes"))
            json_array_append_new(
                rows,
                members_with(change, json_pack("{sO ss}", "skill", json_object_get(skill, "skill"),
                                               "figure", figure)));
    tables_add(writer, &(TableForm){"Frame data", .columns = columns, .headed = true}, rows);
}

static void write_win_rates(TableWriter *writer, const json_t *scenarios)
{
    static const TableColumn columns[] = {
        {"scenario", "scenario", .key = true},
        {"team", "team", .key = true},
        {"", "win_rate.mean", .type = CELL_SHARE, .across = "version"},
        {"shift (95% interval)", "shift", .type = CELL_SHIFT},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, scenario, scenarios)
        batch_add_pair_rows(rows, scenario, version_names, json_object_get(scenario, "id"));
    tables_add(writer,
               &(TableForm){"Win rates", .columns = columns, .csv = batch_csv, .headed = true},
               rows);
}

/* A new text such as "knight hit slash, amount 30": whose event it is, and what sets it apart from
 * the other version's event of the same type. Null for no event. */
static json_t *event_in_words(json_t *event, const json_t *other)
{
    static const char *const names[] = {"actor", "type", "skill", "name", "buff"};
    if (!json_is_object(event))
        return NULL;
    json_auto_t *rest = json_copy(event), *words = json_array();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (member_text(event, names[i]))
            json_array_append(words, json_object_get(event, names[i]));
        json_object_del(rest, names[i]);
    }
    json_auto_t *parts = json_pack("[o]", items_join(words, " "));
    const bool alike = json_equal(json_object_get(event, "type"), json_object_get(other, "type"));
    FOR_EACH_MEMBER (field, value, alike ? rest : NULL) {
        json_auto_t *text = value_text(value);
        if (!json_equal(value, json_object_get(other, field)) &&
            json_array_size(parts) <= DIFFERENCES_SHOWN)
            json_array_append_new(parts, json_sprintf("%s %s", field, json_string_value(text)));
    }
    return items_join(parts, ", ");
}

static json_t *first_difference_row(const json_t *scenario)
{
    const json_t *first = json_object_get(scenario, "first_difference");
    json_t *id = json_object_get(scenario, "id");
    json_t *old = json_object_get(first, "old"), *new = json_object_get(first, "new");
    if (member_text(scenario, "error"))
        return json_pack("{sO so ss}", "scenario", id, "old",
                         json_sprintf("cannot run: %s", member_text(scenario, "error")), "new", "");
    if (!json_is_object(first))
        return NULL;
    return members_with(
        first, json_pack("{sO so so? so?}", "scenario", id, "changed",
                         json_sprintf("%" PRId64 " of %.0f", member_whole(scenario, "changed_runs"),
                                      member_number_at(scenario, "new.runs")),
                         "old", event_in_words(old, new), "new",
                         json_is_null(old) && json_is_null(new) ? json_string("another hp or place")
                                                                : event_in_words(new, old)));
}

static void tables(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"scenario", "scenario", .type = CELL_TEXT},
        {"runs that differ", "changed", .type = CELL_NUMBER},
        {"seed", "seed", .type = CELL_NUMBER},
        {"tick", "tick", .type = CELL_NUMBER},
        {"old", "old", .type = CELL_TEXT},
        {"new", "new", .type = CELL_TEXT},
        {0},
    };
    const json_t *definitions = json_object_get(result, "definitions");
    const json_t *scenarios = json_object_get(result, "scenarios");
    write_definitions(writer, definitions);
    write_frame_data(writer, json_object_get(result, "frame_data"));
    write_win_rates(writer, scenarios);
    FOR_EACH_ITEM (i, scenario, scenarios)
        adapt_write(writer, scenario, member_text(scenario, "id"));
    json_t *rows = json_array();
    size_t changed = 0;
    FOR_EACH_ITEM (i, scenario, scenarios) {
        json_array_append_new(rows, first_difference_row(scenario));
        changed += member_whole(scenario, "changed_runs") > 0;
    }
    tables_add(writer,
               &(TableForm){"Where fights first differ", .columns = columns, .headed = true}, rows);
    tables_say(writer, "Definitions that differ: %zu. Scenarios that go differently: %zu of %zu.",
               json_array_size(definitions), changed, json_array_size(scenarios));
}

const StudyKind study_diff = {
    .name = "diff",
    .request = {"DiffRequest",
                .help = "What does this version change in definitions, frame data and win rates?",
                FIELDS(fields), .size = sizeof(DiffRequest)},
    .plan = plan,
    .schedule = schedule,
    .result = result,
    .tables = tables,
    .state_size = sizeof(DiffState),
    .free_state = adapt_free,
    .paired = true,
    .do_task = do_task,
    .add_warnings = diff_add_warnings,
    .replay = replay_pair,
};
