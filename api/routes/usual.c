#include "api/routes/usual.h"

#include "api/document/members.h"
#include "api/document/work.h"

#include <string.h>

static bool has_actor_of(const json_t *scenario, const char *character)
{
    FOR_EACH_ITEM (i, actor, json_object_get(scenario, "actors"))
        if (member_text(actor, "character") &&
            strcmp(member_text(actor, "character"), character) == 0)
            return true;
    return false;
}

/* A library that knows who names the character is spared a search through all its scenarios. */
static json_t *candidates(const char *character, const json_t *pack, const Overlay *overlay)
{
    const Library *below = overlay->below;
    if (!below || !below->users)
        return overlay->library.list(overlay->library.context, KIND_SCENARIOS);
    const char *key = pack_kinds[KIND_SCENARIOS].key;
    json_auto_t *users = below->users(below->context, KIND_CHARACTERS, character);
    json_t *ids = members_sorted(json_object_get(users, key));
    json_auto_t *own = members_sorted(json_object_get(pack, key));
    json_array_extend(ids, own);
    return ids;
}

json_t *scenarios_with(const char *character, const json_t *pack, const Library *below)
{
    if (!character)
        return json_array();
    Overlay overlay;
    overlay_begin(&overlay, pack, below);
    const Library *library = &overlay.library;
    json_auto_t *ids = candidates(character, pack, &overlay);
    items_sort(ids, items_by_bytes);
    json_t *scenarios = json_array();
    for (size_t i = 0; i < json_array_size(ids) && !work_stopped(); i++) {
        if (json_equal(json_array_get(ids, i), json_array_get(ids, i + 1)))
            continue;
        json_auto_t *scenario = library->find(library->context, KIND_SCENARIOS,
                                              json_string_value(json_array_get(ids, i)));
        if (has_actor_of(scenario, character))
            json_array_append(scenarios, scenario);
    }
    return scenarios;
}

UsualValue usual_value(const json_t *scenarios, const char *field)
{
    UsualValue usual = {.among = json_array_size(scenarios)};
    for (size_t i = 0; i < usual.among && usual.count < usual.among - i && !work_stopped(); i++) {
        json_t *value = json_object_get(json_array_get(scenarios, i), field);
        size_t count = 0;
        for (size_t k = i; k < usual.among; k++) {
            const json_t *other = json_object_get(json_array_get(scenarios, k), field);
            count += value == other || json_equal(value, other);
        }
        if (count > usual.count)
            usual = (UsualValue){value, count, usual.among};
    }
    json_incref(usual.value);
    return usual;
}
