/* What it takes to bring a world to any tick of a fight quickly: snapshots along the way, and the
 * live input that it was given. One thread records, and any may read. */
#pragma once

#include "core/world/world.h"

typedef struct Recording Recording;

Recording *recording_create(const World *start);
void recording_free(Recording *recording);

/* The tick at which recording_mark next wants the world. */
Tick recording_next_mark(Recording *recording);

/* Call it between ticks. It takes a snapshot if one is due. */
void recording_mark(Recording *recording, const World *world);

/* Before the input's tick runs. */
void recording_add_input(Recording *recording, const Input *input);

/* Brings a world to where `tick` is its next. */
void recording_seek(Recording *recording, World *world, Tick tick);

/* Runs the world's next tick, with the live input that it had. */
void recording_step(Recording *recording, World *world);
