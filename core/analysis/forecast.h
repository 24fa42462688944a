/* Forecasts the hits that each cast will land. A copy of the world runs ahead with no new input and
 * no policy thinking, and the forecast is corrected when the real fight goes another way. */
#pragma once

#include "core/world/world.h"

enum { FORECAST_SECONDS = 10 }; /* How long after a cast its hits are looked for. */

typedef struct ForecastHit {
    Tick tick;
    ActorName target;
    bool blocked;
    Amount damage;
} ForecastHit;
typedef LIST(ForecastHit) ForecastHits;

typedef struct Forecast {
    Tick tick, cast_tick; /* A forecast from a later tick than its cast's is a correction. */
    ActorName caster;
    const Skill *skill;
    ForecastHits hits; /* From `tick` on, in order. */
} Forecast;

/* The forecast is valid only during the call. */
typedef void ForecastListener(void *context, const Forecast *forecast);

typedef struct Forecaster Forecaster;

/* Gives null when memory has run out. The match must outlive the forecaster. */
Forecaster *forecaster_create(const Match *match);
void forecaster_free(Forecaster *forecaster);

/* Call it after each tick of a watched world. It tells the listener of each new or corrected
 * forecast. After a jump to another tick, it forgets the casts that it was following. It gives
 * false once memory has run out, and forecasts may then lack hits. */
bool forecaster_follow(Forecaster *forecaster, const World *world, ForecastListener *listener,
                       void *context);
