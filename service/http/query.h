/* The parameters of query strings. Each is declared once, and a route names those that it takes. */
#pragma once

#include "api/fields/reader.h"
#include "service/store/page.h"
#include "service/stream/client.h"

/* A parameter that the route takes has its default if it is not given. */
typedef struct Query {
    Page page;
    bool full, store, display;
    int64_t revision, keep;
    const char *before;
    double wait;

    const char *name, *encoding, *root;
    double fps, scale;
    const int *startup; /* An index in startup_rules, or null. */
    Names columns, bones, clips;

    StreamOptions stream;
    double heartbeat;
    const char *access_token;
} Query;

extern const Choice startup_rules[2];

/* Has a row for every parameter of every route. */
extern const Record query_record;

/* Reads `given`, which has an array of texts for each parameter. `names` has the parameters that
 * the route takes, separated by spaces. The query's texts are kept in `region`. */
bool query_read(const char *names, json_t *given, Query *query, Region *region, Problems *problems);
