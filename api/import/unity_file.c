#include "api/import/unity_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { DEPTH_MAX = 32 };

static const char LINE_KEY[] = "#line";

/* Most of a clip is other bones' curves and the editor's copies, which are passed over. */
static const char KEPT[] =
    " AnimationClip m_Name m_SampleRate m_Events time functionName m_AnimationClipSettings "
    "m_StartTime m_StopTime m_LoopBlendOrientation m_LoopBlendPositionY m_LoopBlendPositionXZ "
    "m_Mirror m_OrientationOffsetY m_Legacy m_FloatCurves m_PositionCurves m_RotationCurves "
    "m_EulerCurves m_ScaleCurves attribute path curve m_Curve value inSlope outSlope weightedMode "
    "inWeight outWeight x y z w ModelImporter animations clipAnimations name firstFrame lastFrame "
    "events data intParameter floatParameter objectReferenceParameter fileID guid instanceID "
    "m_KeepOriginalOrientation m_KeepOriginalPositionY m_HeightFromFeet ";

typedef struct Parsing {
    const Source *source;
    yaml_parser_t parser;
    yaml_event_t event;
} Parsing;

static bool is_kept(const char *key)
{
    const size_t length = strlen(key);
    for (const char *at = KEPT; length && *key != ' ' && (at = strstr(at + 1, key));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static bool advance(Parsing *parsing)
{
    yaml_event_delete(&parsing->event);
    const yaml_parser_t *parser = &parsing->parser;
    if (yaml_parser_parse(&parsing->parser, &parsing->event))
        return true;
    if (parser->error == YAML_READER_ERROR)
        source_fail(parsing->source, IMPORT_BAD_SYNTAX, 0,
                    "this is not UTF-8 text; in Unity, set Asset Serialization to Force Text");
    else
        source_fail(parsing->source, IMPORT_BAD_SYNTAX, (int)parser->problem_mark.line + 1,
                    "this is not YAML: %s", parser->problem ? parser->problem : "out of memory");
    return false;
}

static bool read_value(Parsing *parsing, int depth, json_t **value);

static bool read_sequence(Parsing *parsing, int depth, json_t *items)
{
    while (advance(parsing)) {
        if (parsing->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        json_t *item = NULL;
        const bool read = read_value(parsing, depth + 1, items ? &item : NULL);
        json_array_append_new(items, item);
        if (!read)
            break;
    }
    return false;
}

static bool read_mapping(Parsing *parsing, int depth, json_t *members)
{
    if (members)
        json_object_set_new(members, LINE_KEY,
                            json_integer((json_int_t)parsing->event.start_mark.line + 1));
    bool read = true;
    while (read && advance(parsing)) {
        if (parsing->event.type == YAML_MAPPING_END_EVENT)
            return true;
        json_t *key = NULL, *value = NULL;
        read = read_value(parsing, depth + 1, members ? &key : NULL) && advance(parsing);
        const bool kept = json_is_string(key) && is_kept(json_string_value(key));
        read = read && read_value(parsing, depth + 1, kept ? &value : NULL);
        json_object_set_new(members, json_string_value(key), value);
        json_decref(key);
    }
    return false;
}

/* Reads the value that starts at the current event; with a null `value`, passes over it. */
static bool read_value(Parsing *parsing, int depth, json_t **value)
{
    const yaml_event_t *event = &parsing->event;
    if (depth > DEPTH_MAX) {
        source_fail(parsing->source, IMPORT_BAD_SYNTAX, (int)event->start_mark.line + 1,
                    "this is nested more than %d deep", DEPTH_MAX);
        return false;
    }
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return read_sequence(parsing, depth, value ? *value = json_array() : NULL);
    if (event->type == YAML_MAPPING_START_EVENT)
        return read_mapping(parsing, depth, value ? *value = json_object() : NULL);
    if (value && event->type == YAML_SCALAR_EVENT)
        *value = json_string((const char *)event->data.scalar.value);
    return true;
}

/* Unity declares its tags once for all documents and may write "stripped" after one, and YAML
 * allows neither. Blanking them keeps every line where it was. */
static void blank_headers(char *text, size_t size)
{
    const size_t start = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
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

static bool read_documents(Parsing *parsing, json_t *documents)
{
    while (advance(parsing)) {
        if (parsing->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (parsing->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        json_t *document = NULL;
        const bool read = advance(parsing) && read_value(parsing, 0, &document);
        json_array_append_new(documents, document);
        if (!read)
            break;
    }
    return false;
}

json_t *unity_parse(const Source *source)
{
    Parsing parsing = {.source = source};
    char *text = malloc(source->size + 1);
    if (!text || !yaml_parser_initialize(&parsing.parser)) {
        source_fail(source, IMPORT_BAD_CONTENT, 0, "there is not enough memory to read it");
        free(text);
        return NULL;
    }
    blank_headers(memcpy(text, source->bytes, source->size), source->size);
    yaml_parser_set_input_string(&parsing.parser, (const unsigned char *)text, source->size);
    json_t *documents = json_array();
    if (!read_documents(&parsing, documents)) {
        json_decref(documents);
        documents = NULL;
    }
    yaml_event_delete(&parsing.event);
    yaml_parser_delete(&parsing.parser);
    free(text);
    return documents;
}

int unity_line(const json_t *mapping)
{
    return (int)json_integer_value(json_object_get(mapping, LINE_KEY));
}

const char *unity_text(const json_t *mapping, const char *key)
{
    const char *text = json_string_value(json_object_get(mapping, key));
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

double unity_number(const json_t *value, double absent)
{
    const char *text = json_string_value(value);
    if (!text)
        return value ? NAN : absent;
    if (strpbrk(text, "xX"))
        return text[0] == '0' ? number_of_bits(text) : NAN;
    char *end;
    const double number = strtod(text, &end);
    return *end || end == text ? NAN : number;
}

double unity_number_in(const json_t *mapping, const char *key, double absent)
{
    return unity_number(json_object_get(mapping, key), absent);
}
