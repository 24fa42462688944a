/* A live simulation runs in real time on its own thread, with the input of its streams. It is
 * stored as its scenario with that input written in, so it replays like any other simulation. */
#pragma once

#include "service/stream/command.h"
#include "service/stream/playback.h"

typedef struct LiveSimulation LiveSimulation;

/* Reserves a place for a live simulation, or gives false at the limit. live_start uses the place,
 * and live_unreserve gives it back. */
bool live_reserve(PlaybackRegistry *registry);
void live_unreserve(PlaybackRegistry *registry);

/* Takes over the pack, and takes all the memory that the fight needs to begin. Gives null if the
 * work is stopped. One of the next two follows, by whether the simulation has been stored. */
LiveSimulation *live_prepare(PlaybackRegistry *registry, const json_t *record,
                             const json_t *document, Pack *pack);
void live_start(LiveSimulation *live, int64_t id);
void live_discard(LiveSimulation *live);

void live_free(LiveSimulation *live);

/* These tell of a stream without `watch`. The first to join sets the clock and starts it. */
void live_join(LiveSimulation *live, Pace pace);
void live_leave(LiveSimulation *live);

typedef struct LiveAnswer {
    bool later;          /* The command has had no effect. Try it again after a hub_wake. */
    const char *refusal; /* Null unless the command is refused. */
    Tick length;         /* After a `step`, the fight's length once the step has run. */
} LiveAnswer;

/* The answer is always `later` once the fight is ending. */
LiveAnswer live_command(LiveSimulation *live, const StreamCommand *command);

/* This is true by the time that the playback's length counts the fight's last tick, unless the
 * fight is stopped from outside. */
bool live_is_ending(LiveSimulation *live);

/* Ends the fight. Unlike the `stop` command, it does not wait for pending steps. */
void live_stop(LiveSimulation *live);

Pace live_pace(LiveSimulation *live);

/* Ends every live simulation, and waits until all are stored. */
void live_stop_all(PlaybackRegistry *registry);
