/* `matrix`: a point for every ordered pair of some characters. */
#include "api/document/members.h"
#include "api/study/kinds/sides.h"
#include "api/study/summary.h"
#include "core/base/hash.h"

enum { CHARACTERS_MAX = 100 };

typedef struct MatrixRequest {
    StudyRequest study;
    const json_t *characters;
} MatrixRequest;

static const Field fields[] = {
    {INCLUDE(study_scenario_record)},
    {"characters", &FIELD_ID, AT(MatrixRequest, characters),
     "Each fights every other, on both of the scenario's sides.", REQUIRED, .kind = KIND_CHARACTERS,
     .form = AS_LIST, .fewest = 2, .most = CHARACTERS_MAX, .read = study_read_ids},
    {INCLUDE(study_points_record)},
};

static const json_t *characters_of(const StudyRequest *request)
{
    return ((const MatrixRequest *)request)->characters;
}

/* Each point has its own seeds, since the interval of a mean needs independent points. */
static json_t *seed_of_pair(const Planner *planner, json_t *const pair[2])
{
    uint64_t seed = hash_scramble(planner->request->seed);
    for (int side = 0; side < 2; side++)
        seed = hash_scramble(hash_text(seed, json_string_value(pair[side])));
    return json_integer((json_int_t)run_seed(seed, 0));
}

static bool add_pair(Planner *planner, const Sides *sides, const size_t places[2])
{
    const json_t *characters = characters_of(planner->request);
    json_t *const pair[2] = {json_array_get(characters, places[0]),
                             json_array_get(characters, places[1])};
    Lineup lineup = sides_line_up(sides, pair, places);
    json_t *setup = planner_setup(planner, lineup.values, lineup.origins);
    json_object_set(setup, "sides", lineup.teams);
    json_object_set_new(setup, "seed", seed_of_pair(planner, pair));
    json_array_extend(json_object_get(setup, "warnings"), lineup.warnings);
    lineup_free(&lineup);
    return planner_add_point(
        planner, setup,
        json_sprintf("%s against %s", json_string_value(pair[0]), json_string_value(pair[1])));
}

/* The request's overrides may be for any of its characters. */
static json_t *guests(Planner *planner)
{
    json_t *actors = json_array();
    FOR_EACH_ITEM (i, id, characters_of(planner->request)) {
        const Library *library = &planner->library;
        json_auto_t *found =
            library->find(library->context, KIND_CHARACTERS, json_string_value(id));
        if (found)
            json_array_append_new(actors, json_pack("{so sO}", "id", json_sprintf("(guest %zu)", i),
                                                    "character", id));
    }
    return actors;
}

static void plan(Planner *planner)
{
    const json_t *characters = characters_of(planner->request);
    const size_t count = json_array_size(characters);
    Sides sides = {0};
    bool going = planner_has_room(planner, "/characters", (double)count * ((double)count - 1)) &&
                 sides_read(&sides, planner, characters);
    json_object_set_new(planner->plan, "teams", sides.teams);
    for (size_t first = 0; going && first < count; first++)
        for (size_t second = 0; going && second < count; second++)
            going = first == second || add_pair(planner, &sides, (size_t[]){first, second});
}

static int32_t point_of(const StudyPart *part, size_t count, size_t first, size_t second)
{
    return part->first_point + (int32_t)(first * (count - 1) + second - (second > first));
}

/* How a character fared at some points. Each counts alike, however many runs it took. */
typedef struct MatchupScore {
    Stratum strata[2 * CHARACTERS_MAX];
    int32_t count;
    bool incomplete, sampled;
} MatchupScore;

static void add_point_to_score(MatchupScore *score, const StudyPoint *point, size_t side)
{
    const Outcomes *outcomes = &point->outcomes;
    const json_t *team = json_array_get(json_object_get(point->setup, "sides"), side);
    score->incomplete |= outcomes->runs == 0;
    score->sampled |= !outcomes_are_one_fight(outcomes);
    score->strata[score->count++] = (Stratum){
        (double)summary_wins(point, json_string_value(team)) / fmax(1, (double)outcomes->runs),
        outcomes->drew_luck ? (double)outcomes->runs : INFINITY};
}

/* Gives the win rate of `one` against the characters from `first` up to `end`, on both sides. */
static json_t *win_rate(const Study *study, const StudyPart *part, size_t one, size_t first,
                        size_t end)
{
    const size_t count = json_array_size(characters_of(study->request));
    MatchupScore score = {0};
    for (size_t other = first; other < end; other++) {
        if (other == one)
            continue;
        add_point_to_score(&score, &study->points[point_of(part, count, one, other)], 0);
        add_point_to_score(&score, &study->points[point_of(part, count, other, one)], 1);
    }
    if (score.count == 0 || score.incomplete)
        return json_null();
    return summary_rate(rate_of_strata(score.strata, score.count), score.sampled);
}

static json_t *result(const Study *study, const StudyPart *part)
{
    const json_t *characters = characters_of(study->request);
    const size_t count = json_array_size(characters);
    json_t *pairs = json_array();
    json_t *grid = json_array();
    json_t *overall = json_object();
    for (size_t one = 0; one < count; one++) {
        json_t *row = json_array();
        for (size_t other = 0; other < count; other++) {
            json_array_append_new(row, win_rate(study, part, one, other, other + 1));
            if (one == other)
                continue;
            const int32_t point = point_of(part, count, one, other);
            json_array_append_new(
                pairs, json_pack("{s[OO] sO so}", "characters", json_array_get(characters, one),
                                 json_array_get(characters, other), "teams",
                                 json_object_get(study->points[point].setup, "sides"), "result",
                                 summary_batch(study, point)));
        }
        json_array_append_new(grid, row);
        json_object_set_new(overall, json_string_value(json_array_get(characters, one)),
                            win_rate(study, part, one, 0, count));
    }
    return json_pack("{sO sO so so so}", "characters", characters, "teams",
                     json_object_get(study->plan, "teams"), "pairs", pairs, "grid", grid, "overall",
                     overall);
}

static void tables(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"wins against", "character", .key = true},
        {"", "win_rate", .type = CELL_RATE, .across = "opponent"},
        {"overall", "overall", .type = CELL_RATE},
        {0},
    };
    static const TableColumn csv[] = {
        {"character", "character", .type = CELL_TEXT},
        {"opponent", "opponent", .type = CELL_TEXT},
        {"win_rate", "win_rate", .type = CELL_RATE},
        {0},
    };
    const json_t *characters = json_object_get(result, "characters");
    json_t *rows = json_array();
    FOR_EACH_ITEM (one, id, characters)
        FOR_EACH_ITEM (other, rate, json_array_get(json_object_get(result, "grid"), one))
            json_array_append_new(
                rows, json_pack("{sO sO sO sO? sb}", "character", id, "opponent",
                                json_array_get(characters, other), "win_rate", rate, "overall",
                                json_object_get(json_object_get(result, "overall"),
                                                json_string_value(id)),
                                "aside", json_is_null(rate)));
    tables_add(writer, &(TableForm){"Matchups", .columns = columns, .csv = csv}, rows);
}

const StudyKind study_matrix = {
    .name = "matrix",
    .request = {.help = "Who beats whom?", FIELDS(fields), .size = sizeof(MatrixRequest)},
    .plan = plan,
    .schedule = study_schedule_points,
    .result = result,
    .tables = tables,
    .guests = guests,
};
