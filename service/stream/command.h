/* What a client sends on a simulation's stream. */
#pragma once

#include "api/document/problems.h"
#include "core/pack/match.h"
#include "service/stream/pace.h"

typedef enum StreamCommandType {
    COMMAND_PAUSE,
    COMMAND_PLAY,
    COMMAND_STEP,
    COMMAND_SEEK,
    COMMAND_SPEED,
    COMMAND_INPUT,
    COMMAND_STOP,
} StreamCommandType;

typedef struct StreamCommand {
    StreamCommandType type;
    int64_t ticks; /* How many to step, or which to seek; at most PACK_TICKS_MAX. */
    double speed;
    Input input;
    json_t *written; /* The input's JSON, without `tick`. The caller frees it. */
} StreamCommand;

extern const Record stream_command_record;

bool command_read(const char *bytes, size_t size, const Pack *pack, StreamCommand *command,
                  Problems *problems);

/* Carries out `pause`, `play`, `step` or `speed`. */
void command_set_pace(const StreamCommand *command, Pace *pace);
