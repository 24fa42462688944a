/* `compare`: two points, run in pairs. */
#include "api/document/members.h"
#include "api/study/kinds/adapt.h"
#include "api/study/kinds/batch.h"
#include "api/study/planner.h"
#include "api/study/warnings.h"

#include <inttypes.h>

typedef struct CompareRequest {
    StudyRequest study;
    const json_t *variant;
} CompareRequest;

static const Field fields[] = {
    {INCLUDE(study_scenario_record)},
    {"variant", &FIELD_VALUES_BY_POINTER, AT(CompareRequest, variant), "What the variant changes.",
     REQUIRED, .read = study_read_by_pointer},
    {INCLUDE(adapt_record)},
    {INCLUDE(study_points_record)},
};

static const char *const versions[] = {"base", "variant"};

static void plan(Planner *planner)
{
    const json_t *variant = ((const CompareRequest *)planner->request)->variant;
    if (!planner_has_room(planner, "", 2))
        return;
    json_auto_t *origins = json_object();
    FOR_EACH_MEMBER (pointer, value, variant)
        json_object_set_new(origins, pointer, pointer_to_member("/variant", pointer));
    json_t *const setups[2] = {planner_setup(planner, NULL, NULL),
                               planner_setup(planner, variant, origins)};
    adapt_check_runs(planner);
    if (planner->request->adapt > 0 && setups[0] && setups[1] && !adapt_plan(planner, setups))
        planner_refuse(
            planner, "/adapt",
            "only bots adapt, and no fighter with an enemy has a \"bot\" in this scenario");
    planner_add_point(planner, setups[0], json_string("the base"));
    planner_add_point(planner, setups[1], json_string("the variant"));
    planner_note_replaced(planner, variant);
}

static void schedule(Study *study, StudyPart *part)
{
    adapt_schedule(study, part, part->first_point);
}

static json_t *result(const Study *study, const StudyPart *part)
{
    json_t *both = json_object();
    adapt_add_result(study, part, part->first_point, versions, both);
    return both;
}

static void add_warnings(const Study *study, const StudyPart *part, json_t *warnings)
{
    const StudyPoint *variant = &study->points[part->first_point + 1];
    adapt_add_warnings(study, part, warnings);
    if (study_over(study) && member_whole(variant->pairs, "changed") == 0)
        warnings_add_to_part(study, part, "no_effect",
                             json_string("The variant changed no run. What it changes may never be "
                                         "used in these fights."),
                             warnings);
}

static void tables(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"team", "team", .key = true},
        {"", "win_rate", .type = CELL_RATE, .across = "version"},
        {"difference", "shift", .type = CELL_SHIFT, .blank = ""},
        {0},
    };
    json_t *rows = json_array();
    batch_add_pair_rows(rows, result, versions, NULL);
    if (member_number_at(result, "base.draw_rate.mean") +
            member_number_at(result, "variant.draw_rate.mean") >
        0)
        for (int side = 0; side < 2; side++)
            batch_add_draw_row(rows, json_object_get(result, versions[side]),
                               json_pack("{ss}", "version", versions[side]));
    tables_add(writer, &(TableForm){"What the change does", .columns = columns, .csv = batch_csv},
               rows);
    tables_say(writer,
               "%" PRId64 " of %.0f runs go differently. The mean length goes from %.2f to %.2f s.",
               member_whole(result, "changed_runs"), member_number_at(result, "base.runs"),
               member_number_at(result, "base.ticks.mean") / writer->tick_rate,
               member_number_at(result, "variant.ticks.mean") / writer->tick_rate);
    adapt_write(writer, result, NULL);
}

const StudyKind study_compare = {
    .name = "compare",
    .request = {.help = "What does this change do?",
                FIELDS(fields),
                .size = sizeof(CompareRequest)},
    .plan = plan,
    .schedule = schedule,
    .result = result,
    .tables = tables,
    .state_size = sizeof(Adaptation),
    .free_state = adapt_free,
    .paired = true,
    .do_task = adapt_do_task,
    .replay = adapt_replay,
    .add_warnings = add_warnings,
};
