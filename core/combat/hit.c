/* One hit on one victim: whether it lands, whether it is blocked, and what it comes to. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

bool strike_wants(const Strike *strike, const Actor *victim)
{
    if (!victim->alive)
        return false;
    const Mark *mark =
        strike->marks ? mark_find(strike->scope->world, *strike->marks, victim) : NULL;
    return !mark || mark->again <= strike->time;
}

static bool run_defends(const Run *run, ItemType window, const Occasion *against)
{
    for (uint64_t open = RUN_OPEN(run, defences); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (item->type == window &&
            (!item->tags.count || !against || occasion_has_any(against, item->tags)))
            return true;
    }
    return false;
}

bool actor_defends(const Actor *actor, ItemType window, const Occasion *against)
{
    return run_defends(&actor->run, window, against) ||
           run_defends(&actor->trailing, window, against) ||
           (window == ITEM_INVULNERABLE && actor->body.state == STATE_GET_UP);
}

static bool blocks(Scope *scope, const Strike *strike)
{
    const Actor *victim = scope->target;
    if (!victim->controls.guard || strike->hit->unblockable || victim->run.skill ||
        (victim->hindrance & ~HINDER_BLOCKSTUN) || (victim->control & CONTROL_STUN) ||
        body_committed(&victim->body))
        return false;
    const Pose *pose = &victim->body.pose;
    return vec_to_local(vec_sub(strike->from, pose->position), pose->facing).z >= -TOUCH &&
           scope_holds(scope, &scope->world->pack->rules.blocks);
}

static bool shrugs_off(const Scope *scope)
{
    const Actor *victim = scope->target;
    const Skill *skill = victim->run.skill;
    return (skill && skill->free && run_frame(scope->world, victim) < skill->free) ||
           actor_defends(victim, ITEM_ARMOR, &scope->event);
}

static bool caught_attacking(const World *world, const Actor *victim)
{
    const Skill *skill = victim->run.skill;
    return skill && skill->schedule->attack_frames &&
           run_frame(world, victim) <= skill->schedule->attack_frames;
}

static void work_out_stun(Impact *impact, const Strike *strike)
{
    Scope *scope = &impact->scope;
    Blow *blow = &impact->blow;
    const Hit *hit = blow->hit;
    const Pushback *pushback = blow->blocked ? hit->block_pushback : hit->pushback;
    blow->hitstop = scope_ticks(scope, &hit->hitstop);
    blow->stun = 0;
    blow->knock.reaction = NULL;
    blow->shove.ticks_left = 0;
    if (pushback)
        blow->shove = shove_work_out(scope, pushback, strike->heading);
    if (blow->blocked) {
        blow->stun = scope_ticks(scope, &hit->blockstun);
        return;
    }
    if ((!expr_given(&hit->hitstun) && !hit->reaction) || shrugs_off(scope))
        return;
    const double stun = scope_size(scope, &hit->hitstun);
    if (stun > 0)
        blow->stun = ticks_of(scope_rule(scope, &scope->world->pack->rules.hitstun, stun));
    if (hit->reaction)
        blow->knock = knock_work_out(scope, hit->reaction, strike->heading, strike->centre);
}

static void work_out(const Strike *strike, const Scope *meeting, const Candidate *victim)
{
    Impact *impact = impact_add(meeting, IMPACT_BLOW, victim->actor);
    if (!impact)
        return;
    Scope *scope = &impact->scope;
    Blow *blow = &impact->blow;
    const Hit *hit = blow->hit = strike->hit;
    scope->event.counter = caught_attacking(scope->world, victim->actor);
    blow->blocked = blocks(scope, strike);
    blow->part = victim->part;
    blow->part_multiplier = blow->blocked ? 1 : victim->multiplier;
    blow->point = victim->point;
    blow->heading = strike->heading;
    blow->from = strike->from;

    const Expr *figure = blow->blocked ? &hit->chip : &hit->damage;
    const Occasion own = scope->event;
    if (strike->answers) {
        scope->event = *strike->answers;
        scope->event.intended = own.intended;
    }
    const double base = scope_number(scope, figure);
    scope->event = own;
    damage_work_out(impact, figure, base, blow->blocked ? NULL : hit->crit);
    work_out_stun(impact, strike);
    if (scope->world->plan->trigger_kinds) {
        triggers_notify(blow->blocked ? ON_BLOCKED : ON_HIT, scope->self, victim->actor, scope);
        triggers_notify(blow->blocked ? ON_BLOCK : ON_STRUCK, victim->actor, scope->self, scope);
    }
    if (!blow->blocked && hit->effects.count)
        effects_run(scope, hit->effects);
}

static void evade(const Strike *strike)
{
    Scope *scope = strike->scope;
    tally_of(scope->world, scope->self)->sources[scope->origin.source].evades++;
    if (strike->evaded)
        *strike->evaded = true;
    if (scope->world->events)
        event_add(scope->world, EVENT_EVADE, scope->self, cast_of_origin(&scope->origin))->target =
            scope->target->index;
    triggers_notify(ON_EVADE, scope->target, scope->self, scope);
}

bool strike_land(Strike *strike, const Candidate *victim)
{
    Scope *scope = strike->scope;
    World *world = scope->world;
    const Hit *hit = strike->hit;
    Mark spare = {0};
    Mark *mark = strike->marks ? mark_find(world, *strike->marks, victim->actor) : &spare;
    const bool is_new = !mark || !mark->landed, first_meeting = !mark || mark == &spare;
    if (is_new && hit->max_targets && *strike->victims >= hit->max_targets)
        return false;

    scope->target = victim->actor;
    scope->event = (Occasion){
        .tags = &hit->tags,
        .inherited = inherited_tags(scope),
        .order = scope->event.order,
        .intended = victim->actor == strike->intended,
    };
    if (actor_immune(world, victim->actor, &scope->event) ||
        (!mark && !(mark = mark_add(world, strike->marks, victim->actor))))
        return false;
    /* The filter is read once for each victim, so that it cannot matter which ticks are skipped. */
    if (mark->spared || (first_meeting && !scope_holds(scope, &hit->filter))) {
        mark->spared = true;
        mark->again = TICK_NEVER;
        return false;
    }
    if (actor_defends(victim->actor, ITEM_INVULNERABLE, &scope->event)) {
        if (!mark->evaded)
            evade(strike);
        mark->evaded = true;
        return false;
    }
    *strike->victims += is_new;
    if (scope->cause != CAUSE_EFFECT)
        scope->event.order = *strike->victims;
    mark->landed = true;
    mark->again = expr_given(&hit->every)
                      ? strike->time + tick_max(scope_ticks(scope, &hit->every), 1)
                      : TICK_NEVER;
    work_out(strike, scope, victim);
    return true;
}

void strike_directly(const Scope *scope, const Hit *hit, Actor *victim)
{
    const Pose *pose = scope->place ? scope->place : &scope->self->body.pose;
    int32_t victims = 0;
    Scope own = *scope;
    own.cause = CAUSE_EFFECT;
    Strike strike = {
        .scope = &own,
        .hit = hit,
        .victims = &victims,
        .from = pose->position,
        .centre = pose->position,
        .heading = pose->facing,
        .answers = scope->event.tags ? &scope->event : NULL,
        .intended = hit->shape ? scope->target : victim,
    };
    if (hit->shape) {
        double sizes[SHAPE_SIZES];
        const Shape shape = scope_shape(&own, hit->shape, sizes);
        strike_with_shape(&strike, &shape, pose);
    } else if (victim->alive) {
        const Candidate candidate = candidate_whole(victim);
        strike_land(&strike, &candidate);
    }
}

static HitSide side_struck(const Actor *victim, Vec from)
{
    const Vec local =
        vec_to_local(vec_sub(from, victim->body.pose.position), victim->body.pose.facing);
    if (fabs(local.x) > fabs(local.z) + TOUCH)
        return local.x > 0 ? HIT_SIDE_RIGHT : HIT_SIDE_LEFT;
    return local.z >= -TOUCH ? HIT_SIDE_FRONT : HIT_SIDE_BACK;
}

static void report(World *world, const Impact *impact)
{
    const Blow *blow = &impact->blow;
    Event *event =
        event_add(world, EVENT_HIT, impact->dealer, cast_of_origin(&impact->scope.origin));
    const Vec launch = blow->knock.reaction     ? knock_launch(&blow->knock)
                       : blow->shove.ticks_left ? blow->shove.step
                                                : (Vec){0, 0, 0};
    const double speed = vec_length(launch);
    event->target = impact->subject->index;
    event->position = blow->point;
    event->hit = (HitEvent){
        .hit = world->hits,
        .part = blow->part,
        .side = side_struck(impact->subject, blow->from),
        .blocked = blow->blocked,
        .counter = impact->scope.event.counter,
        .direction = speed > TOUCH ? vec_scale(launch, 1 / speed) : vec_along(blow->heading, 1),
        .force = speed * world->pack->tick_rate,
        .stun = blow->stun,
        .hitstop = blow->hitstop,
        .reaction = blow->knock.reaction ? (int32_t)blow->knock.reaction->kind : NONE,
    };
}

void hit_land(World *world, Impact *impact)
{
    const Origin *origin = &impact->scope.origin;
    const bool blocked = impact->blow.blocked;
    SourceTally *tally = &tally_of(world, impact->dealer)->sources[origin->source];
    world->hits++;
    ++*(blocked ? &tally->blocks : &tally->hits);
    if (impact->dealer->run.cast == origin->cast)
        impact->dealer->run.outcome |= blocked ? OUTCOME_BLOCK : OUTCOME_HIT;
    const uint64_t times = (uint64_t)impact->blow.stun << 39 ^ (uint64_t)impact->blow.hitstop << 15;
    world_fold(world, EVENT_HIT, impact->dealer,
               times ^ ((uint64_t)impact->subject->index << 1 | blocked));
    if (world->events)
        report(world, impact);
}
