#include "api/import/fbx/scene.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { COMPLAINT_BYTES = 200 };

/* Where the `length` bytes of `wanted` next stand between `at` and `end`, or null. */
static const char *find_bytes(const char *at, const char *end, const char *wanted, size_t length)
{
    for (; (at = memchr(at, *wanted, (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= length && memcmp(at, wanted, length) == 0)
            return at;
    return NULL;
}

static const char *find_text(const char *at, const char *end, const char *text)
{
    return find_bytes(at, end, text, strlen(text));
}

/* assimp's words may quote any bytes of the file. */
static void copy_complaint(char *complaint, const char *words)
{
    const char *start = strstr(words, "FBX-");
    snprintf(complaint, COMPLAINT_BYTES, "%s", start ? start : words);
    complaint[strcspn(complaint, "\n")] = '\0';
    for (char *at = complaint; *at; at++)
        *at = *at >= ' ' && *at <= '~' ? *at : '?';
}

/* assimp passes over an object that it cannot read, and says so only in its log. A broken mesh does
 * no harm here, but a lost curve or node would give a wrong pose. */
static void note_damage(const char *line, char *complaint)
{
    static const char *const LOSSES[] = {"failed to read source object for Animation",
                                         "failed to read AnimationStack",
                                         "failed to convert source object for Model link"};
    for (size_t i = 0; i < sizeof LOSSES / sizeof *LOSSES && !*complaint; i++)
        if (strstr(line, LOSSES[i]))
            copy_complaint(complaint, strstr(line, LOSSES[i]));
}

/* Returns null, with a complaint, unless assimp reads the whole file. */
static const struct aiScene *read_scene(const char *bytes, size_t size, char *complaint)
{
    static const char *const OFF[] = {
        AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, AI_CONFIG_IMPORT_FBX_READ_ALL_GEOMETRY_LAYERS,
        AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t i = 0; i < sizeof OFF / sizeof *OFF; i++)
        aiSetImportPropertyInteger(settings, OFF[i], 0);
    *complaint = '\0';
    const struct aiLogStream log = {note_damage, complaint};
    aiAttachLogStream(&log);
    const struct aiScene *scene =
        aiImportFileFromMemoryWithProperties(bytes, (unsigned)size, 0, "fbx", settings);
    aiDetachLogStream(&log);
    aiReleasePropertyStore(settings);
    if (!scene)
        copy_complaint(complaint, aiGetErrorString());
    else if (*complaint)
        aiReleaseImport(scene);
    return *complaint ? NULL : scene;
}

const struct aiScene *fbx_load(const ImportSource *source)
{
    const size_t mark = import_mark_size(source->bytes, source->size);
    const char *bytes = source->bytes + mark, *end = source->bytes + source->size;
    char complaint[COMPLAINT_BYTES];
    if (!find_text(bytes, end, "FBXHeaderExtension")) {
        import_fail(source, IMPORT_BAD_SYNTAX, 0,
                    find_text(bytes, end, "git-lfs")
                        ? "it is Git LFS's pointer to the file; run git lfs pull"
                        : "it is not an FBX file");
        return NULL;
    }
    if (source->size > INT_MAX) {
        import_fail(source, IMPORT_BAD_CONTENT, 0, "it is larger than 2 GiB");
        return NULL;
    }
    const struct aiScene *scene = read_scene(bytes, source->size - mark, complaint);
    if (!scene && strstr(complaint, "old format version"))
        import_fail(source, IMPORT_BAD_CONTENT, 0,
                    "it is older than FBX 2011; export it again as FBX 2011 or later");
    else if (!scene)
        import_fail(source, IMPORT_BAD_SYNTAX, 0,
                    "it is damaged or cut short, or assimp cannot read it: %s", complaint);
    return scene;
}

/* assimp counts a take's keys from its start, and does not tell the start. But in a copy where no
 * take states one, each take is longer by just that much. */
json_t *fbx_first_frames(const ImportSource *source, const struct aiScene *scene)
{
    const size_t mark = import_mark_size(source->bytes, source->size), size = source->size - mark;
    json_t *firsts = json_object();
    char *copy = malloc(size), complaint[COMPLAINT_BYTES] = "there is not enough memory";
    const struct aiScene *from_zero = NULL;
    if (copy) {
        memcpy(copy, source->bytes + mark, size);
        for (const char *at = copy; (at = find_text(at, copy + size, "LocalStart"));)
            copy[at - copy] = '_';
        from_zero = read_scene(copy, size, complaint);
        free(copy);
    }
    if (!from_zero) {
        import_fail(source, IMPORT_BAD_CONTENT, 0, "its takes cannot be read: %s", complaint);
        return firsts;
    }
    json_auto_t *ends = json_object();
    for (unsigned i = 0; i < from_zero->mNumAnimations; i++)
        json_object_set_new(ends, from_zero->mAnimations[i]->mName.data,
                            json_real(from_zero->mAnimations[i]->mDuration));
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *take = scene->mAnimations[i];
        const json_t *end = json_object_get(ends, take->mName.data);
        if (end)
            json_object_set_new(firsts, take->mName.data,
                                json_real(json_number_value(end) - take->mDuration));
    }
    aiReleaseImport(from_zero);
    return firsts;
}

static int count_texts(const ImportSource *source, const char *text)
{
    int count = 0;
    for (const char *at = source->bytes; (at = find_text(at, source->bytes + source->size, text));
         at++)
        count++;
    return count;
}

/* An object's name states its class: after a byte 1 in a binary file, and before "::" in text. */
bool fbx_has_layers(const ImportSource *source)
{
    return count_texts(source, "\1AnimLayer") > count_texts(source, "\1AnimStack") ||
           count_texts(source, "\"AnimLayer::") > count_texts(source, "\"AnimStack::");
}

bool fbx_names_node(const ImportSource *source, const char *name)
{
    const char *end = source->bytes + source->size;
    char binary[sizeof(struct aiString) + 16], text[sizeof binary];
    const int length = snprintf(binary, sizeof binary, "%s%c\1Model", name, '\0');
    snprintf(text, sizeof text, "::%s\"", name);
    return find_bytes(source->bytes, end, binary, (size_t)length) ||
           find_text(source->bytes, end, text);
}

double fbx_property(const struct aiMetadata *properties, const char *key, double absent)
{
    for (unsigned i = 0; properties && i < properties->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &properties->mValues[i];
        if (!entry->mData || strcmp(properties->mKeys[i].data, key) != 0)
            continue;
        return entry->mType == AI_BOOL     ? *(const bool *)entry->mData
               : entry->mType == AI_INT32  ? *(const int32_t *)entry->mData
               : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
               : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                           : absent;
    }
    return absent;
}
