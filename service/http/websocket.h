/* The opening handshake of RFC 6455. libmicrohttpd owns the port, and lends sockets to the hub. */
#pragma once

#include "service/http/request.h"

#include <microhttpd.h>

/* Gives a zeroed Reply if the request is a valid handshake. */
Reply websocket_check(const Request *request, const char *method, const char *http_version);

/* Gives the 101 response. Once it is sent, the hub takes over the request's channel. */
struct MHD_Response *websocket_accept(Request *request);
