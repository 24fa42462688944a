/* The rounds of a `learn` study: one for each stage of training, and then those that measure. */
#include "api/document/members.h"
#include "api/study/kinds/learn.h"
#include "api/study/summary.h"
#include "api/study/tally.h"

#include <string.h>

/* Progress is counted in runs. One takes about as long as so many decisions in training. */
enum { DECISIONS_A_RUN = 300, STAGES_A_COUNTER = 2 };

json_t *learn_findings_of(const Study *study, const char *sort)
{
    json_t *found = json_array();
    FOR_EACH_ITEM (i, finding, study->findings)
        if (member_text(finding, "do") && strcmp(member_text(finding, "do"), sort) == 0)
            json_array_append(found, finding);
    return found;
}

const json_t *learn_stage(const Study *study, int32_t set, int32_t stage)
{
    const json_t *finding = json_array_get(
        study->findings, (size_t)stage * (size_t)member_whole(study->plan, "sets") + (size_t)set);
    return stage >= 0 && json_is_object(finding) ? finding : NULL;
}

Rate learn_handicap(const Study *study, int32_t team)
{
    json_auto_t *findings = learn_findings_of(study, "handicap");
    Rate handicap = {0, INFINITY, -INFINITY};
    FOR_EACH_ITEM (i, finding, findings) {
        const double own =
            json_number_value(json_array_get(json_object_get(finding, "handicaps"), (size_t)team));
        handicap = (Rate){handicap.mean + own / (double)json_array_size(findings),
                          fmin(handicap.low, own), fmax(handicap.high, own)};
    }
    return handicap;
}

static int32_t halfway(const LearnPlan *plan)
{
    return plan->stages / 2 - 1;
}

int64_t learn_stage_runs(const LearnPlan *plan)
{
    return plan->decisions / DECISIONS_A_RUN + 1;
}

static void add_stage(Study *study, const LearnPlan *plan, int32_t stage)
{
    for (int32_t set = 0; set < plan->sets; set++) {
        json_t *last = (json_t *)learn_stage(study, set, stage - 1);
        study_add_task(
            study,
            json_pack("{ss si si sO* so*}", "do", "train", "set", set, "stage", stage, "weights",
                      json_object_get(last, "weights"), "first",
                      last && plan->self_play ? learn_cast(learn_stage(study, set, 0)) : NULL),
            learn_stage_runs(plan));
        if (stage - 1 != 0 && stage - 1 != halfway(plan))
            json_object_del(last, "weights");
    }
}

static json_t *finished_cast(const Study *study, const LearnPlan *plan, int32_t set)
{
    return learn_cast(learn_stage(study, set, plan->stages - 1));
}

static json_t *pairing_cast(const Study *study, const LearnPlan *plan, int32_t pairing)
{
    json_t *cast = json_array();
    FOR_EACH_ITEM (i, pupil, plan->pupils) {
        json_auto_t *own = finished_cast(
            study, plan, pairing_set(plan, pairing, (int32_t)member_whole(pupil, "team")));
        json_array_append(cast, json_array_get(own, i));
    }
    return cast;
}

static void add_runs(Study *study, int32_t point, int64_t first, const json_t *cast)
{
    study_add_job(study, (StudyJob){.point = point,
                                    .first = first,
                                    .runs = member_whole(study->plan, "runs"),
                                    .values = learn_values(json_object_get(study->plan, "pupils"),
                                                           cast, ".new")});
}

static void add_meetings(Study *study, const LearnPlan *plan)
{
    for (int32_t pairing = 0; pairing < pairing_count(plan); pairing++) {
        json_auto_t *cast = pairing_cast(study, plan, pairing);
        study_add_task(study,
                       json_pack("{ss si sO}", "do", "handicap", "set", pairing, "weights", cast),
                       plan->runs);
        study->points[1 + pairing].searching = true;
        add_runs(study, 1 + pairing, (int64_t)pairing * plan->runs, cast);
    }
    for (int32_t set = 0; set < plan->sets; set++)
        study_add_task(study,
                       json_pack("{ss si so so}", "do", "look_back", "set", set, "weights",
                                 learn_cast(learn_stage(study, set, halfway(plan))), "finished",
                                 finished_cast(study, plan, (set + 1) % plan->sets)),
                       plan->runs);
}

static void sum_pairings(Study *study, const LearnPlan *plan)
{
    StudyPoint *all = study->points;
    for (const StudyPoint *point = all + 1; point <= all + pairing_count(plan); point++) {
        if (!outcomes_merge(&all->outcomes, &point->outcomes))
            study_fail(study, "memory has run out");
        tally_add(&all->actors, point->actors);
        if (!all->players)
            all->players = json_incref(point->players);
        if (!all->division_by_zero)
            all->division_by_zero = json_incref(point->division_by_zero);
        if (!all->lost)
            all->lost = json_incref(point->lost);
    }
}

/* How well a set's bots have done: in self-play, their wins in every pairing. */
static double merit_of(const Study *study, const LearnPlan *plan, int32_t set)
{
    const json_t *score =
        json_array_get(json_object_get(learn_stage(study, set, plan->stages - 1), "scores"), 0);
    double merit =
        plan->self_play ? 0 : member_number(score, "wins") + member_number(score, "lead") / 8;
    for (int32_t pairing = 0; pairing < pairing_count(plan); pairing++)
        for (int32_t team = 0; team_name(plan, team); team++)
            if (pairing_set(plan, pairing, team) == set)
                merit += (double)summary_wins(&study->points[1 + pairing], team_name(plan, team));
    return merit;
}

static int32_t best_set(const Study *study, const LearnPlan *plan)
{
    int32_t best = 0;
    for (int32_t set = 1; set < plan->sets; set++)
        best = merit_of(study, plan, set) > merit_of(study, plan, best) ? set : best;
    return best;
}

static int64_t probe_runs(const LearnPlan *plan)
{
    int64_t skills = 0;
    FOR_EACH_ITEM (i, pupil, plan->pupils)
        skills += 2 + (int64_t)json_object_size(json_object_get(pupil, "skills"));
    return skills * plan->runs;
}

static void add_probes(Study *study, const LearnPlan *plan, int32_t best)
{
    const int32_t teams = plan->self_play ? (int32_t)json_array_size(plan->teams) : 1;
    for (int32_t team = 0; plan->self_play && team_name(plan, team); team++)
        if (team_learns(plan, team))
            study_add_task(
                study,
                json_pack("{ss si si sI sO}", "do", "counter", "set", best, "team", team,
                          "decisions", STAGES_A_COUNTER * (json_int_t)plan->decisions, "weights",
                          json_object_get(learn_stage(study, best, plan->stages - 1), "weights")),
                STAGES_A_COUNTER * learn_stage_runs(plan));
    for (int32_t team = 0; team_name(plan, team); team++)
        for (int32_t set = 0; team_learns(plan, team) && set < plan->sets; set++)
            study_add_task(study,
                           json_pack("{ss si si sf so}", "do", "probe", "set", set, "team", team,
                                     "handicap", learn_handicap(study, team).mean, "weights",
                                     finished_cast(study, plan, plan->self_play ? set : best)),
                           probe_runs(plan) / teams / plan->sets + 1);
    if (!plan->self_play) {
        json_auto_t *cast = finished_cast(study, plan, best);
        add_runs(study, 0, 0, cast);
    }
}

static void add_counter_runs(Study *study, const LearnPlan *plan)
{
    json_auto_t *counters = learn_findings_of(study, "counter");
    FOR_EACH_ITEM (i, counter, counters) {
        const int32_t point = counter_point(plan, (int32_t)member_whole(counter, "team"));
        json_auto_t *cast = learn_cast(counter);
        study->points[point].searching = true;
        add_runs(study, point, 0, cast);
    }
}

static double work_after(const LearnPlan *plan, LearnPhase phase, int32_t stage)
{
    const double teams = plan->self_play ? (double)json_array_size(plan->teams) : 0;
    const double works[LEARN_DONE] = {
        [LEARN_MEETING] =
            plan->self_play ? (2.0 * pairing_count(plan) + plan->sets) * plan->runs : 0,
        [LEARN_PROBING] =
            (double)probe_runs(plan) + teams * STAGES_A_COUNTER * (double)learn_stage_runs(plan),
        [LEARN_COUNTERING] = teams * plan->runs,
    };
    double work = fmax(plan->stages - 1 - stage, 0) * plan->sets * (double)learn_stage_runs(plan);
    for (int later = (int)phase + 1; later < LEARN_DONE; later++)
        work += works[later];
    return work;
}

void learn_schedule(Study *study, StudyPart *part)
{
    const LearnPlan plan = learn_plan_of(study->plan);
    LearnState *state = part->state;
    if (part->rounds >= plan.stages)
        state->phase += plan.self_play ? 1 : 2;
    if (state->phase == LEARN_TRAINING)
        add_stage(study, &plan, part->rounds);
    if (state->phase == LEARN_MEETING)
        add_meetings(study, &plan);
    if (state->phase == LEARN_PROBING) {
        sum_pairings(study, &plan);
        state->best = best_set(study, &plan);
        add_probes(study, &plan, state->best);
    }
    if (state->phase == LEARN_COUNTERING)
        add_counter_runs(study, &plan);
    study->work_later += work_after(&plan, state->phase, part->rounds);
}
