/* How a skill moves its actor. */
#pragma once

#include "core/pack/effect.h"

typedef enum MoveMode { MOVE_CONTINUOUS, MOVE_COMPENSATORY, MOVE_INSTANT } MoveMode;

typedef struct Move {
    MoveMode mode;
    Direction direction;
    Expr distance;      /* continuous, instant: required; below 0 goes backward */
    Expr height;        /* continuous: the top of its arc */
    Expr track;         /* continuous: bends toward the target by up to so many degrees a second.
                           A pack's `true` is 1e9, and `false` is absent. */
    Expr extra;         /* compensatory */
    Expr overshoot;     /* instant */
    Expr snap;          /* instant: default 2 */
    bool through_walls; /* instant: default true */
    bool push, through_bodies; /* continuous, compensatory */
} Move;

typedef struct Fall {
    Expr speed;        /* Downward, in m/s, at the start. */
    Expr forward;      /* m/s */
    Expr acceleration; /* Downward, in m/s². */
    Expr until_height;
} Fall;
