/* Stored studies, and the finished chunks of those that are still running. */
#pragma once

#include "service/store/page.h"

/* Gives a new object with the `seed` and `outline` of a study's summary. */
json_t *study_outline(const json_t *request);

int64_t studies_add(Transaction *transaction, const json_t *summary, const json_t *request,
                    const json_t *plan);

/* Gives an unfinished study another plan, and drops the chunks of the old one. */
void studies_restart(Transaction *transaction, int64_t id, const json_t *summary,
                     const json_t *plan);

/* Stores a chunk's compressed report, unless the study has ended or has that chunk. */
void studies_add_chunk(Transaction *transaction, int64_t id, int64_t number, const Buffer *packed);

/* Stores a study's last summary and its result, and drops its chunks. The result is partial unless
 * the study is done, and may be null. */
void studies_end(Transaction *transaction, int64_t id, const json_t *summary, const json_t *result);

bool studies_delete(Transaction *transaction, int64_t id);

/* Each gives null if there is no such study. */
json_t *studies_summary(Transaction *transaction, int64_t id);
json_t *studies_request(Transaction *transaction, int64_t id);
json_t *studies_plan(Transaction *transaction, int64_t id);
json_t *studies_result(Transaction *transaction, int64_t id);

json_t *studies_list(Transaction *transaction, Page page);

/* Gives the id of the first unfinished study after `id`, or 0. */
int64_t studies_next_running(Transaction *transaction, int64_t id);

/* Queries a study's chunks in order. rows_json reads each from column 0. */
SqlRows studies_chunks(Transaction *transaction, int64_t id);

/* Gives the lowest number that none of the study's stored chunks has. */
int64_t studies_first_missing_chunk(Transaction *transaction, int64_t id);
