#include "api/study/kinds/sides.h"

#include "api/document/members.h"
#include "api/document/pointer.h"

#include <ctype.h>
#include <string.h>

static json_t *actors_of(const Sides *sides)
{
    return json_object_get(sides->planner->scenario, "actors");
}

static json_t *team_of(const json_t *actor)
{
    json_t *team = json_object_get(actor, "team");
    return team ? team : json_object_get(actor, "id");
}

/* Gives the definition for an id or an inline one. The plan's library keeps the reference. */
static const json_t *definition_of(const Sides *sides, Kind kind, const json_t *reference)
{
    if (!json_is_string(reference))
        return reference;
    const Library *library = &sides->planner->library;
    json_t *found = library->find(library->context, kind, json_string_value(reference));
    json_decref(found);
    return found;
}

static bool is_fighter(const Sides *sides, const json_t *actor)
{
    return !json_object_get(
        definition_of(sides, KIND_CHARACTERS, json_object_get(actor, "character")), "object");
}

/* Gives the actor's side as 0 or 1, or -1 for an object, which stays as it is. */
static int side_of(const Sides *sides, const json_t *actor)
{
    return is_fighter(sides, actor) ? items_find(sides->teams, team_of(actor)) : -1;
}

static int side_of_id(const Sides *sides, const json_t *id)
{
    FOR_EACH_ITEM (i, actor, actors_of(sides))
        if (json_equal(json_object_get(actor, "id"), id))
            return side_of(sides, actor);
    return -1;
}

enum { TELLING_ID_BYTES = 4 };

/* Whether the name has the id in it, in any letter case: "RedKnight". A short id must be a word. */
static bool is_named_after(const json_t *name, const json_t *id)
{
    const unsigned char *text = (const unsigned char *)json_string_value(name);
    const unsigned char *word = (const unsigned char *)json_string_value(id);
    for (const unsigned char *at = text; word && *at; at++) {
        size_t length = 0;
        while (word[length] && tolower(at[length]) == tolower(word[length]))
            length++;
        if (!word[length] && (length >= TELLING_ID_BYTES ||
                              ((at == text || !isalpha(at[-1])) && !isalpha(at[length]))))
            return true;
    }
    return false;
}

static bool bears_a_characters_name(const Sides *sides, const json_t *actor)
{
    const json_t *listed = sides->characters;
    for (size_t i = 0; i <= json_array_size(listed); i++) {
        const json_t *id = i < json_array_size(listed) ? json_array_get(listed, i)
                                                       : json_object_get(actor, "character");
        if (is_named_after(json_object_get(actor, "id"), id) || is_named_after(team_of(actor), id))
            return true;
    }
    return false;
}

/* An actor can be made to cast a skill that it lacks, so a script would lend one to everybody. */
static void check_scripted_casts(const Sides *sides)
{
    Planner *planner = sides->planner;
    FOR_EACH_ITEM (i, input, json_object_get(planner->scenario, "inputs")) {
        const json_t *skill = json_object_get(input, "cast");
        if (!skill || side_of_id(sides, json_object_get(input, "actor")) < 0)
            continue;
        FOR_EACH_ITEM (k, id, sides->characters) {
            const json_t *character = definition_of(sides, KIND_CHARACTERS, id);
            if (!character || items_find(json_object_get(character, "skills"), skill) >= 0)
                continue;
            planner_refuse(
                planner, "/scenario",
                "the scenario's inputs have \"%s\" cast \"%s\", which the character \"%s\" "
                "lacks; a matrix needs policies, or inputs that suit every character",
                member_text(input, "actor"), json_string_value(skill), json_string_value(id));
            return;
        }
    }
}

bool sides_read(Sides *sides, Planner *planner, const json_t *characters)
{
    *sides = (Sides){.planner = planner, .characters = characters, .teams = json_array()};
    const int errors_before = planner->problems->errors;
    FOR_EACH_ITEM (i, actor, actors_of(sides)) {
        if (!is_fighter(sides, actor))
            continue;
        if (items_find(sides->teams, team_of(actor)) < 0)
            json_array_append(sides->teams, team_of(actor));
        sides->renamed |= bears_a_characters_name(sides, actor);
    }
    if (json_array_size(sides->teams) != 2)
        planner_refuse(planner, "/scenario", "a matrix needs a scenario of two teams, not %zu",
                       json_array_size(sides->teams));
    else
        check_scripted_casts(sides);
    return planner->problems->errors == errors_before;
}

/* Takes over `value`. */
static void set_field(Lineup *lineup, const char *list, size_t place, const char *field,
                      json_t *value, json_t *origin)
{
    json_auto_t *pointer = json_sprintf("%s/%zu/%s", list, place, field);
    json_object_set_new(lineup->values, json_string_value(pointer), value);
    json_object_set_new(lineup->origins, json_string_value(pointer), origin);
}

/* Whether every character of the matrix has the skills that a policy casts. */
static bool suits_all(const Sides *sides, const json_t *policy)
{
    FOR_EACH_ITEM (i, id, sides->characters) {
        const json_t *skills = json_object_get(definition_of(sides, KIND_CHARACTERS, id), "skills");
        FOR_EACH_ITEM (k, entry, policy)
            if (json_object_get(entry, "cast") &&
                items_find(skills, json_object_get(entry, "cast")) < 0)
                return false;
    }
    return true;
}

/* Gives the scenario's policy for a character who plays that actor, or null. A policy that every
 * character can follow stays with its actor. Any other policy was written for the actor's original
 * character, and moves with that character. */
static json_t *given_policy(const Sides *sides, const json_t *own, const json_t *character)
{
    json_t *policy = json_object_get(own, "policy");
    if (json_equal(json_object_get(own, "character"), character) ||
        (policy && suits_all(sides, policy)))
        return policy;
    FOR_EACH_ITEM (i, actor, actors_of(sides))
        if (json_equal(json_object_get(actor, "character"), character) &&
            !suits_all(sides, json_object_get(actor, "policy")))
            return json_object_get(actor, "policy");
    return NULL;
}

/* Gives the scenario's bot for a character who plays that actor, or null. A bot knows one kit, so
 * it always moves with its character. */
static json_t *given_bot(const Sides *sides, const json_t *own, const json_t *character)
{
    if (json_equal(json_object_get(own, "character"), character))
        return json_object_get(own, "bot");
    FOR_EACH_ITEM (i, actor, actors_of(sides))
        if (json_equal(json_object_get(actor, "character"), character) &&
            json_object_get(actor, "bot"))
            return json_object_get(actor, "bot");
    return NULL;
}

/* Takes over `detail`. */
static void warn(Lineup *lineup, json_t *detail)
{
    json_auto_t *warning = json_pack("{ss so}", "code", "study", "detail", detail);
    if (items_find(lineup->warnings, warning) < 0)
        json_array_append(lineup->warnings, warning);
}

/* `policy` is the scenario's for that character, or null. */
static void warn_of_player(const Sides *sides, Lineup *lineup, const json_t *actor,
                           const json_t *character, const json_t *policy)
{
    const json_t *definition = definition_of(sides, KIND_CHARACTERS, character);
    const json_t *own = json_object_get(definition, "policy");
    const bool has_bot = json_object_get(definition, "bot") != NULL;
    if (policy && (has_bot || (own && !json_equal(policy, own))))
        warn(lineup, json_sprintf("As the actor \"%s\", the character \"%s\" follows a policy of "
                                  "the scenario's, and not its own%s.",
                                  member_text(actor, "id"), json_string_value(character),
                                  has_bot ? " bot" : ""));
    else if (!has_bot && json_array_size(policy ? policy : own) == 0)
        warn(lineup,
             json_sprintf("The character \"%s\" has no policy, so it does nothing by itself.",
                          json_string_value(character)));
}

static void place_fighter(const Sides *sides, Lineup *lineup, size_t place, json_t *character,
                          size_t listed)
{
    const json_t *actor = json_array_get(actors_of(sides), place);
    json_t *policy = given_policy(sides, actor, character);
    set_field(lineup, "/scenario/actors", place, "character", json_incref(character),
              json_sprintf("/characters/%zu", listed));
    const bool other_policy = policy != json_object_get(actor, "policy");
    json_t *bot = given_bot(sides, actor, character);
    if (other_policy)
        set_field(lineup, "/scenario/actors", place, "policy",
                  policy ? json_incref(policy) : json_null(), NULL);
    /* An override of the policy alone would take the bot away. */
    if (bot != json_object_get(actor, "bot") || (bot && other_policy))
        set_field(lineup, "/scenario/actors", place, "bot", bot ? json_incref(bot) : json_null(),
                  NULL);
    if (!bot)
        warn_of_player(sides, lineup, actor, character, policy);
    json_auto_t *kept = members_in_words(json_object_get(actor, "attributes"));
    if (json_string_length(kept) > 0)
        warn(lineup, json_sprintf("Whoever plays the actor \"%s\" has that actor's %s.",
                                  member_text(actor, "id"), json_string_value(kept)));
}

/* The character's id, with a number after it where that is taken. */
static json_t *free_name(json_t *taken, json_t *character)
{
    json_t *name = json_incref(character);
    for (int number = 2; json_object_get(taken, json_string_value(name)); number++) {
        json_decref(name);
        name = json_sprintf("%s %d", json_string_value(character), number);
    }
    json_object_set(taken, json_string_value(name), json_true());
    return name;
}

/* Keeps a list's objects on their sides, and notes their ids as taken. */
static void keep_objects(const Sides *sides, Lineup *lineup, const char *list, const json_t *actors,
                         json_t *taken)
{
    FOR_EACH_ITEM (i, actor, actors) {
        if (is_fighter(sides, actor))
            continue;
        const int side = items_find(sides->teams, json_object_get(actor, "team"));
        json_object_set(taken, member_text(actor, "id"), json_true());
        if (side >= 0)
            set_field(lineup, list, i, "team",
                      json_incref(json_array_get(lineup->teams, (size_t)side)), NULL);
    }
}

static void rename_in_inputs(const Sides *sides, Lineup *lineup, const json_t *names)
{
    static const char *const fields[] = {"actor", "target"};
    json_t *inputs = json_deep_copy(json_object_get(sides->planner->scenario, "inputs"));
    FOR_EACH_ITEM (i, input, inputs) {
        for (size_t k = 0; k < sizeof fields / sizeof *fields; k++) {
            json_t *name = json_object_get(names, member_text(input, fields[k]));
            if (name)
                json_object_set(input, fields[k], name);
        }
    }
    json_object_set_new(lineup->values, "/scenario/inputs", inputs);
}

static void rename_sides(const Sides *sides, Lineup *lineup)
{
    const json_t *arena = json_object_get(sides->planner->scenario, "arena");
    Pointer objects = {0};
    pointer_add_path(&objects, json_is_string(arena) ? "/arenas" : "/scenario");
    pointer_add_key(&objects, json_is_string(arena) ? json_string_value(arena) : "arena");
    pointer_add_key(&objects, "objects");
    json_auto_t *taken = json_object(), *names = json_object();
    keep_objects(sides, lineup, objects.text,
                 json_object_get(definition_of(sides, KIND_ARENAS, arena), "objects"), taken);
    keep_objects(sides, lineup, "/scenario/actors", actors_of(sides), taken);
    FOR_EACH_ITEM (i, actor, actors_of(sides)) {
        const int side = side_of(sides, actor);
        if (side < 0)
            continue;
        json_t *team = json_array_get(lineup->teams, (size_t)side);
        json_t *name = free_name(taken, team);
        json_object_set(names, member_text(actor, "id"), name);
        set_field(lineup, "/scenario/actors", i, "id", name, NULL);
        set_field(lineup, "/scenario/actors", i, "team", json_incref(team), NULL);
    }
    rename_in_inputs(sides, lineup, names);
}

Lineup sides_line_up(const Sides *sides, json_t *const characters[2], const size_t places[2])
{
    Lineup lineup = {.values = json_object(),
                     .origins = json_object(),
                     .teams = sides->renamed ? json_pack("[OO]", characters[0], characters[1])
                                             : json_incref(sides->teams),
                     .warnings = json_array()};
    FOR_EACH_ITEM (i, actor, actors_of(sides)) {
        const int side = side_of(sides, actor);
        if (side >= 0)
            place_fighter(sides, &lineup, i, characters[side], places[side]);
    }
    if (sides->renamed)
        rename_sides(sides, &lineup);
    return lineup;
}

void lineup_free(Lineup *lineup)
{
    json_decref(lineup->values);
    json_decref(lineup->origins);
    json_decref(lineup->teams);
    json_decref(lineup->warnings);
}
