#include "service/cli/results.h"

#include "api/document/members.h"
#include "api/study/study.h"
#include "service/cli/cli.h"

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
        cli_print_line(stderr, "%s%swarning: %s", problem.pointer ? problem.pointer : "",
                       problem.pointer ? ": " : "", problem.detail);
    const json_t *watch = json_object_get(warning, "watch");
    if (!json_is_object(watch))
        return;
    json_auto_t *extent = extent_of(warning);
    cli_print_line(stderr,
                   "  In %s, such as run %" PRId64 ":%" PRId64 " with the seed %" PRId64 ".",
                   json_string_value(extent), member_whole(watch, "point"),
                   member_whole(watch, "run"), member_whole(watch, "seed"));
}

static void print_markdown_warnings(const json_t *warnings)
{
    static const TableColumn columns[] = {
        {"warning", "detail", .type = CELL_TEXT},
        {"place", "pointer", .type = CELL_TEXT},
        {"met in", "extent", .type = CELL_TEXT},
        {"seed of one", "watch.seed", .type = CELL_TEXT},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, warning, warnings)
        json_array_append_new(
            rows, members_with(warning, json_pack("{so}", "extent", extent_of(warning))));
    tables_add(&(TableWriter){TABLES_MARKDOWN, .out = stdout, .after_sentence = true},
               &(TableForm){"Warnings", .columns = columns, .headed = true}, rows);
}

void results_print(const json_t *result, TableFormat format, const Packs *packs)
{
    if (format == TABLES_JSON)
        cli_print_json(result);
    else
        study_write_tables(result, (TableWriter){format, .out = stdout});
    const json_t *warnings = json_object_get(result, "warnings");
    if (format == TABLES_MARKDOWN) {
        print_markdown_warnings(warnings);
        return;
    }
    fflush(stdout); /* The warnings must come last, where they are seen. */
    FOR_EACH_ITEM (i, warning, warnings)
        print_warning(warning, packs);
}
