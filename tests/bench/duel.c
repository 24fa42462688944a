/* The duel through `spar balance`, on one thread, with a study's usual statistics. */
#include "tests/support/bench.h"

int main(void)
{
    const Effort counted = bench_count(BENCH_FIGHTS, "duel", 1000);
    bench_print("instructions per simulated second",
                counted.instructions / counted.simulated_seconds, AT_MOST, 20500);
    const Effort timed = bench_best_time(BENCH_FIGHTS, "duel");
    bench_print("simulated seconds per CPU second", timed.simulated_seconds / timed.cpu_seconds,
                NO_BOUND, 0);
    bench_print("fights per CPU minute", 60 * timed.runs / timed.cpu_seconds, AT_LEAST, 1000000);
    return 0;
}
