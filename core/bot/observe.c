/* What a bot sees of itself, of other actors and of the fight. */
#include "core/bot/signals.h"

#define USUAL_SPEED 5.0 /* In m/s. */

/* A past that came from a snapshot may hold any number. */
static void signal_skill(Observer *observer, SenseKind kind, double index)
{
    if (index >= 0 && index < observer->world->pack->skills.count)
        signal_at(observer, kind, (int32_t)index, 1);
}

/* From just above 0 toward 1, and 0.5 at `half`. */
static double saturated(double amount, double half)
{
    return amount > 0 ? amount / (amount + half) : 0;
}

static void observe_stocks(Observer *observer, const Actor *actor, const double *glimpse,
                           Tick delay)
{
    const Pack *pack = observer->world->pack;
    for (int32_t i = 0; i < pack->resources.count; i++)
        signal_at(observer, SENSE_RESOURCE, i, glimpse[GLIMPSE_RESOURCES + i]);
    for (int32_t i = 0; i < pack->buffs.count; i++) {
        const double *buff = &glimpse[glimpse_buffs(pack) + 2 * i];
        if (buff[0] <= 0)
            continue;
        signal_at(observer, SENSE_HAS, i, 0.5 + saturated(buff[1] - delay, pack->tick_rate));
        signal_at(observer, SENSE_STACKS, i, 2 * saturated(buff[0], 4));
    }
    for (int32_t i = 0; i < actor->character->skills.count; i++) {
        const int32_t skill = actor->character->skills.items[i]->index;
        const double left = glimpse[glimpse_cooldowns(pack) + skill] - delay;
        if (left > 0)
            signal_at(observer, SENSE_COOLDOWN, skill, 0.25 + saturated(left, 2 * pack->tick_rate));
    }
}

/* A player knows how long its reaction takes, and counts that off what it sees. Gives for how long
 * the actor is still busy, which is below 0 for one that has just become free. */
static double observe_doings(Observer *observer, const Actor *actor, const double *glimpse,
                             Tick delay)
{
    const unsigned flags = (unsigned)number_clamp(glimpse[GLIMPSE_FLAGS], 0, UINT8_MAX);
    for (unsigned flag = 0; flags >> flag && flag < GLIMPSED_FLAG_COUNT; flag++)
        signal_one(observer, SENSE_AIRBORNE + flag, flags >> flag & 1);
    signal_knots(observer, SENSE_HP, RANGE_SHARES, glimpse[GLIMPSE_HP_SHARE]);
    signal_at(observer, SENSE_IS, actor->character->index, 1);
    signal_one(observer, SENSE_COMBO, glimpse[GLIMPSE_COMBO_HITS] / 4);
    signal_skill(observer, SENSE_USING, glimpse[GLIMPSE_SKILL]);
    signal_one(observer, SENSE_PROGRESS, 2 * glimpse[GLIMPSE_PROGRESS]);
    signal_skill(observer, SENSE_USED, glimpse[GLIMPSE_LAST_SKILL]);
    signal_ticks(observer, SENSE_CAST_AGO, glimpse[GLIMPSE_CAST_AGO]);
    if (glimpse[GLIMPSE_STRIKES_IN] >= 0)
        signal_ticks(observer, SENSE_STRIKES_IN, glimpse[GLIMPSE_STRIKES_IN] - delay);
    if (glimpse[GLIMPSE_BUSY_FOR] > 0)
        signal_ticks(observer, SENSE_BUSY_FOR, glimpse[GLIMPSE_BUSY_FOR] - delay);
    if (observer->inputs[SENSE_BUSY_FOR])
        observe_stocks(observer, actor, glimpse, delay);
    return glimpse[GLIMPSE_BUSY_FOR] - delay;
}

static void observe_motion(Observer *observer, Vec velocity, Vec facing, Heading to_rival)
{
    const Vec goes = vec_to_local(velocity, observer->outlook->ahead);
    const Vec faces = vec_to_local(facing, to_rival);
    signal_one(observer, SENSE_GOES_AHEAD, goes.z / USUAL_SPEED);
    signal_one(observer, SENSE_GOES_ASIDE, goes.x / USUAL_SPEED);
    signal_one(observer, SENSE_RISING, goes.y / USUAL_SPEED);
    signal_one(observer, SENSE_FACES, (faces.z - 1) / 2);
    signal_one(observer, SENSE_FACES_ASIDE, faces.x);
}

static double observe_other(Observer *observer, const Actor *other, Tick delay)
{
    World *world = observer->world;
    const double *glimpse = delay ? perceived_glimpse(world, other, delay) : world->glimpse;
    const Vec there = outlook_position(world, other, delay);
    if (!delay)
        glimpse_take(world, other, world->glimpse);
    signal_place(observer, there);
    observe_motion(observer, outlook_velocity(world, observer->outlook, other, delay),
                   (Vec){glimpse[GLIMPSE_FACING_X], 0, glimpse[GLIMPSE_FACING_Z]},
                   heading_between(there, observer->self->body.pose.position,
                                   heading_reversed(observer->outlook->ahead)));
    return observe_doings(observer, other, glimpse, delay);
}

/* Gives for how long the target is busy. */
static double observe_others(Observer *observer, Tick delay)
{
    double busy = 0;
    for (int32_t subject = SUBJECT_SHOT - 1; subject > SUBJECT_SELF; subject--) {
        const Actor *other = observer->outlook->actors[subject];
        busy = other && observer_turn_to(observer, subject) ? observe_other(observer, other, delay)
                                                            : 0;
    }
    return busy;
}

static double observe_self(Observer *observer)
{
    World *world = observer->world;
    const Actor *self = observer->self;
    const BotHands *hands = &self->controller.hands;
    const BotFit *fit = fit_of(self);
    const Body *body = &self->body;
    observer_turn_to(observer, SUBJECT_SELF);
    signal_one(observer, SENSE_ABOVE, body->pose.position.y);
    observe_motion(
        observer, body->grounded ? (Vec){0, 0, 0} : (Vec){body->drift.x, body->rise, body->drift.z},
        vec_along(body->pose.facing, 1), observer->outlook->ahead);
    signal_at(observer, SENSE_MOVES, fit->actions.items[hands->stance].action.bearing, 1);
    if (fit->charged) {
        const Tick charge = stick_charge(world, self, fit->charged->motion.items[0].direction);
        signal_one(observer, SENSE_CHARGE,
                   number_clamp((double)charge / tick_max(fit->charged->charge_time, 1), 0, 1));
    }
    if (hands->held != NONE)
        signal_one(observer, SENSE_HOLDS,
                   0.25 + (world->tick - hands->presses_on) * world->traits->tick_seconds);
    int32_t shots = 0;
    for (int32_t i = 0; i < world->projectile_count; i++)
        shots += world->projectiles[i].owner == self->index;
    signal_one(observer, SENSE_SHOTS, 2 * saturated(shots, 1));
    glimpse_take(world, self, world->glimpse);
    return observe_doings(observer, self, world->glimpse, 0);
}

static void observe_fight(Observer *observer, double advantage)
{
    World *world = observer->world;
    const Outlook *outlook = observer->outlook;
    const Coaching *training = &observer->self->character->training;
    const Tick left = world->match->duration - world->tick;
    observer_turn_to(observer, SUBJECT_FIGHT);
    signal_knots(observer, SENSE_ADVANTAGE, RANGE_LEADS, advantage * world->traits->tick_seconds);
    signal_one(observer, SENSE_LEAD, 2 * outlook->lead);
    signal_one(observer, SENSE_ENEMIES, 2 * saturated(outlook->enemies, 3));
    signal_one(observer, SENSE_ALLIES, 2 * saturated(outlook->allies, 3));
    signal_one(observer, SENSE_CLOCK, (double)world->tick / world->match->duration);
    signal_one(observer, SENSE_ENDING, 1 - saturated(left, 5 * world->pack->tick_rate));
    Scope scope;
    outlook_scope(&scope, world, outlook);
    for (int32_t i = 0; i < training->sees.count; i++)
        signal_at(observer, SENSE_SEES, i, scope_number(&scope, &training->sees.items[i].value));
}

int32_t observe(World *world, const Outlook *outlook, Signal *signals)
{
    Observer observer = {world, outlook, outlook->actors[SUBJECT_SELF], .next = signals};
    const double own = observe_self(&observer), others = observe_others(&observer, outlook->delay);
    observe_fight(&observer, (others > 0 ? others : 0) - own);
    if (world->projectile_count)
        observe_shots(&observer);
    if (world->area_count)
        observe_areas(&observer);
    if (observer_turn_to(&observer, SUBJECT_ARENA))
        observe_arena(&observer);
    assert(observer.next - signals <= fit_of(observer.self)->bot->sees.count);
    return (int32_t)(observer.next - signals);
}

int32_t observe_present(World *world, const Outlook *outlook, Signal *signals)
{
    Observer observer = {world, outlook, outlook->actors[SUBJECT_SELF], .next = signals};
    observe_others(&observer, 0);
    return (int32_t)(observer.next - signals);
}
