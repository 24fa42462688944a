/* The kernels, written once for any width. A file that includes this first defines:
 *
 *     Lanes        the type of a vector of floats, which may be `float`
 *     KERNEL       the attributes of a function that uses it
 *     BLOCK_ROWS   how many rows of NET_BLOCK sums fit in the registers
 *     lanes_root, lanes_larger and lanes_if_positive
 *
 * It then has KERNEL_TABLE, for the members of its Kernels. */
#pragma once

#include "core/net/kernels.h"

#include <assert.h>

#define UNROLLED _Pragma("GCC unroll 32")
#define LEAK 0.0625F
/* Adam's sums never fall below this, because some processors are slow on subnormal numbers. */
#define ADAM_FLOOR 1e-18F

enum {
    LANE_BYTES = sizeof(float),
    LANES = sizeof(Lanes) / LANE_BYTES,
    BLOCK_VECTORS = NET_BLOCK / LANES
};

KERNEL __attribute__((always_inline)) static inline void
multiply_block(const MatrixProduct *product, size_t row, size_t column, const size_t rows)
{
    const size_t columns = (size_t)product->columns, left_row = product->left_row;
    const size_t left_step = product->left_step;
    const float *left = product->left + row * left_row, *right = product->right + column;
    Lanes sums[BLOCK_ROWS][BLOCK_VECTORS];
    UNROLLED
    for (size_t r = 0; r < rows; r++) {
        const Lanes *start =
            (const Lanes *)(product->start + (row + r) * product->start_row + column);
        UNROLLED
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            sums[r][v] = start[v];
    }
    for (int32_t k = product->depth; k > 0; k--, left += left_step, right += columns) {
        UNROLLED
        for (size_t r = 0; r < rows; r++) {
            const float factor = left[r * left_row];
            UNROLLED
            for (size_t v = 0; v < BLOCK_VECTORS; v++)
                sums[r][v] += ((const Lanes *)right)[v] * factor;
        }
    }
    UNROLLED
    for (size_t r = 0; r < rows; r++) {
        Lanes *out = (Lanes *)(product->out + (row + r) * columns + column);
        UNROLLED
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            out[v] = sums[r][v];
    }
}

KERNEL static void multiply(const MatrixProduct *product)
{
    assert(product->columns % NET_BLOCK == 0);
    const size_t rows = (size_t)product->rows;
    for (size_t column = 0; column < (size_t)product->columns; column += NET_BLOCK) {
        size_t row = 0;
        for (; row + BLOCK_ROWS <= rows; row += BLOCK_ROWS)
            multiply_block(product, row, column, BLOCK_ROWS);
        for (; row < rows; row++)
            multiply_block(product, row, column, 1);
    }
}

KERNEL static void gather(float *out, const float *start, const float *rows, const Signal *signals,
                          int32_t count)
{
    for (size_t column = 0; column < NET_WIDTH; column += NET_BLOCK) {
        Lanes sums[BLOCK_VECTORS];
        UNROLLED
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            sums[v] = ((const Lanes *)(start + column))[v];
        for (const Signal *signal = signals; signal < signals + count; signal++) {
            const Lanes *row = (const Lanes *)(rows + (size_t)signal->input * NET_WIDTH + column);
            UNROLLED
            for (size_t v = 0; v < BLOCK_VECTORS; v++)
                sums[v] += row[v] * signal->value;
        }
        UNROLLED
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            ((Lanes *)(out + column))[v] = sums[v];
    }
}

KERNEL static void scatter(float *rows, const float *row, const Signal *signals, int32_t count)
{
    for (size_t column = 0; column < NET_WIDTH; column += NET_BLOCK) {
        Lanes terms[BLOCK_VECTORS];
        UNROLLED
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            terms[v] = ((const Lanes *)(row + column))[v];
        for (const Signal *signal = signals; signal < signals + count; signal++) {
            Lanes *sums = (Lanes *)(rows + (size_t)signal->input * NET_WIDTH + column);
            const float value = signal->value;
            UNROLLED
            for (size_t v = 0; v < BLOCK_VECTORS; v++)
                sums[v] += terms[v] * value;
        }
    }
}

KERNEL static void rectify(float *values, size_t count)
{
    for (Lanes *value = (Lanes *)values; value < (Lanes *)(values + count); value++)
        *value = lanes_larger(*value, *value * LEAK);
}

KERNEL static void rectify_back(float *gradient, const float *rectified, size_t count)
{
    Lanes *slopes = (Lanes *)gradient;
    for (size_t i = 0; i < count / LANES; i++)
        slopes[i] = lanes_if_positive(((const Lanes *)rectified)[i], slopes[i], slopes[i] * LEAK);
}

KERNEL static void blend(float *values, const float *goals, float share, size_t count)
{
    Lanes *value = (Lanes *)values;
    for (size_t i = 0; i < count / LANES; i++)
        value[i] += (((const Lanes *)goals)[i] - value[i]) * share;
}

KERNEL static void adam(const AdamStep *step)
{
    const AdamStep at = *step;
    Lanes *weights = (Lanes *)at.weights, *gradient = (Lanes *)at.gradient;
    Lanes *mean = (Lanes *)at.mean, *square = (Lanes *)at.square;
    for (size_t i = 0; i < at.count / LANES; i++) {
        const Lanes slope = gradient[i];
        const Lanes pull = mean[i] * at.mean_decay + (slope * (1 - at.mean_decay) + ADAM_FLOOR);
        const Lanes size =
            square[i] * at.square_decay + (slope * slope * (1 - at.square_decay) + ADAM_FLOOR);
        weights[i] -= pull * at.rate / lanes_root(size);
        mean[i] = pull;
        square[i] = size;
        gradient[i] = (Lanes){0};
    }
}

#define KERNEL_TABLE multiply, gather, scatter, rectify, rectify_back, blend, adam
