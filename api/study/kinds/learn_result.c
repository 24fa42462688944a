/* The figures of a `learn` study. */
#include "api/document/members.h"
#include "api/report/report.h"
#include "api/study/kinds/learn.h"
#include "api/study/summary.h"

#include <string.h>

/* A rate has moved if it is so much outside the interval that it had halfway. */
#define MOVED_SHARE 0.05

static json_t *write_learners(const LearnPlan *plan)
{
    static const char *const keys[] = {"character",     "actors",      "controls", "level",
                                       "reaction_time", "think_every", "continues"};
    json_t *learners = json_array();
    FOR_EACH_ITEM (i, pupil, plan->pupils) {
        json_t *learner = json_pack("{sO ss}", "bot", json_object_get(pupil, "id"), "team",
                                    team_name(plan, (int32_t)member_whole(pupil, "team")));
        for (int k = 0; k < COUNT_OF(keys); k++)
            member_copy(learner, pupil, keys[k]);
        json_array_append_new(learners, learner);
    }
    return learners;
}

static void add_scores(json_t *curve, const LearnPlan *plan, const json_t *scores, int32_t set,
                       int32_t stage, int64_t decisions)
{
    FOR_EACH_ITEM (i, score, scores)
        json_array_append_new(
            curve,
            json_pack("{si si sI ss sO sO so so}", "set", set, "stage", stage, "decisions",
                      (json_int_t)decisions, "team",
                      team_name(plan, (int32_t)member_whole(score, "team")), "against",
                      json_object_get(score, "against"), "runs", json_object_get(score, "runs"),
                      "win_rate",
                      report_number(member_number(score, "wins") / member_number(score, "runs")),
                      "lead",
                      report_number(member_number(score, "lead") / member_number(score, "runs"))));
}

static void add_training(const Study *study, const LearnPlan *plan, json_t *result)
{
    json_t *curve = json_array();
    int64_t all = 0, fights = 0;
    for (int32_t set = 0; set < plan->sets; set++) {
        int64_t decisions = 0;
        for (int32_t stage = 0; stage < plan->stages && learn_stage(study, set, stage); stage++) {
            const json_t *finding = learn_stage(study, set, stage);
            add_scores(curve, plan, json_object_get(finding, "before"), set, 0, 0);
            decisions += member_whole(finding, "decided");
            fights += member_whole(finding, "fights");
            add_scores(curve, plan, json_object_get(finding, "scores"), set, stage + 1, decisions);
        }
        all += decisions;
    }
    json_object_set_new(result, "training",
                        json_pack("{si si sI sI so}", "sets", plan->sets, "stages", plan->stages,
                                  "decisions", (json_int_t)all, "fights", (json_int_t)fights,
                                  "curve", curve));
}

static double pairing_rate(const Study *study, int32_t pairing, const char *team)
{
    const StudyPoint *point = &study->points[1 + pairing];
    const int64_t count = team ? summary_wins(point, team) : outcomes_draws(&point->outcomes).count;
    return (double)count / (double)point->outcomes.runs;
}

/* The interval of a team's wins, or with null of the draws, takes in every pairing. */
static json_t *rate_over_pairings(const Study *study, const LearnPlan *plan, const char *team)
{
    const StudyPoint *all = study->points;
    Rate rate = rate_of(team ? summary_wins(all, team) : outcomes_draws(&all->outcomes).count,
                        all->outcomes.runs);
    for (int32_t pairing = 0; pairing < pairing_count(plan); pairing++) {
        rate.low = fmin(rate.low, pairing_rate(study, pairing, team));
        rate.high = fmax(rate.high, pairing_rate(study, pairing, team));
    }
    return summary_rate(rate, true);
}

static void add_pairings(const Study *study, const LearnPlan *plan, json_t *result)
{
    json_t *pairings = json_array();
    for (int32_t pairing = 0; pairing < pairing_count(plan); pairing++) {
        json_t *entry = json_pack("{si si}", "point", 1 + pairing, "run",
                                  outcomes_quantile(&study->points[1 + pairing].outcomes, 50).run);
        for (int32_t team = 0; team_name(plan, team); team++) {
            const char *name = team_name(plan, team);
            json_object_set_new(member_object(entry, "sets"), name,
                                json_integer(pairing_set(plan, pairing, team)));
            json_object_set_new(member_object(entry, "win_rate"), name,
                                report_number(pairing_rate(study, pairing, name)));
        }
        json_array_append_new(pairings, entry);
    }
    json_object_set_new(result, "pairings", pairings);
    json_object_set_new(result, "draw_rate", rate_over_pairings(study, plan, NULL));
    for (int32_t team = 0; team_name(plan, team); team++) {
        const char *name = team_name(plan, team);
        const Rate logarithm = learn_handicap(study, team);
        json_object_set_new(json_object_get(result, "win_rate"), name,
                            rate_over_pairings(study, plan, name));
        if (team_learns(plan, team))
            json_object_set_new(member_object(result, "handicap"), name,
                                json_pack("{so so so}", "mean", report_number(exp(logarithm.mean)),
                                          "low", report_number(exp(logarithm.low)), "high",
                                          report_number(exp(logarithm.high))));
    }
}

/* Some tryouts of one team, added up. */
typedef struct ScoreSum {
    double runs, wins, lead, lead_squares;
} ScoreSum;

static void add_score(ScoreSum *sum, const json_t *score)
{
    *sum = (ScoreSum){sum->runs + member_number(score, "runs"),
                      sum->wins + member_number(score, "wins"),
                      sum->lead + member_number(score, "lead"),
                      sum->lead_squares + member_number(score, "lead_squares")};
}

static Rate with_error(double mean, double variance)
{
    const double error = Z_95 * sqrt(variance);
    return (Rate){mean, mean - error, mean + error};
}

/* Agresti and Caffo's interval, which holds near 0 and 1 too. */
static Rate wins_lost(ScoreSum with, ScoreSum without)
{
    const double one = (with.wins + 1) / (with.runs + 2),
                 other = (without.wins + 1) / (without.runs + 2);
    const Rate rate =
        with_error(with.wins / with.runs - without.wins / without.runs,
                   one * (1 - one) / (with.runs + 2) + other * (1 - other) / (without.runs + 2));
    return (Rate){rate.mean, fmax(rate.low, -1), fmin(rate.high, 1)};
}

static double variance_of_lead(ScoreSum sum)
{
    const double mean = sum.lead / sum.runs;
    return fmax(sum.lead_squares / sum.runs - mean * mean, 0) / sum.runs;
}

double learn_used(const json_t *actors, const char *team, const char *skill, const char *figure)
{
    double total = 0;
    FOR_EACH_MEMBER (id, actor, actors)
        FOR_EACH_ITEM (i, source, json_object_get(actor, "sources"))
            if (member_text(actor, "team") && strcmp(member_text(actor, "team"), team) == 0 &&
                (!skill || (strcmp(member_text(source, "kind"), "skill") == 0 &&
                            strcmp(member_text(source, "id"), skill) == 0)))
                total += member_number(source, figure);
    return total;
}

static json_t *share_used(const json_t *actors, const char *team, const char *skill,
                          const char *figure)
{
    const double all = learn_used(actors, team, NULL, figure);
    return report_number(all > 0 ? learn_used(actors, team, skill, figure) / all : 0);
}

static json_t *write_skill(const json_t *probes, int32_t team, const char *name, const char *skill,
                           const json_t *actors)
{
    ScoreSum with = {0}, without = {0};
    FOR_EACH_ITEM (i, probe, probes)
        if (member_whole(probe, "team") == team) {
            add_score(&with, json_object_get(probe, "with_all"));
            add_score(&without, json_object_get(json_object_get(probe, "without"), skill));
        }
    const Rate lead = with_error(with.lead / with.runs - without.lead / without.runs,
                                 variance_of_lead(with) + variance_of_lead(without));
    return json_pack("{ss ss so so so so so}", "team", name, "skill", skill, "casts",
                     report_number(learn_used(actors, name, skill, "casts")), "cast_share",
                     share_used(actors, name, skill, "casts"), "damage_share",
                     share_used(actors, name, skill, "damage"), "worth",
                     summary_rate(wins_lost(with, without), true), "worth_in_hp",
                     summary_rate(lead, true));
}

static int by_worth(const void *a, const void *b)
{
    const json_t *one = *(json_t *const *)a, *other = *(json_t *const *)b;
    const double gap =
        member_number_at(other, "worth_in_hp.mean") - member_number_at(one, "worth_in_hp.mean");
    const int teams = strcmp(member_text(one, "team"), member_text(other, "team"));
    if (teams || gap == 0)
        return teams ? teams : strcmp(member_text(one, "skill"), member_text(other, "skill"));
    return gap > 0 ? 1 : -1;
}

static json_t *write_skills(const Study *study, const LearnPlan *plan, const json_t *actors)
{
    json_auto_t *probes = learn_findings_of(study, "probe");
    json_t *skills = json_array();
    FOR_EACH_ITEM (i, probe, probes) {
        const int32_t team = (int32_t)member_whole(probe, "team");
        FOR_EACH_MEMBER (skill, unused,
                         member_whole(probe, "set") == 0 ? json_object_get(probe, "without") : NULL)
            json_array_append_new(skills,
                                  write_skill(probes, team, team_name(plan, team), skill, actors));
    }
    items_sort(skills, by_worth);
    return skills;
}

/* "halfway" has each team's rate among the bots of halfway through training. "gain" is how much
 * less a team wins against finished bots, on average, if it is played by those. */
static json_t *write_trend(const Study *study, const LearnPlan *plan, const json_t *win_rate)
{
    json_auto_t *findings = learn_findings_of(study, "look_back");
    json_t *halfway = json_object();
    double loss = 0, teams = 0;
    bool moving = false;
    for (int32_t team = 0; team_name(plan, team); team++) {
        ScoreSum sums[2] = {{0}};
        FOR_EACH_ITEM (i, finding, findings)
            FOR_EACH_ITEM (k, score, json_object_get(finding, "scores"))
                if (member_whole(score, "team") == team)
                    add_score(&sums[strcmp(member_text(score, "against"), "halfway") != 0], score);
        if (sums[0].runs == 0)
            continue;
        const Rate then = rate_of((int64_t)sums[0].wins, (int64_t)sums[0].runs);
        const double now = member_number(json_object_get(win_rate, team_name(plan, team)), "mean");
        json_object_set_new(halfway, team_name(plan, team), summary_rate(then, true));
        moving |= now < then.low - MOVED_SHARE || now > then.high + MOVED_SHARE;
        loss += now - sums[1].wins / sums[1].runs;
        teams++;
    }
    return json_pack("{so so sb}", "halfway", halfway, "gain", report_number(loss / teams),
                     "moving", moving);
}

static json_t *write_counters(const Study *study, const LearnPlan *plan, int32_t best)
{
    json_t *counters = json_object();
    for (int32_t team = 0; team_name(plan, team); team++) {
        const char *name = team_name(plan, team);
        const StudyPoint *point = &study->points[counter_point(plan, team)];
        const StudyPoint *usual = &study->points[set_point(plan, best)];
        if (point->outcomes.runs == 0)
            continue;
        json_object_set_new(
            counters, name,
            json_pack(
                "{si so so}", "point", counter_point(plan, team), "win_rate",
                summary_rate(rate_of(summary_wins(point, name), point->outcomes.runs), true),
                "usual_win_rate",
                summary_rate(rate_of(summary_wins(usual, name), usual->outcomes.runs), true)));
    }
    return counters;
}

json_t *learn_result(const Study *study, const StudyPart *part)
{
    const LearnPlan plan = learn_plan_of(study->plan);
    const LearnState *state = part->state;
    const LearnRequest *request = (const LearnRequest *)study->request;
    json_t *result = json_pack("{ss? so so}", "team", request->team, "effort",
                               json_real(request->effort), "learners", write_learners(&plan));
    add_training(study, &plan, result);
    if (state->phase != LEARN_DONE)
        return result;
    json_object_update_new(result, summary_batch(study, 0));
    json_object_set_new(result, "skills",
                        write_skills(study, &plan, json_object_get(result, "actors")));
    if (plan.self_play) {
        add_pairings(study, &plan, result);
        json_object_set_new(result, "trend",
                            write_trend(study, &plan, json_object_get(result, "win_rate")));
        json_object_set_new(result, "counters", write_counters(study, &plan, state->best));
    }
    learn_conclude(study, state->best, result);
    learn_add_bots(study, state->best, result);
    return result;
}
