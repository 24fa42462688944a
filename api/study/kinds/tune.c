/* `tune`: a part's first point is for the values that are found, and the others for the probes.
 * The plan has its "ranges". */
#include "api/document/members.h"
#include "api/frames/stage.h"
#include "api/pack/compile.h"
#include "api/study/changes.h"
#include "api/study/kinds/ranges.h"
#include "api/study/summary.h"
#include "api/study/warnings.h"

/* Probes take their seeds from beyond any study's last run, which leaves the result fresh ones. */
enum { FIRST_PROBE_RUN = 1 << 30, EXPECTED_PROBES = 14 };

/* With more draws than this share, one team's rate no longer tells what the others' are. */
#define DRAWS_WORTH_A_WORD 0.05

static bool check_goal(Planner *planner)
{
    const json_t *goal = json_object_get(planner->request, "goal");
    if (!json_is_object(goal)) {
        planner_refuse(planner, "/goal", "goal must be an object with a team and a win_rate");
        return false;
    }
    const int errors_before = planner->problems->errors;
    planner_check_fields(planner, goal, "/goal", (const char *const[]){"team", "win_rate", NULL});
    json_t *teams = items_join(planner->teams, ", ");
    if (items_find(planner->teams, json_object_get(goal, "team")) < 0)
        planner_refuse(planner, "/goal/team", "team must be one of the scenario's: %s",
                       json_string_value(teams));
    json_decref(teams);
    const double rate = member_number(goal, "win_rate");
    if (!json_is_number(json_object_get(goal, "win_rate")) || rate < 0 || rate > 1)
        planner_refuse(planner, "/goal/win_rate", "win_rate must be a number from 0 to 1");
    return planner->problems->errors == errors_before;
}

/* Checks the values of the first round of probes, and adds every point. */
static void add_points(Planner *planner, json_t *ranges, const json_t *origins)
{
    Tuning tuning = {.last_step = ranges_last_step(ranges)};
    tuning_extend(&tuning);
    json_t *setup = NULL;
    for (int i = 0; i < tuning.probe_count && (i == 0 || setup); i++) {
        json_t *values = ranges_values(ranges, tuning.probes[i].step);
        json_decref(setup);
        setup = planner_setup(planner, values, origins);
        json_decref(values);
    }
    /* Warnings that depend on the values are looked for once those are known. */
    json_t *found = json_copy(setup);
    json_object_set(found, "warnings", planner->name_warnings);
    planner_add_point(planner, found, NULL);
    json_object_del(setup, "warnings");
    for (int i = 0; i < TUNING_PROBES_MAX; i++)
        planner_add_point(planner, json_incref(setup), NULL);
    json_decref(setup);
}

static void plan(Planner *planner)
{
    json_t *vary = json_object_get(planner->request, "vary");
    json_t *ranges = json_object();
    json_t *origins = json_object();
    json_object_set_new(planner->plan, "ranges", ranges);
    if (json_object_size(vary) == 0)
        planner_refuse(planner, "/vary",
                       "vary must give a pointer and its range, such as "
                       "{\"/skills/slash/startup\": {\"low\": 2, \"high\": 12}}");
    bool sound = check_goal(planner) && json_object_size(vary) > 0;
    const char *pointer;
    json_t *given;
    json_object_foreach (vary, pointer, given) {
        json_object_set_new(origins, pointer, pointer_to_member("/vary", pointer));
        json_t *range = range_read(planner, pointer, given, member_text(origins, pointer));
        sound &= json_object_set_new(ranges, pointer, range) == 0;
    }
    if (sound && planner_has_room(planner, "/reaction_times", TUNING_PROBES_MAX + 1))
        add_points(planner, ranges, origins);
    planner_note_replaced(planner, vary);
    json_decref(origins);
}

static Point *probe_point(const Study *study, const Part *part, int probe)
{
    return &study->points[part->first_point + 1 + probe];
}

static int64_t goal_wins(const Study *study, const Point *point)
{
    return summary_wins(point, json_object_get(json_object_get(study->request, "goal"), "team"));
}

static Rate goal_rate(const Study *study, const Point *point)
{
    const Rate rate = rate_of(goal_wins(study, point), point->outcomes.runs);
    return point->outcomes.drew_luck ? rate : (Rate){rate.mean, rate.mean, rate.mean};
}

static json_t *values_at(const Study *study, const Probe *probe)
{
    return ranges_values(json_object_get(study->plan, "ranges"), probe->step);
}

static json_t *resolve_with(const Study *study, const json_t *setup, json_t *values,
                            Problems *problems)
{
    Library kept;
    json_t *request = point_request(study->plan, setup, values, &kept);
    /* The plan has only part of the library, so it must not be searched as if it were the whole. */
    Overlay part_only;
    overlay_begin(&part_only, NULL, &kept);
    json_t *document = pack_resolve(request, &part_only.library, NULL, problems);
    json_decref(request);
    return document;
}

static void conclude(Study *study, Part *part)
{
    json_t *values = values_at(study, tuning_best(&part->tuning));
    Problems problems = {0};
    const json_t *setup = study->points[part->first_point].setup;
    json_t *tuned = resolve_with(study, setup, values, &problems);
    json_t *warnings = warnings_of(&problems);
    json_t *untuned =
        json_pack("{so}", "overrides", json_copy(json_object_get(setup, "overrides")));
    const char *pointer;
    json_t *unused;
    json_object_foreach (values, pointer, unused)
        json_object_del(json_object_get(untuned, "overrides"), pointer);
    json_t *base = resolve_with(study, untuned, NULL, &problems);
    json_decref(untuned);
    json_array_extend(study->points[part->first_point].warnings, warnings);
    part->changes = changes_of_definitions(base, tuned, LISTS_BY_PLACE);
    part->concluding = true;
    study_add_job(
        study,
        (Job){.point = part->first_point, .runs = request_runs(study->request), .values = values});
    json_decref(base);
    json_decref(warnings);
    json_decref(tuned);
    problems_free(&problems);
}

static void add_probe(Study *study, const Part *part, int index)
{
    const Probe *probe = &part->tuning.probes[index];
    const int64_t runs = request_runs(study->request);
    json_t *values = values_at(study, probe);
    Point *point = probe_point(study, part, index);
    point->searching = true;
    point->label = members_in_words(values);
    study_add_job(study, (Job){.point = part->first_point + 1 + index,
                               .first = FIRST_PROBE_RUN + (probe->calibrates ? runs : 0),
                               .runs = probe->calibrates ? CALIBRATION_SIZE * runs : runs,
                               .values = values,
                               .brief = true});
}

static void schedule(Study *study, Part *part)
{
    if (part->concluding)
        return;
    Tuning *tuning = &part->tuning;
    tuning->last_step = ranges_last_step(json_object_get(study->plan, "ranges"));
    tuning->goal = member_number(json_object_get(study->request, "goal"), "win_rate");
    const int made = tuning->probe_count;
    for (int i = 0; i < made; i++)
        tuning->probes[i].rate = goal_rate(study, probe_point(study, part, i));
    if (tuning_extend(tuning) == 0) {
        conclude(study, part);
        return;
    }
    for (int i = made; i < tuning->probe_count; i++)
        add_probe(study, part, i);
    study->work_later +=
        (double)request_runs(study->request) * (1 + fmax(0, EXPECTED_PROBES - tuning->probe_count) +
                                                (tuning->calibrated ? 0 : CALIBRATION_SIZE));
}

static json_t *explain(const Tuning *tuning, Verdict verdict, Rate fresh, const Outcomes *outcomes)
{
    const double goal = tuning->goal * 100;
    const double draws = (double)outcomes_draws(outcomes).count / (double)outcomes->runs;
    switch (verdict) {
    case VERDICT_BEYOND_RANGE:
        return json_sprintf(
            "A win rate of %.4g%% is out of reach in this range: the nearest is %.1f%%.", goal,
            percent_of(fresh.mean));
    case VERDICT_JUMPED_OVER:
        return json_sprintf("A win rate of %.4g%% is out of reach: the rate jumps over it between "
                            "neighbouring values, and the nearest is %.1f%%.",
                            goal, percent_of(fresh.mean));
    case VERDICT_TOO_FEW_RUNS:
        return json_sprintf(
            "These few runs cannot tell whether the win rate is %.4g%%. Tune again with more.",
            goal);
    case VERDICT_UNCONFIRMED:
        return json_sprintf(
            "The search came near %.4g%%, but fresh seeds give %.1f%%, whose interval "
            "leaves that out. Tune again with another seed, or with more runs.",
            goal, percent_of(fresh.mean));
    default:
        return draws <= DRAWS_WORTH_A_WORD
                   ? NULL
                   : json_sprintf("The goal is met, but %.1f%% of the runs are draws, so the other "
                                  "teams win only %.1f%%.",
                                  percent_of(draws), percent_of(fmax(0, 1 - draws - fresh.mean)));
    }
}

static json_t *write_probes(const Study *study, const Part *part)
{
    json_t *probes = json_array();
    for (int i = 0; i < part->tuning.probe_count; i++) {
        const Point *point = probe_point(study, part, i);
        const Outcomes *outcomes = &point->outcomes;
        if (outcomes->runs > 0)
            json_array_append_new(
                probes,
                json_pack("{si so sI so so so}", "point", part->first_point + 1 + i, "values",
                          values_at(study, &part->tuning.probes[i]), "runs",
                          (json_int_t)outcomes->runs, "win_rate",
                          summary_share_of_runs(outcomes, goal_wins(study, point)), "draw_rate",
                          summary_share_of_runs(outcomes, outcomes_draws(outcomes).count),
                          "timeout_rate", summary_timeout_rate(outcomes)));
    }
    return probes;
}

static bool is_confirmed(const Study *study, const Part *part)
{
    return study->points[part->first_point].outcomes.runs == request_runs(study->request);
}

static json_t *result(const Study *study, const Part *part)
{
    const Tuning *tuning = &part->tuning;
    const Point *found = &study->points[part->first_point];
    json_t *reached = NULL, *message = NULL;
    if (is_confirmed(study, part)) {
        const Rate fresh = goal_rate(study, found);
        const Verdict verdict = tuning_verdict(tuning, fresh);
        reached = json_boolean(verdict == VERDICT_REACHED);
        message = explain(tuning, verdict, fresh, &found->outcomes);
    }
    return json_pack("{sO so? so? so? sO? so so}", "goal", json_object_get(study->request, "goal"),
                     "reached", reached, "message", message, "values",
                     part->concluding ? values_at(study, tuning_best(tuning)) : NULL, "changes",
                     part->changes, "result", summary_batch(study, part->first_point), "probes",
                     write_probes(study, part));
}

static void add_doubts(const Study *study, const Part *part, json_t *warnings)
{
    bool moved = !is_confirmed(study, part);
    for (int i = 1; i < part->tuning.probe_count; i++)
        moved |=
            !part->tuning.probes[i].calibrates && probe_point(study, part, i)->outcomes.digest !=
                                                      probe_point(study, part, 0)->outcomes.digest;
    if (!moved)
        doubts_add_to_part(study, part, "no_effect",
                           json_string("No value in the range changed any run. What it changes may "
                                       "never be used in these fights."),
                           warnings);
}

static const char *const fields[] = {SCENARIO_STUDY_FIELDS, "vary", "goal", NULL};

const StudyKind study_tune = {"tune", fields, plan, schedule, result, .add_doubts = add_doubts};
