/* The end of a fight, and its result. */
#include "core/tick/steps.h"

static int32_t team_with_most_hp(World *world)
{
    int32_t leader = NONE;
    double best = -1;
    for (int32_t team = 0; team < world->match->teams.count; team++) {
        double hp = 0, most = 0;
        for (int32_t i = 0; i < world->match->actors.count; i++) {
            const Actor *actor = actor_at(world, i);
            if (actor->team == team && !actor->character->object) {
                hp += (double)actor->hp;
                most += (double)amount_of(actor->attributes[ATTRIBUTE_HP]);
            }
        }
        if (most > 0 && hp / most >= best) {
            leader = hp / most > best ? team : NONE;
            best = hp / most;
        }
    }
    return leader;
}

static void close_tally(World *world, const Actor *actor)
{
    ActorTally *tally = tally_of(world, actor);
    const Tick ticks = world->tick + 1;
    tally->stunned_ticks += actor->status.stuns ? ticks : 0;
    for (int i = 0; i < 3; i++)
        tally->control_ticks[i] += actor->status.crowd_control & 1 << i ? ticks : 0;
    FOR_BUFFS (world, actor, instance)
        if (buff_first(world, actor, instance->buff) == instance)
            tally->buff_ticks[instance->buff->index] += ticks;
}

/* An attack that is still out counts if it has landed, as the last blow has. An unwatched clock
 * does not stop to close a spent hit window, so that counts too. */
static void tally_open_windows(World *world, const Actor *actor)
{
    if (!actor->skills.run.skill || !RUN_OPEN(&actor->skills.run, hits))
        return;
    SkillRun run = actor->skills.run;
    run.position = run_position(world, actor);
    for (uint64_t open = RUN_OPEN(&run, hits); open;) {
        const Item *item = run.skill->schedule->windows[bits_take(&open)];
        const HitWindow *window = &run_windows(world, actor, &actor->skills.run)[item->window].hit;
        if (window->victims || window_is_past(&run, item))
            tally_attack(world, actor, run.skill->index, window->victims, window->evaded);
    }
}

static void tally_flights(World *world)
{
    for (const Projectile *shot = world->projectiles;
         shot < world->projectiles + world->projectile_count; shot++)
        if (shot->def->hit && shot->victims)
            tally_attack(world, actor_at(world, shot->owner), shot->origin.source, true, false);
    for (const Area *area = world->areas; area < world->areas + world->area_count; area++)
        if (area->def->hit && area->victims)
            tally_attack(world, actor_at(world, area->owner), area->origin.source, true, false);
}

void fight_end(World *world, bool elimination)
{
    world->fight.over = true;
    world->fight.elimination = elimination;
    if (elimination)
        world->fight.winner = team_left(world);
    else if (world->match->timeout == TIMEOUT_MOST_HP && world->match->fighting_teams > 1)
        world->fight.winner = team_with_most_hp(world);
    for (int32_t i = 0; i < world->match->actors.count; i++)
        close_tally(world, actor_at(world, i));
    FOR_ACTORS (world, actor)
        tally_open_windows(world, actor);
    tally_flights(world);
}

Result world_result(const World *world)
{
    uint64_t hash = hash_add(world->fight.history, (uint64_t)world->tick);
    FOR_ACTORS (world, actor) {
        const Pose *pose = &actor->body.pose;
        const double figures[] = {pose->position.x, pose->position.y, pose->position.z,
                                  pose->facing.x * 1000, pose->facing.z * 1000};
        hash = hash_add(hash, (uint64_t)actor->hp);
        for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
            hash = hash_add(hash, (uint64_t)amount_of(figures[i]));
    }
    return (Result){.ticks = world->tick + 1,
                    .winner = world->fight.winner,
                    .elimination = world->fight.elimination,
                    .drew_luck = world->fight.drew_luck || world->fight.broke_tie,
                    .warnings = world->fight.warned,
                    .division_by_zero = world->fight.division_by_zero,
                    .lost = world->fight.lost,
                    .history = hash_scramble(hash)};
}
