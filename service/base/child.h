/* Runs work that may crash, or that cannot be stopped, in a second process of this program.
 *
 * The two exchange messages over a socket. While the parent waits for one, the child's time and
 * memory count toward the waiting thread's budget, and the child is ended once that is spent. */
#pragma once

#include "service/base/buffer.h"

#include <sys/types.h>

/* The system holds the child to these, with or without a budget. */
typedef struct ChildLimits {
    int64_t seconds, bytes;
} ChildLimits;

/* One end of the conversation. In the child, only `socket` is set. */
typedef struct Child {
    int socket;
    pid_t pid;
    ChildLimits limits;
    double cpu_seconds; /* What has been charged so far. */
    int64_t held_bytes;
    double active_at; /* When it last used the processor, by clock_now. */
    bool stalled;
} Child;

typedef enum ChildEnd { CHILD_CRASHED, CHILD_OUT_OF_TIME, CHILD_OUT_OF_MEMORY } ChildEnd;

/* Starts `spar COMMAND SECONDS BYTES`. Gives 0, or else an errno. */
int child_start(Child *child, const char *command, ChildLimits limits);

/* Ends the child. If it had not given its answer, the result says why. */
ChildEnd child_finish(Child *child);

/* The child calls this first, with the command's arguments. From then on it can open no file. It
 * gives false in a process that child_start has not started. */
bool child_begin(Child *self, int argc, const char **argv);

/* Both give false once the other end has gone, or the work is stopped. A child that has been
 * refused memory ends instead of sending, since its answer may be wrong. */
bool child_send(Child *child, char tag, const void *bytes, size_t size);
bool child_receive(Child *child, char *tag, Buffer *message);
