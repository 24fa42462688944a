#include "api/document/members.h"
#include "api/pack/compile.h"
#include "service/cli/cli.h"
#include "service/cli/packs.h"

#include <string.h>

static const Usage usage = {
    "PACK... [OPTION...]",
    "Checks packs, and compiles each of their scenarios. It prints every error and warning as\n"
    "file:line:column: message.",
    "  spar validate examples/starter\n"
    "  spar validate --strict heroes.yaml items.json\n",
    1,
    -1,
};

/* The check and every scenario that uses a definition would each report the same unknown name. */
static bool is_about_same_name(const Problem *a, const Problem *b)
{
    return a->name && b->name && a->column == b->column && strcmp(a->pointer, b->pointer) == 0;
}

static void add_once(Problems *problems, const Problem *problem)
{
    for (int i = 0; i < problems->count; i++)
        if (is_about_same_name(&problems->items[i], problem))
            return;
    problems_copy(problems, problem);
}

/* A missing definition or name is an error only when a scenario is compiled. */
static void compile_scenarios(const json_t *pack, Problems *problems)
{
    FOR_EACH_MEMBER (id, scenario, json_object_get(pack, pack_kinds[KIND_SCENARIOS].key)) {
        Problems found = {.errors_only = true};
        pack_free(pack_compile(pack, id, NULL, &found));
        for (int i = 0; i < found.count; i++)
            add_once(problems, &found.items[i]);
        problems_free(&found);
    }
}

static void find_problems(const json_t *pack, Problems *problems)
{
    Problems checked = {0};
    pack_check(pack, NULL, &checked);
    compile_scenarios(pack, problems);
    int unlisted[] = {[SEVERITY_ERROR] = checked.errors, [SEVERITY_WARNING] = checked.warnings};
    for (int i = 0; i < checked.count; i++) {
        add_once(problems, &checked.items[i]);
        unlisted[checked.items[i].severity]--;
    }
    problems->errors += unlisted[SEVERITY_ERROR];
    problems->warnings += unlisted[SEVERITY_WARNING];
    problems_free(&checked);
}

static size_t count_definitions(const json_t *pack)
{
    size_t count = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        count += json_object_size(json_object_get(pack, pack_kinds[kind].key));
    return count;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

int command_validate(int argc, const char **argv)
{
    static int strict;
    static struct poptOption options[] = {
        {"strict", 0, POPT_ARG_NONE, &strict, 0, "Fail on warnings too", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    Packs packs;
    const bool read = packs_read(&packs, paths.items, paths.count);
    Problems problems = {0};
    find_problems(packs.merged, &problems);
    packs_print_problems(&packs, &problems, SEVERITY_ERROR, stderr);
    packs_print_problems(&packs, &problems, SEVERITY_WARNING, stderr);

    const bool sound = read && problems.errors == 0 && !(strict && problems.warnings > 0);
    const size_t count = count_definitions(packs.merged);
    if (sound)
        printf("%zu definition%s, no errors, %d warning%s.\n", count, plural(count),
               problems.warnings, plural((size_t)problems.warnings));
    problems_free(&problems);
    packs_free(&packs);
    return sound ? EXIT_OK : EXIT_BAD_INPUT;
}
