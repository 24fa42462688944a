/* `learn`: trains bots, and then measures them.
 *
 * The plan has "pupils", one for each character of each team that learns, and the numbers of
 * "sets", "stages" and "runs". Point 0 is the answer. Self-play adds a point for each pairing of
 * two sets, which point 0 sums, and then one for each team's counter.
 *
 * Each task's finding repeats the task's "do", "set" and the like. */
#pragma once

#include "api/study/kind.h"

enum { PUPILS_MAX = 16, LEARNING_TEAMS_MAX = 8 };

typedef struct LearnRequest {
    StudyRequest study;
    const char *team; /* Null for self-play. */
    double effort;
} LearnRequest;

/* The plan's figures. */
typedef struct LearnPlan {
    const json_t *pupils, *teams;
    bool self_play;
    int32_t sets, stages, runs;
    int64_t decisions; /* Of one set in one stage. */
} LearnPlan;

LearnPlan learn_plan_of(const json_t *plan);

static inline int32_t pairing_count(const LearnPlan *plan)
{
    return plan->self_play ? plan->sets * plan->sets : 0;
}

/* The set whose bots play a team in a pairing. Two teams meet in every way. */
static inline int32_t pairing_set(const LearnPlan *plan, int32_t pairing, int32_t team)
{
    const int32_t first = pairing / plan->sets, second = pairing % plan->sets;
    return (first + team * (second - first + plan->sets)) % plan->sets;
}

/* The point at which one set's bots play each other. */
static inline int32_t set_point(const LearnPlan *plan, int32_t set)
{
    return plan->self_play ? 1 + set * (plan->sets + 1) : 0;
}

static inline int32_t counter_point(const LearnPlan *plan, int32_t team)
{
    return 1 + pairing_count(plan) + team;
}

static inline const char *team_name(const LearnPlan *plan, int32_t team)
{
    return json_string_value(json_array_get(plan->teams, (size_t)team));
}

/* Whether the team has pupils. */
bool team_learns(const LearnPlan *plan, int32_t team);

typedef enum LearnPhase {
    LEARN_TRAINING,
    LEARN_MEETING,
    LEARN_PROBING,
    LEARN_COUNTERING,
    LEARN_DONE,
} LearnPhase;

typedef struct LearnState {
    LearnPhase phase; /* That of the present round. */
    int32_t best;     /* The set whose bots are handed out, once training is over. */
} LearnState;

/* learn_plan.c */
void learn_plan(Planner *planner);
/* New pupils for the fighters that have a bot, in a resolved document and its match. */
json_t *learn_bot_pupils(Planner *planner, const json_t *document, const Match *match);
/* A new object with the "stages" of one set, and the "decisions" of each. */
json_t *learn_amounts(double effort, bool self_play);
/* Takes from a setup's warnings those of bots that no longer fit, since training mends that. */
void learn_drop_warnings(const json_t *pupils, json_t *warnings);

/* learn_tasks.c */
json_t *learn_do_task(const json_t *plan, const StudyRequest *request, const json_t *task,
                      Problems *problems);
/* Does a task at its "point". Training with no `runs` meets no yardsticks. */
json_t *learn_work(const json_t *plan, const LearnPlan *training, uint64_t seed, const json_t *task,
                   Problems *problems);

/* learn_rounds.c */
void learn_schedule(Study *study, StudyPart *part);
/* How many runs a stage counts as, in a study's progress. */
int64_t learn_stage_runs(const LearnPlan *plan);
/* A new list of the findings of one sort that are in. */
json_t *learn_findings_of(const Study *study, const char *sort);
/* A set's finding after one stage, or null. */
const json_t *learn_stage(const Study *study, int32_t set, int32_t stage);
/* The mean, least and greatest logarithm of a team's handicap, over the pairings. */
Rate learn_handicap(const Study *study, int32_t team);

/* learn_bots.c. A cast of bots is a list with the weights of each pupil's, or null for none. */
json_t *learn_cast(const json_t *finding);
/* A job's values, with which the pupils are played by those bots. Their ids get an ending, since
 * an opponent may be played by the bot that a pupil goes on from. */
json_t *learn_values(const json_t *pupils, const json_t *cast, const char *ending);
/* Adds "pack", "bots" and "other_sets" to the result, and each counter's "bot". */
void learn_add_bots(const Study *study, int32_t best, json_t *result);
bool learn_replay(const json_t *result, StudyReplay *replay);

/* learn_result.c */
json_t *learn_result(const Study *study, const StudyPart *part);
/* What a team's `actors` in a result did with one skill, or with null with all: casts, or damage.
 */
double learn_used(const json_t *actors, const char *team, const char *skill, const char *figure);

/* learn_verdict.c. Adds "findings" and "verdict" to a result that has all else. */
void learn_conclude(const Study *study, int32_t best, json_t *result);

/* learn_tables.c */
void learn_tables(const json_t *result, TableWriter *writer);
