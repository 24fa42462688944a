#include "core/net/network.h"

#include <assert.h>
#include <string.h>

#define STORED_ONE 2048.0F

enum { LINE_BYTES = 64 };

float *floats_take(Region *region, size_t count)
{
    char *room = region_take(region, count + LINE_BYTES / sizeof(float), sizeof(float));
    return room ? (float *)(room + -(uintptr_t)room % LINE_BYTES) : NULL;
}

static size_t hidden_size(int32_t inputs)
{
    return ((size_t)inputs + 1 + NET_WIDTH + 1) * NET_WIDTH;
}

bool network_create(Network *network, int32_t inputs, int32_t outputs, Region *region)
{
    assert(inputs >= 0 && outputs > 0);
    const int32_t columns = (outputs + NET_BLOCK - 1) / NET_BLOCK * NET_BLOCK;
    const size_t size = hidden_size(inputs) + (size_t)(NET_WIDTH + 1) * (size_t)columns;
    float *weights = floats_take(region, size);
    if (!weights)
        return false;
    *network = (Network){
        kernels_available(0),
        inputs,
        outputs,
        columns,
        {weights, weights + ((size_t)inputs + 1) * NET_WIDTH, weights + hidden_size(inputs)},
        size};
    return true;
}

bool network_clone(Network *network, const Network *model, Region *region)
{
    if (!network_create(network, model->inputs, model->outputs, region))
        return false;
    network->kernels = model->kernels;
    memcpy(network->layers[0], model->layers[0], model->size * sizeof(float));
    return true;
}

void network_feed(const Network *network, const Activity *activity, int32_t row,
                  const Signal *signals, int32_t count)
{
    network->kernels->gather(activity->hidden[0] + (size_t)row * NET_WIDTH,
                             network_biases(network, 0), network->layers[0], signals, count);
}

void network_run(const Network *network, const Activity *activity, int32_t rows)
{
    for (int32_t layer = 1; layer < NET_LAYERS; layer++) {
        const bool last = layer == NET_LAYERS - 1;
        network->kernels->rectify(activity->hidden[layer - 1], (size_t)rows * NET_WIDTH);
        network->kernels->multiply(
            &(MatrixProduct){.out = last ? activity->outputs : activity->hidden[layer],
                             .start = network_biases(network, layer),
                             .left = activity->hidden[layer - 1],
                             .right = network->layers[layer],
                             .left_row = NET_WIDTH,
                             .left_step = 1,
                             .rows = rows,
                             .depth = NET_WIDTH,
                             .columns = last ? network->columns : NET_WIDTH});
    }
}

size_t network_stored_count(int32_t inputs, int32_t outputs)
{
    return hidden_size(inputs) + (size_t)(NET_WIDTH + 1) * (size_t)outputs;
}

static float *weight_at(const Network *network, size_t stored)
{
    const size_t hidden = hidden_size(network->inputs);
    if (stored < hidden)
        return &network->layers[0][stored];
    const size_t output = (stored - hidden) / (NET_WIDTH + 1);
    const size_t unit = (stored - hidden) % (NET_WIDTH + 1);
    return &network->layers[NET_LAYERS - 1][unit * (size_t)network->columns + output];
}

int16_t network_stored_weight(const Network *network, size_t place)
{
    const float scaled = *weight_at(network, place) * STORED_ONE;
    const float size = scaled < 0 ? -scaled : scaled;
    const int32_t whole = size < INT16_MAX ? (int32_t)(size + 0.5F) : INT16_MAX;
    return (int16_t)(scaled < 0 ? -whole : whole);
}

void network_load_weight(Network *network, size_t place, int16_t weight)
{
    *weight_at(network, place) = (float)weight / STORED_ONE;
}

/* e^x is 2^n times e^r, where r is within half of ln 2. */
float net_exp(float power)
{
    enum { REACH = 40, EXPONENT_BIAS = 127, FRACTION_BITS = 23 };
    const float x = power > REACH ? REACH : power > -REACH ? power : -REACH;
    const int32_t biased = (int32_t)(x * 1.44269504F + (EXPONENT_BIAS + 0.5F));
    const float r = x - (float)(biased - EXPONENT_BIAS) * 0.693147181F;
    const uint32_t bits = (uint32_t)biased << FRACTION_BITS;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    const float square = r * r;
    return scale * ((1 + r) +
                    square * ((0.5F + r * (1.0F / 6)) + square * ((1.0F / 24) + r * (1.0F / 120))));
}
