/* Compares worlds field by field. Each function gives null, or says what differs first. */
#pragma once

#include "core/world/world.h"

/* The caller frees `bytes`. */
typedef struct Exported {
    void *bytes;
    size_t size;
} Exported;

Exported twin_export(const World *world);

const char *twin_difference(const World *world, const World *twin);

/* Runs a world that takes its shortcuts in lockstep with an exhaustive twin, which takes none. They
 * are compared whenever the first stops, which is at least every `stride` ticks. */
const char *twin_lockstep(World *world, World *twin, Tick stride);
