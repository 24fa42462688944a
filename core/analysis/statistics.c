#include "core/analysis/statistics.h"

#include <math.h>

#define Z_95 1.959963984540054

Rate rate_of(int64_t successes, int64_t runs)
{
    const double n = (double)runs;
    const double mean = (double)successes / n;
    const double pull = Z_95 * Z_95 / n;
    const double middle = (mean + pull / 2) / (1 + pull);
    const double reach = Z_95 * sqrt(mean * (1 - mean) / n + pull / (4 * n)) / (1 + pull);
    return (Rate){mean, successes == 0 ? 0 : middle - reach,
                  successes == runs ? 1 : middle + reach};
}

/* The variance of gained - lost that is likeliest if the true difference is `difference`. */
static double variance_at(double difference, double gained, double lost, double n)
{
    const double linear = (2 * n - gained + lost) * difference - gained - lost;
    const double constant = -lost * difference * (1 - difference);
    const double chance_of_loss =
        (sqrt(fmax(0, linear * linear - 8 * n * constant)) - linear) / (4 * n);
    return n * (2 * chance_of_loss + difference * (1 - difference));
}

static double upper_limit(double gained, double lost, double n)
{
    double inside = (gained - lost) / n;
    double outside = 1;
    for (int i = 0; i < 50; i++) {
        const double middle = (inside + outside) / 2;
        const double gap = gained - lost - n * middle;
        if (gap * gap <= Z_95 * Z_95 * variance_at(middle, gained, lost, n))
            inside = middle;
        else
            outside = middle;
    }
    return inside;
}

Rate rate_difference(int64_t gained, int64_t lost, int64_t runs)
{
    const double up = (double)gained;
    const double down = (double)lost;
    const double n = (double)runs;
    return (Rate){(up - down) / n, -upper_limit(down, up, n), upper_limit(up, down, n)};
}

double runs_for_error(double error)
{
    return ceil(Z_95 * Z_95 / (4 * error * error));
}
