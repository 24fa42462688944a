/* Decides whether one hit meets one victim, and how that victim defends itself. */
#include "core/combat/combat.h"

bool attack_may_hit(const Attack *attack, const Actor *victim)
{
    if (!victim->alive)
        return false;
    const HitRecord *record =
        attack->records ? hit_record_find(attack->scope->world, *attack->records, victim) : NULL;
    return !record || record->again.due <= attack->time;
}

static bool run_evades(const SkillRun *run, const EventFacts *against)
{
    for (uint64_t open = RUN_OPEN(run, defences); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (item->type == ITEM_INVULNERABLE &&
            (!item->tags.count || !against || event_has_any(against, item->tags)))
            return true;
    }
    return false;
}

bool actor_evades(const Actor *actor, const EventFacts *against)
{
    return run_evades(&actor->skills.run, against) ||
           run_evades(&actor->skills.finishing, against) || actor->body.state == STATE_GET_UP;
}

static bool guards(const Actor *victim, const Attack *attack)
{
    if (!victim->input.controls.guard || attack->hit->unblockable || victim->skills.run.skill ||
        (victim->status.stuns & ~STUNNED_BY_BLOCK) ||
        (victim->status.crowd_control & CONTROL_STUN) || body_committed(&victim->body))
        return false;
    const Pose *pose = &victim->body.pose;
    return vec_to_local(vec_sub(attack->from, pose->position), pose->facing).z >= -TOUCH;
}

static bool caught_attacking(const World *world, const Actor *victim)
{
    const Skill *skill = victim->skills.run.skill;
    return skill && skill->schedule->attack_frames &&
           run_frame(world, victim) <= skill->schedule->attack_frames;
}

static void make_contact(const Attack *attack, const Candidate *victim, bool is_attack)
{
    const Scope *scope = attack->scope;
    Impact *impact = impact_add(scope, IMPACT_CONTACT, victim->actor);
    if (!impact)
        return;
    DamageResult *damage = &impact->damage;
    HitContact *contact = &damage->contact;
    damage->hit = attack->hit;
    damage->part = victim->part;
    damage->part_multiplier = victim->multiplier;
    damage->point = victim->point;
    damage->heading = attack->heading;
    damage->from = attack->from;
    contact->attack = is_attack;
    contact->guarded = is_attack && guards(victim->actor, attack);
    contact->armor = actor_armor(scope->world, victim->actor, &scope->event);
    contact->centre = attack->centre;
    contact->caused_by.tags = NULL;
    if (attack->caused_by)
        contact->caused_by = *attack->caused_by;
    if (scope->place) {
        contact->place = *scope->place;
        impact->scope.place = &contact->place;
    }
    impact->scope.event.counter = is_attack && caught_attacking(scope->world, victim->actor);
}

static void evade(const Scope *scope)
{
    tally_of(scope->world, scope->self)->sources[scope->origin.source].evades++;
    if (scope->world->events)
        event_add(scope->world, EVENT_EVADE, scope->self, cast_of_origin(&scope->origin))->target =
            scope->target->index;
    triggers_notify(ON_EVADE, scope->target, scope->self, scope);
}

static bool is_an_attack(Scope *scope, const Hit *hit)
{
    if (hit->holds_buff)
        return false;
    const bool ally = !actors_opposed(scope->self, scope->target) && scope->target->fighter;
    return !ally || hit_harms_ally(scope, hit);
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
    /* What has been evaded stays an attack, for the same reason. */
    const bool is_attack = record->evaded || is_an_attack(scope, hit);
    if (is_attack && actor_evades(victim->actor, &scope->event)) {
        if (!record->evaded)
            evade(scope);
        if (attack->evaded)
            *attack->evaded = true;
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
    make_contact(attack, victim, is_attack);
    return true;
}

void attack_directly(const Scope *scope, const Hit *hit, Actor *victim)
{
    const Pose *pose = scope->place ? scope->place : &scope->self->body.pose;
    int32_t victims = 0;
    Scope own = *scope;
    own.cause = CAUSE_EFFECT;
    own.landed = false;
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

bool attack_avoided(const Scope *scope, Actor *victim)
{
    if (scope->landed && victim == scope->target)
        return false;
    Scope own = *scope;
    own.target = victim;
    own.event = (EventFacts){.inherited = inherited_tags(scope), .intended = true};
    if (actor_immune(scope->world, victim, &own.event))
        return true;
    const bool evaded = actor_evades(victim, &own.event);
    if (evaded)
        evade(&own);
    return evaded;
}
