/* The container and its buffers. */
#include "api/import/gltf_model.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, BUFFERS_MAX = 1000 };

typedef struct Span {
    const char *bytes;
    size_t size;
} Span;

int64_t gltf_whole(const json_t *value)
{
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= INT32_MAX && number == floor(number) ? (int64_t)number : -1;
}

int64_t gltf_size(const json_t *owner, const char *name, int64_t absent)
{
    const json_t *value = json_object_get(owner, name);
    return value ? gltf_whole(value) : absent;
}

json_t *gltf_item(const json_t *owner, const char *name, const json_t *index)
{
    const int64_t place = gltf_whole(index);
    return place < 0 ? NULL : json_array_get(json_object_get(owner, name), (size_t)place);
}

bool gltf_has_text(const json_t *owner, const char *name, const char *text)
{
    const char *value = json_string_value(json_object_get(owner, name));
    return value && strcmp(value, text) == 0;
}

static size_t little_endian(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return b[0] | (size_t)b[1] << 8 | (size_t)b[2] << 16 | (size_t)b[3] << 24;
}

/* The chunk of that type at the start of `rest`, which moves past it; or a null span. */
static Span take_chunk(Span *rest, const char type[4])
{
    if (rest->size < CHUNK_HEADER_BYTES || memcmp(rest->bytes + 4, type, 4) != 0 ||
        little_endian(rest->bytes) > rest->size - CHUNK_HEADER_BYTES)
        return (Span){0};
    const Span chunk = {rest->bytes + CHUNK_HEADER_BYTES, little_endian(rest->bytes)};
    *rest = (Span){chunk.bytes + chunk.size, rest->size - CHUNK_HEADER_BYTES - chunk.size};
    return chunk;
}

static bool split_glb(const Source *source, Span *text, Span *binary)
{
    const size_t version = little_endian(source->bytes + 4);
    const size_t length = little_endian(source->bytes + 8);
    Span rest = {source->bytes + GLB_HEADER_BYTES, source->size - GLB_HEADER_BYTES};
    *text = take_chunk(&rest, "JSON");
    *binary = take_chunk(&rest, "BIN");
    if (version != 2)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "it is GLB version %zu; export it as glTF 2.0",
                    version);
    else if (length > source->size)
        source_fail(source, IMPORT_BAD_SYNTAX, 0, "it is cut short: %zu bytes of %zu", source->size,
                    length);
    else if (!text->bytes)
        source_fail(source, IMPORT_BAD_SYNTAX, 0, "its first chunk, at byte 12, is not whole JSON");
    return source->result->status == IMPORT_DONE;
}

/* Unlike a pack, a model may repeat a key, and hold numbers of any size. */
static json_t *parse_json(Span text, json_error_t *error)
{
    const size_t mark = text.size >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return json_loadb(text.bytes + mark, text.size - mark, JSON_DECODE_INT_AS_REAL, error);
}

static bool parse(GltfModel *model, const Source *source, Span *binary)
{
    const bool glb = source->size >= GLB_HEADER_BYTES && memcmp(source->bytes, "glTF", 4) == 0;
    Span text = {source->bytes, source->size};
    if (glb && !split_glb(source, &text, binary))
        return false;
    json_error_t error;
    model->original = parse_json(text, &error);
    const char *version = "";
    json_unpack(model->original, "{s{ss}}", "asset", "version", &version);
    if (!model->original)
        source_fail(source, IMPORT_BAD_SYNTAX, glb ? 0 : error.line, "%s: %s",
                    glb ? "its JSON chunk is broken" : "it is neither GLB nor glTF's JSON",
                    error.text);
    else if (strncmp(version, "2.", 2) != 0)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "/asset/version: it is not glTF 2.0");
    else if (json_array_size(json_object_get(model->original, "animations")) == 0)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "/animations: the model has none");
    return source->result->status == IMPORT_DONE;
}

/* Undoes percent-encoding in place. */
static void decode_uri(char *uri)
{
    char *out = uri;
    for (const char *in = uri; *in; in++) {
        if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static const char *read_named_buffer(GltfBuffer *buffer, const ImportOptions *options,
                                     const char *uri)
{
    char name[1024];
    if (!options->read_beside)
        return "is another file, and an upload is one file alone; export the model as .glb";
    if (strlen(uri) >= sizeof name)
        return "has too long a name";
    decode_uri(memcpy(name, uri, strlen(uri) + 1));
    if (name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../") || strchr(uri, ':'))
        return "is not in the model's folder";
    buffer->bytes = buffer->owned = options->read_beside(options->context, name, &buffer->size);
    return buffer->bytes ? NULL : "cannot be read";
}

static const char *read_data_uri(GltfBuffer *buffer, const char *uri)
{
    static const char MARK[] = ";base64,";
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *data = strstr(uri, MARK);
    if (!data || strchr(uri, ',') != data + strlen(MARK) - 1)
        return "is not base64";
    data += strlen(MARK);
    const size_t digits = strspn(data, DIGITS);
    if (data[digits + strspn(data + digits, "=")])
        return "is not base64";
    buffer->bytes = buffer->owned = malloc(digits + 1);
    uint32_t bits = 0;
    for (size_t i = 0; buffer->owned && i < digits; i++) {
        bits = (bits & 0xFF) << 6 | (uint32_t)(strchr(DIGITS, data[i]) - DIGITS);
        if (i % 4 > 0)
            buffer->owned[buffer->size++] = (char)(bits >> (6 - i % 4 * 2));
    }
    return buffer->owned ? NULL : "is larger than there is memory for";
}

/* Gives what is wrong with the buffer, or null. */
static const char *load_buffer(GltfModel *model, const Source *source, size_t index, Span binary)
{
    const json_t *original = json_array_get(json_object_get(model->original, "buffers"), index);
    const char *uri = json_string_value(json_object_get(original, "uri")), *fault = NULL;
    const int64_t stated = gltf_size(original, "byteLength", -1);
    GltfBuffer *buffer = &model->buffers[index];
    if (stated < 1)
        return "has no valid byteLength";
    if (uri && strncmp(uri, "data:", 5) == 0)
        fault = read_data_uri(buffer, uri);
    else if (uri)
        fault = read_named_buffer(buffer, source->options, uri);
    else if (index == 0 && binary.bytes)
        *buffer = (GltfBuffer){.bytes = binary.bytes, .size = binary.size};
    else
        fault = "has no data";
    if (fault)
        return fault;
    if (buffer->size < (size_t)stated)
        return "is shorter than its byteLength";
    buffer->size = (size_t)stated;
    return NULL;
}

/* Such a buffer holds nothing, unless a file beside the model has the data uncompressed. */
static bool stands_for_compressed(const json_t *buffer)
{
    const json_t *extensions = json_object_get(buffer, "extensions");
    return json_object_get(extensions, "EXT_meshopt_compression") ||
           json_object_get(extensions, "KHR_meshopt_compression");
}

static bool load_buffers(GltfModel *model, const Source *source, Span binary)
{
    const json_t *buffers = json_object_get(model->original, "buffers");
    const size_t count = json_array_size(buffers);
    model->buffers = count <= BUFFERS_MAX ? calloc(count + 1, sizeof *model->buffers) : NULL;
    if (!model->buffers) {
        source_fail(source, IMPORT_BAD_CONTENT, 0, "/buffers: there are more than %d", BUFFERS_MAX);
        return false;
    }
    model->buffer_count = count;
    for (size_t i = 0; i < count; i++) {
        const char *fault = load_buffer(model, source, i, binary);
        const char *uri = json_string_value(json_object_get(json_array_get(buffers, i), "uri"));
        if (fault && stands_for_compressed(json_array_get(buffers, i)))
            source_fail(source, IMPORT_BAD_CONTENT, 0,
                        "/buffers/%zu: it is compressed with meshopt, which is not read; export "
                        "the model without compression, or run gltfpack on it without -c",
                        i);
        else if (fault)
            source_fail(source, IMPORT_BAD_CONTENT, 0, "/buffers/%zu: %s %s", i,
                        uri && strncmp(uri, "data:", 5) != 0 ? uri : "it", fault);
    }
    return source->result->status == IMPORT_DONE;
}

bool gltf_open(GltfModel *model, const Source *source)
{
    *model = (GltfModel){.document = json_pack("{s{ss}}", "asset", "version", "2.0")};
    Span binary = {0};
    return parse(model, source, &binary) && load_buffers(model, source, binary) &&
           gltf_reduce_nodes(model, source) && gltf_reduce_animations(model, source);
}

void gltf_close(GltfModel *model)
{
    for (size_t i = 0; i < model->buffer_count; i++)
        free(model->buffers[i].owned);
    free(model->buffers);
    free(model->keys);
    free(model->parents);
    json_decref(model->document);
    json_decref(model->original);
}
