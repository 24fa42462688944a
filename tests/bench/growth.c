/* What a job of ten times the usual size costs a fresh service: ten times as much is in step. */
#include "tests/service/support/raw.h"
#include "tests/support/bench.h"

#include <unistd.h>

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

static void write_long_text(FILE *out, int megabytes)
{
    fprintf(out, "{'buffs': {'long': {'meta': '%*s'}}}", megabytes * 1000000, "");
}

static void write_nests(FILE *out, int depth)
{
    fputs("{'buffs': {'deep': {'meta': [0", out);
    for (int nest = 0; nest < 5000; nest++) {
        fputc(',', out);
        for (int i = 0; i < 2 * depth; i++)
            fputc(i < depth ? '[' : ']', out);
    }
    fputs("]}}}", out);
}

static void study_duels(const Instance *spar, int runs)
{
    instance_study_result(
        spar, instance_begin_study(spar, text_printf("{'scenario': 'duel', 'runs': %d}", runs)));
}

static void keep_duels(const Instance *spar, int count)
{
    for (int i = 0; i < count; i++)
        instance_simulate(spar, "{'scenario': 'duel'}");
}

static void read_until(int socket, const char *text)
{
    static char bytes[1 << 16];
    const size_t length = strlen(text);
    for (size_t size = 0; !memmem(bytes, size, text, length);) {
        const size_t carried = size < length ? size : length;
        memmove(bytes, bytes + size - carried, carried);
        const ssize_t more = read(socket, bytes + carried, sizeof bytes - carried);
        assert_true(more > 0);
        size = carried + (size_t)more;
    }
}

/* All are sent before any answer is read. */
static void ask_at_once(const Instance *spar, int count, const char *request, const char *answer)
{
    int *sockets = calloc((size_t)count, sizeof *sockets);
    assert_non_null(sockets);
    for (int i = 0; i < count; i++)
        sockets[i] = raw_send(spar, request);
    for (int i = 0; i < count; i++)
        read_until(sockets[i], answer);
    for (int i = 0; i < count; i++)
        close(sockets[i]);
    free(sockets);
}

static void queue_diffs(const Instance *spar, int count)
{
    const char *body = requoted("{'runs': 20, 'pack': {'skills': {'strike': {'frames': 9}}}}");
    ask_at_once(spar, count,
                text_printf("%s\r\n%s", raw_post_head("/v1/diff", (long)strlen(body)), body),
                " 200 OK");
}

static void read_large_definition(const Instance *spar, int readers)
{
    EXPECT(201, spar, "PUT", "/v1/buffs/long", text_printf("{'meta': '%500000s'}", ""));
    ask_at_once(spar, readers, raw_get("/v1/buffs/long"), "\"}\n");
}

static void watch_in_real_time(const Instance *spar, int streams)
{
    const char *simulation =
        instance_simulate(spar, "{'scenario': 'duel', 'overrides': {'/scenario/duration': '2s'}}");
    ask_at_once(spar, streams, raw_handshake(text_printf("%s/stream", simulation)),
                "{\"type\":\"end\"");
}

/* It is one POST of what `write` gives, or else whatever `run` does. */
typedef struct Job {
    const char *label;
    int size;
    const char *path;
    void (*write)(FILE *out, int size);
    void (*run)(const Instance *spar, int size);
} Job;

static void post(const Instance *spar, const Job *job, int size)
{
    char *body = NULL;
    size_t length;
    FILE *out = open_memstream(&body, &length);
    job->write(out, size);
    fclose(out);
    assert_in_range(instance_call(spar, CALL("POST", job->path, body)).status, 200, 201);
    free(body);
}

typedef struct Spent {
    double seconds, megabytes;
} Spent;

static Spent spent_by(const Instance *spar)
{
    return (Spent){process_worked(&spar->process), process_megabytes(&spar->process, "VmHWM:")};
}

static Spent cost_of(const Job *job, int size)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF("--no-examples", BENCH_FIGHTS));
    const Spent before = spent_by(&spar);
    if (job->write)
        post(&spar, job, size);
    else
        job->run(&spar, size);
    const Spent after = spent_by(&spar);
    instance_stop(&spar);
    return (Spent){after.seconds - before.seconds, after.megabytes - before.megabytes};
}

static Spent least_of_three(const Job *job, int size)
{
    Spent least = cost_of(job, size);
    for (int i = 0; i < 2; i++) {
        const Spent cost = cost_of(job, size);
        least = (Spent){fmin(least.seconds, cost.seconds), fmin(least.megabytes, cost.megabytes)};
    }
    return least;
}

int main(void)
{
    static const Job jobs[] = {
        {"body: 30 MB over 3", 3, "/v1/packs", write_long_text, NULL},
        {"body: a pack of 50,000 skills over 5,000", 5000, "/v1/packs", write_skills, NULL},
        {"body: a table of 10,000 rows over 1,000", 1000, "/v1/import?name=moves.csv", write_table,
         NULL},
        {"nesting: 120 deep over 12", 12, "/v1/packs", write_nests, NULL},
        {"actors: a stored fight of 1,000 over 100", 100, "/v1/simulations", write_crowd, NULL},
        {"ticks: a preview of 600 s over 60", 60, "/v1/previews", write_long_duel, NULL},
        {"events: a stored duel of 6,000 s over 600", 600, "/v1/simulations", write_long_duel,
         NULL},
        {"runs: a study of 20,000 over 2,000", 2000, .run = study_duels},
        {"streams: 1,000 in real time over 100", 100, .run = watch_in_real_time},
        {"queue: 250 diffs at once over 25", 25, .run = queue_diffs},
        {"connections: 500 readers at once over 50", 50, .run = read_large_definition},
        {"simulations: 5,000 kept over 500", 500, .run = keep_duels},
    };
    for (const Job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) {
        const Spent usual = least_of_three(job, job->size),
                    large = least_of_three(job, job->size * 10);
        bench_print(text_printf("time, %s", job->label), large.seconds / usual.seconds, AT_MOST,
                    12);
        bench_print(text_printf("memory, %s", job->label), large.megabytes / usual.megabytes,
                    AT_MOST, 12);
    }
    return 0;
}
