#include "service/stream/command.h"

#include "api/document/document.h"
#include "api/pack/compile.h"

#include <string.h>

static const struct {
    const char *name, *field;
} commands[COMMAND_COUNT] = {
    [COMMAND_PAUSE] = {"pause", NULL},    [COMMAND_PLAY] = {"play", NULL},
    [COMMAND_STEP] = {"step", "ticks"},   [COMMAND_SEEK] = {"seek", "tick"},
    [COMMAND_SPEED] = {"speed", "speed"}, [COMMAND_INPUT] = {"input", NULL},
    [COMMAND_STOP] = {"stop", NULL},
};

static void read_ticks(const json_t *value, Tick least, StreamCommand *command, Problems *problems)
{
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number >= least && number == floor(number))
        command->ticks = (Tick)fmin(number, PACK_TICKS_MAX);
    else
        problems_add(problems, SEVERITY_ERROR, "", "`%s` takes `%s`, a whole number from %d",
                     commands[command->type].name, commands[command->type].field, least);
}

static void read_field(json_t *fields, StreamCommand *command, Problems *problems)
{
    const char *name = commands[command->type].field;
    const json_t *value = name ? json_object_get(fields, name) : NULL;
    if (command->type == COMMAND_SEEK)
        read_ticks(value, 0, command, problems);
    if (command->type == COMMAND_STEP && value)
        read_ticks(value, 1, command, problems);
    if (command->type == COMMAND_SPEED && (command->speed = speed_read(value)) == 0)
        problems_add(problems, SEVERITY_ERROR, "",
                     "`speed` takes `speed`, a number from %g or \"max\"", SPEED_SLOWEST);
    if (name)
        json_object_del(fields, name);
    if (json_object_size(fields))
        problems_add(problems, SEVERITY_ERROR, "", "`%s` has no field \"%s\"",
                     commands[command->type].name, json_object_iter_key(json_object_iter(fields)));
}

bool command_read(const char *bytes, size_t size, const Pack *pack, StreamCommand *command,
                  Problems *problems)
{
    SyntaxError error;
    json_t *message = document_parse(bytes, size, DOCUMENT_JSON, &error);
    const char *type = json_string_value(json_object_get(message, "type"));
    *command = (StreamCommand){.ticks = 1};
    while (command->type < COMMAND_COUNT &&
           (!type || strcmp(type, commands[command->type].name) != 0))
        command->type++;
    json_object_del(message, "type");

    if (!message)
        problems_add(problems, SEVERITY_ERROR, "", "column %d: %s", error.location.column,
                     error.message);
    else if (command->type == COMMAND_COUNT)
        problems_add(problems, SEVERITY_ERROR, "",
                     "a command's `type` is pause, play, step, seek, speed, input or stop");
    else if (command->type != COMMAND_INPUT)
        read_field(message, command, problems);
    else if (pack_read_input(pack, message, &command->input, problems))
        command->written = json_incref(message);
    json_decref(message);
    return problems->errors == 0;
}

void command_set_pace(const StreamCommand *command, Pace *pace)
{
    if (command->type == COMMAND_SPEED)
        pace->speed = command->speed;
    else
        pace->paused = command->type != COMMAND_PLAY;
    if (command->type == COMMAND_STEP)
        pace->steps = tick_min(pace->steps + command->ticks, PACK_TICKS_MAX);
    pace->due = 0;
}
