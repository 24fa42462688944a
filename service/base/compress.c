#include "service/base/compress.h"

#include "service/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <zstd.h>

enum { LEVEL = 1 };

Buffer compress_text(const Buffer *text)
{
    Buffer packed = {.capacity = ZSTD_compressBound(text->size)};
    packed.bytes = memory_check(malloc(packed.capacity));
    ZSTD_CCtx *context = memory_check(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    packed.size = ZSTD_compress2(context, packed.bytes, packed.capacity, text->bytes, text->size);
    ZSTD_freeCCtx(context);
    /* The buffer has the worst case's size, so compression fails only when memory runs out. */
    memory_check(ZSTD_isError(packed.size) ? NULL : packed.bytes);
    return packed;
}

Buffer compress_json(const json_t *value)
{
    Buffer text = buffer_of_json(value);
    const Buffer packed = compress_text(&text);
    buffer_free(&text);
    return packed;
}

bool compressed_is_whole(const Buffer *packed)
{
    return packed->size && !ZSTD_isError(ZSTD_findFrameCompressedSize(packed->bytes, packed->size));
}

Buffer decompress_text(const void *packed, size_t size)
{
    const unsigned long long length = ZSTD_getFrameContentSize(packed, size);
    if (length > UINT32_MAX) /* Zstandard's error codes are this large too. */
        return (Buffer){0};
    /* A damaged length may be more than there is memory for. */
    Buffer text = {calloc(length + 1, 1), length, length + 1};
    if (!text.bytes || ZSTD_decompress(text.bytes, length, packed, size) != length)
        buffer_free(&text);
    return text;
}

json_t *decompress_json(const Buffer *packed)
{
    Buffer text = decompress_text(packed->bytes, packed->size);
    json_t *value = text.bytes ? json_loadb(text.bytes, text.size, 0, NULL) : NULL;
    buffer_free(&text);
    return value;
}
