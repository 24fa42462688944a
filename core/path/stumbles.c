/* A leg that has failed twice is avoided. Once can be an accident, such as a blow. */
#include "core/path/finder.h"

#include <string.h>

/* In metres: how near the ends of two legs are if they are the same, and what a failure costs. */
#define SAME_END 0.1713
#define FAILURE_COST 31.3

enum { TIMES_MAX = 1000 };

static int32_t find_leg(const Stumbles *stumbles, Vec from, Vec to)
{
    int32_t i = 0;
    while (i < stumbles->count &&
           (vec_distance_squared(stumbles->legs[i].from, from) > SAME_END * SAME_END ||
            !level_within(stumbles->legs[i].to, to, SAME_END)))
        i++;
    return i;
}

void stumbles_add(Stumbles *stumbles, Vec from, Vec to)
{
    int32_t i = find_leg(stumbles, from, to);
    Stumble leg = i < stumbles->count ? stumbles->legs[i] : (Stumble){from, to, 0};
    leg.times += leg.times < TIMES_MAX;
    if (i == STUMBLES_MAX)
        i--;
    else if (i == stumbles->count)
        stumbles->count++;
    memmove(stumbles->legs + 1, stumbles->legs, (size_t)i * sizeof(Stumble));
    stumbles->legs[0] = leg;
}

double stumbles_cost(const Stumbles *stumbles, Vec from, Vec to)
{
    const int32_t i = find_leg(stumbles, from, to);
    return i < stumbles->count ? (stumbles->legs[i].times - 1) * FAILURE_COST : 0;
}
