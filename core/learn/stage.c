#include "core/learn/stage.h"

#include <string.h>

#define HORIZON 10.0     /* In seconds: a reward so much later counts for 1/e. */
#define REWARD_SCALE 4.0 /* It keeps rewards well above the critic's own jitter. */
/* A lull is this share of a fight's time in which no learner hurts anyone, and at least the
 * horizon. */
#define LULL_SHARE 0.08
/* The share of the fights that a lull ends. Some bosses call for patience. */
#define CUT_LULLS 0.75

enum {
    LEARNERS_AT_ONCE = 64, /* Over all fights that run side by side. */
    FIGHTS_AT_ONCE_MAX = 32,
    THOUGHTS_A_TURN = 48,
    WARM_UP_LESSONS = 40,
    /* A fight, and thoughts that have no choice, count toward the decisions too. */
    DECISIONS_A_FIGHT = 8,
    THOUGHTS_A_DECISION = 5,
};

typedef struct Recipe {
    Pulls first, last;
    double settled;       /* The share of the training after which the pulls are their last. */
    double stake;         /* What a win is worth, where all of the enemies' hp is worth 1. */
    double stall_cost;    /* What a time-out with no winner costs. */
    double varied_starts; /* Their share of the fights. */
} Recipe;

/* Against opponents who stay as they are, a bot need not stay hard to guess. In self-play a stall
 * has to cost more than any defeat, even from a horizon away, or the weaker side would run. */
static const Recipe recipes[] = {
    [COURSE_SELF_PLAY] =
        {{0.003F, 0.03F, 0.02F, 0.1F}, {0.0003F, 0.01F, 0.01F, 0.1F}, 1, 0.5, 3, 0.875},
    [COURSE_BEST_REPLY] = {{0.003F, 0.015F, 0.02F, 0}, {0.0003F, 0, 0, 0}, 0.75, 1, 2, 0.5},
};

/* An actor that a pupil plays, in one of the fights. */
typedef struct Seat {
    Journal *journal; /* Null for any other actor. */
    int32_t open;     /* Its last choice in the journal, or NONE. */
    Tick tick;
    double standing;
} Seat;

typedef struct Ring {
    struct Trainer *trainer;
    Roster roster;
    World *world;
    Coach coach;
    Seat *seats;
    bool cuts_lull;
    Amount harm; /* What the learners' teams have dealt. It has not grown since `calm_since`. */
    Tick calm_since;
} Ring;

typedef struct Trainer {
    TrainingStage *stage;
    Journal *journals;
    Network *means;
    LIST(Ring) rings;
    Dice dice;
    int32_t team; /* That of a learner. */
    Tick turn;
    double thoughts, thoughts_a_tick;
} Trainer;

static double share_done(const Trainer *trainer)
{
    const TrainingStage *stage = trainer->stage;
    const double idle = fmax(trainer->thoughts - (double)stage->decided, 0);
    return ((double)(stage->decided + stage->fights * DECISIONS_A_FIGHT) +
            idle / THOUGHTS_A_DECISION) /
           (double)stage->decisions;
}

static float between(float first, float last, double share)
{
    return (float)(first + (last - first) * fmin(share, 1));
}

static Pulls pulls_now(const Trainer *trainer)
{
    const TrainingStage *stage = trainer->stage;
    const Recipe *recipe = &recipes[stage->course];
    const double done = stage->from + (stage->to - stage->from) * fmin(share_done(trainer), 1);
    return (Pulls){between(recipe->first.rate, recipe->last.rate, done),
                   between(recipe->first.floor, recipe->last.floor, done / recipe->settled),
                   between(recipe->first.entropy, recipe->last.entropy, done / recipe->settled),
                   between(recipe->first.magnet, recipe->last.magnet, done / recipe->settled)};
}

static void learn_if_full(Trainer *trainer, Journal *journal)
{
    if (!journal_is_full(journal))
        return;
    const Pulls pulls = pulls_now(trainer);
    const bool critic_only =
        trainer->stage->warms_up && journal->lessons < WARM_UP_LESSONS && share_done(trainer) < 0.5;
    const Network *network = &journal->pupil->bot.network;
    journal_learn(journal, &pulls, critic_only, &trainer->dice);
    journal_clear(journal);
    if (trainer->stage->averages)
        network->kernels->blend(trainer->means[journal - trainer->journals].layers[0],
                                network->layers[0], 1.0F / (float)journal->lessons, network->size);
}

static double standing_of(World *world, Actor *actor)
{
    const Expr *wants = &actor->character->training.wants;
    const double lead = team_lead(world, actor->team);
    if (!expr_given(wants))
        return lead;
    Scope scope;
    scope_init(&scope, world, actor, actor_target(world, actor));
    return lead + number_clamp(scope_number(&scope, wants), -1e4, 1e4);
}

static void close_choice(Seat *seat, const World *world, int32_t open, double standing,
                         double prize, int32_t next)
{
    const double seconds = (world->tick - seat->tick) * world->traits->tick_seconds;
    const float discount = net_exp((float)(-seconds / HORIZON));
    if (open != NONE)
        journal_close(seat->journal, open,
                      (float)(REWARD_SCALE * (standing - seat->standing + discount * prize)),
                      discount, next);
    seat->tick = world->tick;
    seat->standing = standing;
}

static void note_choice(void *context, World *world, Actor *actor, const Thought *thought)
{
    Ring *ring = context;
    Seat *seat = actor->index < world->match->actors.count ? &ring->seats[actor->index] : NULL;
    if (!seat || !seat->journal)
        return;
    const int32_t last = seat->open;
    const double standing = standing_of(world, actor);
    journal_open(seat->journal, world, thought, &seat->open);
    close_choice(seat, world, last, standing, 0, seat->open);
    ring->trainer->stage->decided++;
    learn_if_full(ring->trainer, seat->journal);
}

/* A fight that runs out of time with no winner costs both sides, or the cautious would never meet.
 */
static double prize_for(const TrainingStage *stage, const World *world, int32_t team)
{
    const double stake = recipes[stage->course].stake;
    if (world->match->fighting_teams < 2)
        return 0;
    if (world->fight.winner == NONE)
        return world->fight.elimination ? 0 : -recipes[stage->course].stall_cost;
    return world->fight.winner == team ? stake : -stake;
}

static void begin_fight(Trainer *trainer, Ring *ring)
{
    const Recipe *recipe = &recipes[trainer->stage->course];
    const bool varies = dice_share(&trainer->dice) < recipe->varied_starts;
    ring->roster.match.duration = trainer->stage->match->duration;
    start_fight_anew(ring->world, &ring->roster, varies, &trainer->dice);
    /* Where the lead wins on time, the side that trails has its own reason to fight. */
    const bool may_stall = trainer->stage->course == COURSE_BEST_REPLY ||
                           ring->world->pack->rules.timeout == TIMEOUT_DRAW;
    ring->cuts_lull = may_stall && dice_share(&trainer->dice) < CUT_LULLS;
    ring->harm = ring->calm_since = 0;
}

/* A time-out beyond the horizon costs nothing, so a bot that still loses would learn to run away.
 * After a lull the time runs out at once, and the fight's own rules say who has won. */
static void cut_lull(Ring *ring)
{
    World *world = ring->world;
    Match *match = &ring->roster.match;
    const bool all_learn = ring->trainer->stage->course == COURSE_SELF_PLAY;
    Amount harm = 0;
    FOR_ACTORS (world, actor)
        harm += all_learn || actor->team == ring->trainer->team ? actor->combat.damage_dealt : 0;
    if (harm != ring->harm)
        ring->calm_since = world_ticks(world);
    ring->harm = harm;
    if (world_over(world) || match->fighting_teams < 2 ||
        world_ticks(world) - ring->calm_since <
            fmax(HORIZON * world->pack->tick_rate, LULL_SHARE * match->duration))
        return;
    match->duration = world_ticks(world) + 1;
    world_run(world, TICK_NEVER);
}

static void end_fight(Trainer *trainer, Ring *ring)
{
    World *world = ring->world;
    for (int32_t i = 0; i < world->match->actors.count; i++) {
        Seat *seat = &ring->seats[i];
        Actor *actor = actor_at(world, i);
        if (!seat->journal)
            continue;
        close_choice(seat, world, seat->open, standing_of(world, actor),
                     prize_for(trainer->stage, world, actor->team), NONE);
        seat->open = NONE;
        learn_if_full(trainer, seat->journal);
    }
    trainer->stage->fights++;
}

static Journal *journal_of(const Trainer *trainer, int32_t actor)
{
    const TrainingStage *stage = trainer->stage;
    for (int32_t i = 0; i < stage->pupils.count; i++)
        if (stage->bots[actor] == &stage->pupils.items[i].bot)
            return &trainer->journals[i];
    return NULL;
}

static bool open_ring(Trainer *trainer, Ring *ring, const Roster *roster, Region *region)
{
    const Match *match = trainer->stage->match;
    *ring = (Ring){trainer, .coach = {.note = note_choice, .context = ring},
                   .seats = REGION_NEW(region, Seat, (size_t)match->actors.count)};
    if (!roster_copy(&ring->roster, roster, region) ||
        !(ring->world = world_create(&ring->roster.match, 0)))
        return false;
    ring->world->coach = &ring->coach;
    for (int32_t i = 0; i < match->actors.count; i++)
        ring->seats[i] = (Seat){journal_of(trainer, i), .open = NONE};
    begin_fight(trainer, ring);
    return true;
}

static bool open_trainer(Trainer *trainer, Region *region)
{
    const TrainingStage *stage = trainer->stage;
    Roster *roster = REGION_NEW(region, Roster, 1);
    trainer->journals = REGION_NEW(region, Journal, (size_t)stage->pupils.count);
    trainer->means = REGION_NEW(region, Network, (size_t)stage->pupils.count);
    trainer->rings.items = REGION_NEW(region, Ring, FIGHTS_AT_ONCE_MAX);
    if (region->exhausted || !roster_create(roster, stage->match, stage->bots, region))
        return false;
    int32_t learners = 0;
    for (int32_t i = 0; i < stage->match->actors.count; i++) {
        if (!journal_of(trainer, i))
            continue;
        const Tick every = roster->match.actors.items[i].player.think_every;
        learners++;
        trainer->team = stage->match->actors.items[i].team;
        trainer->thoughts_a_tick += 1.0 / every;
        trainer->turn = tick_max(trainer->turn, tick_min(every, PACK_TICKS_MAX) * THOUGHTS_A_TURN);
    }
    assert(learners > 0);
    const int32_t crowd = stage->match->actors.count / 4;
    const int32_t rings = (int32_t)number_clamp(
        (double)LEARNERS_AT_ONCE / (learners > crowd ? learners : crowd), 1, FIGHTS_AT_ONCE_MAX);
    for (int32_t i = 0; i < stage->pupils.count; i++)
        if (!journal_create(&trainer->journals[i], &stage->pupils.items[i], rings * learners,
                            region) ||
            !network_clone(&trainer->means[i], &stage->pupils.items[i].bot.network, region))
            return false;
    while (trainer->rings.count < rings)
        if (!open_ring(trainer, &trainer->rings.items[trainer->rings.count++], roster, region))
            return false;
    return true;
}

/* The fights take turns, so that one lesson has moments from many. */
static bool train(Trainer *trainer)
{
    assert(trainer->rings.count > 0);
    for (int32_t turn = 0; share_done(trainer) < 1; turn = (turn + 1) % trainer->rings.count) {
        Ring *ring = &trainer->rings.items[turn];
        const Tick before = world_ticks(ring->world);
        if (trainer->stage->begins_turn)
            trainer->stage->begins_turn();
        world_run(ring->world, before + trainer->turn);
        if (ring->cuts_lull && !world_abandoned(ring->world))
            cut_lull(ring);
        if (world_abandoned(ring->world))
            return false;
        trainer->thoughts += (world_ticks(ring->world) - before) * trainer->thoughts_a_tick;
        if (world_over(ring->world)) {
            end_fight(trainer, ring);
            begin_fight(trainer, ring);
        }
    }
    return true;
}

bool stage_train(TrainingStage *stage, Region *region)
{
    Trainer trainer = {stage, .dice = {stage->seed}};
    stage->decided = stage->fights = 0;
    const bool trained = open_trainer(&trainer, region) && train(&trainer);
    for (int32_t i = 0; i < trainer.rings.count; i++)
        world_free(trainer.rings.items[i].world);
    for (int32_t i = 0; trained && stage->averages && i < stage->pupils.count; i++)
        memcpy(stage->pupils.items[i].bot.network.layers[0], trainer.means[i].layers[0],
               trainer.means[i].size * sizeof(float));
    return trained;
}
