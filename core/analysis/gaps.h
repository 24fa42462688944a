/* Plays routes from one skill to the next, and measures for how long the defender can act between
 * their hits. */
#pragma once

#include "core/analysis/rehearsal.h"

enum { TIMINGS_MAX = 120, CHAIN_ROUTES_MAX = MEETINGS_MAX - 1 };

/* What comes of taking a route on one frame, from best to worst. */
typedef enum TimingResult {
    TIMING_MEASURED, /* Both skills land. */
    TIMING_STARTS,   /* The second starts, and one of the two has no hit to land. */
    TIMING_EARLY,    /* The first has not landed by the time that the second does, or starts. */
    TIMING_MISSES,   /* The second misses. */
    TIMING_FAILS,    /* The second does not start. */
} TimingResult;

typedef struct Timing {
    int32_t frame; /* Of the first skill. Past its end, the frames go on at its `fps`. */
    Tick tick;
    TimingResult result;
    Tick gap;
} Timing;

/* A route, tried on each frame of its window. */
typedef struct RouteScan {
    Timing timings[TIMINGS_MAX]; /* Of frames in a row, with the best among them. */
    int32_t count;
    bool skips;               /* Later frames have been tried too. */
    Timing last;              /* Of the latest frame that was tried. */
    Timing best;              /* The earliest of those with the least gap. */
    FirstMeeting first_alone; /* How the first skill lands when nothing follows it. */

    /* Why the second did not start, where it never did. */
    const Skill *stray;
    CastRefusal refusal;
    bool no_time; /* It could start, but its input cannot be made by then. */
} RouteScan;

/* Routes that follow one another. Each is taken at its best timing. */
typedef struct RouteChain {
    ComboRoute routes[CHAIN_ROUTES_MAX];
    int32_t count;
    bool cast_first; /* The first skill is cast by its id, whatever its buttons. */
    DefenderGuard guard;
    double distance;
    bool may_step_back; /* The defender goes farther away until the first skill lands. */
    int32_t last_frame; /* Unless it is 0, the last route is taken on this frame. */
} RouteChain;

typedef struct ChainResult {
    bool opened;    /* The first skill started. */
    int32_t taken;  /* How many routes were taken. */
    RouteScan scan; /* Of the last one that was tried. */
    double distance;
    bool fatal;
} ChainResult;

/* The last frame of a route's window, or NONE where it never closes. */
int32_t route_last_frame(const ComboRoute *route, int32_t tick_rate);

/* Leaves the rehearsal with the chain's script, and played until all has settled. The attacker
 * stands at the origin, and the defender ahead of it on +z. */
void chain_play(Rehearsal *rehearsal, const RouteChain *chain, ChainResult *result);
