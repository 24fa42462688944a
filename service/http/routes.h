/* Every route: a function here, a row in routes.c, and a path in api/openapi.in.json. */
#pragma once

#include "api/import/import.h"
#include "service/http/request.h"

typedef enum RouteFlags {
    ROUTE_OPEN = 1,      /* The route serves no data, so it needs no token. */
    ROUTE_WORKS = 2,     /* The route parses or simulates, so it waits for its turn. */
    ROUTE_WEBSOCKET = 4, /* The route sets the request's channel, and answers 101. */
    ROUTE_LOADS = 8, /* The route needs much memory, so it waits too, in a queue with no limit. */
    ROUTE_CONDITIONAL = 128, /* The route writes only if conditions_hold. */
} RouteFlags;

typedef struct Route {
    const char *method;
    const char *path;
    Reply (*answer)(Request *request);
    unsigned flags;
    const char *parameters; /* Rows of query.c, separated by spaces. Null ignores the query. */
} Route;

enum { ROUTES_MAX = 56 };

/* Ends with a row that has no method. */
extern const Route ROUTES[];

/* Fills in the request's kind, id and query. Gives null, with a refusal, if no route matches. */
const Route *route_find(Request *request, const char *method);

/* The bodies that the routes of the library read. */
extern const Record scenario_request_record, changes_request_record;

Reply get_page(Request *request);
Reply get_health(Request *request);
Reply get_metrics(Request *request);
Reply get_openapi(Request *request);
Reply get_schema(Request *request);

Reply list_definitions(Request *request);
Reply get_definition(Request *request);
Reply put_definition(Request *request);
Reply delete_definition(Request *request);
Reply list_revisions(Request *request);
Reply prune_revisions(Request *request);
Reply save_as_scenario(Request *request);

Reply upload_pack(Request *request);
Reply apply_changes(Request *request);
Reply export_library(Request *request);
Reply list_references(Request *request);
Reply import_upload(Request *request);
Reply reply_not_imported(const struct Import *import);

Reply list_models(Request *request);
Reply get_model(Request *request);
Reply get_model_root(Request *request);
Reply put_model(Request *request);
Reply delete_model(Request *request);

Reply get_frame_data(Request *request);
Reply list_frame_data(Request *request);
Reply measure_frame_data(Request *request);
Reply lay_out_skill(Request *request);

Reply measure_combo_graph(Request *request);
Reply play_combo_route(Request *request);

Reply create_preview(Request *request);
Reply create_simulation(Request *request);

Reply list_simulations(Request *request);
Reply get_simulation(Request *request);
Reply get_events(Request *request);
Reply get_simulation_pack(Request *request);
Reply delete_simulation(Request *request);
Reply delete_simulations(Request *request);
Reply stream_simulation(Request *request);
Reply stream_feed(Request *request);

Reply list_studies(Request *request);
Reply create_study(Request *request);
Reply get_study(Request *request);
Reply get_study_csv(Request *request);
Reply get_study_tables(Request *request);
Reply cancel_study(Request *request);
Reply delete_study(Request *request);
Reply create_diff(Request *request);
