#include "service/stream/pace.h"

#include "service/base/clock.h"

#include <string.h>

/* After a delay longer than this, the clock resumes from the present and does not catch up. */
static const double CATCH_UP_SECONDS = 1;

double speed_read(const json_t *value)
{
    if (json_is_string(value))
        return strcmp(json_string_value(value), "max") == 0 ? SPEED_MAX : 0;
    return json_number_value(value) >= SPEED_SLOWEST ? json_number_value(value) : 0;
}

json_t *speed_json(double speed)
{
    return speed == SPEED_MAX ? json_string("max") : json_real(speed);
}

bool pace_ready(const Pace *pace, double *due)
{
    if (pace->steps > 0 || pace->paused)
        return pace->steps > 0;
    if (clock_now() >= pace->due)
        return true;
    *due = pace->due;
    return false;
}

void pace_advance(Pace *pace, int32_t tick_rate)
{
    const double now = clock_now();
    if (pace->steps > 0 || now > pace->due + CATCH_UP_SECONDS)
        pace->due = now;
    pace->steps -= pace->steps > 0;
    pace->due += 1 / (tick_rate * pace->speed);
}
