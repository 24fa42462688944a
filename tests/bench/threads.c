/* How the duel's rate follows the number of threads: the best of five, by the wall clock. The
 * counts take turns, so that a slow spell of the machine falls on all alike. */
#include "service/base/threads.h"
#include "tests/support/bench.h"
#include "tests/support/files.h"

enum { RUNS = 50000, TURNS = 5 };

int main(void)
{
    const int cores = threads_available(), threads[] = {1, 2, cores}, count = cores > 2 ? 3 : 2;
    double seconds[] = {INFINITY, INFINITY, INFINITY};
    for (int turn = 0; turn < TURNS; turn++)
        for (int i = 0; i < count; i++)
            seconds[i] =
                fmin(seconds[i], bench_time(BENCH_FIGHTS, "duel", RUNS, threads[i]).seconds);
    bench_print("two threads' rate over one's", seconds[0] / seconds[1], AT_LEAST, 1.9);
    if (cores > 2)
        bench_print(text_printf("%d threads' rate over one's", cores), seconds[0] / seconds[2],
                    NO_BOUND, 0);
    return 0;
}
