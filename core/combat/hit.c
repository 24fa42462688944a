/* Decides whether one hit lands on one victim, whether it is blocked, and what it does. */
#include "core/combat/combat.h"

bool attack_may_hit(const Attack *attack, const Actor *victim)
{
    if (!victim->alive)
        return false;
    const HitRecord *record =
        attack->records ? hit_record_find(attack->scope->world, *attack->records, victim) : NULL;
    return !record || record->again.due <= attack->time;
}

static bool run_defends(const SkillRun *run, ItemType window, const EventFacts *against)
{
    for (uint64_t open = RUN_OPEN(run, defences); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (item->type == window &&
            (!item->tags.count || !against || event_has_any(against, item->tags)))
            return true;
    }
    return false;
}

bool actor_defends(const Actor *actor, ItemType window, const EventFacts *against)
{
    return run_defends(&actor->skills.run, window, against) ||
           run_defends(&actor->skills.finishing, window, against) ||
           (window == ITEM_INVULNERABLE && actor->body.state == STATE_GET_UP);
}

static bool blocks(Scope *scope, const Attack *attack)
{
    const Actor *victim = scope->target;
    if (!victim->input.controls.guard || attack->hit->unblockable || victim->skills.run.skill ||
        (victim->status.stuns & ~STUNNED_BY_BLOCK) ||
        (victim->status.crowd_control & CONTROL_STUN) || body_committed(&victim->body))
        return false;
    const Pose *pose = &victim->body.pose;
    return vec_to_local(vec_sub(attack->from, pose->position), pose->facing).z >= -TOUCH &&
           scope_holds(scope, &scope->world->pack->rules.blocks);
}

static bool resists_stun(const Scope *scope)
{
    const Actor *victim = scope->target;
    const Skill *skill = victim->skills.run.skill;
    return (skill && skill->free && run_frame(scope->world, victim) < skill->free) ||
           actor_defends(victim, ITEM_ARMOR, &scope->event);
}

static bool caught_attacking(const World *world, const Actor *victim)
{
    const Skill *skill = victim->skills.run.skill;
    return skill && skill->schedule->attack_frames &&
           run_frame(world, victim) <= skill->schedule->attack_frames;
}

static void evaluate_stun(Impact *impact, const Attack *attack)
{
    Scope *scope = &impact->scope;
    DamageResult *damage = &impact->damage;
    const Hit *hit = damage->hit;
    const Pushback *pushback = damage->blocked ? hit->block_pushback : hit->pushback;
    damage->hitstop = scope_ticks(scope, &hit->hitstop);
    damage->stun = 0;
    damage->reaction.stage = STAGE_NONE;
    damage->pushback.ticks_left = 0;
    if (pushback)
        damage->pushback = pushback_evaluate(scope, pushback, attack->heading);
    if (damage->blocked) {
        damage->stun = scope_ticks(scope, &hit->blockstun);
        return;
    }
    if ((!expr_given(&hit->hitstun) && !hit->reaction) || resists_stun(scope))
        return;
    const double stun = scope_size(scope, &hit->hitstun);
    if (stun > 0)
        damage->stun = ticks_of(scope_rule(scope, &scope->world->pack->rules.hitstun, stun));
    if (hit->reaction)
        damage->reaction = reaction_evaluate(scope, hit->reaction, attack->heading, attack->centre);
}

static void evaluate(const Attack *attack, const Scope *contact, const Candidate *victim)
{
    Impact *impact = impact_add(contact, IMPACT_DAMAGE, victim->actor);
    if (!impact)
        return;
    Scope *scope = &impact->scope;
    DamageResult *damage = &impact->damage;
    const Hit *hit = damage->hit = attack->hit;
    scope->event.counter = caught_attacking(scope->world, victim->actor);
    damage->blocked = blocks(scope, attack);
    damage->part = victim->part;
    damage->part_multiplier = damage->blocked ? 1 : victim->multiplier;
    damage->point = victim->point;
    damage->heading = attack->heading;
    damage->from = attack->from;

    const Expr *figure = damage->blocked ? &hit->chip : &hit->damage;
    const EventFacts own = scope->event;
    if (attack->caused_by) {
        scope->event = *attack->caused_by;
        scope->event.intended = own.intended;
    }
    const double base = scope_number(scope, figure);
    scope->event = own;
    damage_evaluate(impact, figure, base, damage->blocked ? NULL : hit->crit);
    evaluate_stun(impact, attack);
    if (scope->world->traits->trigger_kinds) {
        triggers_notify(damage->blocked ? ON_BLOCKED : ON_HIT, scope->self, victim->actor, scope);
        triggers_notify(damage->blocked ? ON_BLOCK : ON_STRUCK, victim->actor, scope->self, scope);
    }
    if (!damage->blocked && hit->effects.count)
        effects_run(scope, hit->effects);
}

static void evade(const Attack *attack)
{
    Scope *scope = attack->scope;
    tally_of(scope->world, scope->self)->sources[scope->origin.source].evades++;
    if (attack->evaded)
        *attack->evaded = true;
    if (scope->world->events)
        event_add(scope->world, EVENT_EVADE, scope->self, cast_of_origin(&scope->origin))->target =
            scope->target->index;
    triggers_notify(ON_EVADE, scope->target, scope->self, scope);
}

bool attack_hit(Attack *attack, const Candidate *victim)
{
    Scope *scope = attack->scope;
    World *world = scope->world;
    const Hit *hit = attack->hit;
    HitRecord spare = {0};
    HitRecord *record =
        attack->records ? hit_record_find(world, *attack->records, victim->actor) : &spare;
    const bool is_new = !record || !record->landed, first_contact = !record || record == &spare;
    if (is_new && hit->max_targets && *attack->victims >= hit->max_targets)
        return false;

    scope->target = victim->actor;
    scope->event = (EventFacts){
        .tags = &hit->tags,
        .inherited = inherited_tags(scope),
        .order = scope->event.order,
        .intended = victim->actor == attack->intended,
    };
    if (actor_immune(world, victim->actor, &scope->event) ||
        (!record && !(record = hit_record_add(world, attack->records, victim->actor))))
        return false;
    /* The filter is read only once for each victim, so that skipped ticks cannot matter. */
    if (record->spared || (first_contact && !scope_holds(scope, &hit->filter))) {
        record->spared = true;
        record->again.due = TICK_NEVER;
        return false;
    }
    if (actor_defends(victim->actor, ITEM_INVULNERABLE, &scope->event)) {
        if (!record->evaded)
            evade(attack);
        record->evaded = true;
        return false;
    }
    *attack->victims += is_new;
    if (scope->cause != CAUSE_EFFECT)
        scope->event.order = *attack->victims;
    record->landed = true;
    record->again = expr_given(&hit->every) ? deadline_repeated(record->again, attack->time,
                                                                scope_number(scope, &hit->every))
                                            : (Deadline){TICK_NEVER, 0};
    evaluate(attack, scope, victim);
    return true;
}

void attack_directly(const Scope *scope, const Hit *hit, Actor *victim)
{
    const Pose *pose = scope->place ? scope->place : &scope->self->body.pose;
    int32_t victims = 0;
    Scope own = *scope;
    own.cause = CAUSE_EFFECT;
    Attack attack = {
        .scope = &own,
        .hit = hit,
        .victims = &victims,
        .from = pose->position,
        .centre = pose->position,
        .heading = pose->facing,
        .caused_by = scope->event.tags ? &scope->event : NULL,
        .intended = hit->shape ? scope->target : victim,
    };
    if (hit->shape) {
        double sizes[SHAPE_SIZES];
        const Shape shape = scope_shape(&own, hit->shape, sizes);
        attack_with_shape(&attack, &shape, pose);
    } else if (victim->alive) {
        const Candidate candidate = candidate_whole(victim);
        attack_hit(&attack, &candidate);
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
    const DamageResult *damage = &impact->damage;
    Event *event =
        event_add(world, EVENT_HIT, impact->dealer, cast_of_origin(&impact->scope.origin));
    const Vec launch = damage->reaction.stage        ? reaction_first_step(&damage->reaction)
                       : damage->pushback.ticks_left ? damage->pushback.step
                                                     : (Vec){0, 0, 0};
    const double speed = vec_length(launch);
    event->target = impact->subject->index;
    event->position = damage->point;
    event->hit = (HitEvent){
        .hit = world->fight.hits,
        .part = damage->part,
        .side = side_struck(impact->subject, damage->from),
        .blocked = damage->blocked,
        .counter = impact->scope.event.counter,
        .direction = speed > TOUCH ? vec_scale(launch, 1 / speed) : vec_along(damage->heading, 1),
        .force = speed * world->pack->tick_rate,
        .stun = damage->stun,
        .hitstop = damage->hitstop,
        .reaction = damage->reaction.stage ? (int32_t)damage->reaction.kind : NONE,
    };
}

void hit_apply(World *world, Impact *impact)
{
    const Origin *origin = &impact->scope.origin;
    const bool blocked = impact->damage.blocked;
    SourceTally *tally = &tally_of(world, impact->dealer)->sources[origin->source];
    world->fight.hits++;
    ++*(blocked ? &tally->blocks : &tally->hits);
    if (impact->dealer->skills.run.cast == origin->cast)
        impact->dealer->skills.run.outcome |= blocked ? OUTCOME_BLOCK : OUTCOME_HIT;
    const uint64_t times = (uint64_t)impact->damage.stun << 39 ^ (uint64_t)impact->damage.hitstop
                                                                     << 15;
    history_add(world, EVENT_HIT, impact->dealer,
                times ^ ((uint64_t)impact->subject->index << 1 | blocked));
    if (world->events)
        report(world, impact);
}
