#include "api/import/unity/file.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { DEPTH_MAX = 32 };

static const char LINE_KEY[] = "#line";

typedef struct UnityParser {
    const ImportSource *source;
    yaml_parser_t parser;
    yaml_event_t event;
} UnityParser;

static bool advance(UnityParser *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (!import_ok(reader->source))
        return false;
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    if (parser->error == YAML_READER_ERROR)
        return import_fail(
            reader->source, IMPORT_BAD_SYNTAX, 0,
            "this is not UTF-8 text; in Unity, set Asset Serialization to Force Text");
    return import_fail(reader->source, IMPORT_BAD_SYNTAX, (int)parser->problem_mark.line + 1,
                       "this is not YAML: %s", parser->problem ? parser->problem : "out of memory");
}

/* Returns the value that starts at the current event. After a failure it is incomplete. */
// NOLINTNEXTLINE(misc-no-recursion): DEPTH_MAX bounds it.
static json_t *read_value(UnityParser *reader, int depth)
{
    const yaml_event_t *event = &reader->event;
    const int line = (int)event->start_mark.line + 1;
    const bool is_mapping = event->type == YAML_MAPPING_START_EVENT;
    if (depth > DEPTH_MAX)
        import_fail(reader->source, IMPORT_BAD_SYNTAX, line, "this is nested more than %d deep",
                    DEPTH_MAX);
    if (event->type == YAML_SCALAR_EVENT)
        return json_string((const char *)event->data.scalar.value);
    if (!is_mapping && event->type != YAML_SEQUENCE_START_EVENT)
        return NULL;
    json_t *container = is_mapping ? json_pack("{si}", LINE_KEY, line) : json_array();
    while (advance(reader) &&
           event->type != (is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
        json_auto_t *item = read_value(reader, depth + 1);
        if (!is_mapping)
            json_array_append(container, item);
        else if (advance(reader))
            json_object_set_new(container, json_string_value(item), read_value(reader, depth + 1));
    }
    return container;
}

/* Unity declares its tags once for all documents and may write "stripped" after one, and YAML
 * allows neither. Blanking them keeps every line where it was. */
static void blank_headers(char *text, size_t size)
{
    const size_t start = import_mark_size(text, size);
    bool blanking = false;
    for (size_t i = start; i < size; i++) {
        const bool starts_line = i == start || text[i - 1] == '\n' || text[i - 1] == '\r';
        if (starts_line && size - i > 4 && memcmp(text + i, "--- !", 5) == 0) {
            i += 3;
            blanking = true;
        } else if (starts_line) {
            blanking = text[i] == '%';
        }
        if (blanking && text[i] != '\n' && text[i] != '\r')
            text[i] = ' ';
    }
}

json_t *unity_parse(const ImportSource *source)
{
    UnityParser reader = {.source = source};
    char *text = malloc(source->size + 1);
    if (!text || !yaml_parser_initialize(&reader.parser)) {
        import_fail_for_memory(source);
        free(text);
        return NULL;
    }
    blank_headers(memcpy(text, source->bytes, source->size), source->size);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, source->size);
    json_auto_t *documents = json_array();
    while (advance(&reader) && reader.event.type != YAML_STREAM_END_EVENT)
        json_array_append_new(documents, read_value(&reader, 0));
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    free(text);
    return import_ok(source) ? json_incref(documents) : NULL;
}

int unity_line(const json_t *mapping)
{
    return (int)json_integer_value(json_object_get(mapping, LINE_KEY));
}

const char *unity_text(const json_t *mapping, const char *key)
{
    const char *text = member_text(mapping, key);
    return text ? text : "";
}

/* Unity may write a float as its bits, and then perhaps in decimal too: 0x3f800000(1). */
static double number_of_bits(const char *text)
{
    char *end;
    const uint32_t bits = (uint32_t)strtoul(text, &end, 16);
    float number;
    memcpy(&number, &bits, sizeof number);
    return end - text == sizeof "0x3f800000" - 1 && (!*end || *end == '(') ? number : NAN;
}

double unity_number(const json_t *mapping, const char *key, double absent)
{
    const char *text = member_text(mapping, key);
    if (!text)
        return json_object_get(mapping, key) ? NAN : absent;
    if (strpbrk(text, "xX"))
        return text[0] == '0' ? number_of_bits(text) : NAN;
    char *end;
    const double number = strtod(text, &end);
    return *end || end == text ? NAN : number;
}

bool unity_flag(const json_t *mapping, const char *key)
{
    return unity_number(mapping, key, 0) == 1;
}

bool unity_clip_frames(const ImportSource *source, const json_t *clip, double *first, double *last)
{
    *first = unity_number(clip, "firstFrame", NAN);
    *last = unity_number(clip, "lastFrame", NAN);
    return isfinite(*last - *first) ||
           import_fail(source, IMPORT_BAD_CONTENT, unity_line(clip),
                       "this clip's firstFrame or lastFrame is missing or is not a number");
}
