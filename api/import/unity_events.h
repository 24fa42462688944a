/* Unity's animation events as a clip's. */
#pragma once

#include "api/import/readers.h"

/* An event's position, in frames, is (time - start) * scale. */
void unity_add_events(const Source *source, json_t *clip, const json_t *events, double start,
                      double scale);
