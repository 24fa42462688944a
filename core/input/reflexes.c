/* How people's timing falls short, for policies and bots alike. */
#include "core/input/input.h"

#define MISTAKE_STREAM UINT64_C(0x6d697374616b65)
#define SPREAD_STREAM UINT64_C(0x737072656164)

enum { SPELLS_A_SECOND = 2 };

/* A player's time is cut into spells, and in some of them its attention lapses. Which ones follows
 * from the seed and the clock alone, so no rate of thought or of ticks can add to them. */
bool player_lapses(World *world, const Actor *actor)
{
    const uint64_t stream = hash_add(actor->key, MISTAKE_STREAM);
    const double spells = (double)world->tick * SPELLS_A_SECOND / world->pack->tick_rate;
    const uint64_t spell = (uint64_t)(spells + hash_share(hash_scramble(stream)));
    world->fight.drew_luck = true;
    return hash_share(hash_scramble(stream + HASH_GOLDEN * (spell + 1))) <
           actor->controller.player->mistake_chance;
}

static Tick lateness(const Actor *actor, Tick tick, Tick most)
{
    return (Tick)(actor_draw(actor, SPREAD_STREAM, tick) * (most + 1));
}

Tick player_press_delay(World *world, const Actor *actor)
{
    const Tick spread = actor->controller.player->press_spread;
    world->fight.drew_luck |= spread > 0;
    return spread ? lateness(actor, world->tick, spread) : 0;
}

Tick player_late_thought(const Actor *actor, Tick from)
{
    const Player *player = actor->controller.player;
    const Tick every = player->think_every, most = tick_min(player->press_spread, every - 1);
    const Tick usual = from / every * every, thought = usual + lateness(actor, usual, most);
    return thought >= from ? thought : usual + every + lateness(actor, usual + every, most);
}
