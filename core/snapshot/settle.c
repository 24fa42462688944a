/* Brings copies of records up to date, as a world that takes no shortcut would have them. */
#include "core/snapshot/fields.h"
#include "core/state/clock.h"

/* Only a watched world can have too many events. */
void settle_fight(const StateCursor *cursor, void *copy)
{
    (void)cursor;
    ((FightState *)copy)->warned &= ~(1U << WARN_EVENTS);
}

/* What a loop or a hold leaves behind is set anew before anything reads it. */
static void forget_segments(SkillRun *run)
{
    if (!run->loop) {
        run->pass = run->passes = 0;
        run->loop_until = 0;
    }
    if (!run->hold) {
        run->carried = 0;
        run->hold_until = (Deadline){0};
    }
    if (!run->hold || !run->hold->fall)
        run->motion = (SkillMotion){.root_aloft = run->motion.root_aloft};
    run->motion.root_aloft &= run->hold && run->has_root_motion;
}

/* An unwatched clock does not stop for entries that only report, or to close a spent hit window. */
void settle_run(const StateCursor *cursor, void *copy)
{
    SkillRun *run = copy;
    if (!run->skill) {
        *run = (SkillRun){.cast = run->cast, .target = NONE, .follow_up = run->follow_up};
        return;
    }
    forget_segments(run);
    if (run->time == actor_time(cursor->world, cursor->actor) || !run->next_entry)
        return;
    run->position = run_position(cursor->world, cursor->actor);
    while (run->next_entry->position <= run->position)
        run->next_entry++;
    for (uint64_t open = RUN_OPEN(run, hits); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (window_is_past(run, item))
            run->open &= ~bit(item->window);
    }
}

/* A policy that sleeps while its actor is busy sets the stick anew before the actor next moves. */
static bool stick_is_cache(const Actor *actor)
{
    return actor->controller.kind == CONTROLLER_POLICY && actor->controller.player &&
           !actor->controller.player->thinks_while_busy;
}

void settle_input(const StateCursor *cursor, void *copy)
{
    InputState *input = copy;
    if (stick_is_cache(cursor->actor)) {
        input->stick = input->given_stick;
        input->stick_heading = heading_of(input->stick, (Heading){0, 1});
    }
    if (input->stick.x == 0 && input->stick.z == 0)
        input->stick_heading = (Heading){0, 0};
}

void settle_controller(const StateCursor *cursor, void *copy)
{
    if (stick_is_cache(cursor->actor))
        ((Controller *)copy)->steers = false;
}
