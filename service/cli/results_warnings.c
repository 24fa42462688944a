#include "api/document/members.h"
#include "service/cli/results.h"
#include "service/cli/table.h"

#include <inttypes.h>

/* A new text such as "12 of 1000 runs (the variant)"; empty for a warning that counts no runs. */
static json_t *extent_of(const json_t *warning)
{
    if (member_whole(warning, "runs") == 0)
        return json_string("");
    const char *worst = json_string_value(json_array_get(json_object_get(warning, "where"), 0));
    const int64_t runs = member_whole(warning, "runs"), all = member_whole(warning, "of");
    const int64_t points = member_whole(warning, "points");
    if (!worst)
        return json_sprintf("%" PRId64 " of %" PRId64 " runs", runs, all);
    return json_sprintf("%" PRId64 " of %" PRId64 " runs (%s%s)", runs, all,
                        points > 1 ? "most often: " : "", worst);
}

static void print_warning(const json_t *warning, const Packs *packs)
{
    const Problem problem = {.severity = SEVERITY_WARNING,
                             .pointer = (char *)member_text(warning, "pointer"),
                             .detail = (char *)member_text(warning, "detail")};
    const SourceFile *file = problem.pointer ? packs_file_of(packs, problem.pointer) : NULL;
    if (file)
        source_print_problem(file, &problem, stderr);
    else
        fprintf(stderr, "%s%swarning: %s\n", problem.pointer ? problem.pointer : "",
                problem.pointer ? ": " : "", problem.detail);
    const json_t *watch = json_object_get(warning, "watch");
    if (!json_is_object(watch))
        return;
    json_t *extent = extent_of(warning);
    fprintf(stderr, "  In %s, such as run %" PRId64 ":%" PRId64 " with the seed %" PRId64 ".\n",
            json_string_value(extent), member_whole(watch, "point"), member_whole(watch, "run"),
            member_whole(watch, "seed"));
    json_decref(extent);
}

void results_warn(const json_t *result, const Packs *packs)
{
    fflush(stdout); /* So that they come last, where they are seen. */
    size_t i;
    json_t *warning;
    json_array_foreach (json_object_get(result, "warnings"), i, warning)
        print_warning(warning, packs);
}

void results_print_warnings(const json_t *result)
{
    const json_t *warnings = json_object_get(result, "warnings");
    if (json_array_size(warnings) > 0)
        puts("\n### Warnings\n");
    Table table = table_begin("l");
    table_row(&table, "warning\tplace\tmet in\tseed of one");
    size_t i;
    json_t *warning;
    json_array_foreach (warnings, i, warning) {
        json_t *extent = extent_of(warning);
        table_row(&table, "%s", "");
        table_value(&table, json_object_get(warning, "detail"));
        table_value(&table, json_object_get(warning, "pointer"));
        table_value(&table, extent);
        table_value(&table, json_object_get(json_object_get(warning, "watch"), "seed"));
        json_decref(extent);
    }
    table_print(&table, true);
}
