/* How a hit moves its victim. */
#pragma once

#include "core/expr/expr.h"

typedef enum ReactionKind {
    REACTION_BACK,
    REACTION_FLY,
    REACTION_DOWN,
    REACTION_FALL,
    REACTION_RISE,
} ReactionKind;
typedef enum ReactionStyle { STYLE_KNOCK, STYLE_SHOCK } ReactionStyle;
typedef enum Ease { EASE_NONE, EASE_OUT, EASE_IN, EASE_IN_OUT } Ease;

typedef struct Reaction {
    ReactionKind kind;
    ReactionStyle style;
    Ease ease;
    Expr distance;
    Expr height;          /* fly: the top of the arc. rise: the lift. Not for the other kinds. */
    Duration duration;    /* Required, except of fly: there gravity decides without it. */
    Duration hang;        /* fly, rise: the part of the duration that is spent at the top. */
    Duration down_time;   /* Lying, once on the ground. Not for back. */
    Duration get_up_time; /* Getting up after that, out of every hit's reach. Not for back. */
    Expr rebound;         /* shock only: the share of speed that a bounce keeps. Default 0.5. */
} Reaction;

/* A slide that neither stuns nor interrupts. */
typedef struct Pushback {
    Expr distance;
    Duration duration; /* At least one tick, also when absent. */
} Pushback;
