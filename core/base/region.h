/* Memory that is handed out in pieces and given back all at once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Null functions stand for malloc and free. */
typedef struct Allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} Allocator;

/* Zeroed memory, or null. */
void *allocator_take(const Allocator *allocator, size_t size);
void allocator_give_back(const Allocator *allocator, void *memory);

/* A zeroed Region is empty and ready. */
typedef struct Region {
    Allocator allocator;
    struct RegionBlock *blocks;
    bool exhausted; /* Some request has failed. */
} Region;

/* Zeroed room for `count` items, or null when memory has run out. */
void *region_take(Region *region, size_t count, size_t size);
/* Like region_take, but the room is not zeroed, so room that is never used costs nothing. */
void *region_take_unset(Region *region, size_t count, size_t size);
const char *region_copy_text(Region *region, const char *text, size_t length);
void region_free(Region *region);

#define REGION_NEW(region, Type, count) ((Type *)region_take((region), (count), sizeof(Type)))
