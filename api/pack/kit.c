#include "api/pack/kit.h"

#include "api/pack/dead_routes.h"
#include "api/pack/outgrown.h"
#include "api/pack/reader/names.h"
#include "api/pack/records/scenario.h"
#include "api/pack/records/skill.h"

#include <string.h>

typedef struct Kits {
    Reader *reader;
    bool **castable; /* Indexed by character and then by skill, and filled in on demand. */
} Kits;

typedef LIST(const Skill *) SkillQueue;

static const char *name_of(const Character *character)
{
    return character->id ? character->id : "inline";
}

static void enqueue(Reader *reader, SkillQueue *queue, bool *seen, const Skill *skill)
{
    if (!skill || seen[skill->index])
        return;
    seen[skill->index] = true;
    PUSH(reader, const Skill *, *queue, skill);
}

bool *kit_castable(Reader *reader, const Character *character)
{
    bool *seen = SCRATCH(reader, bool, (size_t)pack_reader(reader)->built[KIND_SKILLS].count);
    SkillQueue queue = {0};
    for (int32_t i = 0; i < character->skills.count; i++)
        enqueue(reader, &queue, seen, character->skills.items[i]);
    for (int32_t next = 0; next < queue.count; next++) {
        const Skill *skill = queue.items[next];
        reader_charge(reader, (size_t)skill->timeline.count);
        enqueue(reader, &queue, seen, skill->combo_early);
        enqueue(reader, &queue, seen, skill->combo_late);
        for (int32_t i = 0; i < skill->timeline.count; i++)
            for (int32_t k = 0; k < skill->timeline.items[i].skills.count; k++)
                enqueue(reader, &queue, seen, skill->timeline.items[i].skills.items[k]);
    }
    return seen;
}

bool kit_is_whole(const Character *character)
{
    for (int32_t i = 0; i < character->skills.count; i++)
        if (!character->skills.items[i])
            return false;
    return character->skills.count > 0;
}

static void check_cast(Kits *kits, const Character *character, const Skill *skill, const Node *node)
{
    if (!character || !skill)
        return;
    for (int32_t i = 0; i < character->skills.count; i++)
        if (!character->skills.items[i] || character->skills.items[i] == skill)
            return;
    bool **castable = &kits->castable[character->index];
    if (!*castable)
        *castable = kit_castable(kits->reader, character);
    if (!(*castable)[skill->index])
        WARN(kits->reader, node_at(kits->reader, node, "cast"),
             "the character \"%s\" does not have the skill \"%s\"; add it to its \"skills\"",
             name_of(character), skill->id);
}

static bool is_always(const Expr *condition)
{
    return !expr_given(condition) || (expr_constant(condition) && condition->value != 0);
}

/* Whether a later entry can only be taken when the earlier one can too. */
static bool hides(const PolicyEntry *earlier, const PolicyEntry *later)
{
    if (!is_always(&earlier->when) || earlier->select)
        return false;
    if (earlier->action == POLICY_CAST)
        return earlier->skill && earlier->skill == later->skill && !later->select;
    /* A wall can stop a retreat or a strafe. */
    const bool may_be_stopped =
        earlier->finds_path && earlier->direction >= DIRECTION_AWAY_FROM_TARGET &&
        earlier->direction != DIRECTION_AIM && earlier->direction != later->direction;
    return earlier->action == POLICY_GUARD ||
           (earlier->action == POLICY_MOVE && later->action == POLICY_MOVE && !may_be_stopped);
}

static void check_policy(Kits *kits, const Character *character, const Policy *policy,
                         const Node *owner)
{
    Reader *reader = kits->reader;
    const Node *list = node_member(reader, owner, "policy");
    int32_t moves = NONE; /* The first entry that moves whenever it can. */
    for (int32_t i = 0; list && policy && i < policy->entries.count; i++) {
        const PolicyEntry *entry = &policy->entries.items[i];
        const Node *node = node_item(reader, list, i);
        check_cast(kits, character, entry->skill, node);
        reader_charge(reader, (size_t)i);
        int32_t earlier = 0;
        while (earlier < i && !hides(&policy->entries.items[earlier], entry))
            earlier++;
        if (earlier < i)
            WARN(reader, node,
                 "this entry is never reached: entry %d before it always holds; give that a "
                 "\"when\", or move it down",
                 earlier);
        else if (moves != NONE && entry->action == POLICY_CAST && is_always(&entry->when))
            WARN(reader, node,
                 "this entry is reached only while the actor is rooted or has no way to go: entry "
                 "%d before it always moves; move this one up",
                 moves);
        if (moves == NONE && entry->action == POLICY_MOVE && is_always(&entry->when) &&
            !entry->select)
            moves = i;
    }
}

/* The most that a character can have to spend; below 0 where it lacks the resource. */
static double most_to_spend(Reader *reader, const Character *character, int32_t resource)
{
    for (int32_t i = 0; resource == NONE && i < character->attributes.count; i++) {
        const AttributeBase *base = &character->attributes.items[i];
        if (base->attribute == ATTRIBUTE_HP && expr_constant(&base->value) &&
            !fact_holds(reader, FACT_MODIFIED, "hp"))
            return base->value.value - 1.0 / AMOUNT_ONE;
    }
    if (resource == NONE)
        return INFINITY;
    for (int32_t i = 0; i < character->resources.count; i++) {
        const ResourceDef *held = &character->resources.items[i];
        if (held->resource != resource)
            continue;
        const bool grows = !expr_constant(&held->regen) || held->regen.value > 0 ||
                           fact_holds(reader, FACT_GAINED,
                                      pack_reader(reader)->tables[TABLE_RESOURCES].items[resource]);
        const Expr *most = grows || !expr_given(&held->start) ? &held->max : &held->start;
        return expr_constant(most) ? most->value : INFINITY;
    }
    return -1;
}

static void check_costs(Reader *reader, const Character *character, const Skill *skill,
                        const Node *node)
{
    for (int32_t i = 0; i < skill->cost.count; i++) {
        const Cost *cost = &skill->cost.items[i];
        const char *name = cost->resource == NONE
                               ? "hp"
                               : pack_reader(reader)->tables[TABLE_RESOURCES].items[cost->resource];
        const double most = most_to_spend(reader, character, cost->resource);
        if (!expr_constant(&cost->amount) || cost->amount.value <= 0 || cost->amount.value <= most)
            continue;
        WARN(reader, node,
             "the character \"%s\" can never afford \"%s\": it costs %.15g %s, and %s",
             name_of(character), skill->id, cost->amount.value, name,
             most < 0 ? "the character has no such resource"
                      : reader_text(reader, "the character can spend at most %.15g", most));
    }
}

static void check_skills(Reader *reader, const Character *character, const Node *list)
{
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        const Node *node = node_item(reader, list, i);
        if (!skill)
            continue;
        reader_charge(reader, (size_t)i);
        check_costs(reader, character, skill, node);
        for (int32_t j = 0; j < i; j++) {
            const Skill *earlier = character->skills.items[j];
            if (earlier == skill)
                WARN(reader, node, "\"%s\" is listed twice", skill->id);
            else if (earlier && !skill->after.count && skill_takes_buttons_of(earlier, skill))
                WARN(reader, node,
                     "\"%s\" comes first, has the same buttons and can always start, so they "
                     "never start \"%s\"; list it first",
                     earlier->id, skill->id);
            else
                continue;
            break;
        }
    }
}

static bool is_inside(const Solid *solid, Vec feet)
{
    return solid->kind == SOLID_BOX && feet.x > solid->min.x && feet.x < solid->max.x &&
           feet.y >= solid->min.y && feet.y < solid->max.y - TOUCH && feet.z > solid->min.z &&
           feet.z < solid->max.z;
}

static void check_scenario(Kits *kits, const Scenario *scenario, const Node *node)
{
    Reader *reader = kits->reader;
    const Terrain *terrain = scenario->arena ? &scenario->arena->terrain : &(Terrain){0};
    for (int32_t i = 0; i < scenario->cast.count; i++) {
        const ActorDraft *actor = scenario->cast.items[i];
        check_policy(kits, actor->def.character, actor->def.player.policy, actor->node);
        reader_charge(reader, (size_t)terrain->solid_count);
        for (int32_t solid = 0; solid < terrain->solid_count; solid++)
            if (is_inside(&terrain->solids[solid], actor->def.position))
                WARN(reader, node_at(reader, actor->node, "position"),
                     "\"%s\" starts inside solid %d, whose top is at y = %.15g", actor->def.id,
                     solid, terrain->solids[solid].max.y);
    }
    const Node *inputs = node_member(reader, node, "inputs");
    for (int32_t i = 0; i < scenario->inputs.count; i++) {
        const Input *input = &scenario->inputs.items[i];
        const Node *listed = node_item(reader, inputs, input->listed);
        if (input->actor != NONE)
            check_cast(kits, scenario->cast.items[input->actor]->def.character, input->skill,
                       listed);
        if (input->tick >= scenario->duration)
            WARN(reader, node_at(reader, listed, "tick"),
                 "this input comes too late: the scenario's last tick is %d",
                 scenario->duration - 1);
    }
}

void kit_check(Reader *reader)
{
    const Definitions characters = pack_reader(reader)->built[KIND_CHARACTERS];
    Kits kits = {reader, SCRATCH(reader, bool *, (size_t)characters.count)};
    for (int32_t i = 0; i < characters.count; i++) {
        const Character *character = characters.items[i]->compiled;
        const Node *node = characters.items[i]->node;
        check_skills(reader, character, node_member(reader, node, "skills"));
        check_policy(&kits, character, character->player.policy, node);
    }
    cancels_check(reader);
    dead_routes_check(reader);
    outgrown_check(reader);
    const Definitions scenarios = pack_reader(reader)->built[KIND_SCENARIOS];
    for (int32_t i = 0; i < scenarios.count; i++)
        check_scenario(&kits, scenarios.items[i]->compiled, scenarios.items[i]->node);
}
