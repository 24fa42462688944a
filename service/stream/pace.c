#include "service/stream/pace.h"

#include "api/fields/reader.h"
#include "service/base/clock.h"

#include <string.h>

/* After a delay longer than this, the clock resumes from the present and does not catch up. */
static const double CATCH_UP_SECONDS = 1;

static void read_speed(Reader *reader, const Field *field, const Node *node, void *member)
{
    const char *text = json_string_value(node->value);
    if (text && strcmp(text, "max") == 0)
        *(double *)member = SPEED_MAX;
    else if (json_number_value(node->value) >= 0.001)
        *(double *)member = json_number_value(node->value);
    else
        value_refuse(reader, node, field->type->words);
}

static void preset_speed(Reader *reader, const Field *field, void *member)
{
    FIELD_NUMBER.preset(reader, field, member);
}

const FieldType FIELD_SPEED = {"a number from 0.001, or \"max\"",
                               JSON({"$ref" : "#/components/schemas/Speed"}), read_speed,
                               .preset = preset_speed};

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
