/* Step 5: each actor's hooks in order of priority, then collision. */
#include "core/motion/motion.h"

void gravity_add(Mover *mover)
{
    Body *body = mover->body;
    if (mover->weightless || body->grounded) {
        body->rise = 0;
        return;
    }
    const double seconds = mover->world->plan->tick_seconds;
    const double gained = mover->actor->attributes[ATTRIBUTE_GRAVITY] * seconds;
    mover->step.y += (body->rise - gained / 2) * seconds;
    body->rise -= gained;
}

static void report_passage(const Mover *mover, const Passage *passage, bool landed,
                           double fall_speed)
{
    World *world = mover->world;
    if (landed)
        event_add(world, EVENT_LAND, mover->actor, NO_CAST)->land.speed = fall_speed;
    if (passage->stepped_up > WALL_GAP)
        event_add(world, EVENT_STEP_UP, mover->actor, NO_CAST)->step_up.height =
            passage->stepped_up;
}

Passage mover_pass(Mover *mover)
{
    const World *world = mover->world;
    Body *body = mover->body;
    const Vec step = mover->step;
    Passage passage;
    const double stride = fabs(step.x) + fabs(step.z);
    if (body->grounded && step.y == 0 &&
        (stride == 0 || body_open_room(world, mover->actor, body, stride) >= stride)) {
        passage = (Passage){.position = vec_add(body->pose.position, step), .grounded = true};
    } else {
        const Hull hull = body_hull(mover->actor, body);
        passage =
            terrain_pass(&world->match->terrain, &hull, body->pose.position, step, body->grounded);
    }
    body_go_to(body, passage.position);
    const bool landed = passage.grounded && !body->grounded;
    const double fall_speed = step.y < 0 ? -step.y * world->pack->tick_rate : 0;
    body->grounded = passage.grounded;
    if (passage.bumped && body->rise > 0)
        body->rise = 0;
    if (world->events && !mover->ghost)
        report_passage(mover, &passage, landed, fall_speed);
    if (body->knock.stage)
        knock_settle(mover, &passage, fall_speed);
    return passage;
}

static void add_skill_motion(Mover *mover, int32_t *hook)
{
    World *world = mover->world;
    Actor *actor = mover->actor;
    Run *const runs[] = {&actor->trailing, &actor->run};
    for (int i = 0; i < 2; i++)
        if (runs[i]->skill && runs[i]->rooting && runs[i]->moved == world->tick)
            root_motion_add(mover, runs[i]);
    if (hook)
        hooks_run_below(mover, PRIORITY_MOVES, hook);
    for (int i = 0; i < 2; i++)
        if (runs[i]->skill && RUN_OPEN(runs[i], moves))
            moves_add(mover, runs[i], run_windows(world, actor, runs[i]));
    if (actor->run.skill && actor->run.fell == world->tick)
        fall_add(mover, &actor->run);
    else if (actor->run.skill && actor->run.hold && actor->run.rooting)
        mover->weightless |= actor->run.root_aloft;
    if (mover->skill_step.x != 0 || mover->skill_step.z != 0)
        bodies_stop(mover);
}

/* Pushback that a wall has stopped is passed to the attacker. */
static void settle_shove(Mover *mover, const Passage *passage)
{
    World *world = mover->world;
    Shove *shove = &mover->body->shove;
    if (shove->ticks_left == 0 || mover->now <= shove->start)
        return;
    const double into_wall = shove->step.x * passage->normal.x + shove->step.z * passage->normal.z;
    if (passage->blocked && into_wall < 0 && shove->attacker != NONE) {
        const Vec lost = vec_sub(vec_add(mover->actor->stood, mover->step), passage->position);
        const double depth = lost.x * passage->normal.x + lost.z * passage->normal.z;
        bodies_push(world, actor_at(world, shove->attacker),
                    vec_along(passage->normal, -number_clamp(depth, into_wall, 0)));
    }
    if (shove->ticks_left == 1)
        shove_end(world, mover->actor);
    else
        shove->ticks_left--;
}

static void move_actor(World *world, Actor *actor)
{
    Body *body = &actor->body;
    Mover mover = {.world = world, .actor = actor, .body = body, .now = actor_time(world, actor)};
    int32_t next_hook = 0;
    int32_t *hook = world->hook_count ? &next_hook : NULL;
    if (hook) {
        hooks_settle(world, actor->index);
        hooks_run_below(&mover, PRIORITY_LOCOMOTION, hook);
    }
    if (body->knock.stage == KNOCK_DOWN)
        knock_get_up(&mover);
    const bool knocked = body->knock.stage;
    const bool afloat = body->state == STATE_FLY || body->state == STATE_SWIM;
    if (!knocked)
        locomotion_add(&mover);
    if (hook)
        hooks_run_below(&mover, PRIORITY_ROOT_MOTION, hook);
    if (actor->run.skill || actor->trailing.skill || hook)
        add_skill_motion(&mover, hook);
    if (hook)
        hooks_run_below(&mover, PRIORITY_REACTION, hook);
    if (knocked)
        knock_add(&mover);
    if (body->shove.ticks_left)
        shove_add(&mover);
    if (hook)
        hooks_run_below(&mover, PRIORITY_GRAVITY, hook);
    gravity_add(&mover);
    if (hook)
        hooks_run_below(&mover, INT64_MAX, hook);

    const Passage passage = mover_pass(&mover);
    settle_shove(&mover, &passage);
    if (!knocked)
        locomotion_settle(&mover, &passage);
    if (body->grounded)
        actor->juggle_hits = 0;
    /* Where it has just arrived, it may have to slide, swim, crouch or stand up. */
    const bool still = !afloat && (body_open_room(world, actor, body, 0) >= 0 ||
                                   vec_distance_squared(actor->stood, body->pose.position) == 0);
    const bool rests = (body->state == STATE_IDLE || body->state == STATE_CROUCH) && !knocked &&
                       !body->shove.ticks_left && body->state == mover.state && still &&
                       !RUN_OPEN(&actor->run, moves);
    actor->due.motion = rests ? TICK_NEVER : world->tick + 1;
}

void motion_run(World *world)
{
    const Near all = everyone(world);
    FOR_NEAR (all, actor)
        actor->stood = actor->body.pose.position;
    if (world->grid.stale && world->grid.in_use)
        grid_rebuild(world);
    FOR_NEAR (all, actor) {
        if (actor->due.motion > world->tick && !world->hook_count)
            continue;
        world->movers[world->now.movers++] = actor;
        if (actor->grab.holder != NONE)
            actor->due.motion = TICK_NEVER;
        else if (actor_frozen(world, actor))
            actor->due.motion = actor->frozen_until + 1;
        else if (!locomotion_plain(world, actor))
            move_actor(world, actor);
    }
    bodies_settle(world);
    if (world->plan->faces_targets)
        bodies_face_targets(world);
}
