/* One stage of training. It depends on nothing but what is given here, so any thread or machine
 * gets the same bots from it. */
#pragma once

#include "core/learn/pupil.h"

typedef enum TrainingCourse {
    COURSE_SELF_PLAY,  /* Every side learns, and has to stay hard to guess. */
    COURSE_BEST_REPLY, /* The opponents stay as they are. */
} TrainingCourse;

typedef struct TrainingStage {
    const Match *match;
    TrainingCourse course;
    LIST(Pupil) pupils;
    const Bot **bots; /* For each actor: a pupil's bot, another bot, or null for its own player. */
    uint64_t seed;
    int64_t decisions;
    double from, to; /* The part of the whole training that this stage is, within 0 to 1. */
    bool warms_up;   /* The bots know something and their critics do not, so those go first. */
    bool averages;   /* The bots end as the mean of all that they were in this stage. */
    void (*begins_turn)(void); /* Null, or is called before each few seconds of each fight. */

    /* What the stage has done. */
    int64_t decided, fights;
} TrainingStage;

/* Improves the pupils in place. False when memory has run out, or the pack's Stop has ended it. */
bool stage_train(TrainingStage *stage, Region *region);
