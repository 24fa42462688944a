/* The intake reads a client's socket, and passes whole frames to libwebsockets one at a time.
 *
 * Left to read by itself, libwebsockets 4 obeys unmasked frames, drops each ping that arrives while
 * a pong is owed, and refuses a pong that is not UTF-8. It tells its user of none of these, so the
 * intake looks at each frame's header first. libwebsockets still decodes the frames and answers
 * them. */
#pragma once

#include "service/base/buffer.h"

#include <stdbool.h>

struct lws;

enum { COMMAND_BYTES_MAX = 4096 };

typedef struct Intake {
    int socket;
    Buffer bytes; /* What has been read. It has been passed on up to `at`. */
    size_t at;
} Intake;

typedef enum FrameKind {
    FRAME_INCOMPLETE,
    FRAME_PLAIN,
    FRAME_PING,
    FRAME_PONG,
    FRAME_CLOSE,
    FRAME_UNMASKED,
    FRAME_BAD_LENGTH, /* A control frame of a length that RFC 6455 does not allow. */
    FRAME_TOO_LARGE,  /* It has more than COMMAND_BYTES_MAX. */
} FrameKind;

typedef struct ClientFrame {
    FrameKind kind;
    size_t size; /* With its header. */
} ClientFrame;

/* Reads what has arrived, without waiting. Gives false once the client has gone. */
bool intake_read(Intake *intake);

ClientFrame intake_next(const Intake *intake);

void intake_skip(Intake *intake, ClientFrame frame);

/* Has libwebsockets handle the next frame. Call it outside this WebSocket's callbacks. Those must
 * set
 * `*wsi` to null if it is destroyed. Gives false if the connection cannot go on. */
bool intake_pass(Intake *intake, ClientFrame frame, struct lws *const *wsi);
