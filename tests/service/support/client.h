/* A WebSocket client, on libwebsockets. It reads only while a test waits on it. */
#pragma once

#include "tests/service/support/instance.h"

/* Headers for a handshake that is to be refused. */
#define HANDSHAKE                                                                                  \
    "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",                      \
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ=="

typedef struct Client Client;

Client *client_open(const Instance *instance, const char *path);

/* Opens a simulation's stream with a query, and reads its `hello`. */
Client *client_watch(const Instance *instance, const char *simulation, const char *query);
const json_t *client_hello(const Client *client);

/* The text is requoted. */
void client_send(Client *client, const char *text);

/* The next message; null once the service has closed the socket. */
json_t *client_read(Client *client);

/* The next message of that type, and an array of all up to and with it. */
json_t *client_await(Client *client, const char *type);
json_t *client_read_until(Client *client, const char *type);

/* Reads to the end, and gives the code that the service closed with. */
int client_close_code(Client *client);

void client_close(Client *client);
