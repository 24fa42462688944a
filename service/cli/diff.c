#include "api/study/kinds/gates.h"
#include "service/cli/cli.h"
#include "service/cli/local_study.h"
#include "service/cli/options.h"
#include "service/cli/results.h"

#include <math.h>

static const Usage usage = {
    "OLD NEW [OPTION...]",
    "Reviews a change: the definitions, frame data and win rates that differ between two packs,\n"
    "each a file or a folder.",
    "  spar diff released/ packs/ --fail-over 5% --markdown\n",
    2,
    2,
};

/* A gate with no number of runs takes enough that a shift of two thirds of its limit passes. */
#define GATE_ERROR_SHARE (1.0 / 3)
#define GATE_ERROR_MIN 0.002

int command_diff(int argc, const char **argv)
{
    static const char *runs, *target_error, *seed, *level, *adapt, *threads, *fail_over;
    static int as_json, as_markdown;
    static struct poptOption options[] = {
        {"runs", 0, POPT_ARG_STRING, &runs, 0, "Of each scenario in each pack (default: 1000)",
         "N"},
        TARGET_ERROR_OPTION(target_error),
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "The study's seed (default: 0)", "N"},
        LEVEL_OPTION(level),
        {"adapt", 0, POPT_ARG_STRING, &adapt, 0, "First train both versions' bots further",
         "EFFORT"},
        {"fail-over", 0, POPT_ARG_STRING, &fail_over, 0,
         "Exit with 1 unless every win rate moves by less", "SHARE"},
        THREADS_OPTION(threads),
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print the result as JSON", NULL},
        {"markdown", 0, POPT_ARG_NONE, &as_markdown, 0, "Print Markdown, for a pull request", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    if (as_json && as_markdown)
        cli_bad_usage("give --json or --markdown, not both");
    const double limit = fail_over ? options_share("--fail-over", fail_over) : 1;
    const int thread_count = cli_threads(threads);
    json_auto_t *request = json_pack("{ss}", "kind", "diff");
    options_set_runs(request, runs, target_error);
    if (adapt)
        json_object_set_new(request, "adapt",
                            json_real(options_number("--adapt", adapt, 0.001, 100)));
    if (fail_over && !runs && !target_error && !adapt)
        json_object_set_new(request, "target_error",
                            json_real(fmax(limit * GATE_ERROR_SHARE, GATE_ERROR_MIN)));
    options_set_text(request, "player_level", level);
    options_set_seed(request, seed);

    Packs old;
    Packs new;
    bool read = packs_load(&old, &paths.items[0], 1);
    read &= packs_load(&new, &paths.items[1], 1);
    json_object_set(request, "old", old.merged);
    json_auto_t *result = read ? local_study_run(request, &new, NULL, thread_count) : NULL;
    if (result)
        results_print(result,
                      as_json       ? TABLES_JSON
                      : as_markdown ? TABLES_MARKDOWN
                                    : TABLES_TEXT,
                      &new);
    const int status = !result     ? EXIT_BAD_INPUT
                       : fail_over ? cli_fail_for(gate_shifts(result, limit))
                                   : EXIT_OK;
    packs_free(&old);
    packs_free(&new);
    return status;
}
