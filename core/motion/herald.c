/* For a watcher: the path of each forced motion, told ahead so that a client can follow it alone.
 * The path is planned by moving a ghost. Whenever the real body leaves it, a new one is told. */
#include "core/motion/motion.h"

#include <string.h>

/* In metres: well under the millimetre that clients are promised. */
#define STRAY 1e-4

Note *herald_note(World *world, Actor *actor, EventType type, MotionMode mode, CastRef cast)
{
    if (!world->events)
        return NULL;
    if (world->now.notes == world->layout.entered) {
        world_warn(world, WARN_EVENTS);
        return NULL;
    }
    Note *note = &world->notes[world->now.notes++];
    *note = (Note){actor, type, mode, cast, .from = actor->body.pose.position};
    return note;
}

/* Where a skill's motion can be foreseen up to: the end of its moves, or its next change of pace.
 */
static int64_t horizon(const Run *run)
{
    const Schedule *schedule = run->skill->schedule;
    int64_t end = run->rooting ? schedule->end : 0;
    for (uint64_t open = RUN_OPEN(run, moves); open;) {
        const int64_t closes = schedule->windows[bits_take(&open)]->to * schedule->frame_units;
        end = closes > end ? closes : end;
    }
    if (run->loop && run->loop->to * schedule->frame_units < end)
        end = run->loop->to * schedule->frame_units;
    return run->hold ? 0 : end;
}

static bool rehearse_skill(Mover *ghost, Run *run, Window *windows, int64_t end)
{
    if (!run->skill)
        return false;
    if (run->hold && run->hold->fall) {
        if (body_near_ground(ghost->world, ghost->actor, ghost->body, run->fall_until))
            return false;
        fall_add(ghost, run);
    } else {
        if (run->position >= end || !run->rate)
            return false;
        const int64_t next = run->position + run->rate < end ? run->position + run->rate : end;
        run->moved = NONE;
        run_cover(ghost->world, run, windows, run->position, next);
        run->position = next;
        if (run->rooting)
            root_motion_add(ghost, run);
        moves_add(ghost, run, windows);
    }
    if (ghost->skill_step.x != 0 || ghost->skill_step.z != 0)
        bodies_stop(ghost);
    return true;
}

/* Fills `path` with the actor's place after this tick and each later one. Gives their number. */
static int32_t rehearse(World *world, Actor *actor, Vec *path)
{
    Body body = actor->body;
    Run run = actor->run;
    Window windows[SKILL_WINDOWS_MAX];
    memcpy(windows, run_windows(world, actor, &run),
           (size_t)world->plan->windows_max * sizeof(Window));
    const int64_t end = run.skill ? horizon(&run) : 0;
    int32_t count = 0;
    do
        path[count++] = body.pose.position;
    while (world->tick + count <= actor->frozen_until && count < PLAN_TICKS_MAX);

    for (Tick now = actor_time(world, actor) + 1; count < PLAN_TICKS_MAX; now++) {
        Mover ghost = {.world = world, .actor = actor, .body = &body, .now = now, .ghost = true};
        const bool knocked = body.knock.stage == KNOCK_FLIGHT || body.knock.stage == KNOCK_DROP;
        if (!rehearse_skill(&ghost, &run, windows, end) && !knocked && !body.shove.ticks_left)
            break;
        if (knocked)
            knock_add(&ghost);
        if (body.shove.ticks_left) {
            shove_add(&ghost);
            body.shove.ticks_left--;
        }
        gravity_add(&ghost);
        mover_pass(&ghost);
        path[count++] = body.pose.position;
    }
    return count;
}

static Vec told_place(const Herald *herald, Tick tick)
{
    const Tick gone = tick - herald->tick;
    if (!herald->linear)
        return herald->points[tick_min(gone, herald->point_count - 1)];
    const double share = herald->ticks > 0 ? (gone - herald->delay) / herald->ticks : 1;
    return vec_lerp(herald->start, herald->end, number_clamp(share, 0, 1));
}

/* An even pace along a line, perhaps with a short first and last step, needs no points. */
static bool fit_line(Herald *herald, const Vec *path, int32_t count)
{
    double pace = 0, first_step = 0;
    int32_t first = 0;
    for (int32_t i = 0; i < count; i++) {
        const double step = vec_length(vec_sub(path[i], i ? path[i - 1] : herald->start));
        if (first_step <= TOUCH) {
            first = i;
            first_step = step;
        }
        pace = step > pace ? step : pace;
    }
    herald->linear = true;
    herald->ticks = pace > TOUCH ? vec_length(vec_sub(herald->end, herald->start)) / pace : 0;
    herald->delay = pace > TOUCH ? first - first_step / pace : 0;
    for (int32_t i = 0; i < count; i++)
        if (vec_length(vec_sub(told_place(herald, herald->tick + i), path[i])) > STRAY / 2)
            return false;
    return true;
}

static void plan(World *world, Actor *actor, Vec start)
{
    Herald *herald = &world->heralds[actor->index];
    const int32_t count = rehearse(world, actor, world->points);
    herald->tick = world->tick;
    herald->start = start;
    herald->end = world->points[count - 1];
    herald->linear = fit_line(herald, world->points, count);
    herald->point_count = herald->linear ? 0 : count < HERALD_POINTS ? count : HERALD_POINTS;
    memcpy(herald->points, world->points, (size_t)herald->point_count * sizeof(Vec));
}

static MoveUpdateEvent planned_path(const Herald *herald)
{
    return (MoveUpdateEvent){
        .end = herald->end,
        .formula = herald->linear ? PATH_LINEAR : PATH_POINTS,
        .delay = herald->linear ? herald->delay : NAN,
        .ticks = herald->linear ? herald->ticks : NAN,
        .points = {herald->points, herald->point_count},
    };
}

static void announce_start(World *world, const Note *note)
{
    Herald *herald = &world->heralds[note->actor->index];
    MoveUpdateEvent path = {.end = note->to, .formula = PATH_INSTANT, .delay = NAN, .ticks = NAN};
    if (!note->instant) {
        if (!herald->open || herald->tick != world->tick)
            plan(world, note->actor, note->from);
        path = planned_path(herald);
    }
    herald->open++;
    herald->overtaken |= note->instant;
    Event *event = event_add(world, EVENT_MOVE_START, note->actor, note->cast);
    event->position = note->instant ? note->from : herald->start;
    event->move_start = (MoveStartEvent){
        .mode = note->mode,
        .end = path.end,
        .formula = path.formula,
        .delay = path.delay,
        .ticks = path.ticks,
        .points = path.points,
    };
}

static void announce(World *world, const Note *note)
{
    Herald *herald = &world->heralds[note->actor->index];
    if (note->type == EVENT_MOVE_START) {
        announce_start(world, note);
        return;
    }
    event_add(world, note->type, note->actor, note->cast)->move_end.mode = note->mode;
    if (note->type == EVENT_MOVE_END && herald->open)
        herald->open--;
}

void heralds_announce(World *world)
{
    for (int32_t i = 0; i < world->now.notes; i++)
        announce(world, &world->notes[i]);
    FOR_ACTORS (world, actor) {
        Herald *herald = &world->heralds[actor->index];
        const Vec place = actor->body.pose.position;
        if (herald->open && (herald->overtaken ||
                             vec_length(vec_sub(told_place(herald, world->tick), place)) > STRAY)) {
            plan(world, actor, place);
            event_add(world, EVENT_MOVE_UPDATE, actor, NO_CAST)->move_update = planned_path(herald);
        }
        herald->overtaken = false;
        world->now.heralding |= herald->open > 0;
    }
}
