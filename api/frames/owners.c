/* Which character casts a skill. */
#include "api/document/members.h"
#include "api/frames/frames.h"

#include <string.h>

/* Adds to `queue` the skills that part of a skill leads on to, by a link, a combo or a cast. */
static void add_follow_ups(json_t *value, json_t *queue)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        add_follow_ups(json_array_get(value, i), queue);
    const char *type = member_text(value, "type");
    const bool leads = type && (strcmp(type, "link") == 0 || strcmp(type, "cast") == 0);
    FOR_EACH_MEMBER (key, member, value) {
        if ((leads && strcmp(key, "skill") == 0) || strcmp(key, "early") == 0 ||
            strcmp(key, "late") == 0)
            json_array_append(queue, member);
        else if (strcmp(key, "meta") != 0 && strcmp(key, "display") != 0)
            add_follow_ups(member, queue);
    }
}

/* Gives `character` those of `skills` that have no owner yet, and adds them to `claimed`. */
static void claim(json_t *owners, const json_t *skills, json_t *character, json_t *claimed)
{
    for (size_t i = 0; i < json_array_size(skills); i++) {
        const char *skill = json_string_value(json_array_get(skills, i));
        if (skill && !json_object_get(owners, skill)) {
            json_object_set(owners, skill, character);
            json_array_append(claimed, json_array_get(skills, i));
        }
    }
}

json_t *frames_owners(const Library *library)
{
    json_t *owners = json_object();
    json_auto_t *claimed = json_array();
    json_auto_t *ids = library->list ? library->list(library->context, KIND_CHARACTERS) : NULL;
    items_sort(ids, items_by_bytes);
    FOR_EACH_ITEM (i, id, ids) {
        json_auto_t *character =
            library->find(library->context, KIND_CHARACTERS, json_string_value(id));
        if (!json_object_get(character, "object"))
            claim(owners, json_object_get(character, "skills"), id, claimed);
    }
    for (size_t i = 0; i < json_array_size(claimed); i++) {
        const char *id = json_string_value(json_array_get(claimed, i));
        json_auto_t *skill = library->find(library->context, KIND_SKILLS, id);
        json_auto_t *follow_ups = json_array();
        add_follow_ups(skill, follow_ups);
        claim(owners, follow_ups, json_object_get(owners, id), claimed);
    }
    return owners;
}
