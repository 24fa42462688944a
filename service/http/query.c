#include "service/http/query.h"

#include "api/import/import.h"
#include "core/pack/pack.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Choice startup_rules[2] = {{.name = "before-active"}, {.name = "first-active"}};

static const Field fields[] = {
    {"limit", &FIELD_LONG, AT(Query, page.limit), "The size of a page.", RANGE(1, 1000),
     .fallback = "100"},
    {"after", &FIELD_TEXT, AT(Query, page.after), "The last page's `next`."},
    {"full", &FIELD_BOOLEAN, AT(Query, full), "Includes each definition."},
    {"revision", &FIELD_LONG, AT(Query, revision), "An older revision.", RANGE(1, INT32_MAX)},
    {"keep", &FIELD_LONG, AT(Query, keep),
     "How many earlier revisions of each definition stay, besides its newest.", RANGE(0, INT32_MAX),
     REQUIRED},
    {"store", &FIELD_BOOLEAN, AT(Query, store),
     "`false` only checks the body. A `PUT` then gives 200 with the stored revision, or 0.",
     .fallback = "true"},
    {"display", &FIELD_BOOLEAN, AT(Query, display), "`false` leaves out every `display`.",
     .fallback = "true"},
    {"before", &FIELD_TEXT, AT(Query, before), "The id of the first simulation to keep.", REQUIRED},
    {"wait", &FIELD_NUMBER, AT(Query, wait), "Waits up to this many seconds for the study to end.",
     RANGE(0, 86400)},

    {"name", &FIELD_TEXT, AT(Query, name), "The file's name, whose ending gives its format.",
     REQUIRED},
    {"fps", &FIELD_NUMBER, AT(Query, fps), "As `spar import --fps`.", RANGE(1, IMPORT_FPS_MAX)},
    {"startup", &FIELD_CHOICE, AT(Query, startup), "As `spar import --startup`.",
     CHOICES(startup_rules), .form = AS_POINTER},
    {"column", &FIELD_TEXT, AT(Query, columns), "`FIELD=HEADER`. It may be repeated.",
     .form = AS_LIST},
    {"encoding", &FIELD_TEXT, AT(Query, encoding), "As `spar import --encoding`."},
    {"root", &FIELD_TEXT, AT(Query, root), "The joint whose travel is root motion."},
    {"scale", &FIELD_NUMBER, AT(Query, scale), "As `spar import --scale`.",
     RANGE(1.0 / IMPORT_SCALE_MAX, IMPORT_SCALE_MAX)},
    {"bone", &FIELD_TEXT, AT(Query, bones), "A joint to bake into each clip. It may be repeated.",
     .form = AS_LIST},
    {"clip", &FIELD_TEXT, AT(Query, clips),
     "An animation to take, where `*` stands for any text. It may be repeated.", .form = AS_LIST},

    {SPEED_ROW(AT(Query, stream.pace.speed)), .fallback = "1"},
    {"from", &FIELD_WHOLE, AT(Query, stream.from), "The first tick.", RANGE(0, PACK_TICKS_MAX)},
    {"paused", &FIELD_BOOLEAN, AT(Query, stream.pace.paused), "Starts paused."},
    {"forecast", &FIELD_BOOLEAN, AT(Query, stream.forecast),
     "Adds `forecast` and `correction` messages."},
    {"watch", &FIELD_BOOLEAN, AT(Query, stream.watch),
     "The stream does not start a live simulation or keep it going, and takes only `seek`."},
    {"heartbeat", &FIELD_NUMBER, AT(Query, heartbeat),
     "Sends `heartbeat` after this many seconds with no other message.", RANGE(0.1, 3600)},
    {"access_token", &FIELD_TEXT, AT(Query, access_token),
     "The token, for browsers, which cannot give a WebSocket a header."},
};

const Record query_record = {FIELDS(fields)};

static const Field *field_named(const char *name, size_t length)
{
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++)
        if (strncmp(field->name, name, length) == 0 && !field->name[length])
            return field;
    return NULL;
}

/* Gives the JSON value that a text stands for, or the text itself for the row to refuse. Some
 * languages print their booleans with a capital, or as a digit. */
static json_t *value_of(const Field *field, json_t *given)
{
    const char *text = json_string_value(given);
    const bool yes = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
    const bool no = strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
    if (field->type == &FIELD_BOOLEAN && (yes || no))
        return json_boolean(yes);
    char *end;
    const double number = strtod(text, &end);
    const bool is_number = field->type != &FIELD_TEXT && end != text && !*end && isfinite(number);
    return is_number ? json_real(number) : json_incref(given);
}

bool query_read(const char *names, json_t *given, Query *query, Region *region, Problems *problems)
{
    Field taken[COUNT_OF(fields)];
    Record record = {.noun = "this route's query", .fields = taken};
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        const Field *field = field_named(names, length);
        assert(field);
        taken[record.field_count++] = *field;
        json_t *texts = json_object_get(given, field->name);
        if (!texts || field->form == AS_LIST)
            continue;
        if (json_array_size(texts) > 1)
            problems_add(problems, SEVERITY_ERROR, "", "\"%s\" is given twice", field->name);
        json_object_set_new(given, field->name, value_of(field, json_array_get(texts, 0)));
    }
    fields_read(&record, given, query, region, NULL, problems);
    if (query->page.after && !*query->page.after)
        query->page.after = NULL;
    return problems->errors == 0;
}
