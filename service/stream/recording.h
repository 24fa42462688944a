/* A recording holds a fight's live input, and snapshots along the way, so that a world can seek to
 * any tick quickly. One thread records, and any thread may read. */
#pragma once

#include "core/world/world.h"

typedef struct Recording Recording;

Recording *recording_create(const World *start);
void recording_free(Recording *recording);

/* Gives the tick at which the next snapshot is due. */
Tick recording_next_mark(Recording *recording);

/* Takes a snapshot if one is due, unless the work is stopped. Call it between ticks. */
void recording_mark(Recording *recording, const World *world);

/* Call it before the input's tick runs. */
void recording_add_input(Recording *recording, const Input *input);

/* Brings a world to the state in which `tick` runs next. */
void recording_seek(Recording *recording, World *world, Tick tick);

/* Runs the world's next tick with the recorded input. */
void recording_step(Recording *recording, World *world);
