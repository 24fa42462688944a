/* HTTP/1.1 (RFC 9112) and WebSockets (RFC 6455), byte by byte. */
#include "tests/service/support/client.h"
#include "tests/service/support/raw.h"

#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CONTINUATION = 0, TEXT = 1, CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80, MASKED = 0x80 };

#define STEP "{\"type\": \"step\"}"
#define UPGRADE "Host: localhost\r\nSec-WebSocket-Version: 13\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define WANTED "Connection: Upgrade\r\nUpgrade: websocket\r\n"

typedef struct StatusCase {
    const char *head;
    int status;
} StatusCase;

static void assert_statuses(const Instance *spar, const StatusCase *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const int socket = raw_send(spar, text_printf("%s\r\n", cases[i].head));
        const char *reply = raw_read(socket);
        if (strtol(reply + strcspn(reply, " "), NULL, 10) != cases[i].status)
            fail_msg("%s\nshould get %d, not\n%s", cases[i].head, cases[i].status, reply);
        close(socket);
    }
}

static void a_target_in_absolute_form_names_the_host(void **state)
{
    static const StatusCase cases[] = {
        {"GET http://localhost:1/v1/skills/slash HTTP/1.1\r\nHost: localhost\r\n", 200},
        {"GET HTTPS://[::1]/v1/skills?limit=1 HTTP/1.1\r\nHost: other.example\r\n", 200},
        {"GET http://localhost/v1/skills?limit=x HTTP/1.1\r\nHost: localhost\r\n", 400},
        {"GET http://other.example/v1/skills HTTP/1.1\r\nHost: localhost\r\n", 403},
        {"GET http://localhost/v1/skills HTTP/1.1\r\nHost: other.example\r\n"
         "Origin: http://other.example\r\n",
         403},
        {"DELETE http://localhost HTTP/1.1\r\nHost: localhost\r\n", 405},
        {"GET http://localhost/v1/feed HTTP/1.1\r\n" UPGRADE KEY WANTED, 101},
        {"GET http://me:hunter2@localhost/healthz HTTP/1.1\r\nHost: localhost\r\n", 400},
        {"GET ftp://localhost/healthz HTTP/1.1\r\nHost: localhost\r\n", 400},
        {"GET http:///healthz HTTP/1.1\r\nHost: localhost\r\n", 400},
        {"GET /healthz?next=http://other.example/ HTTP/1.1\r\nHost: localhost\r\n", 200},
    };
    const Instance *spar = *state;
    assert_statuses(spar, cases, sizeof cases / sizeof *cases);
    process_await(&spar->process, "GET /healthz 200");
    assert_null(strstr(file_read(spar->process.log, NULL), "hunter2"));
}

static void an_ambiguous_request_is_refused(void **state)
{
    static const StatusCase cases[] = {
        {"GET /healthz HTTP/1.0\r\n", 200},
        {"GET /healthz HTTP/1.1\r\n", 400},
        {"GET /healthz HTTP/1.1\r\nHost: localhost\r\nhost: other.example\r\n", 400},
        {"GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\nContent-Length: 5\r\n",
         400},
        {"GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5\r\n"
         "Transfer-Encoding: chunked\r\n\r\n0\r\n",
         400},
    };
    assert_statuses(*state, cases, sizeof cases / sizeof *cases);
}

static void only_a_whole_handshake_is_upgraded(void **state)
{
    static const StatusCase cases[] = {
        {"GET /v1/feed HTTP/1.1\r\n" UPGRADE KEY
         "Connection: keep-alive\r\nConnection: te, UPGRADE\r\nUpgrade: h2c, WebSocket\r\n",
         101},
        {"HEAD /v1/feed HTTP/1.1\r\n" UPGRADE KEY WANTED, 426},
        {"GET /v1/feed HTTP/1.0\r\n" UPGRADE KEY WANTED, 426},
        {"GET /v1/feed HTTP/1.1\r\n" UPGRADE KEY "Connection: Upgrade\r\nUpgrade: websockets\r\n",
         426},
        {"GET /v1/feed HTTP/1.1\r\n" UPGRADE KEY "Connection: no-upgrade\r\nUpgrade: websocket\r\n",
         426},
        {"GET /v1/feed HTTP/1.1\r\n" UPGRADE WANTED, 400},
        {"GET /v1/feed HTTP/1.1\r\n" UPGRADE KEY KEY WANTED, 400},
        {"GET /v1/feed HTTP/1.1\r\n" UPGRADE WANTED
         "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ!!\r\n",
         400},
    };
    assert_statuses(*state, cases, sizeof cases / sizeof *cases);
}

/* Frames to send in one write. */
typedef struct Wire {
    unsigned char bytes[8192];
    size_t size;
} Wire;

/* `first` is the frame's first byte. */
static void add_frame(Wire *wire, int first, const char *payload)
{
    static const unsigned char key[] = {0x37, 0xFA, 0x21, 0x3D};
    const size_t size = strlen(payload);
    unsigned char *at = wire->bytes + wire->size;
    *at++ = (unsigned char)first;
    *at++ = MASKED | (size < 126 ? size : 126);
    if (size >= 126) {
        *at++ = size >> 8;
        *at++ = size & 0xFF;
    }
    at = mempcpy(at, key, sizeof key);
    for (size_t i = 0; i < size; i++)
        *at++ = (unsigned char)payload[i] ^ key[i % sizeof key];
    wire->size = (size_t)(at - wire->bytes);
}

static void send_bytes(int socket, const void *bytes, size_t size)
{
    assert_int_equal(send(socket, bytes, size, MSG_NOSIGNAL), size);
}

static void receive_bytes(int socket, void *bytes, size_t size)
{
    assert_true(size == 0 || recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size);
}

/* Gives the payload of the next frame, which must be whole and of that opcode. */
static const char *expect_frame(int socket, int opcode)
{
    unsigned char header[4] = {0};
    receive_bytes(socket, header, 2);
    assert_int_equal(header[0], FINAL | opcode);
    assert_in_range(header[1], 0, 126);
    receive_bytes(socket, header + 2, header[1] == 126 ? 2 : 0);
    const int size = header[1] == 126 ? header[2] << 8 | header[3] : header[1];
    char *payload = (char *)text_printf("%*s", size, "");
    receive_bytes(socket, payload, (size_t)size);
    return payload;
}

static int open_paused(const Instance *spar, const char *simulation)
{
    const int socket =
        raw_send(spar, raw_handshake(text_printf("%s/stream?paused=true", simulation)));
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60},
               sizeof(struct timeval));
    char head[1024] = "";
    for (size_t size = 0; !strstr(head, "\r\n\r\n"); size++)
        receive_bytes(socket, head + size, 1);
    assert_contains(head, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    assert_contains(expect_frame(socket, TEXT), "\"hello\"");
    return socket;
}

static int open_paused_stream(const Instance *spar)
{
    return open_paused(spar, instance_simulate(spar, "{'scenario': 'one_slash'}"));
}

static void expect_close(int socket, int status)
{
    const unsigned char *payload = (const unsigned char *)expect_frame(socket, CLOSE);
    assert_int_equal(payload[0] << 8 | payload[1], status);
    shutdown(socket, SHUT_WR);
    assert_string_equal(raw_read(socket), "");
    close(socket);
}

static void every_ping_gets_its_pong(void **state)
{
    const int socket = open_paused_stream(*state);
    const char *const pings[] = {"one", "", "\xFF\xFE", text_printf("%125s", "long")};
    Wire wire = {0};
    for (int i = 0; i < 40; i++)
        add_frame(&wire, FINAL | PING, pings[i % 4]);
    add_frame(&wire, FINAL | CLOSE,
              "\x03\xE8"
              "bye");
    send_bytes(socket, wire.bytes, wire.size);
    for (int i = 0; i < 40; i++)
        assert_string_equal(expect_frame(socket, PONG), pings[i % 4]);
    expect_close(socket, 1000);
}

static void a_command_may_come_in_any_pieces(void **state)
{
    const int socket = open_paused_stream(*state);
    Wire wire = {0};
    add_frame(&wire, TEXT, "{\"type\":");
    add_frame(&wire, FINAL | PING, "between");
    add_frame(&wire, CONTINUATION, text_printf("%200s", ""));
    add_frame(&wire, FINAL | PONG, "unasked \xFF");
    add_frame(&wire, CONTINUATION, "\"step\"}");
    add_frame(&wire, FINAL | CONTINUATION, "");
    for (size_t i = 0; i < wire.size; i++) {
        send_bytes(socket, wire.bytes + i, 1);
        usleep(200);
    }
    assert_string_equal(expect_frame(socket, PONG), "between");
    assert_contains(expect_frame(socket, TEXT), "\"tick\":0,");

    wire.size = 0;
    add_frame(&wire, FINAL | TEXT, text_printf("%4096s", STEP));
    send_bytes(socket, wire.bytes, wire.size);
    assert_contains(expect_frame(socket, TEXT), "\"tick\":1,");
    close(socket);
}

static void an_unmasked_frame_is_not_obeyed(void **state)
{
    static const char *const frames[] = {("\x81\x10" STEP), "\x89\x02hi", "\x8A\x02hi",
                                         "\x88\x02\x03\xE8"};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        const int socket = open_paused_stream(*state);
        send_bytes(socket, frames[i], strlen(frames[i]));
        expect_close(socket, 1002);
    }
}

static void a_bad_frame_closes_the_stream_with_its_status(void **state)
{
    const struct {
        const char *payload;
        int first, status;
    } cases[] = {
        {STEP, FINAL | 0x40 | TEXT, 1002}, /* A reserved bit. */
        {STEP, FINAL | 3, 1002},           /* A reserved opcode. */
        {STEP, FINAL | CONTINUATION, 1002},
        {"", PING, 1002},
        {text_printf("%126s", ""), FINAL | PING, 1002},
        {"\x03", FINAL | CLOSE, 1002},
        {"\x03\xED", FINAL | CLOSE, 1002}, /* 1005 is never sent. */
        {"\"\xC0\xAF\"", FINAL | TEXT, 1007},
        {"\"\xE2\x82", FINAL | TEXT, 1007},
        {text_printf("%4097s", STEP), FINAL | TEXT, 1009},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int socket = open_paused_stream(*state);
        Wire wire = {0};
        add_frame(&wire, cases[i].first, cases[i].payload);
        add_frame(&wire, FINAL | TEXT, STEP);
        send_bytes(socket, wire.bytes, wire.size);
        expect_close(socket, cases[i].status);
    }

    const int socket = open_paused_stream(*state);
    Wire wire = {0};
    add_frame(&wire, TEXT, "\"\xE2\x82");
    add_frame(&wire, FINAL | CONTINUATION, "");
    send_bytes(socket, wire.bytes, wire.size);
    expect_close(socket, 1007);
}

static void commands_sent_just_before_a_reset_are_obeyed(void **state)
{
    const Instance *spar = *state;
    const char *simulation = instance_simulate(spar, "{'scenario': 'standoff', 'live': true}");
    const int socket = open_paused(spar, simulation);
    Client *watcher = client_watch(spar, simulation, "watch=true");
    Wire wire = {0};
    add_frame(&wire, FINAL | TEXT, requoted("{'type': 'input', 'actor': 'a', 'cast': 'slash'}"));
    add_frame(&wire, FINAL | TEXT, requoted("{'type': 'step', 'ticks': 13}"));

    /* The service stands still, so that it finds the commands and the reset together. */
    kill(spar->process.id, SIGSTOP);
    waitpid(spar->process.id, NULL, WUNTRACED);
    send_bytes(socket, wire.bytes, wire.size);
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
               sizeof(struct linger));
    close(socket);
    kill(spar->process.id, SIGCONT);

    for (int tick = 0; tick < 12; tick++)
        client_await(watcher, "tick");
    assert_has(client_read(watcher), "{'tick': 12, 'actors': [{}, {'hp': 260}]}");
    client_close(watcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_in_absolute_form_names_the_host),
        cmocka_unit_test(an_ambiguous_request_is_refused),
        cmocka_unit_test(only_a_whole_handshake_is_upgraded),
        cmocka_unit_test(every_ping_gets_its_pong),
        cmocka_unit_test(a_command_may_come_in_any_pieces),
        cmocka_unit_test(an_unmasked_frame_is_not_obeyed),
        cmocka_unit_test(a_bad_frame_closes_the_stream_with_its_status),
        cmocka_unit_test(commands_sent_just_before_a_reset_are_obeyed),
    };
    return cmocka_run_group_tests(tests, instance_set_up, instance_tear_down);
}
