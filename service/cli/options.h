/* Builds the request of a run or a study from options, and reports its problems. */
#pragma once

#include "service/cli/packs.h"

#include <popt.h>

/* popt fills the variable of --set with a list that ends with null. */
#define SET_OPTION(variable)                                                                       \
    {                                                                                              \
        "set", 0, POPT_ARG_ARGV, &(variable), 0, "Override a field; may be repeated",              \
            "POINTER=VALUE"                                                                        \
    }

#define TARGET_ERROR_OPTION(variable)                                                              \
    {                                                                                              \
        "target-error", 0, POPT_ARG_STRING, &(variable), 0,                                        \
            "In place of --runs: run until rates are this exact, such as 1%", "SHARE"              \
    }

#define LEVEL_OPTION(variable)                                                                     \
    {                                                                                              \
        "player-level", 0, POPT_ARG_STRING, &(variable), 0, "beginner, average or expert", "LEVEL" \
    }

/* Each does nothing where the option's text is null, and exits on bad usage. */
void options_set_text(json_t *request, const char *field, const char *text);
void options_set_whole(json_t *request, const char *field, const char *option, const char *text,
                       int64_t low, int64_t high);
void options_set_seed(json_t *request, const char *text);
void options_set_runs(json_t *request, const char *runs, const char *target_error);
void options_set_overrides(json_t *request, const char *const *settings);

/* Reads a share such as "0.05" or "5%". */
double options_share(const char *option, const char *text);
double options_number(const char *option, const char *text, double low, double high);

/* These print a request's errors or its warnings. Each is placed in a pack, in the study's `file`
 * (which may be null), or at an option. options_refuse gives EXIT_BAD_INPUT. */
int options_refuse(const Problems *problems, const Packs *packs, const SourceFile *file);
void options_warn(const Problems *problems, const Packs *packs, const SourceFile *file);
