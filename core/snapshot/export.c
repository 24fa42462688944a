#include "core/snapshot/wire.h"

typedef struct ExportWalk {
    StateWalk walk;
    uint8_t *bytes;
    size_t size, length;
} ExportWalk;

static bool put_word(StateWalk *walk, const StateField *field, uint64_t *word)
{
    ExportWalk *export = (ExportWalk *)walk;
    const size_t width = wire_width(field);
    if (export->length + width <= export->size)
        wire_put(export->bytes + export->length, width, *word);
    export->length += width;
    return true;
}

size_t world_export(const World *world, uint64_t stamp, void *bytes, size_t size)
{
    ExportWalk export = {{.with_unhashed = true, .visit = put_word}, bytes, size, WIRE_HEAD_SIZE};
    state_walk(&export.walk, world);
    if (export.length <= size)
        wire_seal(bytes, export.length, stamp);
    return export.length;
}
