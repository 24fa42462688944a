/* Taking up a study that an earlier start of the service left unfinished. */
#pragma once

#include "api/study/study.h"
#include "service/store/store.h"

typedef struct ResumedStudy {
    json_t *plan, *summary;
    Study *study;
} ResumedStudy;

/* The study goes on from its stored chunks. If those followed other rules, it is planned again and
 * starts from nothing. All is null if it cannot go on: it is then stored as failed, or left for the
 * next start if the store cannot be written. */
ResumedStudy resume_study(Store *store, int64_t id);
