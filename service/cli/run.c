#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "api/table/table.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"

#include <stdlib.h>

static const Usage usage = {
    "PACK... [OPTION...]",
    "Runs one fight, and prints its result or its events.",
    "  spar run examples/starter --scenario duel --seed 7\n"
    "  spar run examples/starter --scenario duel --events --set "
    "/characters/knight/attributes/hp=900\n",
    1,
    -1,
};

static void print_warning(const World *world, const Event *event)
{
    json_auto_t *text = report_warning_text(world, event);
    json_auto_t *place =
        report_fault_source((FaultSource){event->warning.skill, event->warning.buff});
    cli_print_line(stderr, "warning: tick %d: %s%s%s", event->tick,
                   place ? json_string_value(place) : "", place ? ": " : "",
                   json_string_value(text));
}

static void run_world(World *world, bool prints_events)
{
    Writer line = {0};
    while (!world_over(world) && !ferror(stdout)) {
        world_advance(world, TICK_NEVER);
        int32_t count = 0;
        const Event *events = world_events(world, &count);
        for (int32_t i = 0; i < count; i++) {
            if (prints_events) {
                line.size = 0;
                report_write_event(&line, world, &events[i]);
                printf("%.*s\n", (int)line.size, line.bytes);
            } else if (events[i].type == EVENT_WARNING) {
                print_warning(world, &events[i]);
            }
        }
    }
    free(line.bytes);
}

static void print_result(const json_t *result, const Pack *pack)
{
    static const TableColumn columns[] = {
        {"actor", "actor", .type = CELL_TEXT},
        {"hp", "hp", .type = CELL_NUMBER},
        {"damage dealt", "damage_dealt", .type = CELL_NUMBER},
        {"damage taken", "damage_taken", .type = CELL_NUMBER},
        {0},
    };
    tables_add(&(TableWriter){TABLES_TEXT, .out = stdout},
               &(TableForm){"Actors", .columns = columns},
               members_as_items(json_object_get(result, "actors"), "actor"));
    const char *winner = member_text(result, "winner");
    const int ticks = (int)member_whole(result, "ticks");
    printf("%s%s by %s after %.2f s (%d ticks). Hash %s.\n", winner ? winner : "A draw",
           winner ? " wins" : "", member_text(result, "reason"), (double)ticks / pack->tick_rate,
           ticks, member_text(result, "hash"));
}

static int run_pack(const Pack *pack, bool as_json, bool as_events)
{
    World *world = world_create(pack->match, WORLD_WATCHED);
    if (!world)
        return cli_fail("memory has run out");
    run_world(world, as_events);
    json_auto_t *result = report_result(world);
    if (as_json)
        cli_print_json(result);
    else if (!as_events)
        print_result(result, pack);
    world_free(world);
    return EXIT_OK;
}

static int run_request(const json_t *request, const Packs *packs, bool as_json, bool as_events)
{
    Problems problems = {0};
    Pack *pack = NULL;
    json_decref(pack_resolve(request, &packs->library, &pack, &problems));
    if (pack)
        options_warn(&problems, packs, NULL);
    const int status =
        pack ? run_pack(pack, as_json, as_events) : options_refuse(&problems, packs, NULL);
    pack_free(pack);
    problems_free(&problems);
    return status;
}

int command_run(int argc, const char **argv)
{
    static const char *scenario, *seed, **settings;
    static int as_json, as_events;
    static struct poptOption options[] = {
        {"scenario", 0, POPT_ARG_STRING, &scenario, 0, "Which, if there are several", "ID"},
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "In place of the scenario's", "N"},
        SET_OPTION(settings),
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print the result as JSON", NULL},
        {"events", 0, POPT_ARG_NONE, &as_events, 0, "Print the events as JSON Lines", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    if (as_json && as_events)
        cli_bad_usage("give --json or --events, not both");
    json_auto_t *request = json_object();
    options_set_text(request, "scenario", scenario);
    options_set_seed(request, seed);
    options_set_overrides(request, settings);

    Packs packs;
    const int status = packs_load(&packs, paths.items, paths.count)
                           ? run_request(request, &packs, as_json, as_events)
                           : EXIT_BAD_INPUT;
    packs_free(&packs);
    return status;
}
