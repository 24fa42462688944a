/* The state table's rows for an actor, and for its status, combat and attribute parts. */
#include "core/snapshot/rows.h"

#define AMOUNT_MAX (2 * NUMBER_MAX * AMOUNT_ONE)
#define RESOURCE_LEVEL INTEGER(0, AMOUNT_MAX *PACK_TICK_RATE_MAX)
#define HITSTOP_TICK INTEGER(NONE, PACK_TICKS_MAX + TICKS_LONGEST)

#define IN Status
static const StateField status_fields[] = {
    {ROW(stuns), BITS(2 * STUNNED_BY_GRAB - 1)},
    {ROW(crowd_control), BITS(2 * CONTROL_SILENCE - 1)},
    {ROW(recovering), FLAG},
    {ROW(frozen_from), HITSTOP_TICK},
    {ROW(frozen_until), HITSTOP_TICK},
    {ROW(frozen_total), HITSTOP_TICK},
    {ROW(stun_until), FUTURE_TICK},
    {ROW(stunned_on), PAST_TICK},
    {ROW(combo_hits), COUNTER},
    {ROW(juggle_hits), COUNTER},
};
static const StateTable status_table = {TABLE(IN, status_fields)};
#undef IN

#define IN ThrownBody
static const StateField thrown_body_fields[] = {
    {ROW(hit), REFERENCE(thrown_hit_targets)},
    {ROW(origin), RECORD(origin_table)},
    {ROW(thrower), ACTOR},
    {ROW(records), HIT_RECORDS},
    {ROW(victims), COUNTER},
};
static const StateTable thrown_body_table = {TABLE(IN, thrown_body_fields)};
#undef IN

static void *volley(const StateCursor *cursor, int32_t index)
{
    CombatState *combat = cursor->record;
    return index < combat->volley_count && index < VOLLEYS_MAX ? &combat->volleys[index] : NULL;
}

#define IN CombatState
static const StateField combat_fields[] = {
    {ROW(damage_dealt), INTEGER(0, 0x1p62)},
    {ROW(damage_taken), INTEGER(0, 0x1p62)},
    {ROW(buffs), .kind = STATE_BUFF_LIST, .table = &buff_instance_table},
    {ROW(expires), FUTURE_TICK},
    {ROW(died), PAST_TICK},
    {ROW(summons), COUNTER},
    {ROW(thrown), RECORD(thrown_body_table)},
    {ROW(volley_count), COUNTER},
    {ARRAY(volleys, volley), ANY_INTEGER},
    {ROW(heaviest_blow), DERIVED},
    {ROW(heaviest_step), DERIVED},
};
static const StateTable combat_table = {TABLE(IN, combat_fields)};
#undef IN

#define IN Resource
static const StateField resource_fields[] = {
    {ROW(level), RESOURCE_LEVEL},
    {ROW(max), RESOURCE_LEVEL},
    {ROW(regen), INTEGER(-AMOUNT_MAX, AMOUNT_MAX)},
    {ROW(since), PAST_TICK},
};
static const StateTable resource_table = {TABLE(IN, resource_fields)};
#undef IN

static void *attribute(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->pack->attributes.count ? &cursor->actor->attributes[index] : NULL;
}

static void *attribute_base(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->pack->attributes.count
               ? &ACTOR_ARRAY(double, world, cursor->actor, bases)[index]
               : NULL;
}

static void *attribute_term(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->layout.term_count
               ? &ACTOR_ARRAY(double, world, cursor->actor, terms)[index]
               : NULL;
}

static void *resource(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->pack->resources.count
               ? &ACTOR_ARRAY(Resource, world, cursor->actor, resources)[index]
               : NULL;
}

static void *trigger_cooldown(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->pack->trigger_count
               ? &ACTOR_ARRAY(Tick, world, cursor->actor, trigger_dues)[index]
               : NULL;
}

static void *luck_draws(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->pack->luck_keys.count
               ? &ACTOR_ARRAY(uint32_t, world, cursor->actor, luck)[index]
               : NULL;
}

static const char *attribute_name(const StateCursor *cursor, int32_t index)
{
    return cursor->world->pack->attributes.items[index];
}

static const char *resource_name(const StateCursor *cursor, int32_t index)
{
    return cursor->world->pack->resources.items[index];
}

#define IN Actor
static const StateField actor_fields[] = {
    {ROW(character), REFERENCE(character_targets)},
    {ROW(team), INDEX(NONE, count_teams)},
    {ROW(owner), ACTOR},
    {ROW(serial), COUNTER},
    {ROW(key), ANY_BITS},
    {ROW(alive), FLAG},
    {ROW(hp), INTEGER(0, AMOUNT_MAX)},
    {ROW(controller), RECORD(controller_table)},
    {ROW(input), RECORD(input_state_table)},
    {ROW(input_buffers), RECORD(input_buffers_table)},
    {ROW(status), RECORD(status_table)},
    {ROW(skills), RECORD(skill_state_table)},
    {ROW(body), RECORD(body_table)},
    {ROW(combat), RECORD(combat_table)},
    {STORE("attributes", double, attribute), FIGURE, .label = attribute_name},
    {STORE("attribute_bases", double, attribute_base), FIGURE, .label = attribute_name},
    {STORE("attribute_terms", double, attribute_term), FIGURE},
    {STORE("resources", Resource, resource), RECORD(resource_table), .label = resource_name},
    {STORE("trigger_cooldowns", Tick, trigger_cooldown), FUTURE_TICK},
    {STORE("luck_draws", uint32_t, luck_draws), ANY_BITS},
    {ROW(index), DERIVED},
    {ROW(fighter), DERIVED},
    {ROW(due), DERIVED},
    {ROW(needs_cleanup), DERIVED},
    {ROW(attacks), DERIVED},
    {ROW(changes), DERIVED},
};
const StateTable actor_table = {TABLE(IN, actor_fields)};
#undef IN
