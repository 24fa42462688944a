/* A small network: sparse inputs, two hidden layers of NET_WIDTH units, and plain outputs. */
#pragma once

#include "core/base/region.h"
#include "core/net/kernels.h"

enum { NET_LAYERS = 3 };

/* A layer has a row of weights for each of its inputs, and then a row of biases. The last layer's
 * rows are `columns` long, which is `outputs` rounded up to a block. */
typedef struct Network {
    const Kernels *kernels;
    int32_t inputs, outputs, columns;
    float *layers[NET_LAYERS]; /* One after another, `size` numbers in all. */
    size_t size;
} Network;

/* Zeroed floats at the start of a cache line, or null when memory has run out. */
float *floats_take(Region *region, size_t count);

/* Its weights are 0, and its kernels the fastest. False when memory has run out. */
bool network_create(Network *network, int32_t inputs, int32_t outputs, Region *region);
bool network_clone(Network *network, const Network *model, Region *region);

static inline float *network_biases(const Network *network, int32_t layer)
{
    const size_t rows = layer == 0 ? (size_t)network->inputs : NET_WIDTH;
    return network->layers[layer] +
           rows * (layer == NET_LAYERS - 1 ? (size_t)network->columns : NET_WIDTH);
}

/* Room for what some rows of inputs lead to. */
typedef struct Activity {
    float *hidden[NET_LAYERS - 1]; /* NET_WIDTH for each row. */
    float *outputs;                /* `columns` for each row. */
} Activity;

/* Gives each row its inputs, and then works out all the rows together. */
void network_feed(const Network *network, const Activity *activity, int32_t row,
                  const Signal *signals, int32_t count);
void network_run(const Network *network, const Activity *activity, int32_t rows);

/* A stored weight is a whole number of 2048ths. A network is stored as each input's NET_WIDTH
 * weights, the first layer's biases, the second layer with its biases, and for each output its
 * NET_WIDTH weights and its bias. */
size_t network_stored_count(int32_t inputs, int32_t outputs);
int16_t network_stored_weight(const Network *network, size_t place);
void network_load_weight(Network *network, size_t place, int16_t weight);

/* The core's own e^x, to about six digits, since libm's differs between platforms. */
float net_exp(float power);
