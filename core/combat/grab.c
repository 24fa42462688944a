/* Starts grabs and throws. Throwing a fighter and carrying a barrel are the same mechanic. */
#include "core/combat/combat.h"

static void take_hold(World *world, const Impact *impact)
{
    Actor *holder = impact->dealer, *victim = impact->subject;
    const Tick now = actor_time(world, victim);
    const Pairing *pairing = impact->effect->pair;
    const bool until_skill_ends = impact->ticks == NONE && (!victim->character->object || pairing);
    run_stop(world, victim, SKILL_INTERRUPTED);
    grabs_release(world, victim);
    reaction_end(world, victim);
    thrown_body_end(world, victim);
    pushback_end(world, victim);
    holder->body.grab.holding = victim->index;
    victim->body.grab = (Grab){
        .holder = holder->index,
        .holding = NONE,
        .break_button = impact->effect->break_button,
        .cast = cast_of_origin(&impact->scope.origin),
        .offset =
            vec_length(impact->effect->offset) > 0
                ? impact->effect->offset
                : vec_to_local(vec_sub(victim->body.pose.position, holder->body.pose.position),
                               holder->body.pose.facing),
        .ends_with = until_skill_ends ? holder->skills.run.cast : 0,
        .until = impact->ticks == NONE ? TICK_NEVER : now + impact->ticks,
        .break_until = now + impact->break_ticks,
        .pairing = pairing,
        .lead = holder->index,
    };
    if (holder->skills.run.skill && holder->skills.run.cast == impact->scope.origin.cast)
        holder->skills.run.target = victim->fighter ? victim->index : holder->skills.run.target;
    stuns_set(world, victim, STUNNED_BY_GRAB);
    body_set_state(world, victim, STATE_GRABBED);
    actor_wake_body(world, victim);
    grab_report(world, EVENT_GRAB_START, victim);
}

/* A paired move with an ally, such as a handshake, is no attack. */
bool grab_is_friendly(const Scope *scope, const Effect *grab, const Actor *partner)
{
    return grab->pair && partner->fighter && !actors_opposed(scope->self, partner);
}

static bool may_grab(const Impact *impact)
{
    const Actor *holder = impact->dealer, *victim = impact->subject;
    const ObjectDef *object = victim->character->object;
    return victim != holder && holder->alive && victim->alive && !actor_stunned(holder) &&
           holder->body.grab.holding == NONE && victim->body.grab.holder == NONE &&
           !pair_shields(impact->scope.world, victim, holder) && (!object || object->carryable) &&
           (impact->ticks != NONE || holder->skills.run.skill || (object && !impact->effect->pair));
}

/* Each actor tries only the first of its grabs, and fails if someone tries to grab it. So two who
 * grab each other both fail. */
static bool is_foiled(const Impact *grab, Impact **first, Impact **end)
{
    for (; first < end; first++) {
        const Impact *other = *first;
        if ((other->subject == grab->dealer || (other->dealer == grab->dealer && other < grab)) &&
            may_grab(other))
            return true;
    }
    return false;
}

void grabs_decide(Impact **first, Impact **end)
{
    for (Impact **at = first; at < end; at++)
        (*at)->refused = !may_grab(*at) || is_foiled(*at, first, end);
}

/* The grabs of one victim come by precedence, so the nearest actor gets it. */
void grab_apply(World *world, const Impact *impact)
{
    if (impact->subject->body.grab.holder == NONE)
        take_hold(world, impact);
}

void throw_apply(World *world, const Impact *impact)
{
    Actor *thrower = impact->subject, *body = actor_or_null(world, thrower->body.grab.holding);
    const Effect *effect = impact->effect;
    if (!body)
        return;
    grab_end(world, body, effect->reaction ? GRAB_THROWN : GRAB_RELEASED);
    if (!effect->reaction)
        return;
    Scope scope = impact->scope;
    scope.target = body;
    const Pose *pose = &thrower->body.pose;
    const ReactionState reaction =
        reaction_evaluate(&scope, effect->reaction, pose->facing, pose->position);
    thrown_body_end(world, body);
    reaction_force(world, body, &reaction, cast_of_origin(&scope.origin));
    body->combat.thrown =
        (ThrownBody){effect->hit, origin_passed_on(&scope), thrower->index, NONE, 0};
    attacks_add(world, body, effect->hit != NULL);
    body->body.previous_position = body->body.pose.position;
}

/* Bodies are cylinders, and can collide at their rims where their rounded hurtboxes do not meet. */
static void attack_those_touched(World *world, Attack *attack, const Actor *body)
{
    const Vec here = body->body.pose.position;
    Candidate *found = candidates_take(world);
    int32_t count = 0;
    const ActorSpan near =
        actors_near(world, here, body->character->radius + world->traits->radius_max + TOUCH_GAP);
    FOR_NEAR (near, other) {
        if (other == body || !side_includes(attack->hit->targets, attack->scope->self, other) ||
            !attack_may_hit(attack, other) || !bodies_touch(body, other))
            continue;
        found[count] = candidate_whole(other);
        found[count++].rank = distance_rank(vec_distance_squared(other->body.pose.position, here));
    }
    candidates_sort(world, found, count);
    for (int32_t i = 0; i < count; i++)
        attack_hit(attack, &found[i]);
    candidates_give_back(world);
}

static void thrown_body_attack(World *world, Actor *body)
{
    ThrownBody *thrown = &body->combat.thrown;
    const Pose *pose = &body->body.pose;
    Scope scope;
    scope_init(&scope, world, actor_at(world, thrown->thrower), NULL);
    scope.origin = thrown->origin;
    scope.cause = CAUSE_PROJECTILE;
    scope.place = pose;
    Attack attack = {
        .scope = &scope,
        .hit = thrown->hit,
        .records = &thrown->records,
        .victims = &thrown->victims,
        .time = world->tick,
        .from = pose->position,
        .centre = pose->position,
        .heading = body->body.reaction.heading,
    };
    attack_with_body(&attack, body);
    attack_those_touched(world, &attack, body);
    world->now.polling = true;
    if (body->body.reaction.stage == STAGE_NONE || body->body.reaction.stage == STAGE_DOWN)
        thrown_body_end(world, body);
}

/* A thrower's hits on one victim keep their order, so its bodies go in the order of their flights,
 * and not of their ids. */
void thrown_bodies_attack(World *world)
{
    Candidate *bodies = candidates_take(world);
    int32_t count = 0;
    FOR_ACTORS (world, actor)
        if (actor->combat.thrown.hit)
            bodies[count++] =
                (Candidate){.actor = actor,
                            .rank = (double)actor->combat.thrown.thrower * TICK_NEVER +
                                    actor->body.reaction_on};
    candidates_sort(world, bodies, count);
    for (int32_t i = 0; i < count; i++)
        thrown_body_attack(world, bodies[i].actor);
    candidates_give_back(world);
}

void thrown_body_end(World *world, Actor *body)
{
    attacks_add(world, body, -(body->combat.thrown.hit != NULL));
    body->combat.thrown.hit = NULL;
    hit_records_clear(world, &body->combat.thrown.records);
}
