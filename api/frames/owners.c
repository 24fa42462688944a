/* Which character casts a skill. */
#include "api/document/members.h"
#include "api/frames/frames.h"
#include "api/pack/references.h"

/* Gives `character` the skill if it has no owner yet, and then adds the skill to `claimed`. */
static void claim(json_t *owners, const char *skill, json_t *character, json_t *claimed)
{
    if (skill && !json_object_get(owners, skill)) {
        json_object_set(owners, skill, character);
        json_array_append_new(claimed, json_string(skill));
    }
}

json_t *frames_owners(const Library *library, const char *wanted)
{
    json_t *owners = json_object();
    json_auto_t *claimed = json_array();
    json_auto_t *ids = library->list ? library->list(library->context, KIND_CHARACTERS) : NULL;
    items_sort(ids, items_by_bytes);
    FOR_EACH_ITEM (i, id, ids) {
        json_auto_t *character =
            library->find(library->context, KIND_CHARACTERS, json_string_value(id));
        if (!json_object_get(character, "object"))
            FOR_EACH_ITEM (k, skill, json_object_get(character, "skills"))
                claim(owners, json_string_value(skill), id, claimed);
    }
    for (size_t i = 0; i < json_array_size(claimed) && !json_object_get(owners, wanted); i++) {
        const char *id = json_string_value(json_array_get(claimed, i));
        json_auto_t *skill = library->find(library->context, KIND_SKILLS, id);
        json_auto_t *follow_ups = references_of(KIND_SKILLS, skill, USE_CASTS);
        FOR_EACH_MEMBER (next, unused, json_object_get(follow_ups, pack_kinds[KIND_SKILLS].key))
            claim(owners, next, json_object_get(owners, id), claimed);
    }
    return owners;
}
