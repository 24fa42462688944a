#include "api/routes/request.h"

#include "core/analysis/combos.h"

static const Field setup_fields[] = {
    {"character", &FIELD_TEXT, AT(RoutesRequest, character),
     "Whose skills. By default the first character that has `skill`, or else a plain figure.",
     .pick = PICK_AT_LEAST_ONE},
    {"skill", &FIELD_TEXT, AT(RoutesRequest, skill),
     "This skill also gets an edge to every skill that can follow it with no link.",
     .pick = PICK_AT_LEAST_ONE},
    {
        "opponent",
        &FIELD_TEXT,
        AT(RoutesRequest, opponent),
        "Takes the hits. By default a dummy does, with the character's attributes and no super "
        "armor.",
    },
    {"rules", &FIELD_ID_OR_DEFINITION, AT(RoutesRequest, rules),
     "By default those of the character's scenarios."},
    {"distance", &FIELD_NUMBER, AT(RoutesRequest, distance),
     "How far away the dummy stands, in metres. By default as near as the first skill lands.",
     .form = AS_POINTER, RANGE(0, 10000)},
    {PACK_ROW(RoutesRequest)},
    {OVERRIDES_ROW(RoutesRequest)},
    {LIBRARY_ROW(RoutesRequest)},
};
const Record combo_graph_request_record = {"ComboGraphRequest", "the request",
                                           "Measures the routes between a character's skills.",
                                           FIELDS(setup_fields)};

static const Field route_fields[] = {
    {"edges", &FIELD_TEXT, AT(RoutesRequest, edges),
     "The ids of the graph's edges to take, each from the skill that the last leads to.", REQUIRED,
     .form = AS_LIST, .fewest = 1, .most = COMBO_LENGTH_MAX},
    {"frame", &FIELD_WHOLE, AT(RoutesRequest, frame),
     "The frame on which the last edge is taken. By default each is taken on its best frame.",
     RANGE(1, 2 * SKILL_FRAMES_MAX)},
    {"guard", &FIELD_BOOLEAN, AT(RoutesRequest, guard), "The dummy guards.", .fallback = "false"},
    {INCLUDE(combo_graph_request_record)},
};
const Record combo_route_request_record = {"ComboRouteRequest", "the request",
                                           "Works out the inputs of a route through a combo graph.",
                                           FIELDS(route_fields)};
