#include "api/import/gltf_scene.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char DOCUMENT_NAME[] = "model.gltf";

typedef struct Folder {
    struct aiFileIO io;
    const GltfModel *model;
    const char *document;
} Folder;

typedef struct OpenFile {
    struct aiFile file;
    const char *bytes;
    size_t size, at;
} OpenFile;

static size_t file_read(struct aiFile *file, char *out, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)file;
    const size_t available = size ? (open->size - open->at) / size : 0;
    const size_t items = count < available ? count : available;
    memcpy(out, open->bytes + open->at, items * size);
    open->at += items * size;
    return items;
}

static size_t file_tell(struct aiFile *file)
{
    return ((OpenFile *)file)->at;
}

static size_t file_size(struct aiFile *file)
{
    return ((OpenFile *)file)->size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    OpenFile *open = (OpenFile *)file;
    const size_t base = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? open->at : open->size;
    if (base + offset > open->size)
        return aiReturn_FAILURE;
    open->at = base + offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *folder_open(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    const Folder *folder = (Folder *)io;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    GltfBuffer found = {0};
    if (strcmp(name, DOCUMENT_NAME) == 0)
        found = (GltfBuffer){.bytes = folder->document, .size = strlen(folder->document)};
    else if (strcmp(name, GLTF_KEYS_NAME) == 0)
        found = (GltfBuffer){.bytes = (const char *)folder->model->keys,
                             .size = folder->model->key_count * sizeof(float)};
    OpenFile *open = found.bytes ? malloc(sizeof *open) : NULL;
    if (open)
        *open = (OpenFile){.file = {.ReadProc = file_read,
                                    .TellProc = file_tell,
                                    .FileSizeProc = file_size,
                                    .SeekProc = file_seek},
                           .bytes = found.bytes,
                           .size = found.size};
    return (struct aiFile *)open;
}

static void folder_close(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    free(file);
}

const struct aiScene *gltf_scene_load(const GltfModel *model, const Source *source)
{
    /* assimp's C interface keeps its last error in one global. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char *document = json_dumps(model->document, JSON_COMPACT);
    Folder folder = {.io = {.OpenProc = folder_open, .CloseProc = folder_close},
                     .model = model,
                     .document = document ? document : ""};
    pthread_mutex_lock(&lock);
    const struct aiScene *scene = aiImportFileEx(DOCUMENT_NAME, 0, &folder.io);
    if (!scene)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "it cannot be read: %s", aiGetErrorString());
    pthread_mutex_unlock(&lock);
    free(document);
    return scene;
}

int gltf_index_in(const struct aiString *name)
{
    char *end;
    const long index = strtol(name->data, &end, 10);
    return *end || end == name->data ? -1 : (int)index;
}
