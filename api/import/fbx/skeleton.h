/* Makes a Model of the scene that assimp has read from an FBX file.
 *
 * An FBX node's transform is a product of up to eleven parts: pivots, offsets and rotations around
 * its own three. assimp makes a helper node of each, and animates sometimes those and sometimes the
 * node itself, with the helpers' parts counted twice. Here each node gets one transform. */
#pragma once

#include "api/import/model/model.h"
#include "core/base/region.h"

/* In the order of their product. */
typedef enum FbxPart {
    FBX_TRANSLATION,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_PRE_ROTATION,
    FBX_ROTATION,
    FBX_POST_ROTATION,
    FBX_ROTATION_PIVOT_INVERSE,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_SCALING,
    FBX_SCALING_PIVOT_INVERSE,
    FBX_WHOLE, /* The node itself, and no helper. */
    FBX_PART_COUNT,
} FbxPart;

typedef struct FbxNode {
    const struct aiMatrix4x4 *parts[FBX_PART_COUNT]; /* Null for one that changes nothing. */
    struct aiMatrix4x4 rest;
    bool is_empty;    /* It is what Maya calls a locator or a group, and 3ds Max a dummy. */
    int namesake;     /* The first node of the same name, which may be this one, or else NONE. */
    bool sheds_scale; /* It has Maya's Segment Scale Compensate. */
    bool is_scaled;   /* At rest, or in some take. */
} FbxNode;

typedef struct FbxSkeleton {
    const ImportSource *source;
    const struct aiScene *scene;
    Region region;
    /* Node 0 is above the file's own, and turns its axes and its unit into glTF's. */
    Model model;
    FbxNode *nodes;
    json_t *indices; /* Each node's, by its name. */
    int64_t key_total;
} FbxSkeleton;

/* Each of these fills a part of the model. It returns false if the import fails. */
bool fbx_read_nodes(FbxSkeleton *skeleton);
bool fbx_read_takes(FbxSkeleton *skeleton);

/* How many metres the file says that its unit is. */
double fbx_unit(const FbxSkeleton *skeleton);

/* Makes the file's unit so many metres. */
void fbx_set_unit(FbxSkeleton *skeleton, double metres);

static inline bool fbx_changes_size(struct aiVector3D scale)
{
    return fabsf(scale.x - 1) + fabsf(scale.y - 1) + fabsf(scale.z - 1) > 0.003F;
}

/* Which part assimp's node or channel of that name stands for, or FBX_PART_COUNT for one that moves
 * only a mesh. `length` becomes that of the node's own name. */
FbxPart fbx_part_named(const char *name, size_t *length);
