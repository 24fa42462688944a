/* What the figures of a `learn` study come to, in sentences. */
#include "api/document/members.h"
#include "api/report/report.h"
#include "api/study/kinds/learn.h"
#include "api/study/summary.h"
#include "core/learn/safe_spot.h"

#include <assert.h>
#include <string.h>

/* Each is a share. docs/learning.md states them. */
#define STALLED_RUNS 0.4
#define WIDEST_SETTLED 0.35
#define DOMINANT_USE 0.7
#define DOMINANT_WORTH 0.3
#define UNUSED_CASTS 0.02
#define COUNTER_GAIN 0.1
#define SAFE_RUNS 0.5

typedef struct Conclusion {
    const Study *study;
    LearnPlan plan;
    json_t *result, *findings;
    int32_t point; /* Where the bots that are handed out play. */
    bool stalls;
} Conclusion;

static double percent_at(const json_t *object, const char *path)
{
    return round(100 * member_number_at(object, path));
}

static const json_t *win_rate_of(const Conclusion *conclusion, const char *team)
{
    return json_object_get(json_object_get(conclusion->result, "win_rate"), team);
}

/* A run that the team has won, or else a middling one. */
static int32_t typical_run(const Conclusion *conclusion, int32_t point, int32_t team)
{
    const Outcomes *outcomes = &conclusion->study->points[point].outcomes;
    const ExampleRun median = outcomes_quantile(outcomes, 50);
    return team == NONE || median.winner == team || !outcomes->wins[team].count
               ? median.run
               : outcomes->wins[team].first.run;
}

/* Takes over `text` and `figures`. */
static void add_finding(Conclusion *conclusion, const char *kind, json_t *text, json_t *figures,
                        int32_t point, int32_t run)
{
    const Study *study = conclusion->study;
    json_t *finding = json_pack(
        "{ss so s{si si sI}}", "kind", kind, "text", text, "watch", "point", point, "run", run,
        "seed", (json_int_t)point_run_seed(study->plan, study->points[point].setup, run));
    json_object_update_new(finding, figures);
    json_array_append_new(conclusion->findings, finding);
}

static bool has_another_attack(const Conclusion *conclusion, int32_t team, const char *skill)
{
    FOR_EACH_ITEM (i, pupil, conclusion->plan.pupils)
        FOR_EACH_MEMBER (id, attacks, json_object_get(pupil, "skills"))
            if (member_whole(pupil, "team") == team && json_is_true(attacks) &&
                strcmp(id, skill) != 0)
                return true;
    return false;
}

static json_t *loss_in_words(const json_t *skill)
{
    if (member_number_at(skill, "worth.low") > 0)
        return json_sprintf("Without it, the same player wins %.0f points less.",
                            percent_at(skill, "worth.mean"));
    return json_string("Without it, the same player wins about as often.");
}

static void judge_skill(Conclusion *conclusion, const json_t *skill)
{
    const char *id = member_text(skill, "skill"), *name = member_text(skill, "team");
    const int32_t team = items_find(conclusion->plan.teams, json_object_get(skill, "team"));
    const int32_t run = typical_run(conclusion, conclusion->point, team);
    const double casts = member_number(skill, "casts");
    const bool on_repeat = member_number(skill, "cast_share") >= DOMINANT_USE &&
                           member_number_at(skill, "worth.low") >= DOMINANT_WORTH;
    json_auto_t *loss = loss_in_words(skill);
    if ((member_number(skill, "damage_share") >= DOMINANT_USE || on_repeat) &&
        has_another_attack(conclusion, team, id))
        add_finding(
            conclusion, "dominant_skill",
            json_sprintf("The trained player of %s leans on %s: it makes %.0f%% of the casts and "
                         "%.0f%% of the damage. %s",
                         name, id, percent_at(skill, "cast_share"),
                         percent_at(skill, "damage_share"), json_string_value(loss)),
            json_copy((json_t *)skill), conclusion->point, run);
    else if (member_number(skill, "cast_share") < UNUSED_CASTS && casts < 0.5 &&
             member_number_at(skill, "worth.low") <= 0)
        add_finding(conclusion, "unused_skill",
                    casts < 0.005
                        ? json_sprintf("The trained player of %s never uses %s.", name, id)
                        : json_sprintf("The trained player of %s hardly uses %s: once in %.0f "
                                       "fights. %s",
                                       name, id, 1 / casts, json_string_value(loss)),
                    json_copy((json_t *)skill), conclusion->point, run);
}

static bool finds_stall(Conclusion *conclusion)
{
    const RunGroup *doubts = conclusion->study->points->outcomes.doubts;
    const RunGroup *drawn = &doubts[DOUBT_TIMEOUT_DRAWN], *decided = &doubts[DOUBT_TIMEOUT_DECIDED];
    const int32_t count = drawn->count + (conclusion->plan.self_play ? decided->count : 0);
    const double share = (double)count / (double)conclusion->study->points->outcomes.runs;
    if (share < STALLED_RUNS)
        return false;
    conclusion->stalls = true;
    add_finding(conclusion, "stall",
                json_sprintf("Time runs out in %.0f%% of the fights. A player can avoid the "
                             "fight, or neither side can finish it, so there is no verdict.",
                             100 * share),
                json_pack("{so}", "timeout_rate", report_number(share)), 0,
                (drawn->count ? drawn : decided)->first.run);
    return true;
}

/* Whether the enemies ever hurt the team: before training, or after it. */
static bool meets_danger(const Conclusion *conclusion)
{
    const json_t *untrained = json_object_get(learn_stage(conclusion->study, 0, 0), "before");
    json_auto_t *probes = learn_findings_of(conclusion->study, "probe");
    return member_whole(json_array_get(untrained, 0), "hurt") > 0 ||
           member_number_at(json_array_get(probes, 0), "with_all.hurt") > 0;
}

static void find_safe_spot(Conclusion *conclusion, const char *team)
{
    json_auto_t *probes = learn_findings_of(conclusion->study, "probe");
    const json_t *spot = json_object_get(json_array_get(probes, 0), "safe_spot");
    const double share = member_number(spot, "safe") / member_number(spot, "runs");
    if (!(share >= SAFE_RUNS) || !meets_danger(conclusion))
        return;
    json_t *position = json_array();
    double at[3] = {0};
    FOR_EACH_ITEM (i, figure, json_object_get(spot, "position")) {
        at[i % 3] = round(json_number_value(figure) * 10) / 10 + 0.0;
        json_array_append_new(position, report_number(at[i % 3]));
    }
    add_finding(conclusion, "safe_spot",
                json_sprintf("%s has a safe spot, such as [%g, %g, %g]. In %.0f%% of the fights it "
                             "attacks from a place where it could stand still for %d seconds "
                             "without being hurt.",
                             member_text(spot, "actor"), at[0], at[1], at[2], 100 * share,
                             SAFE_SPOT_SECONDS),
                json_pack("{ss sO so sO so}", "team", team, "actor", json_object_get(spot, "actor"),
                          "position", position, "tick", json_object_get(spot, "tick"), "share",
                          report_number(share)),
                0, (int32_t)member_whole(spot, "run"));
}

/* Most wins are on time if, even with every loss on time taken away, more than half are left. */
static void find_clock_trick(Conclusion *conclusion, const char *team)
{
    const Outcomes *outcomes = &conclusion->study->points->outcomes;
    const RunGroup *decided = &outcomes->doubts[DOUBT_TIMEOUT_DECIDED];
    const int64_t wins = summary_wins(conclusion->study->points, team);
    const int64_t on_time = decided->count - (outcomes->runs - wins);
    if (2 * on_time <= wins)
        return;
    add_finding(
        conclusion, "clock",
        json_sprintf("The trained player of %s wins by running out the clock: %.0f%% of the "
                     "fights end on time.",
                     team, 100.0 * decided->count / (double)outcomes->runs),
        json_pack("{ss so}", "team", team, "timeout_rate",
                  report_number(decided->count / (double)outcomes->runs)),
        0, decided->first.run);
}

static double damage_of(const Conclusion *conclusion, const char *team)
{
    double damage = 0;
    FOR_EACH_MEMBER (id, actor, json_object_get(conclusion->result, "actors"))
        if (member_text(actor, "team") && strcmp(member_text(actor, "team"), team) == 0)
            damage += member_number(actor, "damage_dealt");
    return damage;
}

/* A skill that only a combo or another skill leads to has no entry in "skills". */
static void find_dominant_follow_up(Conclusion *conclusion, int32_t team, const char *name)
{
    const json_t *actors = json_object_get(conclusion->result, "actors");
    json_auto_t *follow_ups = json_object();
    FOR_EACH_MEMBER (id, actor, actors)
        FOR_EACH_ITEM (i, source, json_object_get(actor, "sources"))
            json_object_set(follow_ups, member_text(source, "id"), json_true());
    FOR_EACH_ITEM (i, skill, json_object_get(conclusion->result, "skills"))
        if (strcmp(member_text(skill, "team"), name) == 0)
            json_object_del(follow_ups, member_text(skill, "skill"));
    FOR_EACH_MEMBER (id, listed, follow_ups) {
        const double share = learn_used(actors, name, id, "damage") / damage_of(conclusion, name);
        if (share >= DOMINANT_USE && has_another_attack(conclusion, team, id))
            add_finding(conclusion, "dominant_skill",
                        json_sprintf("The trained player of %s leans on the follow-up %s: it makes "
                                     "%.0f%% of the damage.",
                                     name, id, 100 * share),
                        json_pack("{ss ss so}", "team", name, "skill", id, "damage_share",
                                  report_number(share)),
                        conclusion->point, typical_run(conclusion, conclusion->point, team));
    }
}

static bool is_new_and_always_wins(const Conclusion *conclusion)
{
    bool always = true;
    FOR_EACH_ITEM (i, pupil, conclusion->plan.pupils)
        always &= !member_text(pupil, "continues");
    for (int32_t set = 0; set < conclusion->plan.sets; set++) {
        const json_t *score =
            json_array_get(json_object_get(learn_stage(conclusion->study, set, 0), "before"), 0);
        always &= member_whole(score, "wins") == member_whole(score, "runs");
    }
    return always;
}

static json_t *judge_best_reply(Conclusion *conclusion, const char *team)
{
    const json_t *rate = win_rate_of(conclusion, team);
    const int32_t run = typical_run(conclusion, 0, NONE);
    if (member_number(rate, "mean") == 0)
        add_finding(conclusion, "no_win",
                    json_sprintf("Training found no way for %s to win. %s", team,
                                 damage_of(conclusion, team) > 0
                                     ? "There may be none, or one that takes more effort to find."
                                     : "It deals no damage at all, so check that its skills can "
                                       "start, reach and hurt."),
                    json_pack("{ss}", "team", team), 0, run);
    else if (is_new_and_always_wins(conclusion))
        add_finding(conclusion, "nothing_to_learn",
                    json_sprintf("There is nothing to learn: %s wins every fight even when it "
                                 "presses buttons at random.",
                                 team),
                    json_pack("{ss}", "team", team), 0, run);
    find_safe_spot(conclusion, team);
    find_clock_trick(conclusion, team);
    if (finds_stall(conclusion))
        return NULL;
    return json_pack(
        "{sn so}", "favoured", "text",
        json_sprintf("The trained player of %s wins %.0f%% of the fights against these "
                     "opponents.%s",
                     team, percent_at(rate, "mean"),
                     percent_at(rate, "mean") < 100 ? " A better one may win more." : ""));
}

static void find_counters(Conclusion *conclusion)
{
    FOR_EACH_MEMBER (team, counter, json_object_get(conclusion->result, "counters")) {
        const int32_t point = (int32_t)member_whole(counter, "point");
        json_auto_t *name = json_string(team);
        if (member_number_at(counter, "win_rate.low") <
            member_number_at(counter, "usual_win_rate.mean") + COUNTER_GAIN)
            continue;
        add_finding(
            conclusion, "counter",
            json_sprintf("A player of %s who has practised against these very bots wins "
                         "%.0f%%, in place of %.0f%%. Watch whether it uses a flaw in the "
                         "game or only a habit of the bots.",
                         team, percent_at(counter, "win_rate.mean"),
                         percent_at(counter, "usual_win_rate.mean")),
            json_pack("{ss sO}", "team", team, "win_rate", json_object_get(counter, "win_rate")),
            point, typical_run(conclusion, point, items_find(conclusion->plan.teams, name)));
    }
}

/* Whether the team has won more than any other in every pairing. */
static bool always_leads(const Conclusion *conclusion, const char *team)
{
    FOR_EACH_ITEM (i, pairing, json_object_get(conclusion->result, "pairings")) {
        const json_t *rates = json_object_get(pairing, "win_rate");
        FOR_EACH_MEMBER (other, rate, rates)
            if (strcmp(other, team) != 0 && json_number_value(rate) >= member_number(rates, team))
                return false;
    }
    return true;
}

static json_t *judge_self_play(Conclusion *conclusion)
{
    const char *leader = NULL;
    double widest = 0;
    FOR_EACH_MEMBER (team, rate, json_object_get(conclusion->result, "win_rate")) {
        widest = fmax(widest, member_number(rate, "high") - member_number(rate, "low"));
        if (!leader ||
            member_number(rate, "mean") > member_number(win_rate_of(conclusion, leader), "mean"))
            leader = team;
    }
    assert(leader);
    const json_t *rate = win_rate_of(conclusion, leader);
    if (finds_stall(conclusion)) {
        json_object_set_new(conclusion->result, "handicap", json_null());
        return NULL;
    }
    if (always_leads(conclusion, leader))
        return json_pack("{ss so}", "favoured", leader, "text",
                         json_sprintf("%s is favoured: it wins %.0f%%, and from %.0f to %.0f%% by "
                                      "who plays.",
                                      leader, percent_at(rate, "mean"), percent_at(rate, "low"),
                                      percent_at(rate, "high")));
    if (widest <= WIDEST_SETTLED)
        return json_pack(
            "{sn so}", "favoured", "text",
            json_sprintf("No side is favoured by more than the players differ: %s wins "
                         "%.0f%%, and from %.0f to %.0f%% by who plays.",
                         leader, percent_at(rate, "mean"), percent_at(rate, "low"),
                         percent_at(rate, "high")));
    add_finding(
        conclusion, "unsettled",
        json_sprintf("The sets of players disagree: %s wins from %.0f to %.0f%% by who plays, "
                     "so there is no verdict. More effort may settle it.",
                     leader, percent_at(rate, "low"), percent_at(rate, "high")),
        json_pack("{ss sO}", "team", leader, "win_rate", rate), conclusion->point,
        typical_run(conclusion, conclusion->point, NONE));
    return NULL;
}

static void judge_skills(Conclusion *conclusion)
{
    FOR_EACH_ITEM (i, skill, json_object_get(conclusion->result, "skills"))
        if (damage_of(conclusion, member_text(skill, "team")) > 0)
            judge_skill(conclusion, skill);
    FOR_EACH_ITEM (i, team, conclusion->plan.teams)
        if (team_learns(&conclusion->plan, (int32_t)i))
            find_dominant_follow_up(conclusion, (int32_t)i, json_string_value(team));
}

void learn_conclude(const Study *study, int32_t best, json_t *result)
{
    Conclusion conclusion = {study, learn_plan_of(study->plan), result, json_array(), 0, false};
    conclusion.point = set_point(&conclusion.plan, best);
    json_t *verdict = conclusion.plan.self_play
                          ? judge_self_play(&conclusion)
                          : judge_best_reply(&conclusion, member_text(result, "team"));
    /* What players cast while they avoid a fight says nothing about their skills. */
    if (!conclusion.stalls)
        judge_skills(&conclusion);
    find_counters(&conclusion);
    json_object_set_new(result, "verdict", verdict ? verdict : json_null());
    json_object_set_new(result, "findings", conclusion.findings);
}
