/* Trains a network by gradient descent, with Adam. */
#pragma once

#include "core/net/network.h"

enum { DESCENT_ROWS = 64 }; /* So many rows' activity stays in the fastest cache. */

typedef struct Descent {
    Network *network;
    Network gradient;
    float *mean, *square;
    float mean_left, square_left; /* How much of those two is still their start, 0. */
    float *turned[NET_LAYERS];    /* The later layers, with rows for columns. */
    Activity activity, slopes;    /* For DESCENT_ROWS rows. */
} Descent;

typedef struct SignalRow {
    const Signal *signals;
    int32_t count;
} SignalRow;

/* Gives a network weights to start from. Its outputs are near 0. */
void network_randomise(Network *network, uint64_t seed);

/* False when memory has run out. */
bool descent_create(Descent *descent, Network *network, Region *region);

/* Runs a network of the descent's shape on up to DESCENT_ROWS rows, into its activity. */
void descent_forward(Descent *descent, const Network *network, const SignalRow *rows,
                     int32_t count);
/* Adds to the gradient, once the caller has put the loss's slopes in `slopes.outputs`. */
void descent_backward(Descent *descent, const SignalRow *rows, int32_t count);
/* Moves the weights against the gradient, and clears it. */
void descent_step(Descent *descent, float rate);
