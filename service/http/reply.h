/* A route's reply. Errors are application/problem+json. */
#pragma once

#include "api/pack/library.h"
#include "service/base/budget.h"
#include "service/store/transaction.h"

enum { REPLY_HEADERS_MAX = 4 };

/* A zeroed Reply stands for no reply yet. */
typedef struct Reply {
    unsigned status;
    const char *type;
    Buffer body; /* A body with no capacity points at static bytes. */
    struct {
        const char *name;
        char *value;
    } headers[REPLY_HEADERS_MAX];
} Reply;

/* Each takes over the JSON or the buffer that it is given. */
Reply reply_json(unsigned status, json_t *value);
Reply reply_bytes(const char *type, Buffer body);
Reply reply_empty(void);
Reply reply_changed(json_t *changes, const Problems *problems); /* With the warnings. */

/* `members`, which may be null, are added to the problem and taken over. */
#define reply_problem(status, ...) reply_problem_with(status, NULL, __VA_ARGS__)
Reply reply_problem_with(unsigned status, json_t *members, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Gives 422 with an array of the API's Findings. */
Reply reply_findings(json_t *errors);

/* Gives 412 with the stored definition. `revision` is 0 if there is none. */
Reply reply_conflict(Transaction *transaction, Kind kind, const char *id, int64_t revision);

Reply reply_not_found(const char *noun, const char *id);
Reply reply_past_limit(Limit limit); /* 413, or 503 for a limit that passes. */
Reply reply_stopping(void);
Reply reply_still_running(void); /* 409, for a live simulation. */
Reply reply_spent(const Budget *budget);

/* `outcome` says what the failure has left behind. */
Reply reply_store_failure(StoreStatus status, const char *outcome);

/* Gives `reply` if the store succeeded, and otherwise frees it and gives the store's error. */
Reply reply_if_stored(StoreStatus status, Reply reply);

void reply_header(Reply *reply, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void reply_free(Reply *reply);
