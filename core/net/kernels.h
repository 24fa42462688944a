/* The dense arithmetic of bots and their training.
 *
 * Each set of kernels gives the same bits. A vector runs across outputs, so every output has its
 * terms added one by one, in the same order, at any width. Nothing uses a fused multiply-add. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    NET_WIDTH = 64, /* The units of a hidden layer. */
    NET_BLOCK = 32, /* A kernel's counts of columns and of numbers are multiples of this. */
};

/* An input that is not 0. */
typedef struct Signal {
    int32_t input;
    float value;
} Signal;

/* out[r][c] = start[r * start_row + c] + the sum over k of left(r, k) * right[k][c], where
 * left(r, k) is left[r * left_row + k * left_step]. `start` may be `out`. */
typedef struct MatrixProduct {
    float *out;
    const float *start, *left, *right;
    size_t start_row, left_row, left_step;
    int32_t rows, depth, columns;
} MatrixProduct;

/* One step of Adam. It leaves the gradient at 0. */
typedef struct AdamStep {
    float *weights, *gradient, *mean, *square;
    size_t count;
    float rate, mean_decay, square_decay;
} AdamStep;

typedef struct Kernels {
    const char *name;
    void (*multiply)(const MatrixProduct *product);
    /* Adds to `start` each signal's row of NET_WIDTH weights, times its value. */
    void (*gather)(float *out, const float *start, const float *rows, const Signal *signals,
                   int32_t count);
    /* Adds `row` times each signal's value to that signal's row. */
    void (*scatter)(float *rows, const float *row, const Signal *signals, int32_t count);
    /* A leaky rectifier, and its slope at its own results. */
    void (*rectify)(float *values, size_t count);
    void (*rectify_back)(float *gradient, const float *rectified, size_t count);
    /* Moves each value toward its goal by a share of the gap. */
    void (*blend)(float *values, const float *goals, float share, size_t count);
    void (*adam)(const AdamStep *step);
} Kernels;

/* The kernels that this processor can run, from the fastest. The last is plain C, and null follows
 * it. */
const Kernels *kernels_available(int32_t rank);
