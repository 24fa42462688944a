/* A request, as a route sees it. Each connection has a thread, so a route may wait. */
#pragma once

#include "api/pack/library.h"
#include "service/base/semaphore.h"
#include "service/http/peers.h"
#include "service/http/reply.h"
#include "service/http/service.h"
#include "service/store/page.h"

typedef struct Request {
    Service *service;
    bool token_required;
    Semaphore *loading; /* That of ROUTE_LOADS, which always has room to wait. */
    struct MHD_Connection *connection;
    Peer *peer;
    char *path;    /* As it was sent. */
    Kind kind;     /* The path's {kind}. */
    char *id;      /* The path's {id}, decoded. */
    json_t *query; /* Each parameter's values, in an array. */
    Buffer body;
    Budget budget;
    Channel *channel; /* Until the hub has it. */

    /* The functions below that can find a fault put the first here. */
    Reply refusal;
    Problems problems;
    json_t *document;
} Request;

void request_free(Request *request);

/* Null where it is absent. */
const char *request_header(const Request *request, const char *name);
const char *request_text(const Request *request, const char *parameter);

bool request_flag(Request *request, const char *parameter, bool absent);
double request_number(Request *request, const char *parameter, double absent, double low,
                      double high);
int64_t request_whole_number(Request *request, const char *parameter, int64_t absent, int64_t low,
                             int64_t high);
Page request_page(Request *request);
Page request_numbered_page(Request *request); /* Of a list whose keys are numbers. */

/* The path's {id} as a row's number; 0, which no row has, if it is none. */
int64_t request_row(const Request *request);
int64_t row_named(const char *id);

/* The body, as JSON or YAML. The request keeps it. */
json_t *request_document(Request *request);

/* Likewise, for an object. A member that is not among the names, which spaces separate, is added
 * to `problems`; null allows any. */
json_t *request_object(Request *request, const char *members);

/* The same check, of the value at a pointer into the body. False if it is no object. */
bool request_check_object(Request *request, const json_t *value, const char *at,
                          const char *members);

/* Adds an error at a member of the body. `detail` follows the member's name. */
void request_complain(Request *request, const char *field, const char *detail);

/* A member of the body that is a whole number from 0; 0 where it is absent. */
int64_t request_index(Request *request, const char *field, bool required);

/* The stored library, or an empty one if the body has "library": false. It takes that member out
 * of the body, so the code that reads the rest need not know it. */
Library request_library(Request *request, Transaction *transaction);

/* Whether there is a refusal, or an error among the problems; and the reply for that. */
bool request_failed(const Request *request);
Reply request_failure(Request *request);

/* Keeps the reply as the refusal, unless there is one. */
void request_refuse(Request *request, Reply refusal);

/* Ends a transaction. False, with a refusal, if it failed. */
bool request_commit(Request *request, Transaction *transaction);

/* Ends a transaction, and answers with what it found, or with 404 for the path's {id}. */
Reply request_answer(Request *request, Transaction *transaction, json_t *found, const char *noun);

/* Ends a transaction that removed the path's {id} from a list, if it was `found`, and answers. */
Reply request_removed(Request *request, Transaction *transaction, bool found, const char *noun,
                      const char *list);

/* Whether a name is in a list that spaces separate. */
bool names_have(const char *names, const char *name);
