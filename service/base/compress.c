#include "service/base/compress.h"

#include "api/document/work.h"
#include "service/base/budget.h"
#include "service/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <zstd.h>

enum { LEVEL = 1, PIECE_BYTES = 32 << 10 };

Buffer compress_text(const Buffer *text)
{
    Buffer packed = {0};
    buffer_add_text(&packed, "");
    ZSTD_CCtx *context = memory_check(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_inBuffer unread = {text->bytes, text->size, 0};
    for (size_t left = 1; left > 0 && !work_stopped();) {
        char piece[PIECE_BYTES];
        ZSTD_outBuffer written = {piece, sizeof piece, 0};
        left = ZSTD_compressStream2(context, &written, &unread, ZSTD_e_end);
        /* Compression fails only when memory runs out, which stops any work that has a budget. */
        memory_check(ZSTD_isError(left) && !budget_is_spent() ? NULL : context);
        buffer_add(&packed, piece, written.pos);
    }
    ZSTD_freeCCtx(context);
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
    /* Zstandard's error codes are this large too. */
    if (length > UINT32_MAX || !work_allows(length))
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
    json_t *value = text.bytes ? work_load(text.bytes, text.size, 0, NULL) : NULL;
    buffer_free(&text);
    return value;
}
