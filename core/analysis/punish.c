#include "core/analysis/punish.h"

static void set_guard(World *world, bool guard)
{
    world_input(world,
                &(Input){.actor = DEFENDER, .kind = INPUT_GUARD, .listed = NONE, .guard = guard});
}

void punish_begin(World *world)
{
    world_reset(world, world_pack(world)->seed);
    set_guard(world, true);
}

bool punish_lands(World *world, const Trial *blocked, const Skill *answer, Amount *damage,
                  Tick *end)
{
    punish_begin(world);
    world_run(world, blocked->defender_free);
    set_guard(world, false);
    world_input(world,
                &(Input){.actor = DEFENDER, .kind = INPUT_CAST, .listed = NONE, .skill = answer});
    const Tick limit = blocked->attacker_free + TRIAL_SECONDS_MAX * world_pack(world)->tick_rate;
    bool landed = false;
    *damage = 0;
    while (!world_over(world) &&
           (landed ? world_actor(world, DEFENDER).skill && world_ticks(world) < limit
                   : world_ticks(world) < blocked->attacker_free)) {
        world_step(world);
        int32_t count = 0;
        const Event *events = world_events(world, &count);
        for (int32_t i = 0; i < count; i++) {
            if (events[i].skill != answer || !event_reaches(&events[i], ATTACKER))
                continue;
            landed = true;
            *damage += events[i].type == EVENT_DAMAGE ? events[i].amount : 0;
        }
    }
    *end = world_ticks(world);
    return landed;
}
