/* What it takes to bring a world to any tick of a fight quickly: snapshots along the way, and the
 * live input that it was given. One thread records, and any may read. */
#pragma once

#include "core/world/world.h"

typedef struct History History;

History *history_create(const World *start);
void history_free(History *history);

/* The tick at which history_mark next wants the world. */
Tick history_next_mark(History *history);

/* Call it between ticks. It takes a snapshot if one is due. */
void history_mark(History *history, const World *world);

/* Before the input's tick runs. */
void history_add_input(History *history, const Input *input);

/* Brings a world to where `tick` is its next. */
void history_seek(History *history, World *world, Tick tick);

/* Runs the world's next tick, with the live input that it had. */
void history_step(History *history, World *world);
