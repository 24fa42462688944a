/* `matrix`: a point for every ordered pair of some characters. */
#include "api/study/members.h"
#include "api/study/planner.h"
#include "api/study/summary.h"

static json_t *team_of(const json_t *actor)
{
    json_t *team = json_object_get(actor, "team");
    return team ? team : json_object_get(actor, "id");
}

/* In the order in which the scenario lists them. */
static json_t *listed_teams(const Planner *planner)
{
    json_t *teams = json_array();
    size_t i;
    json_t *actor;
    json_array_foreach (json_object_get(planner->scenario, "actors"), i, actor)
        if (items_find(planner->teams, team_of(actor)) >= 0 &&
            items_find(teams, team_of(actor)) < 0)
            json_array_append(teams, team_of(actor));
    return teams;
}

static bool check_characters(Planner *planner, const json_t *characters)
{
    const int errors_before = planner->problems->errors;
    if (json_array_size(characters) < 2)
        planner_refuse(planner, "/characters", "characters must be a list of at least two ids");
    size_t i;
    json_t *id;
    json_array_foreach (characters, i, id) {
        char at[48];
        snprintf(at, sizeof at, "/characters/%zu", i);
        if (!json_is_string(id))
            planner_refuse(planner, at, "this must be a character's id");
        else if (items_find(characters, id) != (int)i)
            planner_refuse(planner, at, "\"%s\" is listed twice", json_string_value(id));
    }
    return planner->problems->errors == errors_before;
}

static bool add_pair(Planner *planner, const json_t *teams, const size_t pair[2])
{
    const json_t *characters = json_object_get(planner->request, "characters");
    json_t *values = json_object();
    json_t *origins = json_object();
    size_t i;
    json_t *actor;
    json_array_foreach (json_object_get(planner->scenario, "actors"), i, actor) {
        const int side = items_find(teams, team_of(actor));
        if (side < 0)
            continue;
        char pointer[64];
        snprintf(pointer, sizeof pointer, "/scenario/actors/%zu/character", i);
        json_object_set(values, pointer, json_array_get(characters, pair[side]));
        json_object_set_new(origins, pointer, json_sprintf("/characters/%zu", pair[side]));
    }
    const bool going = planner_add_point(planner, planner_setup(planner, values, origins));
    json_decref(origins);
    json_decref(values);
    return going;
}

static void plan(Planner *planner)
{
    const json_t *characters = json_object_get(planner->request, "characters");
    const size_t count = json_array_size(characters);
    json_t *teams = listed_teams(planner);
    json_object_set_new(planner->plan, "teams", teams);
    if (json_array_size(teams) != 2)
        planner_refuse(planner, "/scenario", "a matrix needs a scenario of two teams, not %zu",
                       json_array_size(teams));
    bool going = planner_has_room(planner, "/characters", (double)count * ((double)count - 1)) &&
                 check_characters(planner, characters) && json_array_size(teams) == 2;
    for (size_t first = 0; going && first < count; first++)
        for (size_t second = 0; going && second < count; second++)
            going = first == second || add_pair(planner, teams, (size_t[]){first, second});
}

static int32_t point_of(const Part *part, size_t count, size_t first, size_t second)
{
    return part->first_point + (int32_t)(first * (count - 1) + second - (second > first));
}

typedef struct Score {
    int64_t wins, runs;
} Score;

static json_t *score_rate(Score score)
{
    return score.runs > 0 ? summary_rate(rate_of(score.wins, score.runs)) : json_null();
}

/* How `one` fares against `other`, on both sides. */
static Score score_of(const Study *study, const Part *part, size_t count, size_t one, size_t other)
{
    const json_t *teams = json_object_get(study->plan, "teams");
    const Point *home = &study->points[point_of(part, count, one, other)];
    const Point *away = &study->points[point_of(part, count, other, one)];
    return (Score){summary_wins(home, json_array_get(teams, 0)) +
                       summary_wins(away, json_array_get(teams, 1)),
                   home->outcomes.runs + away->outcomes.runs};
}

static json_t *result(const Study *study, const Part *part)
{
    json_t *characters = json_object_get(study->request, "characters");
    const size_t count = json_array_size(characters);
    json_t *pairs = json_array();
    json_t *grid = json_array();
    json_t *overall = json_object();
    for (size_t one = 0; one < count; one++) {
        json_t *row = json_array();
        Score total = {0};
        for (size_t other = 0; other < count; other++) {
            const Score score =
                one == other ? (Score){0} : score_of(study, part, count, one, other);
            total = (Score){total.wins + score.wins, total.runs + score.runs};
            json_array_append_new(row, score_rate(score));
            if (one != other)
                json_array_append_new(
                    pairs, json_pack("{s[OO] so}", "characters", json_array_get(characters, one),
                                     json_array_get(characters, other), "result",
                                     summary_batch(study, point_of(part, count, one, other))));
        }
        json_array_append_new(grid, row);
        json_object_set_new(overall, json_string_value(json_array_get(characters, one)),
                            score_rate(total));
    }
    return json_pack("{sO sO so so so}", "characters", characters, "teams",
                     json_object_get(study->plan, "teams"), "pairs", pairs, "grid", grid, "overall",
                     overall);
}

static const char *const fields[] = {SCENARIO_STUDY_FIELDS, "characters", NULL};

const StudyKind study_matrix = {"matrix", fields, plan, study_schedule_points, result, NULL};
