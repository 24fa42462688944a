/* The state table's rows for the skill system. */
#include "core/snapshot/rows.h"

#define CLOCK_POSITION INTEGER(0, (double)CLOCK_UNITS *PACK_TICK_RATE_MAX *SKILL_FRAMES_MAX)
#define CLOCK_RATE INTEGER(0, 2.0 * CLOCK_UNITS * PACK_FPS_MAX * CLOCK_SPEED_MAX)

/* Gives the run's open window number `index` among those of one set. */
static void *open_window(const StateCursor *cursor, uint64_t open, int32_t index)
{
    for (; open && index > 0; index--)
        bits_take(&open);
    return open ? &run_windows(cursor->world, cursor->actor, cursor->record)[bits_take(&open)]
                : NULL;
}

static void *hit_window(const StateCursor *cursor, int32_t index)
{
    const SkillRun *run = cursor->record;
    return run->skill ? open_window(cursor, RUN_OPEN(run, hits), index) : NULL;
}

static void *move_window(const StateCursor *cursor, int32_t index)
{
    const SkillRun *run = cursor->record;
    return run->skill ? open_window(cursor, RUN_OPEN(run, moves), index) : NULL;
}

static void *modifier_window(const StateCursor *cursor, int32_t index)
{
    const SkillRun *run = cursor->record;
    return run->skill ? open_window(cursor, RUN_OPEN(run, modifiers), index) : NULL;
}

static void *hitbox_size(const StateCursor *cursor, int32_t index)
{
    HitWindow *window = cursor->record;
    return index < SHAPE_SIZES && window->sized ? &window->sizes[index] : NULL;
}

#define IN HitWindow
static const StateField hit_window_fields[] = {
    {ROW(records), HIT_RECORDS},
    {ROW(victims), COUNTER},
    {ROW(passes), COUNTER},
    {ROW(evaded), FLAG},
    {ROW(sized), FLAG},
    {ARRAY(sizes, hitbox_size), FIGURE},
    {ROW(facing), RECORD(heading_table)},
    {ROW(fresh), DERIVED},
};
static const StateTable hit_window_table = {TABLE(IN, hit_window_fields)};
#undef IN

#define IN MoveWindow
static const StateField move_window_fields[] = {
    {ROW(heading), RECORD(heading_table)},
    {ROW(distance), FIGURE},
    {ROW(height), SIZE},
    {ROW(track), SIZE},
    {ROW(overshoot), SIZE},
    {ROW(snap), SIZE},
    {ROW(blinks), COUNTER},
    {ROW(covered), DERIVED},
    {ROW(lengthened), DERIVED},
};
static const StateTable move_window_table = {TABLE(IN, move_window_fields)};
#undef IN

#define IN ModifierWindow
static const StateField modifier_window_fields[] = {
    {ROW(value), FIGURE},
    {ROW(serial), COUNTER},
};
static const StateTable modifier_window_table = {TABLE(IN, modifier_window_fields)};
#undef IN

#define IN SkillMotion
static const StateField skill_motion_fields[] = {
    {ROW(fall_speed), PRODUCT}, {ROW(fall_forward), FIGURE}, {ROW(fall_acceleration), FIGURE},
    {ROW(fall_until), FIGURE},  {ROW(root_aloft), FLAG},     {ROW(fell), DERIVED},
    {ROW(moved), DERIVED},      {ROW(root_step), DERIVED},   {ROW(root_turn), DERIVED},
};
static const StateTable skill_motion_table = {TABLE(IN, skill_motion_fields)};
#undef IN

#define IN SkillRun
static const StateField run_fields[] = {
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(position), CLOCK_POSITION},
    {ROW(rate), CLOCK_RATE},
    {ROW(next_entry), REFERENCE(schedule_targets)},
    {ROW(cast), COUNTER},
    {ROW(target), ACTOR_OR_NONE},
    {ROW(speed), FIGURE},
    {ROW(started), PAST_TICK},
    {ROW(held), PAST_TICK},
    {ROW(outcome), BITS(OUTCOME_HIT | OUTCOME_BLOCK)},
    {ROW(has_root_motion), FLAG},
    {ROW(follow_up), REFERENCE(skill_targets)},
    {ROW(loop), REFERENCE(timeline_targets)},
    {ROW(pass), COUNTER},
    {ROW(passes), ANY_INTEGER},
    {ROW(loop_until), REAL(-2 * NUMBER_MAX, TICK_NEVER)},
    {ROW(hold), REFERENCE(timeline_targets)},
    {ROW(carried), CLOCK_RATE},
    {ROW(hold_until), RECORD(deadline_table)},
    {ROW(aim), RECORD(position_table)},
    {ROW(motion), RECORD(skill_motion_table)},
    {ROW(open), ANY_BITS},
    {STORE("hit_windows", HitWindow, hit_window), RECORD(hit_window_table)},
    {STORE("move_windows", MoveWindow, move_window), RECORD(move_window_table)},
    {STORE("modifier_windows", ModifierWindow, modifier_window), RECORD(modifier_window_table)},
    {ROW(time), DERIVED},
    {ROW(first_frame), DERIVED},
    {ROW(bank), DERIVED},
};
static const StateTable run_table = {TABLE(IN, run_fields), .settle = settle_run};
#undef IN

#define IN Aftermath
static const StateField aftermath_fields[] = {
    {ROW(ends), FUTURE_TICK},
    {ROW(branches), FUTURE_TICK},
    {ROW(combo_closed), FLAG},
};
static const StateTable aftermath_table = {TABLE(IN, aftermath_fields)};
#undef IN

#define IN ClipFade
static const StateField fade_fields[] = {
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(position), CLOCK_POSITION},
    {ROW(started), PAST_TICK},
    {ROW(ended), PAST_TICK},
};
static const StateTable fade_table = {TABLE(IN, fade_fields)};
#undef IN

#define IN Cooldown
static const StateField cooldown_fields[] = {
    {ROW(back), RECORD(deadline_table)},
    {ROW(used), COUNTER},
};
static const StateTable cooldown_table = {TABLE(IN, cooldown_fields)};
#undef IN

static void *cooldown(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->pack->skills.count
               ? &ACTOR_ARRAY(Cooldown, world, cursor->actor, cooldowns)[index]
               : NULL;
}

static void *cue_end(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->traits->lasting_cues_max
               ? &ACTOR_ARRAY(Tick, world, cursor->actor, cue_ends)[index]
               : NULL;
}

static const char *skill_id(const StateCursor *cursor, int32_t index)
{
    return cursor->world->pack->skills.items[index]->id;
}

#define IN SkillState
static const StateField skill_state_fields[] = {
    {ROW(run), RECORD(run_table)},
    {ROW(last_skill), REFERENCE(skill_targets)},
    {ROW(aftermath), RECORD(aftermath_table)},
    {STORE("cooldowns", Cooldown, cooldown), RECORD(cooldown_table), .label = skill_id},
    {ROW(waiting_since), PAST_TICK},
    {STORE("cue_ends", Tick, cue_end), FUTURE_TICK, UNHASHED},
    {ROW(effect_casts_on), PAST_TICK},
    {ROW(effect_casts), COUNTER},
    {ROW(fade), RECORD(fade_table)},
    {ROW(finishing), DERIVED},
    {ROW(finished), DERIVED},
    {ROW(recharge_due), DERIVED},
    {ROW(before_clocks), DERIVED},
    {ROW(lapsed), DERIVED},
};
const StateTable skill_state_table = {TABLE(IN, skill_state_fields)};
#undef IN
