/* Compares a run with what a case predicts. */
#include "tests/cases/case.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <math.h>

/* Figures are reported to 0.001 and must match exactly. A position may be off by 0.002. */
static const double exact = 0.0004, placed = 0.0021;

static bool matches(const json_t *wanted, const json_t *got, double tolerance);

static double tolerance_of(const char *key, double otherwise)
{
    return strcmp(key, "position") == 0 ? placed : otherwise;
}

static bool meets(const char *key, const json_t *wanted, const json_t *got, double tolerance)
{
    size_t index;
    const json_t *value;
    if (strcmp(key, "between") == 0)
        return json_is_number(got) &&
               json_number_value(got) >= json_number_value(json_array_get(wanted, 0)) &&
               json_number_value(got) <= json_number_value(json_array_get(wanted, 1));
    if (strcmp(key, "one_of") == 0) {
        json_array_foreach (wanted, index, value)
            if (matches(value, got, tolerance))
                return true;
        return false;
    }
    if (json_is_array(got) && strcmp(key, "count") == 0) {
        json_t *count = json_integer((json_int_t)json_array_size(got));
        const bool same = matches(wanted, count, exact);
        json_decref(count);
        return same;
    }
    if (json_is_array(got) && strcmp(key, "each") == 0) {
        json_array_foreach (got, index, value)
            if (!matches(wanted, value, tolerance))
                return false;
        return true;
    }
    return json_is_object(got) &&
           matches(wanted, json_object_get(got, key), tolerance_of(key, tolerance));
}

static bool matches(const json_t *wanted, const json_t *got, double tolerance)
{
    const char *key;
    size_t index;
    json_t *value;
    switch (json_typeof(wanted)) {
    case JSON_OBJECT:
        json_object_foreach ((json_t *)wanted, key, value)
            if (!meets(key, value, got, tolerance))
                return false;
        return true;
    case JSON_ARRAY:
        json_array_foreach (wanted, index, value)
            if (!matches(value, json_array_get(got, index), tolerance))
                return false;
        return json_is_array(got) && json_array_size(wanted) == json_array_size(got);
    case JSON_INTEGER:
    case JSON_REAL:
        return json_is_number(got) &&
               fabs(json_number_value(wanted) - json_number_value(got)) <= tolerance;
    case JSON_NULL:
        return !got || json_is_null(got);
    default:
        return json_equal(wanted, got);
    }
}

static int count_fault(const char *place, const json_t *wanted, const json_t *got, double tolerance)
{
    if (!wanted || matches(wanted, got, tolerance))
        return 0;
    print_error("%s\n  wanted %s\n  got    %.700s\n", place, fight_text(wanted), fight_text(got));
    return 1;
}

/* Returns the whole event for no column, a field for one column, and a list for several. */
static json_t *row_of(json_t *event, const json_t *columns)
{
    json_t *row = json_array();
    size_t index;
    const json_t *column;
    json_array_foreach (columns, index, column) {
        json_t *value = json_object_get(event, json_string_value(column));
        json_array_append(row, value ? value : json_null());
    }
    if (json_array_size(row) > 1)
        return row;
    json_t *single = json_incref(json_array_size(row) == 1 ? json_array_get(row, 0) : event);
    json_decref(row);
    return single;
}

static int count_event_fault(const json_t *check, const json_t *events)
{
    const json_t *where = json_object_get(check, "where");
    const json_t *columns = json_object_get(check, "columns");
    json_t *rows = json_array(), *value;
    size_t index;
    json_array_foreach (events, index, value)
        if (matches(where, value, exact))
            json_array_append_new(rows, row_of(value, columns));
    const int faults = count_fault(text_printf("%s %s", fight_text(where), fight_text(columns)),
                                   json_object_get(check, "are"), rows, exact);
    json_decref(rows);
    return faults;
}

/* Finds the actor with this id, or else the tick's own field of this name. */
static const json_t *part_of(const json_t *tick, const char *key)
{
    size_t index;
    const json_t *actor;
    json_array_foreach (json_object_get(tick, "actors"), index, actor)
        if (strcmp(json_string_value(json_object_get(actor, "id")), key) == 0)
            return actor;
    return json_object_get(tick, key);
}

static int count_tick_faults(json_t *wanted, const json_t *ticks)
{
    int faults = 0;
    const char *number, *key;
    json_t *parts, *part;
    json_object_foreach (wanted, number, parts) {
        const json_t *tick = json_array_get(ticks, strtoul(number, NULL, 10));
        assert_non_null(tick);
        json_object_foreach (parts, key, part)
            faults += count_fault(text_printf("tick %s: %s", number, key), part, part_of(tick, key),
                                  exact);
    }
    return faults;
}

int case_count_faults(const json_t *predicted, const json_t *run)
{
    int faults = count_fault("result", json_object_get(predicted, "result"),
                             json_object_get(run, "result"), exact);
    size_t index;
    const json_t *check;
    json_array_foreach (json_object_get(predicted, "events"), index, check)
        faults += count_event_fault(check, json_object_get(run, "events"));
    return faults +
           count_tick_faults(json_object_get(predicted, "ticks"), json_object_get(run, "ticks"));
}
