/* Makes a simulation's record, and stores it with its pack document and its events. Wherever
 * `events` is null, the simulation is stored as still running. */
#pragma once

#include "service/base/limits.h"
#include "service/simulation/resolve.h"
#include "service/store/store.h"

/* Gives the API's Simulation, with no `id` and a null `result`. */
json_t *simulation_new_record(const RunRequest *request, const json_t *body,
                              const ResolvedRun *run);

/* Sets `id` to 0 if the store fails, or if it holds as many simulations as the limit allows. */
StoreStatus simulation_add(Store *store, const json_t *record, const json_t *document,
                           const Buffer *events, int64_t *id);

/* Gives a new document whose fight lasts `ticks`, with `inputs` (or null) after its own. */
json_t *simulation_cut(const json_t *document, Tick ticks, json_t *inputs);

/* The rest change a stored simulation, and give false if it is gone or nothing was stored. */
bool simulation_save(Store *store, int64_t id, const json_t *record, const json_t *document,
                     const Buffer *events);

/* Plays the document within a budget of its own, and ends the simulation with the result, or with
 * an `error` if that cannot be had. It puts either in `record` too. Stopped work sets `met`. If the
 * service is stopping, the simulation may stay as it is. */
bool simulation_save_ended(Store *store, int64_t id, json_t *record, const json_t *document,
                           Limit *met);

/* Both end the simulation with an `error`, which they put in `record` too. */
bool simulation_save_failed(Store *store, int64_t id, const char *cause, json_t *record);
bool simulation_save_stopped(Store *store, int64_t id, Limit met, json_t *record);
