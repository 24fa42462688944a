/* Holding another body and throwing it: a fighter's throw and a carried barrel are the same thing.
 */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

/* Gives the event, or null where nobody watches. */
static Event *report(World *world, EventType type, const Actor *victim)
{
    Actor *holder = actor_at(world, victim->grab.holder);
    world_fold(world, type, holder, (uint64_t)victim->index);
    if (!world->events)
        return NULL;
    Event *event = event_add(world, type, holder, victim->grab.cast);
    event->target = victim->index;
    return event;
}

/* Two who grab each other in one round both lose their hold. */
static bool answered(const World *world, const Impact *grab)
{
    for (int32_t i = 0; i < world->now.impacts_done; i++) {
        const Impact *other = &world->impacts[i];
        if (other->kind == IMPACT_EFFECT && other->effect->type == EFFECT_GRAB &&
            other->dealer == grab->subject && other->subject == grab->dealer)
            return true;
    }
    return false;
}

static void take_hold(World *world, const Impact *impact)
{
    Actor *holder = impact->dealer, *victim = impact->subject;
    const Tick now = actor_time(world, victim);
    const bool until_skill_ends = impact->ticks == NONE && !victim->character->object;
    run_stop(world, victim, SKILL_INTERRUPTED);
    grabs_release(world, victim);
    knock_end(world, victim);
    missile_end(world, victim);
    shove_end(world, victim);
    holder->grab.holding = victim->index;
    victim->grab = (Grab){
        .holder = holder->index,
        .holding = NONE,
        .effect = impact->effect,
        .cast = cast_of_origin(&impact->scope.origin),
        .offset =
            vec_length(impact->effect->offset) > 0
                ? impact->effect->offset
                : vec_to_local(vec_sub(victim->body.pose.position, holder->body.pose.position),
                               holder->body.pose.facing),
        .ends_with = until_skill_ends ? holder->run.cast : 0,
        .until = impact->ticks == NONE ? TICK_NEVER : now + impact->ticks,
        .break_until = now + impact->break_ticks,
    };
    if (holder->run.skill && holder->run.cast == impact->scope.origin.cast)
        holder->run.target = victim->fighter ? victim->index : holder->run.target;
    hindrance_set(world, victim, HINDER_GRAB);
    body_set_state(world, victim, STATE_GRABBED);
    actor_stir(world, victim);
    report(world, EVENT_GRAB_START, victim);
}

void grab_land(World *world, const Impact *impact)
{
    const Actor *holder = impact->dealer, *victim = impact->subject;
    const ObjectDef *object = victim->character->object;
    if (victim == holder || !holder->alive || actor_stunned(holder) ||
        holder->grab.holding != NONE || victim->grab.holder != NONE || answered(world, impact))
        return;
    if (object ? object->carryable : impact->ticks != NONE || holder->run.skill)
        take_hold(world, impact);
}

void grab_end(World *world, Actor *victim, GrabEndReason reason)
{
    Event *event = report(world, EVENT_GRAB_END, victim);
    if (event)
        event->grab_end.reason = reason;
    actor_at(world, victim->grab.holder)->grab.holding = NONE;
    victim->grab.holder = NONE;
    victim->grab.broken = false;
    hindrance_set(world, victim, victim->hindrance & ~(unsigned)HINDER_GRAB);
    body_let_go(world, victim);
}

void grab_end_with_cast(World *world, const Actor *holder, int32_t cast)
{
    Actor *victim = actor_at(world, holder->grab.holding);
    if (victim->grab.ends_with == cast)
        grab_end(world, victim, GRAB_RELEASED);
}

void grabs_release(World *world, Actor *actor)
{
    if (actor->grab.holding != NONE)
        grab_end(world, actor_at(world, actor->grab.holding), GRAB_RELEASED);
    if (actor->grab.holder != NONE)
        grab_end(world, actor, GRAB_RELEASED);
}

bool grab_breaks_by(const World *world, const Actor *victim, Button button)
{
    return victim->grab.holder != NONE && victim->grab.effect->break_button == button &&
           actor_time(world, victim) <= victim->grab.break_until;
}

void grabs_break(World *world)
{
    world->now.grab_broken = false;
    FOR_ACTORS (world, victim) {
        if (!victim->grab.broken || victim->grab.holder == NONE)
            continue;
        Actor *holder = actor_at(world, victim->grab.holder);
        grab_end(world, victim, GRAB_BROKEN);
        run_stop(world, holder, SKILL_INTERRUPTED);
    }
}

void throw_land(World *world, const Impact *impact)
{
    Actor *thrower = impact->subject, *body = actor_or_null(world, thrower->grab.holding);
    const Effect *effect = impact->effect;
    if (!body)
        return;
    grab_end(world, body, effect->reaction ? GRAB_THROWN : GRAB_RELEASED);
    if (!effect->reaction)
        return;
    Scope scope = impact->scope;
    scope.target = body;
    const Pose *pose = &thrower->body.pose;
    const Knock knock = knock_work_out(&scope, effect->reaction, pose->facing, pose->position);
    missile_end(world, body);
    knock_force(world, body, &knock, cast_of_origin(&scope.origin));
    body->missile = (Missile){effect->hit, origin_passed_on(&scope), thrower->index, NONE, 0};
    strikers_add(world, body, effect->hit != NULL);
    body->stood = body->body.pose.position;
}

void missile_strike(World *world, Actor *body)
{
    Missile *missile = &body->missile;
    const Pose *pose = &body->body.pose;
    const Vec middle = {0, body->character->height / 2, 0};
    Scope scope;
    scope_init(&scope, world, actor_at(world, missile->thrower), NULL);
    scope.origin = missile->origin;
    scope.cause = CAUSE_PROJECTILE;
    scope.place = pose;
    Strike strike = {
        .scope = &scope,
        .hit = missile->hit,
        .marks = &missile->marks,
        .victims = &missile->victims,
        .time = world->tick,
        .from = body->stood,
        .centre = pose->position,
        .heading = body->body.knock.heading,
    };

    FOR_ACTORS (world, other) {
        Candidate victim = {.actor = other};
        if (other != body && side_includes(missile->hit->targets, scope.self, other) &&
            strike_wants(&strike, other) &&
            hurtbox_swept(world, vec_add(body->stood, middle), vec_add(pose->position, middle),
                          body->character->radius + WALL_GAP, &victim))
            strike_land(&strike, &victim);
    }
    world->now.watchful = true;
    if (body->body.knock.stage == KNOCK_NONE || body->body.knock.stage == KNOCK_DOWN)
        missile_end(world, body);
}

void missile_end(World *world, Actor *body)
{
    strikers_add(world, body, -(body->missile.hit != NULL));
    body->missile.hit = NULL;
    marks_clear(world, &body->missile.marks);
}
