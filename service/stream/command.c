#include "service/stream/command.h"

#include "api/document/document.h"
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/pack/records/common.h"

#include <string.h>

static const Choice types[] = {
    [COMMAND_PAUSE] = {"pause", "Stops sending ticks."},
    [COMMAND_PLAY] = {"play", "Goes on sending ticks."},
    [COMMAND_STEP] = {"step", "Pauses, and sends the next ticks."},
    [COMMAND_SEEK] = {"seek", "Sends this tick next, even while paused."},
    [COMMAND_SPEED] = {"speed", "Changes the speed."},
    [COMMAND_INPUT] = {"input", "One input, as in a scenario, for a live simulation's next tick."},
    [COMMAND_STOP] = {"stop", "Ends a live simulation now, as a time-out would."},
};

static const Field fields[] = {
    {"type", &FIELD_CHOICE, AT(StreamCommand, type), "The command.", CHOICES(types), REQUIRED},
    {"ticks", &FIELD_LONG, AT(StreamCommand, ticks), "How many ticks.", RANGE(1, LONG_MOST),
     .fallback = "1", .only = VARIANT(COMMAND_STEP)},
    {"tick", &FIELD_LONG, AT(StreamCommand, ticks), "The tick.", RANGE(0, LONG_MOST), REQUIRED,
     .only = VARIANT(COMMAND_SEEK)},
    {SPEED_ROW(AT(StreamCommand, speed)), REQUIRED, .only = VARIANT(COMMAND_SPEED)},
    /* Only pack_read_input reads these, since they name the fight's actors and skills. */
    {INCLUDE(live_input_record), .only = VARIANT(COMMAND_INPUT)},
};

const Record stream_command_record = {"StreamCommand", "a command",
                                      "What a client sends on a stream.", FIELDS(fields),
                                      .variety = VARIES_IN_TYPE};

bool command_read(const char *bytes, size_t size, const Pack *pack, StreamCommand *command,
                  Problems *problems)
{
    *command = (StreamCommand){0};
    SyntaxError error;
    json_auto_t *message = document_parse(bytes, size, DOCUMENT_JSON, &error);
    if (!message) {
        problems_add(problems, SEVERITY_ERROR, "", "column %d: %s", error.location.column,
                     error.message);
    } else if (field_choice(fields, member_text(message, "type")) == COMMAND_INPUT) {
        command->type = COMMAND_INPUT;
        json_object_del(message, "type");
        if (pack_read_input(pack, message, &command->input, problems))
            command->written = json_incref(message);
    } else {
        Region region = {0};
        fields_read(&stream_command_record, message, command, &region, NULL, problems);
        region_free(&region);
        command->ticks = command->ticks < PACK_TICKS_MAX ? command->ticks : PACK_TICKS_MAX;
    }
    return problems->errors == 0;
}

void command_set_pace(const StreamCommand *command, Pace *pace)
{
    if (command->type == COMMAND_SPEED)
        pace->speed = command->speed;
    else
        pace->paused = command->type != COMMAND_PLAY;
    if (command->type == COMMAND_STEP)
        pace->steps = tick_min(pace->steps + (Tick)command->ticks, PACK_TICKS_MAX);
    pace->due = 0;
}
