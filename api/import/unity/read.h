/* Converts Unity's .anim files, and the clips that a model's .meta file defines, to clips. */
#pragma once

#include "api/import/base/source.h"

void unity_read_anim(const ImportSource *source, json_t *clips);
void unity_read_meta(const ImportSource *source, json_t *clips);
