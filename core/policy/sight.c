/* The recent past of every actor, as far as policies with a reaction time read it. */
#include "core/policy/policy.h"

static double *row_of(const World *world, const Actor *actor, Tick tick)
{
    const Layout *layout = &world->layout;
    const size_t row =
        (size_t)actor->index * layout->sight_rows + (size_t)tick_max(tick, 0) % layout->sight_rows;
    return &world->sights[row * layout->sight_row];
}

static void record(const World *world, const Actor *actor, Tick tick)
{
    double *row = row_of(world, actor, tick);
    row[0] = actor->body.pose.position.x;
    row[1] = actor->body.pose.position.y;
    row[2] = actor->body.pose.position.z;
    for (int32_t i = 0; i < world->match->perceived_facts.count; i++)
        row[SIGHT_FACTS + i] = actor_fact(world, actor, &world->match->perceived_facts.items[i]);
}

/* Only the ticks that some thought will look back to are kept. */
void sights_record(World *world)
{
    FOR_ACTORS (world, actor)
        record(world, actor, world->tick);
    world->sight_due = TICK_NEVER;
    for (int32_t i = 0; i < world->match->delayed_players.count; i++) {
        const Player *player = world->match->delayed_players.items[i];
        const Tick wait =
            player->think_every - (world->tick + player->reaction_time) % player->think_every;
        world->sight_due = tick_min(world->sight_due, world->tick + wait);
    }
}

void sights_begin(World *world, const Actor *actor)
{
    for (size_t row = 0; row < world->layout.sight_rows; row++)
        record(world, actor, (Tick)row);
}

Vec sight_position(const World *world, const Actor *actor, Tick lag)
{
    const double *row = row_of(world, actor, world->tick - lag);
    return (Vec){row[0], row[1], row[2]};
}

double sight_fact(const World *world, const Actor *actor, Tick lag, const Expr *node)
{
    const Match *match = world->match;
    for (int32_t i = 0; i < match->perceived_facts.count; i++)
        if (match->perceived_facts.items[i].op == node->op &&
            match->perceived_facts.items[i].index == node->index)
            return row_of(world, actor, world->tick - lag)[SIGHT_FACTS + i];
    return actor_fact(world, actor, node);
}
