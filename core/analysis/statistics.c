#include "core/analysis/statistics.h"

#include <math.h>

static double lower_limit(int64_t successes, int64_t runs)
{
    /* The Poisson means at which 1, 2 or 3 events or more have a chance of 5%. */
    static const double rare[] = {0, 0.0512933, 0.3553615, 0.8176914};
    const double n = (double)runs;
    const double mean = (double)successes / n;
    const double pull = Z_95 * Z_95 / n;
    const double reach = Z_95 * sqrt(mean * (1 - mean) / n + pull / (4 * n));
    const double wilson = (mean + pull / 2 - reach) / (1 + pull);
    return successes <= 3 ? fmax(0, fmin(wilson, rare[successes] / n)) : wilson;
}

Rate rate_of(int64_t successes, int64_t runs)
{
    return (Rate){(double)successes / (double)runs, lower_limit(successes, runs),
                  1 - lower_limit(runs - successes, runs)};
}

typedef struct ScoreFit {
    double mean, score;
} ScoreFit;

/* The likeliest true rates whose mean lies below the measured one, where `pull` is the Lagrange
 * multiplier of that mean. With `mirrored`, of failures. */
static ScoreFit fit_below(const Stratum *strata, int32_t count, bool mirrored, double pull)
{
    ScoreFit fit = {0};
    for (const Stratum *stratum = strata; stratum < strata + count; stratum++) {
        const double measured = mirrored ? 1 - stratum->rate : stratum->rate;
        const double own = pull / stratum->runs;
        const double likeliest =
            2 * measured / (1 + own + sqrt(fmax(0, (1 + own) * (1 + own) - 4 * own * measured)));
        fit.mean += likeliest / count;
        fit.score += pull * (measured - likeliest);
    }
    return fit;
}

static double lower_limit_of_strata(const Stratum *strata, int32_t count, bool mirrored)
{
    double inside = 1e-3, outside = 1e12;
    for (int i = 0; i < 50; i++) {
        const double middle = sqrt(inside * outside);
        if (fit_below(strata, count, mirrored, middle).score <= Z_95 * Z_95)
            inside = middle;
        else
            outside = middle;
    }
    return fit_below(strata, count, mirrored, inside).mean;
}

Rate rate_of_strata(const Stratum *strata, int32_t count)
{
    return (Rate){fit_below(strata, count, false, 0).mean,
                  lower_limit_of_strata(strata, count, false),
                  1 - lower_limit_of_strata(strata, count, true)};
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
