/* Converts the animations of a glTF or GLB file to clips. */
#pragma once

#include "api/import/base/source.h"

void gltf_read(const ImportSource *source, json_t *clips);

/* Returns the file's JSON as a new reference, or null unless it is a whole glTF 2 or GLB file. */
json_t *gltf_parse(const char *bytes, size_t size);
