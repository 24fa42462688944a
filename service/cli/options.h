/* A run's or a study's request, put together from options and perhaps a file. */
#pragma once

#include "service/cli/packs.h"

#include <popt.h>

/* For --set. popt fills it with a list that ends with null. */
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

/* Each does nothing where the option's text is null, and exits on bad usage. */
void options_set_text(json_t *request, const char *field, const char *text);
void options_set_whole(json_t *request, const char *field, const char *option, const char *text,
                       int64_t low, int64_t high);
void options_set_seed(json_t *request, const char *text);
void options_set_runs(json_t *request, const char *runs, const char *target_error);
void options_set_overrides(json_t *request, const char *const *settings);

/* A share, from "0.05" or "5%". */
double options_share(const char *option, const char *text);

/* Prints errors whose pointers lead into the packs or into the request: that is, into `file` (which
 * may be null) or to an option. Gives EXIT_BAD_INPUT. */
int options_refuse(const Problems *problems, const Packs *packs, const SourceFile *file);
/* Likewise for warnings. */
void options_warn(const Problems *problems, const Packs *packs, const SourceFile *file);
