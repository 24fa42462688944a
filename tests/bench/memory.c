/* The peak resident memory of `spar balance`, which must not follow the number of runs. */
#include "tests/support/bench.h"
#include "tests/support/files.h"

#include <sys/resource.h>

int main(void)
{
    for (int runs = 3000; runs <= 300000; runs *= 10) {
        bench_time(BENCH_FIGHTS, "duel", runs, 2);
        struct rusage usage; /* The greatest of all children so far, so the runs only rise. */
        getrusage(RUSAGE_CHILDREN, &usage);
        bench_print(text_printf("peak MB for %d duels on two threads", runs),
                    (double)usage.ru_maxrss / 1024, AT_MOST, 50);
    }
    return 0;
}
