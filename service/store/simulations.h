/* Stored simulations: each has its record, the self-contained pack that it ran, and its events. */
#pragma once

#include "service/store/page.h"
#include "service/store/weights.h"

/* A row is encoded and compressed before the store is locked. */
typedef struct SimulationRow {
    Buffer record;
    PackedDocument pack;
    Buffer events;
} SimulationRow;

/* `events` is JSON Lines, or null for a live simulation that is still running. */
SimulationRow simulation_row(const json_t *record, const json_t *pack, const Buffer *events);
void simulation_row_free(SimulationRow *row);

/* A live simulation is running until its record has a `result` or an `error`. */
bool simulation_is_running(const json_t *record);

int64_t simulations_add(Transaction *transaction, const SimulationRow *row);
bool simulations_update(Transaction *transaction, int64_t id, const SimulationRow *row);
bool simulations_delete(Transaction *transaction, int64_t id);

/* Deletes up to `most` of the oldest finished simulations, and gives how many. `after` starts at 0,
 * and holds the place between calls. */
int simulations_delete_some(Transaction *transaction, int64_t before, int64_t *after, int64_t most);

/* Each gives null, or null `bytes`, if there is no such simulation. */
json_t *simulations_record(Transaction *transaction, int64_t id);
json_t *simulations_pack(Transaction *transaction, int64_t id);
Buffer simulations_events(Transaction *transaction, int64_t id);

int64_t simulations_count(Transaction *transaction);
json_t *simulations_list(Transaction *transaction, Page page);

/* Gives the id of the first running simulation after `id`, or 0. */
int64_t simulations_next_running(Transaction *transaction, int64_t id);

/* Ends a simulation that has no events, and keeps its pack. Gives false if it is gone. */
bool simulations_end(Transaction *transaction, int64_t id, const json_t *record);
