/* The end of a duration that need not be a whole number of ticks. */
#pragma once

#include "core/base/number.h"

typedef struct Deadline {
    Tick due;     /* The first tick on which the duration has run out. */
    double spare; /* The share of a tick by which it ran out before that. */
} Deadline;

/* The moment that lies so many ticks after `start`, or before it. */
static inline Deadline deadline_after(Deadline start, double ticks)
{
    const double exact = number_clamp(ticks - start.spare, -TICKS_LONGEST, TICKS_LONGEST);
    const Tick whole = (Tick)number_ceil(exact);
    const double spare = whole - exact;
    return (Deadline){start.due + whole, spare > number_noise(exact) ? spare : 0};
}

/* As deadline_after, for what may happen only once a tick. */
static inline Deadline deadline_on_later_tick(Deadline start, double ticks)
{
    const Deadline end = deadline_after(start, ticks);
    return end.due > start.due ? end : (Deadline){start.due + 1, 1};
}

/* The end of a duration that starts anew on tick `now`. If `last` has only just run out, the new
 * one follows it without a gap. */
static inline Deadline deadline_repeated(Deadline last, Tick now, double ticks)
{
    return deadline_on_later_tick((Deadline){now, last.due == now ? last.spare : 0}, ticks);
}
