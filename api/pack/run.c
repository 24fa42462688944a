#include "api/pack/run.h"

#include "api/document/work.h"
#include "api/pack/bones.h"
#include "api/pack/kit.h"
#include "api/pack/records/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_SCENARIOS_MAX = 12 };

PackReader pack_reader_for(const json_t *document, const Library *library, Problems *problems)
{
    return (PackReader){
        {.problems = problems}, pack_kinds, .document = document, .library = library};
}

void pack_read(Reader *reader)
{
    definitions_read(reader);
    scenarios_link(reader);
    if (!reader->errors && !reader->silent_errors)
        bones_link(reader);
    if (!reader->errors && !reader->silent_errors && !reader->problems->errors_only)
        kit_check(reader);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorts the names, and drops repeats. */
static void sort_names(Names *names)
{
    if (names->count == 0)
        return;
    qsort(names->items, (size_t)names->count, sizeof(const char *), compare_names);
    int32_t kept = 1;
    for (int32_t i = 1; i < names->count; i++)
        if (strcmp(names->items[i], names->items[kept - 1]) != 0)
            names->items[kept++] = names->items[i];
    names->count = kept;
}

/* A request's own pack is looked at before the library. */
static void choose_scenario(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    if (pack->scenario && definition_value(reader, KIND_SCENARIOS, pack->scenario))
        return;
    Names ids = definitions_ids(reader, KIND_SCENARIOS, true);
    if (ids.count != 1 || pack->scenario)
        ids = definitions_ids(reader, KIND_SCENARIOS, false);
    sort_names(&ids);
    if (ids.count == 1 && !pack->scenario) {
        pack->scenario = ids.items[0];
        return;
    }
    const Suggestion near = names_nearest(ids, pack->scenario ? pack->scenario : "");
    const char *known = "";
    if (ids.count > 0 && ids.count <= LISTED_SCENARIOS_MAX)
        known = reader_text(reader, "; choose %s", reader_listing(reader, ids, " or "));
    const char *detail = "there is no scenario to run";
    if (pack->scenario)
        detail = reader_text(reader, "there is no scenario \"%.200s\"%s", pack->scenario,
                             did_you_mean(reader, &near, known));
    else if (ids.count > 0)
        detail = reader_text(reader, "there are %d scenarios%s", ids.count,
                             *known ? known : "; name one");
    problems_add(reader->problems, SEVERITY_ERROR, pack->scenario_at, "%s", detail);
    reader->errors++;
}

bool run_find_scenario(Reader *reader)
{
    return reader_guard(reader, choose_scenario) && reader->errors == 0;
}

static Names keep_names(Reader *reader, Names names)
{
    return (Names){reader_keep(reader, names.items, names.count, sizeof(const char *)),
                   names.count};
}

static void keep_actors(Reader *reader, Pack *pack, ActorDrafts cast)
{
    Names teams = {0};
    for (int32_t i = 0; i < cast.count; i++)
        if (cast.items[i]->team)
            PUSH(reader, const char *, teams, cast.items[i]->team);
    sort_names(&teams);
    pack->match->teams = keep_names(reader, teams);
    pack->match->actors.items = NEW(reader, ActorDef, (size_t)cast.count);
    for (int32_t i = 0; i < cast.count; i++) {
        const ActorDraft *actor = cast.items[i];
        const char **team = actor->team ? bsearch(&actor->team, teams.items, (size_t)teams.count,
                                                  sizeof(const char *), compare_names)
                                        : NULL;
        pack->match->actors.items[pack->match->actors.count] = actor->def;
        pack->match->actors.items[pack->match->actors.count++].team =
            team ? (int32_t)(team - teams.items) : NONE;
    }
}

#define KEEP_KIND(reader, kind, list)                                                              \
    do {                                                                                           \
        (list).items = reader_take(reader, (reader)->output,                                       \
                                   pack_reader(reader)->built[kind].count, sizeof(void *));        \
        for (; (list).count < pack_reader(reader)->built[kind].count; (list).count++)              \
            (list).items[(list).count] =                                                           \
                pack_reader(reader)->built[kind].items[(list).count]->compiled;                    \
    } while (0)

static void keep_definitions(Reader *reader, Pack *pack)
{
    KEEP_KIND(reader, KIND_SKILLS, pack->skills);
    KEEP_KIND(reader, KIND_BUFFS, pack->buffs);
    KEEP_KIND(reader, KIND_PROJECTILES, pack->projectiles);
    KEEP_KIND(reader, KIND_AREAS, pack->areas);
    KEEP_KIND(reader, KIND_CHARACTERS, pack->characters);
    pack->trigger_count = pack_reader(reader)->trigger_count;
    pack->attributes = keep_names(reader, pack_reader(reader)->tables[TABLE_ATTRIBUTES]);
    pack->resources = keep_names(reader, pack_reader(reader)->tables[TABLE_RESOURCES]);
    pack->buttons = keep_names(reader, pack_reader(reader)->tables[TABLE_BUTTONS]);
    pack->symbols = keep_names(reader, pack_reader(reader)->tables[TABLE_SYMBOLS]);
    pack->counts = pack_reader(reader)->counts;
    pack->counts_casts = pack_reader(reader)->counts_casts;
    pack->luck_keys.count = pack_reader(reader)->luck_keys.count;
    pack->luck_keys.items = reader_keep(reader, pack_reader(reader)->luck_keys.items,
                                        pack_reader(reader)->luck_keys.count, sizeof(uint64_t));
}

static void build_pack(Reader *reader)
{
    Pack *pack = pack_reader(reader)->result = pack_create(&reader->lasting.allocator);
    if (!pack)
        reader_give_up(reader);
    pack->stop = WORK_STOP;
    reader->output = &pack->region;
    pack_read(reader);
    if (reader->errors > 0)
        return;
    const Scenario *scenario = pack_reader(reader)->built[KIND_SCENARIOS].items[0]->compiled;
    pack->tick_rate = scenario->tick_rate;
    pack->match->duration = scenario->duration;
    pack->match->seed = scenario->seed;
    pack->match->terrain = scenario->arena ? scenario->arena->terrain : (Terrain){.ground = true};
    if (scenario->rules)
        pack->rules = *scenario->rules;
    else
        record_read(reader, &rules_record, NULL, &pack->rules);
    pack->match->timeout = pack->rules.timeout;
    pack->match->inputs.items = scenario->inputs.items;
    pack->match->inputs.count = scenario->inputs.count;
    keep_actors(reader, pack, scenario->cast);
    keep_definitions(reader, pack);
    if (!pack_finish(pack))
        reader_give_up(reader);
}

Pack *run_compile(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    pack->purpose = PURPOSE_RUN;
    if (reader_guard(reader, build_pack) && reader->errors == 0)
        return pack->result;
    pack_free(pack->result);
    return NULL;
}
