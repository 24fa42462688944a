#include "api/study/levels.h"

#include "api/document/members.h"
#include "api/fields/field.h"
#include "core/state/host.h"

#include <string.h>

json_t *level_fighters(const json_t *scenario, const Library *library, const char *team)
{
    json_t *fighters = json_object();
    FOR_EACH_ITEM (i, actor, json_object_get(scenario, "actors")) {
        const char *id = member_text(actor, "character"), *own = member_text(actor, "team");
        json_auto_t *character = id ? library->find(library->context, KIND_CHARACTERS, id)
                                    : json_incref(json_object_get(actor, "character"));
        if (!json_object_get(character, "object") &&
            (!team || strcmp(own ? own : member_text(actor, "id"), team) == 0))
            json_object_set(fighters, member_text(actor, "id"), json_true());
    }
    return fighters;
}

/* Places, hp and buffs last, so a person knows them about as well as a policy does. */
static bool reads_deeds(const Expr *expr)
{
    for (int i = 0; i < expr->operand_count; i++)
        if (reads_deeds(&expr->operands[i]))
            return true;
    return expr->op >= OP_USING && expr->op <= OP_GRABBING && expr->party != PARTY_SELF;
}

static bool reacts(const Policy *policy)
{
    for (int32_t i = 0; i < policy->entries.count; i++) {
        const PolicyEntry *entry = &policy->entries.items[i];
        if (reads_deeds(&entry->when) || (entry->select && reads_deeds(&entry->select->filter)) ||
            (entry->action == POLICY_CAST && reads_deeds(&entry->skill->when)))
            return true;
    }
    return false;
}

json_t *level_instant_fighters(const Match *match)
{
    json_t *fighters = json_object();
    for (int32_t i = 0; i < match->actors.count; i++) {
        const ActorDef *actor = &match->actors.items[i];
        const Player *player = &actor->player;
        if (!actor->character->object && player_controller(player) == CONTROLLER_POLICY &&
            !player->reaction_time && !player->level && reacts(player->policy))
            json_object_set(fighters, actor->id, json_true());
    }
    return fighters;
}

void actor_override(json_t *values, size_t place, const char *field, json_t *value)
{
    json_auto_t *pointer = json_sprintf("/scenario/actors/%zu/%s", place, field);
    json_object_set_new(values, json_string_value(pointer), value);
}

json_t *level_values(const json_t *scenario, const json_t *actors, const char *level)
{
    static const char *const timing[] = {"reaction_time", "think_every", "mistake_chance"};
    json_t *values = json_object();
    FOR_EACH_ITEM (i, actor, json_object_get(scenario, "actors")) {
        if (!json_object_get(actors, member_text(actor, "id")))
            continue;
        actor_override(values, i, "player_level", json_string(level));
        for (int k = 0; k < COUNT_OF(timing); k++)
            if (json_object_get(actor, timing[k]))
                actor_override(values, i, timing[k], json_null());
    }
    return values;
}
