/* `tune`: a part's first point is for the values that are found, and the others for the probes.
 * The plan's "ranges" has each pointer's "low", "step" and number of "steps". */
#include "api/report/report.h"
#include "api/study/members.h"
#include "api/study/planner.h"
#include "api/study/summary.h"

/* Probes take their seeds from beyond any study's last run, which leaves the result fresh ones. */
enum { FIRST_PROBE_RUN = 1 << 30, EXPECTED_PROBES = 12 };

#define STEP_MIN 0.001

static int64_t last_step_of(json_t *ranges)
{
    int64_t last = 0;
    const char *pointer;
    json_t *range;
    json_object_foreach (ranges, pointer, range)
        if (member_whole(range, "steps") > last)
            last = member_whole(range, "steps");
    return last;
}

static json_t *values_at(json_t *ranges, int64_t step)
{
    const double along = (double)step / (double)last_step_of(ranges);
    json_t *values = json_object();
    const char *pointer;
    json_t *range;
    json_object_foreach (ranges, pointer, range) {
        const double steps = round(along * member_number(range, "steps"));
        json_object_set_new(
            values, pointer,
            report_number(member_number(range, "low") + steps * member_number(range, "step")));
    }
    return values;
}

/* The finest step that the field takes. */
static double default_step(Planner *planner, const char *pointer, double low)
{
    json_t *values = json_pack("{sf}", pointer, low + STEP_MIN);
    const bool fractions = planner_accepts(planner, values);
    json_decref(values);
    return fractions ? STEP_MIN : 1;
}

static json_t *read_range(Planner *planner, const char *pointer, const json_t *given,
                          const char *at)
{
    planner_check_fields(planner, given, at, (const char *const[]){"low", "high", "step", NULL});
    const double low = member_number(given, "low");
    const double high = member_number(given, "high");
    if (!json_is_number(json_object_get(given, "low")) ||
        !json_is_number(json_object_get(given, "high")) || low >= high || low < -NUMBER_MAX ||
        high > NUMBER_MAX) {
        planner_refuse(planner, at,
                       "a range needs numbers low and high, with low below high, within ±10^9");
        return NULL;
    }
    const double step = json_object_get(given, "step")
                            ? member_number(given, "step")
                            : fmin(default_step(planner, pointer, low), high - low);
    if (step < STEP_MIN - number_noise(high) || step > high - low + number_noise(high)) {
        planner_refuse(planner, at, "a range's step must be from %g to high - low", STEP_MIN);
        return NULL;
    }
    return json_pack("{sf sf sI}", "low", low, "step", step, "steps",
                     (json_int_t)number_floor((high - low + number_noise(high)) / step));
}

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
    Tuning tuning = {.last_step = last_step_of(ranges)};
    tuning_extend(&tuning);
    json_t *setup = NULL;
    for (int i = 0; i < tuning.probe_count && (i == 0 || setup); i++) {
        json_t *values = values_at(ranges, tuning.probes[i].step);
        json_decref(setup);
        setup = planner_setup(planner, values, origins);
        json_decref(values);
    }
    for (int i = 0; i <= TUNING_PROBES_MAX; i++)
        planner_add_point(planner, json_incref(setup));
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
        json_t *range = read_range(planner, pointer, given, member_text(origins, pointer));
        sound &= json_object_set_new(ranges, pointer, range) == 0;
    }
    if (sound && planner_has_room(planner, "/reaction_times", TUNING_PROBES_MAX + 1))
        add_points(planner, ranges, origins);
    json_decref(origins);
}

static const Point *probe_point(const Study *study, const Part *part, int probe)
{
    return &study->points[part->first_point + 1 + probe];
}

static Rate goal_rate(const Study *study, const Point *point)
{
    const json_t *team = json_object_get(json_object_get(study->request, "goal"), "team");
    return rate_of(summary_wins(point, team), point->outcomes.runs);
}

static void schedule(Study *study, Part *part)
{
    if (part->concluding)
        return;
    json_t *ranges = json_object_get(study->plan, "ranges");
    const int64_t runs = request_runs(study->request);
    Tuning *tuning = &part->tuning;
    tuning->last_step = last_step_of(ranges);
    tuning->goal = member_number(json_object_get(study->request, "goal"), "win_rate");
    const int made = tuning->probe_count;
    for (int i = 0; i < made; i++)
        tuning->probes[i].rate = goal_rate(study, probe_point(study, part, i));

    if (tuning_extend(tuning) == 0) {
        part->concluding = true;
        study_add_job(study, (Job){.point = part->first_point,
                                   .runs = runs,
                                   .values = values_at(ranges, tuning_best(tuning)->step)});
        return;
    }
    for (int i = made; i < tuning->probe_count; i++)
        study_add_job(study, (Job){.point = part->first_point + 1 + i,
                                   .first = FIRST_PROBE_RUN,
                                   .runs = runs,
                                   .values = values_at(ranges, tuning->probes[i].step),
                                   .brief = true});
    study->work_later += (double)runs * (1 + fmax(0, EXPECTED_PROBES - tuning->probe_count));
}

static json_t *explain(const Tuning *tuning)
{
    const double goal = tuning->goal * 100;
    const double nearest = tuning_best(tuning)->rate.mean * 100;
    switch (tuning_verdict(tuning)) {
    case VERDICT_BEYOND_RANGE:
        return json_sprintf(
            "A win rate of %.4g%% is out of reach in this range: the nearest is %.4g%%.", goal,
            nearest);
    case VERDICT_JUMPED_OVER:
        return json_sprintf("A win rate of %.4g%% is out of reach: the rate jumps over it between "
                            "neighbouring values, and the nearest is %.4g%%.",
                            goal, nearest);
    default:
        return json_null();
    }
}

static json_t *result(const Study *study, const Part *part)
{
    json_t *ranges = json_object_get(study->plan, "ranges");
    const Tuning *tuning = &part->tuning;
    json_t *probes = json_array();
    for (int i = 0; i < tuning->probe_count; i++) {
        const Point *point = probe_point(study, part, i);
        if (point->outcomes.runs > 0)
            json_array_append_new(
                probes, json_pack("{so sI so}", "values", values_at(ranges, tuning->probes[i].step),
                                  "runs", (json_int_t)point->outcomes.runs, "win_rate",
                                  summary_rate(goal_rate(study, point))));
    }
    const bool found = part->concluding;
    return json_pack("{sO so? so? so? so so}", "goal", json_object_get(study->request, "goal"),
                     "reached",
                     found ? json_boolean(tuning_verdict(tuning) == VERDICT_REACHED) : NULL,
                     "message", found ? explain(tuning) : NULL, "values",
                     found ? values_at(ranges, tuning_best(tuning)->step) : NULL, "result",
                     summary_batch(study, part->first_point), "probes", probes);
}

static const char *const fields[] = {SCENARIO_STUDY_FIELDS, "vary", "goal", NULL};

const StudyKind study_tune = {"tune", fields, plan, schedule, result, NULL};
