#include "api/study/kinds/combo_warnings.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/references.h"
#include "api/study/warnings.h"
#include "core/pack/combo_routes.h"

json_t *combo_attacks(const Stage *stage)
{
    json_auto_t *reached = references_reached(
        KIND_CHARACTERS, json_object_get(stage->attacker, "character"), stage->document);
    json_t *attacks = json_array();
    for (int32_t i = 0; i < stage->pack->skills.count; i++) {
        const Skill *skill = stage->pack->skills.items[i];
        if (skill_first_threat(skill) != NONE && pack_definition(reached, KIND_SKILLS, skill->id))
            json_array_append_new(attacks, json_string(skill->id));
    }
    return attacks;
}

json_t *combo_skills_without_input(const Stage *stage)
{
    const size_t count = (size_t)stage->pack->skills.count;
    Region region = {WORK_ALLOCATOR, NULL, false};
    ComboRoute *ways = REGION_NEW(&region, ComboRoute, count);
    const Skill **order = REGION_NEW(&region, const Skill *, count);
    json_t *attacks = json_array();
    Moveset moveset;
    if (moveset_create(&moveset, (int32_t)count, &region)) {
        moveset_fill(&moveset, stage->pack->match->actors.items[ATTACKER].character);
        combo_routes_find_ways(&moveset, ways, order);
        for (int32_t i = 0; i < moveset.skills.count; i++)
            if (!ways[moveset.skills.items[i]->index].second)
                json_array_append_new(attacks, json_string(moveset.skills.items[i]->id));
    }
    region_free(&region);
    return attacks;
}

bool any_finding_has(const Study *study, const char *key, const json_t *value)
{
    FOR_EACH_ITEM (i, finding, study->findings)
        if (json_equal(json_object_get(finding, key), value) ||
            items_find(json_object_get(finding, key), value) >= 0)
            return true;
    return false;
}

void combo_add_warnings(const Study *study, const StudyPart *part, json_t *warnings)
{
    (void)part;
    json_auto_t *unreached = json_array();
    json_auto_t *no_input = json_array();
    uint64_t met = 0;
    FOR_EACH_ITEM (i, finding, study->findings)
        met |= (uint64_t)member_whole(finding, "warnings");
    FOR_EACH_ITEM (i, skill, json_object_get(study->plan, "attacks"))
        if (study_over(study) && !any_finding_has(study, "landed", skill))
            json_array_append(items_find(json_object_get(study->plan, "no_input"), skill) >= 0
                                  ? no_input
                                  : unreached,
                              skill);
    for (Warning warning = 0; warning < WARN_COUNT; warning++)
        if (met >> warning & 1)
            warnings_add_general(warning_texts[warning].code,
                                 json_string(warning_texts[warning].message), warnings);
    if (any_finding_has(study, "exhaustive", json_false()))
        warnings_add_general(
            CODE_UNCHECKED,
            json_string("The search used up its tries, so it may have missed combos "
                        "and infinites. Allow it more."),
            warnings);
    if (any_finding_has(study, "cut_short", json_true()))
        warnings_add_general(
            CODE_UNCHECKED,
            json_sprintf("Some combos still held after %d skills, the most that the "
                         "search allows, so longer combos and loops may exist.",
                         (int)member_number_at(study->plan, "request.max_length")),
            warnings);
    json_auto_t *left_out = items_join(no_input, ", ");
    if (json_array_size(no_input) > 0)
        warnings_add_general(CODE_UNCHECKED,
                             json_sprintf("No button leads to %s, so the search cannot tell what "
                                          "follows. Give each its `buttons`, or a route from "
                                          "another skill.",
                                          json_string_value(left_out)),
                             warnings);
    json_auto_t *skills = items_join(unreached, ", ");
    if (json_array_size(unreached) > 0)
        warnings_add_general(
            CODE_UNCHECKED,
            json_sprintf("The search never landed %s, as an opener or in a combo, so it cannot "
                         "tell what follows. It does not jump or hold buttons, or follow "
                         "what only an effect or a summon casts.",
                         json_string_value(skills)),
            warnings);
}
