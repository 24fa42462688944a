#include "api/pack/definition_set.h"

#include "api/document/members.h"

DefinitionSet definition_set(void)
{
    return (DefinitionSet){json_object(), json_array(), 0};
}

void definition_set_free(DefinitionSet *set)
{
    json_decref(set->members);
    json_decref(set->order);
}

void definition_set_add(DefinitionSet *set, Kind kind, const char *id)
{
    if (!id || pack_definition(set->members, kind, id))
        return;
    json_object_set_new(member_object(set->members, pack_kinds[kind].key), id, json_true());
    json_array_append_new(set->order, json_pack("[is]", kind, id));
}

void definition_set_add_kind(DefinitionSet *set, Kind kind, const json_t *pack)
{
    FOR_EACH_MEMBER (id, unused, json_object_get(pack, pack_kinds[kind].key))
        definition_set_add(set, kind, id);
}

void definition_set_add_all(DefinitionSet *set, const json_t *pack)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        definition_set_add_kind(set, kind, pack);
}

bool definition_set_next(DefinitionSet *set, DefinitionKey *key)
{
    const json_t *next = json_array_get(set->order, set->walked);
    if (!next)
        return false;
    set->walked++;
    *key = (DefinitionKey){(Kind)json_integer_value(json_array_get(next, 0)),
                           json_string_value(json_array_get(next, 1))};
    return true;
}
