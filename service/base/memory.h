/* Allocation that cannot fail. The limits keep the service within its memory; should it run out
 * all the same, the process ends, and the store loses nothing that was acknowledged. */
#pragma once

#include <stddef.h>

void *memory_check(void *memory) __attribute__((returns_nonnull));
void *memory_take(size_t count, size_t size) __attribute__((returns_nonnull)); /* Zeroed. */
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

/* For a process that takes and frees some megabytes for each request. */
void memory_keep_freed(void);

#define NEW(Type) ((Type *)memory_take(1, sizeof(Type)))
