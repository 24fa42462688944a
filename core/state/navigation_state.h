/* What a policy remembers of the way that it is walking. */
#pragma once

#include "core/base/number.h"
#include "core/path/finder.h"

typedef enum ErrandKind { ERRAND_CHASE, ERRAND_POINT, ERRAND_FLEE } ErrandKind;

/* Where a policy wants to go, or get away from. */
typedef struct Errand {
    ErrandKind kind;
    int32_t target; /* The policy's target, which it never steers round. NONE without one. */
    Vec place;      /* The point, or where the policy sees the target. */
    int32_t entry;  /* Of the policy. */
} Errand;

typedef enum WayKind {
    WAY_UNKNOWN,
    WAY_STRAIGHT,
    WAY_ROUND,   /* By the waypoints, and then straight. */
    WAY_NEAREST, /* No path reaches the goal, and the waypoints end as near to it as they can. */
    WAY_ESCAPE,  /* To one waypoint, out of a corner. With none, the actor is cornered. */
} WayKind;

/* The ticks that end in `until` are the first on which the thing no longer holds. */
typedef struct Navigation {
    Tick sidestep_until, sidestep_since;
    int32_t sidestep_side; /* -1, 1 for the right, or 0 until one side has had a way. */
    bool between_thoughts; /* The actor keeps to its way on the ticks on which it does not think. */
    bool jumped, warned;
    bool cut_off; /* The last search found no path, and no body that may yet move is the cause. */
    bool balked;  /* It has stopped at a void or a brink since the last review. */

    WayKind way;
    Errand errand;
    Tick review_on;
    Vec planned_goal, leg_start;
    Tick searched_on;
    uint64_t terms; /* A hash of the attributes and posts that the way was planned with. */
    Vec set_out_from, reviewed_at; /* Where its leg began, and where it was at the last review. */
    int32_t barrier; /* A body that it could not get past and now plans round, or NONE. */
    int32_t
        walled_side; /* The side on which a wall has stopped a strafe: -1, 1 for the right, or 0. */
    Tick look_on;    /* Its target was hidden, and it looks again then. */
    int32_t lost_entry; /* The entry that has had no way since `lost_since`, or NONE. */
    Tick lost_since;
    Tick given_up_until;
    uint64_t given_up; /* A bit for each of the policy's entries that has got as near as it can. */

    /* These find two who chase each other round a pillar. */
    Tick chase_since, chase_until, lap_since, wait_until;
    double lap_length; /* How far the target was at `lap_since`. */

    Waypoints waypoints;
    Stumbles stumbles;
} Navigation;
