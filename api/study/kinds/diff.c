/* `diff`: a pair of points for each scenario that a change reaches. The plan has the whole of each
 * version as "old" and "library", and lists "definitions", "scenarios" and the "skills" to measure.
 * The skills are measured first, and each first difference is looked for once the runs are done. */
#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/frames/frames.h"
#include "api/pack/compile.h"
#include "api/study/changes.h"
#include "api/study/kinds/diff_warnings.h"
#include "api/study/planner.h"
#include "api/study/summary.h"

enum { SKILLS_PER_TASK = 16, RUNS_PER_SKILL = 10 };

/* Copies errors, with `at` before their pointers. */
static void add_errors(Planner *planner, const Problems *problems, const char *at)
{
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        Pointer pointer = {0};
        pointer_add_path(&pointer, at);
        pointer_add_path(&pointer, problem->pointer);
        if (problem->severity == SEVERITY_ERROR)
            problems_copy(planner->problems, problem, pointer.text);
    }
}

/* A new document with every definition of a version: the request's member, or else the library. */
static json_t *read_version(Planner *planner, const char *at)
{
    const json_t *given = json_object_get(planner->request, at + 1);
    Problems problems = {0};
    if (given && !pack_check(given, NULL, &problems))
        add_errors(planner, &problems, at);
    problems_free(&problems);

    const Library library = given ? library_of(given) : planner->library;
    json_t *version = json_object();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definitions = json_object();
        json_t *ids = library.list(library.context, kind);
        for (size_t i = 0; i < json_array_size(ids); i++) {
            const char *id = json_string_value(json_array_get(ids, i));
            json_object_set_new(definitions, id, library.find(library.context, kind, id));
        }
        json_decref(ids);
        json_object_set_new(version, pack_kinds[kind].key, definitions);
    }
    return version;
}

static void lay_over(Planner *planner, json_t *version)
{
    const json_t *pack = json_object_get(planner->request, "pack");
    Problems problems = {0};
    if (pack && !pack_check(pack, NULL, &problems))
        add_errors(planner, &problems, "/pack");
    problems_free(&problems);
    planner_lay_over(version, pack);
}

/* The sorted ids of a kind that both versions have. */
static json_t *common_ids(const json_t *plan, Kind kind)
{
    json_t *both = json_object();
    const char *id;
    json_t *definition;
    json_object_foreach (json_object_get(json_object_get(plan, "old"), pack_kinds[kind].key), id,
                         definition)
        member_copy(both, json_object_get(json_object_get(plan, "library"), pack_kinds[kind].key),
                    id);
    json_t *ids = members_sorted(both);
    json_decref(both);
    return ids;
}

typedef struct Version {
    json_t *setup, *document; /* The document is null where the scenario does not compile. */
    Problems problems;
} Version;

static Version resolve_version(const Planner *planner, json_t *scenario, bool old)
{
    Version version = {
        json_pack("{sO so*}", "scenario", scenario, "old", old ? json_true() : NULL), NULL, {0}};
    Library library;
    json_t *request = point_request(planner->plan, version.setup, NULL, &library);
    Pack *pack = NULL;
    version.document = pack_resolve(request, &library, &pack, &version.problems);
    json_decref(request);
    if (pack) {
        json_object_update_new(version.setup, setup_of(pack));
        pack_free(pack);
    }
    return version;
}

static void version_free(Version *version)
{
    json_decref(version->setup);
    json_decref(version->document);
    problems_free(&version->problems);
}

/* To those of the changed definitions that can make a fight go differently. */
static json_t *pointers_to(const json_t *changes)
{
    json_t *pointers = json_array();
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (changes_may_matter(json_array_get(changes, i)))
            json_array_append_new(pointers, changes_pointer(json_array_get(changes, i)));
    return pointers;
}

/* A scenario that was broken before is not this change's fault, but one that it breaks is. */
static json_t *plan_scenario(Planner *planner, json_t *id)
{
    Version old = resolve_version(planner, id, true);
    Version new = resolve_version(planner, id, false);
    json_t *changes = changes_of_definitions(old.document, new.document, LISTS_BY_PLACE);
    json_t *pointers = pointers_to(changes);
    const bool affected = old.document && new.document &&json_array_size(pointers) > 0;
    json_t *entry = json_pack("{sO sb}", "id", id, "affected", affected);
    if (!old.document) {
        json_object_set_new(entry, "error", problems_first_error(&old.problems));
    } else if (!new.document) {
        add_errors(planner, &new.problems, json_object_get(planner->request, "new") ? "/new" : "");
    } else if (affected) {
        member_copy(entry, new.setup, "tick_rate");
        json_object_set(entry, "changes", pointers);
        json_object_set_new(new.setup, "warnings", warnings_of(&new.problems));
        planner_add_point(planner, json_incref(old.setup),
                          json_sprintf("the old %s", json_string_value(id)));
        planner_add_point(planner, json_incref(new.setup),
                          json_sprintf("the new %s", json_string_value(id)));
    }
    json_decref(pointers);
    json_decref(changes);
    version_free(&old);
    version_free(&new);
    return entry;
}

/* A changed definition's warnings count even where no scenario uses it. */
static void warn_of_changed(Planner *planner, const json_t *definitions, const json_t *version)
{
    json_t *changed = json_object();
    size_t i;
    json_t *item;
    json_array_foreach (definitions, i, item) {
        const char *kind = member_text(item, "kind");
        member_copy(member_object(changed, kind), json_object_get(version, kind),
                    member_text(item, "id"));
    }
    planner_warn_of_definitions(planner, version, NULL, changed);
    json_decref(changed);
}

static json_t *owners_in(const json_t *version)
{
    const Library library = library_of(version);
    return frames_owners(&library);
}

static void plan(Planner *planner)
{
    const int errors_before = planner->problems->errors;
    json_t *old = read_version(planner, "/old");
    json_t *new = read_version(planner, "/new");
    lay_over(planner, new);
    json_t *definitions = changes_of_definitions(old, new, LISTS_ALIGNED);
    json_object_update_new(planner->plan,
                           json_pack("{so so so s[] s[]}", "old", old, "library", new,
                                     "definitions", definitions, "scenarios", "skills"));
    if (planner->problems->errors > errors_before)
        return;
    if (json_array_size(definitions) > 0)
        json_object_update_new(
            planner->plan, json_pack("{so so so}", "skills", common_ids(planner->plan, KIND_SKILLS),
                                     "old_owners", owners_in(old), "owners", owners_in(new)));

    json_t *ids = common_ids(planner->plan, KIND_SCENARIOS);
    for (size_t i = 0; i < json_array_size(ids); i++)
        json_array_append_new(json_object_get(planner->plan, "scenarios"),
                              plan_scenario(planner, json_array_get(ids, i)));
    json_decref(ids);
    warn_of_changed(planner, definitions, new);
    planner_has_room(planner, "",
                     (double)json_array_size(json_object_get(planner->plan, "points")));
}

static size_t skill_tasks(const json_t *plan)
{
    return (json_array_size(json_object_get(plan, "skills")) + SKILLS_PER_TASK - 1) /
           SKILLS_PER_TASK;
}

static void schedule(Study *study, Part *part)
{
    if (part->concluding)
        return;
    for (size_t task = json_array_size(study->findings); task < skill_tasks(study->plan); task++)
        study_add_task(study, json_pack("{sI}", "first_skill", (json_int_t)task * SKILLS_PER_TASK),
                       SKILLS_PER_TASK * RUNS_PER_SKILL);
    bool running = false;
    for (int32_t point = 0; point < part->point_count; point += 2)
        running |= study_add_needed_runs(study, point, true);
    part->concluding = !running;
    for (int32_t point = 0; part->concluding && point < part->point_count; point += 2)
        study_add_task(study,
                       json_pack("{si sI}", "point", point, "run",
                                 (json_int_t)study->points[point + 1].first_changed),
                       1);
}

/* Null for a skill that does not compile. */
static json_t *measure(const json_t *version, const json_t *owners, json_t *skill)
{
    const Library library = library_of(version);
    json_t *request = json_pack("{sO sO?}", "skill", skill, "character",
                                json_object_get(owners, json_string_value(skill)));
    Problems problems = {0};
    json_t *frame_data = frames_measure(request, &library, &problems);
    problems_free(&problems);
    json_decref(request);
    return frame_data;
}

static json_t *find_moved_frame_data(const json_t *plan, size_t first, Stop stop)
{
    const json_t *skills = json_object_get(plan, "skills");
    json_t *moved = json_array();
    for (size_t i = first; i < first + SKILLS_PER_TASK && i < json_array_size(skills); i++) {
        if (stop_wanted(stop)) {
            json_decref(moved);
            return NULL;
        }
        json_t *skill = json_array_get(skills, i);
        json_t *old =
            measure(json_object_get(plan, "old"), json_object_get(plan, "old_owners"), skill);
        json_t *new =
            measure(json_object_get(plan, "library"), json_object_get(plan, "owners"), skill);
        json_t *changes = changes_of_frame_data(old, new);
        if (json_object_size(changes) > 0)
            json_array_append_new(moved, json_pack("{sO sO}", "skill", skill, "changes", changes));
        json_decref(changes);
        json_decref(old);
        json_decref(new);
    }
    return moved;
}

static json_t *find_first_difference(const json_t *plan, int32_t point, int64_t run, Stop stop,
                                     Problems *problems)
{
    if (run == NONE)
        return json_null();
    const uint64_t seed = point_run_seed(plan, NULL, run);
    Pack *old = point_compile(plan, point, NULL, problems);
    Pack *new = point_compile(plan, point + 1, NULL, problems);
    json_t *difference = old && new ? changes_first_in_run(old, new, seed, stop) : NULL;
    json_object_update_new(difference,
                           json_pack("{sI sI}", "run", (json_int_t)run, "seed", (json_int_t)seed));
    pack_free(old);
    pack_free(new);
    return difference;
}

static json_t *do_task(const json_t *plan, const json_t *task, Stop stop, Problems *problems)
{
    if (json_object_get(task, "first_skill"))
        return find_moved_frame_data(plan, (size_t)member_whole(task, "first_skill"), stop);
    return find_first_difference(plan, (int32_t)member_whole(task, "point"),
                                 member_whole(task, "run"), stop, problems);
}

static json_t *result(const Study *study, const Part *part)
{
    (void)part;
    json_t *scenarios = json_deep_copy(json_object_get(study->plan, "scenarios"));
    const size_t measured = skill_tasks(study->plan);
    int32_t point = 0;
    size_t i;
    json_t *scenario;
    json_array_foreach (scenarios, i, scenario) {
        if (!json_is_true(json_object_get(scenario, "affected")))
            continue;
        json_object_update_new(scenario,
                               json_pack("{so so sO?}", "old", summary_batch(study, point), "new",
                                         summary_batch(study, point + 1), "first_difference",
                                         json_array_get(study->findings, measured + point / 2)));
        summary_add_difference(scenario, &study->points[point]);
        point += 2;
    }
    json_t *frame_data = json_array();
    bool complete = true;
    for (i = 0; i < measured; i++) {
        complete &= json_is_array(json_array_get(study->findings, i));
        json_array_extend(frame_data, json_array_get(study->findings, i));
    }
    return json_pack("{sO so sb so}", "definitions", json_object_get(study->plan, "definitions"),
                     "frame_data", frame_data, "frame_data_complete", complete, "scenarios",
                     scenarios);
}

static const char *const fields[] = {"kind", "old",          "new",  "pack",
                                     "runs", "target_error", "seed", NULL};

const StudyKind study_diff = {"diff", fields, plan, schedule, result, do_task, diff_add_doubts};
