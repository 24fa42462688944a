#include "api/study/kinds/adapt.h"

#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "api/study/kinds/learn.h"
#include "api/study/summary.h"
#include "api/study/warnings.h"

#include <string.h>

enum { SETS = 4 };

/* Student's t for 95%, with one degree of freedom fewer than there are sets. */
#define SETS_T 3.182

static const Field fields[] = {{"adapt", &FIELD_NUMBER, AT(StudyRequest, adapt),
                                "First trains the bots of both versions further, with this effort.",
                                RANGE(0.001, 100), .excludes = {"target_error"}}};

const Record adapt_record = {"StudyAdapt", FIELDS(fields)};

static json_t *pupils_at(Planner *planner, const json_t *setup)
{
    Library library;
    Problems unused = {.errors_only = true};
    Pack *pack = NULL;
    json_auto_t *request = point_request(planner->plan, setup, NULL, &library);
    json_auto_t *document = pack_resolve(request, &library, &pack, &unused);
    json_t *pupils = pack && pack->match->fighting_teams > 1
                         ? learn_bot_pupils(planner, document, pack->match)
                         : json_array();
    pack_free(pack);
    problems_free(&unused);
    return pupils;
}

static bool are_opponents(const json_t *pupils)
{
    FOR_EACH_ITEM (i, pupil, pupils)
        if (member_whole(pupil, "team") != member_whole(json_array_get(pupils, 0), "team"))
            return true;
    return false;
}

bool adapt_plan(Planner *planner, json_t *const setups[2])
{
    json_auto_t *both =
        json_pack("[oo]", pupils_at(planner, setups[0]), pupils_at(planner, setups[1]));
    const json_t *first = json_array_get(both, 0), *second = json_array_get(both, 1);
    if (json_array_size(first) + json_array_size(second) == 0)
        return false;
    FOR_EACH_ITEM (side, pupils, both) {
        json_t *adapting =
            learn_amounts(planner->request->adapt, are_opponents(first) || are_opponents(second));
        json_object_set(adapting, "pupils", pupils);
        json_object_set_new(setups[side], "adapting", adapting);
        learn_drop_warnings(pupils, json_object_get(setups[side], "warnings"));
    }
    return true;
}

void adapt_check_runs(Planner *planner)
{
    if (planner->request->adapt > 0 && planner->request->runs < SETS)
        planner_refuse(planner, "/runs", "%d sets of bots adapt, so there must be at least %d runs",
                       SETS, SETS);
}

void adapt_free(void *state)
{
    json_decref(((Adaptation *)state)->pairs);
}

static const json_t *adapting_at(const json_t *plan, int64_t point)
{
    return json_object_get(json_array_get(json_object_get(plan, "points"), (size_t)point),
                           "adapting");
}

static json_t *pupils_of(const json_t *plan, int64_t point)
{
    return json_object_get(adapting_at(plan, point), "pupils");
}

static LearnPlan training_at(const json_t *plan, int32_t point)
{
    const json_t *adapting = adapting_at(plan, point);
    return (LearnPlan){.pupils = pupils_of(plan, point),
                       .self_play = are_opponents(pupils_of(plan, point)),
                       .sets = SETS,
                       .stages = (int32_t)member_whole(adapting, "stages"),
                       .decisions = member_whole(adapting, "decisions")};
}

static json_t *state_of(const StudyPart *part, int32_t point)
{
    json_auto_t *key = json_sprintf("%d", point);
    return member_object(((Adaptation *)part->state)->pairs, json_string_value(key));
}

/* The finding of one set's latest stage in one version, or null. */
static json_t *latest(const Study *study, const json_t *state, int side, int32_t set)
{
    const json_t *place =
        json_array_get(json_object_get(state, "tasks"), (size_t)side * SETS + set);
    return json_is_integer(place)
               ? json_array_get(study->findings, (size_t)json_integer_value(place))
               : NULL;
}

/* A set has the same seed in both versions, so a change that it never meets changes nothing. */
static void add_stage(Study *study, json_t *state, int32_t point, int32_t stage)
{
    json_t *tasks = json_array();
    for (int side = 0; side < 2; side++) {
        const LearnPlan training = training_at(study->plan, point + side);
        for (int32_t set = 0; set < SETS; set++) {
            if (json_array_size(training.pupils) == 0) {
                json_array_append_new(tasks, json_null());
                continue;
            }
            json_t *last = latest(study, state, side, set);
            json_array_append_new(tasks,
                                  json_integer((json_int_t)json_array_size(study->findings)));
            study_add_task(study,
                           json_pack("{ss si si si sO*}", "do", "train", "point", point + side,
                                     "set", set, "stage", stage, "weights",
                                     json_object_get(last, "weights")),
                           learn_stage_runs(&training));
            json_object_del(last, "weights");
            study->work_later +=
                (double)(training.stages - 1 - stage) * (double)learn_stage_runs(&training);
        }
    }
    json_object_set_new(state, "tasks", tasks);
}

static int64_t first_run_of(int64_t set, int64_t runs)
{
    return (set * runs + SETS - 1) / SETS;
}

static int32_t set_of_run(int64_t run, int64_t runs)
{
    return (int32_t)(run * SETS / runs);
}

static json_t *values_with(const json_t *plan, int64_t point, const json_t *cast)
{
    return json_array_size(cast) ? learn_values(pupils_of(plan, point), cast, ".adapted") : NULL;
}

json_t *adapt_run_values(const Study *study, const StudyPart *part, int32_t point, int side,
                         int64_t run)
{
    if (!adapting_at(study->plan, point) || run == NONE)
        return NULL;
    json_auto_t *cast = learn_cast(
        latest(study, state_of(part, point), side, set_of_run(run, study->request->runs)));
    return values_with(study->plan, point + side, cast);
}

/* The sets play in turn, so each one's wins are what the pair's have gained by its round. */
static void note_sums(json_t *state, const StudyPoint *pair)
{
    json_t *sums = json_object();
    for (int side = 0; side < 2; side++)
        FOR_EACH_ITEM (i, team, json_object_get(pair[side].setup, "teams")) {
            const char *name = json_string_value(team);
            json_object_set_new(sums, name,
                                json_pack("[II]", (json_int_t)summary_wins(pair, name),
                                          (json_int_t)summary_wins(pair + 1, name)));
        }
    if (!json_object_get(state, "sums"))
        json_object_set_new(state, "sums", json_array());
    json_array_append_new(json_object_get(state, "sums"), sums);
}

bool adapt_schedule(Study *study, StudyPart *part, int32_t point)
{
    if (!adapting_at(study->plan, point))
        return study_add_needed_runs(study, point, true);
    Adaptation *adaptation = part->state;
    adaptation->pairs = adaptation->pairs ? adaptation->pairs : json_object();
    json_t *state = state_of(part, point);
    const int32_t set = part->rounds - training_at(study->plan, point).stages;
    const int64_t runs = study->request->runs;
    if (set < 0) {
        add_stage(study, state, point, part->rounds);
        study->work_later += 2 * (double)runs;
        return true;
    }
    if (set <= SETS)
        note_sums(state, &study->points[point]);
    if (set >= SETS)
        return false;
    const int64_t first = first_run_of(set, runs), end = first_run_of(set + 1, runs);
    study_add_job(study, (StudyJob){.point = point,
                                    .paired = true,
                                    .first = first,
                                    .runs = end - first,
                                    .values = adapt_run_values(study, part, point, 0, first),
                                    .next_values = adapt_run_values(study, part, point, 1, first),
                                    .brief = study->point_count > STUDY_DETAILED_POINTS_MAX});
    study->work_later += 2 * (double)(runs - end);
    return true;
}

json_t *adapt_do_task(const json_t *plan, const StudyRequest *request, const json_t *task,
                      Problems *problems)
{
    const LearnPlan training = training_at(plan, (int32_t)member_whole(task, "point"));
    return learn_work(plan, &training, request->seed, task, problems);
}

/* One set's win rate in one version, or with a `side` of NONE the difference. */
static double rate_of_set(const json_t *sums, const char *team, int side, int32_t set, int64_t runs)
{
    if (side == NONE)
        return rate_of_set(sums, team, 1, set, runs) - rate_of_set(sums, team, 0, set, runs);
    double wins[2];
    for (int i = 0; i < 2; i++)
        wins[i] = json_number_value(json_array_get(
            json_object_get(json_array_get(sums, (size_t)set + i), team), (size_t)side));
    return (wins[1] - wins[0]) / (double)(first_run_of(set + 1, runs) - first_run_of(set, runs));
}

/* Widens each team's interval, so that it holds the interval of the sets' mean and every set. */
static void cover_sets(json_t *rates, const json_t *sums, int side, int64_t runs)
{
    FOR_EACH_MEMBER (team, written, rates) {
        const double mean = member_number(written, "mean");
        Rate rate = {mean, mean, mean};
        if (json_is_number(json_object_get(written, "low")))
            rate = (Rate){mean, member_number(written, "low"), member_number(written, "high")};
        double squares = 0;
        for (int32_t set = 0; set < SETS; set++) {
            const double own = rate_of_set(sums, team, side, set, runs);
            squares += (own - mean) * (own - mean);
            rate = (Rate){mean, fmin(rate.low, own), fmax(rate.high, own)};
        }
        const double error = SETS_T * sqrt(squares / (SETS - 1) / SETS);
        rate.low = fmax(fmin(rate.low, mean - error), side == NONE ? -1 : 0);
        rate.high = fmin(fmax(rate.high, mean + error), 1);
        if (rate.low < rate.high)
            json_object_set_new(rates, team, summary_rate(rate, true));
    }
}

static json_t *write_sets(const Study *study, const json_t *state, const json_t *teams)
{
    const int64_t runs = study->request->runs;
    json_t *sets = json_array();
    for (int32_t set = 0; set < SETS; set++) {
        json_t *difference = json_object();
        FOR_EACH_MEMBER (team, unused, teams)
            json_object_set_new(
                difference, team,
                report_number(rate_of_set(json_object_get(state, "sums"), team, NONE, set, runs)));
        json_array_append_new(sets, json_pack("{sI so s[oo]}", "first_run",
                                              (json_int_t)first_run_of(set, runs), "difference",
                                              difference, "weights",
                                              learn_cast(latest(study, state, 0, set)),
                                              learn_cast(latest(study, state, 1, set))));
    }
    return sets;
}

void adapt_add_result(const Study *study, const StudyPart *part, int32_t point,
                      const char *const versions[2], json_t *pair)
{
    const json_t *state = adapting_at(study->plan, point) ? state_of(part, point) : NULL;
    const json_t *sums = json_object_get(state, "sums");
    if (state && json_array_size(sums) <= SETS) {
        /* Until every set has played, an interval would be far too narrow. */
        json_object_update_new(pair, json_pack("{sn sn sn si}", versions[0], versions[1],
                                               "difference", "changed_runs", 0));
        return;
    }
    for (int side = 0; side < 2; side++)
        json_object_set_new(pair, versions[side], summary_batch(study, point + side));
    summary_add_difference(pair, &study->points[point]);
    if (!state)
        return;
    json_t *difference = json_object_get(pair, "difference");
    cover_sets(difference, sums, NONE, study->request->runs);
    for (int side = 0; side < 2; side++)
        cover_sets(json_object_get(json_object_get(pair, versions[side]), "win_rate"), sums, side,
                   study->request->runs);
    const LearnPlan training = training_at(study->plan, point);
    json_object_set_new(pair, "adapted",
                        json_pack("{si sf sI so}", "point", point, "effort", study->request->adapt,
                                  "decisions", (json_int_t)training.stages * training.decisions,
                                  "sets", write_sets(study, state, difference)));
}

bool adapt_replay(const json_t *pair, StudyReplay *replay)
{
    if (!adapting_at(replay->plan, replay->point))
        return true;
    const json_t *adapted = json_object_get(pair, "adapted");
    const int64_t side = replay->point - member_whole(adapted, "point");
    if (!adapted || side < 0 || side > 1)
        return false;
    if (replay->run < 0 || replay->run >= replay->runs)
        return true; /* The caller refuses it. */
    const json_t *set = json_array_get(json_object_get(adapted, "sets"),
                                       (size_t)set_of_run(replay->run, replay->runs));
    replay->values = values_with(replay->plan, replay->point,
                                 json_array_get(json_object_get(set, "weights"), (size_t)side));
    return true;
}

static bool has_bots(const StudyPoint *point)
{
    FOR_EACH_ITEM (i, group, point->players)
        if (strcmp(member_text(group, "played_by"), "bot") == 0)
            return true;
    return false;
}

void adapt_add_warnings(const Study *study, const StudyPart *part, json_t *warnings)
{
    bool stale = false;
    for (int32_t point = 1; study->request->adapt == 0 && point < part->point_count; point += 2)
        stale |= has_bots(&study->points[part->first_point + point]);
    if (stale && part == study->parts)
        warnings_add_general("not_adapted",
                             json_string("The bots have not adapted to the change: they play as "
                                         "they were trained. With `adapt`, those of both versions "
                                         "train further first."),
                             warnings);
}

void adapt_write(TableWriter *writer, const json_t *pair, const char *name)
{
    const json_t *adapted = json_object_get(pair, "adapted");
    const char *team = json_object_iter_key(json_object_iter(json_object_get(pair, "difference")));
    if (!adapted || !team)
        return;
    json_auto_t *shifts = json_array();
    FOR_EACH_ITEM (i, set, json_object_get(adapted, "sets"))
        json_array_append_new(
            shifts,
            json_sprintf("%+.1f%%",
                         percent_of(member_number(json_object_get(set, "difference"), team))));
    json_auto_t *list = items_join(shifts, ", ");
    tables_say(
        writer,
        "%s%s%s%zu sets of bots adapted to each version, at an effort of %g. By set, the win "
        "rate of %s moves by %s. The intervals cover that spread.",
        name ? "In " : "", name ? name : "", name ? ", " : "", json_array_size(shifts),
        member_number(adapted, "effort"), team, json_string_value(list));
}
