/* Converts the takes of an FBX file to clips, or the clips that its Unity .meta cuts from them. */
#pragma once

#include "api/import/base/source.h"

void fbx_read(const ImportSource *source, json_t *clips);
