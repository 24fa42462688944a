#include "core/base/suggest.h"
#include "core/include/spar/spar.h"
#include "service/base/budget.h"
#include "service/base/process.h"
#include "service/base/terminal.h"
#include "service/cli/cli.h"
#include "service/import/isolated.h"

#include <errno.h>
#include <string.h>

typedef struct Subcommand {
    const char *name;
    int (*run)(int argc, const char **argv);
    const char *summary;
} Subcommand;

static const Subcommand commands[] = {
    {"serve", command_serve, "Serve the API, the streams and the viewer"},
    {"run", command_run, "Run one fight"},
    {"balance", command_balance, "Run many fights: who wins, why, and what to change"},
    {"learn", command_learn, "Train bots: what beats this, and who is favoured"},
    {"frames", command_frames, "Measure every skill's frame data"},
    {"diff", command_diff, "Review what a change does to the game"},
    {"combos", command_combos, "Search for a character's combos and infinites"},
    {"routes", command_routes, "Measure the gap of each route from one skill to another"},
    {"validate", command_validate, "Check packs, and print every error with its place"},
    {"import", command_import, "Make a pack from a frame-data table or an animation"},
    {"worker", command_worker, "Run studies' work for a service"},
    {NULL, NULL, NULL},
};

static void print_help(FILE *out)
{
    fputs("Spar simulates combat, frame by frame, to help you design and balance it.\n\n"
          "Usage: spar COMMAND [ARGUMENT...]\n\n",
          out);
    for (const Subcommand *command = commands; command->name; command++)
        fprintf(out, "  %-10s%s\n", command->name, command->summary);
    fputs("\n'spar COMMAND --help' has a command's options, and 'spar --version' the version.\n\n"
          "Example:\n"
          "  spar balance examples/starter --scenario duel --runs 10000\n",
          out);
}

static int dispatch(int argc, const char **argv)
{
    const char *name = argv[0];
    for (const Subcommand *command = commands; command->name; command++)
        if (strcmp(name, command->name) == 0)
            return command->run(argc, argv);
    if (strcmp(name, MODEL_READER_COMMAND) == 0)
        import_for_parent(argc, argv);
    if (strcmp(name, "--version") == 0) {
        puts("spar " SPAR_VERSION);
        return EXIT_OK;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(stdout);
        return EXIT_OK;
    }
    Suggestion nearest = {.given = name};
    for (const Subcommand *command = commands; command->name; command++)
        suggestion_offer(&nearest, command->name);
    if (nearest.best)
        cli_bad_usage("there is no command \"%s\"; did you mean \"%s\"?", name, nearest.best);
    cli_bad_usage("there is no command \"%s\"", name);
}

int main(int argc, const char **argv)
{
    terminal_guard();
    signals_end_first_process();
    budgets_enforce();
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail("cannot write the output: %s", strerror(errno));
    return status;
}
