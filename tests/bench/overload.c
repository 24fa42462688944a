/* The service with its default limits, while every route is asked for its costliest work at once.
 */
#include "service/base/clock.h"
#include "service/base/threads.h"
#include "tests/service/support/costly.h"
#include "tests/support/bench.h"

#include <curl/curl.h>
#include <stdatomic.h>
#include <unistd.h>

/* A body with LARGE_VALUES comes near the limit on memory. One with none goes on to take time. */
enum { STORED_VALUES = 500000, LARGE_VALUES = 3000000, CLIENTS_MAX = 128, READS_MAX = 4000 };

static const double READING_SECONDS = 20;

enum { PAUSE_MICROSECONDS = 100000, READ_PAUSE_MICROSECONDS = 5000 };

static atomic_bool ending;

typedef struct Asker {
    CURL *curl;
    struct curl_slist *headers;
    Threads thread;
    int failures; /* Replies that are neither an answer nor a refusal by a limit. */
} Asker;

static size_t discard(char *bytes, size_t size, size_t count, void *context)
{
    (void)bytes, (void)context;
    return size * count;
}

static Asker asker_of(const Instance *spar, Call call)
{
    Asker asker = {.curl = curl_easy_init()};
    for (const char *const *header = call.headers; header && *header; header++)
        asker.headers = curl_slist_append(asker.headers, *header);
    curl_easy_setopt(asker.curl, CURLOPT_URL,
                     text_printf("http://127.0.0.1:%d%s", spar->port, call.path));
    curl_easy_setopt(asker.curl, CURLOPT_PROXY, "");
    curl_easy_setopt(asker.curl, CURLOPT_CUSTOMREQUEST, call.method);
    curl_easy_setopt(asker.curl, CURLOPT_HTTPHEADER, asker.headers);
    curl_easy_setopt(asker.curl, CURLOPT_WRITEFUNCTION, discard);
    if (call.body)
        curl_easy_setopt(asker.curl, CURLOPT_POSTFIELDS, call.body);
    return asker;
}

static long ask(const Asker *asker)
{
    long status = 0;
    curl_easy_perform(asker->curl);
    curl_easy_getinfo(asker->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static void *keep_asking(void *context)
{
    Asker *asker = context;
    for (; !atomic_load(&ending); usleep(PAUSE_MICROSECONDS)) {
        const long status = ask(asker);
        asker->failures += (status == 0 || status == 500) && !atomic_load(&ending);
    }
    return NULL;
}

static int add_askers(const Instance *spar, int values, Asker *askers, int count)
{
    for (const CostlyRoute *route = costly_routes(values); route->operation; route++) {
        assert_true(count < CLIENTS_MAX);
        if (!route->status && (values == 0 || route->body))
            askers[count++] = asker_of(spar, costly_call(route));
    }
    return count;
}

static double slow_read_milliseconds(const Instance *spar)
{
    const Asker reader = asker_of(spar, CALL("GET", "/v1/skills/slash"));
    const double end = clock_now() + READING_SECONDS;
    double seconds[READS_MAX];
    size_t reads = 0;
    for (; reads < READS_MAX && clock_now() < end; usleep(READ_PAUSE_MICROSECONDS)) {
        const double start = clock_now();
        assert_int_equal(ask(&reader), 200);
        seconds[reads++] = clock_now() - start;
    }
    curl_easy_cleanup(reader.curl);
    return bench_quantile(seconds, reads, 0.99) * 1000;
}

int main(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Instance spar = instance_with_limits("");
    costly_stock(&spar, STORED_VALUES);
    Asker askers[CLIENTS_MAX];
    const int count = add_askers(&spar, LARGE_VALUES, askers, add_askers(&spar, 0, askers, 0));
    for (int i = 0; i < count; i++)
        askers[i].thread = threads_start(1, keep_asking, &askers[i]);

    bench_print("ms to get a skill while every route is at its costliest, p99",
                slow_read_milliseconds(&spar), AT_MOST, 100);
    bench_print("the service's peak MB", process_megabytes(&spar.process, "VmHWM:"), AT_MOST, 2048);
    atomic_store(&ending, true);
    const double signalled = clock_now();
    instance_stop(&spar);
    bench_print("seconds from SIGTERM to its exit", clock_now() - signalled, AT_MOST, 5);

    int failures = 0;
    for (int i = 0; i < count; i++) {
        threads_join(&askers[i].thread);
        failures += askers[i].failures;
        curl_easy_cleanup(askers[i].curl);
        curl_slist_free_all(askers[i].headers);
    }
    bench_print("requests that got no reply, or 500", failures, AT_MOST, 0);
    return 0;
}
