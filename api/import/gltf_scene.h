/* Has assimp load a reduced model from memory. It can open nothing else. */
#pragma once

#include "api/import/gltf_model.h"

#include <assimp/scene.h>

/* For aiReleaseImport. Null fails the import. */
const struct aiScene *gltf_scene_load(const GltfModel *model, const Source *source);
