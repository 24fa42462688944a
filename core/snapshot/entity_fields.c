/* The state table's rows for buffs, projectiles and areas. */
#include "core/snapshot/rows.h"

#define PULSES INTEGER(0, PACK_TICKS_MAX / PERIOD_MIN)

static int32_t count_triggers(const StateCursor *cursor)
{
    return cursor->world->pack->trigger_count;
}

static void *trigger_link(const StateCursor *cursor, int32_t index)
{
    TriggerChain *chain = cursor->record;
    return index < chain->count ? &chain->links[index] : NULL;
}

static void *modifier_value(const StateCursor *cursor, int32_t index)
{
    BuffInstance *instance = cursor->record;
    return instance->buff && index < instance->buff->modifiers.count ? &instance->values[index]
                                                                     : NULL;
}

static void *area_size(const StateCursor *cursor, int32_t index)
{
    Area *area = cursor->record;
    return index < SHAPE_SIZES && area->def && !area->def->shape.constant ? &area->sizes[index]
                                                                          : NULL;
}

#define IN TriggerLink
static const StateField link_fields[] = {
    {ROW(trigger), INDEX(0, count_triggers)},
    {ROW(bearer), ACTOR},
};
static const StateTable link_table = {TABLE(IN, link_fields)};
#undef IN

#define IN TriggerChain
static const StateField chain_fields[] = {
    {ROW(count), INTEGER(0, CHAIN_MAX)},
    {ARRAY(links, trigger_link), RECORD(link_table)},
};
static const StateTable chain_table = {TABLE(IN, chain_fields)};
#undef IN

#define IN EventFacts
static const StateField event_facts_fields[] = {
    {ROW(amount), FIGURE}, {ROW(raw), FIGURE},    {ROW(order), COUNTER}, {ROW(crit), FLAG},
    {ROW(counter), FLAG},  {ROW(intended), FLAG}, {ROW(tags), DERIVED},  {ROW(inherited), DERIVED},
};
static const StateTable event_facts_table = {TABLE(IN, event_facts_fields)};
#undef IN

#define IN BuffInstance
static const StateField buff_instance_fields[] = {
    {ROW(buff), REFERENCE(buff_targets)},
    {ROW(source), ACTOR},
    {ROW(stacks), INTEGER(1, STACKS_MAX)},
    {ROW(instance), COUNTER},
    {ROW(applied), COUNTER},
    {ROW(started), PAST_TICK},
    {ROW(ends), FUTURE_TICK},
    {ROW(next_pulse), FUTURE_TICK},
    {ROW(pulses), PULSES},
    {ROW(lingers), INTEGER(NONE, TICKS_LONGEST)},
    {ROW(applied_until), FUTURE_TICK},
    {ROW(cast), RECORD(cast_ref_table)},
    {ROW(period), SIZE},
    {ROW(shield), INTEGER(0, 2 * NUMBER_MAX * AMOUNT_ONE * STACKS_MAX)},
    {ROW(stack_shield), INTEGER(0, 2 * NUMBER_MAX * AMOUNT_ONE)},
    {ROW(event), RECORD(event_facts_table)},
    {STORE("values", double, modifier_value), FIGURE},
    {ROW(next), DERIVED},
};
const StateTable buff_instance_table = {TABLE(IN, buff_instance_fields)};
#undef IN

#define IN Projectile
static const StateField projectile_fields[] = {
    {ROW(def), REFERENCE(projectile_targets)},
    {ROW(origin), RECORD(origin_table)},
    {ROW(owner), ACTOR},
    {ROW(target), ACTOR_OR_NONE},
    {ROW(instance), COUNTER},
    {ROW(victims), COUNTER},
    {ROW(records), HIT_RECORDS},
    {ROW(pierce), INTEGER(0, 2 * NUMBER_MAX)},
    {ROW(spawned), PAST_TICK},
    {ROW(clash), COUNTER},
    {ROW(corner), COUNTER},
    {ROW(ray), COUNTER},
    {ROW(homing), FLAG},
    {ROW(evaded), FLAG},
    {ROW(pose), RECORD(pose_table)},
    {ROW(launch), RECORD(pose_table)},
    {ROW(direction), RECORD(direction_table)},
    {ROW(speed), SIZE},
    {ROW(turn), SIZE},
    {ROW(range), SIZE},
    {ROW(radius), SIZE},
    {ROW(height), FIGURE},
    {ROW(travelled), FIGURE},
    {ROW(first_radius), SIZE},
    {ROW(widening), FIGURE},
    {ROW(barrel), RECORD(position_table)},
    {ROW(spawned_on_target), FLAG},
    {ROW(chain), RECORD(chain_table)},
    {ROW(ended), DERIVED},
    {ROW(end_reason), DERIVED},
    {ROW(from_body), DERIVED},
    {ROW(steered_until), DERIVED},
    {ROW(moment), DERIVED},
    {ROW(meets_at), DERIVED},
    {ROW(rival), DERIVED},
    {ROW(entry), DERIVED},
};
const StateTable projectile_table = {TABLE(IN, projectile_fields)};
#undef IN

#define IN Area
static const StateField area_fields[] = {
    {ROW(def), REFERENCE(area_targets)},
    {ROW(origin), RECORD(origin_table)},
    {ROW(owner), ACTOR},
    {ROW(target), ACTOR_OR_NONE},
    {ROW(anchor), ACTOR_OR_NONE},
    {ROW(instance), COUNTER},
    {ROW(victims), COUNTER},
    {ROW(inside), HIT_RECORDS},
    {ROW(holding), HIT_RECORDS},
    {ROW(started), PAST_TICK},
    {ROW(ends), FUTURE_TICK},
    {ROW(next_pulse), FUTURE_TICK},
    {ROW(pulses), PULSES},
    {ROW(period), SIZE},
    {ROW(evaded), FLAG},
    {ROW(pose), RECORD(pose_table)},
    {ROW(attachment), RECORD(pose_table)},
    {ARRAY(sizes, area_size), FIGURE},
    {ROW(chain), RECORD(chain_table)},
    {ROW(fresh), DERIVED},
    {ROW(ended), DERIVED},
    {ROW(shape), DERIVED},
};
const StateTable area_table = {TABLE(IN, area_fields)};
#undef IN
