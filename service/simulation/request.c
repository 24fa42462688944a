#include "service/simulation/request.h"

#define FROM_ZERO_ON RANGE(0, LONG_MOST)

static const Field run_fields[] = {
    {SCENARIO_ROW(RunRequest), .excludes = {"study", "simulation", "skill"}},
    {SEED_ROW(RunRequest), .excludes = {"study"}},
    {PACK_ROW(RunRequest), .excludes = {"study"}},
    {OVERRIDES_ROW(RunRequest), .excludes = {"study"}},
    {LIBRARY_ROW(RunRequest), .excludes = {"study", "simulation"}},
    {"study", &FIELD_TEXT, AT(RunRequest, study),
     "In place of `scenario`: replays one run of this study.", .needs = "run"},
    {"run", &FIELD_LONG, AT(RunRequest, run), "The run's number.", FROM_ZERO_ON, .needs = "study"},
    {"point", &FIELD_LONG, AT(RunRequest, point), "The study's point that the run belongs to.",
     FROM_ZERO_ON, .fallback = "0", .needs = "study"},
    {"simulation", &FIELD_TEXT, AT(RunRequest, simulation),
     "Plays this stored simulation anew. Its pack takes the library's place.",
     .excludes = {"study"}},
    {"live", &FIELD_BOOLEAN, AT(RunRequest, live),
     "For a simulation: the fight takes input from its streams, and starts when the first opens."},
};
static const Record run_record = {FIELDS(run_fields)};

static void check_players(Reader *reader, const Node *node, void *target)
{
    if (node_has(node, "players") && !((const RunRequest *)target)->live)
        FAIL(reader, node_at(reader, node, "players"), "\"players\" needs \"live\": true");
}

static const Field simulation_fields[] = {
    {INCLUDE(run_record)},
    {"players", &FIELD_TEXT, AT(RunRequest, players),
     "With `live`: the actors whose policies and scripted inputs are switched off.",
     .form = AS_LIST, .after = check_players},
};
const Record simulation_request_record = {"SimulationRequest", "the request",
                                          "One fight to run and store.", FIELDS(simulation_fields)};

static void finish_preview(Reader *reader, const Node *node, void *target)
{
    RunRequest *request = target;
    if (request->live)
        FAIL(reader, node_at(reader, node, "live"), "\"live\" is for simulations, not previews");
    if (!node_has(node, "to"))
        request->span.to = INT64_MAX;
    if (request->span.to < request->span.from && !reader->errors)
        FAIL(reader, node_at(reader, node, "to"), "\"to\" is before \"from\"");
    request->frames.pack = request->pack;
    request->frames.overrides = request->overrides;
}

static const Field preview_fields[] = {
    {INCLUDE(run_record)},
    {"skill", &FIELD_TEXT, AT(RunRequest, frames.skill),
     "In place of `scenario`: the actor `attacker` casts this skill on tick 0 at the actor "
     "`dummy`.",
     .excludes = {"study", "simulation"}},
    {INCLUDE(frames_preview_record), AT(RunRequest, frames)},
    {"from", &FIELD_LONG, AT(RunRequest, span.from), "The first tick to send.", FROM_ZERO_ON},
    {"to", &FIELD_LONG, AT(RunRequest, span.to),
     "The last tick to send. The fight still runs to its end.", FROM_ZERO_ON},
};
const Record preview_request_record = {"PreviewRequest", "the request",
                                       "One fight to run without storing it.",
                                       FIELDS(preview_fields), .finish = finish_preview};
