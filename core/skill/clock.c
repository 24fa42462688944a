/* The skill clock. Between beats it is a straight line in the actor's time, so it is only looked at
 * on the ticks that reach one. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

enum { PASSES_PER_TICK_MAX = 64 };

#define SPEED_MAX 1e6

static int32_t frame_at(const Run *run, int64_t position)
{
    return (int32_t)(position / run->skill->schedule->frame_units) + 1;
}

static int64_t start_of(const Run *run, int32_t frame)
{
    return (frame - 1) * run->skill->schedule->frame_units;
}

/* With `before_clocks`, the place from which this tick's step 2 starts. */
static int64_t position_of(const World *world, const Actor *actor, bool before_clocks)
{
    const Run *run = &actor->run;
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

Showing run_before_clocks(const World *world, const Actor *actor)
{
    if (actor->shown.tick == world->tick)
        return actor->shown;
    const Skill *skill = actor->run.skill;
    return (Showing){skill, skill ? position_of(world, actor, true) : 0, world->tick};
}

int32_t run_frame(const World *world, const Actor *actor)
{
    return frame_at(&actor->run, run_position(world, actor));
}

bool window_is_past(const Run *run, const Item *item)
{
    return run->position >= start_of(run, item->to + 1) ||
           run->position < start_of(run, item->from) ||
           (item->type == ITEM_MOVE && item->move->mode == MOVE_INSTANT);
}

const Phase *skill_phase(const Skill *skill, int32_t frame)
{
    const Phase *phase = skill->phases.items, *last = phase + skill->phases.count - 1;
    for (; phase < last && frame > phase->frames; phase++)
        frame -= phase->frames;
    return phase;
}

static void schedule_at(Actor *actor, int64_t beat)
{
    const Run *run = &actor->run;
    const Schedule *schedule = run->skill->schedule;
    int64_t ticks = 1;
    if (!run->hold && !run->rooting && !(run->open & (schedule->moves | schedule->repeating)) &&
        beat > run->position)
        ticks = run->rate ? (beat - run->position + run->rate - 1) / run->rate : TICKS_LONGEST;
    actor->due.clock =
        run->time + actor->frozen_total + (Tick)(ticks < TICKS_LONGEST ? ticks : TICKS_LONGEST);
}

static void schedule_next(const World *world, Actor *actor)
{
    const Beat *beat = actor->run.beat;
    schedule_at(actor, world->events ? beat->position : beat->next_that_matters);
}

void run_overlook_close(Actor *actor, const Item *window)
{
    const Beat *beat = actor->run.beat;
    while (beat->report_only || beat->closes == window)
        beat++;
    schedule_at(actor, beat->position);
}

/* Rounded up, so that a speed with no exact form never makes a frame late. */
static int64_t rate_for(const Skill *skill, double speed)
{
    return number_ceil(skill->fps * number_clamp(speed, 0, SPEED_MAX) * (double)CLOCK_UNITS);
}

void run_set_speed(World *world, Actor *actor, Run *run, double speed)
{
    run->rate = rate_for(run->skill, run->speed * speed);
    if (run == &actor->run)
        schedule_next(world, actor);
}

/* Enters every beat up to `goal`, short of the end of the loop or the skill, which it gives back.
 * A hold brings `goal` back to its frame. */
static int64_t enter_beats(World *world, Actor *actor, int64_t *goal)
{
    Run *run = &actor->run;
    int64_t stop = run->loop ? start_of(run, run->loop->to + 1) : run->skill->schedule->end;
    for (; run->beat->position <= *goal && run->beat->position < stop; run->beat++) {
        const Item *item = run->beat->item;
        if (!item || (run->beat->report_only && !world->events))
            continue;
        if (item->type == ITEM_LOOP) {
            if (!run->loop)
                loop_enter(world, actor, item);
            stop = run->loop ? start_of(run, run->loop->to + 1) : stop;
        } else if (item->type != ITEM_HOLD) {
            timeline_enter(world, actor, item, 0);
            world->now.reports += run->beat->report_only;
        } else if (!run->hold && hold_enter(world, actor, item)) {
            run->carried = *goal - run->beat->position;
            *goal = run->beat->position;
        }
    }
    return stop;
}

/* Closes the windows that the clock has left without jumping over any of their frames. */
static void close_passed(World *world, Actor *actor, int32_t last_frame, bool at_seam)
{
    Run *run = &actor->run;
    const Schedule *schedule = run->skill->schedule;
    uint64_t passed = 0;
    for (uint64_t open = run->open & ~schedule->lingering; open;) {
        const Item *item = schedule->windows[bits_take(&open)];
        if (item->to <= last_frame ||
            (at_seam && item->from > run->loop->from && last_frame == run->loop->to))
            passed |= bit(item->window);
    }
    windows_close(world, actor, run, passed);
}

static void begin_pass(World *world, Actor *actor)
{
    Run *run = &actor->run;
    const Item *loop = run->loop;
    run->position = start_of(run, loop->from);
    while (run->beat > run->skill->schedule->beats && run->beat[-1].position >= run->position)
        run->beat--;
    timeline_enter(world, actor, loop, ++run->pass);
    for (int32_t i = 0; i < run->skill->timeline.count; i++) {
        const Item *item = &run->skill->timeline.items[i];
        if (item->window != NONE && item->from < loop->from && item->to >= loop->from &&
            (item->type == ITEM_HIT || item->to <= loop->to))
            timeline_enter(world, actor, item, 0);
    }
}

/* Moves the clock on by `budget`, through loops and holds. False once it has reached the end. */
static bool travel(World *world, Actor *actor, int64_t budget)
{
    Run *run = &actor->run;
    const Schedule *schedule = run->skill->schedule;
    const int64_t origin = run->position;
    for (int passes = 0;;) {
        int64_t goal = run->position + budget;
        const int64_t stop = enter_beats(world, actor, &goal);
        const int64_t reached = goal < stop ? goal : stop;
        if (schedule->moves || run->rooting)
            run_cover(world, run, run_windows(world, actor, run), run->position, reached);
        if (run->rooting || (run->open & schedule->moves))
            actor_stir(world, actor);
        const bool repeats = goal >= stop && run->loop && loop_repeats(world, actor);
        if (run->open && run->position == origin && passes == 0 &&
            frame_at(run, reached) > frame_at(run, origin))
            close_passed(world, actor, frame_at(run, origin), repeats);
        run->position = reached;
        if (goal < stop)
            return true;
        if (!run->loop)
            return false;
        budget = goal - stop;
        if (!repeats) {
            run->loop = NULL;
            continue;
        }
        begin_pass(world, actor);
        run->first_frame = run->loop->from;
        if (++passes == PASSES_PER_TICK_MAX && budget >= stop - run->position) {
            world_warn(world, WARN_PASSES);
            budget = 0;
        }
    }
}

static void end_run(World *world, Actor *actor, SkillEndReason reason)
{
    Run *run = &actor->run;
    if (run->hold)
        hold_end(world, actor);
    world_fold(world, EVENT_SKILL_END, actor, (uint64_t)skill_end_reason_names[reason][0]);
    if (world->events)
        event_add(world, EVENT_SKILL_END, actor, cast_of_run(run))->skill_end.reason = reason;
    if (run->skill->blend_out)
        actor->fade =
            (Fade){run->skill, run_position(world, actor), run->started, actor_time(world, actor)};
    actor->due.clock = TICK_NEVER;
    actor_wake(world, actor);
    if (actor->steering || world->plan->faces_targets)
        actor_stir(world, actor);
}

static void clear_run(World *world, Actor *actor, Run *run)
{
    if (run->open)
        windows_close(world, actor, run, run->open);
    if (run->rooting)
        herald_note(world, actor, EVENT_MOVE_END, MOTION_ROOT, cast_of_run(run));
    if (actor->grab.holding != NONE)
        grab_end_with_cast(world, actor, run->cast);
    run->skill = NULL;
    run->held = 0;
}

void run_stop(World *world, Actor *actor, SkillEndReason reason)
{
    if (!actor->run.skill)
        return;
    end_run(world, actor, reason);
    clear_run(world, actor, &actor->run);
    actor->run.follow_up = NULL;
}

/* It lingers through the tick for what it has `entered`. Mere `reports`, which only a watched world
 * enters, must not make a grab last longer. */
static void finish(World *world, Actor *actor, int32_t entered, int32_t reports)
{
    Run *run = &actor->run;
    end_run(world, actor, SKILL_FINISHED);
    if (entered <= reports && !run->open && !run->rooting) {
        if (!entered) {
            clear_run(world, actor, run);
            return;
        }
        if (actor->grab.holding != NONE)
            grab_end_with_cast(world, actor, run->cast);
    }
    actor->trailing = *run;
    run->skill = NULL;
    run->open = 0;
    run->held = 0;
    run->bank ^= 1;
    actor_leave_untidy(world, actor);
}

/* The open windows that do not hold the present frame. They close as the tick ends. */
static uint64_t windows_left(const Run *run)
{
    uint64_t left = 0;
    for (uint64_t open = run->open; open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (window_is_past(run, item))
            left |= bit(item->window);
    }
    return left;
}

static void advance(World *world, Actor *actor)
{
    Run *run = &actor->run;
    const Tick now = actor_time(world, actor);
    if (now <= run->time) {
        schedule_next(world, actor);
        return;
    }
    int64_t budget = run->rate;
    if (!run->hold)
        run->position += (now - 1 - run->time) * run->rate;
    actor->shown = (Showing){run->skill, run->position, world->tick};
    if (run->hold && hold_goes_on(world, actor)) {
        budget = NONE;
        /* Whole frames that the hold cut off are due on its last tick, where that is known. */
        if (now == run->hold_until && run->carried >= run->skill->schedule->frame_units) {
            hold_end(world, actor);
            budget = run->carried;
        }
    } else if (run->hold) {
        hold_end(world, actor);
        budget += run->carried;
    }
    run->time = now;
    run->first_frame = frame_at(run, run->position) + 1;
    const int32_t entered = world->now.entered, reports = world->now.reports;
    if (budget != NONE && !travel(world, actor, budget)) {
        finish(world, actor, world->now.entered - entered, world->now.reports - reports);
        return;
    }
    if (windows_left(run))
        actor_leave_untidy(world, actor);
    schedule_next(world, actor);
    if (run->skill->free || run->skill->schedule->links)
        actor_wake(world, actor);
    if (actor->control)
        control_take_hold(world, actor);
}

void clocks_advance(World *world)
{

    FOR_ACTORS (world, actor) {
        if (actor->due.clock > world->tick)
            continue;
        if (actor->run.skill)
            advance(world, actor);
        else
            actor->due.clock = TICK_NEVER;
    }
}

void run_begin(World *world, Actor *actor, const Cast *cast)
{
    Run *run = &actor->run;
    const Skill *skill = cast->skill;
    run->skill = actor->last_skill = skill;
    run->beat = skill->schedule->beats;
    run->position = 0;
    run->speed = cast->speed;
    run->rate = rate_for(skill, cast->speed);
    run->time = run->started = actor_time(world, actor);
    run->cast = world->casts;
    run->target = index_or_none(cast->target);
    run->aim = cast->aim;
    run->first_frame = 1;
    run->outcome = 0;
    run->combo_chosen = false;
    run->follow_up = NULL;
    run->loop = run->hold = NULL;
    run->moved = run->fell = NONE;
    run->rooting = skill->root_motion && skill->schedule->root.count;
    if (run->rooting)
        herald_note(world, actor, EVENT_MOVE_START, MOTION_ROOT, cast_of_run(run));
    actor_wake(world, actor);
    if (actor->body.state != STATE_IDLE)
        actor_stir(world, actor);
    /* After step 4, the first frame's items wait for the next tick. */
    if (world->now.step <= STEP_TIMELINE)
        travel(world, actor, 0);
    schedule_next(world, actor);
}

/* A world that nobody watched has not stopped for reports; they must not come late. */
void run_pass_reports(World *world, Actor *actor)
{
    Run *run = &actor->run;
    if (!run->skill)
        return;
    while (run->beat->report_only && run->beat->position <= run_position(world, actor))
        run->beat++;
    actor->due.clock = world->tick + 1;
}

void runs_tidy(World *world)
{
    FOR_ACTORS (world, actor) {
        if (!actor->untidy)
            continue;
        actor->untidy = false;
        if (actor->trailing.skill)
            clear_run(world, actor, &actor->trailing);
        if (actor->run.open)
            windows_close(world, actor, &actor->run, windows_left(&actor->run));
    }
}
