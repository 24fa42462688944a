/* What the reader of each format is given, and how it reports. */
#pragma once

#include "api/import/import.h"

#include <stdint.h>

typedef struct Source {
    const char *bytes;
    size_t size;
    const ImportOptions *options;
    double fps; /* 0 unless the user gave it. */
    Import *result;
    int64_t *root_frames; /* Sampled so far. */
} Source;

/* Each adds definitions to `definitions` by id, or fails the import. */
void table_read(const Source *source, json_t *definitions);
void unity_read_anim(const Source *source, json_t *clips);
void unity_read_meta(const Source *source, json_t *clips);
void gltf_read(const Source *source, json_t *clips);

/* A `line` of 0 is none. A warning leaves the import going; a failure sets its status. */
void source_warn(const Source *source, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void source_fail(const Source *source, ImportStatus status, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* A new reference to the skill that an import would update, or null. */
json_t *source_find_skill(const Source *source, const char *id);

/* As the startup option names each convention. */
const char *startup_rule_name(bool first_active);

/* A whole number as an integer, so that it prints without a point. */
json_t *import_number(double value);
