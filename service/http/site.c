/* The routes that need no token: the viewer's files, health and the API's descriptions. */
#include "api/pack/schema/schema.h"
#include "core/include/spar/spar.h"
#include "core/world/world.h"
#include "service/assets.h"
#include "service/base/clock.h"
#include "service/http/routes.h"

#include <string.h>

/* Models are read into blobs, and may hold their textures as data. */
static const char PAGE_POLICY[] =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
    "font-src 'self' data:; connect-src 'self' blob: data:; worker-src 'self' blob:; "
    "base-uri 'none'; frame-ancestors 'none'";

static const char *media_type(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".woff2", "font/woff2"},
        {".txt", "text/plain; charset=utf-8"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof types / sizeof *types; i++) {
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    }
    return "application/octet-stream";
}

static Reply reply_asset(const Asset *asset)
{
    return reply_bytes(media_type(asset->path), (Buffer){(char *)asset->bytes, asset->size, 0});
}

Reply get_page(Request *request)
{
    char path[256];
    snprintf(path, sizeof path, "web/dist%s",
             strcmp(request->path, "/") == 0 ? "/index.html" : request->path);
    const Asset *asset = asset_find(path);
    if (!asset)
        return reply_not_found("route", request->path);

    Reply reply = reply_asset(asset);
    reply_header(&reply, "Content-Security-Policy", "%s", PAGE_POLICY);
    if (strncmp(request->path, "/assets/", strlen("/assets/")) == 0) /* Their names hold a hash. */
        reply_header(&reply, "Cache-Control", "max-age=31536000, immutable");
    return reply;
}

/* A request has a limit on its processor time, but shares its processor with others. */
static int64_t seconds_until_wedged(void)
{
    enum { SHARERS = 32, SPARE_SECONDS = 60 };
    return SHARERS * limit_value(LIMIT_WORK_SECONDS) + SPARE_SECONDS;
}

Reply get_health(Request *request)
{
    const StoreStatus status = store_check(request->service->store);
    if (status != STORE_OK)
        return reply_problem(503, "%s", store_status_text(status));
    const double since = clock_now() - (double)seconds_until_wedged();
    for (int i = 0; i < ROUTES_MAX; i++)
        if (semaphore_is_full_since(&request->all_turns[i], since))
            return reply_problem(503, "a queue of requests has not moved for %lld seconds",
                                 (long long)seconds_until_wedged());
    return reply_json(200, json_pack("{ss ss si ss sb}", "status", "ok", "version", SPAR_VERSION,
                                     "rules_version", RULES_VERSION, "data_id",
                                     store_data_id(request->service->store), "token_required",
                                     request->token_required));
}

Reply get_openapi(Request *request)
{
    (void)request;
    return reply_asset(asset_find("build/openapi.json"));
}

Reply get_schema(Request *request)
{
    (void)request;
    return reply_json(200, schema_build());
}
