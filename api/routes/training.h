/* A character and a dummy, as in a training mode, and the playing of routes between them. */
#pragma once

#include "api/frames/stage.h"
#include "api/routes/request.h"
#include "core/analysis/gaps.h"

typedef struct Training {
    const RoutesRequest *request;
    json_t *character; /* An id, or null for a plain figure. */
    json_t *rules;     /* An id, inline rules, or null. */
    Stage stage;
    Rehearsal rehearsal;
    Moveset moveset;
    ComboRoute *ways;   /* As combo_routes_find_ways gives them. */
    const Skill *focus; /* The request's `skill`, or null. */
    Problems *problems;
} Training;

/* Gives null after an error. */
Training *training_open(const RoutesRequest *request, const Library *library, Problems *problems);
/* Takes over the answer, and gives it unless memory has run out on the way. */
json_t *training_close(Training *training, json_t *answer);

/* Visits the routes that are written from the skill. With `general`, it also visits one to each
 * skill that a player can start once the first lets it. */
void training_visit_routes(Training *training, const Skill *first, bool general,
                           ComboRouteVisitor *visit, void *context);

/* A new text: the id of the route's edge. */
json_t *route_id(const ComboRoute *route);
const char *route_kind_name(const ComboRoute *route);

/* The object in the stage's document whose `when` is the route's condition, or null. */
json_t *route_condition_holder(const json_t *document, const ComboRoute *route);
