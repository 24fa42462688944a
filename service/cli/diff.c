#include "api/study/members.h"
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

/* Says which win rates moved by more than `limit`. */
static int check_shifts(const json_t *result, double limit)
{
    int status = EXIT_OK;
    size_t i;
    json_t *scenario;
    json_array_foreach (json_object_get(result, "scenarios"), i, scenario) {
        const char *team;
        json_t *shift;
        json_object_foreach (json_object_get(scenario, "difference"), team, shift)
            if (fabs(member_number(shift, "mean")) > limit + 1e-9)
                status = cli_fail("in %s, the win rate of %s moves by %+.1f%%, which is over %g%%",
                                  member_text(scenario, "id"), team,
                                  100 * member_number(shift, "mean"), 100 * limit);
    }
    return status;
}

int command_diff(int argc, const char **argv)
{
    static const char *runs, *target_error, *seed, *threads, *fail_over;
    static int as_json, as_markdown;
    static struct poptOption options[] = {
        {"runs", 0, POPT_ARG_STRING, &runs, 0, "Of each scenario in each pack (default: 1000)",
         "N"},
        TARGET_ERROR_OPTION(target_error),
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "The study's seed (default: 0)", "N"},
        {"fail-over", 0, POPT_ARG_STRING, &fail_over, 0, "Exit with 1 if a win rate moves by more",
         "SHARE"},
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
    json_t *request = json_pack("{ss}", "kind", "diff");
    options_set_runs(request, runs, target_error);
    options_set_seed(request, seed);

    Packs old;
    Packs new;
    bool read = packs_load(&old, &paths.items[0], 1);
    read &= packs_load(&new, &paths.items[1], 1);
    json_object_set(request, "old", old.merged);
    json_t *result = read ? local_study_run(request, &new, NULL, thread_count) : NULL;
    if (result && as_json)
        cli_print_json(result);
    else if (result)
        results_print_diff(result, as_markdown);
    const int status = result ? check_shifts(result, limit) : EXIT_BAD_INPUT;
    json_decref(result);
    json_decref(request);
    packs_free(&old);
    packs_free(&new);
    return status;
}
