#include "core/bot/bot.h"

#define CHOICE_STREAM UINT64_C(0x63686f696365)

/* Its stance has so many times the weight of all other options together, until it learns better. */
#define STEADINESS 2

void options_weigh(const float *outputs, const uint8_t *options, int32_t count, float *odds)
{
    float most = outputs[options[0]], total = 0;
    for (int32_t i = 1; i < count; i++)
        most = outputs[options[i]] > most ? outputs[options[i]] : most;
    for (int32_t i = 0; i < count; i++)
        odds[i] = net_exp(outputs[options[i]] - most);
    odds[0] *= (float)(STEADINESS * (count - 1));
    for (int32_t i = 0; i < count; i++)
        total += odds[i];
    const float share = 1 / total;
    for (int32_t i = 0; i < count; i++)
        odds[i] *= share;
}

static void choose(World *world, const Actor *actor, Thought *thought)
{
    const Network *network = &fit_of(actor)->bot->network;
    const Activity activity = {{thought->hidden[0], thought->hidden[1]}, thought->outputs};
    world_spend(world, thought->signal_count + NET_WIDTH);
    network_feed(network, &activity, 0, thought->signals, thought->signal_count);
    network_run(network, &activity, 1);
    options_weigh(thought->outputs, thought->options, thought->option_count, thought->odds);
    world->fight.drew_luck = true;
    double left = actor_draw(actor, CHOICE_STREAM, world->tick);
    thought->chosen = thought->option_count - 1;
    while (thought->chosen > 0 && (left -= thought->odds[thought->chosen]) >= 0)
        thought->chosen--;
}

static void report(World *world, const Actor *actor, const Thought *thought)
{
    const char *const *names = fit_of(actor)->bot->does.items;
    ActionOdds *told = &world->odds[(ptrdiff_t)actor->index * ODDS_TOLD];
    int32_t count = 0;
    for (int32_t i = 0; i < thought->option_count; i++) {
        int32_t place = count;
        count += count < ODDS_TOLD;
        for (; place > 0 && told[place - 1].chance < thought->odds[i]; place--)
            if (place < ODDS_TOLD)
                told[place] = told[place - 1];
        if (place < ODDS_TOLD)
            told[place] = (ActionOdds){names[thought->options[i]], thought->odds[i]};
    }
    event_add(world, EVENT_DECISION, actor, NO_CAST)->decision =
        (DecisionEvent){.action = names[thought->options[thought->chosen]],
                        .chance = thought->odds[thought->chosen],
                        .choices = {told, count}};
}

static void think(World *world, Actor *actor)
{
    Thought *thought = world->thought;
    if (actor->controller.hands.gesture != NONE || !options_may_differ(world, actor))
        return;
    outlook_find(world, actor, &thought->outlook);
    thought->option_count = options_list(world, &thought->outlook, thought->options);
    if (thought->option_count == 1)
        return;
    thought->signal_count = observe(world, &thought->outlook, thought->signals);
    choose(world, actor, thought);
    if (world->coach && world->coach->note)
        world->coach->note(world->coach->context, world, actor, thought);
    if (thought->chosen == 0)
        return;
    if (world->events)
        report(world, actor, thought);
    hands_begin(world, &thought->outlook, thought->options[thought->chosen]);
}

/* Gives the next tick on which the bot has work. */
static Tick play(World *world, Actor *actor)
{
    const Player *player = actor->controller.player;
    BotHands *hands = &actor->controller.hands;
    const Tick since = world->tick % player->think_every;
    const bool pressed = hands->gesture != NONE && hands->presses_on < world->tick;
    const bool thinks = since == 0 && !(player->mistake_chance > 0 && player_lapses(world, actor));
    if (pressed)
        hands->gesture = NONE;
    if (thinks)
        think(world, actor);
    return hands_move(world, actor, thinks, pressed) ? world->tick + 1
                                                     : world->tick - since + player->think_every;
}

/* A bot reads only the past of others, and its inputs reach them after step 3, so the order of the
 * bots is of no account. A summon that appears later is found on the next thought of its kind. */
void bots_play(World *world)
{
    if (world->flags & WORLD_COASTING)
        return;
    /* A fast-forward leaves facings behind, so it must stop for each glimpse. */
    Tick due = perception_due(world);
    FOR_ACTORS (world, actor)
        if (actor->controller.kind == CONTROLLER_BOT && actor->alive)
            due = tick_min(due, play(world, actor));
    for (int32_t i = 0; world->traits->summons && i < world->pack->characters.count; i++) {
        const Player *player = &world->pack->characters.items[i]->player;
        if (player->fit)
            due = tick_min(due, (world->tick / player->think_every + 1) * player->think_every);
    }
    world->agenda.inputs = tick_min(world->agenda.inputs, due);
}
