#include "tests/support/untrained.h"

#include "core/learn/pupil.h"
#include "tests/support/test.h"

const Match *untrained_match(const Match *match, Region *region)
{
    const size_t count = (size_t)match->actors.count;
    Pupil *pupils = REGION_NEW(region, Pupil, count);
    const Bot **bots = REGION_NEW(region, const Bot *, count);
    Roster *roster = REGION_NEW(region, Roster, 1);
    assert_true(pupils && bots && roster);
    for (size_t i = 0; i < count; i++) {
        const ActorDef *actor = &match->actors.items[i];
        if (actor->character->object)
            continue;
        assert_true(pupil_create(&pupils[i], match, actor, NULL, i, region));
        const Network *network = &pupils[i].bot.network;
        for (float *weight = network->layers[2]; weight < network_biases(network, 2); weight++)
            *weight *= 100;
        bots[i] = &pupils[i].bot;
    }
    assert_true(roster_create(roster, match, bots, region));
    return &roster->match;
}
