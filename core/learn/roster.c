#include "core/learn/roster.h"

#include "core/pack/bot_fit.h"

#include <string.h>

static void *copy_of(const void *items, int32_t count, size_t size, Region *region)
{
    void *copy = region_take(region, (size_t)count + 1, size);
    return copy && count ? memcpy(copy, items, (size_t)count * size) : copy;
}

static Expr *multiply_hp(ActorDef *actor, AttributeBases bases, Region *region)
{
    Expr *operands = REGION_NEW(region, Expr, 2);
    actor->attributes.items = copy_of(bases.items, bases.count, sizeof(AttributeBase), region);
    for (int32_t i = 0; !region->exhausted && i < bases.count; i++) {
        if (bases.items[i].attribute != ATTRIBUTE_HP)
            continue;
        operands[0] = bases.items[i].value;
        operands[1] = (Expr){.op = OP_CONSTANT, .value = 1};
        actor->attributes.items[i].value =
            (Expr){.op = OP_MULTIPLY, .operand_count = 2, .operands = operands};
    }
    return operands ? &operands[1] : NULL;
}

bool roster_copy(Roster *copy, const Roster *roster, Region *region)
{
    const int32_t count = roster->match.actors.count;
    *copy = *roster;
    copy->match.actors.items = copy_of(roster->match.actors.items, count, sizeof(ActorDef), region);
    copy->hp_factors = REGION_NEW(region, Expr *, (size_t)count + 1);
    for (int32_t i = 0; !region->exhausted && i < count; i++)
        copy->hp_factors[i] = multiply_hp(&copy->match.actors.items[i],
                                          roster->model->actors.items[i].attributes, region);
    return !region->exhausted;
}

bool roster_create(Roster *roster, const Match *model, const Bot *const *bots, Region *region)
{
    if (!roster_copy(roster, &(Roster){*model, model, NULL}, region))
        return false;
    for (int32_t i = 0; i < model->actors.count; i++) {
        ActorDef *actor = &roster->match.actors.items[i];
        if (bots[i] &&
            !player_take_bot(&actor->player, bots[i], actor->character, model->pack, region))
            return false;
        assert(!bots[i] || actor->player.fit);
    }
    return match_finish(&roster->match, region);
}

void roster_set_hp(Roster *roster, int32_t team, double factor)
{
    for (int32_t i = 0; i < roster->match.actors.count; i++) {
        const ActorDef *actor = &roster->match.actors.items[i];
        if (actor->team == team && !actor->character->object)
            roster->hp_factors[i]->value = factor;
    }
}

double team_lead(const World *world, int32_t team)
{
    Amount left[2] = {0, 0}, most[2] = {0, 0};
    for (int32_t i = 0; i < world->match->actors.count; i++) {
        const Actor *actor = actor_at(world, i);
        if (actor->character->object)
            continue;
        left[actor->team != team] += actor->alive ? actor->hp : 0;
        most[actor->team != team] += amount_of(actor->attributes[ATTRIBUTE_HP]);
    }
    return (most[0] > 0 ? (double)left[0] / (double)most[0] : 0) -
           (most[1] > 0 ? (double)left[1] / (double)most[1] : 0);
}
