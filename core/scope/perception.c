/* The recent past of every actor, as far as bots and policies with a reaction time read it. */
#include "core/scope/glimpse.h"

#include <string.h>

static double *row_of(const World *world, const Actor *actor, Tick tick)
{
    const WorldLayout *layout = &world->layout;
    const size_t row = (size_t)actor->index * layout->perception_rows +
                       (size_t)tick_max(tick, 0) % layout->perception_rows;
    return &world->perception[row * layout->perception_width];
}

static void record(const World *world, const Actor *actor, Tick tick)
{
    double *row = row_of(world, actor, tick);
    row[0] = actor->body.pose.position.x;
    row[1] = actor->body.pose.position.y;
    row[2] = actor->body.pose.position.z;
    for (int32_t i = 0; i < world->match->perceived_facts.count; i++)
        row[PERCEIVED_POSITION_SIZE + i] =
            actor_fact(world, actor, &world->match->perceived_facts.items[i]);
    if (world->match->has_bots)
        glimpse_take(world, actor,
                     row + PERCEIVED_POSITION_SIZE + world->match->perceived_facts.count);
}

/* Only the first tick, and those that some thought will look back to, are recorded. */
Tick perception_due(const World *world)
{
    Tick due = TICK_NEVER;
    for (int32_t i = 0; i < world->match->delayed_players.count; i++) {
        const Player *player = world->match->delayed_players.items[i];
        const Tick wait =
            player->think_every - (world->tick + player->reaction_time) % player->think_every;
        due = tick_min(due, world->tick < 0 ? 0 : world->tick + wait);
    }
    return due;
}

void perception_record(World *world)
{
    FOR_ACTORS (world, actor)
        record(world, actor, world->tick);
    world->agenda.perception = perception_due(world);
}

void perception_clear(World *world)
{
    if (world->layout.perception_rows)
        memset(world->perception, 0, perception_size(world) * sizeof(double));
    world->agenda.perception = perception_due(world);
}

void perception_reset(World *world, const Actor *actor)
{
    for (size_t row = 0; row < world->layout.perception_rows; row++)
        record(world, actor, (Tick)row);
}

Vec perceived_position(const World *world, const Actor *actor, Tick delay)
{
    const double *row = row_of(world, actor, world->tick - delay);
    return (Vec){row[0], row[1], row[2]};
}

const double *perceived_glimpse(const World *world, const Actor *actor, Tick delay)
{
    return row_of(world, actor, world->tick - delay) + PERCEIVED_POSITION_SIZE +
           world->match->perceived_facts.count;
}

double perceived_fact(const World *world, const Actor *actor, Tick delay, const Expr *node)
{
    const Match *match = world->match;
    for (int32_t i = 0; i < match->perceived_facts.count; i++)
        if (match->perceived_facts.items[i].op == node->op &&
            match->perceived_facts.items[i].index == node->index)
            return row_of(world, actor, world->tick - delay)[PERCEIVED_POSITION_SIZE + i];
    return actor_fact(world, actor, node);
}
