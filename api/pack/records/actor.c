#include "api/pack/records/attributes.h"
#include "api/pack/records/scenario.h"

#include <stdlib.h>
#include <string.h>

static const Field actor_fields[] = {
    {"id", &FIELD_NAME, AT(ActorDef, id), "The actor's name in inputs, events and results.",
     REQUIRED},
    {"character", &FIELD_REFERENCE, AT(ActorDef, character), "The character that the actor plays.",
     .kind = KIND_CHARACTERS, REQUIRED},
    {"team", &FIELD_NAME, AT(ActorDraft, team),
     "The actor's team. The default is the actor's id, and for an object no team."},
    {"position", &FIELD_VECTOR, AT(ActorDef, position), "Where its feet start: x, y (up), z.",
     .fallback = "[0, 0, 0]", .unit = "m"},
    {"yaw", &FIELD_CONSTANT, AT(ActorDef, yaw), "The way it faces: 0 is +z, and 90 is +x.",
     .fallback = "0", .unit = "°"},
    {"attributes", &FIELD_EXPRESSION, AT(ActorDraft, attributes),
     "Attributes that replace or add to the character's.", .form = AS_MAP,
     .most = OWN_ATTRIBUTES_MAX, .blind = SEES_FIGHT},
    {INCLUDE(player_record), AT(ActorDef, player)},
    NOTES_ROW,
};

static const char *id_of(const ActorDraft *actor)
{
    const char *id = json_string_value(json_object_get(actor->node->value, "id"));
    return id ? id : "";
}

/* An actor's random streams depend only on its id, so renaming the scenario changes no roll. */
static void begin_actor(Reader *reader, const Node *node, void *target)
{
    (void)node;
    luck_start(reader, "actors", id_of(target));
}

static void finish_actor(Reader *reader, const Node *node, void *target)
{
    (void)node;
    ActorDraft *actor = target;
    actor->def.attributes = attributes_of(reader, actor->attributes);
}

const Record actor_record = {
    "actor",
    "an actor",
    "A character placed in a scenario or an arena. The fields of a player that it gives replace "
    "its character's.",
    FIELDS(actor_fields),
    .size = sizeof(ActorDraft),
    .begin = begin_actor,
    .finish = finish_actor,
};

static int compare_actors(const void *left, const void *right)
{
    const ActorDraft *a = *(ActorDraft *const *)left, *b = *(ActorDraft *const *)right;
    const int order = strcmp(id_of(a), id_of(b));
    return order ? order : a->node->index - b->node->index;
}

void actors_sort(ActorDrafts actors)
{
    if (actors.count > 0)
        qsort(actors.items, (size_t)actors.count, sizeof(ActorDraft *), compare_actors);
}

void actors_read(Reader *reader, const Field *field, const Node *node, void *member)
{
    ActorDrafts *actors = member;
    if (!value_is_list(reader, field, node))
        return;
    for (int32_t i = 0; i < (int32_t)json_array_size(node->value); i++) {
        ActorDraft *actor = SCRATCH(reader, ActorDraft, 1);
        actor->node = node_item(reader, node, i);
        PUSH(reader, ActorDraft *, *actors, actor);
    }
    actors_sort(*actors);
    for (int32_t i = 0; i < actors->count; i++) {
        ActorDraft *actor = actors->items[i];
        record_read(reader, &actor_record, actor->node, actor);
        if (i > 0 && actor->def.id && strcmp(id_of(actors->items[i - 1]), actor->def.id) == 0)
            FAIL(reader, node_at(reader, actor->node, "id"), "two actors have the id \"%s\"",
                 actor->def.id);
    }
}

/* An actor's policy replaces its character's bot too, and its level all its character's timing. */
static void inherit_player(Player *player, const Player *characters, const Node *node)
{
    if (!node_has(node, "policy")) {
        player->policy = characters->policy;
        player->bot = node_has(node, "bot") ? player->bot : characters->bot;
    }
    if (player->level)
        return;
    player->level = characters->level;
    if (!player->gives_reaction_time)
        player->reaction_time = characters->reaction_time;
    if (!player->gives_think_every)
        player->think_every = characters->think_every;
    if (!player->gives_mistake_chance)
        player->mistake_chance = characters->mistake_chance;
    player->gives_reaction_time |= characters->gives_reaction_time;
    player->gives_think_every |= characters->gives_think_every;
    player->gives_mistake_chance |= characters->gives_mistake_chance;
}

void actor_link(Reader *reader, ActorDraft *actor)
{
    ActorDef *def = &actor->def;
    const Character *character = def->character;
    if (!character)
        return;
    if (def->attributes.count > 0)
        def->attributes = attributes_ordered(reader, node_at(reader, actor->node, "attributes"),
                                             character->attributes, def->attributes);
    else
        def->attributes = character->attributes;
    inherit_player(&def->player, &character->player, actor->node);
    if (!actor->team && !character->object)
        actor->team = def->id;
}
