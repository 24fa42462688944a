/* A skill's own motion: root motion and `move` items. */
#include "core/motion/motion.h"

typedef struct RootStretch {
    Vec step; /* In the axes that the actor has at the stretch's start. */
    double turn;
    bool aloft;
} RootStretch;

/* Gives the root's path between two clock positions, with each frame's step longer by `extra`. */
static RootStretch root_between(const Schedule *schedule, int64_t start, int64_t end, double extra)
{
    RootStretch stretch = {0};
    if (!schedule->root.count)
        return stretch;
    const double from = (double)start / (double)schedule->frame_units,
                 to = (double)end / (double)schedule->frame_units;
    const RootKey *key = root_key_before(schedule, from),
                  *last = schedule->root.items + schedule->root.count - 1;
    const double yaw =
        key->yaw + (key[1].yaw - key->yaw) * (from - key->frame) / (key[1].frame - key->frame);
    do {
        const double begin = from > key->frame ? from : key->frame,
                     finish = to < key[1].frame ? to : key[1].frame;
        const double span = key[1].frame - key->frame;
        const Vec way = vec_sub(key[1].position, key->position);
        stretch.step = vec_add(stretch.step, vec_scale(way, (finish - begin) / span));
        if (extra != 0 && vec_level_length(way) > TOUCH)
            stretch.step = vec_add(stretch.step, vec_along(heading_of(way, (Heading){0, 1}),
                                                           extra * (finish - begin)));
        stretch.turn += (key[1].yaw - key->yaw) * (finish - begin) / span;
        stretch.aloft |= key->position.y > WALL_GAP || key[1].position.y > WALL_GAP;
    } while (++key < last && key->frame < to);
    if (yaw != 0)
        stretch.step = vec_to_local(stretch.step, heading_from_yaw(yaw));
    return stretch;
}

static Vec turned_by(Vec step, double yaw)
{
    return yaw == 0 ? step : vec_to_world(step, heading_from_yaw(yaw));
}

/* Gives the share of a move's frames that lies before a position of the clock. */
static double move_share(const Schedule *schedule, const Item *item, int64_t position)
{
    const int64_t opens = (item->from - 1) * schedule->frame_units;
    return number_clamp(
        (double)(position - opens) / (double)(item->to * schedule->frame_units - opens), 0, 1);
}

/* Gives the share of its height that a hop has there. */
static double hop_at(const Schedule *schedule, const Item *item, int64_t position)
{
    const double share = move_share(schedule, item, position);
    return 4 * share * (1 - share);
}

/* Adds one stretch of the clock to this tick's motion. A loop's jump back is never a stretch. */
void run_cover(const World *world, SkillRun *run, Window *windows, int64_t from, int64_t to)
{
    const Schedule *schedule = run->skill->schedule;
    const bool first = run->motion.moved != world->tick;
    run->motion.moved = world->tick;
    if (first) {
        run->motion.root_step = (Vec){0, 0, 0};
        run->motion.root_turn = 0;
        run->motion.root_aloft = false;
    }
    for (uint64_t moves = schedule->moves; moves;) {
        const Item *item = schedule->windows[bits_take(&moves)];
        Window *window = &windows[item->window];
        if (first)
            window->move.covered = window->move.lengthened = (Vec){0, 0, 0};
        const int64_t opens = (item->from - 1) * schedule->frame_units,
                      closes = item->to * schedule->frame_units;
        const int64_t start = from > opens ? from : opens, end = to < closes ? to : closes;
        if (start < end && item->move->mode == MOVE_CONTINUOUS) {
            window->move.covered.z += (double)(end - start) / (double)(closes - opens);
            if (expr_given(&item->move->height))
                window->move.covered.y +=
                    hop_at(schedule, item, end) - hop_at(schedule, item, start);
        } else if (start < end && item->move->mode == MOVE_COMPENSATORY) {
            const double turn =
                run->has_root_motion
                    ? run->motion.root_turn + root_between(schedule, from, start, 0).turn
                    : 0;
            const Vec plain = root_between(schedule, start, end, 0).step;
            const Vec added = vec_sub(root_between(schedule, start, end, 1).step, plain);
            window->move.covered = vec_add(window->move.covered, turned_by(plain, turn));
            window->move.lengthened = vec_add(window->move.lengthened, turned_by(added, turn));
        }
    }
    if (run->has_root_motion) {
        const RootStretch stretch = root_between(schedule, from, to, 0);
        run->motion.root_step =
            vec_add(run->motion.root_step, turned_by(stretch.step, run->motion.root_turn));
        run->motion.root_turn += stretch.turn;
        run->motion.root_aloft |= stretch.aloft;
    }
}

static MotionMode mode_of(const Item *item)
{
    return item->move->mode == MOVE_CONTINUOUS ? MOTION_CONTINUOUS : MOTION_COMPENSATORY;
}

void move_open(Scope *scope, const Item *item, Window *window, bool was_open)
{
    const Move *move = item->move;
    World *world = scope->world;
    scope_direction(scope, move->direction, &window->move.heading);
    window->move.distance =
        scope_number(scope, move->mode == MOVE_COMPENSATORY ? &move->extra : &move->distance);
    window->move.height = expr_given(&move->height) ? scope_size(scope, &move->height) : 0;
    window->move.track = scope_size(scope, &move->track) / world->pack->tick_rate;
    window->move.overshoot = scope_size(scope, &move->overshoot);
    window->move.snap = scope_size(scope, &move->snap);
    window->move.blinks = (was_open ? window->move.blinks : 0) + 1;
    actor_wake_body(world, scope->self);
    if (move->mode == MOVE_INSTANT)
        return;
    if (was_open)
        motion_note_add(world, scope->self, EVENT_MOVE_END, mode_of(item),
                        cast_of_origin(&scope->origin));
    motion_note_add(world, scope->self, EVENT_MOVE_START, mode_of(item),
                    cast_of_origin(&scope->origin));
}

/* A hop that ends in the air falls on at the speed that it had. One that is cut short on its way up
 * goes no higher. */
static void hop_end(World *world, Actor *actor, const SkillRun *run, const Item *item)
{
    const Schedule *schedule = run->skill->schedule;
    const double height = run_windows(world, actor, run)[item->window].move.height;
    const double shares_a_second = (double)run->rate * world->pack->tick_rate /
                                   (double)((item->to - item->from + 1) * schedule->frame_units);
    const double rise =
        4 * height * (1 - 2 * move_share(schedule, item, run->position)) * shares_a_second;
    if (!actor->body.grounded && actor->body.rise == 0 && rise < 0 && !actor_rooted(actor) &&
        actor->attributes[ATTRIBUTE_GRAVITY] > 0 && !body_floats(world, actor, &actor->body))
        actor->body.rise = rise;
}

void move_close(World *world, Actor *actor, const SkillRun *run, const Item *item)
{
    if (expr_given(&item->move->height))
        hop_end(world, actor, run, item);
    if (item->move->mode != MOVE_INSTANT)
        motion_note_add(world, actor, EVENT_MOVE_END, mode_of(item), cast_of_run(run));
    if (item->move->through_bodies)
        actor_wake_body(world, actor);
}

void root_motion_add(Movement *movement, const SkillRun *run)
{
    Heading *facing = &movement->body->pose.facing;
    Vec step = vec_to_world(run->motion.root_step, *facing);
    /* A root that only bobs up and down keeps the actor on the ground. */
    if (!run->motion.root_aloft)
        step.y = 0;
    movement->weightless |= run->motion.root_aloft && !actor_rooted(movement->actor);
    movement->root_facing = *facing;
    skill_step_add(movement, step);
    if (run->motion.root_turn != 0)
        *facing = heading_turned(*facing, heading_from_yaw(run->motion.root_turn));
}

static void track(const Movement *movement, const SkillRun *run, const Item *item, Window *window)
{
    const Actor *target = actor_or_null(movement->world, run->target);
    if (!target || target == movement->actor)
        return;
    Heading *heading = &window->move.heading;
    const Heading wanted = heading_of(
        vec_sub(target->body.previous_position, movement->body->pose.position), *heading);
    /* With the target dead behind, only rounding could choose a side to bend to. */
    if (heading_opposes(*heading, wanted) && window->move.track < 180)
        return;
    *heading = heading_toward(*heading, wanted, window->move.track);
    if (item->move->direction == DIRECTION_FACING)
        movement->body->pose.facing = *heading;
}

/* Where the skill also has root motion, the move replaces the root motion of the move's own frames.
 */
static Vec compensated(const Movement *movement, const SkillRun *run, const Item *item,
                       const Window *window)
{
    const bool with_root = run->has_root_motion && item->move->direction == DIRECTION_FACING;
    Vec local =
        vec_add(window->move.covered, vec_scale(window->move.lengthened, window->move.distance));
    Vec step = vec_to_world(local, with_root ? movement->root_facing : window->move.heading);
    if (run->has_root_motion)
        step = vec_sub(step, vec_to_world(window->move.covered, movement->root_facing));
    step.y = 0;
    return step;
}

/* Gravity is off for as long as a hop is open, so a hold keeps the actor where it is in the air. */
static void hop_add(Movement *movement, const SkillRun *run, const Window *window)
{
    if (actor_rooted(movement->actor))
        return;
    movement->weightless = true;
    if (run->motion.moved != movement->world->tick)
        return;
    skill_step_add(movement, (Vec){0, window->move.covered.y * window->move.height, 0});
    if (window->move.covered.y > TOUCH &&
        (movement->state <= STATE_CROUCH_WALK || movement->state == STATE_FALL))
        movement->state = STATE_JUMP;
}

void moves_add(Movement *movement, const SkillRun *run, Window *windows)
{
    for (uint64_t open = RUN_OPEN(run, moves); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        Window *window = &windows[item->window];
        if (item->move->mode == MOVE_INSTANT) {
            for (; window->move.blinks && !movement->dry_run; window->move.blinks--) {
                blink(movement->world, movement->actor, run, item, window);
                movement->blinked = true;
            }
            continue;
        }
        if (window->move.height > 0)
            hop_add(movement, run, window);
        if (run->motion.moved != movement->world->tick)
            continue;
        movement->pushes |= item->move->push;
        movement->through_bodies |= item->move->through_bodies;
        if (window->move.track > 0 && window->move.covered.z > 0)
            track(movement, run, item, window);
        skill_step_add(movement, item->move->mode == MOVE_CONTINUOUS
                                     ? vec_along(window->move.heading,
                                                 window->move.covered.z * window->move.distance)
                                     : compensated(movement, run, item, window));
    }
}

Tick move_course(const World *world, const Actor *actor, Vec *step)
{
    const SkillRun *run = &actor->skills.run;
    uint64_t open = RUN_OPEN(run, moves);
    if (!open || actor->body.state != STATE_IDLE || actor->body.pushback.ticks_left ||
        actor->input.controls.held || actor->status.crowd_control || run->has_root_motion ||
        run->hold || !run->rate || run->skill->layer == LAYER_UPPER || RUN_OPEN(run, repeating))
        return 0;
    const Item *item = run->skill->schedule->windows[bits_take(&open)];
    const Window *window = &run_windows(world, actor, run)[item->window];
    if (open || item->move->mode != MOVE_CONTINUOUS || window->move.track > 0 ||
        window->move.height > 0)
        return 0;
    const int64_t length = (item->to - item->from + 1) * run->skill->schedule->frame_units;
    *step =
        vec_along(window->move.heading, (double)run->rate / (double)length * window->move.distance);
    const int64_t ticks = (run->next_entry->next_effective - 1 - run->position) / run->rate -
                          (actor_time(world, actor) - run->time);
    return (Tick)(ticks < TICKS_LONGEST ? ticks : TICKS_LONGEST);
}

/* Gives the root's way from the clock's position to where it next touches down. */
static Vec root_way_down(const SkillRun *run)
{
    const Schedule *schedule = run->skill->schedule;
    const RootKey *key = root_key_before(schedule,
                                         (double)run->position / (double)schedule->frame_units),
                  *last = schedule->root.items + schedule->root.count - 1;
    while (key < last && key->position.y > WALL_GAP)
        key++;
    const int64_t end = (int64_t)(key->frame * (double)schedule->frame_units);
    return end > run->position ? root_between(schedule, run->position, end, 0).step
                               : (Vec){0, 0, 0};
}

Vec skill_way_down(const World *world, const Actor *actor, const Body *body, const SkillRun *run)
{
    const Schedule *schedule = run->skill->schedule;
    Vec way = {0, 0, 0};
    if (run->has_root_motion)
        way = vec_to_world(root_way_down(run), body->pose.facing);
    for (uint64_t open = RUN_OPEN(run, moves); open;) {
        const Item *item = schedule->windows[bits_take(&open)];
        const MoveWindow *move = &run_windows(world, actor, run)[item->window].move;
        if (item->move->mode == MOVE_CONTINUOUS)
            way = vec_add(
                way, vec_along(move->heading,
                               move->distance * (1 - move_share(schedule, item, run->position))));
    }
    return (Vec){way.x, 0, way.z};
}
