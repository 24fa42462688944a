#include "core/net/descent.h"

#include "core/base/hash.h"

#include <assert.h>
#include <math.h>

#define MEAN_DECAY 0.9F
#define SQUARE_DECAY 0.995F

static int32_t columns_of(const Network *network, int32_t layer)
{
    return layer == NET_LAYERS - 1 ? network->columns : NET_WIDTH;
}

void network_randomise(Network *network, uint64_t seed)
{
    /* These keep the activity's size from layer to layer, for some dozens of inputs at a time. */
    static const double reaches[NET_LAYERS] = {0.3, 0.25, 0.005};
    for (int32_t layer = 0; layer < NET_LAYERS; layer++)
        for (float *weight = network->layers[layer]; weight < network_biases(network, layer);
             weight++) {
            seed += HASH_GOLDEN;
            *weight = (float)((2 * hash_share(hash_scramble(seed)) - 1) * reaches[layer]);
        }
}

static void turn_layers(Descent *descent)
{
    const Network *network = descent->network;
    for (int32_t layer = 1; layer < NET_LAYERS; layer++) {
        const size_t columns = (size_t)columns_of(network, layer);
        const size_t used = layer == NET_LAYERS - 1 ? (size_t)network->outputs : columns;
        const float *weights = network->layers[layer];
        float *turned = descent->turned[layer];
        for (size_t column = 0; column < used; column++)
            for (size_t row = 0; row < NET_WIDTH; row++)
                turned[column * NET_WIDTH + row] = weights[row * columns + column];
    }
}

static Activity activity_take(const Network *network, Region *region)
{
    const size_t rows = DESCENT_ROWS;
    return (Activity){
        {floats_take(region, rows * NET_WIDTH), floats_take(region, rows * NET_WIDTH)},
        floats_take(region, rows * (size_t)network->columns)};
}

bool descent_create(Descent *descent, Network *network, Region *region)
{
    *descent = (Descent){.network = network,
                         .mean = floats_take(region, network->size),
                         .square = floats_take(region, network->size),
                         .mean_left = 1,
                         .square_left = 1,
                         .activity = activity_take(network, region),
                         .slopes = activity_take(network, region)};
    for (int32_t layer = 1; layer < NET_LAYERS; layer++)
        descent->turned[layer] =
            floats_take(region, (size_t)columns_of(network, layer) * NET_WIDTH);
    if (!network_create(&descent->gradient, network->inputs, network->outputs, region) ||
        region->exhausted)
        return false;
    turn_layers(descent);
    return true;
}

void descent_forward(Descent *descent, const Network *network, const SignalRow *rows, int32_t count)
{
    assert(count <= DESCENT_ROWS && network->size == descent->network->size);
    for (int32_t row = 0; row < count; row++)
        network_feed(network, &descent->activity, row, rows[row].signals, rows[row].count);
    network_run(network, &descent->activity, count);
}

static void add_bias_slopes(Descent *descent, int32_t layer, const float *slopes, int32_t count)
{
    static const float one = 1;
    float *biases = network_biases(&descent->gradient, layer);
    descent->network->kernels->multiply(
        &(MatrixProduct){biases, biases, &one, slopes, .rows = 1, .depth = count,
                         .columns = columns_of(descent->network, layer)});
}

void descent_backward(Descent *descent, const SignalRow *rows, int32_t count)
{
    static const float zeros[NET_WIDTH];
    const Network *network = descent->network;
    const Kernels *kernels = network->kernels;
    const float *slopes = descent->slopes.outputs;
    for (int32_t layer = NET_LAYERS - 1; layer > 0; layer--) {
        const int32_t columns = columns_of(network, layer);
        const float *inputs = descent->activity.hidden[layer - 1];
        float *gradient = descent->gradient.layers[layer];
        float *earlier = descent->slopes.hidden[layer - 1];
        kernels->multiply(&(MatrixProduct){
            gradient, gradient, inputs, slopes, .start_row = (size_t)columns, .left_row = 1,
            .left_step = NET_WIDTH, .rows = NET_WIDTH, .depth = count, .columns = columns});
        add_bias_slopes(descent, layer, slopes, count);
        kernels->multiply(&(MatrixProduct){
            earlier, zeros, slopes, descent->turned[layer], .left_row = (size_t)columns,
            .left_step = 1, .rows = count,
            .depth = layer == NET_LAYERS - 1 ? network->outputs : columns, .columns = NET_WIDTH});
        kernels->rectify_back(earlier, inputs, (size_t)count * NET_WIDTH);
        slopes = earlier;
    }
    add_bias_slopes(descent, 0, slopes, count);
    for (int32_t row = 0; row < count; row++)
        kernels->scatter(descent->gradient.layers[0], slopes + (size_t)row * NET_WIDTH,
                         rows[row].signals, rows[row].count);
}

static float faded(float left, float decay)
{
    return left > 1e-9F ? left * decay : 0;
}

void descent_step(Descent *descent, float rate)
{
    Network *network = descent->network;
    descent->mean_left = faded(descent->mean_left, MEAN_DECAY);
    descent->square_left = faded(descent->square_left, SQUARE_DECAY);
    /* The first steps know little of the gradient's size, so they are kept short. */
    const float trust = 1 - descent->mean_left;
    network->kernels->adam(&(AdamStep){
        network->layers[0], descent->gradient.layers[0], descent->mean, descent->square,
        network->size, rate * sqrtf(1 - descent->square_left) * trust, MEAN_DECAY, SQUARE_DECAY});
    turn_layers(descent);
}
