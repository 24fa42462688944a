/* A study on this process's own threads, with a progress bar where standard error is a terminal. */
#pragma once

#include "service/cli/packs.h"

/* A new result; or null, having said why. `file` is where the request is from, or null. */
json_t *local_study_run(const json_t *request, const Packs *packs, const SourceFile *file,
                        int threads);

/* Likewise, but gives a pack whose only scenario is one run of the study, seed included. */
json_t *local_study_replay(const json_t *request, const Packs *packs, const SourceFile *file,
                           int threads, int64_t point, int64_t run);
