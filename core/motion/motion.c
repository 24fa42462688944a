/* Step 5: builds each actor's step from its hooks in order of priority, and then collides it. */
#include "core/motion/motion.h"

void gravity_add(Movement *movement)
{
    Body *body = movement->body;
    if (movement->weightless || body->grounded) {
        body->rise = 0;
        return;
    }
    const double seconds = movement->world->traits->tick_seconds;
    const double gained = movement->actor->attributes[ATTRIBUTE_GRAVITY] * seconds;
    movement->step.y += (body->rise - gained / 2) * seconds;
    body->rise -= gained;
}

static void report_passage(const Movement *movement, const Passage *passage, bool landed,
                           double fall_speed)
{
    World *world = movement->world;
    if (landed)
        event_add(world, EVENT_LAND, movement->actor, NO_CAST)->land.speed = fall_speed;
    if (passage->stepped_up > WALL_GAP)
        event_add(world, EVENT_STEP_UP, movement->actor, NO_CAST)->step_up.height =
            passage->stepped_up;
}

Passage movement_apply(Movement *movement)
{
    const World *world = movement->world;
    Body *body = movement->body;
    const Vec from = body->pose.position, step = movement->step;
    const Passage passage = body_pass(world, movement->actor, body, step);
    body_go_to(body, passage.position);
    const bool landed = passage.grounded && !body->grounded;
    const double fall_speed = step.y < 0 ? -step.y * world->pack->tick_rate : 0;
    body->grounded = passage.grounded;
    if (passage.bumped && body->rise > 0)
        body->rise = 0;
    if (world->events && !movement->dry_run)
        report_passage(movement, &passage, landed, fall_speed);
    if (body->reaction.stage)
        reaction_settle(movement, &passage, from, fall_speed);
    return passage;
}

static void add_skill_motion(Movement *movement, int32_t *hook)
{
    World *world = movement->world;
    Actor *actor = movement->actor;
    SkillRun *const runs[] = {&actor->skills.finishing, &actor->skills.run};
    for (int i = 0; i < 2; i++)
        if (runs[i]->skill && runs[i]->has_root_motion && runs[i]->motion.moved == world->tick)
            root_motion_add(movement, runs[i]);
    if (hook)
        hooks_run_below(movement, PRIORITY_MOVES, hook);
    for (int i = 0; i < 2; i++)
        if (runs[i]->skill && RUN_OPEN(runs[i], moves))
            moves_add(movement, runs[i], run_windows(world, actor, runs[i]));
    if (movement->body->plunged &&
        (run_has_plunged(runs[0], movement->body) || run_has_plunged(runs[1], movement->body)))
        plunge_stop_at_edge(movement);
    if (movement->blinked)
        movement->weightless |= body_floats(world, actor, movement->body);
    if (actor->skills.run.skill && actor->skills.run.motion.fell == world->tick)
        fall_add(movement, &actor->skills.run);
    else if (actor->skills.run.skill && actor->skills.run.hold && actor->skills.run.has_root_motion)
        movement->weightless |= actor->skills.run.motion.root_aloft && !actor_rooted(actor);
}

static void build_step(Movement *movement)
{
    World *world = movement->world;
    const Actor *actor = movement->actor;
    const Body *body = movement->body;
    int32_t next_hook = 0;
    int32_t *hook = world->hook_count ? &next_hook : NULL;
    if (hook) {
        hooks_settle(world, actor->index);
        hooks_run_below(movement, PRIORITY_LOCOMOTION, hook);
    }
    if (body->reaction.stage == STAGE_DOWN)
        reaction_get_up(movement);
    movement->reacting = body->reaction.stage;
    movement->restless = body->state == STATE_FLY || body->state == STATE_SWIM;
    if (!movement->reacting)
        locomotion_add(movement);
    if (hook)
        hooks_run_below(movement, PRIORITY_ROOT_MOTION, hook);
    if (actor->skills.run.skill || actor->skills.finishing.skill || hook)
        add_skill_motion(movement, hook);
    if (hook)
        hooks_run_below(movement, PRIORITY_REACTION, hook);
    if (movement->reacting)
        reaction_add(movement);
    if (body->pushback.ticks_left)
        pushback_add(movement);
    if (hook)
        hooks_run_below(movement, PRIORITY_GRAVITY, hook);
    gravity_add(movement);
    if (hook)
        hooks_run_below(movement, INT64_MAX, hook);
}

static inline void take_step(Movement *movement)
{
    World *world = movement->world;
    Actor *actor = movement->actor;
    Body *body = movement->body;
    const Passage passage = movement_apply(movement);
    if (body->pushback.ticks_left)
        pushback_settle(movement, &passage);
    if (!movement->reacting)
        locomotion_settle(movement, &passage);
    if (body->grounded)
        actor->status.juggle_hits = 0;
    /* A body that has just arrived somewhere may yet have to slide, swim, crouch or stand up. */
    const bool still = !movement->restless && !movement->blinked &&
                       (body_open_room(world, actor, body, 0) >= 0 ||
                        vec_distance_squared(body->previous_position, body->pose.position) == 0);
    const bool rests = (body->state == STATE_IDLE || body->state == STATE_CROUCH) &&
                       !movement->reacting && !body->pushback.ticks_left &&
                       body->state == movement->state && still &&
                       !RUN_OPEN(&actor->skills.run, moves);
    actor->due.motion = rests ? TICK_NEVER : world->tick + 1;
}

/* A step that no body can cut short is taken at once. */
static void move_actor(World *world, Actor *actor)
{
    Movement *movement = &world->sweeps[world->now.sweeps].movement;
    *movement = (Movement){
        .world = world, .actor = actor, .body = &actor->body, .now = actor_time(world, actor)};
    build_step(movement);
    if (movement->blinked || moved_by_skill(movement) ||
        !step_is_slow(world, actor, movement->step))
        world->now.sweeps++;
    else
        take_step(movement);
}

/* A blink is no travel, for the actor or for the body that it holds. */
static void arrive_by_blink(World *world, Sweep *sweep)
{
    Actor *actor = sweep->movement.actor;
    sweep->blinked_from = actor->body.previous_position;
    actor->body.previous_position = actor->body.pose.position;
    grid_follow(world, actor);
    Actor *held = actor_or_null(world, actor->body.grab.holding);
    if (held) {
        /* The held body sets out from the holder's new place, and so passes what the blink did. */
        const Vec place = actor->body.pose.position;
        if (vec_distance_squared(sweep->blinked_from, place) > 0 &&
            terrain_fits(world_terrain(world), place, held->character->radius,
                         body_height(held, &held->body)))
            held->body.pose.position = place;
        bodies_carry(world, held);
        held->body.previous_position = held->body.pose.position;
    }
}

static void take_swept_steps(World *world)
{
    const Sweep *end = world->sweeps + world->now.sweeps;
    for (Sweep *sweep = world->sweeps; sweep < end; sweep++)
        if (sweep->movement.blinked)
            arrive_by_blink(world, sweep);
    sweeps_run(world, world->sweeps, end);
    for (Sweep *sweep = world->sweeps; sweep < end; sweep++)
        take_step(&sweep->movement);
}

void motion_run(World *world)
{
    const ActorSpan all = everyone(world);
    world->now.bodies_moved = true;
    FOR_NEAR (all, actor)
        actor->body.previous_position = actor->body.pose.position;
    if (world->grid.stale && world->grid.in_use)
        grid_rebuild(world);
    FOR_NEAR (all, actor) {
        if (actor->due.motion > world->tick && !world->hook_count)
            continue;
        world->movers[world->now.movers++] = actor;
        if (actor->body.grab.holder != NONE)
            actor->due.motion = TICK_NEVER;
        else if (actor_frozen(world, actor))
            actor->due.motion = actor->status.frozen_until + 1;
        else if (!locomotion_plain(world, actor))
            move_actor(world, actor);
    }
    if (world->now.sweeps)
        take_swept_steps(world);
    bodies_settle(world);
    if (world->agenda.corpses)
        corpses_move(world);
    if (world->traits->faces_targets)
        bodies_face_targets(world);
}
