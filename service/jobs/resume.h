/* Resumes a study that an earlier run of the service left unfinished. */
#pragma once

#include "api/study/study.h"
#include "service/store/store.h"

typedef struct OpenStudy {
    json_t *plan, *summary;
    Study *study;
    int64_t bytes; /* The memory that it takes. */
} OpenStudy;

/* The study goes on from its stored chunks. If those followed other rules, the study is planned
 * again and starts over. Every member is null if the study cannot go on: it is then stored as
 * failed, or left for the next start if the store cannot be written. */
OpenStudy resume_study(Store *store, int64_t id);
