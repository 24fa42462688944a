#include "service/base/memory.h"

#include "service/base/log_queue.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_check(void *memory)
{
    if (!memory) {
        fputs("spar: out of memory\n", stderr);
        log_queue_drain();
        abort();
    }
    return memory;
}

void *memory_take(size_t count, size_t size)
{
    return memory_check(calloc(count ? count : 1, size));
}

char *memory_copy_text(const char *text)
{
    return memory_check(strdup(text));
}

/* By default glibc returns large blocks to the system at once, and page faults then take half of a
 * request's time. */
void memory_keep_freed(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

void memory_return_freed(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
