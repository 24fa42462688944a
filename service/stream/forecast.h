/* Results ahead of time: a copy of the world runs on with nobody deciding anything, to find the
 * hits that a cast will land. */
#pragma once

#include "core/world/world.h"

#include <jansson.h>

enum { FORECAST_SECONDS = 10 }; /* How long after a cast its hits are looked for. */

typedef struct Forecaster Forecaster;

Forecaster *forecaster_create(const Pack *pack);
void forecaster_free(Forecaster *forecaster);

/* Call it after each tick of a watched world. It gives a new array of `forecast` and `correction`
 * messages. After a jump to another tick, it forgets the casts that it was following. */
json_t *forecaster_follow(Forecaster *forecaster, const World *world);
