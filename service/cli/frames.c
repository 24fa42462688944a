#include "api/frames/frames.h"
#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "api/table/table.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"

static const Usage usage = {
    "PACK... [OPTION...]",
    "Measures every skill's frame data, by casting it at a dummy.",
    "  spar frames examples/starter\n",
    1,
    -1,
};

/* By id, for the skills that can be measured. */
static json_t *measure_all(const Packs *packs, Problems *problems)
{
    json_auto_t *owners = frames_owners(packs->merged, NULL, NULL);
    json_t *all = json_object();
    FOR_EACH_MEMBER (id, skill, json_object_get(packs->merged, "skills"))
        json_object_set_new(all, id, frames_measure_owned(id, owners, &packs->library, problems));
    return all;
}

static void print_table(const json_t *all)
{
    static const TableColumn columns[] = {
        {"skill", "skill", .type = CELL_TEXT},
        {"fps", "fps", .type = CELL_NUMBER},
        {"startup", "startup", .type = CELL_NUMBER},
        {"first active", "first_active", .type = CELL_NUMBER},
        {"active", "active", .type = CELL_NUMBER},
        {"recovery", "recovery", .type = CELL_NUMBER},
        {"total", "total", .type = CELL_NUMBER},
        {"on hit", "on_hit", .type = CELL_SIGNED},
        {"on block", "on_block", .type = CELL_SIGNED},
        {"damage", "damage", .type = CELL_NUMBER},
        {"note", "note", .blank = ""},
        {0},
    };
    json_t *rows = members_as_items(all, "skill");
    FOR_EACH_ITEM (i, row, rows) {
        json_t *note = json_object_iter_value(json_object_iter(json_object_get(row, "notes")));
        json_auto_t *assumed = value_text(json_object_get(row, "assumed"));
        if (note)
            json_object_set(row, "note", note);
        else if (json_object_size(json_object_get(row, "assumed")) > 0)
            json_object_set_new(row, "note",
                                json_sprintf("assumes %s", json_string_value(assumed)));
    }
    tables_add(&(TableWriter){TABLES_TEXT, .out = stdout},
               &(TableForm){"Frame data", .columns = columns}, rows);
}

/* Those of the packs, and then those that the casts met. */
static void print_warnings(json_t *all, const Packs *packs)
{
    Problems problems = {0};
    pack_check(packs->merged, NULL, &problems);
    FOR_EACH_MEMBER (id, data, all) {
        const Pointer skill = definition_place(KIND_SKILLS, id);
        FOR_EACH_ITEM (i, message, json_object_get(data, "warnings"))
            problems_add(&problems, SEVERITY_WARNING, skill.text, "%s", json_string_value(message));
    }
    fflush(stdout);
    packs_print_problems(packs, &problems, SEVERITY_WARNING, stderr);
    problems_free(&problems);
}

int command_frames(int argc, const char **argv)
{
    static int as_json;
    static struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print a JSON object by id", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    Packs packs;
    int status = EXIT_BAD_INPUT;
    if (packs_load(&packs, paths.items, paths.count)) {
        Problems problems = {0};
        json_auto_t *all = measure_all(&packs, &problems);
        if (as_json)
            cli_print_json(all);
        else if (json_object_size(all) > 0)
            print_table(all);
        else if (problems.errors == 0)
            puts("The packs have no skills.");
        print_warnings(all, &packs);
        status = problems.errors > 0 ? options_refuse(&problems, &packs, NULL) : EXIT_OK;
        problems_free(&problems);
    }
    packs_free(&packs);
    return status;
}
