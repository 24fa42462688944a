/* Allocation that ends the process when memory runs out. The limits make that unlikely, and the
 * store loses nothing that was acknowledged. */
#pragma once

#include <stddef.h>

void *memory_check(void *memory) __attribute__((returns_nonnull));
void *memory_take(size_t count, size_t size) __attribute__((returns_nonnull)); /* Zeroed. */
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

/* Makes malloc keep freed memory, since each request takes and frees some megabytes. */
void memory_keep_freed(void);

#define ALLOCATE(Type) ((Type *)memory_take(1, sizeof(Type)))
