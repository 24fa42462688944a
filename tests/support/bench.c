#include "tests/support/bench.h"

#include "api/document/members.h"
#include "api/pack/compile.h"
#include "service/base/clock.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { WORDS_MAX = 24 };

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

void bench_print(const char *label, double figure, Bound bound, double target)
{
    printf("%s\t%.*f", label, figure >= 100 ? 0 : figure >= 10 ? 1 : 2, figure);
    if (bound != NO_BOUND)
        printf("\t%s %.10g: %s", bound == AT_MOST ? "at most" : "at least", target,
               (bound == AT_MOST ? figure <= target : figure >= target) ? "met" : "MISSED");
    putchar('\n');
}

static double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double bench_instructions(const char *const command[], const char **out)
{
    const char *words[WORDS_MAX] = {"valgrind", "--tool=callgrind",
                                    text_printf("--callgrind-out-file=%s/profile", temp_folder())};
    for (int i = 0; command[i]; i++)
        words[3 + i] = command[i];
    const Outcome outcome = program_run(words);
    const char *count = strstr(outcome.err, "Collected : ");
    require(outcome.status == 0 && count, outcome.err);
    if (out)
        *out = outcome.out;
    return strtod(count + strlen("Collected : "), NULL);
}

static Effort balance(const char *pack, const char *scenario, int runs, int threads, bool counted)
{
    const char *const command[] = {program_path(),
                                   "balance",
                                   pack,
                                   "--scenario",
                                   scenario,
                                   "--runs",
                                   text_printf("%d", runs),
                                   "--threads",
                                   text_printf("%d", threads),
                                   "--json",
                                   NULL};
    Effort effort = {.runs = runs, .seconds = -clock_now(), .cpu_seconds = -children_cpu_seconds()};
    const char *out = NULL;
    if (counted) {
        effort.instructions = bench_instructions(command, &out);
    } else {
        const Outcome outcome = program_run(command);
        require(outcome.status == 0, outcome.err);
        out = outcome.out;
    }
    effort.seconds += clock_now();
    effort.cpu_seconds += children_cpu_seconds();
    json_t *result = json_loads(out, 0, NULL);
    effort.ticks = member_number(json_object_get(result, "ticks"), "mean") * runs;
    effort.simulated_seconds = effort.ticks / member_number(result, "tick_rate");
    json_decref(result);
    return effort;
}

static int compare_figures(const void *one, const void *other)
{
    const double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

double bench_quantile(double *figures, size_t count, double share)
{
    qsort(figures, count, sizeof *figures, compare_figures);
    return figures[(size_t)((double)count * share)];
}

Effort bench_time(const char *pack, const char *scenario, int runs, int threads)
{
    return balance(pack, scenario, runs, threads, false);
}

Effort bench_best_time(const char *pack, const char *scenario)
{
    Effort best = bench_time(pack, scenario, 1, 1);
    while (best.cpu_seconds < 0.5)
        best = bench_time(pack, scenario, (int)(best.runs * fmin(10, 1 / best.cpu_seconds)), 1);
    for (int i = 0; i < 2; i++) {
        const Effort again = bench_time(pack, scenario, (int)best.runs, 1);
        if (again.cpu_seconds < best.cpu_seconds)
            best = again;
    }
    return best;
}

Effort bench_count(const char *pack, const char *scenario, int runs)
{
    const int few = (runs + 3) / 4;
    const Effort less = balance(pack, scenario, few, 1, true);
    const Effort more = balance(pack, scenario, few + runs, 1, true);
    return (Effort){.runs = runs,
                    .ticks = more.ticks - less.ticks,
                    .simulated_seconds = more.simulated_seconds - less.simulated_seconds,
                    .instructions = more.instructions - less.instructions};
}

Pack *bench_compile(const char *scenario)
{
    json_t *document = json_load_file(BENCH_FIGHTS, 0, NULL);
    Problems problems = {0};
    Pack *pack = pack_compile(document, scenario, NULL, &problems);
    require(pack, BENCH_FIGHTS " does not compile");
    problems_free(&problems);
    json_decref(document);
    return pack;
}
