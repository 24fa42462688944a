#include "service/http/websocket.h"

#include <libwebsockets.h>
#include <string.h>

enum { KEY_LENGTH = 24, DIGEST_SIZE = 20 };

/* Sixteen bytes in Base64 are 22 digits and two marks of padding. */
static bool is_key(const char *key)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    return strspn(key, digits) == KEY_LENGTH - 2 && strcmp(key + KEY_LENGTH - 2, "==") == 0;
}

Reply websocket_check(const Request *request, const char *method, const char *http_version)
{
    const char *version = request_header(request, "Sec-WebSocket-Version");
    if (strcmp(method, "GET") != 0 || strcmp(http_version, MHD_HTTP_VERSION_1_0) == 0 ||
        !request_header_lists(request, "Upgrade", "websocket") ||
        !request_header_lists(request, "Connection", "upgrade") || !version ||
        strcmp(version, "13") != 0) {
        Reply refusal = reply_problem(MHD_HTTP_UPGRADE_REQUIRED, "this route is a WebSocket");
        reply_header(&refusal, "Upgrade", "websocket");
        reply_header(&refusal, "Sec-WebSocket-Version", "13");
        return refusal;
    }
    if (request_header_count(request, "Sec-WebSocket-Key") != 1 ||
        !is_key(request_header(request, "Sec-WebSocket-Key")))
        return reply_problem(MHD_HTTP_BAD_REQUEST, "Sec-WebSocket-Key is 16 bytes in Base64");
    return (Reply){0};
}

/* The connection's thread waits here until the stream ends. If another thread closed the
 * connection, libmicrohttpd 0.9.75 could free it in the middle of that call. */
static void hand_over(void *context, struct MHD_Connection *connection, void *exchange,
                      const char *early, size_t early_size, MHD_socket socket,
                      struct MHD_UpgradeResponseHandle *handle)
{
    (void)connection, (void)exchange, (void)early;
    Request *request = context;
    if (early_size == 0) {         /* A client must wait for the 101 before it sends. */
        peer_serve(request->peer); /* The hub finds stalled clients by pings. */
        hub_carry(request->service->hub, request->channel, socket);
        request->channel = NULL;
    }
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

struct MHD_Response *websocket_accept(Request *request)
{
    char text[64];
    unsigned char digest[DIGEST_SIZE];
    snprintf(text, sizeof text, "%.*s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", KEY_LENGTH,
             request_header(request, "Sec-WebSocket-Key"));
    lws_SHA1((const unsigned char *)text, strlen(text), digest);
    lws_b64_encode_string((const char *)digest, sizeof digest, text, sizeof text);

    struct MHD_Response *response = MHD_create_response_for_upgrade(hand_over, request);
    if (response) {
        MHD_add_response_header(response, "Upgrade", "websocket");
        MHD_add_response_header(response, "Sec-WebSocket-Accept", text);
    }
    return response;
}
