/* Numbers the things in a pack that the state points at, so that no pointer leaves the process. */
#include "core/snapshot/fields.h"

#define ITEM_OR_NULL(list, index) ((index) < (list).count ? (list).items[index] : NULL)

static const void *skill_at(const StateCursor *cursor, int32_t index)
{
    return ITEM_OR_NULL(cursor->world->pack->skills, index);
}

static int32_t skill_index(const StateCursor *cursor, const void *skill)
{
    (void)cursor;
    return ((const Skill *)skill)->index;
}

static const void *buff_def_at(const StateCursor *cursor, int32_t index)
{
    return ITEM_OR_NULL(cursor->world->pack->buffs, index);
}

static int32_t buff_index(const StateCursor *cursor, const void *buff)
{
    (void)cursor;
    return ((const Buff *)buff)->index;
}

static const void *character_at(const StateCursor *cursor, int32_t index)
{
    return ITEM_OR_NULL(cursor->world->pack->characters, index);
}

static int32_t character_index(const StateCursor *cursor, const void *character)
{
    (void)cursor;
    return ((const Character *)character)->index;
}

static const void *projectile_def_at(const StateCursor *cursor, int32_t index)
{
    return ITEM_OR_NULL(cursor->world->pack->projectiles, index);
}

static const void *area_def_at(const StateCursor *cursor, int32_t index)
{
    return ITEM_OR_NULL(cursor->world->pack->areas, index);
}

static const void *thrown_hit_at(const StateCursor *cursor, int32_t index)
{
    const Hit *hit = cursor->world->traits->last_thrown_hit;
    while (hit && hit->thrown_number - 1 != index)
        hit = hit->previous_thrown;
    return hit;
}

static int32_t thrown_hit_index(const StateCursor *cursor, const void *hit)
{
    (void)cursor;
    return ((const Hit *)hit)->thrown_number - 1;
}

static const void *timeline_item_at(const StateCursor *cursor, int32_t index)
{
    const Skill *skill = ((const SkillRun *)cursor->record)->skill;
    return skill && index < skill->timeline.count ? &skill->timeline.items[index] : NULL;
}

static const void *schedule_entry_at(const StateCursor *cursor, int32_t index)
{
    const Skill *skill = ((const SkillRun *)cursor->record)->skill;
    return skill && index < skill->schedule->entry_count ? &skill->schedule->entries[index] : NULL;
}

const StateTargets skill_targets = {skill_at, skill_index, .named = true};
const StateTargets buff_targets = {buff_def_at, buff_index, .named = true};
const StateTargets character_targets = {character_at, character_index, .named = true};
const StateTargets projectile_targets = {projectile_def_at, .named = true};
const StateTargets area_targets = {area_def_at, .named = true};
const StateTargets thrown_hit_targets = {thrown_hit_at, thrown_hit_index, .named = false};
const StateTargets timeline_targets = {.at = timeline_item_at};
const StateTargets schedule_targets = {.at = schedule_entry_at};
