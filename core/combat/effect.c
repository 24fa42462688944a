/* Evaluates and applies the effects that timelines, hits and triggers share. */
#include "core/combat/combat.h"

/* Gives the place from which an effect's `offset` counts, and the way that the offset is turned. */
static inline Pose anchor_pose(Scope *scope, const Effect *effect, const Actor **anchor)
{
    const bool at_target = effect->at == PLACE_TARGET && scope->target;
    Pose pose = scope->place ? *scope->place : scope->self->body.pose;
    *anchor = at_target                                   ? scope->target
              : effect->at == PLACE_SELF && !scope->place ? scope->self
                                                          : NULL;
    if (effect->direction != DIRECTION_FACING)
        scope_direction(scope, effect->direction, &pose.facing);
    if (at_target)
        pose.position = scope->target->body.pose.position;
    else if (effect->at == PLACE_AIM)
        pose.position = scope_aim(scope);
    return pose;
}

static Pose offset_pose(Scope *scope, const Effect *effect, Pose pose)
{
    pose.position = vec_add(pose.position, vec_to_world(effect->offset, pose.facing));
    const double yaw = scope_number(scope, &effect->yaw);
    if (yaw != 0)
        pose.facing = heading_turned(pose.facing, heading_from_yaw(yaw));
    return pose;
}

static Pose spawn_pose(Scope *scope, const Effect *effect, const Actor **anchor)
{
    return offset_pose(scope, effect, anchor_pose(scope, effect, anchor));
}

/* Finds where a summon or a teleport puts its body. False if it has no place. */
static bool find_arrival(Scope *scope, const Effect *effect, const Actor *subject, Pose *pose)
{
    const Actor *anchor;
    const Pose from = anchor_pose(scope, effect, &anchor);
    *pose = offset_pose(scope, effect, from);
    if (effect->type == EFFECT_SUMMON)
        return summon_find_place(scope->world, scope->self, effect->character, from,
                                 &pose->position);
    const Hull hull = body_hull(subject, &subject->body);
    if (vec_length(effect->offset) > 0)
        place_at_offset(scope->world, &hull, from, &pose->position);
    return effect->at != PLACE_TARGET || scope->target;
}

static void fire_projectiles(Scope *scope, const Effect *effect, Pose pose)
{
    const double most = scope->world->layout.projectiles + 1;
    const int32_t count =
        (int32_t)number_floor(number_clamp(scope_number(scope, &effect->count), 0, most));
    const double spread = scope_number(scope, &effect->spread);
    /* Over a full circle, the first and the last projectile would otherwise coincide. */
    const double gap = count < 2 ? 0 : spread / (fabs(spread) >= 360 ? count : count - 1);
    for (int32_t i = 0; i < count; i++) {
        Pose own = pose;
        if (gap != 0)
            own.facing =
                heading_turned(pose.facing, heading_from_yaw(gap * (i - (count - 1) / 2.0)));
        projectile_spawn(scope, effect, own, gap != 0 ? i : 0);
    }
}

/* What a buff does to its own bearer is credited to its source, as its pulses are. */
static Scope dealing(const Scope *scope, Actor *subject)
{
    Scope dealt = *scope;
    if (scope->buff && subject == scope->self)
        dealt.self = scope->source;
    dealt.target = subject;
    dealt.cause = CAUSE_EFFECT;
    return dealt;
}

static void evaluate_damage(Scope *scope, const Effect *effect, Actor *subject)
{
    const double amount = scope_number(scope, &effect->amount);
    Scope dealt = dealing(scope, subject);
    if (effect->type == EFFECT_HEAL) {
        heal_add(&dealt, amount);
        return;
    }
    dealt.event = (EventFacts){
        .tags = &effect->tags,
        .inherited = inherited_tags(scope),
        .order = scope->event.order,
    };
    damage_add(&dealt, &effect->amount, amount, effect->crit);
}

/* Gives the subject's new heading. When another actor turns the subject, that actor counts as the
 * subject's target. */
static Heading turned(Scope *scope, const Effect *effect, Actor *subject)
{
    Scope own = *scope;
    own.place = NULL;
    if (subject != scope->self) {
        own.self = subject;
        own.target = scope->self;
        own.aim = NULL;
    }
    Heading heading;
    if (!scope_direction(&own, effect->direction, &heading) || !expr_given(&effect->max_angle))
        return heading;
    const Heading facing = subject->body.pose.facing;
    const double most = scope_size(scope, &effect->max_angle);
    if (most <= 0 || most >= 180 || !heading_opposes(facing, heading))
        return heading_toward(facing, heading, most);
    return heading_turned(facing,
                          heading_from_yaw(tie_goes_left(scope->world, subject) ? -most : most));
}

static void face(World *world, Actor *actor, Heading heading)
{
    actor->body.pose.facing = heading;
    if (actor->body.grab.holding != NONE || world->traits->faces_targets)
        actor_wake_body(world, actor);
}

static void evaluate_jump(Scope *scope, const Effect *effect, Impact *impact)
{
    Heading heading;
    scope_direction(scope, effect->direction, &heading);
    impact->jump.way = vec_along(heading, scope_number(scope, &effect->distance));
    impact->jump.height = expr_given(&effect->height)
                              ? scope_size(scope, &effect->height)
                              : impact->subject->attributes[ATTRIBUTE_JUMP_HEIGHT];
}

static void evaluate_change(Scope *scope, const Effect *effect, Actor *subject)
{
    Impact *impact = impact_add(scope, IMPACT_EFFECT, subject);
    if (!impact)
        return;
    impact->effect = effect;
    impact->ticks = expr_given(&effect->duration) ? scope_ticks(scope, &effect->duration) : NONE;
    switch (effect->type) {
    case EFFECT_BUFF:
        if (!buff_evaluate(scope, effect, subject, &impact->application))
            scope->world->now.impacts--;
        break;
    case EFFECT_REMOVE_BUFF:
        impact->application.stacks = expr_given(&effect->stacks)
                                         ? (int32_t)number_floor(number_clamp(
                                               scope_number(scope, &effect->stacks), 0, STACKS_MAX))
                                         : INT32_MAX;
        break;
    case EFFECT_RESOURCE:
        impact->amount = amount_of(scope_number(scope, &effect->amount));
        break;
    case EFFECT_COOLDOWN:
        impact->cut = scope_size(scope, &effect->reduce);
        break;
    case EFFECT_SUMMON:
    case EFFECT_TELEPORT:
        if (effect->type == EFFECT_SUMMON)
            impact->subject = scope->self;
        if (!find_arrival(scope, effect, subject, &impact->pose))
            scope->world->now.impacts--;
        break;
    case EFFECT_TURN:
        impact->pose.facing = turned(scope, effect, subject);
        break;
    case EFFECT_JUMP:
        evaluate_jump(scope, effect, impact);
        break;
    case EFFECT_GRAB:
        impact->break_ticks = scope_ticks(scope, &effect->break_window);
        break;
    default:
        break;
    }
}

static bool defers_effects(const World *world)
{
    return world->now.step > STEP_TIMERS && world->now.step < STEP_FLIGHTS;
}

static void evaluate(Scope *scope, const Effect *effect, Actor *subject)
{
    const Actor *anchor;
    switch (effect->type) {
    case EFFECT_DAMAGE:
    case EFFECT_HEAL:
        evaluate_damage(scope, effect, subject);
        break;
    case EFFECT_HIT:
        attack_directly(scope, effect->hit, subject);
        break;
    case EFFECT_PROJECTILE:
        fire_projectiles(scope, effect, spawn_pose(scope, effect, &anchor));
        break;
    case EFFECT_AREA: {
        const Pose pose = spawn_pose(scope, effect, &anchor);
        area_spawn(scope, effect->area, pose, anchor);
        break;
    }
    case EFFECT_SOUND:
    case EFFECT_PARTICLE:
        if (scope->world->events)
            cue_play(scope, effect, subject);
        break;
    case EFFECT_TURN:
        /* In steps 2 to 5 no other actor reads a facing, so a turn need not wait for its round. */
        if (defers_effects(scope->world))
            face(scope->world, subject, turned(scope, effect, subject));
        else
            evaluate_change(scope, effect, subject);
        break;
    case EFFECT_GRAB:
        if (subject->alive &&
            (grab_is_friendly(scope, effect, subject) || !attack_avoided(scope, subject)))
            evaluate_change(scope, effect, subject);
        break;
    default:
        evaluate_change(scope, effect, subject);
    }
}

/* Spawns and cues change no actor, so they need not wait until everyone has moved. */
static bool changes_subject(EffectType type)
{
    return type != EFFECT_PROJECTILE && type != EFFECT_AREA && type != EFFECT_SUMMON &&
           type != EFFECT_SOUND && type != EFFECT_PARTICLE;
}

static void aim_at(Scope *scope, const Effect *effect)
{
    World *world = scope->world;
    Actor *subject = effect->who == PARTY_SELF ? scope->self : scope->target;
    const bool has_shape = effect->type == EFFECT_HIT && effect->hit->shape;
    if (!subject && !has_shape)
        return;

    const bool moves_a_body = effect->type == EFFECT_THROW || effect->type == EFFECT_TELEPORT;
    const bool waits = changes_subject(effect->type) &&
                       (subject != scope->self || has_shape || moves_a_body) &&
                       defers_effects(world);
    if (!waits)
        evaluate(scope, effect, subject);
    else if (world->now.deferred < world->layout.impacts)
        world->deferred[world->now.deferred++] =
            (DeferredEffect){*scope, effect, .when = &effect->when};
    else
        world_warn(world, WARN_EFFECTS);
}

static Scope as_source(const Scope *scope)
{
    Scope own = *scope;
    own.self = scope->source;
    own.target = scope->self;
    own.place = &scope->self->body.pose;
    return own;
}

void effect_run(Scope *scope, const Effect *effect)
{
    Scope of_source;
    if (effect->as_source) {
        of_source = as_source(scope);
        scope = &of_source;
    }
    if (!effect->select) {
        if (scope_holds(scope, &effect->when))
            aim_at(scope, effect);
        return;
    }
    Candidate *chosen = candidates_take(scope->world);
    if (!chosen)
        return;
    const int32_t count = select_many(scope, effect->select, chosen);
    for (int32_t i = 0; i < count; i++) {
        Scope own = *scope;
        own.target = chosen[i].actor;
        own.event.order = i + 1;
        own.landed = false;
        if (scope_holds(&own, &effect->when))
            aim_at(&own, effect);
    }
    candidates_give_back(scope->world);
}

void effects_run(Scope *scope, Effects effects)
{
    for (int32_t i = 0; i < effects.count; i++)
        effect_run(scope, &effects.items[i]);
}

void effect_run_deferred(DeferredEffect *deferred)
{
    Scope *scope = &deferred->scope;
    const Effect *effect = deferred->effect;
    deferred->done = true;
    if (!deferred->waited || expr_leaves_trace(deferred->when) ||
        scope_holds(scope, deferred->when))
        evaluate(scope, effect, effect->who == PARTY_SELF ? scope->self : scope->target);
}

static void apply_resource(World *world, const Impact *impact)
{
    const int32_t resource = impact->effect->resource;
    resource_add(world, impact->subject, resource, impact->amount);
    if (!world->events || !impact->amount)
        return;
    Event *event =
        event_add(world, EVENT_RESOURCE, impact->subject, cast_of_origin(&impact->scope.origin));
    event->resource = (ResourceEvent){
        .resource = world->pack->resources.items[resource],
        .amount = impact->amount,
        .value = resource_value(world, impact->subject, resource),
    };
}

static void apply_cooldown(World *world, const Impact *impact)
{
    const Effect *effect = impact->effect;
    for (int32_t i = 0; i < world->pack->skills.count; i++) {
        const Skill *skill = world->pack->skills.items[i];
        if (skill != effect->skill && !tags_meet(effect->tags, skill->tags))
            continue;
        if (expr_given(&effect->reduce))
            cooldown_reduce(world, impact->subject, skill, impact->cut);
        else
            cooldown_finish(world, impact->subject, skill);
    }
}

static void apply_teleport(World *world, Impact *impact)
{
    impact->refused = !teleport(world, impact->subject, impact->pose.position,
                                cast_of_origin(&impact->scope.origin));
    if (!impact->refused && impact->pass == PASS_CASTS)
        grabs_release(world, impact->subject);
}

void effect_apply(World *world, Impact *impact)
{
    switch (impact->effect->type) {
    case EFFECT_BUFF:
        buff_apply(world, impact);
        break;
    case EFFECT_REMOVE_BUFF:
        buffs_dispel(world, impact);
        break;
    case EFFECT_RESOURCE:
        apply_resource(world, impact);
        break;
    case EFFECT_COOLDOWN:
        apply_cooldown(world, impact);
        break;
    case EFFECT_SUMMON:
        summon_apply(world, impact);
        break;
    case EFFECT_TURN:
        face(world, impact->subject, impact->pose.facing);
        break;
    case EFFECT_GRAB:
        grab_apply(world, impact);
        break;
    case EFFECT_THROW:
        throw_apply(world, impact);
        break;
    case EFFECT_TELEPORT:
        apply_teleport(world, impact);
        break;
    case EFFECT_JUMP:
        jump_begin(world, impact->subject, impact->jump.height, impact->jump.way);
        break;
    case EFFECT_DISMISS:
        if (impact->effect->area)
            areas_dismiss(world, impact->subject, impact->effect->area);
        else
            projectiles_dismiss(world, impact->subject, impact->effect->projectile);
        break;
    default:
        break;
    }
}
