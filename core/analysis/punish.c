#include "core/analysis/punish.h"

/* How long a defender waits for the attacker to land, or to come within reach. */
enum { WAIT_SECONDS_MAX = 3 };

static void set_guard(World *world, Stance stance, bool guard)
{
    world_input(world,
                &(Input){.actor = DEFENDER, .kind = INPUT_GUARD, .listed = NONE, .guard = guard});
    if (stance == STANCE_CROUCHING)
        world_input(world, &(Input){.actor = DEFENDER,
                                    .kind = guard ? INPUT_PRESS : INPUT_RELEASE,
                                    .listed = NONE,
                                    .button = BUTTON_CROUCH});
}

void punish_begin(World *world, Stance stance)
{
    world_reset(world, world_match(world)->seed);
    set_guard(world, stance, true);
}

/* Runs a tick, and gives whether the answer landed on it. */
static bool step(World *world, const Skill *answer, Punish *punish)
{
    world_step(world);
    int32_t count = 0;
    const Event *events = world_events(world, &count);
    bool landed = false;
    for (int32_t i = 0; i < count; i++) {
        if (events[i].skill != answer || !event_reaches(&events[i], ATTACKER))
            continue;
        landed = true;
        punish->damage += events[i].type == EVENT_DAMAGE ? events[i].damage.amount : 0;
    }
    return landed;
}

static bool lands(World *world, Stance stance, Tick deadline, const Skill *answer, Punish *punish)
{
    punish_begin(world, stance);
    world_run(world, punish->cast);
    set_guard(world, stance, false);
    world_input(world,
                &(Input){.actor = DEFENDER, .kind = INPUT_CAST, .listed = NONE, .skill = answer});
    while (!world_over(world) && world_ticks(world) < deadline)
        if (step(world, answer, punish))
            return true;
    return false;
}

bool punish_find(World *world, Stance stance, const Trial *blocked, const Skill *answer,
                 Punish *punish)
{
    const int32_t second = world_pack(world)->tick_rate;
    const Tick first = tick_max(blocked->defender_free, blocked->last_contact + 1);
    const Tick end = tick_min(blocked->attacker_free, first + WAIT_SECONDS_MAX * second);
    for (*punish = (Punish){.cast = first}; punish->cast < end; punish->cast++) {
        if (!lands(world, stance, blocked->attacker_free, answer, punish))
            continue;
        const Tick limit = world_ticks(world) + TRIAL_SECONDS_MAX * second;
        while (!world_over(world) && world_actor(world, DEFENDER).skill &&
               world_ticks(world) < limit)
            step(world, answer, punish);
        punish->end = world_ticks(world);
        return true;
    }
    return false;
}
