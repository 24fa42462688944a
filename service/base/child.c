#include "service/base/child.h"

#include "api/document/work.h"
#include "service/base/budget.h"
#include "service/base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_MILLISECONDS = 5, PIECE_BYTES = 16 << 10, EXIT_OUT_OF_MEMORY = 12 };

/* A process takes this much before it does any work. */
enum { OWN_BYTES = 16 << 20 };

/* Quick requests go before a child's work. */
enum { NICENESS = 10 };

typedef struct MessageHeader {
    uint64_t tag, size;
} MessageHeader;

int child_start(Child *child, const char *command, ChildLimits limits)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    *child = (Child){ends[0], .limits = limits, .active_at = clock_now()};
    char seconds[24], bytes[24];
    snprintf(seconds, sizeof seconds, "%" PRId64, limits.seconds);
    snprintf(bytes, sizeof bytes, "%" PRId64, limits.bytes);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    int error = posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
    for (int output = STDOUT_FILENO; !error && output <= STDERR_FILENO; output++)
        error = posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
    error = error ? error : posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    /* This path leads to the running program even after an upgrade has replaced its file. */
    error = error ? error
                  : posix_spawn(&child->pid, "/proc/self/exe", &files, NULL,
                                (char *[]){"spar", (char *)command, seconds, bytes, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    if (error)
        close(ends[0]);
    return error;
}

static void set_limit(int resource, int64_t soft, int64_t hard)
{
    setrlimit(resource, &(struct rlimit){(rlim_t)soft, (rlim_t)hard});
}

bool child_begin(Child *self, int argc, const char **argv)
{
    int type;
    if (argc != 3 ||
        getsockopt(STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0)
        return false;
    *self = (Child){.socket = STDIN_FILENO};
    const int64_t seconds = strtoll(argv[1], NULL, 10), bytes = strtoll(argv[2], NULL, 10);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "spar");
    setpriority(PRIO_PROCESS, 0, NICENESS);
    set_limit(RLIMIT_CORE, 0, 0);
    set_limit(RLIMIT_NOFILE, 1, 1); /* poll needs a limit of 1, and the socket has that place. */
    set_limit(RLIMIT_CPU, seconds + 1, seconds + 2);
    /* A sanitizer maps terabytes. */
    if (!heap_is_sanitized())
        set_limit(RLIMIT_DATA, bytes + OWN_BYTES, bytes + OWN_BYTES);
    return true;
}

/* The pages that the child has filled, without those of the program's and its libraries' files. */
static int64_t bytes_held_by(pid_t pid)
{
    char path[32], text[128] = "", *at = text;
    snprintf(path, sizeof path, "/proc/%d/statm", (int)pid);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool read_it = file >= 0 && read(file, text, sizeof text - 1) > 0;
    if (file >= 0)
        close(file);
    int64_t pages[3]; /* All, those in memory, and those of files. */
    for (int i = 0; i < 3; i++)
        pages[i] = strtoll(at, &at, 10);
    const int64_t bytes = (pages[1] - pages[2]) * sysconf(_SC_PAGESIZE) - OWN_BYTES;
    return read_it && bytes > 0 ? bytes : 0;
}

static void charge(Child *child, int64_t held_bytes)
{
    heap_count_elsewhere(held_bytes - child->held_bytes);
    child->held_bytes = held_bytes;
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(child->pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return;
    const double seconds = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    budget_add_seconds(seconds - child->cpu_seconds);
    child->active_at = seconds > child->cpu_seconds ? clock_now() : child->active_at;
    child->cpu_seconds = seconds;
}

/* Waits a moment for the socket. Gives false if the conversation must end. */
static bool await(Child *child, short event)
{
    poll(&(struct pollfd){child->socket, .events = event}, 1,
         child->pid ? LOOK_EVERY_MILLISECONDS : -1);
    if (!child->pid)
        return true;
    charge(child, bytes_held_by(child->pid));
    child->stalled = clock_now() - child->active_at > (double)child->limits.seconds;
    return !child->stalled && !work_stopped();
}

/* Moves all the bytes to the other end for POLLOUT, and from it for POLLIN. */
static bool transfer(Child *child, short event, char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t moved = event == POLLOUT
                                  ? send(child->socket, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL)
                                  : recv(child->socket, bytes, size, MSG_DONTWAIT);
        if (moved > 0) {
            bytes += moved;
            size -= (size_t)moved;
        } else if (moved == 0 || (errno != EAGAIN && errno != EINTR) || !await(child, event)) {
            return false;
        }
    }
    return true;
}

bool child_send(Child *child, char tag, const void *bytes, size_t size)
{
    if (!child->pid && heap_account().failures > 0)
        _exit(EXIT_OUT_OF_MEMORY);
    MessageHeader header = {(unsigned char)tag, size};
    return transfer(child, POLLOUT, (char *)&header, sizeof header) &&
           transfer(child, POLLOUT, (char *)bytes, size);
}

bool child_receive(Child *child, char *tag, Buffer *message)
{
    MessageHeader header;
    if (!transfer(child, POLLIN, (char *)&header, sizeof header))
        return false;
    *tag = (char)header.tag;
    /* Memory is taken as bytes arrive, since a child that has gone wrong may announce any size. */
    char piece[PIECE_BYTES];
    buffer_add(message, "", 0);
    for (uint64_t left = header.size, size; left > 0; left -= size) {
        size = left < sizeof piece ? left : sizeof piece;
        if (!transfer(child, POLLIN, piece, size))
            return false;
        buffer_add(message, piece, size);
        if (work_stopped())
            return false;
    }
    return true;
}

ChildEnd child_finish(Child *child)
{
    charge(child, 0);
    /* A process that has closed its socket by ending keeps its own status. */
    kill(child->pid, SIGKILL);
    close(child->socket);
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_OUT_OF_MEMORY)
        return CHILD_OUT_OF_MEMORY;
    return child->stalled || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
               ? CHILD_OUT_OF_TIME
               : CHILD_CRASHED;
}
