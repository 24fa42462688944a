/* Who may use the service: the token, and the guards against pages from other sites. */
#pragma once

#include "service/http/routes.h"

typedef struct Access {
    const char *token;   /* Null for none. */
    const char *origins; /* Those that are allowed, separated by commas. */
    const char *host;    /* What it listens on, as it was given. */
    bool loopback;
} Access;

/* Null if it is a list of origins, else where the first that is not one starts. */
const char *access_bad_origin(const char *origins);

/* Each gives a zeroed Reply if the request may go on. */
Reply access_check_site(const Access *access, const Request *request);
Reply access_check_token(const Access *access, const Request *request, const Route *route);

/* The request's Origin, if that is on the list. */
const char *access_allowed_origin(const Access *access, const Request *request);
