/* Learned players. A bot sees others as they were, chooses by its network, and gives the inputs
 * that a person would give. */
#pragma once

#include "core/input/input.h"
#include "core/pack/bot_fit.h"
#include "core/scope/glimpse.h"

/* Where a bot believes the others to be. */
typedef struct Outlook {
    /* The other actors by their SenseSubject, or null. The first is the bot's own. */
    Actor *actors[SUBJECT_SHOT];
    Heading ahead; /* Toward the target. */
    Tick delay;
    int32_t enemies, allies;
    double lead; /* Its team's mean share of hp, less its enemies'. */
} Outlook;

typedef struct Thought {
    Outlook outlook;
    Signal signals[BOT_SENSES_MAX];
    int32_t signal_count;
    uint8_t
        options[BOT_ACTIONS_MAX]; /* The actions that are open to it. The first is its stance. */
    float odds[BOT_ACTIONS_MAX];
    int32_t option_count, chosen; /* `chosen` is a place among the options. */
    float hidden[NET_LAYERS - 1][NET_WIDTH], outputs[BOT_ACTIONS_MAX];
} Thought;

/* A host's part in its bots' thoughts. */
typedef struct Coach {
    /* Null, or is told of each choice before that is carried out. */
    void (*note)(void *context, World *world, Actor *actor, const Thought *thought);
    void *context;
    const Skill *forbidden; /* Null, or a skill that the bots of `team` may not cast. */
    int32_t team;
} Coach;

/* bot.c. Call it once the tick's other inputs have been received. */
void bots_play(World *world);
/* Turns a network's outputs into the odds of the options. A bot leans toward keeping its stance, so
 * that an untrained one does not jitter. */
void options_weigh(const float *outputs, const uint8_t *options, int32_t count, float *odds);

/* outlook.c */
void outlook_find(World *world, Actor *actor, Outlook *outlook);
Vec outlook_position(const World *world, const Actor *other, Tick delay);
/* In m/s, as seen `delay` ago. */
Vec outlook_velocity(const World *world, const Outlook *outlook, const Actor *other, Tick delay);
void outlook_scope(Scope *scope, World *world, const Outlook *outlook);

/* observe.c. Both give the number of signals. */
int32_t observe(World *world, const Outlook *outlook, Signal *signals);
/* The other actors as they are now. Only training reads this, to judge a moment. */
int32_t observe_present(World *world, const Outlook *outlook, Signal *signals);

/* options.c. Whether a thought can have more than one option. It is quick, and may err toward yes.
 */
bool options_may_differ(const World *world, const Actor *actor);
int32_t options_list(World *world, const Outlook *outlook, uint8_t *options);

/* hands.c */
Tick hands_lead(const World *world, const BotAction *action); /* The ticks before its press. */
void hands_begin(World *world, const Outlook *outlook, int32_t place);
/* Gives this tick's inputs. `pressed` says that a gesture has just ended. True if the hands have
 * work on the next tick too. */
bool hands_move(World *world, Actor *actor, bool thinks, bool pressed);
bool bot_hands_are_possible(const Actor *actor);

static inline const BotFit *fit_of(const Actor *actor)
{
    return actor->controller.player->fit;
}

/* On the first tick there is no past yet, and the start is no secret. */
static inline Tick bot_delay(const World *world, const Actor *actor)
{
    return world->tick > 0 ? actor->controller.player->reaction_time : 0;
}
