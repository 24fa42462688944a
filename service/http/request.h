/* A request, as a route sees it. Each connection has its own thread, so a route may block. */
#pragma once

#include "api/pack/library.h"
#include "service/base/semaphore.h"
#include "service/http/peers.h"
#include "service/http/query.h"
#include "service/http/reply.h"
#include "service/http/service.h"

typedef struct Request {
    Service *service;
    bool token_required;
    Semaphore
        *turns; /* The route's queue, for a route that waits in it only after other waiting. */
    Semaphore *all_turns; /* The queues of all the routes. */
    struct MHD_Connection *connection;
    Peer *peer;
    char *host; /* From the target or the Host header. HTTP/1.0 may give none. */
    char *path; /* As it was sent. */
    Kind kind;  /* The path's {kind}. */
    char *id;   /* The path's {id}, decoded. */
    Query query;
    Buffer body;
    json_t *document; /* The body, once it is parsed. */
    Region region;    /* Holds the texts and lists that are read from the query and the body. */
    bool conditions_judged;
    Channel *channel; /* A WebSocket's channel, until the hub takes it over. */

    /* A request has failed once it has a refusal or an error among its problems, or its work is
     * stopped. */
    Reply refusal;
    Problems problems;
} Request;

void request_free(Request *request);

/* Gives null if the header is absent. */
const char *request_header(const Request *request, const char *name);
int request_header_count(const Request *request, const char *name);

/* Tells whether any line of a header lists the token, in either case, between its commas. */
bool request_header_lists(const Request *request, const char *name, const char *token);

/* Gives the page of a list whose keys are row numbers, and refuses any other `after`. */
Page request_numbered_page(Request *request);

/* Gives the path's {id} as a row number, or 0, which no row has. */
int64_t request_row(const Request *request);

/* Parses the body as JSON or YAML into `document`. Gives null, with a refusal, on bad syntax. */
json_t *request_document(Request *request);

/* Parses the body and reads it into the zeroed `target`. Gives false if the request has failed. */
bool request_read_body(Request *request, const Record *record, void *target);

bool request_failed(const Request *request);

/* Gives the refusal of a failed request, or else 422 with its errors. */
Reply request_failure(Request *request);

/* Keeps the reply as the refusal, unless there is one already. A zeroed Reply is no refusal. */
void request_refuse(Request *request, Reply refusal);

/* Ends a transaction. Gives false, with a refusal, if the store has failed. */
bool request_commit(Request *request, Transaction *transaction);

/* Ends a transaction that has made `changes` to the library, and tells the feed. Gives `changes`
 * back, or frees them and gives null if the request has failed. */
json_t *request_commit_changes(Request *request, Transaction *transaction, json_t *changes);

/* Ends a transaction, and answers with what it found, or with 404 for the path's {id}. */
Reply request_answer(Request *request, Transaction *transaction, json_t *found, const char *noun);

/* Ends a transaction that removed the path's {id} from a list, if it was `found`, and answers. */
Reply request_removed(Request *request, Transaction *transaction, bool found, const char *noun,
                      const char *list);
