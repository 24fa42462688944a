/* How the duel's rate follows the number of threads: the best of three, by the wall clock. */
#include "service/base/threads.h"
#include "tests/support/bench.h"
#include "tests/support/files.h"

enum { RUNS = 50000 };

static double seconds_on(int threads)
{
    double best = INFINITY;
    for (int i = 0; i < 3; i++)
        best = fmin(best, bench_time(BENCH_FIGHTS, "duel", RUNS, threads).seconds);
    return best;
}

int main(void)
{
    const double one = seconds_on(1);
    bench_print("two threads' rate over one's", one / seconds_on(2), AT_LEAST, 1.9);
    const int cores = threads_available();
    if (cores > 2)
        bench_print(text_printf("%d threads' rate over one's", cores), one / seconds_on(cores),
                    NO_BOUND, 0);
    return 0;
}
