/* Step 7: open hitboxes and thrown bodies look for victims. */
#include "core/combat/combat.h"

/* What a sweep may hit. Past its opening, a window has looked on the tick before at those who are
 * in reach as the sweep starts. Past its last frame, it hits only those it would else pass through.
 */
typedef enum SweepPhase { SWEEP_OPENING, SWEEP_OPEN, SWEEP_TRAILING } SweepPhase;

/* The hurtbox that counts is the one touched at the end, if any is. */
static bool find(const World *world, const HitSweep *sweep, SweepPhase phase, Candidate *victim)
{
    const Vec lag = sweep_lag(world, sweep, 0, victim->actor);
    const double apart = fabs(lag.x) + fabs(lag.z);
    if (!level_within(sweep->pose.position, victim->actor->body.pose.position,
                      sweep->shape->reach + world->traits->hurtbox_reach + apart + TOUCH))
        return false;
    if (apart == 0 && lag.y == 0)
        return phase != SWEEP_TRAILING && sweep_reaches(world, sweep, 1, victim);
    victim->share = 0;
    if (!sweep_until(world, sweep, true, victim))
        return false;
    Candidate at_end = *victim;
    if (sweep_reaches(world, sweep, 1, &at_end)) {
        *victim = at_end;
        return phase != SWEEP_TRAILING;
    }
    return victim->share > 0 || phase == SWEEP_OPENING ||
           (sweep_until(world, sweep, false, victim) && sweep_until(world, sweep, true, victim));
}

static void strike_along(Attack *attack, const HitSweep *sweep, SweepPhase phase)
{
    World *world = attack->scope->world;
    Candidate *found = candidates_take(world);
    if (!found)
        return;
    int32_t count = 0;
    const Vec from = attack->from;
    const ActorSpan near = sweep_near(world, sweep, attack->scope->self);
    FOR_NEAR (near, other) {
        if (!side_includes(attack->hit->targets, attack->scope->self, other) ||
            other == sweep->wielder || !attack_may_hit(attack, other))
            continue;
        found[count].actor = other;
        found[count].share = 1;
        count += sweep->begins < 1
                     ? find(world, sweep, phase, &found[count])
                     : phase != SWEEP_TRAILING && sweep_reaches(world, sweep, 1, &found[count]);
    }
    if (count > 1) {
        for (Candidate *victim = found; victim < found + count; victim++)
            victim->rank = sweep_rank(world, sweep, victim->actor);
        candidates_sort(world, found, count);
    }
    for (const Candidate *victim = found; victim < found + count; victim++) {
        attack->from = from;
        attack->centre = shape_centre(sweep->shape, &sweep->pose);
        if (victim->share < 1) {
            const Vec lag = sweep_lag(world, sweep, victim->share, victim->actor);
            attack->from = vec_add(from, lag);
            attack->centre = vec_add(attack->centre, lag);
        }
        attack_hit(attack, victim);
    }
    candidates_give_back(world);
}

void attack_along(Attack *attack, const HitSweep *sweep)
{
    strike_along(attack, sweep, SWEEP_OPENING);
}

static HitSweep sweep_at_rest(const Attack *attack, const Shape *shape, const Pose *pose)
{
    return (HitSweep){
        .shape = shape,
        .pose = *pose,
        .begins = 1,
        .ends = 1,
        .hit = attack->hit,
        .inherited = inherited_tags(attack->scope),
        .wielder = attack->scope->place ? NULL : attack->scope->self,
    };
}

void attack_with_shape(Attack *attack, const Shape *shape, const Pose *pose)
{
    const HitSweep sweep = sweep_at_rest(attack, shape, pose);
    attack_along(attack, &sweep);
}

void attack_with_body(Attack *attack, const Actor *body)
{
    Shape ball = {.kind = SHAPE_SPHERE,
                  .offset.y = body->character->height / 2,
                  .radius = body->character->radius + WALL_GAP};
    shape_prepare(&ball);
    HitSweep sweep = sweep_at_rest(attack, &ball, &body->body.pose);
    sweep.wielder = body;
    sweep.begins = 0;
    sweep.stride = actor_stride(attack->scope->world, body);
    attack_along(attack, &sweep);
}

double stride_share(const World *world, const Actor *actor, const SkillRun *run, int64_t before,
                    int64_t position)
{
    const Schedule *schedule = run->skill->schedule;
    double covered = 0, whole = 0;
    for (uint64_t open = run->has_root_motion ? 0 : RUN_OPEN(run, moves); open;) {
        const Item *item = schedule->windows[bits_take(&open)];
        if (item->move->mode != MOVE_CONTINUOUS)
            continue;
        const double opens = (double)frame_start(run, item->from),
                     closes = (double)frame_start(run, item->to + 1);
        const double pace =
            fabs(run_windows(world, actor, run)[item->window].move.distance) / (closes - opens);
        const double start = number_clamp((double)before, opens, closes);
        covered += pace * (number_clamp((double)position, opens, closes) - start);
        whole += pace * (number_clamp((double)run->position, opens, closes) - start);
    }
    return number_clamp(
        whole > 0 ? covered / whole : (double)(position - before) / (double)run->rate, 0, 1);
}

/* Gives the sweep the part of this tick for which the window has been open. */
static void span_window(const World *world, const Actor *actor, const SkillRun *run,
                        const Item *item, bool fresh, HitSweep *sweep)
{
    const ClockSample *sample = &actor->skills.before_clocks;
    const Vec stride = actor_stride(world, actor);
    const bool advanced = sample->tick == world->tick && run->started < run->time && run->rate;
    if (fresh && (!advanced || run->position == frame_start(run, item->from)))
        return;
    double first = 0, last = 1;
    sweep->begins = 0;
    if (advanced) {
        /* A loop may have taken the clock back. */
        const int64_t before =
            sample->position < run->position ? sample->position : run->position - run->rate;
        const int64_t opens = frame_start(run, item->from), closes = frame_start(run, item->to + 1);
        if (fresh) {
            sweep->begins = number_clamp((double)(opens - before) / (double)run->rate, 0, 1);
            first = stride_share(world, actor, run, before, opens);
        }
        if (closes < run->position && (RUN_OPEN(run, moves) || run->has_root_motion))
            last = stride_share(world, actor, run, before, closes);
    }
    sweep->pose.position = vec_sub(sweep->pose.position, vec_scale(stride, 1 - last));
    sweep->stride = vec_scale(stride, last - first);
}

static void attack_once(Attack *attack, const SkillRun *run, const Item *item, bool fresh)
{
    const World *world = attack->scope->world;
    const Actor *actor = attack->scope->self;
    const ShapeDef *def = item->hit->shape;
    if (def) {
        Shape sized;
        if (!def->constant)
            sized = hitbox_shape(world, actor, run, item);
        HitSweep sweep =
            sweep_at_rest(attack, def->constant ? &def->fixed : &sized, &actor->body.pose);
        if (world->now.bodies_moved)
            span_window(world, actor, run, item, fresh, &sweep);
        attack->from = sweep.pose.position;
        strike_along(attack, &sweep,
                     fresh                      ? SWEEP_OPENING
                     : window_trails(run, item) ? SWEEP_TRAILING
                                                : SWEEP_OPEN);
        return;
    }
    Actor *target = actor_or_null(world, run->target);
    if (target && attack_may_hit(attack, target)) {
        const Candidate whole = candidate_whole(target);
        attack_hit(attack, &whole);
    }
}

static bool may_hit_more(const World *world, const Item *item, const Window *window)
{
    return window->hit.victims < world->actor_count - 1 || expr_given(&item->hit->every);
}

static void attack_window(World *world, Actor *actor, SkillRun *run, const Item *item,
                          Window *window)
{
    const Pose *pose = &actor->body.pose;
    Scope scope;
    scope_init_run(&scope, world, actor, run, item->from);
    scope.cause = CAUSE_HIT;
    Attack attack = {
        .scope = &scope,
        .hit = item->hit,
        .records = &window->hit.records,
        .victims = &window->hit.victims,
        .evaded = &window->hit.evaded,
        .time = actor_time(world, actor),
        .from = pose->position,
        .centre = pose->position,
        .heading = pose->facing,
        .caused_by = NULL,
        .intended = scope.target,
    };

    if (run->skill->schedule->blades & bit(item->window)) {
        blade_attack(&attack, run, item, &window->hit);
        world->now.polling = true;
        return;
    }
    const bool fresh = window->hit.passes && window->hit.fresh;
    do {
        if (window->hit.passes)
            hit_window_rearm(world, &window->hit);
        attack_once(&attack, run, item, fresh);
    } while (window->hit.passes);
    if (may_hit_more(world, item, window))
        world->now.polling = true;
    else if (world->may_fast_forward && !world->traits->summons && run == &actor->skills.run)
        run_defer_close(actor, item);
}

static inline void attack_run(World *world, Actor *actor, SkillRun *run)
{
    for (uint64_t open = RUN_OPEN(run, hits); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        Window *window = &run_windows(world, actor, run)[item->window];
        if (window->hit.passes || may_hit_more(world, item, window) ||
            (run->skill->schedule->blades & bit(item->window)))
            attack_window(world, actor, run, item, window);
    }
}

void hitboxes_attack(World *world)
{
    bool thrown = false;
    FOR_ACTORS (world, actor) {
        if (!actor->attacks)
            continue;
        if (actor->skills.finishing.open)
            attack_run(world, actor, &actor->skills.finishing);
        if (actor->skills.run.open)
            attack_run(world, actor, &actor->skills.run);
        thrown |= actor->combat.thrown.hit != NULL;
    }
    if (thrown)
        thrown_bodies_attack(world);
}
