#include "api/study/kinds/usual_rules.h"

#include "api/document/members.h"
#include "api/routes/usual.h"
#include "api/study/warnings.h"

static UsualValue usual_for(const Planner *planner, const char *field)
{
    json_auto_t *scenarios =
        scenarios_with(member_text(planner->shown, "character"),
                       json_object_get(planner->shown, "pack"), &planner->whole_library);
    return usual_value(scenarios, field);
}

json_t *usual_tick_rate(const Planner *planner)
{
    return usual_for(planner, "tick_rate").value;
}

void usual_rules_choose(Planner *planner)
{
    const UsualValue rules = usual_for(planner, "rules");
    if (rules.value)
        json_object_set_new(planner->shown, "rules", rules.value);
    if (rules.count < rules.among) {
        json_auto_t *warning = json_pack(
            "{ss so}", "code", CODE_UNCHECKED, "detail",
            json_sprintf("The character's scenarios do not agree on their rules. The search uses "
                         "those of %zu of the %zu; name others to search under them.",
                         rules.count, rules.among));
        planner_warn(planner, warning);
    }
}
