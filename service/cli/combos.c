#include "core/analysis/combos.h"
#include "api/study/kinds/gates.h"
#include "service/cli/cli.h"
#include "service/cli/local_study.h"
#include "service/cli/options.h"
#include "service/cli/results.h"

static const Usage usage = {
    "PACK... --character ID [OPTION...]",
    "Searches for a character's best true combos, infinite loops and punishable moves.",
    "  spar combos examples/starter --character knight\n",
    1,
    -1,
};

int command_combos(int argc, const char **argv)
{
    static const char *character, *opponent, *rules, *max_length, *max_tries, *threads, **settings;
    static int corner, fails, as_json;
    static struct poptOption options[] = {
        {"character", 0, POPT_ARG_STRING, &character, 0, "Whose skills to search", "ID"},
        {"opponent", 0, POPT_ARG_STRING, &opponent, 0, "Who is hit (default: the same)", "ID"},
        {"rules", 0, POPT_ARG_STRING, &rules, 0, "The rules to fight under", "ID"},
        {"corner", 0, POPT_ARG_NONE, &corner, 0, "Put a wall behind the opponent", NULL},
        {"max-length", 0, POPT_ARG_STRING, &max_length, 0,
         "The most skills in a combo (default: 8)", "N"},
        {"max-tries", 0, POPT_ARG_STRING, &max_tries, 0,
         "The most casts after each opener (default: 50000)", "N"},
        SET_OPTION(settings),
        THREADS_OPTION(threads),
        {"fail-on-infinite", 0, POPT_ARG_NONE, &fails, 0,
         "Exit with 1 unless the search rules out an infinite", NULL},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print the result as JSON", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    if (!character)
        cli_bad_usage("--character is missing");
    const int thread_count = cli_threads(threads);
    json_auto_t *request = json_pack("{ss sb}", "kind", "combos", "corner", corner);
    options_set_text(request, "character", character);
    options_set_text(request, "opponent", opponent);
    options_set_text(request, "rules", rules);
    options_set_whole(request, "max_length", "--max-length", max_length, 1, COMBO_LENGTH_MAX);
    options_set_whole(request, "max_tries", "--max-tries", max_tries, 1, INT32_MAX);
    options_set_overrides(request, settings);

    Packs packs;
    json_auto_t *result = packs_load(&packs, paths.items, paths.count)
                              ? local_study_run(request, &packs, NULL, thread_count)
                              : NULL;
    if (result)
        results_print(result, as_json ? TABLES_JSON : TABLES_TEXT, &packs);
    const int status = !result ? EXIT_BAD_INPUT
                       : fails ? cli_fail_for(gate_infinites(result))
                               : EXIT_OK;
    packs_free(&packs);
    return status;
}
