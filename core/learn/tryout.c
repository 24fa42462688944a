#include "core/learn/tryout.h"

#include "core/analysis/outcomes.h"

bool tryout_open(Tryout *tryout, const Match *match, const Bot *const *bots, uint64_t seed,
                 Region *region)
{
    *tryout = (Tryout){.seed = seed};
    if (roster_create(&tryout->roster, match, bots, region))
        tryout->world = world_create(&tryout->roster.match, 0);
    if (tryout->world)
        tryout->world->coach = &tryout->coach;
    return tryout->world;
}

void tryout_close(Tryout *tryout)
{
    world_free(tryout->world);
}

void tryout_start(Tryout *tryout, int32_t run)
{
    if (tryout->begins_run)
        tryout->begins_run();
    world_reset(tryout->world, run_seed(tryout->seed, run));
}

static bool is_hurt(const World *world, int32_t team)
{
    FOR_ACTORS (world, actor)
        if (actor->team == team && actor->combat.damage_taken > 0)
            return true;
    return false;
}

bool tryout_run(Tryout *tryout, int32_t run)
{
    tryout_start(tryout, run);
    world_run(tryout->world, TICK_NEVER);
    return !world_abandoned(tryout->world);
}

bool tryout_score(Tryout *tryout, int32_t team, int32_t runs, TryoutScore *score)
{
    const FightState *fight = &tryout->world->fight;
    for (*score = (TryoutScore){0}; score->runs < runs; score->runs++) {
        if (!tryout_run(tryout, score->runs))
            return false;
        const double lead = team_lead(tryout->world, team);
        score->wins += fight->winner == team;
        score->draws += fight->winner == NONE;
        score->timeouts += !fight->elimination;
        score->hurt += is_hurt(tryout->world, team);
        score->lead += lead;
        score->lead_squares += lead * lead;
    }
    return true;
}

/* A staircase: each win takes some hp away, and each loss adds some, in steps that shrink. The
 * answer is the mean of the later steps. */
bool tryout_find_handicap(Tryout *tryout, int32_t team, int32_t runs, double *handicap)
{
    const double share = 1.0 / tryout->roster.match.fighting_teams;
    const int32_t settled = runs / 4;
    double now = *handicap, sum = 0;
    for (int32_t run = 0; run < runs; run++) {
        roster_set_hp(&tryout->roster, team, net_exp((float)now));
        if (!tryout_run(tryout, run))
            return false;
        const int32_t winner = tryout->world->fight.winner;
        const double step = winner == NONE ? 0 : ((winner == team) - share) / sqrt(4 + run);
        now = number_clamp(now - step, -HANDICAP_LOG_MOST, HANDICAP_LOG_MOST);
        sum += run >= settled ? now : 0;
    }
    roster_set_hp(&tryout->roster, team, 1);
    *handicap = sum / (runs - settled);
    return true;
}
