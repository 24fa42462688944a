/* Applies a model's .meta, which has Unity's import settings, to the model. */
#pragma once

#include "api/import/model/model.h"
#include "core/base/region.h"

typedef struct UnityMeta {
    ImportSource source; /* Its bytes are the .meta's. */
    json_t *documents;
    const json_t *importer;
    const json_t *clips; /* Empty while nobody has changed a clip in Unity. */
    bool is_humanoid;
    bool has_motion_node; /* The actor then follows that node, whatever a clip's settings say. */
    Humanoid humanoid;
    Region region;
} UnityMeta;

/* Reads the meta that is among the model's options. Returns false if the import fails. */
bool unity_meta_read(UnityMeta *meta, const ImportSource *model_source);
void unity_meta_free(UnityMeta *meta);

/* How many metres Unity makes of the model's unit, which by the model itself is `own`. */
double unity_meta_unit(const UnityMeta *meta, double own);

/* Finds the node that moves the character in Unity, and gives a humanoid `model` its body. */
ModelRoot unity_meta_root(UnityMeta *meta, Model *model);

/* `clip` is one of the meta's clips, or null for Unity's defaults. */
RootSettings unity_meta_settings(const UnityMeta *meta, const json_t *clip);

/* `first_frames` has the frame on which each take starts, by its name. */
void unity_meta_add_clips(const UnityMeta *meta, const Model *model, const json_t *first_frames,
                          json_t *clips);
