/* A game's own move hooks, which run between the built-in ones. */
#include "core/motion/hooks.h"

#include "core/motion/motion.h"

static MoveHookSlot *find(MoveHookList *hooks, int32_t priority)
{
    for (int32_t i = 0; i < hooks->count; i++)
        if (hooks->items[i].priority == priority && !hooks->items[i].removed)
            return &hooks->items[i];
    return NULL;
}

bool world_add_hook(World *world, int32_t actor, int32_t priority, MoveHook hook, void *context)
{
    if (actor < 0 || actor >= world->layout.actors || !hook)
        return false;
    MoveHookList *hooks = &world->hooks[actor];
    const bool built_in =
        priority >= PRIORITY_LOCOMOTION && priority <= PRIORITY_GRAVITY && priority % 10 == 0;
    if (world->now.step != STEP_MOTION)
        hooks_settle(world, actor);
    if (built_in || find(hooks, priority) || hooks->count == HOOKS_MAX)
        return false;
    hooks->items[hooks->count++] = (MoveHookSlot){hook, context, priority, .pending = true};
    world->hook_count++;
    world->agenda.next = world->tick + 1;
    return true;
}

bool world_remove_hook(World *world, int32_t actor, int32_t priority)
{
    MoveHookSlot *hook =
        actor >= 0 && actor < world->layout.actors ? find(&world->hooks[actor], priority) : NULL;
    if (hook)
        hook->removed = true;
    return hook;
}

void hooks_settle(World *world, int32_t actor)
{
    MoveHookList *hooks = &world->hooks[actor];
    int32_t kept = 0;
    for (int32_t i = 0; i < hooks->count; i++) {
        MoveHookSlot hook = hooks->items[i];
        if (hook.removed)
            continue;
        hook.pending = false;
        int32_t place = kept++;
        for (; place > 0 && hooks->items[place - 1].priority > hook.priority; place--)
            hooks->items[place] = hooks->items[place - 1];
        hooks->items[place] = hook;
    }
    world->hook_count -= hooks->count - kept;
    hooks->count = kept;
}

static double finite_step(double value)
{
    return isnan(value) ? 0 : number_clamp(value, -NUMBER_MAX, NUMBER_MAX);
}

void hooks_run_below(Movement *movement, int64_t priority, int32_t *next)
{
    const MoveHookList *hooks = &movement->world->hooks[movement->actor->index];
    for (; *next < hooks->count && !hooks->items[*next].pending &&
           hooks->items[*next].priority < priority;
         ++*next) {
        Vec *step = &movement->step;
        hooks->items[*next].function(hooks->items[*next].context, movement->actor->index, step);
        *step = (Vec){finite_step(step->x), finite_step(step->y), finite_step(step->z)};
    }
}
