#include "service/http/routes.h"

#include "service/base/memory.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#define PAGED "limit after"

const Route ROUTES[ROUTES_MAX] = {
    {"GET", "/", get_page, ROUTE_OPEN, NULL},
    {"GET", "/healthz", get_health, ROUTE_OPEN, NULL},
    {"GET", "/metrics", get_metrics, 0, NULL},
    {"GET", "/v1/openapi.json", get_openapi, ROUTE_OPEN, NULL},
    {"GET", "/v1/schema.json", get_schema, ROUTE_OPEN, NULL},

    {"GET", "/v1/{kind}", list_definitions, ROUTE_LOADS, PAGED " full"},
    {"GET", "/v1/{kind}/{id}", get_definition, ROUTE_LOADS, "revision"},
    {"PUT", "/v1/{kind}/{id}", put_definition, ROUTE_WORKS | ROUTE_CONDITIONAL, "store"},
    {"DELETE", "/v1/{kind}/{id}", delete_definition, ROUTE_CONDITIONAL, ""},
    {"GET", "/v1/{kind}/{id}/revisions", list_revisions, 0, PAGED},
    {"DELETE", "/v1/revisions", prune_revisions, 0, "keep"},
    {"POST", "/v1/packs", upload_pack, ROUTE_WORKS, ""},
    {"POST", "/v1/changes", apply_changes, ROUTE_WORKS, ""},
    {"GET", "/v1/export", export_library, ROUTE_WORKS, "display"},
    {"POST", "/v1/references", list_references, ROUTE_WORKS, ""},
    {"POST", "/v1/import", import_upload, ROUTE_WORKS,
     "name fps startup column encoding root scale bone clip store"},

    {"GET", "/v1/models", list_models, 0, PAGED},
    {"GET", "/v1/models/{name}", get_model, ROUTE_WORKS, NULL},
    {"GET", "/v1/models/{name}/root", get_model_root, ROUTE_WORKS, "root"},
    {"PUT", "/v1/models/{name}", put_model, ROUTE_WORKS | ROUTE_CONDITIONAL, ""},
    {"DELETE", "/v1/models/{name}", delete_model, ROUTE_CONDITIONAL, ""},

    {"GET", "/v1/skills/{id}/frame-data", get_frame_data, ROUTE_WORKS, ""},
    {"GET", "/v1/frame-data", list_frame_data, ROUTE_WORKS, PAGED},
    {"POST", "/v1/frame-data", measure_frame_data, ROUTE_WORKS, ""},
    {"POST", "/v1/layout", lay_out_skill, ROUTE_WORKS, ""},
    {"POST", "/v1/combo-graph", measure_combo_graph, ROUTE_WORKS, ""},
    {"POST", "/v1/combo-route", play_combo_route, ROUTE_WORKS, ""},
    {"POST", "/v1/previews", create_preview, ROUTE_WORKS, ""},

    {"GET", "/v1/simulations", list_simulations, 0, PAGED},
    {"POST", "/v1/simulations", create_simulation, ROUTE_WORKS, ""},
    {"DELETE", "/v1/simulations", delete_simulations, 0, "before"},
    {"GET", "/v1/simulations/{id}", get_simulation, 0, ""},
    {"DELETE", "/v1/simulations/{id}", delete_simulation, 0, ""},
    {"GET", "/v1/simulations/{id}/events", get_events, ROUTE_WORKS, ""},
    {"GET", "/v1/simulations/{id}/pack", get_simulation_pack, ROUTE_LOADS, ""},
    {"POST", "/v1/simulations/{id}/scenario", save_as_scenario, ROUTE_WORKS, ""},
    {"GET", "/v1/simulations/{id}/stream", stream_simulation, ROUTE_WEBSOCKET | ROUTE_WORKS,
     "speed from paused forecast watch heartbeat access_token"},
    {"GET", "/v1/feed", stream_feed, ROUTE_WEBSOCKET, "heartbeat access_token"},

    {"GET", "/v1/studies", list_studies, 0, PAGED},
    {"POST", "/v1/studies", create_study, ROUTE_WORKS, ""},
    {"GET", "/v1/studies/{id}", get_study, 0, "wait"},
    {"DELETE", "/v1/studies/{id}", delete_study, 0, ""},
    {"POST", "/v1/studies/{id}/cancel", cancel_study, ROUTE_LOADS, ""},
    {"GET", "/v1/studies/{id}/csv", get_study_csv, ROUTE_WORKS, ""},
    {"GET", "/v1/studies/{id}/tables", get_study_tables, ROUTE_LOADS, ""},
    {"POST", "/v1/diff", create_diff, ROUTE_WORKS, ""},
};

/* Gives null unless the text decodes to UTF-8 without a NUL. libmicrohttpd's own decoding would
 * turn %2F into a separator, and cut the path at %00. */
static json_t *decode(const char *text, size_t length)
{
    char *copy = memory_check(strndup(text, length));
    const size_t decoded_length = MHD_http_unescape(copy);
    json_t *decoded = strlen(copy) == decoded_length ? json_string(copy) : NULL;
    free(copy);
    return decoded;
}

typedef struct PathMatch {
    Kind kind;
    const char *id;
    size_t id_length;
} PathMatch;

static Kind kind_in(const char *segment, size_t length)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)length, segment);
    return kind_named(name);
}

static bool matches(const char *pattern, const char *path, PathMatch *match)
{
    *match = (PathMatch){KIND_COUNT, NULL, 0};
    while (*pattern == '/' && *path == '/') {
        const size_t wanted = strcspn(++pattern, "/");
        const size_t length = strcspn(++path, "/");
        if (strncmp(pattern, "{kind}", strlen("{kind}")) == 0) {
            if ((match->kind = kind_in(path, length)) == KIND_COUNT)
                return false;
        } else if (*pattern == '{' && length > 0) {
            match->id = path;
            match->id_length = length;
        } else if (wanted != length || strncmp(pattern, path, length) != 0) {
            return false;
        }
        pattern += wanted;
        path += length;
    }
    return !*pattern && !*path;
}

static void refuse_encoding(Request *request)
{
    request_refuse(request, reply_problem(400, "the URL is not percent-encoded UTF-8"));
}

/* Adds a text to its parameter's array in `context`. The key "" marks a fault in the encoding. */
static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *key,
                                     const char *value)
{
    (void)kind;
    json_t *given = context;
    json_auto_t *name = decode(key, strlen(key));
    json_auto_t *text = value ? decode(value, strlen(value)) : json_string("");
    const bool decoded = name && text;
    const char *parameter = json_string_value(name);
    if (decoded && *parameter && !json_object_get(given, parameter))
        json_object_set_new(given, parameter, json_array());
    if (decoded)
        json_array_append(json_object_get(given, parameter), text);
    else
        json_object_set(given, "", json_null());
    return MHD_YES;
}

static void read_query(Request *request, const char *names)
{
    json_auto_t *given = json_object();
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_parameter, given);
    if (json_object_get(given, ""))
        refuse_encoding(request);
    Problems problems = {0};
    if (!query_read(names, given, &request->query, &request->region, &problems))
        request_refuse(request,
                       reply_problem(400, "%s", problems.count ? problems.items[0].detail : ""));
    problems_free(&problems);
}

static void bind_path(Request *request, PathMatch match)
{
    request->kind = match.kind;
    json_auto_t *id = match.id ? decode(match.id, match.id_length) : json_string("");
    if (id)
        request->id = memory_copy_text(json_string_value(id));
    else
        refuse_encoding(request);
}

const Route *route_find(Request *request, const char *method)
{
    method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    Buffer allowed = {0};
    for (const Route *route = ROUTES; route->method; route++) {
        PathMatch match;
        if (!matches(route->path, request->path, &match))
            continue;
        if (strcmp(route->method, method) == 0) {
            buffer_free(&allowed);
            bind_path(request, match);
            if (route->parameters)
                read_query(request, route->parameters);
            return route;
        }
        buffer_add_text(&allowed, allowed.size ? ", " : "");
        buffer_add_text(&allowed, route->method);
    }
    if (allowed.size) {
        Reply refusal = reply_problem(405, "this route takes %s", allowed.bytes);
        reply_header(&refusal, "Allow", "%s", allowed.bytes);
        request_refuse(request, refusal);
        buffer_free(&allowed);
        return NULL;
    }
    /* Any other path may be one of the viewer's files. */
    if (strcmp(method, "GET") == 0)
        return &ROUTES[0];
    request_refuse(request, reply_not_found("route", request->path));
    return NULL;
}
