/* Has assimp read an FBX file. A damaged file can crash assimp or keep it busy for ever, so the
 * program calls this only in a process of its own: see service/import. */
#pragma once

#include "api/import/base/source.h"

#include <assimp/scene.h>

/* Release the scene with aiReleaseImport. Null fails the import. */
const struct aiScene *fbx_load(const ImportSource *source);

/* A new object with the frame on which each of the scene's takes starts, by the take's name. */
json_t *fbx_first_frames(const ImportSource *source, const struct aiScene *scene);

/* Whether some take has more than one layer, of which assimp plays only the last. */
bool fbx_has_layers(const ImportSource *source);

/* Whether the file itself gives some node that name. */
bool fbx_names_node(const ImportSource *source, const char *name);

/* A number or a flag among the properties of a scene or a node, or `absent`. */
double fbx_property(const struct aiMetadata *properties, const char *key, double absent);
