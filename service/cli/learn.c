#include "api/document/members.h"
#include "service/cli/bots_file.h"
#include "service/cli/cli.h"
#include "service/cli/local_study.h"
#include "service/cli/options.h"
#include "service/cli/results.h"

static const Usage usage = {
    "PACK... [OPTION...]",
    "Trains bots: one team against the rest as they stand, or every team by self-play.",
    "  spar learn examples/starter --scenario duel --team knight\n"
    "  spar learn examples/fighter --scenario round_one --out bots.json\n",
    1,
    -1,
};

static const char *scenario, *team, *effort, *level, *runs, *seed, *threads, *out, **settings;
static int as_json;

static struct poptOption options[] = {
    {"scenario", 0, POPT_ARG_STRING, &scenario, 0, "Which, if there are several", "ID"},
    {"team", 0, POPT_ARG_STRING, &team, 0, "Train only this team", "TEAM"},
    {"effort", 0, POPT_ARG_STRING, &effort, 0, "Multiplies the amount of training (default: 1)",
     "N"},
    LEVEL_OPTION(level),
    {"runs", 0, POPT_ARG_STRING, &runs, 0, "How many measure each pairing (default: 400)", "N"},
    {"seed", 0, POPT_ARG_STRING, &seed, 0, "The study's seed (default: 0)", "N"},
    SET_OPTION(settings),
    THREADS_OPTION(threads),
    {"out", 0, POPT_ARG_STRING, &out, 0, "Write the bots as a pack", "FILE"},
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print the result as JSON", NULL},
    POPT_TABLEEND,
};

static json_t *read_options(void)
{
    json_t *request = json_pack("{ss}", "kind", "learn");
    options_set_text(request, "scenario", scenario);
    options_set_text(request, "team", team);
    options_set_text(request, "player_level", level);
    if (effort)
        json_object_set_new(request, "effort",
                            json_real(options_number("--effort", effort, 0.001, 100)));
    options_set_whole(request, "runs", "--runs", runs, 8, 100000);
    options_set_seed(request, seed);
    options_set_overrides(request, settings);
    return request;
}

int command_learn(int argc, const char **argv)
{
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    const int thread_count = cli_threads(threads);
    json_auto_t *request = read_options();
    Packs packs;
    /* Minutes of training must not be lost to a slip in the path. */
    json_auto_t *result =
        packs_load(&packs, paths.items, paths.count) && (!out || bots_file_check(out))
            ? local_study_run(request, &packs, NULL, thread_count)
            : NULL;
    const bool done = result && (!out || bots_file_write(out, member_at(result, "pack.bots")));
    if (result)
        results_print(result, as_json ? TABLES_JSON : TABLES_TEXT, &packs);
    packs_free(&packs);
    return done ? EXIT_OK : EXIT_BAD_INPUT;
}
