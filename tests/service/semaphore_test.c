/* How the health check tells a queue that is wedged from one that is busy. */
#include "service/base/clock.h"
#include "service/base/semaphore.h"
#include "service/base/threads.h"
#include "tests/service/support/process.h"
#include "tests/support/test.h"

static void *acquire(void *semaphore)
{
    semaphore_acquire(semaphore);
    return NULL;
}

static bool has_waiter(Semaphore *semaphore)
{
    LOCK_SCOPE(&semaphore->lock);
    return semaphore->waiting > 0;
}

/* Gives a time that is over. */
static double earlier(void)
{
    const double time = clock_now();
    while (clock_now() <= time)
        continue;
    return time;
}

static void is_full_only_since_the_last_admission(void **state)
{
    (void)state;
    Semaphore semaphore;
    semaphore_init(&semaphore, 1, 1);
    const double idle = earlier();
    assert_false(semaphore_is_full_since(&semaphore, idle));
    semaphore_acquire(&semaphore);
    assert_false(semaphore_is_full_since(&semaphore, idle));

    const double full = earlier();
    Threads waiter = threads_start(1, acquire, &semaphore);
    for (int waited = 0; !has_waiter(&semaphore);)
        wait_a_little(&waited, "a waiter");
    assert_true(semaphore_is_full_since(&semaphore, full));
    semaphore_release(&semaphore);
    threads_join(&waiter);
    assert_false(semaphore_is_full_since(&semaphore, full));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(is_full_only_since_the_last_admission)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
