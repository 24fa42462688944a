#include "core/base/region.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384, ALIGNMENT = 8 };

typedef struct RegionBlock {
    struct RegionBlock *next;
    size_t used, size;
    double memory[];
} RegionBlock;

static void *allocate(const Allocator *allocator, size_t size)
{
    return allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
}

void *allocator_take(const Allocator *allocator, size_t size)
{
    void *memory = allocate(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void allocator_give_back(const Allocator *allocator, void *memory)
{
    if (!allocator->allocate)
        free(memory);
    else if (memory && allocator->release)
        allocator->release(allocator->context, memory);
}

void *region_take_unset(Region *region, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size) {
        region->exhausted = true;
        return NULL;
    }
    const size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    RegionBlock *block = region->blocks;
    if (!block || block->size - block->used < bytes) {
        const size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = allocate(&region->allocator, sizeof *block + room);
        if (!block) {
            region->exhausted = true;
            return NULL;
        }
        block->next = region->blocks;
        block->used = 0;
        block->size = room;
        region->blocks = block;
    }
    void *piece = (char *)block->memory + block->used;
    block->used += bytes;
    return piece;
}

void *region_take(Region *region, size_t count, size_t size)
{
    void *piece = region_take_unset(region, count, size);
    return piece ? memset(piece, 0, count * size) : NULL;
}

const char *region_copy_text(Region *region, const char *text, size_t length)
{
    char *copy = region_take(region, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void region_free(Region *region)
{
    while (region->blocks) {
        RegionBlock *block = region->blocks;
        region->blocks = block->next;
        allocator_give_back(&region->allocator, block);
    }
}
