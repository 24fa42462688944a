/* Reports the path of each forced motion ahead of time, so that a client can follow the motion by
 * itself. The path comes from a dry run on a copy of the body. When the real body leaves the path,
 * a new one is reported. */
#include "core/motion/motion.h"

#include <string.h>

/* In metres. Clients are promised a path that is right to a millimetre. */
#define STRAY 1e-4

MotionNote *motion_note_add(World *world, Actor *actor, EventType type, MotionMode mode,
                            CastRef cast)
{
    if (!world->events)
        return NULL;
    if (world->now.notes == world->layout.entered) {
        world_warn(world, WARN_EVENTS);
        return NULL;
    }
    MotionNote *note = &world->notes[world->now.notes++];
    *note = (MotionNote){actor, type, mode, cast, .from = actor->body.pose.position};
    return note;
}

/* Gives the clock position up to which a skill's motion can be predicted. */
static int64_t horizon(const SkillRun *run)
{
    const Schedule *schedule = run->skill->schedule;
    int64_t end = run->has_root_motion ? schedule->end : 0;
    for (uint64_t open = RUN_OPEN(run, moves); open;) {
        const int64_t closes = schedule->windows[bits_take(&open)]->to * schedule->frame_units;
        end = closes > end ? closes : end;
    }
    if (run->loop && run->loop->to * schedule->frame_units < end)
        end = run->loop->to * schedule->frame_units;
    return run->hold ? 0 : end;
}

static bool predict_skill(Movement *dry_run, SkillRun *run, Window *windows, int64_t end)
{
    if (!run->skill)
        return false;
    if (run->hold && run->hold->fall) {
        if (fall_is_over(dry_run->world, dry_run->actor, dry_run->body, run))
            return false;
        fall_add(dry_run, run);
    } else {
        if (run->position >= end || !run->rate)
            return false;
        const int64_t next = run->position + run->rate < end ? run->position + run->rate : end;
        run->motion.moved = NONE;
        run_cover(dry_run->world, run, windows, run->position, next);
        run->position = next;
        if (run->has_root_motion)
            root_motion_add(dry_run, run);
        moves_add(dry_run, run, windows);
        if (run_has_plunged(run, dry_run->body))
            plunge_stop_at_edge(dry_run);
    }
    if (moved_by_skill(dry_run))
        sweep_alone(dry_run);
    return true;
}

/* Fills `path` with the actor's position after this tick and each later one, and gives their
 * number. */
static int32_t predict_path(World *world, Actor *actor, Vec *path)
{
    Body body = actor->body;
    SkillRun run = actor->skills.run;
    Window windows[SKILL_WINDOWS_MAX];
    memcpy(windows, run_windows(world, actor, &run),
           (size_t)world->traits->windows_max * sizeof(Window));
    const int64_t end = run.skill ? horizon(&run) : 0;
    int32_t count = 0;
    do
        path[count++] = body.pose.position;
    while (world->tick + count <= actor->status.frozen_until && count < FORECAST_TICKS_MAX);

    for (Tick now = actor_time(world, actor) + 1; count < FORECAST_TICKS_MAX; now++) {
        Movement dry_run = {
            .world = world, .actor = actor, .body = &body, .now = now, .dry_run = true};
        const bool reacting = reaction_moves(&body.reaction);
        if (!predict_skill(&dry_run, &run, windows, end) && !reacting && !body.pushback.ticks_left)
            break;
        if (reacting)
            reaction_add(&dry_run);
        if (body.pushback.ticks_left) {
            pushback_add(&dry_run);
            body.pushback.ticks_left--;
        }
        gravity_add(&dry_run);
        movement_apply(&dry_run);
        path[count++] = body.pose.position;
    }
    return count;
}

static Vec forecast_position(const MotionForecast *forecast, Tick tick)
{
    const Tick gone = tick - forecast->tick;
    if (!forecast->linear)
        return forecast->points[tick_min(gone, forecast->point_count - 1)];
    const double share = forecast->ticks > 0 ? (gone - forecast->delay) / forecast->ticks : 1;
    return vec_lerp(forecast->start, forecast->end, number_clamp(share, 0, 1));
}

/* A path at an even speed along a line needs no points. Its first and last step may be shorter. */
static bool fit_line(MotionForecast *forecast, const Vec *path, int32_t count)
{
    double pace = 0, first_step = 0;
    int32_t first = 0;
    for (int32_t i = 0; i < count; i++) {
        const double step = vec_length(vec_sub(path[i], i ? path[i - 1] : forecast->start));
        if (first_step <= TOUCH) {
            first = i;
            first_step = step;
        }
        pace = step > pace ? step : pace;
    }
    forecast->linear = true;
    forecast->ticks = pace > TOUCH ? vec_length(vec_sub(forecast->end, forecast->start)) / pace : 0;
    forecast->delay = pace > TOUCH ? first - first_step / pace : 0;
    for (int32_t i = 0; i < count; i++)
        if (vec_length(vec_sub(forecast_position(forecast, forecast->tick + i), path[i])) >
            STRAY / 2)
            return false;
    return true;
}

static void make_forecast(World *world, Actor *actor, Vec start)
{
    MotionForecast *forecast = &world->forecasts[actor->index];
    const int32_t count = predict_path(world, actor, world->points);
    forecast->tick = world->tick;
    forecast->start = start;
    forecast->end = world->points[count - 1];
    forecast->linear = fit_line(forecast, world->points, count);
    forecast->point_count = forecast->linear              ? 0
                            : count < FORECAST_POINTS_MAX ? count
                                                          : FORECAST_POINTS_MAX;
    memcpy(forecast->points, world->points, (size_t)forecast->point_count * sizeof(Vec));
}

static MoveUpdateEvent planned_path(const MotionForecast *forecast)
{
    return (MoveUpdateEvent){
        .end = forecast->end,
        .formula = forecast->linear ? PATH_LINEAR : PATH_POINTS,
        .delay = forecast->linear ? forecast->delay : NAN,
        .ticks = forecast->linear ? forecast->ticks : NAN,
        .points = {forecast->points, forecast->point_count},
    };
}

static void announce_start(World *world, const MotionNote *note)
{
    MotionForecast *forecast = &world->forecasts[note->actor->index];
    MoveUpdateEvent path = {.end = note->to, .formula = PATH_INSTANT, .delay = NAN, .ticks = NAN};
    if (!note->instant) {
        if (!forecast->open || forecast->tick != world->tick)
            make_forecast(world, note->actor, note->from);
        path = planned_path(forecast);
    }
    forecast->open++;
    forecast->overtaken |= note->instant;
    Event *event = event_add(world, EVENT_MOVE_START, note->actor, note->cast);
    event->position = note->instant ? note->from : forecast->start;
    event->move_start = (MoveStartEvent){
        .mode = note->mode,
        .end = path.end,
        .formula = path.formula,
        .delay = path.delay,
        .ticks = path.ticks,
        .points = path.points,
    };
}

static void announce(World *world, const MotionNote *note)
{
    MotionForecast *forecast = &world->forecasts[note->actor->index];
    if (note->type == EVENT_MOVE_START) {
        announce_start(world, note);
        return;
    }
    event_add(world, note->type, note->actor, note->cast)->move_end.mode = note->mode;
    if (note->type == EVENT_MOVE_END && forecast->open)
        forecast->open--;
}

void motion_forecasts_report(World *world)
{
    for (int32_t i = 0; i < world->now.notes; i++)
        announce(world, &world->notes[i]);
    FOR_ACTORS (world, actor) {
        MotionForecast *forecast = &world->forecasts[actor->index];
        const Vec place = actor->body.pose.position;
        if (forecast->open &&
            (forecast->overtaken ||
             vec_length(vec_sub(forecast_position(forecast, world->tick), place)) > STRAY)) {
            make_forecast(world, actor, place);
            event_add(world, EVENT_MOVE_UPDATE, actor, NO_CAST)->move_update =
                planned_path(forecast);
        }
        forecast->overtaken = false;
        world->now.forecasting |= forecast->open > 0;
    }
}
