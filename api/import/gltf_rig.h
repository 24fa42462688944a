/* Where an animation that assimp has read puts a joint, at any time. */
#pragma once

#include "api/import/clip.h"
#include "api/import/gltf_scene.h"

/* Each frame takes a pose of every link, so this bounds a file's work. */
enum { RIG_LINKS_MAX = 32 + GLTF_TRUNK_MAX };

typedef enum Path { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } Path;

/* A node on the way from the top of the scene down to the model's lowest possible root. */
typedef struct Link {
    int index;
    const struct aiNode *node;
    const struct aiNodeAnim *channel; /* Null if the animation leaves it alone. */
    bool keyed[PATH_COUNT], stepped[PATH_COUNT], cubic;
} Link;

typedef struct Rig {
    Link links[RIG_LINKS_MAX]; /* From the top down. */
    int count;
    double start, seconds; /* When the animation's first key is, and how long it lasts. */
    double ticks_per_second;
} Rig;

/* The model without any animation. False if it has too many links. */
bool rig_at_rest(Rig *rig, const GltfModel *model, const struct aiScene *scene);

/* Gives a rig at rest the scene's animation of that place. False if its times are out of order. */
bool rig_animate(Rig *rig, const GltfModel *model, const struct aiScene *scene, unsigned animation);

/* The pose in the scene of the link at that place, or of the scene itself for -1. */
RootPose rig_pose(const Rig *rig, int link, double seconds);

bool rig_keys_fall_on_frames(const struct aiScene *scene, double fps);
