#include "service/base/memory.h"

#include "service/base/log_queue.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { ARENAS_MAX = 256, ARENAS_MAX_IN_LIMITED_SPACE = 4 };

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
void memory_tune_for_requests(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    /* Fast bins are merged all at once, and threads that share the arena would wait for that. */
    mallopt(M_MXFAST, 0);
    /* With an arena of its own, a quick request never waits for a large one's calls to malloc. But
     * each arena takes 64 MiB of address space. */
    struct rlimit space;
    if (!getenv("MALLOC_ARENA_MAX") && getrlimit(RLIMIT_AS, &space) == 0)
        mallopt(M_ARENA_MAX,
                space.rlim_cur == RLIM_INFINITY ? ARENAS_MAX : ARENAS_MAX_IN_LIMITED_SPACE);
#endif
}

void memory_return_freed(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
