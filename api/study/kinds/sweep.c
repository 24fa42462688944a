/* `sweep`: a point for every combination of some values. */
#include "api/document/members.h"
#include "api/study/kinds/batch.h"
#include "api/study/planner.h"
#include "api/study/summary.h"
#include "api/study/warnings.h"

typedef struct SweepRequest {
    StudyRequest study;
    const json_t *vary;
} SweepRequest;

static void read_lists(Reader *reader, const Field *field, const Node *node, void *member)
{
    study_read_by_pointer(reader, field, node, member);
    FOR_EACH_MEMBER (pointer, choices, node->value)
        if (json_array_size(choices) == 0)
            FAIL(reader, node_member(reader, node, pointer), "a sweep needs a list of values here");
}

static const FieldType lists_by_pointer = {
    "pointers and lists of values, such as {\"/skills/slash/startup\": [4, 6, 8]}",
    JSON({"type" : "object", "additionalProperties" : {"type" : "array", "items" : true}}),
    read_lists, .widget = "lists"};

static const Field fields[] = {
    {INCLUDE(study_scenario_record)},
    {"vary", &lists_by_pointer, AT(SweepRequest, vary), "What to vary. Every combination is run.",
     REQUIRED},
    {INCLUDE(study_points_record)},
};

static const json_t *vary_of(const StudyRequest *request)
{
    return ((const SweepRequest *)request)->vary;
}

static double count_points(const json_t *vary)
{
    double count = 1;
    FOR_EACH_MEMBER (pointer, choices, vary)
        count *= (double)json_array_size(choices);
    return count;
}

/* The last pointer changes fastest. `origins` may be null. */
static json_t *values_at(const json_t *vary, size_t point, json_t *origins)
{
    json_t *values = json_object();
    size_t stride = (size_t)count_points(vary);
    FOR_EACH_MEMBER (pointer, choices, vary) {
        stride /= json_array_size(choices);
        const size_t choice = point / stride % json_array_size(choices);
        json_object_set(values, pointer, json_array_get(choices, choice));
        if (origins) {
            json_auto_t *list = pointer_to_member("/vary", pointer);
            json_object_set_new(origins, pointer,
                                json_sprintf("%s/%zu", json_string_value(list), choice));
        }
    }
    return values;
}

static void plan(Planner *planner)
{
    const json_t *vary = vary_of(planner->request);
    if (!planner_has_room(planner, "/vary", count_points(vary)))
        return;
    json_auto_t *origins = json_object();
    bool going = true;
    for (size_t i = 0; going && i < (size_t)count_points(vary); i++) {
        json_auto_t *values = values_at(vary, i, origins);
        going = planner_add_point(planner, planner_setup(planner, values, origins),
                                  members_in_words(values));
    }
    planner_note_replaced(planner, vary);
}

static json_t *result(const Study *study, const StudyPart *part)
{
    const json_t *vary = vary_of(study->request);
    json_t *points = json_array();
    for (int32_t i = 0; i < part->point_count; i++)
        json_array_append_new(points,
                              json_pack("{so so}", "values", values_at(vary, i, NULL), "result",
                                        summary_batch(study, part->first_point + i)));
    return json_pack("{sO so}", "vary", vary, "points", points);
}

/* Whether any point differs from its neighbour along a pointer, whose choices are `stride` apart.
 */
static bool has_effect(const StudyPoint *points, size_t count, size_t stride, size_t choices)
{
    for (size_t i = 0; i < count; i++)
        if (i / stride % choices > 0 &&
            points[i].outcomes.digest != points[i - stride].outcomes.digest)
            return true;
    return choices < 2;
}

static void add_warnings(const Study *study, const StudyPart *part, json_t *warnings)
{
    size_t stride = (size_t)part->point_count;
    FOR_EACH_MEMBER (pointer, choices, vary_of(study->request)) {
        stride /= json_array_size(choices);
        if (study_over(study) &&
            !has_effect(&study->points[part->first_point], (size_t)part->point_count, stride,
                        json_array_size(choices)))
            warnings_add_to_part(
                study, part, "no_effect",
                json_sprintf("The values of %s changed no run. It may never be used "
                             "in these fights.",
                             pointer),
                warnings);
    }
}

static void tables(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"", "values", .type = CELL_NUMBER, .key = true, .by_member = true},
        {" wins", "win_rate", .type = CELL_RATE, .across = "team"},
        {"draws", "batch.draw_rate.mean", .type = CELL_SHARE, .optional = true},
        {"length", "batch.ticks.mean", .type = CELL_SECONDS},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, point, json_object_get(result, "points"))
        batch_add_rows(rows, json_object_get(point, "result"), json_incref(point));
    tables_add(writer, &(TableForm){"Win rates", .columns = columns, .csv = batch_csv}, rows);
}

const StudyKind study_sweep = {
    .name = "sweep",
    .request = {.help = "How does the win rate follow these values?",
                FIELDS(fields),
                .size = sizeof(SweepRequest)},
    .plan = plan,
    .schedule = study_schedule_points,
    .result = result,
    .tables = tables,
    .add_warnings = add_warnings,
};
