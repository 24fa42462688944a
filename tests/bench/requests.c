/* The service's REST routes, with the client on the same machine. */
#include "service/base/clock.h"
#include "service/base/threads.h"
#include "tests/service/support/instance.h"
#include "tests/support/bench.h"

#include <curl/curl.h>

enum { CLIENTS = 4, REQUESTS = 500, SAMPLES = 1000 };

#define DUEL "{'scenario': 'duel'}"

typedef struct Load {
    const char *method, *url, *body; /* A null method is GET, or POST with a body. */
    double seconds[SAMPLES]; /* Of each request, from the quickest, if one client makes them. */
    int count;
    bool timed;
} Load;

static size_t discard(char *bytes, size_t size, size_t count, void *context)
{
    (void)bytes, (void)context;
    return size * count;
}

static void *send_requests(void *context)
{
    Load *load = context;
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, load->url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, load->method);
    if (load->body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, load->body);
    for (int i = 0; i < load->count; i++) {
        const double start = clock_now();
        assert_int_equal(curl_easy_perform(curl), CURLE_OK);
        if (load->timed)
            load->seconds[i] = clock_now() - start;
    }
    curl_easy_cleanup(curl);
    return NULL;
}

static Load load_of(const Instance *spar, const char *path, const char *body, int count)
{
    return (Load){.method = strstr(path, "store=false") ? "PUT" : NULL,
                  .url = text_printf("http://127.0.0.1:%d%s", spar->port, path),
                  .body = body ? requoted(body) : NULL,
                  .count = count};
}

static double milliseconds(const Instance *spar, const char *path, const char *body, int count,
                           double quantile)
{
    Load load = load_of(spar, path, body, count);
    load.timed = true;
    send_requests(&load);
    return bench_quantile(load.seconds, (size_t)count, quantile) * 1000;
}

static void measure_storing(const Instance *spar)
{
    Load load = load_of(spar, "/v1/simulations", DUEL, REQUESTS);
    const double start = clock_now(), worked = process_worked(&spar->process);
    Threads clients = threads_start(CLIENTS, send_requests, &load);
    threads_join(&clients);
    bench_print("duels simulated and stored a second", CLIENTS * REQUESTS / (clock_now() - start),
                AT_LEAST, 500);
    bench_print("ms of the service's processor time for each",
                (process_worked(&spar->process) - worked) * 1000 / (CLIENTS * REQUESTS), NO_BOUND,
                0);
}

/* Copies of the bench's skills, in turn. */
static double upload_seconds(const Instance *spar, int count)
{
    json_t *models = value_at(kept(json_load_file(BENCH_FIGHTS, 0, NULL)), "skills");
    json_t *skills = json_object();
    void *model = NULL;
    for (int i = 0; i < count; i++) {
        model = json_object_iter_next(models, model);
        model = model ? model : json_object_iter(models);
        json_object_set(skills, text_printf("copy%d", i), json_object_iter_value(model));
    }
    return milliseconds(spar, "/v1/packs", dumped(kept(json_pack("{so}", "skills", skills))), 1,
                        0) /
           1000;
}

/* Gives each twenty of the copies a character. */
static void add_casters(const Instance *spar, int skills)
{
    json_t *characters = json_object();
    for (int first = 0; first < skills; first += 20) {
        json_t *own = json_array();
        for (int i = first; i < first + 20; i++)
            json_array_append_new(own, json_sprintf("copy%d", i));
        json_object_set_new(characters, text_printf("caster%d", first),
                            json_pack("{s{si} so}", "attributes", "hp", 100, "skills", own));
    }
    EXPECT(200, spar, "POST", "/v1/packs",
           dumped(kept(json_pack("{so}", "characters", characters))));
}

/* The two services take turns, so that a change in the machine's pace falls on both. */
static double time_ratio(const Instance *large, const Instance *small, const char *path,
                         const char *body, int requests_a_turn)
{
    enum { TURNS = 41 };
    double ratios[TURNS];
    for (int i = 0; i < TURNS; i++) {
        ratios[i] = milliseconds(large, path, body, requests_a_turn, 0.1);
        ratios[i] /= milliseconds(small, path, body, requests_a_turn, 0.1);
    }
    return bench_quantile(ratios, TURNS, 0.5);
}

#define SKILL "{'frames': 9, 'timeline': [{'type': 'hit', 'frame': 3, 'damage': 'self.attack'}]}"

static void measure_library(void)
{
    enum { SKILLS = 10000 };
    Instance small = {0}, large = {0};
    instance_start(&small, LIST_OF("--no-examples", BENCH_FIGHTS));
    instance_start(&large, LIST_OF("--no-examples", BENCH_FIGHTS));
    bench_print("seconds to upload 10,000 skills", upload_seconds(&large, SKILLS), AT_MOST, 2);
    add_casters(&large, SKILLS);
    bench_print("a run's set-up in that library over in a small one",
                time_ratio(&large, &small, "/v1/previews",
                           "{'scenario': 'duel', 'overrides': {'/scenario/duration': 1}}", 50),
                AT_MOST, 1.1);

    static const char *const jobs[][3] = {
        {"a preview of one skill", "/v1/previews", "{'skill': 'strike'}"},
        {"a diff of one skill", "/v1/diff",
         "{'runs': 1, 'pack': {'skills': {'strike': " SKILL "}}}"},
        {"one skill's frame data", "/v1/skills/strike/frame-data"},
        {"the check of one skill", "/v1/skills/strike?store=false", SKILL},
        {"one skill's layout", "/v1/layout", SKILL},
        {"the references to one skill", "/v1/references", "{'to': '/skills/strike'}"},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        bench_print(text_printf("%s in that library over in a small one", jobs[i][0]),
                    time_ratio(&large, &small, jobs[i][1], jobs[i][2], 3), AT_MOST, 1.2);
    instance_stop(&small);
    instance_stop(&large);
}

int main(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Instance spar = {0};
    instance_start(&spar, LIST_OF("--no-examples", BENCH_FIGHTS));
    measure_storing(&spar);
    bench_print("ms for a preview of the duel, median",
                milliseconds(&spar, "/v1/previews", DUEL, 200, 0.5), AT_MOST, 10);
    bench_print("ms for a preview of one skill, median",
                milliseconds(&spar, "/v1/previews", "{'skill': 'strike'}", 200, 0.5), AT_MOST, 10);
    measure_library();

    instance_await_progress(
        &spar, instance_begin_study(&spar, "{'scenario': 'duel', 'runs': 1000000000}"), 0);
    bench_print("ms to get a skill while a study fills the cores, p99",
                milliseconds(&spar, "/v1/skills/strike", NULL, SAMPLES, 0.99), AT_MOST, 50);
    bench_print("ms to store a duel while a study fills the cores, p99",
                milliseconds(&spar, "/v1/simulations", DUEL, SAMPLES, 0.99), AT_MOST, 50);
    instance_stop(&spar);
    return 0;
}
