/* Plain sockets, for requests that no HTTP library would leave as they are. */
#pragma once

#include "tests/service/support/instance.h"

/* Connects and sends the text. Gives the socket. */
int raw_send(const Instance *instance, const char *text);

/* The start of what has come, once something has; empty if the connection has ended. */
const char *raw_read(int socket);

/* The first lacks the empty line, so that more headers may follow. */
const char *raw_post_head(const char *path, long length);
const char *raw_get(const char *path);
const char *raw_handshake(const char *path);
