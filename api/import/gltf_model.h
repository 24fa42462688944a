/* A glTF or GLB file, reduced to its nodes and animations and checked.
 *
 * assimp trusts a file's counts and offsets, and opens whatever it names. So it is given only this
 * reduced document, in which nodes and animations are named by their index, and its keys. */
#pragma once

#include "api/import/readers.h"

#define GLTF_KEYS_NAME "keys.bin"

enum {
    GLTF_DEPTH_MAX = 256,
    GLTF_KEYS_MAX = 10000000,
    GLTF_TRUNK_MAX = 3, /* How far below the topmost joint the root may be found. */
};

typedef struct GltfBuffer {
    const char *bytes;
    size_t size;
    char *owned;
} GltfBuffer;

typedef struct GltfModel {
    json_t *original;
    GltfBuffer *buffers;
    size_t buffer_count;
    json_t *document;
    float *keys; /* The document's one buffer. */
    size_t key_count, key_room;
    int *parents; /* For each node, or -1. */
    int node_count;
    bool skinned, rootless;
    /* The character's root is `root`, or where that never moves, a node down to `lowest_root`. */
    int root, lowest_root;
} GltfModel;

/* Fails the import if it returns false. Free the model either way. */
bool gltf_open(GltfModel *model, const Source *source);
void gltf_close(GltfModel *model);

/* The parts of gltf_open after the file is parsed, in order. */
bool gltf_reduce_nodes(GltfModel *model, const Source *source);
bool gltf_reduce_animations(GltfModel *model, const Source *source);

/* Appends an accessor of at most GLTF_KEYS_MAX elements to the document; or gives what is wrong. */
const char *gltf_copy_keys(GltfModel *model, const json_t *accessor, int components);

/* "" for a node without one. */
const char *gltf_node_name(const GltfModel *model, int node);

/* Whether a channel's target is a node's translation, rotation or scale. */
bool gltf_moves_a_node(const json_t *target);

bool gltf_has_text(const json_t *owner, const char *name, const char *text);

/* A count, an offset or an index, which may be written as 2.0; -1 for anything else. */
int64_t gltf_whole(const json_t *value);

/* Likewise for a member, or `absent` without it. */
int64_t gltf_size(const json_t *owner, const char *name, int64_t absent);

/* The item that `index` picks from the array `name` of `owner`, or null. */
json_t *gltf_item(const json_t *owner, const char *name, const json_t *index);

/* A new text: the animation's own name, or one from its place. */
json_t *gltf_animation_name(const GltfModel *model, size_t index);
