/* A live simulation. A thread of its own runs the fight in real time with the input of its streams.
 * It is stored as its scenario with that input written in, so it replays like any other. */
#pragma once

#include "service/stream/command.h"
#include "service/stream/playback.h"

typedef struct LiveSimulation LiveSimulation;

/* Makes room for one, which live_start fills or live_unreserve gives up. False if there is none. */
bool live_reserve(PlaybackRegistry *registry);
void live_unreserve(PlaybackRegistry *registry);

/* A new document: this one's fight, cut to `ticks` and with `inputs` (or null) after its own. */
json_t *live_document(const json_t *document, Tick ticks, json_t *inputs);

/* Takes over the pack. */
void live_start(PlaybackRegistry *registry, int64_t id, const json_t *record,
                const json_t *document, Pack *pack);
void live_free(LiveSimulation *live);

/* A stream that takes part has opened or closed. The first to open sets the clock and starts it. */
void live_join(LiveSimulation *live, Pace pace);
void live_leave(LiveSimulation *live);

CommandRefusal live_command(LiveSimulation *live, const StreamCommand *command);

/* Unlike the command, this does not wait for steps that were asked for. */
void live_stop(LiveSimulation *live);

Pace live_pace(LiveSimulation *live);

/* Ends them all, and waits until they are stored. */
void live_stop_all(PlaybackRegistry *registry);

/* Ends those that a crash cut off, as they were last stored, by this program's rules. */
void live_recover(Store *store);
