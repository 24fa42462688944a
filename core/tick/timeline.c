/* Step 4: fires the items of the frames that skills have entered. */
#include "core/tick/steps.h"

static void report(World *world, const EnteredItem *entered, const SkillRun *run)
{
    const Item *item = entered->item;
    if (!world->events)
        return;
    const EventType type = item->type == ITEM_PHASE  ? EVENT_PHASE
                           : item->type == ITEM_LOOP ? EVENT_LOOP
                                                     : EVENT_MARKER;
    Event *event = event_add(world, type, entered->actor, cast_of_run(run));
    if (type == EVENT_LOOP)
        event->loop = (LoopEvent){.frame = item->from, .pass = entered->pass};
    else
        event->timeline = (TimelineEvent){.name = item->name, .frame = item->from};
}

static void run_effect(Scope *scope, const Item *item)
{
    World *world = scope->world;
    const int32_t first = world->now.deferred;
    effect_run(scope, item->effect);
    if (expr_given(&item->when) && world->now.deferred > first)
        world->deferred[first].when = &item->when;
}

static void fire(World *world, const EnteredItem *entered)
{
    Actor *actor = entered->actor;
    const Item *item = entered->item;
    SkillRun *run = actor->skills.run.cast == entered->cast && actor->skills.run.skill
                        ? &actor->skills.run
                        : &actor->skills.finishing;
    if (run->cast != entered->cast || !run->skill || item->type == ITEM_LINK)
        return;
    if (item->type >= ITEM_PHASE || item->type == ITEM_LOOP) {
        report(world, entered, run);
        return;
    }
    Scope scope;
    scope_init_run(&scope, world, actor, run, item->from);
    if (!scope_holds(&scope, &item->when))
        return;
    if (item->type == ITEM_EFFECT)
        run_effect(&scope, item);
    else if (item->type == ITEM_SPEED)
        run_set_speed(world, actor, run, scope_number(&scope, &item->speed));
    else
        window_open(&scope, run, item);
    if (item->type == ITEM_MODIFIER)
        impact_refresh_attribute(&scope, item->modifier.attribute);
}

/* An item sees the results of its actor's earlier items. So that no actor gains by its id, items
 * fire in rounds: each actor fires up to its next change, and then all those changes are applied
 * together. */
void timeline_fire(World *world)
{
    while (world->now.entered) {
        const uint64_t round = ++world->rounds;
        int32_t waiting = 0;
        for (int32_t i = 0; i < world->now.entered; i++) {
            const EnteredItem entered = world->entered[i];
            uint64_t *paused = &world->paused[entered.actor->index];
            if (*paused == round) {
                world->entered[waiting++] = entered;
                continue;
            }
            const int32_t impacts = world->now.impacts;
            fire(world, &entered);
            if (world->now.impacts > impacts)
                *paused = round;
        }
        world->now.entered = waiting;
        impacts_resolve(world);
    }
}
