/* Finds a glTF file's JSON and its buffers, and has assimp read the guard's copy as a GLB. */
#include "api/import/gltf/read.h"

#include "api/document/work.h"
#include "api/import/gltf/guard.h"

#include <assert.h>
#include <assimp/cimport.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFERS_MAX = 1000 };

/* The start of a GLB file, and the start of its second chunk. Both are little-endian. */
typedef struct GlbChunk {
    uint32_t size;
    char type[4];
} GlbChunk;

typedef struct GlbHeader {
    char magic[4];
    uint32_t version, size;
    GlbChunk json;
} GlbHeader;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "assimp reads keys as the host's floats");

typedef struct ByteRange {
    const char *bytes;
    size_t size;
} ByteRange;

/* Returns the chunk at that offset, or no bytes unless it is whole and of that type. */
static ByteRange chunk_at(const ImportSource *source, size_t offset, const char type[4])
{
    GlbChunk chunk = {0};
    if (source->size >= offset + sizeof chunk)
        memcpy(&chunk, source->bytes + offset, sizeof chunk);
    offset += sizeof chunk;
    const bool whole = memcmp(chunk.type, type, 4) == 0 && chunk.size <= source->size - offset;
    return whole ? (ByteRange){source->bytes + offset, chunk.size} : (ByteRange){0};
}

static bool split_glb(const ImportSource *source, ByteRange *text, ByteRange *binary)
{
    GlbHeader header;
    memcpy(&header, source->bytes, offsetof(GlbHeader, json));
    *text = chunk_at(source, offsetof(GlbHeader, json), "JSON");
    *binary = chunk_at(source, sizeof header + text->size, "BIN");
    if (header.version != 2)
        return import_fail(source, IMPORT_BAD_CONTENT, 0,
                           "it is GLB version %u; export it as glTF 2.0", header.version);
    if (header.size > source->size)
        return import_fail(source, IMPORT_BAD_SYNTAX, 0, "it is cut short: %zu bytes of %u",
                           source->size, header.size);
    return text->bytes || import_fail(source, IMPORT_BAD_SYNTAX, 0,
                                      "its first chunk, at byte 12, is not whole JSON");
}

static json_t *parse(const ImportSource *source, ByteRange *binary)
{
    const bool glb =
        source->size >= offsetof(GlbHeader, json) && memcmp(source->bytes, "glTF", 4) == 0;
    ByteRange text = {source->bytes, source->size};
    if (glb && !split_glb(source, &text, binary))
        return NULL;
    /* Unlike a pack, a model may repeat a key, and hold numbers of any size. */
    const size_t mark = import_mark_size(text.bytes, text.size);
    json_error_t error;
    json_auto_t *document =
        work_load(text.bytes + mark, text.size - mark, JSON_DECODE_INT_AS_REAL, &error);
    const char *version = member_text(json_object_get(document, "asset"), "version");
    if (version && strncmp(version, "2.", 2) == 0)
        return json_incref(document);
    if (document)
        import_fail(source, IMPORT_BAD_CONTENT, 0, "/asset/version: it is not glTF 2.0");
    else
        import_fail(source, IMPORT_BAD_SYNTAX, glb ? 0 : error.line, "%s: %s",
                    glb ? "its JSON chunk is broken" : "it is neither GLB nor glTF's JSON",
                    error.text);
    return NULL;
}

json_t *gltf_parse(const char *bytes, size_t size)
{
    return parse(&(ImportSource){size ? bytes : "", size, .result = &(Import){0}}, &(ByteRange){0});
}

/* The data of every buffer that is not a data URI, joined to become the copy's binary chunk. */
typedef struct JoinedBuffers {
    char *bytes;
    size_t size;
} JoinedBuffers;

static void add_view(GltfGuard *guard, int buffer, size_t offset, size_t size)
{
    gltf_append(guard->copy, "bufferViews",
                json_pack("{sisIsI}", "buffer", buffer, "byteOffset", (json_int_t)offset,
                          "byteLength", (json_int_t)size));
}

/* Each of the next three adds a view of a buffer's first `size` bytes, or returns its fault. */
static const char *copy_bytes(GltfGuard *guard, JoinedBuffers *joined, ByteRange data, size_t size)
{
    if (data.size < size)
        return "is shorter than its byteLength";
    char *grown =
        joined->size + size <= INT32_MAX ? realloc(joined->bytes, joined->size + size) : NULL;
    if (!grown)
        return "is larger than there is memory for";
    memcpy(grown + joined->size, data.bytes, size);
    add_view(guard, 0, joined->size, size);
    *joined = (JoinedBuffers){grown, joined->size + size};
    return NULL;
}

static const char *copy_named_file(GltfGuard *guard, JoinedBuffers *joined, const char *uri,
                                   size_t size)
{
    const ImportOptions *options = guard->source->options;
    char name[1024] = "", *out = name;
    if (!options->read_beside)
        return "is another file, and an upload is one file alone; export the model as .glb";
    if (strlen(uri) >= sizeof name)
        return "has too long a name";
    for (const char *in = uri; *in; in++) {
        const bool escaped =
            *in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
        *out++ = escaped ? (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : *in;
        in += escaped ? 2 : 0;
    }
    if (name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../") || strchr(uri, ':'))
        return "is not in the model's folder";
    size_t read;
    char *bytes = options->read_beside(options->context, name, &read);
    const char *fault =
        bytes ? copy_bytes(guard, joined, (ByteRange){bytes, read}, size) : "cannot be read";
    free(bytes);
    return fault;
}

/* assimp decodes the URI. It reads a stray character as zeros, and needs whole groups of four. */
static const char *copy_data_uri(GltfGuard *guard, const char *uri, size_t size)
{
    static const char MARK[] = ";base64,";
    const char *data = strstr(uri, MARK);
    if (!data || strchr(uri, ',') != data + strlen(MARK) - 1)
        return "is not base64";
    data += strlen(MARK);
    const size_t digits =
        strspn(data, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    if (data[digits + strspn(data + digits, "=")])
        return "is not base64";
    if (digits * 3 / 4 < size)
        return "is shorter than its byteLength";
    json_t *padded = json_sprintf("data:%s%.*s%s", MARK, (int)digits, data, &"AAAA"[digits % 4]);
    add_view(guard, gltf_append(guard->copy, "buffers", json_pack("{so}", "uri", padded)), 0, size);
    return NULL;
}

static bool copy_buffers(GltfGuard *guard, JoinedBuffers *joined, ByteRange binary)
{
    const ImportSource *source = guard->source;
    const json_t *buffers = json_object_get(guard->original, "buffers");
    if (json_array_size(buffers) > BUFFERS_MAX)
        return import_fail(source, IMPORT_BAD_CONTENT, 0, "/buffers: there are more than %d",
                           BUFFERS_MAX);
    /* View 0 is for the accessors that have no view. It also keeps the binary chunk filled. */
    if (copy_bytes(guard, joined, (ByteRange){"\0\0\0", 4}, 4))
        return import_fail_for_memory(source);
    FOR_EACH_ITEM (i, buffer, buffers) {
        const json_t *extensions = json_object_get(buffer, "extensions");
        const char *uri = member_text(buffer, "uri");
        const int64_t size = gltf_member(buffer, "byteLength", NONE);
        const bool named = uri && strncmp(uri, "data:", 5) != 0;
        const char *fault = size < 1 ? "has no valid byteLength"
                            : named  ? copy_named_file(guard, joined, uri, (size_t)size)
                            : uri    ? copy_data_uri(guard, uri, (size_t)size)
                            : i == 0 && binary.bytes
                                ? copy_bytes(guard, joined, binary, (size_t)size)
                                : "has no data";
        /* Such a buffer has data only if a file beside the model holds it uncompressed. */
        if (fault && (json_object_get(extensions, "EXT_meshopt_compression") ||
                      json_object_get(extensions, "KHR_meshopt_compression")))
            import_fail(source, IMPORT_BAD_CONTENT, 0,
                        "/buffers/%zu: it is compressed with meshopt, which is not read; export "
                        "the model without compression, or run gltfpack on it without -c",
                        i);
        else if (fault)
            import_fail(source, IMPORT_BAD_CONTENT, 0, "/buffers/%zu: %s %s", i, named ? uri : "it",
                        fault);
    }
    return import_ok(source);
}

/* The copy names no file, so assimp opens none. Returns null if the import fails. */
static const struct aiScene *load_copy(const GltfGuard *guard, const JoinedBuffers *joined)
{
    assert(joined->bytes); /* They start with view 0. */
    char *text = json_dumps(guard->copy, JSON_COMPACT);
    json_object_clear(guard->copy); /* It takes ten times as much as its text. */
    const size_t text_size = text ? (strlen(text) + 3) / 4 * 4 : 0;
    const size_t size = sizeof(GlbHeader) + text_size + sizeof(GlbChunk) + joined->size;
    char *glb = text && size <= UINT32_MAX ? malloc(size) : NULL;
    const struct aiScene *scene = NULL;
    if (glb) {
        char *second = glb + sizeof(GlbHeader) + text_size;
        memcpy(glb, &(GlbHeader){"glTF", 2, (uint32_t)size, {(uint32_t)text_size, "JSON"}},
               sizeof(GlbHeader));
        snprintf(glb + sizeof(GlbHeader), text_size + 1, "%-*s", (int)text_size, text);
        memcpy(second, &(GlbChunk){(uint32_t)joined->size, "BIN"}, sizeof(GlbChunk));
        memcpy(second + sizeof(GlbChunk), joined->bytes, joined->size);
        scene = aiImportFileFromMemory(glb, (unsigned)size, 0, "glb");
        /* The guard leaves only a sparse accessor's indices for assimp to check. */
        if (!scene && guard->sparse_accessor != NONE)
            import_fail(guard->source, IMPORT_BAD_CONTENT, 0,
                        "/accessors/%d: this sparse accessor, or a later one, cannot be read: %s",
                        guard->sparse_accessor, aiGetErrorString());
        else if (!scene)
            import_fail(guard->source, IMPORT_BAD_CONTENT, 0, "it cannot be read: %s",
                        aiGetErrorString());
    } else {
        import_fail_for_memory(guard->source);
    }
    free(text);
    free(glb);
    return scene;
}

static void add_clips(const ImportSource *source, Model *model, json_t *clips)
{
    model_begin(source, model);
    if (import_ok(source))
        source->result->root = model->root = model_find_root(source, model);
    for (size_t i = 0; i < model->animation_count && import_ok(source); i++) {
        const ModelAnimation *whole = &model->animations[i];
        model_add_clip(source, model,
                       &(ModelClip){whole->name, whole, .seconds = whole->end - whole->start},
                       clips);
    }
}

void gltf_read(const ImportSource *source, json_t *clips)
{
    ByteRange binary = {0};
    json_auto_t *document = parse(source, &binary);
    if (document && json_array_size(json_object_get(document, "animations")) == 0)
        import_fail(source, IMPORT_BAD_CONTENT, 0, "/animations: the model has none");
    json_auto_t *splines = json_array();
    GltfGuard guard = {source, document, .splines = splines, .sparse_accessor = NONE};
    guard.copy = json_pack("{s{ss} s[{}] s[] s[] s[] s[] s[]}", "asset", "version", "2.0",
                           "buffers", "bufferViews", "accessors", "nodes", "scenes", "animations");
    JoinedBuffers joined = {0};
    const bool copied = import_ok(source) && copy_buffers(&guard, &joined, binary) &&
                        gltf_copy_nodes(&guard) && gltf_copy_animations(&guard);
    const struct aiScene *scene = copied ? load_copy(&guard, &joined) : NULL;
    if (scene) {
        gltf_bind_keys(&guard, scene);
        add_clips(source, &guard.model, clips);
        aiReleaseImport(scene);
    }
    free(joined.bytes);
    region_free(&guard.region);
    json_decref(guard.copy);
}
