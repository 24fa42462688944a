#include "service/base/log_queue.h"

#include "service/base/clock.h"
#include "service/base/threads.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HALF_BYTES = 256 << 10 };

static const double DRAIN_SECONDS = 0.5;

/* One half fills while the other is written. */
static struct {
    bool started, writing;
    int filling;
    size_t filled;
    int64_t dropped, unreported; /* Lines. */
    char halves[2][HALF_BYTES];
} queue;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

bool descriptor_write(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

static bool has_work(void)
{
    return queue.filled > 0 || queue.unreported > 0;
}

static void report_dropped(int64_t lines)
{
    char line[160];
    const int length = snprintf(line, sizeof line,
                                "%s log: %" PRId64
                                " lines were dropped, since standard error was not being read\n",
                                clock_timestamp().text, lines);
    descriptor_write(STDERR_FILENO, line, (size_t)length);
}

static void *write_queued(void *unused)
{
    (void)unused;
    for (;;) {
        pthread_mutex_lock(&lock);
        queue.writing = false;
        pthread_cond_broadcast(&changed);
        while (!has_work())
            pthread_cond_wait(&changed, &lock);
        const char *half = queue.halves[queue.filling];
        const size_t size = queue.filled;
        const int64_t dropped = queue.unreported;
        queue.filling = !queue.filling;
        queue.filled = 0;
        queue.unreported = 0;
        queue.writing = true;
        pthread_mutex_unlock(&lock);

        descriptor_write(STDERR_FILENO, half, size);
        if (dropped > 0)
            report_dropped(dropped);
    }
    return NULL;
}

void log_queue_start(void)
{
    struct stat status;
    if (fstat(STDERR_FILENO, &status) != 0 || S_ISREG(status.st_mode))
        return;
    /* The thread must not take the signals that another one waits for. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    const bool started = pthread_create(&thread, NULL, write_queued, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!started)
        return;
    pthread_detach(thread);
    atexit(log_queue_drain);
    LOCK_SCOPE(&lock);
    queue.started = true;
}

bool log_queue_add(const char *bytes, size_t size)
{
    LOCK_SCOPE(&lock);
    if (!queue.started)
        return false;
    /* Once a line is dropped the later ones are too, so that the report stands in the gap. */
    if (queue.unreported == 0 && size <= HALF_BYTES - queue.filled) {
        memcpy(queue.halves[queue.filling] + queue.filled, bytes, size);
        queue.filled += size;
    } else {
        for (size_t i = 0; i < size; i++) {
            queue.dropped += bytes[i] == '\n';
            queue.unreported += bytes[i] == '\n';
        }
    }
    pthread_cond_broadcast(&changed);
    return true;
}

void log_queue_drain(void)
{
    fflush(stderr);
    const double deadline = clock_now() + DRAIN_SECONDS;
    LOCK_SCOPE(&lock);
    while ((has_work() || queue.writing) && clock_wait(&changed, &lock, deadline))
        continue;
}

int64_t log_queue_dropped_lines(void)
{
    LOCK_SCOPE(&lock);
    return queue.dropped;
}
