#include "api/document/members.h"
#include "api/routes/graph.h"
#include "api/table/table.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"

#include <string.h>

static const Usage usage = {
    "PACK... --character ID [OPTION...]",
    "Lists the routes from each of a character's skills to the next, and measures their gaps.",
    "  spar routes examples/fighter --character wren\n"
    "  spar routes examples/fighter --skill wren.5H\n",
    1,
    -1,
};

static json_t *frames_text(int64_t from, int64_t to)
{
    return from > to ? json_string("none")
                     : json_sprintf(from == to ? "%d" : "%d-%d", (int)from, (int)to);
}

/* The frames on which the route is a true combo, such as "8-10, 12". */
static json_t *true_frames(const json_t *measure)
{
    json_auto_t *spans = json_array();
    const json_t *timings = json_object_get(measure, "timings");
    int64_t from = 0;
    FOR_EACH_ITEM (i, timing, timings) {
        if (strcmp(member_text(timing, "result"), "combo") != 0)
            continue;
        from = from ? from : member_whole(timing, "frame");
        const char *next = member_text(json_array_get(timings, i + 1), "result");
        if (!next || strcmp(next, "combo") != 0) {
            json_array_append_new(spans, frames_text(from, member_whole(timing, "frame")));
            from = 0;
        }
    }
    return json_array_size(spans) ? items_join(spans, ", ") : NULL;
}

static json_t *condition_text(const json_t *edge)
{
    json_auto_t *parts = json_array();
    const json_t *outcome = json_object_get(edge, "outcome");
    if (json_array_size(outcome) < 3)
        json_array_append_new(parts, items_join(outcome, " or "));
    if (member_text(edge, "when"))
        json_array_append(parts, json_object_get(edge, "when"));
    return json_array_size(parts) ? items_join(parts, ", ") : NULL;
}

static json_t *row_of(const json_t *edge)
{
    const json_t *window = json_object_get(edge, "window");
    const json_t *hit = json_object_get(edge, "on_hit");
    const json_t *shown = json_is_object(hit) ? hit : json_object_get(edge, "on_block");
    const char *note = json_object_get(edge, "problem") ? "no input takes it"
                       : member_text(shown, "note")     ? member_text(shown, "note")
                                                        : member_text(shown, "assumes");
    return members_with(
        edge, json_pack("{so so* so* ss*}", "frames",
                        json_is_null(json_object_get(window, "to"))
                            ? json_sprintf("%d on", (int)member_whole(window, "from"))
                            : frames_text(member_whole(window, "from"), member_whole(window, "to")),
                        "needs", condition_text(edge), "true_on", true_frames(hit), "note", note));
}

static void print_graph(const json_t *graph, const Packs *packs)
{
    static const TableColumn columns[] = {
        {"from", "from", .grouped = true},
        {"to", "to", .type = CELL_TEXT},
        {"by", "kind", .type = CELL_TEXT},
        {"input", "input", .blank = "", .optional = true},
        {"frames", "frames", .type = CELL_TEXT},
        {"needs", "needs", .blank = "", .optional = true},
        {"gap", "on_hit.gap", .type = CELL_NUMBER},
        {"true on", "true_on", .blank = ""},
        {"gap on block", "on_block.gap", .type = CELL_NUMBER},
        {"note", "note", .blank = "", .optional = true},
        {0},
    };
    json_t *rows = json_array();
    Problems problems = {0};
    FOR_EACH_ITEM (i, edge, json_object_get(graph, "edges")) {
        json_array_append_new(rows, row_of(edge));
        if (member_text(edge, "problem"))
            problems_add(&problems, SEVERITY_WARNING, member_text(edge, "pointer"), "%s",
                         member_text(edge, "problem"));
    }
    FOR_EACH_ITEM (i, node, json_object_get(graph, "nodes"))
        if (member_text(node, "problem"))
            problems_add(&problems, SEVERITY_WARNING,
                         definition_place(KIND_SKILLS, member_text(node, "id")).text, "%s",
                         member_text(node, "problem"));
    TableWriter writer = {TABLES_TEXT, .out = stdout};
    const bool any = json_array_size(rows) > 0;
    tables_add(&writer, &(TableForm){"Routes", .columns = columns}, rows);
    if (member_text(graph, "character"))
        tables_say(&writer, "The character is %s.", member_text(graph, "character"));
    tables_say(
        &writer, "%s",
        any ? "A gap is the frames in which the dummy can act between the two hits, at best. "
              "With 0, the route is a true combo."
            : "No link, combo, cancel, cast or `after` leads from one skill to another.");
    fflush(stdout);
    packs_print_problems(packs, &problems, SEVERITY_WARNING, stderr);
    problems_free(&problems);
}

int command_routes(int argc, const char **argv)
{
    static const char *character, *skill, *opponent, *rules, **settings;
    static int as_json;
    static struct poptOption options[] = {
        {"character", 0, POPT_ARG_STRING, &character, 0, "Whose routes to list", "ID"},
        {"skill", 0, POPT_ARG_STRING, &skill, 0, "Add all that can follow this skill with no link",
         "ID"},
        {"opponent", 0, POPT_ARG_STRING, &opponent, 0, "Who is hit (default: a dummy)", "ID"},
        {"rules", 0, POPT_ARG_STRING, &rules, 0, "The rules to fight under", "ID"},
        SET_OPTION(settings),
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print the graph as JSON", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    if (!character && !skill)
        cli_bad_usage("--character is missing");
    json_auto_t *given = json_object();
    options_set_text(given, "character", character);
    options_set_text(given, "skill", skill);
    options_set_text(given, "opponent", opponent);
    options_set_text(given, "rules", rules);
    options_set_overrides(given, settings);
    const RoutesRequest request = {character, skill, opponent, json_object_get(given, "rules"),
                                   .overrides = json_object_get(given, "overrides")};
    Packs packs;
    int status = EXIT_BAD_INPUT;
    if (packs_load(&packs, paths.items, paths.count)) {
        Problems problems = {0};
        json_auto_t *graph = combo_graph(&request, &packs.library, &problems);
        if (graph && as_json)
            cli_print_json(graph);
        else if (graph)
            print_graph(graph, &packs);
        status = graph ? EXIT_OK : options_refuse(&problems, &packs, NULL);
        problems_free(&problems);
    }
    packs_free(&packs);
    return status;
}
