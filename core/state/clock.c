/* Reads a skill's clock. The clock is not counted up on each tick: it is a straight line in the
 * actor's own time from the last place where skill/clock.c looked at it. */
#include "core/state/clock.h"

/* With `before_clocks`, it gives the position from which this tick's step 2 starts. */
static int64_t position_of(const World *world, const Actor *actor, bool before_clocks)
{
    const SkillRun *run = &actor->skills.run;
    if (run->hold)
        return run->position;
    const bool early = before_clocks && !actor_frozen(world, actor);
    const int64_t position =
        run->position + tick_max(actor_time(world, actor) - early - run->time, 0) * run->rate;
    return position < run->skill->schedule->end ? position : run->skill->schedule->end - 1;
}

int64_t run_position(const World *world, const Actor *actor)
{
    return position_of(world, actor, world->now.step == STEP_TIMERS);
}

ClockSample run_before_clocks(const World *world, const Actor *actor)
{
    if (actor->skills.before_clocks.tick == world->tick)
        return actor->skills.before_clocks;
    const Skill *skill = actor->skills.run.skill;
    return (ClockSample){skill, skill ? position_of(world, actor, true) : 0, world->tick};
}

int32_t run_frame(const World *world, const Actor *actor)
{
    return frame_at(&actor->skills.run, run_position(world, actor));
}

bool window_is_past(const SkillRun *run, const Item *item)
{
    return run->position >= frame_start(run, item->to + 1) ||
           run->position < frame_start(run, item->from) ||
           (item->type == ITEM_MOVE && item->move->mode == MOVE_INSTANT);
}
