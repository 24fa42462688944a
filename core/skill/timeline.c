/* Step 4: the items of the frames that were entered, and the windows that they open. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

void timeline_enter(World *world, Actor *actor, const Item *item, int32_t pass)
{
    if (world->now.entered < world->layout.entered)
        world->entered[world->now.entered++] = (Entered){actor, item, actor->run.cast, pass};
    else
        world_warn(world, WARN_EFFECTS);
}

static void close_window(World *world, Actor *actor, const Run *run, const Item *item)
{
    Window *window = &run_windows(world, actor, run)[item->window];
    if (item->type == ITEM_HIT) {
        tally_of(world, actor)->sources[run->skill->index].whiffs +=
            !window->hit.victims && !window->hit.evaded;
        marks_clear(world, &window->hit.marks);
        strikers_add(world, actor, -1);
        if (world->events && world->now.step >= STEP_HITS)
            hitbox_keep_for_view(world, actor, run, item);
        return;
    }
    world->now.stirred = true;
    if (item->type == ITEM_MODIFIER)
        attribute_refresh(world, actor, item->modifier.attribute);
    else if (item->type == ITEM_MOVE)
        move_close(world, actor, run, item);
}

void windows_close(World *world, Actor *actor, Run *run, uint64_t windows)
{
    run->open &= ~windows;
    while (windows)
        close_window(world, actor, run, run->skill->schedule->windows[bits_take(&windows)]);
}

static void open_hit(Scope *scope, const Item *item, Window *window, bool was_open)
{
    if (!was_open) {
        strikers_add(scope->world, scope->self, 1);
        window->hit.marks = NONE;
        window->hit.evaded = false;
        window->hit.victims = window->hit.passes = 0;
    }
    window->hit.passes++;
    if (item->hit->shape && !item->hit->shape->constant)
        scope_shape(scope, item->hit->shape, window->hit.sizes);
}

static void open_window(Scope *scope, Run *run, const Item *item)
{
    World *world = scope->world;
    Actor *actor = scope->self;
    Window *window = &run_windows(world, actor, run)[item->window];
    const bool was_open = run->open & bit(item->window);
    run->open |= bit(item->window);
    if (window_is_past(run, item))
        actor_leave_untidy(world, actor);
    if (item->type == ITEM_HIT) {
        open_hit(scope, item, window, was_open);
    } else if (item->type == ITEM_MOVE) {
        move_open(scope, item, window, was_open);
    } else if (item->type == ITEM_MODIFIER) {
        window->modifier.value = scope_number(scope, &item->modifier.value);
        window->modifier.serial = ++world->serials;
        impact_refresh_attribute(scope, item->modifier.attribute);
    }
    if (run == &actor->run &&
        (item->type == ITEM_MOVE || (run->skill->schedule->repeating & bit(item->window))))
        actor->due.clock = actor_next_tick(world, actor);
}

static void report(World *world, const Entered *entered, const Run *run)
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

static void fire(World *world, const Entered *entered)
{
    Actor *actor = entered->actor;
    const Item *item = entered->item;
    Run *run =
        actor->run.cast == entered->cast && actor->run.skill ? &actor->run : &actor->trailing;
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
        effect_run(&scope, item->effect);
    else if (item->type == ITEM_SPEED)
        run_set_speed(world, actor, run, scope_number(&scope, &item->speed));
    else
        open_window(&scope, run, item);
}

/* An item sees what its actor's earlier ones did. So that no actor gains by its id, they go in
 * rounds: each fires up to its next change, and then all those changes land together. */
void timeline_fire(World *world)
{
    while (world->now.entered) {
        const uint64_t round = ++world->rounds;
        int32_t waiting = 0;
        for (int32_t i = 0; i < world->now.entered; i++) {
            const Entered entered = world->entered[i];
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
        impacts_settle(world);
    }
}
