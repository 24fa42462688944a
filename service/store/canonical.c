#include "service/store/canonical.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "service/base/buffer.h"

static bool is_whole(double number)
{
    return number == trunc(number) && fabs(number) < 0x1p63;
}

// NOLINTNEXTLINE(misc-no-recursion): documents have a limit on their depth.
static json_t *canonical_value(json_t *value)
{
    if (json_is_real(value) && is_whole(json_real_value(value)))
        return json_integer((json_int_t)json_real_value(value));
    if (work_stopped() || (!json_is_array(value) && !json_is_object(value)))
        return json_incref(value);
    json_t *copy = json_is_array(value) ? json_array() : json_object();
    FOR_EACH_ITEM (i, item, value)
        json_array_append_new(copy, canonical_value(item));
    json_auto_t *keys = json_is_object(value) ? members_sorted(value) : NULL;
    FOR_EACH_ITEM (i, key, keys) {
        const char *name = json_string_value(key);
        json_object_set_new(copy, name, canonical_value(json_object_get(value, name)));
    }
    return copy;
}

static void canonical(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    const char *given = (const char *)sqlite3_value_text(values[0]);
    json_auto_t *value =
        given ? work_load(given, (size_t)sqlite3_value_bytes(values[0]), 0, NULL) : NULL;
    json_auto_t *sorted = value ? canonical_value(value) : NULL;
    Buffer text = sorted ? buffer_of_json(sorted) : (Buffer){0};
    if (text.bytes && !work_stopped())
        sqlite3_result_text64(context, text.bytes, text.size, SQLITE_TRANSIENT, SQLITE_UTF8);
    else
        sqlite3_result_value(context, values[0]);
    buffer_free(&text);
}

int canonical_add_function(sqlite3 *connection)
{
    return sqlite3_create_function(connection, "canonical", 1,
                                   SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY, NULL,
                                   canonical, NULL, NULL);
}
