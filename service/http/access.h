/* Who may use the service: the token, and the guards against pages from other sites. */
#pragma once

#include "service/http/routes.h"

typedef struct Access {
    const char *token;   /* Null if no token is needed. */
    const char *origins; /* The allowed origins, separated by commas. */
    const char *host;    /* The --host option, as it was given. */
    bool loopback;
} Access;

/* Gives the start of the first entry that is not an origin, or null if all are. */
const char *access_bad_origin(const char *origins);

/* Each gives a zeroed Reply if the request may go on. */
Reply access_check_site(const Access *access, const Request *request);
Reply access_check_token(const Access *access, const Request *request, const Route *route);

/* Gives the request's Origin header if that origin is allowed, and otherwise null. */
const char *access_allowed_origin(const Access *access, const Request *request);
