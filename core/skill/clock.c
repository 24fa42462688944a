/* Advances skill clocks. Between the entries of a schedule, a clock is a straight line in its
 * actor's time, so it is looked at only on the ticks that reach an entry. */
#include "core/skill/skill.h"

enum { PASSES_PER_TICK_MAX = 64 };

static void schedule_at(Actor *actor, int64_t entry)
{
    const SkillRun *run = &actor->skills.run;
    const Schedule *schedule = run->skill->schedule;
    int64_t ticks = 1;
    if (!run->hold && !run->has_root_motion &&
        !(run->open & (schedule->moves | schedule->repeating)) && entry > run->position)
        ticks = run->rate ? (entry - run->position + run->rate - 1) / run->rate : TICKS_LONGEST;
    actor->due.clock = run->time + actor->status.frozen_total +
                       (Tick)(ticks < TICKS_LONGEST ? ticks : TICKS_LONGEST);
}

static void schedule_next(const World *world, Actor *actor)
{
    const ScheduleEntry *entry = actor->skills.run.next_entry;
    schedule_at(actor, world->events ? entry->position : entry->next_effective);
}

void run_defer_close(Actor *actor, const Item *window)
{
    const ScheduleEntry *entry = actor->skills.run.next_entry;
    while (entry->skippable || entry->closes == window)
        entry++;
    schedule_at(actor, entry->position);
}

/* The rate is rounded up, so that a speed with no exact binary form never makes a frame late. */
int64_t clock_rate(const Skill *skill, double speed)
{
    return number_ceil(skill->fps * number_clamp(speed, 0, CLOCK_SPEED_MAX) * (double)CLOCK_UNITS);
}

void run_set_speed(World *world, Actor *actor, SkillRun *run, double speed)
{
    run->rate = clock_rate(run->skill, run->speed * speed);
    if (run == &actor->skills.run)
        schedule_next(world, actor);
}

/* Enters every entry up to `goal`, and gives the position at which the loop or the skill ends. A
 * hold moves `goal` back to the hold's frame. */
static int64_t enter_entries(World *world, Actor *actor, int64_t *goal)
{
    SkillRun *run = &actor->skills.run;
    int64_t stop = run->loop ? frame_start(run, run->loop->to + 1) : run->skill->schedule->end;
    for (; run->next_entry->position <= *goal && run->next_entry->position < stop;
         run->next_entry++) {
        const Item *item = run->next_entry->item;
        if (!item || (run->next_entry->skippable && !world->events))
            continue;
        if (item->type == ITEM_LOOP) {
            if (!run->loop)
                loop_enter(world, actor, item, *goal - run->next_entry->position);
            stop = run->loop ? frame_start(run, run->loop->to + 1) : stop;
        } else if (item->type != ITEM_HOLD) {
            timeline_enter(world, actor, item, 0);
            world->now.reports += run->next_entry->report_only;
        } else if (!run->hold && hold_enter(world, actor, item)) {
            run->carried = *goal - run->next_entry->position;
            *goal = run->next_entry->position;
        }
    }
    return stop;
}

/* Closes the windows that the clock has left without jumping over any of their frames. */
static void close_passed(World *world, Actor *actor, int32_t last_frame, bool at_seam)
{
    SkillRun *run = &actor->skills.run;
    const Schedule *schedule = run->skill->schedule;
    uint64_t passed = 0;
    for (uint64_t open = run->open & ~schedule->closing_late; open;) {
        const Item *item = schedule->windows[bits_take(&open)];
        if (item->to <= last_frame ||
            (at_seam && item->from > run->loop->from && last_frame == run->loop->to))
            passed |= bit(item->window);
    }
    windows_close(world, actor, run, passed);
}

static void begin_pass(World *world, Actor *actor)
{
    SkillRun *run = &actor->skills.run;
    const Item *loop = run->loop;
    run->position = frame_start(run, loop->from);
    while (run->next_entry > run->skill->schedule->entries &&
           run->next_entry[-1].position >= run->position)
        run->next_entry--;
    timeline_enter(world, actor, loop, ++run->pass);
    for (int32_t i = 0; i < run->skill->timeline.count; i++) {
        const Item *item = &run->skill->timeline.items[i];
        if (item->window != NONE && item->from < loop->from && item->to >= loop->from &&
            (item->type == ITEM_HIT || item->to <= loop->to))
            timeline_enter(world, actor, item, 0);
    }
}

/* Advances the clock by `budget`, through loops and holds. Gives what is left of the budget at the
 * skill's end, or NONE if the skill goes on. */
static int64_t travel(World *world, Actor *actor, int64_t budget)
{
    SkillRun *run = &actor->skills.run;
    const Schedule *schedule = run->skill->schedule;
    const int64_t origin = run->position;
    for (int passes = 0;;) {
        int64_t goal = run->position + budget;
        const int64_t stop = enter_entries(world, actor, &goal);
        const int64_t reached = goal < stop ? goal : stop;
        if (schedule->moves || run->has_root_motion)
            run_cover(world, run, run_windows(world, actor, run), run->position, reached);
        if (schedule->blades)
            run_note_stretch(world, run, reached);
        if (run->has_root_motion || (run->open & schedule->moves))
            actor_wake_body(world, actor);
        const bool repeats = goal >= stop && run->loop && loop_repeats(world, actor, goal - stop);
        if (run->open && run->position == origin && passes == 0 &&
            frame_at(run, reached) > frame_at(run, origin))
            close_passed(world, actor, frame_at(run, origin), repeats);
        run->position = reached;
        if (goal < stop)
            return NONE;
        budget = goal - stop;
        if (!run->loop)
            return budget;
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
    SkillRun *run = &actor->skills.run;
    if (run->hold)
        hold_end(world, actor);
    history_add(world, EVENT_SKILL_END, actor, (uint64_t)skill_end_reason_names[reason][0]);
    if (world->events) {
        event_add(world, EVENT_SKILL_END, actor, cast_of_run(run))->skill_end.reason = reason;
        cues_end(world, actor, reason);
    }
    if (skill_blend(run->skill->blend_out, actor->character->blend_out))
        actor->skills.fade = (ClipFade){run->skill, run_position(world, actor), run->started,
                                        actor_time(world, actor)};
    if (run->skill->schedule->lingers)
        aftermath_begin(world, actor, reason);
    actor->due.clock = TICK_NEVER;
    actor_wake_input(world, actor);
    if (actor->input.steering || world->traits->faces_targets)
        actor_wake_body(world, actor);
}

static void clear_run(World *world, Actor *actor, SkillRun *run)
{
    if (run->open)
        windows_close(world, actor, run, run->open);
    if (run->has_root_motion)
        motion_note_add(world, actor, EVENT_MOVE_END, MOTION_ROOT, cast_of_run(run));
    if (actor->body.grab.holding != NONE)
        grab_end_with_cast(world, actor, run->cast);
    run->skill = NULL;
    run->held = 0;
}

void run_stop(World *world, Actor *actor, SkillEndReason reason)
{
    if (reason == SKILL_INTERRUPTED)
        aftermath_close(actor);
    if (!actor->skills.run.skill)
        return;
    end_run(world, actor, reason);
    clear_run(world, actor, &actor->skills.run);
    actor->skills.run.follow_up = NULL;
}

/* Gives the hit windows before `frame` that opened on this tick, and have yet to look for victims.
 * A blade that is still open has the end of its arc to sweep. */
static uint64_t hits_unplayed(const World *world, const Actor *actor, int32_t frame)
{
    const SkillRun *run = &actor->skills.run;
    uint64_t unplayed = 0;
    for (uint64_t open = RUN_OPEN(run, hits); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (item->to < frame && (run_windows(world, actor, run)[item->window].hit.passes ||
                                 (run->skill->schedule->blades & bit(item->window))))
            unplayed |= bit(item->window);
    }
    return unplayed;
}

/* A fast clock can pass several frames on the tick of a cancel. Those before the cancel's frame
 * play out as a finished run's do. */
void run_cancel(World *world, Actor *actor, int32_t frame)
{
    SkillRun *run = &actor->skills.run, *passed = &actor->skills.finishing;
    const Tick now = actor_time(world, actor);
    if ((run->first_frame >= frame && !RUN_OPEN(run, blades)) || run->time != now ||
        run->started == now || world->now.step > STEP_TIMELINE) {
        run_stop(world, actor, SKILL_CANCELLED);
        return;
    }
    for (EnteredItem *entered = world->entered; entered < world->entered + world->now.entered;
         entered++)
        if (entered->cast == run->cast && entered->item->from >= frame)
            entered->cast = NONE;
    assert(!passed->skill);
    *passed = *run;
    passed->open = hits_unplayed(world, actor, frame);
    passed->has_root_motion = false;
    passed->hold = NULL;
    run->open &= ~passed->open;
    run_stop(world, actor, SKILL_CANCELLED);
    run->bank ^= 1;
    actor_request_cleanup(world, actor);
}

/* A partner whose clip moves it has the last of its path to go. */
static bool moves_a_partner(const World *world, const Actor *actor)
{
    const Actor *held = actor_or_null(world, actor->body.grab.holding);
    const Clip *clip = held && held->body.grab.pairing ? held->body.grab.pairing->clip : NULL;
    return clip && (clip->root || clip->root_yaw);
}

/* A finished run stays until the tick ends if it has entered items that must still fire. Only a
 * watched world enters `reports`, so they must not make a grab last longer. */
static void finish(World *world, Actor *actor, int32_t entered, int32_t reports)
{
    SkillRun *run = &actor->skills.run;
    end_run(world, actor, SKILL_FINISHED);
    if (entered <= reports && !run->open && !run->has_root_motion &&
        !moves_a_partner(world, actor)) {
        if (!entered) {
            clear_run(world, actor, run);
            return;
        }
        if (actor->body.grab.holding != NONE)
            grab_end_with_cast(world, actor, run->cast);
    }
    actor->skills.finishing = *run;
    run->skill = NULL;
    run->open = 0;
    run->held = 0;
    run->bank ^= 1;
    actor_request_cleanup(world, actor);
}

/* Gives the open windows that do not cover the present frame. They close when the tick ends. */
static uint64_t windows_left(const SkillRun *run)
{
    uint64_t left = 0;
    for (uint64_t open = run->open; open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (window_is_past(run, item))
            left |= bit(item->window);
    }
    return left;
}

void run_yield_to_crowd_control(World *world, Actor *actor)
{
    const Skill *skill = actor->skills.run.skill;
    if (!skill && (actor->status.crowd_control & CONTROL_STUN))
        aftermath_close(actor);
    if (!skill || !(actor->status.crowd_control & (CONTROL_STUN | CONTROL_SILENCE)))
        return;
    const int32_t frame = run_frame(world, actor);
    if (!skill->commit || frame < skill->commit || (skill->free && frame >= skill->free))
        run_stop(world, actor, SKILL_INTERRUPTED);
}

static void advance(World *world, Actor *actor)
{
    SkillRun *run = &actor->skills.run;
    const Tick now = actor_time(world, actor);
    if (now <= run->time) {
        schedule_next(world, actor);
        return;
    }
    int64_t budget = run->rate;
    if (!run->hold)
        run->position += (now - 1 - run->time) * run->rate;
    actor->skills.before_clocks = (ClockSample){run->skill, run->position, world->tick};
    if (run->hold && hold_goes_on(world, actor)) {
        budget = NONE;
        /* Whole frames that the hold cut off are played on its last tick, if that tick is known. */
        if (now == run->hold_until.due && run->carried >= run->skill->schedule->frame_units) {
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
    const int64_t left = budget == NONE ? NONE : travel(world, actor, budget);
    if (left != NONE) {
        actor->skills.finished = (Deadline){world->tick, run_spare(run, now, left)};
        finish(world, actor, world->now.entered - entered, world->now.reports - reports);
        return;
    }
    if (windows_left(run))
        actor_request_cleanup(world, actor);
    schedule_next(world, actor);
    if (run->skill->free || run->skill->schedule->links)
        actor_wake_input(world, actor);
    if (actor->status.crowd_control)
        run_yield_to_crowd_control(world, actor);
}

void clocks_advance(World *world)
{

    FOR_ACTORS (world, actor) {
        if (actor->due.clock > world->tick)
            continue;
        if (actor->skills.run.skill)
            advance(world, actor);
        else
            actor->due.clock = TICK_NEVER;
    }
}

/* A head start stops short of the skill's end and of a `cast` on a later frame, so that it never
 * ends the skill on the tick of its own cast. */
static int64_t head_start(const SkillRun *run, double early)
{
    const int64_t units = number_ceil(early * (double)run->rate);
    for (const ScheduleEntry *entry = run->next_entry; entry->position <= units; entry++) {
        const Item *item = entry->item;
        const bool casts = item && item->type == ITEM_EFFECT && item->effect->type == EFFECT_CAST;
        if (entry->position == run->skill->schedule->end || (casts && entry->position > 0))
            return entry->position - 1;
    }
    return units;
}

void run_begin(World *world, Actor *actor, const Cast *cast, double early)
{
    SkillRun *run = &actor->skills.run;
    const Skill *skill = cast->skill;
    run->skill = actor->skills.last_skill = skill;
    run->next_entry = skill->schedule->entries;
    run->position = 0;
    run->speed = cast->speed;
    run->rate = clock_rate(skill, cast->speed);
    run->carried = early > 0 ? head_start(run, early) : 0;
    run->time = run->started = actor_time(world, actor);
    run->cast = world->fight.casts;
    run->target = index_or_none(cast->target);
    run->aim = cast->aim;
    run->first_frame = 1;
    run->outcome = 0;
    actor->skills.aftermath.combo_closed = false;
    run->follow_up = NULL;
    run->loop = run->hold = NULL;
    run->motion.moved = run->motion.fell = NONE;
    run->has_root_motion = skill->root_motion && skill->schedule->root.count;
    if (run->has_root_motion)
        motion_note_add(world, actor, EVENT_MOVE_START, MOTION_ROOT, cast_of_run(run));
    actor_wake_input(world, actor);
    if (actor->body.state != STATE_IDLE)
        actor_wake_body(world, actor);
}

void run_set_off(World *world, Actor *actor)
{
    const SkillRun *run = &actor->skills.run;
    /* After step 4, the first frame's items wait for the next tick. */
    if (world->now.step <= STEP_TIMELINE)
        travel(world, actor, run->carried);
    schedule_next(world, actor);
    /* A held stick or guard cancels a skill that is already free on the next tick. */
    if (run->skill->free && run->position >= frame_start(run, run->skill->free))
        actor->due.clock = actor_next_tick(world, actor);
}

/* An unwatched world does not stop for entries that only report. After a restore they must not be
 * reported late. */
void run_skip_reports(World *world, Actor *actor)
{
    SkillRun *run = &actor->skills.run;
    if (!run->skill)
        return;
    while (run->next_entry->skippable && run->next_entry->position <= run_position(world, actor))
        run->next_entry++;
    actor->due.clock = world->tick + 1;
}

void runs_clean_up(World *world)
{
    FOR_ACTORS (world, actor) {
        if (!actor->needs_cleanup)
            continue;
        actor->needs_cleanup = false;
        if (actor->skills.finishing.skill)
            clear_run(world, actor, &actor->skills.finishing);
        if (actor->skills.run.open)
            windows_close(world, actor, &actor->skills.run, windows_left(&actor->skills.run));
    }
}
