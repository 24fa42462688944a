/* What a client sends on a simulation's stream. */
#pragma once

#include "api/document/problems.h"
#include "core/pack/match.h"
#include "service/stream/pace.h"

typedef enum CommandType {
    COMMAND_PAUSE,
    COMMAND_PLAY,
    COMMAND_STEP,
    COMMAND_SEEK,
    COMMAND_SPEED,
    COMMAND_INPUT,
    COMMAND_STOP,
    COMMAND_COUNT,
} CommandType;

typedef struct StreamCommand {
    CommandType type;
    Tick ticks; /* How many to step, or which to seek. */
    double speed;
    Input input;
    json_t *written; /* The input as a scenario has it, less its tick. The caller frees it. */
} StreamCommand;

/* Why a command is not carried out. `detail` is null if it is, and `code` where the API has none.
 */
typedef struct CommandRefusal {
    const char *detail, *code;
} CommandRefusal;

#define REFUSAL_ENDED ((CommandRefusal){"the simulation has ended", "ended"})

bool command_read(const char *bytes, size_t size, const Pack *pack, StreamCommand *command,
                  Problems *problems);

/* Carries out `pause`, `play`, `step` or `speed`. */
void command_set_pace(const StreamCommand *command, Pace *pace);
