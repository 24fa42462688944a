/* A stream's commands, one a line, and a live fight that takes the input among them. */
#include "api/document/document.h"
#include "api/pack/compile.h"
#include "core/analysis/forecast.h"
#include "service/assets.h"
#include "service/stream/command.h"

#include <stdlib.h>
#include <string.h>

static const Pack *duel(void)
{
    static const Pack *pack;
    if (!pack) {
        const Asset *file = asset_find("examples/starter/pack.yaml");
        SyntaxError error;
        Problems problems = {0};
        json_t *document = document_parse(file->bytes, file->size, DOCUMENT_YAML, &error);
        pack = pack_compile(document, "duel", NULL, &problems);
        json_decref(document);
        problems_free(&problems);
    }
    return pack;
}

static void obey(const char *line, size_t size, World *world, Pace *pace)
{
    Problems problems = {0};
    StreamCommand command;
    if (!command_read(line, size, duel(), &command, &problems)) {
        /* The refusal must be fit to send. */
        json_t *detail = json_string(problems.items[0].detail);
        if (!detail)
            abort();
        json_decref(detail);
    } else if (command.type == COMMAND_INPUT) {
        world_input(world, &command.input);
    } else if (command.type != COMMAND_SEEK && command.type != COMMAND_STOP) {
        command_set_pace(&command, pace);
    }
    json_decref(command.written);
    problems_free(&problems);
}

static void check_forecast(void *context, const Forecast *forecast)
{
    (void)context;
    for (int32_t i = 0; i < forecast->hits.count; i++)
        if (forecast->hits.items[i].tick < (i ? forecast->hits.items[i - 1].tick : forecast->tick))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    World *world = world_create(duel()->match, WORLD_WATCHED);
    Forecaster *forecaster = forecaster_create(duel()->match);
    Pace pace = {.speed = 1};
    for (const char *line = (const char *)data, *end = line + size;
         line < end && !world_over(world);) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        obey(line, (size_t)((line_end ? line_end : end) - line), world, &pace);
        pace_advance(&pace, duel()->tick_rate);
        world_step(world);
        forecaster_follow(forecaster, world, check_forecast, NULL);
        line = line_end ? line_end + 1 : end;
    }
    forecaster_free(forecaster);
    world_free(world);
    return 0;
}
