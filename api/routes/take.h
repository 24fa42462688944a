/* Plays routes of the graph from rest, and assumes what it must to see them through. */
#pragma once

#include "api/routes/training.h"

typedef struct Take {
    RouteChain chain;
    int32_t way_in; /* How many of the chain's routes only lead to the first that was asked for. */
    ChainResult result;
    bool waived; /* The conditions and costs of the skills and the routes were taken away. */
    bool whiffs; /* The dummy stands out of reach, since the route needs a miss. */

    /* What was played: the training's own, or else those of a changed copy of its pack. */
    Stage *stage;
    Rehearsal *rehearsal;
    struct ChangedTraining *changed;
} Take;

/* `frame` is that of the last route, or 0 for its best. Free the take either way. */
void take_play(Take *take, Training *training, const ComboRoute *routes, int32_t count, bool guards,
               int32_t frame);
void take_free(Take *take);

/* Whether the last route was tried, and its first skill landed as it should if it has a hit. */
bool take_got_there(const Take *take);

/* A new text that says what the take assumes, or null. */
json_t *take_assumption(const Take *take);

/* A new text that says why the last route has no gap, or null where it has one. `dead` is set where
 * that is because no input can take the route. */
json_t *take_note(const Take *take, bool *dead);

/* A number of ticks as frames of the skill, rounded up. */
int32_t gap_in_frames(Tick gap, const Skill *skill, int32_t tick_rate);
