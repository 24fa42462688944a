#include "api/pack/records/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { INPUTS_MAX = 1000000 };
enum { SORTING_EFFORT = 512 }; /* Charged per actor, as many scenarios may share a large arena. */

static void use_tick_rate(Reader *reader, const Node *node, void *target)
{
    (void)node;
    PackScope *scope = scope_change(reader);
    scope->scenario = target;
    scope->fps = scope->tick_rate = scope->scenario->tick_rate;
    if (pack_reader(reader)->purpose == PURPOSE_RUN)
        pack_reader(reader)->tick_rate = scope_of(reader)->tick_rate;
}

static void add_to_cast(Reader *reader, Scenario *scenario, ActorDrafts actors)
{
    for (int32_t i = 0; i < actors.count; i++) {
        if (actors.items[i]->def.id)
            PUSH(reader, ActorDraft *, scenario->cast, actors.items[i]);
        else
            scenario->whole_cast = false;
    }
}

static void gather_cast(Reader *reader, const Node *node, void *target)
{
    Scenario *scenario = target;
    scenario->whole_cast =
        scenario->actors.count > 0 && (scenario->arena || !node_has(node, "arena"));
    add_to_cast(reader, scenario, scenario->actors);
    if (scenario->arena)
        add_to_cast(reader, scenario, scenario->arena->objects);
    reader_charge(reader, (size_t)scenario->cast.count * SORTING_EFFORT);
    actors_sort(scenario->cast);
    if (scenario->cast.count > PACK_ACTORS_MAX)
        FAIL(reader, node_at(reader, node, "actors"),
             "a scenario may have at most %d actors, its arena's objects included",
             PACK_ACTORS_MAX);
    for (int32_t i = 1; i < scenario->cast.count; i++) {
        const ActorDraft *a = scenario->cast.items[i - 1], *b = scenario->cast.items[i];
        if (a->node->parent == b->node->parent || strcmp(a->def.id, b->def.id) != 0)
            continue;
        const ActorDraft *own = a->node->parent->parent == node ? a : b;
        FAIL(reader, node_at(reader, own->node, "id"),
             "an object of the arena has the id \"%s\" too", own->def.id);
    }
}

static const Field scenario_fields[] = {
    {"tick_rate", &FIELD_WHOLE, AT(Scenario, tick_rate), "Steps of the world a second.",
     .fallback = "60", RANGE(1, PACK_TICK_RATE_MAX), .after = use_tick_rate},
    {"duration", &FIELD_TICKS, AT(Scenario, duration), "When time runs out.", .fallback = "60s",
     POSITIVE},
    {"seed", &FIELD_SEED, AT(Scenario, seed), "The seed of every random roll.", .fallback = "0"},
    {"arena", &FIELD_REFERENCE, AT(Scenario, arena), "The arena. The default is an endless floor.",
     .kind = KIND_ARENAS},
    {"rules", &FIELD_REFERENCE, AT(Scenario, rules), "The rules. Without them, the defaults.",
     .kind = KIND_RULES},
    {"actors", &FIELD_RECORD, AT(Scenario, actors), "The actors that take part.", .form = AS_LIST,
     .record = &actor_record, .fewest = 1, .most = PACK_ACTORS_MAX, REQUIRED, .read = actors_read,
     .after = gather_cast},
    {"inputs", &FIELD_RECORD, AT(Scenario, inputs), "What the actors are scripted to do.",
     .form = AS_LIST, .record = &input_record, .most = INPUTS_MAX},
    NOTES_ROW,
};

static int compare_inputs(const void *left, const void *right)
{
    const Input *a = left, *b = right;
    return a->tick != b->tick ? a->tick - b->tick : a->listed - b->listed;
}

static void finish_scenario(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    (void)node;
    Scenario *scenario = target;
    if (scenario->inputs.count > 0)
        qsort(scenario->inputs.items, (size_t)scenario->inputs.count, sizeof(Input),
              compare_inputs);
}

const Record scenario_record = {
    "scenario",
    "a scenario",
    "A fight to run. It ends when at most one of several teams is left, or when time runs out. Its "
    "durations are in ticks.",
    FIELDS(scenario_fields),
    .size = sizeof(Scenario),
    .finish = finish_scenario,
};

void scenarios_link(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    for (int32_t i = 0; i < pack->built[KIND_ARENAS].count; i++) {
        const ActorDrafts objects =
            ((ArenaDef *)pack->built[KIND_ARENAS].items[i]->compiled)->objects;
        for (int32_t j = 0; j < objects.count; j++) {
            ActorDraft *object = objects.items[j];
            actor_link(reader, object);
            if (object->def.character && !object->def.character->object)
                FAIL(reader, node_at(reader, object->node, "character"),
                     "an arena's object needs a character with \"object\"; fighters go in a "
                     "scenario's \"actors\"");
        }
    }
    for (int32_t i = 0; i < pack->built[KIND_SCENARIOS].count; i++) {
        const ActorDrafts actors =
            ((Scenario *)pack->built[KIND_SCENARIOS].items[i]->compiled)->actors;
        for (int32_t j = 0; j < actors.count; j++)
            actor_link(reader, actors.items[j]);
    }
}
