#include "service/base/clock.h"

#include <stdio.h>
#include <time.h>

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double clock_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double clock_thread_cpu(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

bool clock_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline)
{
    const time_t whole = (time_t)deadline;
    const struct timespec until = {whole, (long)((deadline - (double)whole) * 1e9)};
    return pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &until) == 0;
}

Timestamp clock_timestamp(void)
{
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);

    Timestamp stamp;
    const size_t length = strftime(stamp.text, sizeof stamp.text, "%FT%T", &parts);
    snprintf(stamp.text + length, sizeof stamp.text - length, ".%03dZ",
             (int)(now.tv_nsec / 1000000));
    return stamp;
}
