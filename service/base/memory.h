/* Allocation that ends the process when memory runs out. It is for small things: whatever a client
 * can make large asks work_allows first. */
#pragma once

#include <stddef.h>

void *memory_check(void *memory) __attribute__((returns_nonnull));
void *memory_take(size_t count, size_t size) __attribute__((returns_nonnull)); /* Zeroed. */
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

/* Suits malloc to many threads, each of which takes and frees some megabytes for a request. */
void memory_tune_for_requests(void);

/* Gives freed memory back to the system. Other threads could not reuse it. */
void memory_return_freed(void);

#define ALLOCATE(Type) ((Type *)memory_take(1, sizeof(Type)))
