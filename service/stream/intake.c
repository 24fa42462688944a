#include "service/stream/intake.h"

#include <errno.h>
#include <fcntl.h>
#include <libwebsockets.h>

/* The layout of a frame's header, from section 5.2 of RFC 6455. */
enum {
    OPCODE_BITS = 0x0F,
    OPCODE_CLOSE = 8, /* This and all higher opcodes are control frames. */
    OPCODE_PING = 9,
    WHOLE_PONG = 0x8A, /* With the final bit, and no reserved one. */
    MASK_BIT = 0x80,
    LENGTH_IN_2_BYTES = 126,
    LENGTH_IN_8_BYTES = 127,
    MASKING_KEY_BYTES = 4,
};

bool intake_read(Intake *intake)
{
    char arrived[COMMAND_BYTES_MAX];
    const ssize_t size = recv(intake->socket, arrived, sizeof arrived, MSG_DONTWAIT);
    if (size <= 0)
        return size < 0 && (errno == EAGAIN || errno == EINTR);

    Buffer *bytes = &intake->bytes;
    if (intake->at > 0)
        memmove(bytes->bytes, bytes->bytes + intake->at, bytes->size - intake->at);
    bytes->size -= intake->at;
    intake->at = 0;
    buffer_add(bytes, arrived, (size_t)size);
    return true;
}

ClientFrame intake_next(const Intake *intake)
{
    const size_t arrived = intake->bytes.size - intake->at;
    if (arrived < 2)
        return (ClientFrame){.kind = FRAME_INCOMPLETE};
    const unsigned char *header = (const unsigned char *)intake->bytes.bytes + intake->at;
    const int opcode = header[0] & OPCODE_BITS, mark = header[1] & ~MASK_BIT;
    if (!(header[1] & MASK_BIT))
        return (ClientFrame){.kind = FRAME_UNMASKED};
    if ((opcode >= OPCODE_CLOSE && mark >= LENGTH_IN_2_BYTES) ||
        (opcode == OPCODE_CLOSE && mark == 1))
        return (ClientFrame){.kind = FRAME_BAD_LENGTH};

    const size_t length_end = mark == LENGTH_IN_8_BYTES ? 10 : mark == LENGTH_IN_2_BYTES ? 4 : 2;
    if (arrived < length_end)
        return (ClientFrame){.kind = FRAME_INCOMPLETE};
    uint64_t length = mark < LENGTH_IN_2_BYTES ? (uint64_t)mark : 0;
    for (size_t i = 2; i < length_end; i++)
        length = length << 8 | header[i];
    if (length > COMMAND_BYTES_MAX)
        return (ClientFrame){.kind = FRAME_TOO_LARGE};

    const size_t size = length_end + MASKING_KEY_BYTES + length;
    if (arrived < size)
        return (ClientFrame){.kind = FRAME_INCOMPLETE};
    if (header[0] == WHOLE_PONG)
        return (ClientFrame){FRAME_PONG, size};
    if (opcode == OPCODE_CLOSE)
        return (ClientFrame){FRAME_CLOSE, size};
    return (ClientFrame){opcode == OPCODE_PING ? FRAME_PING : FRAME_PLAIN, size};
}

void intake_skip(Intake *intake, ClientFrame frame)
{
    intake->at += frame.size;
}

static bool is_shut_down(int socket)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLRDHUP}, 1, 0) > 0;
}

/* libwebsockets reads only from its descriptor. So for one read, that descriptor is a socket pair
 * that holds the frame. Messages still go straight to the client, at no extra cost. */
bool intake_pass(Intake *intake, ClientFrame frame, struct lws *const *wsi)
{
    const int descriptor = lws_get_socket_fd(*wsi);
    const char *bytes = intake->bytes.bytes + intake->at;
    intake_skip(intake, frame);
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) != 0)
        return false;

    bool passed = write(pair[0], bytes, frame.size) == (ssize_t)frame.size &&
                  dup3(pair[1], descriptor, O_CLOEXEC) >= 0;
    if (passed) {
        lws_rx_flow_control(*wsi, true);
        lws_service_fd(lws_get_context(*wsi), &(struct pollfd){descriptor, POLLIN, POLLIN});
    }
    if (passed && *wsi) {
        /* After refusing a frame, it reads the client's answer to its close frame by itself. */
        lws_rx_flow_control(*wsi, lws_get_close_length(*wsi) > 0);
        passed = dup3(intake->socket, descriptor, O_CLOEXEC) >= 0 && !is_shut_down(pair[0]);
    }
    close(pair[0]);
    close(pair[1]);
    return passed;
}
