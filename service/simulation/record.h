/* Makes a simulation's record, and stores it with its pack document and its events. Wherever
 * `events` is null, the simulation is stored as still running. */
#pragma once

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

/* Both replace a stored simulation, and give false if it is gone or the store fails. The second
 * replays the document for the result and the events, so they agree with every later stream. */
bool simulation_save(Store *store, int64_t id, const json_t *record, const json_t *document,
                     const Buffer *events);
bool simulation_save_ended(Store *store, int64_t id, json_t *record, const json_t *document);

/* Ends the live simulations that a crash cut off, as they were last stored. */
void simulation_recover_all(Store *store);
