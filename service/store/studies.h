/* Stored studies, and the finished chunks of those that are still running. */
#pragma once

#include "service/store/page.h"

/* A new object of the members of a summary that tell a study from others: `seed` and `outline`. */
json_t *study_outline(const json_t *request);

int64_t studies_add(Transaction *transaction, const json_t *summary, const json_t *request,
                    const json_t *plan);

/* Gives an unfinished study another plan, and drops the chunks of the old one. */
void studies_restart(Transaction *transaction, int64_t id, const json_t *summary,
                     const json_t *plan);

/* Does nothing if the study has ended, or has that chunk. */
void studies_add_chunk(Transaction *transaction, int64_t id, int64_t number, const Buffer *packed);

/* Keeps its last summary and its result in place of its chunks. The result is partial unless the
 * study is done, and may be null. */
void studies_end(Transaction *transaction, int64_t id, const json_t *summary, const json_t *result);

bool studies_delete(Transaction *transaction, int64_t id);

/* Each gives null where there is none. */
json_t *studies_summary(Transaction *transaction, int64_t id);
json_t *studies_request(Transaction *transaction, int64_t id);
json_t *studies_plan(Transaction *transaction, int64_t id);
json_t *studies_result(Transaction *transaction, int64_t id);

json_t *studies_list(Transaction *transaction, Page page);

/* The first after `id` that has not ended, or 0. */
int64_t studies_next_running(Transaction *transaction, int64_t id);

/* A study's chunks in order; rows_compressed_json reads each from column 0. */
SqlRows studies_chunks(Transaction *transaction, int64_t id);
