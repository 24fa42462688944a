/* Which actors a bot attends to, and where it believes them to be. */
#include "core/bot/bot.h"

Vec outlook_position(const World *world, const Actor *other, Tick delay)
{
    return delay ? perceived_position(world, other, delay) : other->body.pose.position;
}

Vec outlook_velocity(const World *world, const Outlook *outlook, const Actor *other, Tick delay)
{
    const Player *player = outlook->actors[SUBJECT_SELF]->controller.player;
    const Tick earlier =
        delay < player->reaction_time ? player->reaction_time : delay + player->think_every;
    if (world->tick == 0)
        return (Vec){0, 0, 0};
    const Vec way =
        vec_sub(outlook_position(world, other, delay), perceived_position(world, other, earlier));
    return vec_scale(way, (double)world->pack->tick_rate / (earlier - delay));
}

/* Keeps a short list in the order of distance. A tie goes by the seed, and not by the id. */
static void keep_nearest(Actor **list, double *distances, int32_t room, Actor *other,
                         double distance)
{
    int32_t place = room;
    while (place > 0 &&
           (!list[place - 1] || distance < distances[place - 1] ||
            (distance == distances[place - 1] && actor_wins_tie(other, list[place - 1])))) {
        if (place < room) {
            list[place] = list[place - 1];
            distances[place] = distances[place - 1];
        }
        place--;
    }
    if (place < room) {
        list[place] = other;
        distances[place] = distance;
    }
}

static double seen_hp_share(const World *world, const Outlook *outlook, const Actor *other)
{
    return outlook->delay && other != outlook->actors[SUBJECT_SELF]
               ? perceived_glimpse(world, other, outlook->delay)[GLIMPSE_HP_SHARE]
               : actor_hp_share(other);
}

static double lead_of(const World *world, const Outlook *outlook)
{
    double shares[2] = {0, 0}, counts[2] = {0, 0};
    world_spend(world, world->match->actors.count);
    for (int32_t i = 0; i < world->match->actors.count; i++) {
        const Actor *other = actor_at(world, i);
        const bool opposed = other->team != outlook->actors[SUBJECT_SELF]->team;
        if (other->character->object)
            continue;
        /* Whole numbers add up the same in any order. */
        shares[opposed] +=
            (double)amount_of(number_clamp(seen_hp_share(world, outlook, other), 0, 1));
        counts[opposed] += AMOUNT_ONE;
    }
    return (counts[0] ? shares[0] / counts[0] : 0) - (counts[1] ? shares[1] / counts[1] : 0);
}

void outlook_find(World *world, Actor *actor, Outlook *outlook)
{
    const Vec here = actor->body.pose.position;
    Actor *target = actor_target(world, actor);
    *outlook =
        (Outlook){{actor, target}, actor->body.pose.facing, .delay = bot_delay(world, actor)};
    if (target)
        outlook->ahead =
            heading_between(here, outlook_position(world, target, outlook->delay), outlook->ahead);
    outlook->lead = lead_of(world, outlook);
    double distances[SUBJECT_SHOT] = {0};
    world_spend(world, world->living_count);
    const ActorSpan living = everyone(world);
    FOR_NEAR (living, other) {
        if (other == actor || other == target || !other->fighter)
            continue;
        const bool opposed = actors_opposed(actor, other);
        const SenseSubject first = opposed ? SUBJECT_ENEMY : SUBJECT_ALLY;
        outlook->enemies += opposed;
        outlook->allies += !opposed;
        keep_nearest(&outlook->actors[first], &distances[first],
                     opposed ? SEEN_ENEMIES : SEEN_ALLIES, other,
                     vec_distance_squared(outlook_position(world, other, outlook->delay), here));
    }
}

void outlook_scope(Scope *scope, World *world, const Outlook *outlook)
{
    scope_init(scope, world, outlook->actors[SUBJECT_SELF], outlook->actors[SUBJECT_TARGET]);
    scope->delay = outlook->delay;
}
