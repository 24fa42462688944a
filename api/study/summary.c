#include "api/study/summary.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/report/report.h"
#include "api/study/played.h"
#include "api/study/tally.h"
#include "api/study/warnings.h"

#include <string.h>

enum { HISTOGRAM_BINS_MAX = 48 };

/* Six decimals are enough to show one run in a million. */
static json_t *share(double value)
{
    const double rounded = round(value * 1e6) / 1e6;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *summary_rate(Rate rate, bool with_interval)
{
    if (!with_interval)
        return json_pack("{so sn sn}", "mean", share(rate.mean), "low", "high");
    return json_pack("{so so so}", "mean", share(rate.mean), "low", share(rate.low), "high",
                     share(rate.high));
}

json_t *summary_share_of_runs(const Outcomes *outcomes, int64_t count)
{
    return summary_rate(rate_of(count, outcomes->runs), !outcomes_are_one_fight(outcomes));
}

json_t *summary_timeout_rate(const Outcomes *outcomes)
{
    return summary_share_of_runs(outcomes, outcomes->doubts[DOUBT_TIMEOUT_DRAWN].count +
                                               outcomes->doubts[DOUBT_TIMEOUT_DECIDED].count);
}

static const json_t *teams_of(const StudyPoint *point)
{
    return json_object_get(point->setup, "teams");
}

int64_t summary_wins(const StudyPoint *point, const char *team)
{
    FOR_EACH_ITEM (i, name, point->outcomes.wins ? teams_of(point) : NULL)
        if (strcmp(json_string_value(name), team) == 0)
            return point->outcomes.wins[i].count;
    return 0;
}

double summary_error(const StudyPoint *point)
{
    const Outcomes *outcomes = &point->outcomes;
    double error = 0;
    for (int32_t team = 0; team < outcomes->team_count; team++)
        error = fmax(error, rate_error(rate_of(outcomes->wins[team].count, outcomes->runs)));
    return error;
}

static Rate difference_of(const StudyPoint *point, const char *team)
{
    const json_t *pairs = point[1].pairs;
    return rate_difference(member_whole(json_object_get(pairs, "gained"), team),
                           member_whole(json_object_get(pairs, "lost"), team),
                           point->outcomes.runs);
}

/* Gives the teams of both points, since one version of a scenario may have teams that the other
 * lacks. */
static json_t *teams_of_pair(const StudyPoint *point)
{
    json_t *set = json_object();
    for (int side = 0; side < 2; side++)
        FOR_EACH_ITEM (i, team, teams_of(&point[side]))
            json_object_set(set, json_string_value(team), json_null());
    return set;
}

double summary_difference_error(const StudyPoint *point)
{
    json_auto_t *teams = teams_of_pair(point);
    double error = 0;
    FOR_EACH_MEMBER (team, unused, teams)
        error = fmax(error, rate_error(difference_of(point, team)));
    return error;
}

void summary_add_difference(json_t *result, const StudyPoint *point)
{
    const bool sampled =
        !outcomes_are_one_fight(&point[0].outcomes) || !outcomes_are_one_fight(&point[1].outcomes);
    json_t *differences = point->outcomes.runs > 0 ? teams_of_pair(point) : json_null();
    FOR_EACH_MEMBER (team, unused, differences)
        json_object_set_new(differences, team, summary_rate(difference_of(point, team), sampled));
    json_object_set_new(result, "difference", differences);
    json_object_set_new(result, "changed_runs",
                        json_integer(member_whole(point[1].pairs, "changed")));
}

static json_t *histogram(const Outcomes *outcomes)
{
    const Tick shortest = outcomes->shortest.ticks;
    const Tick longest = outcomes->longest.ticks;
    Tick width = length_class_width(longest);
    while (longest / width - shortest / width >= HISTOGRAM_BINS_MAX)
        width *= 2;
    int64_t bins[HISTOGRAM_BINS_MAX] = {0};
    for (const RunGroup *group = outcomes->lengths;
         group < outcomes->lengths + outcomes->class_count; group++)
        if (group->count > 0)
            bins[group->first.ticks / width - shortest / width] += group->count;
    json_t *counts = json_array();
    for (Tick i = 0; i <= longest / width - shortest / width; i++)
        json_array_append_new(counts, json_integer(bins[i]));
    return json_pack("{si si so}", "from", shortest / width * width, "width", width, "counts",
                     counts);
}

static json_t *lengths(const Outcomes *outcomes)
{
    return json_pack(
        "{so si si si si si si si so}", "mean",
        report_number((double)outcomes->ticks / (double)outcomes->runs), "min",
        outcomes->shortest.ticks, "p5", outcomes_quantile(outcomes, 5).ticks, "p25",
        outcomes_quantile(outcomes, 25).ticks, "p50", outcomes_quantile(outcomes, 50).ticks, "p75",
        outcomes_quantile(outcomes, 75).ticks, "p95", outcomes_quantile(outcomes, 95).ticks, "max",
        outcomes->longest.ticks, "histogram", histogram(outcomes));
}

static json_t *notable_run(const Study *study, const StudyPoint *point, const ExampleRun *sample)
{
    if (!sample)
        return json_null();
    const uint64_t seed = point_run_seed(study->plan, point->setup, sample->run);
    return json_pack("{si sI si sO?}", "run", sample->run, "seed", (json_int_t)seed, "ticks",
                     sample->ticks, "winner", json_array_get(teams_of(point), sample->winner));
}

static json_t *notable_runs(const Study *study, const StudyPoint *point)
{
    const Outcomes *outcomes = &point->outcomes;
    const ExampleRun median = outcomes_quantile(outcomes, 50);
    const RunGroup draws = outcomes_draws(outcomes);
    return json_pack(
        "{so so so so so so}", "shortest", notable_run(study, point, &outcomes->shortest), "median",
        notable_run(study, point, &median), "longest",
        notable_run(study, point, &outcomes->longest), "upset",
        notable_run(study, point, outcomes_upset(outcomes)), "closest",
        notable_run(study, point, outcomes->closest.count ? &outcomes->closest.first : NULL),
        "draw", notable_run(study, point, draws.count ? &draws.first : NULL));
}

/* Gives JSON's null for a sum that overflowed its counter. */
static json_t *mean(int64_t sum, int64_t unit, const Outcomes *outcomes)
{
    if (sum == INT64_MAX)
        return json_null();
    return report_number((double)sum / (double)unit / (double)outcomes->runs);
}

static json_t *share_of(int64_t part, int64_t whole)
{
    return whole ? share((double)part / (double)whole) : json_null();
}

static int by_damage(const void *a, const void *b)
{
    const json_t *one = *(json_t *const *)a;
    const json_t *other = *(json_t *const *)b;
    const int64_t damage = member_whole(one, "damage");
    if (damage != member_whole(other, "damage"))
        return damage > member_whole(other, "damage") ? -1 : 1;
    const int kinds = strcmp(member_text(one, "kind"), member_text(other, "kind"));
    return kinds ? kinds : strcmp(member_text(one, "id"), member_text(other, "id"));
}

static json_t *sources(json_t *counted, const Outcomes *outcomes)
{
    json_t *list = json_array();
    FOR_EACH_MEMBER (key, source, counted)
        json_array_append_new(list, json_copy(source));
    items_sort(list, by_damage);

    int64_t kills = 0;
    FOR_EACH_ITEM (i, source, list)
        kills += member_whole(source, "kills");
    FOR_EACH_ITEM (i, source, list) {
        json_object_set_new(source, "kill_share", share_of(member_whole(source, "kills"), kills));
        json_object_set_new(
            source, "miss_rate",
            share_of(member_whole(source, "misses"), member_whole(source, "attacks")));
        for (const SourceFigure *figure = source_figures; figure->name; figure++)
            json_object_set_new(source, figure->name,
                                mean(member_whole(source, figure->name), figure->unit, outcomes));
    }
    return list;
}

static json_t *amount_of_sources(json_t *counted, const char *field, const Outcomes *outcomes)
{
    int64_t sum = 0;
    FOR_EACH_MEMBER (key, source, counted)
        sum = counter_add(sum, member_whole(source, field));
    return mean(sum, AMOUNT_ONE, outcomes);
}

/* The keys are sorted, since they arrived in whatever order the chunks did. */
static json_t *uptimes(const json_t *ticks, const Outcomes *outcomes)
{
    json_auto_t *names = members_sorted(ticks);
    json_t *shares = json_object();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        json_object_set_new(shares, name,
                            share(member_number(ticks, name) / fmax(1, (double)outcomes->ticks)));
    }
    return shares;
}

static json_t *policy(const json_t *counted, const Outcomes *outcomes)
{
    json_t *entries = json_array();
    FOR_EACH_ITEM (i, entry, counted)
        json_array_append_new(entries, json_pack("{si sO so}", "entry", (int)i, "action",
                                                 json_object_get(entry, "action"), "taken",
                                                 mean(member_whole(entry, "taken"), 1, outcomes)));
    return entries;
}

static json_t *actor_summary(const json_t *counted, const Outcomes *outcomes)
{
    const json_t *survivals = json_object_get(counted, "survivals");
    int64_t survived = 0;
    for (size_t i = 0; i < json_array_size(survivals); i++)
        survived += json_integer_value(json_array_get(survivals, i));
    const double hp_left =
        member_number(counted, "hp_share") / HP_SHARE_ONE / (double)outcomes->runs;
    json_t *by_source = json_object_get(counted, "sources");

    json_t *actor = json_object();
    member_copy(actor, counted, "team");
    json_object_set_new(actor, "survival_rate", summary_share_of_runs(outcomes, survived));
    json_object_set_new(
        actor, "hp_left",
        json_pack("{so so}", "mean", share(hp_left), "histogram", json_deep_copy(survivals)));
    for (const SourceFigure *figure = source_figures; figure->name; figure++)
        if (figure->total)
            json_object_set_new(actor, figure->total,
                                amount_of_sources(by_source, figure->name, outcomes));
    json_object_set_new(actor, "damage_taken",
                        mean(member_whole(counted, "damage_taken"), AMOUNT_ONE, outcomes));
    json_object_set_new(actor, "absorbed",
                        mean(member_whole(counted, "absorbed"), AMOUNT_ONE, outcomes));
    json_object_set_new(actor, "sources", sources(by_source, outcomes));
    json_object_set_new(actor, "buff_uptime", uptimes(json_object_get(counted, "buffs"), outcomes));
    json_object_set_new(actor, "control_uptime",
                        uptimes(json_object_get(counted, "control"), outcomes));
    json_object_set_new(actor, "policy", policy(json_object_get(counted, "policy"), outcomes));
    return actor;
}

json_t *summary_batch(const Study *study, int32_t index)
{
    const StudyPoint *point = &study->points[index];
    const Outcomes *outcomes = &point->outcomes;
    if (outcomes->runs == 0)
        return json_null();
    json_t *win_rate = json_object();
    for (int32_t team = 0; team < outcomes->team_count; team++)
        json_object_set_new(win_rate, json_string_value(json_array_get(teams_of(point), team)),
                            summary_share_of_runs(outcomes, outcomes->wins[team].count));
    json_t *actors = point->actors ? json_object() : NULL;
    FOR_EACH_MEMBER (id, counted, point->actors)
        if (!work_stopped())
            json_object_set_new(actors, id, actor_summary(counted, outcomes));

    return json_pack("{si sI so sb so so so so so so so* so*}", "point", index, "runs",
                     (json_int_t)outcomes->runs, "digest", report_hash(outcomes->digest), "random",
                     outcomes->drew_luck, "win_rate", win_rate, "draw_rate",
                     summary_share_of_runs(outcomes, outcomes_draws(outcomes).count),
                     "timeout_rate", summary_timeout_rate(outcomes), "warnings",
                     warnings_of_point(study, index), "ticks", lengths(outcomes), "notable",
                     notable_runs(study, point), "actors", actors, "players",
                     study->point_count <= STUDY_DETAILED_POINTS_MAX ? played_at(point, 1) : NULL);
}
