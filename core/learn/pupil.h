/* A bot in training, and how it learns from its own choices: proximal policy optimisation. */
#pragma once

#include "core/bot/bot.h"
#include "core/learn/starts.h"
#include "core/net/descent.h"

typedef struct Pupil {
    Bot bot;
    /* It judges how well a moment stands. Its inputs are the bot's, and those again without delay.
     */
    Network critic;
} Pupil;

static inline int32_t critic_inputs(const Bot *bot)
{
    return 2 * bot->sees.count;
}

/* A pupil for an actor of the match. It keeps what `earlier`, which may be null, knows of the
 * senses and actions that it has too. False when memory has run out, or if the actor has more
 * senses or actions than a bot can; `bot.sees` and `bot.does` then tell. */
bool pupil_create(Pupil *pupil, const Match *match, const ActorDef *actor, const Bot *earlier,
                  uint64_t seed, Region *region);

/* The strengths of the pulls on a pupil, beside that of its rewards, which is 1. */
typedef struct Pulls {
    float rate;    /* Of learning. */
    float floor;   /* Toward trying every option now and then. */
    float entropy; /* Toward an untrained bot's odds. */
    float magnet;  /* Toward its own odds of a while ago, which makes a mixed guess settle. */
} Pulls;

/* One choice, and what came of it. */
typedef struct Experience {
    size_t signals, options; /* Where its lists start in the journal's. */
    int32_t seen_count, signal_count, option_count, chosen;
    float chance; /* Of that choice, when it was made. */
    /* The actor's next choice, or NONE if the fight ended first. Until either, `owner` is not null,
     * and points at the place that holds this experience's index. */
    int32_t next, *owner;
    float reward, discount;
    float value, advantage;
} Experience;

/* A pupil's latest experiences. */
typedef struct Journal {
    Pupil *pupil;
    Descent actor, critic;
    Network magnet;
    Experience *experiences;
    Signal *signals;
    uint8_t *options;
    float *magnet_outputs; /* One for each of `options`. */
    int32_t *order;
    int32_t count, closed_count, batch, lessons;
    size_t signal_count, signal_room, option_count;
} Journal;

/* `open_most` is how many experiences can be waiting for their outcome at a time. */
bool journal_create(Journal *journal, Pupil *pupil, int32_t open_most, Region *region);
/* Notes a choice, and writes its index to `*owner`. */
void journal_open(Journal *journal, World *world, const Thought *thought, int32_t *owner);
void journal_close(Journal *journal, int32_t index, float reward, float discount, int32_t next);
bool journal_is_full(const Journal *journal);
/* Drops the closed experiences. */
void journal_clear(Journal *journal);

/* improve.c. Learns from the closed experiences. */
void journal_learn(Journal *journal, const Pulls *pulls, bool critic_only, Dice *dice);
