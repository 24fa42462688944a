#include "api/frames/frames.h"
#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"
#include "service/cli/table.h"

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
    json_t *owners = frames_owners(&packs->library);
    json_t *all = json_object();
    const char *id;
    json_t *skill;
    json_object_foreach (json_object_get(packs->merged, "skills"), id, skill) {
        json_t *request =
            json_pack("{ss sO?}", "skill", id, "character", json_object_get(owners, id));
        json_object_set_new(all, id, frames_measure(request, &packs->library, problems));
        json_decref(request);
    }
    json_decref(owners);
    return all;
}

static void add_advantage(Table *table, const json_t *value)
{
    if (json_number_value(value) > 0)
        table_cell(table, "+%g", json_number_value(value));
    else
        table_value(table, value);
}

static void print_table(json_t *all)
{
    Table table = table_begin("lrrrrrrrrrl");
    table_row(&table, "skill\tfps\tstartup\tfirst active\tactive\trecovery\ttotal\ton hit\ton "
                      "block\tdamage\tnote");
    const char *id;
    json_t *data;
    json_object_foreach (all, id, data) {
        static const char *const lengths[] = {"fps",    "startup",  "first_active",
                                              "active", "recovery", "total"};
        table_row(&table, "%s", id);
        for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
            table_value(&table, json_object_get(data, lengths[i]));
        add_advantage(&table, json_object_get(data, "on_hit"));
        add_advantage(&table, json_object_get(data, "on_block"));
        table_value(&table, json_object_get(data, "damage"));
        const json_t *note =
            json_object_iter_value(json_object_iter(json_object_get(data, "notes")));
        const json_t *assumed = json_object_get(data, "assumed");
        json_t *text = value_text(assumed);
        if (note)
            table_value(&table, note);
        else if (json_object_size(assumed) > 0)
            table_cell(&table, "assumes %s", json_string_value(text));
        json_decref(text);
    }
    table_print(&table, false);
}

/* Those of the packs, and then those that the casts met. */
static void print_warnings(json_t *all, const Packs *packs)
{
    Problems problems = {0};
    pack_check(packs->merged, NULL, &problems);
    const char *id;
    json_t *data, *message;
    size_t i;
    json_object_foreach (all, id, data) {
        Pointer skill = {0};
        pointer_add_key(&skill, pack_kinds[KIND_SKILLS].key);
        pointer_add_key(&skill, id);
        json_array_foreach (json_object_get(data, "warnings"), i, message)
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
        json_t *all = measure_all(&packs, &problems);
        if (as_json)
            cli_print_json(all);
        else if (json_object_size(all) > 0)
            print_table(all);
        else if (problems.errors == 0)
            puts("The packs have no skills.");
        print_warnings(all, &packs);
        status = problems.errors > 0 ? options_refuse(&problems, &packs, NULL) : EXIT_OK;
        problems_free(&problems);
        json_decref(all);
    }
    packs_free(&packs);
    return status;
}
