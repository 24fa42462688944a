/* What the commands share. A command has a file here, a line below and a row in main.c. */
#pragma once

#include <jansson.h>
#include <popt.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum ExitStatus {
    EXIT_OK,
    EXIT_BAD_INPUT, /* Also for a check that fails. */
    EXIT_BAD_USAGE,
} ExitStatus;

/* argv[0] is the command's name. */
int command_serve(int argc, const char **argv);
int command_worker(int argc, const char **argv);
int command_run(int argc, const char **argv);
int command_balance(int argc, const char **argv);
int command_learn(int argc, const char **argv);
int command_frames(int argc, const char **argv);
int command_validate(int argc, const char **argv);
int command_import(int argc, const char **argv);
int command_diff(int argc, const char **argv);
int command_combos(int argc, const char **argv);
int command_routes(int argc, const char **argv);

typedef struct Usage {
    const char *arguments; /* "PACK... [OPTION...]" */
    const char *about;
    const char *examples; /* Whole lines, each indented by two spaces. */
    int least, most;      /* The number of arguments besides options; `most` -1 for any. */
} Usage;

typedef struct Arguments {
    const char **items;
    int count;
} Arguments;

/* Reads the options into their variables, and gives the other arguments, which last until exit. It
 * adds --help. After --help or bad usage, it prints and exits. Keep the options' variables static,
 * since nothing frees their texts. */
Arguments cli_parse(int argc, const char **argv, const Usage *usage, struct poptOption *options);

/* Prints one line, even if a pack's text in it has line breaks. A URL loses its credentials. */
void cli_print_line(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints "spar COMMAND: ..." and a pointer to --help, and exits with EXIT_BAD_USAGE. */
_Noreturn void cli_bad_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints "spar COMMAND: ..." and gives EXIT_BAD_INPUT. */
int cli_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Calls cli_fail for each text of a list, which it takes over. Gives EXIT_OK for an empty list. */
int cli_fail_for(json_t *reasons);

/* Reads an option's text as a whole number in the range. Anything else is bad usage. */
int64_t cli_whole_number(const char *option, const char *text, int64_t low, int64_t high);

/* Gives the option's text, or else the environment variable unless that is empty, or else
 * `absent`. */
const char *cli_setting(const char *text, const char *variable, const char *absent);

/* Gives a repeated option's texts joined by commas, or else the environment variable, or else
 * "". */
const char *cli_list_setting(const char *const *texts, const char *variable);

#define THREADS_OPTION(variable)                                                                   \
    {                                                                                              \
        "threads", 0, POPT_ARG_STRING, &(variable), 0,                                             \
            "Threads for studies (default: one a core)", "N"                                       \
    }

#define NATS_CA_OPTION(variable)                                                                   \
    {                                                                                              \
        "nats-ca", 0, POPT_ARG_STRING, &(variable), 0,                                             \
            "Reach NATS by TLS, and trust these certificates", "FILE"                              \
    }

/* Reads --threads. A null text gives one thread for each processor. */
int cli_threads(const char *text);

/* Prints indented JSON on standard output. */
void cli_print_json(const json_t *value);
