/* libyaml's events as JSON values. Scalars are typed as in YAML 1.2, so `on` and `no` are texts. */
#include "api/document/syntax.h"
#include "api/document/work.h"
#include "core/expr/token.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { BYTES_PER_VALUE = 32 }; /* A long text weighs as much as several values. */

typedef struct Converter {
    const DocumentText *source;
    SyntaxError *error;
    yaml_parser_t parser;
    yaml_event_t event;
    json_t *anchors; /* Name → [value, weight, depth, a scalar's text]. */
    json_int_t weight, aliased;
    int deepest; /* The greatest depth within the value being read. */
} Converter;

static Location location_of(yaml_mark_t mark)
{
    return (Location){(int)mark.line + 1, (int)mark.column + 1};
}

static Location here(const Converter *converter)
{
    return location_of(converter->event.start_mark);
}

/* libyaml's words for the commonest slips do not say what to do. */
static const char *plainer(const char *problem)
{
    if (strstr(problem, "cannot start any token"))
        return "indent with spaces, not tabs, and put a text that starts with `, @ or % in quotes";
    if (strstr(problem, "mapping values are not allowed"))
        return "no key can start here: check the indentation, that the colon above has a plain "
               "space after it, and that a text with \": \" is in quotes";
    if (strstr(problem, "expected alphabetic or numeric"))
        return "the name of an anchor, after & or *, takes only ASCII letters, digits, - and _; a "
               "text that starts with & or * needs quotes";
    return NULL;
}

static bool advance(Converter *converter)
{
    const yaml_parser_t *parser = &converter->parser;
    yaml_event_delete(&converter->event);
    if (work_stopped())
        return false;
    if (yaml_parser_parse(&converter->parser, &converter->event))
        return true;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR)
        syntax_error(converter->error, source_location(converter->source, parser->problem_offset),
                     "%s; save the text as UTF-8", problem);
    else if (plainer(problem))
        syntax_error(converter->error, location_of(parser->problem_mark), "%s", plainer(problem));
    else if (parser->context)
        syntax_error(converter->error, location_of(parser->problem_mark), "%s, %s from line %d",
                     problem, parser->context, location_of(parser->context_mark).line);
    else
        syntax_error(converter->error, location_of(parser->problem_mark), "%s", problem);
    return false;
}

/* `spellings` is a list of words, each with a space on either side. */
static bool is_among(const char *text, const char *spellings)
{
    const size_t length = strlen(text);
    for (const char *at = spellings; (at = strchr(at, ' ')) && at[1]; at++)
        if (strcspn(at + 1, " ") == length && strncmp(at + 1, text, length) == 0)
            return true;
    return false;
}

static json_t *convert_plain(Converter *converter, const char *text)
{
    if (!*text || is_among(text, " ~ null Null NULL "))
        return json_null();
    if (is_among(text, " true True TRUE false False FALSE "))
        return json_boolean(*text == 't' || *text == 'T');
    const char *digits = text + (*text == '-' || *text == '+');
    double number = 0;
    const size_t length = token_scan_number(digits, &number);
    if (length == 0 || digits[length])
        return json_string(text);
    errno = 0;
    const bool whole = strspn(digits, "0123456789") == length;
    const long long integer = whole ? strtoll(text, NULL, 10) : 0;
    if (errno == ERANGE || !isfinite(number))
        return syntax_error(converter->error, here(converter), "this number is too large");
    return whole ? json_integer(integer) : json_real(*text == '-' ? -number : number);
}

static const char *scalar_text(Converter *converter)
{
    const char *text = (const char *)converter->event.data.scalar.value;
    converter->weight += (json_int_t)(converter->event.data.scalar.length / BYTES_PER_VALUE);
    if (strlen(text) == converter->event.data.scalar.length)
        return text;
    syntax_error(converter->error, here(converter), NO_NUL);
    return NULL;
}

static bool is_plain(const yaml_event_t *scalar)
{
    return !scalar->data.scalar.tag && scalar->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static json_t *convert_scalar(Converter *converter)
{
    const char *text = scalar_text(converter);
    if (!text)
        return NULL;
    return is_plain(&converter->event) ? convert_plain(converter, text) : json_string(text);
}

/* The anchor and the tag that may stand before a YAML value. */
typedef struct Properties {
    const yaml_char_t *anchor, *tag;
    const char *usual_tag;
} Properties;

static Properties properties_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (Properties){event->data.scalar.anchor, event->data.scalar.tag, YAML_STR_TAG};
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return (Properties){event->data.sequence_start.anchor, event->data.sequence_start.tag,
                            YAML_SEQ_TAG};
    if (event->type == YAML_MAPPING_START_EVENT)
        return (Properties){event->data.mapping_start.anchor, event->data.mapping_start.tag,
                            YAML_MAP_TAG};
    return (Properties){0};
}

static bool check_tag(Converter *converter)
{
    const Properties given = properties_of(&converter->event);
    if (!given.tag || strcmp((const char *)given.tag, given.usual_tag) == 0)
        return true;
    syntax_error(converter->error, here(converter),
                 "YAML tags are not read; if this is a text, put it in quotes");
    return false;
}

static json_t *too_deep(Converter *converter)
{
    return syntax_error(converter->error, here(converter), "values may nest at most %d deep",
                        DOCUMENT_DEPTH_MAX);
}

static json_t *convert_alias(Converter *converter, int depth)
{
    const char *name = (const char *)converter->event.data.alias.anchor;
    const json_t *anchor = json_object_get(converter->anchors, name);
    if (!anchor)
        return syntax_error(converter->error, here(converter),
                            "no anchor &%.64s is complete before this alias", name);
    const json_int_t weight = json_integer_value(json_array_get(anchor, 1));
    converter->weight += weight - 1; /* The alias itself is counted already. */
    converter->aliased += weight;
    converter->deepest = depth + (int)json_integer_value(json_array_get(anchor, 2));
    if (converter->aliased > DOCUMENT_ALIASED_MAX)
        return syntax_error(converter->error, here(converter),
                            "aliases may repeat at most %d values", DOCUMENT_ALIASED_MAX);
    if (converter->deepest > DOCUMENT_DEPTH_MAX)
        return too_deep(converter);
    return json_incref(json_array_get(anchor, 0));
}

static json_t *convert(Converter *converter, int depth);

static json_t *convert_sequence(Converter *converter, int depth)
{
    json_t *array = json_array();
    while (advance(converter)) {
        if (converter->event.type == YAML_SEQUENCE_END_EVENT)
            return array;
        if (json_array_append_new(array, convert(converter, depth)) != 0)
            break;
    }
    json_decref(array);
    return NULL;
}

static void keep_anchor(Converter *converter, const char *name, json_t *value, json_int_t weight,
                        int depth)
{
    /* A scalar's event is still the current one. As a key, it is the text that was written. */
    const yaml_event_t *event = &converter->event;
    const yaml_char_t *text = event->type == YAML_SCALAR_EVENT ? event->data.scalar.value : NULL;
    json_object_set_new(converter->anchors, name,
                        json_pack("[OIis?]", value, weight, depth, (const char *)text));
}

/* The text of the key at the current event, which may have an anchor or be an alias. */
static const char *key_text(Converter *converter, int depth)
{
    const yaml_event_t *event = &converter->event;
    const bool alias = event->type == YAML_ALIAS_EVENT;
    if (alias || (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor)) {
        json_auto_t *value = convert(converter, depth);
        if (!value)
            return NULL;
        const char *name =
            (const char *)(alias ? event->data.alias.anchor : event->data.scalar.anchor);
        const json_t *text = json_array_get(json_object_get(converter->anchors, name), 3);
        if (json_is_string(text))
            return json_string_value(text);
    } else if (event->type == YAML_SCALAR_EVENT) {
        return check_tag(converter) ? scalar_text(converter) : NULL;
    }
    syntax_error(converter->error, here(converter), "a key must be a text");
    return NULL;
}

/* The value of a plain `<<` goes into `bases`. */
static bool convert_member(Converter *converter, json_t *object, json_t **bases, int depth)
{
    const char *text = key_text(converter, depth);
    if (!text)
        return false;
    const bool merges = converter->event.type == YAML_SCALAR_EVENT && is_plain(&converter->event) &&
                        strcmp(text, "<<") == 0;
    if (merges ? *bases : json_object_get(object, text))
        return syntax_error(converter->error, here(converter), "the key \"%.160s\" is given twice",
                            text);
    if (merges)
        return advance(converter) && (*bases = convert(converter, depth));
    json_auto_t *key = json_string(text);
    return key && advance(converter) &&
           json_object_set_new(object, json_string_value(key), convert(converter, depth)) == 0;
}

/* `<<: *base` fills in what the mapping does not give itself. */
static bool merge(Converter *converter, json_t *object, json_t *bases, Location start)
{
    bool merged = true;
    if (json_is_array(bases))
        for (size_t i = 0; i < json_array_size(bases) && merged; i++)
            merged = json_object_update_missing(object, json_array_get(bases, i)) == 0;
    else if (bases)
        merged = json_object_update_missing(object, bases) == 0;
    if (!merged)
        syntax_error(converter->error, start, "<< takes a mapping, or a list of them");
    return merged;
}

static json_t *convert_mapping(Converter *converter, int depth)
{
    const Location start = here(converter);
    json_auto_t *object = json_object(), *bases = NULL;
    bool sound = advance(converter);
    while (sound && converter->event.type != YAML_MAPPING_END_EVENT)
        sound = convert_member(converter, object, &bases, depth) && advance(converter);
    return sound && merge(converter, object, bases, start) ? json_incref(object) : NULL;
}

static json_t *convert_value(Converter *converter, int depth)
{
    const yaml_event_type_t type = converter->event.type;
    if (!check_tag(converter))
        return NULL;
    if (type == YAML_ALIAS_EVENT)
        return convert_alias(converter, depth);
    if (type == YAML_SCALAR_EVENT)
        return convert_scalar(converter);
    if (depth == DOCUMENT_DEPTH_MAX)
        return too_deep(converter);
    converter->deepest = depth + 1;
    return type == YAML_SEQUENCE_START_EVENT ? convert_sequence(converter, depth + 1)
                                             : convert_mapping(converter, depth + 1);
}

/* The value that starts at the current event, within `depth` containers. */
static json_t *convert(Converter *converter, int depth)
{
    json_auto_t *name = json_string((const char *)properties_of(&converter->event).anchor);
    const json_int_t weight_before = converter->weight++;
    const int deepest_before = converter->deepest;
    converter->deepest = depth;
    json_t *value = convert_value(converter, depth);
    if (name && value)
        keep_anchor(converter, json_string_value(name), value, converter->weight - weight_before,
                    converter->deepest - depth);
    if (converter->deepest < deepest_before)
        converter->deepest = deepest_before;
    return value;
}

static bool advance_by(Converter *converter, int events)
{
    while (events-- > 0)
        if (!advance(converter))
            return false;
    return true;
}

/* Checks that no second document follows. A last `---` with nothing after it is allowed. */
static bool ends_here(Converter *converter)
{
    while (advance_by(converter, 2)) {
        if (converter->event.type == YAML_STREAM_END_EVENT)
            return true;
        const Location start = here(converter);
        if (!advance(converter))
            return false;
        const yaml_event_t *event = &converter->event;
        if (event->type != YAML_SCALAR_EVENT || !is_plain(event) || event->data.scalar.length > 0)
            return syntax_error(converter->error, start,
                                "a second document starts here; put it in a file of its own");
    }
    return false;
}

static json_t *convert_stream(Converter *converter)
{
    if (!advance_by(converter, 2))
        return NULL;
    if (converter->event.type == YAML_STREAM_END_EVENT)
        return syntax_error(converter->error, (Location){1, 1}, "the document is empty");
    json_auto_t *value = advance(converter) ? convert(converter, 0) : NULL;
    return value && ends_here(converter) ? json_incref(value) : NULL;
}

json_t *yaml_to_json(const DocumentText *source, SyntaxError *error)
{
    syntax_error(error, (Location){1, 1}, "out of memory");
    Converter converter = {.source = source, .error = error};
    if (!yaml_parser_initialize(&converter.parser))
        return NULL;
    yaml_parser_set_encoding(&converter.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&converter.parser, (const unsigned char *)source->bytes,
                                 source->size);
    converter.anchors = json_object();
    json_t *value = convert_stream(&converter);
    json_decref(converter.anchors);
    yaml_event_delete(&converter.event);
    yaml_parser_delete(&converter.parser);
    return value;
}
