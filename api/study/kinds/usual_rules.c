#include "api/study/kinds/usual_rules.h"

#include "api/document/members.h"
#include "api/frames/stage.h"
#include "api/study/warnings.h"

static bool has_actor_of(const json_t *scenario, const json_t *character)
{
    FOR_EACH_ITEM (i, actor, json_object_get(scenario, "actors"))
        if (json_equal(json_object_get(actor, "character"), character))
            return true;
    return false;
}

/* Lists the rules of each scenario that the character is in, with JSON's null for the default
 * rules. */
static json_t *rules_in_use(const Planner *planner)
{
    Overlay overlay;
    overlay_begin(&overlay, json_object_get(planner->shown, "pack"), &planner->whole_library);
    const Library *library = &overlay.library;
    json_auto_t *ids = library->list(library->context, KIND_SCENARIOS);
    items_sort(ids, items_by_bytes);
    json_t *used = json_array();
    for (size_t i = 0; i < json_array_size(ids); i++) {
        if (json_equal(json_array_get(ids, i), json_array_get(ids, i + 1)))
            continue;
        json_auto_t *scenario = library->find(library->context, KIND_SCENARIOS,
                                              json_string_value(json_array_get(ids, i)));
        json_t *rules = json_object_get(scenario, "rules");
        if (has_actor_of(scenario, json_object_get(planner->shown, "character")))
            json_array_append(used, rules ? rules : json_null());
    }
    return used;
}

void usual_rules_choose(Planner *planner)
{
    json_auto_t *used = rules_in_use(planner);
    json_t *chosen = NULL;
    size_t most = 0;
    for (size_t i = 0; i < json_array_size(used) && most < json_array_size(used) - i; i++) {
        size_t count = 0;
        for (size_t k = i; k < json_array_size(used); k++)
            count += json_equal(json_array_get(used, i), json_array_get(used, k));
        chosen = count > most ? json_array_get(used, i) : chosen;
        most = count > most ? count : most;
    }
    if (!json_is_null(chosen))
        json_object_set(planner->shown, "rules", chosen);
    if (most < json_array_size(used)) {
        json_auto_t *warning = json_pack(
            "{ss so}", "code", CODE_UNCHECKED, "detail",
            json_sprintf("The character's scenarios do not agree on their rules. The search uses "
                         "those of %zu of the %zu; name others to search under them.",
                         most, json_array_size(used)));
        planner_warn(planner, warning);
    }
}
