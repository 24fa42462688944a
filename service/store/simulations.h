/* Stored simulations: each has its record, the self-contained pack that it ran, and its events. */
#pragma once

#include "service/store/page.h"

/* Made ready before the store is locked. */
typedef struct SimulationRow {
    Buffer record, pack, events;
} SimulationRow;

/* `events` is JSON Lines, or null for a live simulation that is still running. */
SimulationRow simulation_row(const json_t *record, const json_t *pack, const Buffer *events);
void simulation_row_free(SimulationRow *row);

/* A live simulation runs until its record has a `result`, or an `error` that says why it has none.
 */
bool simulation_is_running(const json_t *record);

int64_t simulations_add(Transaction *transaction, const SimulationRow *row);
bool simulations_update(Transaction *transaction, int64_t id, const SimulationRow *row);
bool simulations_delete(Transaction *transaction, int64_t id);

/* A few of the oldest that are not running: few enough for the reserve. False if there is none. */
bool simulations_delete_some(Transaction *transaction, int64_t before);

/* Each gives null, or null `bytes`, where there is none. */
json_t *simulations_record(Transaction *transaction, int64_t id);
json_t *simulations_pack(Transaction *transaction, int64_t id);
Buffer simulations_events(Transaction *transaction, int64_t id);

int64_t simulations_count(Transaction *transaction);
json_t *simulations_list(Transaction *transaction, Page page);

/* The first after `id` that is marked as running, or 0. */
int64_t simulations_next_running(Transaction *transaction, int64_t id);
