/* HTTP, by libmicrohttpd, with a thread for each connection. */
#pragma once

#include "service/http/access.h"

typedef struct Server Server;

/* Takes over a listening socket. Null if libmicrohttpd cannot start. */
Server *server_start(Service *service, Access access, int listener);

/* Takes no more requests. */
void server_turn_away(Server *server);

/* After the hub has stopped. It gives the requests under way some seconds to be answered. */
void server_stop(Server *server);
