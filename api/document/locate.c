#include "api/document/pointer.h"
#include "api/document/syntax.h"
#include "core/base/region.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef struct ValuePlace {
    const char *key; /* Null in a list. */
    Location key_start, start;
    size_t offset; /* Of `start`. */
    bool is_object;
    struct ValuePlace *parent, *first, *last, *next;
} ValuePlace;

/* The map is built from a flat run of keys, values and ends, which both formats can give. */
struct DocumentMap {
    DocumentText source;
    Region region;
    ValuePlace top;      /* Holds the document as its only item. */
    ValuePlace *open;    /* The container being read. */
    ValuePlace *awaited; /* A member that has its key, but no value yet. */
    Location location;   /* How far the scan has come. */
    size_t offset;       /* The same place, in bytes. */
};

static void move_on(DocumentMap *map, size_t bytes)
{
    source_advance(&map->source, &map->location, map->offset, map->offset + bytes);
    map->offset += bytes;
}

static size_t after_character(const DocumentText *source, size_t at)
{
    do
        at++;
    while (at < source->size && ((unsigned char)source->bytes[at] & 0xC0) == 0x80);
    return at;
}

static ValuePlace *append_place(DocumentMap *map, Location location)
{
    ValuePlace *place = REGION_NEW(&map->region, ValuePlace, 1);
    if (!place)
        return NULL;
    *place = (ValuePlace){.key_start = location, .start = location, .parent = map->open};
    *(map->open->last ? &map->open->last->next : &map->open->first) = place;
    map->open->last = place;
    return place;
}

static bool wants_key(const DocumentMap *map)
{
    return map->open->is_object && !map->awaited;
}

static void add_key(DocumentMap *map, Location location, const char *key)
{
    map->awaited = append_place(map, location);
    if (map->awaited && key)
        map->awaited->key = region_copy_text(&map->region, key, strlen(key));
}

/* `bracket` is the opening bracket of a list or an object, and 0 for any other value. */
static void add_value(DocumentMap *map, Location location, int bracket)
{
    ValuePlace *place = map->awaited ? map->awaited : append_place(map, location);
    map->awaited = NULL;
    if (!place)
        return;
    place->start = location;
    place->offset = map->offset;
    place->is_object = bracket == '{';
    if (bracket)
        map->open = place;
}

static void end_container(DocumentMap *map)
{
    if (map->open->parent)
        map->open = map->open->parent;
}

/* Gives the scalar's length in bytes, or 0 if it cannot be read. */
static size_t map_json_scalar(DocumentMap *map)
{
    json_error_t progress;
    json_auto_t *scalar =
        json_loadb(map->source.bytes + map->offset, map->source.size - map->offset,
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &progress);
    if (!scalar)
        return 0;
    if (wants_key(map))
        add_key(map, map->location, json_string_value(scalar));
    else
        add_value(map, map->location, 0);
    return (size_t)progress.position;
}

static void map_json(DocumentMap *map)
{
    for (size_t length = 1; map->offset < map->source.size && length > 0; move_on(map, length)) {
        const char c = map->source.bytes[map->offset];
        length = 1;
        if (c == '{' || c == '[')
            add_value(map, map->location, c);
        else if (c == '}' || c == ']')
            end_container(map);
        else if (!strchr(",: \t\r\n", c))
            length = map_json_scalar(map);
    }
}

static bool is_before(Location a, Location b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/* `texts` has the scalars that have anchors, since an alias of one may be a key. */
static void map_yaml_event(DocumentMap *map, const yaml_event_t *event, json_t *texts)
{
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor)
        json_object_set_new(texts, (const char *)event->data.scalar.anchor,
                            json_string((const char *)event->data.scalar.value));
    const Location location = {(int)event->start_mark.line + 1, (int)event->start_mark.column + 1};
    while (map->offset < map->source.size && is_before(map->location, location))
        move_on(map, after_character(&map->source, map->offset) - map->offset);
    if (event->type == YAML_SCALAR_EVENT && wants_key(map))
        add_key(map, location, (const char *)event->data.scalar.value);
    else if (event->type == YAML_ALIAS_EVENT && wants_key(map))
        add_key(map, location,
                json_string_value(json_object_get(texts, (const char *)event->data.alias.anchor)));
    else if (event->type == YAML_SCALAR_EVENT || event->type == YAML_ALIAS_EVENT)
        add_value(map, location, 0);
    else if (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT)
        add_value(map, location, event->type == YAML_MAPPING_START_EVENT ? '{' : '[');
    else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
        end_container(map);
}

static void map_yaml(DocumentMap *map)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return;
    yaml_parser_set_input_string(&parser, (const unsigned char *)map->source.bytes,
                                 map->source.size);
    json_auto_t *texts = json_object();
    yaml_event_t event;
    for (bool more = true; more && yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
        map_yaml_event(map, &event, texts);
        more = event.type != YAML_STREAM_END_EVENT;
    }
    yaml_parser_delete(&parser);
}

DocumentMap *document_map(const char *bytes, size_t size, DocumentFormat format)
{
    DocumentMap *map = calloc(1, sizeof *map);
    if (map)
        map->source = source_of(bytes, size, format);
    return map;
}

static const ValuePlace *find_root(DocumentMap *map)
{
    if (!map->open) {
        map->open = &map->top;
        map->location = (Location){1, 1};
        (map->source.format == DOCUMENT_JSON ? map_json : map_yaml)(map);
    }
    return map->top.first;
}

void document_map_free(DocumentMap *map)
{
    if (map)
        region_free(&map->region);
    free(map);
}

static const ValuePlace *find_child(const ValuePlace *place, const char *step)
{
    long index = pointer_index(step);
    for (const ValuePlace *child = place->first; child; child = child->next)
        if (child->key ? strcmp(child->key, step) == 0 : index-- == 0)
            return child;
    return NULL;
}

/* How many characters of the source spell the next character of a text. */
static int spelling_length(const DocumentText *source, size_t at, char quote)
{
    const char *text = source->bytes + at;
    if (at + 1 == source->size)
        return 1;
    if (quote == '\'' && text[0] == '\'')
        return 2;
    if (quote != '"' || text[0] != '\\')
        return 1;
    if (text[1] != 'u')
        return 2;
    const bool pair = at + 3 < source->size && (text[2] | 0x20) == 'd' && text[3] >= '8';
    return pair ? 12 : 6;
}

/* In a text that spans several lines, every column gives the text's start. */
static Location within_text(const DocumentText *source, const ValuePlace *place, int column)
{
    const Location start = place->start;
    size_t at = place->offset;
    if (at == source->size || strchr("|>*&", source->bytes[at]))
        return start;
    const char quote = source->bytes[at];
    const int opening = quote == '"' || quote == '\'';
    Location location = {start.line, start.column + opening};
    at += (size_t)opening;
    for (int passed = 1; passed < column; passed++) {
        if (at >= source->size || source->bytes[at] == '\n' || source->bytes[at] == '\r')
            return start;
        for (int left = spelling_length(source, at, quote); left > 0; left--, location.column++)
            at = after_character(source, at);
    }
    return location;
}

Location document_locate(DocumentMap *map, const char *pointer, bool at_key, int column)
{
    const ValuePlace *place = map ? find_root(map) : NULL;
    if (!place)
        return (Location){1, 1};
    char step[POINTER_BYTES_MAX];
    while (pointer_take_step(&pointer, step)) {
        const ValuePlace *child = find_child(place, step);
        if (!child)
            return place->start;
        place = child;
    }
    if (at_key)
        return place->key_start;
    return column > 0 ? within_text(&map->source, place, column) : place->start;
}
