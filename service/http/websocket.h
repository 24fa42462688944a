/* The opening handshake of RFC 6455. libmicrohttpd owns the port, and lends the socket to the hub.
 */
#pragma once

#include "service/http/request.h"

#include <microhttpd.h>

/* A zeroed Reply if the request is a handshake. */
Reply websocket_check(const Request *request);

/* The 101. Once that is sent, the hub takes over the request's channel. */
struct MHD_Response *websocket_accept(Request *request);
