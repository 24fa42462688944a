/* Runs a study on this process's threads, with a progress bar if standard error is a terminal. */
#pragma once

#include "service/cli/packs.h"

/* Gives a new result, or prints the cause and gives null. `file` has the request, or is null. */
json_t *local_study_run(const json_t *request, const Packs *packs, const SourceFile *file,
                        int threads);

/* Gives, in place of the result, a pack whose only scenario is one run of the study. */
json_t *local_study_replay(const json_t *request, const Packs *packs, const SourceFile *file,
                           int threads, int64_t point, int64_t run);
