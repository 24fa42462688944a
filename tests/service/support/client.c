#include "tests/service/support/client.h"

#include <libwebsockets.h>

struct Client {
    struct lws_context *context;
    struct lws *wsi;
    lws_sorted_usec_list_t alarm;
    bool open, closed, late;
    int close_code;
    const char *outgoing;
    char *incoming;
    size_t incoming_size;
    json_t *messages, *hello;
};

static void receive(Client *client, const void *bytes, size_t size)
{
    client->incoming = realloc(client->incoming, client->incoming_size + size + 1); // NOLINT
    assert_non_null(client->incoming);
    memcpy(client->incoming + client->incoming_size, bytes, size);
    client->incoming_size += size;
    if (!lws_is_final_fragment(client->wsi))
        return;
    json_t *message = json_loadb(client->incoming, client->incoming_size, 0, NULL);
    assert_non_null(message);
    json_array_append_new(client->messages, message);
    client->incoming_size = 0;
}

static void transmit(Client *client)
{
    if (!client->outgoing)
        return;
    const char *padded = text_printf("%*s%s", (int)LWS_PRE, "", client->outgoing);
    lws_write(client->wsi, (unsigned char *)padded + LWS_PRE, strlen(client->outgoing),
              LWS_WRITE_TEXT);
    client->outgoing = NULL;
    lws_cancel_service(client->context);
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    Client *client = wsi ? lws_context_user(lws_get_context(wsi)) : NULL;
    const unsigned char *bytes = in;
    if (!client)
        return 0;
    if (reason == LWS_CALLBACK_CLIENT_ESTABLISHED)
        client->open = true;
    else if (reason == LWS_CALLBACK_CLIENT_RECEIVE)
        receive(client, in, size);
    else if (reason == LWS_CALLBACK_CLIENT_WRITEABLE)
        transmit(client);
    else if (reason == LWS_CALLBACK_WS_PEER_INITIATED_CLOSE && size >= 2)
        client->close_code = bytes[0] << 8 | bytes[1];
    else if (reason == LWS_CALLBACK_CLIENT_CLOSED || reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR)
        client->closed = true;
    return 0;
}

static void ring(lws_sorted_usec_list_t *alarm)
{
    Client *client = lws_container_of(alarm, Client, alarm);
    client->late = true;
    lws_cancel_service(client->context);
}

static void serve(Client *client)
{
    lws_sul_schedule(client->context, 0, &client->alarm, ring, 60 * LWS_US_PER_SEC);
    lws_service(client->context, 0);
    if (client->late)
        fail_msg("the WebSocket has been silent for a minute");
}

Client *client_open(const Instance *instance, const char *path)
{
    static const struct lws_protocols protocols[] = {{.name = "test", .callback = on_event}, {0}};
    Client *client = calloc(1, sizeof *client);
    assert_non_null(client);
    client->messages = json_array();
    unsetenv("http_proxy");
    lws_set_log_level(0, NULL);
    client->context =
        lws_create_context(&(struct lws_context_creation_info){.port = CONTEXT_PORT_NO_LISTEN,
                                                               .protocols = protocols,
                                                               .user = client,
                                                               .fd_limit_per_thread = 8,
                                                               .uid = -1,
                                                               .gid = -1});
    assert_non_null(client->context);
    lws_client_connect_via_info(&(struct lws_client_connect_info){.context = client->context,
                                                                  .address = "127.0.0.1",
                                                                  .host = "127.0.0.1",
                                                                  .port = instance->port,
                                                                  .path = path,
                                                                  .pwsi = &client->wsi});
    while (!client->open && !client->closed)
        serve(client);
    assert_true(client->open);
    return client;
}

Client *client_watch(const Instance *instance, const char *simulation, const char *query)
{
    Client *client = client_open(instance, text_printf("%s/stream?%s", simulation, query));
    client->hello = client_read(client);
    assert_has(client->hello, "{'type': 'hello'}");
    return client;
}

const json_t *client_hello(const Client *client)
{
    return client->hello;
}

void client_send(Client *client, const char *text)
{
    assert_false(client->closed);
    client->outgoing = requoted(text);
    lws_callback_on_writable(client->wsi);
    while (client->outgoing && !client->closed)
        serve(client);
}

json_t *client_read(Client *client)
{
    while (!json_array_size(client->messages) && !client->closed)
        serve(client);
    json_t *message = kept(json_incref(json_array_get(client->messages, 0)));
    json_array_remove(client->messages, 0);
    return message;
}

json_t *client_read_until(Client *client, const char *type)
{
    json_t *messages = kept(json_array());
    for (;;) {
        json_t *message = client_read(client);
        json_array_append(messages, message);
        if (strcmp(text_at(message, "type"), type) == 0)
            return messages;
    }
}

json_t *client_await(Client *client, const char *type)
{
    const json_t *messages = client_read_until(client, type);
    return json_array_get(messages, json_array_size(messages) - 1);
}

int client_close_code(Client *client)
{
    while (client_read(client))
        continue;
    return client->close_code;
}

void client_close(Client *client)
{
    lws_sul_schedule(client->context, 0, &client->alarm, NULL, LWS_SET_TIMER_USEC_CANCEL);
    lws_context_destroy(client->context);
    json_decref(client->messages);
    free(client->incoming);
    free(client);
}
