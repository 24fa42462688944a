#include "api/document/problems.h"

#include "api/document/source_map.h"
#include "api/document/work.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DETAIL_BYTES_MAX = 1024 };

void keep_whole_characters(char *text)
{
    size_t length = strlen(text);
    json_t *valid = NULL;
    while (length > 0 && !(valid = json_stringn(text, length)))
        length--;
    json_decref(valid);
    text[length] = '\0';
}

static char *copy_of(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static Problem *find_same(const Problems *problems, const char *pointer, const char *detail)
{
    for (int i = 0; i < problems->count; i++) {
        Problem *problem = &problems->items[i];
        if (strcmp(problem->pointer, pointer) == 0 && strcmp(problem->detail, detail) == 0)
            return problem;
    }
    return NULL;
}

static bool make_room(Problems *problems)
{
    if (problems->count < problems->capacity)
        return true;
    const int capacity = problems->capacity ? problems->capacity * 2 : 8;
    Problem *items = realloc(problems->items, (size_t)capacity * sizeof *items);
    if (!items)
        return false;
    problems->items = items;
    problems->capacity = capacity;
    return true;
}

Problem *problems_add(Problems *problems, Severity severity, const char *pointer,
                      const char *format, ...)
{
    int *tally = severity == SEVERITY_ERROR ? &problems->errors : &problems->warnings;
    /* Locating a problem can be slow, and nobody reads those of stopped work. */
    if (*tally >= PROBLEMS_MAX || (problems->count > 0 && work_stopped())) {
        ++*tally;
        return NULL;
    }
    char detail[DETAIL_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    keep_whole_characters(detail);

    const Pointer source = source_map_locate(problems->sources, pointer);
    Problem *same = find_same(problems, source.text, detail);
    if (same && same->severity == SEVERITY_WARNING && severity == SEVERITY_ERROR) {
        same->severity = SEVERITY_ERROR;
        problems->warnings--;
        problems->errors++;
    }
    if (same)
        return NULL;
    ++*tally;
    const Problem problem = {severity, copy_of(source.text), .detail = copy_of(detail)};
    if (!problem.pointer || !problem.detail || !make_room(problems)) {
        free(problem.pointer);
        free(problem.detail);
        return NULL;
    }
    problems->items[problems->count] = problem;
    return &problems->items[problems->count++];
}

void problem_set_name(Problem *problem, const char *name, bool is_resource)
{
    problem->is_resource = is_resource;
    free(problem->name);
    problem->name = name ? copy_of(name) : NULL;
}

void problems_copy(Problems *problems, const Problem *problem)
{
    Problem *copy =
        problems_add(problems, problem->severity, problem->pointer, "%s", problem->detail);
    if (copy) {
        copy->column = problem->column;
        copy->at_key = problem->at_key;
        problem_set_name(copy, problem->name, problem->is_resource);
    }
}

void problems_copy_errors(Problems *problems, const Problems *from)
{
    for (int i = 0; i < from->count; i++)
        if (from->items[i].severity == SEVERITY_ERROR)
            problems_copy(problems, &from->items[i]);
}

json_t *problems_json(const Problems *problems, Severity severity)
{
    json_t *list = json_array();
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        if (problem->severity != severity)
            continue;
        json_t *entry = json_pack("{ss}", "pointer", problem->pointer);
        if (problem->column > 0) {
            json_object_set_new(entry, "detail",
                                json_sprintf("column %d: %s", problem->column, problem->detail));
            json_object_set_new(entry, "column", json_integer(problem->column));
        } else {
            json_object_set_new(entry, "detail", json_string(problem->detail));
        }
        json_array_append_new(list, entry);
    }
    return list;
}

json_t *problems_first_error(const Problems *problems)
{
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        if (problem->severity == SEVERITY_ERROR)
            return json_sprintf("%s%s%s", problem->pointer, *problem->pointer ? ": " : "",
                                problem->detail);
    }
    return json_string("memory has run out");
}

const char *problem_comma_advice(const char *text)
{
    if (text && strstr(text, "，"))
        return "; write \",\" for the full-width comma \"，\", which separates nothing";
    if (text && strstr(text, "、"))
        return "; write \",\" for the full-width comma \"、\", which separates nothing";
    return "";
}

void problems_free(Problems *problems)
{
    for (int i = 0; i < problems->count; i++) {
        free(problems->items[i].pointer);
        free(problems->items[i].detail);
        free(problems->items[i].name);
    }
    free(problems->items);
    *problems = (Problems){0};
}
