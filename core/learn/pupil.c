#include "core/learn/pupil.h"

#include <string.h>

enum {
    BATCH_LEAST = 1024,
    SIGNALS_USUAL = 256, /* A journal with more than this for each experience is full sooner. */
};

static int32_t place_of(Names names, const char *name)
{
    int32_t place = names.count - 1;
    while (place >= 0 && strcmp(names.items[place], name) != 0)
        place--;
    return place;
}

/* A bot without weights has nothing to pass on, and its silent units could never learn. */
static bool is_blank(const Network *network)
{
    for (size_t i = 0; i < network->size; i++)
        if (network->layers[0][i] != 0)
            return false;
    return true;
}

/* A new sense has no say at first, and a new action is as likely as any other. */
static void inherit(Bot *bot, const Bot *earlier)
{
    const Network *from = &earlier->network, *to = &bot->network;
    memset(to->layers[0], 0, to->size * sizeof(float));
    for (int32_t i = 0; i < bot->sees.count; i++) {
        const int32_t known = place_of(earlier->sees, bot->sees.items[i]);
        if (known != NONE)
            memcpy(to->layers[0] + (size_t)i * NET_WIDTH,
                   from->layers[0] + (size_t)known * NET_WIDTH, NET_WIDTH * sizeof(float));
    }
    memcpy(network_biases(to, 0), network_biases(from, 0),
           (size_t)(to->layers[2] - network_biases(to, 0)) * sizeof(float));
    for (int32_t i = 0; i < bot->does.count; i++) {
        const int32_t known = place_of(earlier->does, bot->does.items[i]);
        for (int32_t unit = 0; known != NONE && unit <= NET_WIDTH; unit++)
            to->layers[2][unit * to->columns + i] = from->layers[2][unit * from->columns + known];
    }
}

bool pupil_create(Pupil *pupil, const Match *match, const ActorDef *actor, const Bot *earlier,
                  uint64_t seed, Region *region)
{
    Bot *bot = &pupil->bot;
    *bot = (Bot){.sees = senses_choose(match, actor, region),
                 .does = repertoire_choose(match, actor, region)};
    if (region->exhausted || bot->sees.count > BOT_SENSES_MAX ||
        bot->does.count > BOT_ACTIONS_MAX ||
        !network_create(&bot->network, bot->sees.count, bot->does.count, region) ||
        !network_create(&pupil->critic, critic_inputs(bot), 1, region))
        return false;
    network_randomise(&bot->network, seed);
    network_randomise(&pupil->critic, hash_scramble(seed));
    if (earlier && !is_blank(&earlier->network))
        inherit(bot, earlier);
    return true;
}

bool journal_create(Journal *journal, Pupil *pupil, int32_t open_most, Region *region)
{
    const int32_t batch = BATCH_LEAST > 2 * open_most ? BATCH_LEAST : 2 * open_most;
    /* When many fights end between two choices, all the open experiences close. */
    const size_t room = (size_t)batch + (size_t)open_most + 2;
    const size_t longest = (size_t)critic_inputs(&pupil->bot);
    const size_t signal_room = (size_t)batch * SIGNALS_USUAL + ((size_t)open_most + 2) * longest;
    const size_t options = room * (size_t)pupil->bot.does.count;
    *journal = (Journal){.pupil = pupil,
                         .experiences = REGION_NEW(region, Experience, room),
                         .signals = region_take_unset(region, signal_room, sizeof(Signal)),
                         .options = REGION_NEW(region, uint8_t, options),
                         .magnet_outputs = REGION_NEW(region, float, options),
                         .order = REGION_NEW(region, int32_t, room),
                         .batch = batch,
                         .signal_room = signal_room};
    return descent_create(&journal->actor, &pupil->bot.network, region) &&
           descent_create(&journal->critic, &pupil->critic, region) &&
           network_clone(&journal->magnet, &pupil->bot.network, region) && !region->exhausted;
}

void journal_open(Journal *journal, World *world, const Thought *thought, int32_t *owner)
{
    const int32_t senses = journal->pupil->bot.sees.count;
    Signal *signals = journal->signals + journal->signal_count;
    memcpy(signals, thought->signals, (size_t)thought->signal_count * sizeof(Signal));
    int32_t count = thought->signal_count;
    for (int32_t left = observe_present(world, &thought->outlook, signals + count); left > 0;
         left--)
        signals[count++].input += senses;
    memcpy(journal->options + journal->option_count, thought->options,
           (size_t)thought->option_count);
    *owner = journal->count;
    journal->experiences[journal->count++] = (Experience){.signals = journal->signal_count,
                                                          .options = journal->option_count,
                                                          .seen_count = thought->signal_count,
                                                          .signal_count = count,
                                                          .option_count = thought->option_count,
                                                          .chosen = thought->chosen,
                                                          .chance = thought->odds[thought->chosen],
                                                          .owner = owner};
    journal->signal_count += (size_t)count;
    journal->option_count += (size_t)thought->option_count;
    assert(journal->signal_count <= journal->signal_room);
}

void journal_close(Journal *journal, int32_t index, float reward, float discount, int32_t next)
{
    Experience *experience = &journal->experiences[index];
    assert(experience->owner && (next == NONE || next > index));
    experience->owner = NULL;
    experience->reward = reward;
    experience->discount = discount;
    experience->next = next;
    journal->closed_count++;
}

bool journal_is_full(const Journal *journal)
{
    return journal->closed_count >= journal->batch ||
           journal->signal_count + (size_t)critic_inputs(&journal->pupil->bot) >
               journal->signal_room;
}

void journal_clear(Journal *journal)
{
    const int32_t count = journal->count;
    journal->count = journal->closed_count = 0;
    journal->signal_count = journal->option_count = 0;
    for (int32_t i = 0; i < count; i++) {
        Experience kept = journal->experiences[i];
        if (!kept.owner)
            continue;
        memmove(journal->signals + journal->signal_count, journal->signals + kept.signals,
                (size_t)kept.signal_count * sizeof(Signal));
        memmove(journal->options + journal->option_count, journal->options + kept.options,
                (size_t)kept.option_count);
        kept.signals = journal->signal_count;
        kept.options = journal->option_count;
        journal->signal_count += (size_t)kept.signal_count;
        journal->option_count += (size_t)kept.option_count;
        *kept.owner = journal->count;
        journal->experiences[journal->count++] = kept;
    }
}
