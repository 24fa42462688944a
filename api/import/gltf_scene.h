/* Has assimp load a reduced model from memory. It can open nothing else. */
#pragma once

#include "api/import/gltf_model.h"

#include <assimp/scene.h>

/* For aiReleaseImport. Null fails the import. */
const struct aiScene *gltf_scene_load(const GltfModel *model, const Source *source);

/* The place in the file of a node or an animation of the scene, from its name; or -1. */
int gltf_index_in(const struct aiString *name);
