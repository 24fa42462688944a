#include "api/fields/reader.h"

#include "api/document/work.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES_MAX = 1024, EFFORT_MAX = 1 << 30, EFFORT_PER_QUESTION = 1 << 14 };
enum { SUGGESTED_PROBLEMS_MAX = 100, SEARCHES_MAX = 200 };

bool reader_guard(Reader *reader, void (*work)(Reader *reader))
{
    if (setjmp(reader->out_of_memory)) {
        reader->guarded = false;
        reader->errors++;
        reader->gave_up = true;
        if (reader->problems)
            problems_add(reader->problems, SEVERITY_ERROR, "", "%s",
                         reader->effort > EFFORT_MAX
                             ? "these definitions take more than 1 GiB to compile; send fewer at "
                               "once, or shorten the clips and arenas that many of them share"
                             : "out of memory");
        return false;
    }
    if (!reader->lasting.allocator.allocate)
        reader->lasting.allocator = WORK_ALLOCATOR;
    if (!reader->scratch.allocator.allocate)
        reader->scratch.allocator = WORK_ALLOCATOR;
    if (!reader->output)
        reader->output = &reader->scratch;
    reader->guarded = true;
    work(reader);
    reader->guarded = false;
    return true;
}

void reader_give_up(Reader *reader)
{
    assert(reader->guarded);
    longjmp(reader->out_of_memory, 1);
}

void reader_free(Reader *reader)
{
    json_decref(reader->held);
    region_free(&reader->scratch);
    region_free(&reader->lasting);
}

void reader_charge(Reader *reader, size_t effort)
{
    assert(reader->guarded);
    const size_t questions = reader->effort / EFFORT_PER_QUESTION;
    reader->effort += effort < EFFORT_MAX ? effort : EFFORT_MAX + 1;
    if (reader->effort > EFFORT_MAX ||
        (reader->effort / EFFORT_PER_QUESTION > questions && work_stopped()))
        reader_give_up(reader);
}

void *reader_take(Reader *reader, Region *region, size_t count, size_t size)
{
    reader_charge(reader, count * size);
    void *memory = region_take(region, count, size);
    if (!memory)
        reader_give_up(reader);
    return memory;
}

void *reader_keep(Reader *reader, const void *items, int32_t count, size_t size)
{
    if (count == 0)
        return NULL;
    return memcpy(reader_take(reader, reader->output, (size_t)count, size), items, count * size);
}

const char *reader_keep_text(Reader *reader, const char *text)
{
    return reader_keep(reader, text, 1, strlen(text) + 1);
}

void *reader_grow(Reader *reader, Region *region, void *items, int32_t count, size_t size)
{
    if (count & (count - 1))
        return items;
    void *larger = reader_take(reader, region, count ? 2 * (size_t)count : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

json_t *reader_hold(Reader *reader, json_t *value)
{
    if (value && !reader->held)
        reader->held = json_array();
    if (value && json_array_append_new(reader->held, value) != 0)
        reader_give_up(reader);
    return value;
}

void reader_put(Reader *reader, json_t **object, const char *key, json_t *value)
{
    if (!*object)
        *object = json_object();
    if (json_object_set_new_nocheck(*object, key, value) != 0)
        reader_give_up(reader);
}

const Node *node_root(Reader *reader, const json_t *value)
{
    Node *node = SCRATCH(reader, Node, 1);
    node->value = value;
    return node;
}

static const Node *node_below(Reader *reader, const Node *parent, const json_t *value,
                              const char *key, int32_t index)
{
    Node *node = SCRATCH(reader, Node, 1);
    *node = (Node){value, parent, key, index, parent->depth + 1, parent->silent};
    return node;
}

const Node *node_member(Reader *reader, const Node *node, const char *key)
{
    const json_t *value = node ? json_object_get(node->value, key) : NULL;
    return value ? node_below(reader, node, value, key, 0) : NULL;
}

const Node *node_at(Reader *reader, const Node *node, const char *key)
{
    const Node *member = node_member(reader, node, key);
    return member ? member : node;
}

const Node *node_item(Reader *reader, const Node *node, int32_t index)
{
    return node_below(reader, node, json_array_get(node->value, (size_t)index), NULL, index);
}

bool node_has(const Node *node, const char *key)
{
    return node && json_object_get(node->value, key);
}

const char *node_field(const Node *node)
{
    while (node && !node->key)
        node = node->parent;
    return node ? node->key : "input";
}

static void point_to(const Node *node, Pointer *pointer)
{
    if (!node->parent)
        return;
    point_to(node->parent, pointer);
    if (node->key)
        pointer_add_key(pointer, node->key);
    else
        pointer_add_index(pointer, (size_t)node->index);
}

Pointer node_pointer(const Node *node)
{
    Pointer pointer = {0};
    point_to(node, &pointer);
    return pointer;
}

Problem *reader_report(Reader *reader, Severity severity, const Node *node, int column,
                       const char *format, ...)
{
    if (reader->surveying)
        return NULL;
    if (severity == SEVERITY_ERROR)
        ++*(node->silent ? &reader->silent_errors : &reader->errors);
    if (node->silent || (severity == SEVERITY_WARNING && reader->problems->errors_only))
        return NULL;

    char detail[MESSAGE_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    const Pointer pointer = node_pointer(node);
    Problem *problem = problems_add(reader->problems, severity, pointer.text, "%s", detail);
    if (problem)
        problem->column = column;
    return problem;
}

void at_key(Problem *problem)
{
    if (problem)
        problem->at_key = true;
}

bool reader_warns(const Reader *reader, const Node *node)
{
    return !reader->surveying && !node->silent && !reader->problems->errors_only;
}

bool reader_suggests(const Reader *reader, const Node *node)
{
    return !reader->surveying && !node->silent && reader->problems->count < SUGGESTED_PROBLEMS_MAX;
}

bool reader_searches(Reader *reader, const Node *node)
{
    return reader_suggests(reader, node) && reader->searches++ < SEARCHES_MAX;
}

const char *reader_text(Reader *reader, const char *format, ...)
{
    char text[MESSAGE_BYTES_MAX];
    if (reader->surveying)
        return "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t size = strlen(text) + 1;
    return memcpy(SCRATCH(reader, char, size), text, size);
}

const char *did_you_mean(Reader *reader, const Suggestion *suggestion, const char *otherwise)
{
    return suggestion->best ? reader_text(reader, "; did you mean \"%s\"?", suggestion->best)
                            : otherwise;
}

Suggestion names_nearest(Names names, const char *given)
{
    Suggestion near = {.given = given};
    for (int32_t i = 0; i < names.count; i++)
        suggestion_offer(&near, names.items[i]);
    return near;
}

const char *reader_listing(Reader *reader, Names names, const char *last_link)
{
    char text[MESSAGE_BYTES_MAX] = "";
    size_t length = 0;
    for (int32_t i = 0; i < names.count && length < sizeof text; i++) {
        const char *link = i == 0 ? "" : i + 1 < names.count ? ", " : last_link;
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%s\"%s\"", link, names.items[i]);
    }
    return reader_text(reader, "%s", text);
}
