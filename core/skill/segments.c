/* Loops and holds: the parts of a skill whose length is not fixed. */
#include "core/skill/skill.h"

/* In ticks. A clock's rate is rounded up, so a pass can end this much before its exact time. */
#define SEAM_TOLERANCE 1e-3

void loop_enter(World *world, Actor *actor, const Item *item, int64_t beyond)
{
    SkillRun *run = &actor->skills.run;
    Scope scope;
    scope_init_run(&scope, world, actor, run, item->from);
    if (!scope_holds(&scope, &item->when))
        return;
    run->loop = item;
    run->pass = 1;
    run->passes = expr_given(&item->times)
                      ? (int32_t)number_floor(scope_number(&scope, &item->times))
                      : INT32_MAX;
    run->loop_until = TICK_NEVER;
    if (expr_given(&item->duration))
        run->loop_until = run->time - run_ticks_for(run, beyond) +
                          number_clamp(scope_number(&scope, &item->duration), 0, TICKS_LONGEST);
}

bool loop_repeats(World *world, Actor *actor, int64_t beyond)
{
    const SkillRun *run = &actor->skills.run;
    Scope scope;
    scope_init_run(&scope, world, actor, run, run->loop->to);
    return run->pass < run->passes &&
           run->time - run_ticks_for(run, beyond) + SEAM_TOLERANCE < run->loop_until &&
           scope_holds(&scope, &run->loop->condition);
}

static void report_hold(World *world, Actor *actor, EventType type)
{
    const SkillRun *run = &actor->skills.run;
    if (!world->events)
        return;
    event_add(world, type, actor, cast_of_run(run))->hold.frame = run->hold->from;
    if (run->hold->fall)
        motion_note_add(world, actor, type == EVENT_HOLD_START ? EVENT_MOVE_START : EVENT_MOVE_END,
                        MOTION_FALL, cast_of_run(run));
}

bool hold_enter(World *world, Actor *actor, const Item *item)
{
    SkillRun *run = &actor->skills.run;
    Scope scope;
    scope_init_run(&scope, world, actor, run, item->from);
    if (!scope_holds(&scope, &item->when) || !scope_holds(&scope, &item->condition))
        return false;
    run->hold = item;
    run->hold_until = (Deadline){TICK_NEVER, 0};
    if (expr_given(&item->duration))
        run->hold_until =
            deadline_after((Deadline){run->time, 0}, scope_size(&scope, &item->duration));
    if (item->fall) {
        run->motion.fall_speed = scope_number(&scope, &item->fall->speed);
        run->motion.fall_forward = scope_number(&scope, &item->fall->forward);
        run->motion.fall_acceleration = scope_number(&scope, &item->fall->acceleration);
        run->motion.fall_until = scope_number(&scope, &item->fall->until_height);
    }
    report_hold(world, actor, EVENT_HOLD_START);
    return true;
}

bool hold_goes_on(World *world, Actor *actor)
{
    SkillRun *run = &actor->skills.run;
    Scope scope;
    scope_init_run(&scope, world, actor, run, run->hold->from);
    if (actor_time(world, actor) > run->hold_until.due ||
        !scope_holds(&scope, &run->hold->condition))
        return false;
    if (run->hold->fall) {
        if (fall_is_over(world, actor, &actor->body, run))
            return false;
        run->motion.fell = world->tick;
        actor_wake_body(world, actor);
    }
    run->held++;
    if (actor_time(world, actor) == run->hold_until.due)
        run->carried += number_ceil(run->hold_until.spare * (double)run->rate);
    return true;
}

void hold_end(World *world, Actor *actor)
{
    report_hold(world, actor, EVENT_HOLD_END);
    actor->skills.run.hold = NULL;
}
