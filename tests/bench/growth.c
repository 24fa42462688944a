/* What a request of ten times the size costs a fresh service: ten times as much is in step. */
#include "tests/service/support/instance.h"
#include "tests/support/bench.h"

typedef struct Spent {
    double seconds, megabytes;
} Spent;

/* Nobody can win it, so it runs to its end. */
static void write_long_duel(FILE *out, int seconds)
{
    fprintf(out,
            "{'scenario': 'duel', 'overrides': {'/scenario/duration': '%ds',"
            " '/scenario/actors/0/attributes': {'hp': 1e9}, '/scenario/actors/1/attributes': "
            "{'hp': 1e9}}}",
            seconds);
}

static void write_crowd(FILE *out, int actors)
{
    fputs("{'scenario': {'duration': '10s', 'actors': [", out);
    for (int i = 0; i < actors; i++)
        fprintf(out, "%s{'id': 'a%d', 'character': '%s', 'team': '%d', 'position': [%d, 0, %d]}",
                i ? "," : "", i, i % 2 ? "mage" : "warrior", i % 2, i / 2 * 20, i % 2 * 6);
    fputs("]}}", out);
}

static void write_skills(FILE *out, int count)
{
    fputs("{'skills': {", out);
    for (int i = 0; i < count; i++)
        fprintf(out,
                "%s's%d': {'frames': 9, 'timeline': [{'type': 'hit', 'frame': 3, 'damage': %d}]}",
                i ? "," : "", i, i);
    fputs("}}", out);
}

static void write_table(FILE *out, int rows)
{
    fputs("move,startup,active,recovery,damage,on hit\n", out);
    for (int i = 0; i < rows; i++)
        fprintf(out, "m%d,4,3,9,%d,+2\n", i, i);
}

typedef struct Job {
    const char *label, *path;
    void (*write)(FILE *out, int size);
    int size;
} Job;

static Spent cost_of(const Job *job, int size)
{
    char *body = NULL;
    size_t length;
    FILE *out = open_memstream(&body, &length);
    job->write(out, size);
    fclose(out);

    Instance spar = {0};
    instance_start(&spar, LIST_OF("--no-examples", BENCH_FIGHTS));
    const Spent before = {process_worked(&spar.process),
                          process_megabytes(&spar.process, "VmHWM:")};
    assert_in_range(instance_call(&spar, CALL("POST", job->path, body)).status, 200, 201);
    const Spent cost = {process_worked(&spar.process) - before.seconds,
                        process_megabytes(&spar.process, "VmHWM:") - before.megabytes};
    instance_stop(&spar);
    free(body);
    return cost;
}

int main(void)
{
    static const Job jobs[] = {
        {"a stored duel of 6,000 s over 600", "/v1/simulations", write_long_duel, 600},
        {"a preview of 600 s over 60", "/v1/previews", write_long_duel, 60},
        {"a stored fight of 1,000 actors over 100", "/v1/simulations", write_crowd, 100},
        {"a pack of 50,000 skills over 5,000", "/v1/packs", write_skills, 5000},
        {"a table of 10,000 rows over 1,000", "/v1/import?name=moves.csv", write_table, 1000},
    };
    for (const Job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) {
        const Spent usual = cost_of(job, job->size), large = cost_of(job, job->size * 10);
        bench_print(text_printf("time, %s", job->label), large.seconds / usual.seconds, AT_MOST,
                    12);
        bench_print(text_printf("memory, %s", job->label), large.megabytes / usual.megabytes,
                    AT_MOST, 12);
    }
    return 0;
}
