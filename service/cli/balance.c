#include "api/study/study.h"
#include "service/cli/cli.h"
#include "service/cli/local_study.h"
#include "service/cli/options.h"
#include "service/cli/results.h"

#include <string.h>

static const Usage usage = {
    "PACK... [OPTION...]",
    "Runs a study: a batch of fights, or the request in a JSON or YAML file.",
    "  spar balance examples/starter --scenario duel --runs 10000\n"
    "  spar balance examples/starter --study examples/studies/sweep.yaml --csv\n",
    1,
    -1,
};

static const char *scenario, *runs, *target_error, *seed, *level, *threads, *study_path, *replay,
    **settings;
static int as_json, as_csv;
static int64_t replay_point, replay_run;

static struct poptOption options[] = {
    {"scenario", 0, POPT_ARG_STRING, &scenario, 0, "Which, if there are several", "ID"},
    {"runs", 0, POPT_ARG_STRING, &runs, 0, "How many at each point (default: 1000)", "N"},
    TARGET_ERROR_OPTION(target_error),
    {"seed", 0, POPT_ARG_STRING, &seed, 0, "The study's seed (default: 0)", "N"},
    LEVEL_OPTION(level),
    SET_OPTION(settings),
    {"study", 0, POPT_ARG_STRING, &study_path, 0, "A study; the options above replace what it says",
     "FILE"},
    {"replay", 0, POPT_ARG_STRING, &replay, 0,
     "Print one of its runs as a pack, in place of the result", "POINT:RUN"},
    THREADS_OPTION(threads),
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print the result as JSON", NULL},
    {"csv", 0, POPT_ARG_NONE, &as_csv, 0, "Print the result as CSV", NULL},
    POPT_TABLEEND,
};

static void read_replay(void)
{
    char *colon = strchr(replay, ':');
    if (!colon)
        cli_bad_usage("--replay takes a point and a run, such as 0:17, not \"%s\"", replay);
    *colon = '\0';
    replay_point = cli_whole_number("--replay", replay, 0, INT32_MAX);
    replay_run = cli_whole_number("--replay", colon + 1, 0, INT32_MAX);
}

static json_t *read_options(void)
{
    if (replay)
        read_replay();
    if (as_json && as_csv)
        cli_bad_usage("give --json or --csv, not both");
    json_t *request = json_object();
    options_set_text(request, "scenario", scenario);
    options_set_text(request, "player_level", level);
    options_set_runs(request, runs, target_error);
    options_set_seed(request, seed);
    options_set_overrides(request, settings);
    return request;
}

/* Leaves in the file's document only what no option replaces, so that faults are told apart. */
static json_t *lay_over_file(json_t *given, json_t *document)
{
    if (runs || target_error) {
        json_object_del(document, "runs");
        json_object_del(document, "target_error");
    }
    if (scenario)
        json_object_del(document, "scenario");
    if (level)
        json_object_del(document, "player_level");
    json_t *request = json_deep_copy(document);
    json_t *overrides = json_object_get(given, "overrides");
    json_object_update_missing(overrides, json_object_get(document, "overrides"));
    json_object_update(request, given);
    return request;
}

static int print_replay(const json_t *request, const Packs *packs, const SourceFile *file,
                        int thread_count)
{
    json_auto_t *pack =
        local_study_replay(request, packs, file, thread_count, replay_point, replay_run);
    if (!pack)
        return EXIT_BAD_INPUT;
    json_dumpf(pack, stdout, JSON_INDENT(2));
    putchar('\n');
    return EXIT_OK;
}

static int run_study(const json_t *request, const Packs *packs, const SourceFile *file,
                     int thread_count)
{
    if (replay)
        return print_replay(request, packs, file, thread_count);
    json_auto_t *result = local_study_run(request, packs, file, thread_count);
    if (!result)
        return EXIT_BAD_INPUT;
    results_print(result, as_json ? TABLES_JSON : as_csv ? TABLES_CSV : TABLES_TEXT, packs);
    return EXIT_OK;
}

int command_balance(int argc, const char **argv)
{
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    const int thread_count = cli_threads(threads);
    json_auto_t *given = read_options();
    Packs packs;
    SourceFile file = {0};
    bool read = packs_load(&packs, paths.items, paths.count);
    read &= !study_path || source_read(&file, study_path);
    json_auto_t *request = study_path ? lay_over_file(given, file.document) : json_incref(given);
    const int status =
        read ? run_study(request, &packs, study_path ? &file : NULL, thread_count) : EXIT_BAD_INPUT;
    source_free(&file);
    packs_free(&packs);
    return status;
}
