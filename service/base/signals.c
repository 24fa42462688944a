#include "service/base/signals.h"

#include <signal.h>
#include <stddef.h>

static sigset_t stop_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    return set;
}

void signals_hold(void)
{
    const sigset_t set = stop_signals();
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_await_stop(void)
{
    const sigset_t set = stop_signals();
    int received;
    sigwait(&set, &received);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
