/* A glTF or GLB file, reduced to its nodes and animations and checked.
 *
 * assimp trusts a file's counts and offsets, and opens whatever it names. So it is given only this
 * reduced document, in which nodes and animations are named by their index, and these buffers. */
#pragma once

#include "api/import/readers.h"

enum { GLTF_DEPTH_MAX = 256 };

typedef struct GltfBuffer {
    const char *bytes; /* Null when it is a data URI, which stays in the document. */
    size_t size;
    char *owned;
} GltfBuffer;

typedef struct GltfModel {
    json_t *original;
    json_t *document; /* Buffer N has the URI "N.bin". */
    GltfBuffer *buffers;
    size_t buffer_count;
    int *parents; /* For each node, or -1. */
    int node_count;
    int root; /* The node whose motion is the character's. */
} GltfModel;

/* Fails the import if it returns false. Free the model either way. */
bool gltf_open(GltfModel *model, const Source *source);
void gltf_close(GltfModel *model);

/* The parts of gltf_open after the file is parsed, in order. */
bool gltf_reduce_nodes(GltfModel *model, const Source *source);
bool gltf_reduce_animations(GltfModel *model, const Source *source);

/* A count, an offset or an index, which may be written as 2.0; -1 for anything else. */
int64_t gltf_whole(const json_t *value);

/* Likewise for a member, or `absent` without it. */
int64_t gltf_size(const json_t *owner, const char *name, int64_t absent);

/* The item that `index` picks from the array `name` of `owner`, or null. */
json_t *gltf_item(const json_t *owner, const char *name, const json_t *index);

/* A new text: the animation's own name, or one from its place. */
json_t *gltf_animation_name(const GltfModel *model, size_t index);
