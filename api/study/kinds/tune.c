/* `tune`: a part's first point is for the values that are found, and the others for the probes.
 * The plan has its "ranges". */
#include "api/document/members.h"

#include "api/pack/compile.h"
#include "api/report/report.h"
#include "api/study/changes.h"
#include "api/study/kinds/batch.h"
#include "api/study/planner.h"
#include "api/study/summary.h"
#include "api/study/warnings.h"
#include "core/analysis/tuning.h"

#include <stdlib.h>
#include <string.h>

/* Probes use run numbers beyond any study's last, so that the result is measured on fresh seeds. */
enum { FIRST_PROBE_RUN = 1 << 30, EXPECTED_PROBES = 14 };

/* With more draws than this share, one team's rate no longer tells what the others' are. */
#define DRAWS_WORTH_A_WORD 0.05

typedef struct TuneGoal {
    const char *team;
    double win_rate;
} TuneGoal;

typedef struct TuneRequest {
    StudyRequest study;
    const json_t *vary;
    TuneGoal goal;
} TuneRequest;

/* range_read checks the values, since the default step depends on the pack. */
static const Field range_fields[] = {
    {"low", &FIELD_ANY, REQUIRED}, {"high", &FIELD_ANY, REQUIRED}, {"step", &FIELD_ANY, NOWHERE}};

static void read_ranges(Reader *reader, const Field *field, const Node *node, void *member)
{
    static const Record range = {.noun = "a range", FIELDS(range_fields)};
    study_read_by_pointer(reader, field, node, member);
    FOR_EACH_MEMBER (pointer, unused, node->value)
        record_read(reader, &range, node_member(reader, node, pointer), member);
}

static const FieldType ranges_by_pointer = {
    "pointers and ranges, such as {\"/skills/slash/startup\": {\"low\": 2, \"high\": 12}}",
    JSON({"type" : "object", "additionalProperties" : {"$ref" : "#/components/schemas/TuneRange"}}),
    read_ranges, .widget = "ranges"};

static const Field goal_fields[] = {
    {"team", &FIELD_TEAM, AT(TuneGoal, team), "Whose win rate is tuned.", REQUIRED},
    {"win_rate", &FIELD_NUMBER, AT(TuneGoal, win_rate), "The share of all runs that it should win.",
     REQUIRED, RANGE(0, 1), .unit = "share"},
};
static const Record goal_record = {.noun = "a goal", FIELDS(goal_fields)};

static const Field fields[] = {
    {INCLUDE(study_scenario_record)},
    {"vary", &ranges_by_pointer, AT(TuneRequest, vary),
     "What to tune. Several fields move together.", REQUIRED},
    {"goal", &FIELD_RECORD, AT(TuneRequest, goal), "What to reach.", REQUIRED,
     .record = &goal_record},
    {INCLUDE(study_points_record)},
};

static const TuneGoal *goal_of(const StudyRequest *request)
{
    return &((const TuneRequest *)request)->goal;
}

typedef struct TuneState {
    Tuning tuning;
    json_t *changes; /* What the values change. It is null until they are found. */
} TuneState;

static Tuning *tuning_of(const StudyPart *part)
{
    return &((TuneState *)part->state)->tuning;
}

static void free_state(void *state)
{
    json_decref(((TuneState *)state)->changes);
}

#define STEP_MIN 0.001

typedef struct Quantity {
    double number;    /* NAN where it is neither a number nor a duration. */
    const char *unit; /* "s", "ms" or null. */
} Quantity;

static Quantity quantity_of(const json_t *value)
{
    if (!json_is_string(value))
        return (Quantity){json_is_number(value) ? json_number_value(value) : NAN, NULL};
    char *unit = NULL;
    const double number = strtod(json_string_value(value), &unit);
    const bool timed =
        unit != json_string_value(value) && (strcmp(unit, "s") == 0 || strcmp(unit, "ms") == 0);
    return (Quantity){timed ? number : NAN, timed ? unit : NULL};
}

/* Gives NAN if the value has a unit and `unit` is null, or the other way round. */
static double in_unit(const json_t *value, const char *unit)
{
    const Quantity quantity = quantity_of(value);
    if (!quantity.unit != !unit)
        return NAN;
    if (!unit || strcmp(unit, quantity.unit) == 0)
        return quantity.number;
    return strcmp(unit, "ms") == 0 ? quantity.number * 1000 : quantity.number / 1000;
}

/* The finest step that the field takes. */
static double default_step(Planner *planner, const char *pointer, Quantity low)
{
    if (low.unit)
        return strcmp(low.unit, "ms") == 0 ? 1 : STEP_MIN;
    json_auto_t *values = json_pack("{sf}", pointer, low.number + STEP_MIN);
    const bool fractions = planner_accepts(planner, values);
    return fractions ? STEP_MIN : 1;
}

/* Gives {"low", "step", "steps", "unit"} for the request's range at `at`, or null if it is refused.
 */
static json_t *range_read(Planner *planner, const char *pointer, const json_t *given,
                          const char *at)
{
    const Quantity low = quantity_of(json_object_get(given, "low"));
    const double high = in_unit(json_object_get(given, "high"), low.unit);
    if (!(low.number < high && low.number >= -NUMBER_MAX && high <= NUMBER_MAX)) {
        planner_refuse(
            planner, at,
            "a range needs low and high, with low below high: two numbers within ±10^9, or "
            "two durations such as \"1.5s\"");
        return NULL;
    }
    const double span = high - low.number;
    const double step = json_object_get(given, "step")
                            ? in_unit(json_object_get(given, "step"), low.unit)
                            : fmin(default_step(planner, pointer, low), span);
    if (!(step >= STEP_MIN - number_noise(high) && step <= span + number_noise(high))) {
        planner_refuse(planner, at, "a range's step must be from %g%s to high - low", STEP_MIN,
                       low.unit ? low.unit : "");
        return NULL;
    }
    const json_t *now = planner_value_at(planner, pointer);
    if (!low.unit && quantity_of(now).unit) {
        json_auto_t *warning = json_pack(
            "{ss so ss}", "code", "study", "detail",
            json_sprintf(
                "This field is now %s, but a range of plain numbers counts frames or ticks. "
                "For seconds, write a range such as \"1s\" to \"10s\".",
                json_string_value(now)),
            "pointer", pointer);
        planner_warn(planner, warning);
    }
    return json_pack("{sf sf sI ss*}", "low", low.number, "step", step, "steps",
                     (json_int_t)number_floor((span + number_noise(high)) / step), "unit",
                     low.unit);
}

/* The number of steps in the longest range. */
static int64_t ranges_last_step(json_t *ranges)
{
    int64_t last = 0;
    FOR_EACH_MEMBER (pointer, range, ranges)
        if (member_whole(range, "steps") > last)
            last = member_whole(range, "steps");
    return last;
}

/* Gives values by pointer, each as far along its range as `step` is along the longest. */
static json_t *ranges_values(json_t *ranges, int64_t step)
{
    const double along = (double)step / (double)ranges_last_step(ranges);
    json_t *values = json_object();
    FOR_EACH_MEMBER (pointer, range, ranges) {
        const double steps = round(along * member_number(range, "steps"));
        json_auto_t *number =
            report_number(member_number(range, "low") + steps * member_number(range, "step"));
        const char *unit = member_text(range, "unit");
        json_object_set_new(values, pointer,
                            unit ? json_sprintf("%.15g%s", json_number_value(number), unit)
                                 : json_incref(number));
    }
    return values;
}

/* Checks the values of the first round of probes, and adds every point. */
static void add_points(Planner *planner, json_t *ranges, const json_t *origins)
{
    Tuning tuning = {.last_step = ranges_last_step(ranges)};
    tuning_extend(&tuning);
    json_t *setup = NULL;
    for (int i = 0; i < tuning.probe_count && (i == 0 || setup); i++) {
        json_auto_t *values = ranges_values(ranges, tuning.probes[i].step);
        json_decref(setup);
        setup = planner_setup(planner, values, origins);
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
    const json_t *vary = ((const TuneRequest *)planner->request)->vary;
    json_t *ranges = json_object();
    json_auto_t *origins = json_object();
    json_object_set_new(planner->plan, "ranges", ranges);
    bool sound = planner_has_team(planner, "/goal/team", goal_of(planner->request)->team);
    FOR_EACH_MEMBER (pointer, given, vary) {
        json_object_set_new(origins, pointer, pointer_to_member("/vary", pointer));
        json_t *range = range_read(planner, pointer, given, member_text(origins, pointer));
        sound &= json_object_set_new(ranges, pointer, range) == 0;
    }
    if (sound && planner_has_room(planner, "/reaction_times", TUNING_PROBES_MAX + 1))
        add_points(planner, ranges, origins);
    planner_note_replaced(planner, vary);
}

static StudyPoint *probe_point(const Study *study, const StudyPart *part, int probe)
{
    return &study->points[part->first_point + 1 + probe];
}

static int64_t goal_wins(const Study *study, const StudyPoint *point)
{
    return summary_wins(point, goal_of(study->request)->team);
}

static Rate goal_rate(const Study *study, const StudyPoint *point)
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
    json_auto_t *request = point_request(study->plan, setup, values, &kept);
    /* The plan has only part of the library, so it must not be searched as if it were the whole. */
    kept.in_memory = false;
    return setup_resolve(request, NULL, &kept, NULL, problems);
}

static void conclude(Study *study, StudyPart *part)
{
    json_t *values = values_at(study, tuning_best(tuning_of(part)));
    Problems problems = {0};
    const json_t *setup = study->points[part->first_point].setup;
    json_auto_t *tuned = resolve_with(study, setup, values, &problems);
    json_auto_t *warnings = warnings_of_problems(&problems);
    json_auto_t *untuned =
        json_pack("{so}", "overrides", json_copy(json_object_get(setup, "overrides")));
    FOR_EACH_MEMBER (pointer, unused, values)
        json_object_del(json_object_get(untuned, "overrides"), pointer);
    json_auto_t *base = resolve_with(study, untuned, NULL, &problems);
    json_array_extend(study->points[part->first_point].warnings, warnings);
    ((TuneState *)part->state)->changes = changes_of_definitions(base, tuned, LISTS_BY_PLACE);
    study_add_job(study, (StudyJob){.point = part->first_point,
                                    .runs = request_runs(study->request),
                                    .values = values});
    problems_free(&problems);
}

static void add_probe(Study *study, const StudyPart *part, int index)
{
    const Probe *probe = &tuning_of(part)->probes[index];
    const int64_t runs = request_runs(study->request);
    json_t *values = values_at(study, probe);
    StudyPoint *point = probe_point(study, part, index);
    point->searching = true;
    point->label = members_in_words(values);
    study_add_job(study, (StudyJob){.point = part->first_point + 1 + index,
                                    .first = FIRST_PROBE_RUN + (probe->calibrates ? runs : 0),
                                    .runs = probe->calibrates ? CALIBRATION_SIZE * runs : runs,
                                    .values = values,
                                    .brief = true});
}

static void schedule(Study *study, StudyPart *part)
{
    TuneState *state = part->state;
    if (state->changes)
        return;
    Tuning *tuning = &state->tuning;
    tuning->last_step = ranges_last_step(json_object_get(study->plan, "ranges"));
    tuning->goal = goal_of(study->request)->win_rate;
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

static json_t *explain(const Tuning *tuning, TuningVerdict verdict, Rate fresh,
                       const Outcomes *outcomes)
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

static json_t *write_probes(const Study *study, const StudyPart *part)
{
    json_t *probes = json_array();
    for (int i = 0; i < tuning_of(part)->probe_count; i++) {
        const StudyPoint *point = probe_point(study, part, i);
        const Outcomes *outcomes = &point->outcomes;
        if (outcomes->runs > 0)
            json_array_append_new(
                probes,
                json_pack("{si so sI so so so}", "point", part->first_point + 1 + i, "values",
                          values_at(study, &tuning_of(part)->probes[i]), "runs",
                          (json_int_t)outcomes->runs, "win_rate",
                          summary_share_of_runs(outcomes, goal_wins(study, point)), "draw_rate",
                          summary_share_of_runs(outcomes, outcomes_draws(outcomes).count),
                          "timeout_rate", summary_timeout_rate(outcomes)));
    }
    return probes;
}

static bool is_confirmed(const Study *study, const StudyPart *part)
{
    return study->points[part->first_point].outcomes.runs == request_runs(study->request);
}

static json_t *result(const Study *study, const StudyPart *part)
{
    const TuneState *state = part->state;
    const Tuning *tuning = &state->tuning;
    const StudyPoint *found = &study->points[part->first_point];
    json_t *reached = NULL, *message = NULL;
    if (is_confirmed(study, part)) {
        const Rate fresh = goal_rate(study, found);
        const TuningVerdict verdict = tuning_verdict(tuning, fresh);
        reached = json_boolean(verdict == VERDICT_REACHED);
        message = explain(tuning, verdict, fresh, &found->outcomes);
    }
    return json_pack("{sO so? so? so? sO? so so}", "goal", member_at(study->plan, "request.goal"),
                     "reached", reached, "message", message, "values",
                     state->changes ? values_at(study, tuning_best(tuning)) : NULL, "changes",
                     state->changes, "result", summary_batch(study, part->first_point), "probes",
                     write_probes(study, part));
}

static void add_warnings(const Study *study, const StudyPart *part, json_t *warnings)
{
    bool moved = !is_confirmed(study, part);
    for (int i = 1; i < tuning_of(part)->probe_count; i++)
        moved |= !tuning_of(part)->probes[i].calibrates &&
                 probe_point(study, part, i)->outcomes.digest !=
                     probe_point(study, part, 0)->outcomes.digest;
    if (!moved)
        warnings_add_to_part(
            study, part, "no_effect",
            json_string("No value in the range changed any run. What it changes may "
                        "never be used in these fights."),
            warnings);
}

static bool replay(const json_t *result, StudyReplay *replay)
{
    FOR_EACH_ITEM (i, probe, json_object_get(result, "probes"))
        if (json_object_get(probe, "point") && member_whole(probe, "point") == replay->point) {
            replay->values = json_incref(json_object_get(probe, "values"));
            replay->runs = INT32_MAX; /* A probe's runs start at FIRST_PROBE_RUN. */
            return true;
        }
    const json_t *found = member_at(result, "result.point");
    if (!found || json_integer_value(found) != replay->point)
        return false;
    replay->values = json_incref(json_object_get(result, "values"));
    return true;
}

static void tables(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"", "values", .type = CELL_NUMBER, .by_member = true},
        {"runs", "runs", .type = CELL_NUMBER},
        {" wins", "win_rate", .type = CELL_RATE, .across = "team"},
        {"draws", "draw_rate.mean", .type = CELL_SHARE, .optional = true},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, probe, json_object_get(result, "probes"))
        json_array_append_new(
            rows, members_with(probe, json_pack("{sO}", "team", member_at(result, "goal.team"))));
    tables_add(writer, &(TableForm){"The search", .columns = columns}, rows);

    FOR_EACH_MEMBER (pointer, value, json_object_get(result, "values")) {
        const json_t *old = json_object_get(json_object_get(result, "replaced"), pointer);
        json_auto_t *now = value_text(value),
                    *was = json_is_null(old) ? json_string("not set") : value_text(old);
        /* Release 1.0.0 stored no "replaced". */
        tables_say(writer, old ? "%s = %s (it was %s)" : "%s = %s", pointer, json_string_value(now),
                   json_string_value(was));
    }
    if (json_is_object(json_object_get(result, "result")))
        tables_heading(writer, "With that, on fresh seeds:");
    batch_write_win_rates(writer, json_object_get(result, "result"),
                          json_pack("{sO* sO*}", "values", json_object_get(result, "values"),
                                    "reached", json_object_get(result, "reached")));
    tables_say(writer, "%s",
               member_text(result, "message") ? member_text(result, "message")
                                              : "The goal is reached.");
}

const StudyKind study_tune = {
    .name = "tune",
    .request = {.help = "Which value gives this win rate?",
                FIELDS(fields),
                .size = sizeof(TuneRequest)},
    .plan = plan,
    .schedule = schedule,
    .result = result,
    .tables = tables,
    .state_size = sizeof(TuneState),
    .free_state = free_state,
    .add_warnings = add_warnings,
    .replay = replay,
};
