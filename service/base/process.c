#include "service/base/process.h"

#include "service/base/limits.h"
#include "service/base/log.h"

#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPARE_DESCRIPTORS = 512 };

static sigset_t stop_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    return set;
}

/* The status is the one that a shell gives for a process that the signal has ended. */
static void exit_by_signal(int number)
{
    _exit(128 + number);
}

void signals_end_first_process(void)
{
    if (getpid() != 1)
        return;
    signal(SIGTERM, exit_by_signal);
    signal(SIGINT, exit_by_signal);
}

void signals_hold(void)
{
    const sigset_t set = stop_signals();
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool signals_stop_is_pending(void)
{
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGTERM) || sigismember(&pending, SIGINT);
}

void signals_await_stop(void)
{
    const sigset_t set = stop_signals();
    int received;
    sigwait(&set, &received);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

/* Growing the descriptor table of a process that has threads can stall a thread for longer than a
 * tick, so the table is grown at the start. */
static void grow_table(int size)
{
    const int highest = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, size - 1);
    if (highest >= 0)
        close(highest);
}

void descriptors_reserve(void)
{
    /* A stream takes a second socket, and a request takes two more descriptors to read the store.
     * libwebsockets sizes its tables by the limit, so a huge limit is lowered. */
    const rlim_t sockets = (rlim_t)(limit_value(LIMIT_CONNECTIONS) + limit_value(LIMIT_STREAMS));
    const rlim_t wanted = sockets * 3 + SPARE_DESCRIPTORS;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur < sockets + SPARE_DESCRIPTORS)
        log_line("the system allows %llu open files, too few for the limits connections and "
                 "streams; raise `ulimit -Hn`, or lower those",
                 (unsigned long long)limit.rlim_cur);
    grow_table((int)limit.rlim_cur);
}
