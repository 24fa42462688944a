/* Which character casts a skill. */
#include "api/document/members.h"
#include "api/frames/frames.h"
#include "api/pack/definition_set.h"

typedef struct OwnerSearch {
    const Library *library;
    const char *wanted;   /* The search ends once this skill has its owner. It may be null. */
    const json_t *within; /* Null, or a pack document with the only skills that matter. */
    json_t *owners, *claimed;
} OwnerSearch;

/* Gives `character` the skill if it has no owner yet, and then adds the skill to `claimed`. */
static void claim(OwnerSearch *search, const char *skill, json_t *character)
{
    if (!skill || json_object_get(search->owners, skill) ||
        (search->within && !pack_definition(search->within, KIND_SKILLS, skill)))
        return;
    json_object_set(search->owners, skill, character);
    json_array_append_new(search->claimed, json_string(skill));
}

static bool goes_on(const OwnerSearch *search)
{
    return !json_object_get(search->owners, search->wanted);
}

/* Takes over `characters`, a list of ids. */
static json_t *find_owners(OwnerSearch search, json_t *characters)
{
    const Library *library = search.library;
    search.owners = json_object();
    search.claimed = json_array();
    items_sort(characters, items_by_bytes);
    for (size_t i = 0; i < json_array_size(characters) && goes_on(&search); i++) {
        json_t *id = json_array_get(characters, i);
        json_auto_t *character =
            library->find(library->context, KIND_CHARACTERS, json_string_value(id));
        if (!json_object_get(character, "object"))
            FOR_EACH_ITEM (k, skill, json_object_get(character, "skills"))
                claim(&search, json_string_value(skill), id);
    }
    for (size_t i = 0; i < json_array_size(search.claimed) && goes_on(&search); i++) {
        const char *id = json_string_value(json_array_get(search.claimed, i));
        json_auto_t *skill = library->find(library->context, KIND_SKILLS, id);
        json_auto_t *follow_ups = references_of(KIND_SKILLS, skill, USE_CASTS);
        FOR_EACH_MEMBER (next, unused, json_object_get(follow_ups, pack_kinds[KIND_SKILLS].key))
            claim(&search, next, json_object_get(search.owners, id));
    }
    json_decref(search.claimed);
    json_decref(characters);
    return search.owners;
}

/* Adds the skills and characters that may lead to those in the set. Any of the pack's may. */
static void add_ways(DefinitionSet *ways, const json_t *pack, const Library *below)
{
    definition_set_add_kind(ways, KIND_SKILLS, pack);
    definition_set_add_kind(ways, KIND_CHARACTERS, pack);
    for (DefinitionKey next; definition_set_next(ways, &next);) {
        json_auto_t *users =
            next.kind == KIND_SKILLS ? below->users(below->context, next.kind, next.id) : NULL;
        definition_set_add_kind(ways, KIND_SKILLS, users);
        definition_set_add_kind(ways, KIND_CHARACTERS, users);
    }
}

json_t *frames_owners(const json_t *pack, const Library *below, const json_t *skills)
{
    Overlay overlay;
    overlay_begin(&overlay, pack, below);
    const Library *library = &overlay.library;
    const json_t *only = json_array_size(skills) == 1 ? json_array_get(skills, 0) : NULL;
    OwnerSearch search = {.library = library, .wanted = json_string_value(only)};
    if (!skills || !below || !below->users)
        return find_owners(search, library->list(library->context, KIND_CHARACTERS));

    DefinitionSet ways = definition_set();
    FOR_EACH_ITEM (i, skill, skills)
        definition_set_add(&ways, KIND_SKILLS, json_string_value(skill));
    add_ways(&ways, pack, below);
    search.within = ways.members;
    json_t *owners = find_owners(
        search, members_sorted(json_object_get(ways.members, pack_kinds[KIND_CHARACTERS].key)));
    definition_set_free(&ways);
    return owners;
}
