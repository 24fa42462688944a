#include "api/study/kinds/combo_warnings.h"

#include "api/document/members.h"
#include "api/study/warnings.h"

#include <string.h>

typedef struct Reachable {
    const json_t *document;
    json_t *reached; /* A pack. */
    json_t *queue;   /* The same definitions, in the order in which they were reached. */
} Reachable;

static void reach_named(Reachable *reach, const char *key, const char *id)
{
    static const char *const kinds[][2] = {{"skills", "skills"}, {"skill", "skills"},
                                           {"early", "skills"},  {"late", "skills"},
                                           {"buff", "buffs"},    {"projectile", "projectiles"},
                                           {"area", "areas"},    {"character", "characters"}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        json_t *definition = json_object_get(json_object_get(reach->document, kinds[i][1]), id);
        json_t *known = member_object(reach->reached, kinds[i][1]);
        if (definition && strcmp(key, kinds[i][0]) == 0 && !json_object_get(known, id)) {
            json_object_set(known, id, definition);
            json_array_append(reach->queue, definition);
        }
    }
}

/* `key` is the field that the value is in. */
static void reach_within(Reachable *reach, const char *key, json_t *value)
{
    if (json_is_string(value))
        reach_named(reach, key, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        reach_within(reach, key, json_array_get(value, i));
    FOR_EACH_MEMBER (name, member, value)
        reach_within(reach, name, member);
}

json_t *combo_attacks(const Stage *stage)
{
    Reachable reach = {stage->document, json_object(), json_pack("[O]", stage->attacker)};
    for (size_t i = 0; i < json_array_size(reach.queue); i++)
        reach_within(&reach, "", json_array_get(reach.queue, i));
    json_t *attacks = json_array();
    for (int32_t i = 0; i < stage->pack->skills.count; i++) {
        const Skill *skill = stage->pack->skills.items[i];
        if (skill_first_threat(skill) != NONE &&
            pack_definition(reach.reached, KIND_SKILLS, skill->id))
            json_array_append_new(attacks, json_string(skill->id));
    }
    json_decref(reach.reached);
    json_decref(reach.queue);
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
    uint64_t met = 0;
    FOR_EACH_ITEM (i, finding, study->findings)
        met |= (uint64_t)member_whole(finding, "warnings");
    FOR_EACH_ITEM (i, skill, json_object_get(study->plan, "attacks"))
        if (study_over(study) && !any_finding_has(study, "landed", skill))
            json_array_append(unreached, skill);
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
