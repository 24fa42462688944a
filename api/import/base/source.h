/* What the reader of each format is given, and how it reports. */
#pragma once

#include "api/document/members.h"
#include "api/pack/library.h"
#include "core/base/number.h"

#include <stdbool.h>

enum { IMPORT_FPS_MAX = 1000, IMPORT_SCALE_MAX = 10000, IMPORT_FINDINGS_MAX = 10000 };

/* The options as the user typed them; import_file checks them. Zeroed, these are the defaults. */
typedef struct ImportOptions {
    const char *fps;
    const char *startup;        /* "before-active" or "first-active". */
    const char *const *columns; /* Each is "FIELD=HEADER". */
    int column_count;
    const char *encoding; /* A name that iconv knows, for a table. The default is UTF-8. */
    const char *root;     /* The joint whose travel is an animation's root motion. */
    const char *scale;    /* Multiplies a model's size. */
    const char *meta;     /* The bytes of an FBX file's .meta, or null. */
    size_t meta_size;
    /* The joints to bake into each clip, and the names or patterns of the animations to take. */
    const char *const *bones, *const *clips;
    int bone_count, clip_count;
    const Library *library; /* If given, a row or a clip updates its definition of the same id. */

    /* Reads a file that a glTF names into memory from malloc, or returns null. Without this
     * function, an import reads nothing but the bytes that it is given. */
    char *(*read_beside)(void *context, const char *name, size_t *size);
    void *context;
} ImportOptions;

typedef enum ImportStatus {
    IMPORT_DONE, /* Some rows or clips may still have been left out. */
    IMPORT_BAD_OPTION,
    IMPORT_BAD_SYNTAX,
    IMPORT_BAD_CONTENT,
    IMPORT_UNAVAILABLE, /* The file was not looked at, and another try may succeed. */
} ImportStatus;

/* The node of a model whose motion is root motion. */
typedef struct ModelRoot {
    int node; /* Its index in the file, or NONE if the model has no root. */
    /* Hips bob in place up to this height, and only a rise beyond it is root motion. It is NaN for
     * a root on the ground, and infinite for hips that never lift the actor. */
    double bob_height;
} ModelRoot;

#define ROOT_ABSENT ((ModelRoot){NONE, NAN})

typedef struct Import {
    ImportStatus status;
    json_t *pack; /* Null unless the status is IMPORT_DONE. */
    /* Arrays of {"pointer", "detail"}, with "line" and "column" where they are known. */
    json_t *errors, *warnings;
    int left_out;        /* How many rows or clips could not be read. Each has a warning. */
    int64_t root_frames; /* How many frames of root motion were sampled. */
    int64_t bone_keys;   /* How many keys were baked. */
    ModelRoot root;
    /* Arrays of the names that the root and bone options, and the clip option, can take. */
    json_t *joints, *animations;
} Import;

typedef struct ImportSource {
    const char *bytes;
    size_t size;
    const ImportOptions *options;
    double fps; /* 0 unless the user gave it. */
    double scale;
    const char *name;
    const char *part; /* Null, or what findings call these bytes if they are not the file itself. */
    Import *result;
} ImportSource;

/* A `line` of 0 means none. A warning lets the import go on. A failure sets its status, and returns
 * false for the caller to pass on. */
void import_warn(const ImportSource *source, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool import_fail(const ImportSource *source, ImportStatus status, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool import_fail_for_memory(const ImportSource *source);

/* Fails the import because an option names a `noun` that is not among the file's `names`. */
void import_refuse_name(const ImportSource *source, const char *option, const char *noun,
                        const char *given, const json_t *names);

/* Whether nothing has failed so far. Stopped work fails here. */
bool import_ok(const ImportSource *source);

/* A whole number becomes a JSON integer, so that it prints without a point. */
json_t *import_number(double value);

/* Replaces each of the `bytes` in a JSON text with `replacement`, and returns the same text. */
json_t *import_replace(json_t *text, const char *bytes, char replacement);

/* The size of the UTF-8 byte order mark that starts the bytes, or 0 without one. */
size_t import_mark_size(const char *bytes, size_t size);

/* Whether an object's member is exactly that text. */
bool member_is(const json_t *object, const char *key, const char *text);
