#include "api/study/kinds/diff_reach.h"

#include "api/document/members.h"
#include "api/pack/definition_set.h"
#include "api/study/changes.h"

/* Gives a new list of a definition's versions, with one item where both are the same. */
static json_t *versions_of(const GameVersions *versions, DefinitionKey key)
{
    json_t *old = pack_definition(versions->old, key.kind, key.id);
    json_t *new = pack_definition(versions->new, key.kind, key.id);
    if (old || new || !versions->below)
        return json_pack("[O*O*]", old, json_equal(old, new) ? NULL : new);
    return json_pack("[o*]", versions->below->find(versions->below->context, key.kind, key.id));
}

static void add_named(DefinitionSet *set, Kind kind, const json_t *definition)
{
    json_auto_t *named = references_of(kind, definition, USE_MENTIONS);
    definition_set_add_all(set, named);
}

/* A character casts a skill on trial without its other skills and its policy. */
static json_t *as_on_trial(const json_t *character)
{
    json_t *copy = members_with(character, NULL);
    json_object_del(copy, "skills");
    character_remove_player(copy);
    return copy;
}

static void note_uses(json_t *users, const GameVersions *versions, DefinitionKey user)
{
    DefinitionSet named = definition_set();
    json_auto_t *all = versions_of(versions, user);
    FOR_EACH_ITEM (i, definition, all)
        add_named(&named, user.kind, definition);
    for (DefinitionKey key; definition_set_next(&named, &key);) {
        json_t *its = member_object(member_object(users, pack_kinds[key.kind].key), key.id);
        json_object_set_new(member_object(its, pack_kinds[user.kind].key), user.id, json_true());
    }
    definition_set_free(&named);
}

/* Gives a pack document in which each definition's place has its users in the two documents. */
static json_t *index_users(const GameVersions *versions)
{
    json_t *users = json_object();
    DefinitionSet all = definition_set();
    definition_set_add_all(&all, versions->old);
    definition_set_add_all(&all, versions->new);
    for (DefinitionKey key; definition_set_next(&all, &key);)
        note_uses(users, versions, key);
    definition_set_free(&all);
    return users;
}

static void add_users(DefinitionSet *set, const GameVersions *versions)
{
    const Library *below = versions->below;
    json_auto_t *users = index_users(versions);
    for (DefinitionKey key; definition_set_next(set, &key);) {
        json_auto_t *stored = below ? below->users(below->context, key.kind, key.id) : NULL;
        definition_set_add_all(set, stored);
        definition_set_add_all(set, pack_definition(users, key.kind, key.id));
    }
}

static bool shows_on_trial(const json_t *character, const json_t *reached)
{
    DefinitionSet named = definition_set();
    json_auto_t *on_trial = as_on_trial(character);
    add_named(&named, KIND_CHARACTERS, on_trial);
    bool shows = false;
    for (DefinitionKey key; !shows && definition_set_next(&named, &key);)
        shows = pack_definition(reached, key.kind, key.id) != NULL;
    definition_set_free(&named);
    return shows;
}

/* Adds the skills whose caster may be another character now, or a character that has changed. */
static void add_recast(DefinitionSet *skills, const GameVersions *versions, const json_t *changed,
                       const json_t *reached)
{
    definition_set_add_kind(skills, KIND_SKILLS, changed);
    FOR_EACH_MEMBER (id, unused, json_object_get(reached, pack_kinds[KIND_CHARACTERS].key)) {
        json_auto_t *all = versions_of(versions, (DefinitionKey){KIND_CHARACTERS, id});
        FOR_EACH_ITEM (i, character, all)
            if (pack_definition(changed, KIND_CHARACTERS, id) || shows_on_trial(character, reached))
                FOR_EACH_ITEM (k, skill, json_object_get(character, "skills"))
                    definition_set_add(skills, KIND_SKILLS, json_string_value(skill));
    }
    for (DefinitionKey key; definition_set_next(skills, &key);) {
        json_auto_t *all = versions_of(versions, key);
        FOR_EACH_ITEM (i, skill, all) {
            json_auto_t *follow_ups = references_of(KIND_SKILLS, skill, USE_CASTS);
            definition_set_add_kind(skills, KIND_SKILLS, follow_ups);
        }
    }
}

json_t *diff_reach(const GameVersions *versions, const json_t *changes)
{
    DefinitionSet reached = definition_set(), recast = definition_set();
    FOR_EACH_ITEM (i, change, changes)
        if (changes_may_matter(change))
            definition_set_add(&reached, kind_named(member_text(change, "kind")),
                               member_text(change, "id"));
    json_auto_t *changed = json_deep_copy(reached.members);
    if (json_object_size(changed) > 0)
        add_users(&reached, versions);
    add_recast(&recast, versions, changed, reached.members);
    definition_set_add_all(&reached, recast.members);
    json_t *reach = json_incref(reached.members);
    definition_set_free(&reached);
    definition_set_free(&recast);
    return reach;
}

/* Gives a new list of the definition's versions. */
static json_t *gather(const GameVersions *versions, DefinitionKey key)
{
    json_t *all = versions_of(versions, key);
    json_t *stored = json_array_get(all, 0);
    if (stored && !pack_definition(versions->new, key.kind, key.id)) {
        json_object_set(member_object(versions->old, pack_kinds[key.kind].key), key.id, stored);
        json_object_set(member_object(versions->new, pack_kinds[key.kind].key), key.id, stored);
    }
    return all;
}

void diff_gather(const GameVersions *versions, const json_t *reach, const json_t *owners)
{
    DefinitionSet needed = definition_set(), casters = definition_set();
    definition_set_add_kind(&needed, KIND_SKILLS, reach);
    definition_set_add_kind(&needed, KIND_SCENARIOS, reach);
    FOR_EACH_ITEM (i, by_skill, owners)
        FOR_EACH_MEMBER (skill, owner, by_skill)
            definition_set_add(&casters, KIND_CHARACTERS, json_string_value(owner));
    for (DefinitionKey key; definition_set_next(&casters, &key);) {
        json_auto_t *all = gather(versions, key);
        FOR_EACH_ITEM (i, character, all) {
            json_auto_t *on_trial = as_on_trial(character);
            add_named(&needed, key.kind, on_trial);
        }
    }
    for (DefinitionKey key; definition_set_next(&needed, &key);) {
        json_auto_t *all = gather(versions, key);
        FOR_EACH_ITEM (i, definition, all)
            add_named(&needed, key.kind, definition);
    }
    definition_set_free(&needed);
    definition_set_free(&casters);
}
