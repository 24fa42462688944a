#include "service/base/budget.h"
#include "service/base/log.h"
#include "service/base/log_queue.h"
#include "service/base/memory.h"
#include "service/base/process.h"
#include "service/cli/cli.h"
#include "service/cli/preload.h"
#include "service/cluster/dispatcher.h"
#include "service/http/listener.h"
#include "service/http/server.h"
#include "service/store/attempts.h"
#include "service/stream/live.h"
#include "service/stream/recovery.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const Usage usage = {
    "[PACK...] [OPTION...]",
    "Serves the API, the streams and the viewer on one port, and merges the packs into the "
    "library.\n"
    "Without a PACK, a new library starts with the examples.\n"
    "Each option is also a variable, such as SPAR_PORT or SPAR_ALLOW_ORIGIN.\n"
    "SPAR_TOKEN sets the bearer token.",
    "  spar serve\n"
    "  SPAR_TOKEN=secret spar serve --host 0.0.0.0 --data /var/lib/spar packs/\n",
    0,
    -1,
};

static struct {
    const char *host, *port, *data, *threads, *nats, *nats_ca, **origins, **limits, **preferred;
    int allow_no_token, no_examples;
} given;

static struct poptOption options[] = {
    {"host", 0, POPT_ARG_STRING, &given.host, 0, "Where to listen (default: 127.0.0.1)", "HOST"},
    {"port", 0, POPT_ARG_STRING, &given.port, 0, "0 picks a free one (default: 8080)", "N"},
    {"data", 0, POPT_ARG_STRING, &given.data, 0, "The data folder (default: spar-data)", "DIR"},
    THREADS_OPTION(given.threads),
    {"nats", 0, POPT_ARG_STRING, &given.nats, 0, "Give studies to workers, through NATS",
     "URL,..."},
    NATS_CA_OPTION(given.nats_ca),
    {"allow-origin", 0, POPT_ARG_ARGV, &given.origins, 0,
     "Sites whose pages may use it, and names that it goes by", "URL,..."},
    {"allow-no-token", 0, POPT_ARG_NONE, &given.allow_no_token, 0,
     "Listen beyond loopback without SPAR_TOKEN", NULL},
    {"no-examples", 0, POPT_ARG_NONE, &given.no_examples, 0,
     "Leave the examples out of a new library", NULL},
    {"prefer-files", 0, POPT_ARG_ARGV, &given.preferred, 0,
     "Take these from the packs, over any edit", "all|KIND/ID,..."},
    {"limits", 0, POPT_ARG_ARGV, &given.limits, 0, "Change limits", "NAME=N,..."},
    POPT_TABLEEND,
};

static bool flag_setting(int option, const char *variable)
{
    const char *value = cli_setting(NULL, variable, "0");
    if (strcmp(value, "1") == 0 || strcasecmp(value, "true") == 0)
        return true;
    if (strcmp(value, "0") != 0 && strcasecmp(value, "false") != 0)
        cli_bad_usage("%s is true or false, not \"%s\"", variable, value);
    return option;
}

typedef struct Settings {
    Access access;
    const char *data;
    NatsSettings nats;
    int port, threads;
    bool allow_no_token;
    Preload preload;
} Settings;

static Settings read_settings(void)
{
    const Settings settings = {
        .access = {.token = cli_setting(NULL, "SPAR_TOKEN", NULL),
                   .origins = cli_list_setting(given.origins, "SPAR_ALLOW_ORIGIN"),
                   .host = cli_setting(given.host, "SPAR_HOST", "127.0.0.1")},
        .data = cli_setting(given.data, "SPAR_DATA", "spar-data"),
        .nats = {cli_setting(given.nats, "SPAR_NATS", NULL),
                 cli_setting(given.nats_ca, "SPAR_NATS_CA", NULL)},
        .port = (int)cli_whole_number("--port", cli_setting(given.port, "SPAR_PORT", "8080"), 0,
                                      UINT16_MAX),
        .threads = cli_threads(cli_setting(given.threads, "SPAR_THREADS", NULL)),
        .allow_no_token = flag_setting(given.allow_no_token, "SPAR_ALLOW_NO_TOKEN"),
        .preload = {.examples = !flag_setting(given.no_examples, "SPAR_NO_EXAMPLES"),
                    .preferred = cli_list_setting(given.preferred, "SPAR_PREFER_FILES")},
    };
    if (given.nats_ca && !settings.nats.urls)
        cli_bad_usage("--nats-ca needs --nats");
    const char *bad = access_bad_origin(settings.access.origins);
    if (bad)
        cli_bad_usage(
            "--allow-origin takes origins such as https://tools.example:8443, not \"%.*s\"",
            (int)strcspn(bad, ", "), bad);
    if (!limits_set(cli_list_setting(given.limits, "SPAR_LIMITS")))
        cli_bad_usage("--limits cannot be read");
    return settings;
}

static void announce(const char *host, int port)
{
    log_queue_drain(); /* The packs' warnings come first. */
    const bool bracketed = strchr(host, ':');
    printf("listening on http://%s%s%s:%d\n", bracketed ? "[" : "", host, bracketed ? "]" : "",
           port);
    fflush(stdout);
}

/* Work that is under way at a signal may go on for so long. */
static const double GRACE_SECONDS = 1.5;

/* Serves until a signal comes. `link` is null without workers. */
static int serve(Store *store, NatsLink *link, const Settings *settings, Listener listener)
{
    Service service = {.store = store, .hub = hub_start()};
    if (!service.hub)
        return cli_fail("libwebsockets cannot start");
    service.feed = feed_create(service.hub, store_data_id(store));
    service.playbacks = playback_registry_open(store, service.hub, service.feed);
    service.scheduler = scheduler_open(store, service.feed);
    Recovery *recovery = recovery_start(store, service.feed);

    Dispatcher *dispatcher = link ? dispatcher_start(service.scheduler, link) : NULL;
    Crew *crew = link ? NULL : scheduler_start_crew(service.scheduler, settings->threads);
    Server *server = listen(listener.socket, SOMAXCONN) == 0
                         ? server_start(&service, settings->access, listener.socket)
                         : NULL;
    if (server) {
        announce(settings->access.host, listener.port);
        signals_await_stop();
        log_line("stopping");
    } else {
        cli_fail("cannot listen on port %d: %s", listener.port, strerror(errno));
    }

    budgets_end_after(GRACE_SECONDS);
    scheduler_stop(service.scheduler);
    if (server)
        server_turn_away(server);
    live_stop_all(service.playbacks);
    hub_stop(service.hub);
    if (server)
        server_stop(server);
    if (dispatcher)
        dispatcher_stop(dispatcher);
    if (crew)
        crew_stop(crew);
    recovery_stop(recovery);
    attempts_forget(store);
    scheduler_free(service.scheduler);
    playback_registry_close(service.playbacks);
    feed_free(service.feed);
    hub_free(service.hub);
    return server ? EXIT_OK : EXIT_BAD_INPUT;
}

static int open_and_serve(Settings *settings)
{
    signals_hold();
    const Listener listener = listener_bind(settings->access.host, settings->port);
    if (listener.socket < 0)
        return EXIT_BAD_INPUT;
    settings->access.loopback = listener.loopback;
    if (!listener.loopback && !settings->access.token && !settings->allow_no_token)
        cli_bad_usage("anyone who can reach %s could change the library: set SPAR_TOKEN, or give "
                      "--allow-no-token",
                      settings->access.host);

    Store *store = store_open(settings->data);
    if (!store)
        return EXIT_BAD_INPUT;
    int status = EXIT_BAD_INPUT;
    NatsLink link;
    const bool stocked = preload_library(store, settings->data, &settings->preload);
    if (stocked && !settings->nats.urls) {
        status = serve(store, NULL, settings, listener);
    } else if (stocked && link_open(&link, settings->nats)) {
        status = serve(store, &link, settings, listener);
        link_close(&link);
    }
    store_close(store);
    return status;
}

int command_serve(int argc, const char **argv)
{
    const Arguments arguments = cli_parse(argc, argv, &usage, options);
    Settings settings = read_settings();
    log_queue_start();
    descriptors_reserve();
    memory_tune_for_requests();

    static Packs packs;
    settings.preload.paths = arguments;
    settings.preload.packs = &packs;
    const int status = packs_load(&packs, arguments.items, arguments.count)
                           ? open_and_serve(&settings)
                           : EXIT_BAD_INPUT;
    packs_free(&packs);
    return status;
}
