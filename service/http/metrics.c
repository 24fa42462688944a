#include "service/http/metrics.h"
#include "core/include/spar/spar.h"

#include "service/base/log_queue.h"
#include "service/store/simulations.h"

#include <inttypes.h>

enum { STATUS_END = 600 };

static const double BUCKETS[] = {0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 30};
enum { BUCKET_COUNT = sizeof BUCKETS / sizeof *BUCKETS };

static _Atomic int64_t requests[ROUTES_MAX + 1][STATUS_END]; /* The last row: no route. */
static _Atomic int64_t durations[BUCKET_COUNT + 1];
static _Atomic int64_t microseconds;

void metrics_count(const Route *route, unsigned status, double seconds)
{
    int bucket = 0;
    while (bucket < BUCKET_COUNT && seconds > BUCKETS[bucket])
        bucket++;
    requests[route ? route - ROUTES : ROUTES_MAX][status % STATUS_END]++;
    durations[bucket]++;
    microseconds += (int64_t)(seconds * 1e6);
}

static void introduce(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_gauge(FILE *out, const char *name, const char *help, int64_t value)
{
    introduce(out, name, "gauge", help);
    fprintf(out, "%s %" PRId64 "\n", name, value);
}

static void write_requests(FILE *out)
{
    introduce(out, "spar_http_requests_total", "counter", "Requests that were answered.");
    for (int i = 0; i <= ROUTES_MAX; i++) {
        const Route route =
            i < ROUTES_MAX ? ROUTES[i] : (Route){.method = "other", .path = "other"};
        for (int status = 0; status < STATUS_END; status++) {
            const int64_t count = requests[i][status];
            if (count)
                fprintf(
                    out,
                    "spar_http_requests_total{method=\"%s\",route=\"%s\",status=\"%d\"} %" PRId64
                    "\n",
                    route.method, route.path, status, count);
        }
    }
}

static void write_durations(FILE *out)
{
    const char *name = "spar_http_request_duration_seconds";
    introduce(out, name, "histogram", "From a request's headers to its answer.");
    int64_t total = 0;
    for (int i = 0; i < BUCKET_COUNT; i++)
        fprintf(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name, BUCKETS[i], total += durations[i]);
    total += durations[BUCKET_COUNT];
    fprintf(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, total);
    fprintf(out, "%s_sum %.6f\n%s_count %" PRId64 "\n", name, (double)microseconds / 1e6, name,
            total);
}

Reply get_metrics(Request *request)
{
    const Service *service = request->service;
    Transaction *transaction = store_read(service->store);
    const int64_t simulations = simulations_count(transaction);
    if (!request_commit(request, transaction))
        return request_failure(request);

    Buffer text = {0};
    FILE *out = buffer_open(&text);
    introduce(out, "spar_build_info", "gauge", "The version that is running.");
    fputs("spar_build_info{version=\"" SPAR_VERSION "\"} 1\n", out);
    write_requests(out);
    write_durations(out);
    introduce(out, "spar_log_dropped_lines_total", "counter", "Lines that nobody read in time.");
    fprintf(out, "spar_log_dropped_lines_total %" PRId64 "\n", log_queue_dropped_lines());
    write_gauge(out, "spar_streams", "Open WebSockets.", hub_count(service->hub));
    write_gauge(out, "spar_simulations", "Stored simulations.", simulations);
    write_gauge(out, "spar_studies_unfinished", "Studies that are queued or running.",
                scheduler_count(service->scheduler));
    fclose(out);
    return reply_bytes("text/plain; version=0.0.4; charset=utf-8", text);
}
