/* Deaths, and the end of the fight. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

static const Impact *killing_blow(const World *world, const Actor *actor)
{
    const bool of_this_tick = actor->heaviest_step >= (int64_t)world->tick * STEP_COUNT;
    return of_this_tick && actor->expires > world->tick ? &world->impacts[actor->heaviest_blow]
                                                        : NULL;
}

static void announce(World *world, Actor *actor)
{
    const Impact *blow = killing_blow(world, actor);
    world_fold(world, EVENT_DEATH, actor, 0);
    if (world->events)
        event_add(world, EVENT_DEATH, actor, NO_CAST)->target = blow ? blow->dealer->index : NONE;
    Scope cause;
    if (blow)
        cause = blow->scope;
    else
        scope_init(&cause, world, actor, NULL);
    triggers_notify(ON_DEATH, actor, blow ? blow->dealer : NULL, &cause);
    if (blow && blow->dealer != actor)
        triggers_notify(ON_KILL, blow->dealer, actor, &cause);
}

static void die(World *world, Actor *actor)
{
    actor->alive = actor->fighter = actor->recovering = false;
    actor->died = world->tick;
    actor->combo_hits = 0;
    run_stop(world, actor, SKILL_INTERRUPTED);
    grabs_release(world, actor);
    knock_end(world, actor);
    missile_end(world, actor);
    shove_end(world, actor);
    buffs_remove_all(world, actor);
    hindrance_set(world, actor, 0);
    marks_clear(world, &actor->touching);
    body_set_state(world, actor, STATE_DEAD);
    actor->due.timers = actor->due.motion = TICK_NEVER;
    world->now.stirred = true;
}

/* The one team that still has one of the scenario's fighters, NONE, or SEVERAL. */
enum { SEVERAL = -2 };
static int32_t team_left(const World *world)
{
    int32_t team = NONE;
    for (int32_t i = 0; i < world->match->actors.count; i++) {
        const Actor *actor = actor_at(world, i);
        if (actor->fighter && team != NONE && team != actor->team)
            return SEVERAL;
        if (actor->fighter)
            team = actor->team;
    }
    return team;
}

void deaths_settle(World *world)
{
    while (world->now.dying) {
        world->now.dying = false;
        FOR_ACTORS (world, actor)
            if (actor->alive && actor->hp == 0)
                announce(world, actor);
        FOR_ACTORS (world, actor)
            if (actor->alive && actor->hp == 0)
                die(world, actor);
        living_refresh(world);
        impacts_settle(world);
        world->now.decided = world->match->fighting_teams > 1 && team_left(world) != SEVERAL;
    }
}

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
    tally->stunned_ticks += actor->hindrance ? ticks : 0;
    for (int i = 0; i < 3; i++)
        tally->control_ticks[i] += actor->control & 1 << i ? ticks : 0;
    FOR_BUFFS (world, actor, instance)
        if (buff_first(world, actor, instance->buff) == instance)
            tally->buff_ticks[instance->buff->index] += ticks;
}

void fight_end(World *world, bool elimination)
{
    world->over = true;
    world->elimination = elimination;
    if (elimination)
        world->winner = team_left(world);
    else if (world->match->timeout == TIMEOUT_MOST_HP && world->match->fighting_teams > 1)
        world->winner = team_with_most_hp(world);
    for (int32_t i = 0; i < world->match->actors.count; i++)
        close_tally(world, actor_at(world, i));
}

Result world_result(const World *world)
{
    uint64_t hash = hash_add(world->hash, (uint64_t)world->tick);
    FOR_ACTORS (world, actor) {
        const Pose *pose = &actor->body.pose;
        const double figures[] = {pose->position.x, pose->position.y, pose->position.z,
                                  pose->facing.x * 1000, pose->facing.z * 1000};
        hash = hash_add(hash, (uint64_t)actor->hp);
        for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
            hash = hash_add(hash, (uint64_t)amount_of(figures[i]));
    }
    return (Result){.ticks = world->tick + 1,
                    .winner = world->winner,
                    .elimination = world->elimination,
                    .drew_luck = world->drew_luck,
                    .warnings = world->warned,
                    .divider = world->divider,
                    .history = hash_scramble(hash)};
}
