/* What is wrong with some input: every error and warning, each with its place. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum { PROBLEMS_MAX = 1000 }; /* Of each severity. Further problems are only counted. */

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct Problem {
    Severity severity;
    char *pointer;    /* A JSON Pointer; "" is the whole input. */
    char *detail;     /* The cause, then a suggestion where there is one. */
    int column;       /* Within an expression, in characters from 1; otherwise 0. */
    bool at_key;      /* The fault is in the member's name rather than its value. */
    char *name;       /* The attribute or resource, where the fault is that no character has it. */
    bool is_resource; /* That name must be a resource. */
} Problem;

/* A zeroed Problems is empty and ready. */
typedef struct Problems {
    Problem *items; /* In the order found. */
    int count, capacity;
    int errors, warnings;
    const struct SourceMap *sources; /* Unless null, it locates each problem that is added. */
    /* The owner may set these two. */
    bool errors_only;      /* A pack's reader does not search for warnings. */
    bool searches_library; /* A run looks through a stored library for names, as a check does. */
} Problems;

/* Gives the new problem, valid until the next, or null if it is a repeat or is only counted. A
 * warning that is repeated as an error becomes one. */
Problem *problems_add(Problems *problems, Severity severity, const char *pointer,
                      const char *format, ...) __attribute__((format(printf, 4, 5)));

void problem_set_name(Problem *problem, const char *name, bool is_resource);

/* These copy from another list. A source map that is open locates the copies. */
void problems_copy(Problems *problems, const Problem *problem);
void problems_copy_errors(Problems *problems, const Problems *from);

/* A new array of {"pointer", "detail"}, with "column" where there is one. */
json_t *problems_json(const Problems *problems, Severity severity);

/* A new text with the place and the cause of the first error. Without an error, it says that memory
 * ran out. */
json_t *problems_first_error(const Problems *problems);

/* The end of a message about a text that holds a full-width comma; "" for any other, or null. */
const char *problem_comma_advice(const char *text);

/* Cuts a message at its first byte that is not UTF-8, since JSON takes whole characters only. */
void keep_whole_characters(char *text);

/* Leaves the list empty and ready. */
void problems_free(Problems *problems);
