/* Turns a journal's experiences into better weights. */
#include "core/learn/pupil.h"

#include <string.h>

#define TRACE_DECAY 0.85F /* How far an advantage looks past the critic's next judgement. */
#define CLIP 0.2F    /* A choice's odds are not pushed further than this from what they were. */
#define RATIO_MOST 3 /* A stale choice whose odds have grown more would weigh too much. */
#define MAGNET_SHARE 0.005F /* The magnet follows the bot by this much in each lesson. */

enum { EPOCHS = 2, STEPS_AN_EPOCH = 2 };

/* Some experiences that go through a network together. */
typedef struct ExperienceRows {
    Experience *experiences[DESCENT_ROWS];
    SignalRow seen[DESCENT_ROWS], whole[DESCENT_ROWS];
    int32_t count;
} ExperienceRows;

static void take_rows(const Journal *journal, int32_t first, int32_t end, ExperienceRows *rows)
{
    rows->count = end - first < DESCENT_ROWS ? end - first : DESCENT_ROWS;
    for (int32_t i = 0; i < rows->count; i++) {
        Experience *experience = &journal->experiences[journal->order[first + i]];
        const Signal *signals = journal->signals + experience->signals;
        rows->experiences[i] = experience;
        rows->seen[i] = (SignalRow){signals, experience->seen_count};
        rows->whole[i] = (SignalRow){signals, experience->signal_count};
    }
}

static float *row_of(float *outputs, const Descent *descent, int32_t row)
{
    return outputs + (size_t)row * (size_t)descent->network->columns;
}

static void judge(Journal *journal, const Pulls *pulls)
{
    for (int32_t i = 0; i < journal->count; i++)
        journal->order[i] = i;
    ExperienceRows rows;
    for (int32_t first = 0; first < journal->count; first += DESCENT_ROWS) {
        take_rows(journal, first, journal->count, &rows);
        descent_forward(&journal->critic, &journal->pupil->critic, rows.whole, rows.count);
        for (int32_t i = 0; i < rows.count; i++)
            rows.experiences[i]->value =
                *row_of(journal->critic.activity.outputs, &journal->critic, i);
        if (pulls->magnet == 0)
            continue;
        descent_forward(&journal->actor, &journal->magnet, rows.seen, rows.count);
        for (int32_t i = 0; i < rows.count; i++) {
            const float *outputs = row_of(journal->actor.activity.outputs, &journal->actor, i);
            const size_t options = rows.experiences[i]->options;
            for (size_t k = options; k < options + (size_t)rows.experiences[i]->option_count; k++)
                journal->magnet_outputs[k] = outputs[journal->options[k]];
        }
    }
}

/* Each `value` becomes the critic's goal, and the advantages get a mean of 0 and a spread of 1.
 * `order` lists the closed experiences. */
static void find_advantages(Journal *journal)
{
    Experience *const experiences = journal->experiences;
    double sum = 0, squares = 0;
    int32_t count = 0;
    for (int32_t i = journal->count - 1; i >= 0; i--) {
        Experience *own = &experiences[i];
        own->advantage = 0;
        if (own->owner)
            continue;
        const Experience *next = own->next == NONE ? NULL : &experiences[own->next];
        own->advantage = own->reward - own->value +
                         (next ? own->discount * (next->value + TRACE_DECAY * next->advantage) : 0);
        sum += own->advantage;
        squares += (double)own->advantage * own->advantage;
        journal->order[count++] = i;
    }
    const double mean = sum / count;
    const double spread = sqrt(fmax(squares / count - mean * mean, 0)) + 1e-3;
    for (int32_t i = 0; i < count; i++) {
        Experience *own = &experiences[journal->order[i]];
        own->value += own->advantage;
        own->advantage = (float)((own->advantage - mean) / spread);
    }
}

/* The slopes of one experience's loss in the network's outputs. Each pull toward other odds is a
 * Kullback-Leibler divergence, whose slope needs only the difference of the two sets of outputs. */
static void find_slopes(const Journal *journal, const Experience *experience, const Pulls *pulls,
                        const float *outputs, float *slopes)
{
    const uint8_t *options = journal->options + experience->options;
    const float *magnet = journal->magnet_outputs + experience->options;
    const int32_t count = experience->option_count;
    float odds[BOT_ACTIONS_MAX], gaps[BOT_ACTIONS_MAX], mean_gap = 0;
    options_weigh(outputs, options, count, odds);
    for (int32_t i = 0; i < count; i++) {
        const float output = outputs[options[i]];
        gaps[i] = pulls->entropy * output + pulls->magnet * (output - magnet[i]);
        mean_gap += odds[i] * gaps[i];
    }
    const float ratio = odds[experience->chosen] / experience->chance;
    const bool clipped =
        experience->advantage > 0 ? ratio > 1 + CLIP : ratio < 1 - CLIP || ratio > RATIO_MOST;
    const float gain = clipped ? 0 : experience->advantage * ratio;
    const float even = pulls->floor / (float)count;
    for (int32_t i = 0; i < count; i++)
        slopes[options[i]] = odds[i] * (gain + gaps[i] - mean_gap + pulls->floor) - even;
    slopes[options[experience->chosen]] -= gain;
}

static void add_actor_gradient(Journal *journal, const ExperienceRows *rows, const Pulls *pulls)
{
    Descent *descent = &journal->actor;
    descent_forward(descent, descent->network, rows->seen, rows->count);
    memset(descent->slopes.outputs, 0,
           (size_t)rows->count * (size_t)descent->network->columns * sizeof(float));
    for (int32_t i = 0; i < rows->count; i++)
        find_slopes(journal, rows->experiences[i], pulls,
                    row_of(descent->activity.outputs, descent, i),
                    row_of(descent->slopes.outputs, descent, i));
    descent_backward(descent, rows->seen, rows->count);
}

static void add_critic_gradient(Journal *journal, const ExperienceRows *rows)
{
    Descent *descent = &journal->critic;
    descent_forward(descent, descent->network, rows->whole, rows->count);
    for (int32_t i = 0; i < rows->count; i++)
        *row_of(descent->slopes.outputs, descent, i) =
            *row_of(descent->activity.outputs, descent, i) - rows->experiences[i]->value;
    descent_backward(descent, rows->whole, rows->count);
}

static void shuffle(int32_t *order, int32_t count, Dice *dice)
{
    for (int32_t i = count - 1; i > 0; i--) {
        const int32_t other = (int32_t)(dice_share(dice) * (i + 1)), kept = order[i];
        order[i] = order[other];
        order[other] = kept;
    }
}

void journal_learn(Journal *journal, const Pulls *pulls, bool critic_only, Dice *dice)
{
    const int32_t count = journal->closed_count;
    assert(count > 0);
    judge(journal, pulls);
    find_advantages(journal);
    ExperienceRows rows;
    for (int32_t step = 0; step < EPOCHS * STEPS_AN_EPOCH; step++) {
        const int32_t part = step % STEPS_AN_EPOCH, end = count * (part + 1) / STEPS_AN_EPOCH;
        if (part == 0)
            shuffle(journal->order, count, dice);
        for (int32_t first = count * part / STEPS_AN_EPOCH; first < end; first += DESCENT_ROWS) {
            take_rows(journal, first, end, &rows);
            add_critic_gradient(journal, &rows);
            if (!critic_only)
                add_actor_gradient(journal, &rows, pulls);
        }
        descent_step(&journal->critic, pulls->rate);
        if (!critic_only)
            descent_step(&journal->actor, pulls->rate);
    }
    const Network *network = &journal->pupil->bot.network;
    network->kernels->blend(journal->magnet.layers[0], network->layers[0], MAGNET_SHARE,
                            network->size);
    journal->lessons++;
}
