/* Every set of kernels gives the same bits, and descent follows the true gradient. */
#include "core/base/hash.h"
#include "core/net/descent.h"
#include "tests/support/test.h"

#include <math.h>

enum { INPUTS = 50, OUTPUTS = 37, ROWS = 21, SIGNALS = 9 };

typedef struct Exercise {
    Region region;
    Network network;
    Descent descent;
    Signal signals[ROWS][SIGNALS];
    SignalRow rows[ROWS];
} Exercise;

static float goal_of(int32_t row, int32_t output)
{
    return (float)((row + output) % 3) - 1;
}

static void begin(Exercise *exercise, const Kernels *kernels)
{
    *exercise = (Exercise){0};
    assert_true(network_create(&exercise->network, INPUTS, OUTPUTS, &exercise->region));
    exercise->network.kernels = kernels;
    network_randomise(&exercise->network, 1);
    assert_true(descent_create(&exercise->descent, &exercise->network, &exercise->region));
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t i = 0; i < SIGNALS; i++)
            exercise->signals[row][i] =
                (Signal){(row * 7 + i * 5) % INPUTS,
                         (float)hash_share(hash_scramble((uint64_t)row * 99 + (uint64_t)i)) - 0.3F};
        exercise->rows[row] = (SignalRow){exercise->signals[row], SIGNALS};
    }
}

/* Half the sum of the squared errors. It leaves its slopes in the descent. */
static double loss_of(Exercise *exercise)
{
    Descent *descent = &exercise->descent;
    double loss = 0;
    descent_forward(descent, &exercise->network, exercise->rows, ROWS);
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t output = 0; output < OUTPUTS; output++) {
            const int32_t place = row * exercise->network.columns + output;
            const float error = descent->activity.outputs[place] - goal_of(row, output);
            descent->slopes.outputs[place] = error;
            loss += (double)error * error / 2;
        }
    return loss;
}

static void train(Exercise *exercise, int steps)
{
    for (int step = 0; step < steps; step++) {
        loss_of(exercise);
        descent_backward(&exercise->descent, exercise->rows, ROWS);
        descent_step(&exercise->descent, 0.01F);
    }
}

static void all_kernels_give_the_same_bits(void **state)
{
    (void)state;
    int32_t count = 0;
    while (kernels_available(count))
        count++;
    assert_string_equal(kernels_available(count - 1)->name, "portable");
    Exercise plain, other;
    begin(&plain, kernels_available(count - 1));
    const double before = loss_of(&plain);
    train(&plain, 80);
    assert_true(loss_of(&plain) < before / 10);
    for (int32_t rank = 0; rank < count - 1; rank++) {
        begin(&other, kernels_available(rank));
        train(&other, 80);
        assert_memory_equal(other.network.layers[0], plain.network.layers[0],
                            plain.network.size * sizeof(float));
        region_free(&other.region);
    }
    region_free(&plain.region);
}

static void the_gradient_is_the_slope_of_the_loss(void **state)
{
    (void)state;
    Exercise exercise;
    begin(&exercise, kernels_available(0));
    train(&exercise, 15);
    loss_of(&exercise);
    descent_backward(&exercise.descent, exercise.rows, ROWS);
    double along = 0, expected = 0, found = 0;
    for (size_t i = 0; i < exercise.network.size; i += 23) {
        float *weight = &exercise.network.layers[0][i];
        const float kept = *weight, nudge = 1e-3F;
        *weight = kept + nudge;
        const double above = loss_of(&exercise);
        *weight = kept - nudge;
        const double slope = (above - loss_of(&exercise)) / (2 * nudge);
        const double gradient = exercise.descent.gradient.layers[0][i];
        *weight = kept;
        along += slope * gradient;
        expected += slope * slope;
        found += gradient * gradient;
    }
    /* A nudge can cross a rectifier's bend, so the two are compared as wholes. */
    assert_true(expected > 1);
    assert_true(along / sqrt(expected * found) > 0.999 && fabs(found / expected - 1) < 0.02);
    region_free(&exercise.region);
}

static void a_stored_weight_is_the_nearest_2048th(void **state)
{
    (void)state;
    Exercise exercise, loaded;
    begin(&exercise, kernels_available(0));
    begin(&loaded, kernels_available(0));
    train(&exercise, 5);
    for (size_t i = 0; i < network_stored_count(INPUTS, OUTPUTS); i++)
        network_load_weight(&loaded.network, i, network_stored_weight(&exercise.network, i));
    for (size_t i = 0; i < exercise.network.size; i++)
        assert_true(fabsf(loaded.network.layers[0][i] - exercise.network.layers[0][i]) <=
                    0.5 / 2048);
    exercise.network.layers[0][0] = -100;
    assert_int_equal(network_stored_weight(&exercise.network, 0), -INT16_MAX);
    region_free(&exercise.region);
    region_free(&loaded.region);
}

static void the_exponential_has_five_digits(void **state)
{
    (void)state;
    for (int tenths = -399; tenths < 400; tenths += 3)
        assert_true(fabs(net_exp((float)tenths / 10) / exp((double)((float)tenths / 10)) - 1) <
                    1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_kernels_give_the_same_bits),
        cmocka_unit_test(the_gradient_is_the_slope_of_the_loss),
        cmocka_unit_test(a_stored_weight_is_the_nearest_2048th),
        cmocka_unit_test(the_exponential_has_five_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
