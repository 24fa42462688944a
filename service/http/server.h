/* The HTTP server runs on libmicrohttpd, with a thread for each connection. */
#pragma once

#include "service/http/access.h"

typedef struct Server Server;

/* Takes over a listening socket. Gives null if libmicrohttpd cannot start. */
Server *server_start(Service *service, Access access, int listener);

/* Stops accepting connections, and refuses further requests. */
void server_turn_away(Server *server);

/* Gives unanswered requests some seconds, and frees the server. Stop the hub first. */
void server_stop(Server *server);
