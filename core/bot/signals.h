/* Writes what a bot sees as its network's inputs. */
#pragma once

#include "core/bot/bot.h"

typedef struct Observer {
    World *world;
    const Outlook *outlook;
    const Actor *self;
    int16_t *const *inputs; /* Those of the subject in hand, by SenseKind. */
    Signal *next;
} Observer;

/* False if the bot has no sense of that subject. */
static inline bool observer_turn_to(Observer *observer, int32_t subject)
{
    observer->inputs = fit_of(observer->self)->inputs[subject];
    return fit_of(observer->self)->sees[subject];
}

static inline void signal_at(Observer *observer, SenseKind kind, int32_t index, double value)
{
    const int16_t *inputs = observer->inputs[kind];
    if (inputs && inputs[index] != NONE && (value > 1e-6 || value < -1e-6))
        *observer->next++ = (Signal){inputs[index], (float)number_clamp(value, -3, 3)};
}

static inline void signal_one(Observer *observer, SenseKind kind, double value)
{
    signal_at(observer, kind, 0, value);
}

static inline void signal_knots(Observer *observer, SenseKind kind, SenseRange range, double value)
{
    assert(range == sense_range(kind));
    if (!observer->inputs[kind])
        return;
    const float *knots = sense_knots[range].items;
    const int32_t last = sense_knots[range].count - 1;
    int32_t below = 0;
    for (int32_t i = 1; i < last; i++)
        below += knots[i] <= value;
    const double share =
        number_clamp((value - knots[below]) / (knots[below + 1] - knots[below]), 0, 1);
    signal_at(observer, kind, below, 1 - share);
    signal_at(observer, kind, below + 1, share);
    signal_at(observer, kind, last + 1, 2 * (below + share) / last - 1);
}

static inline void signal_ticks(Observer *observer, SenseKind kind, double ticks)
{
    signal_knots(observer, kind, RANGE_TIMES, ticks * observer->world->traits->tick_seconds);
}

/* Gives the way to the place, in the bot's axes. */
static inline Vec signal_place(Observer *observer, Vec place)
{
    const Vec way =
        vec_to_local(vec_sub(place, observer->self->body.pose.position), observer->outlook->ahead);
    const double distance = vec_level_length(way);
    signal_one(observer, SENSE_PRESENT, 1);
    signal_knots(observer, SENSE_DISTANCE, RANGE_DISTANCES, distance);
    signal_one(observer, SENSE_AHEAD, way.z / (distance + 0.5));
    signal_one(observer, SENSE_ASIDE, way.x / (distance + 0.5));
    signal_one(observer, SENSE_ABOVE, way.y);
    return way;
}

/* surroundings.c */
void observe_shots(Observer *observer);
void observe_areas(Observer *observer);
void observe_arena(Observer *observer);
