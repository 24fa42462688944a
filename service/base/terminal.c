#include "service/base/terminal.h"

#include "api/table/visible.h"
#include "service/base/log_queue.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <stdio.h>
#include <unistd.h>

typedef struct GuardedStream {
    int descriptor;
    pthread_mutex_t lock;
    VisibleFilter filter;
} GuardedStream;

static bool pass_on(const GuardedStream *stream, const char *bytes, size_t size)
{
    if (stream->descriptor == STDERR_FILENO && log_queue_add(bytes, size))
        return true;
    return descriptor_write(stream->descriptor, bytes, size);
}

/* This allocates nothing, since it also prints that memory has run out. */
static ssize_t write_visibly(void *context, const char *bytes, size_t size)
{
    GuardedStream *stream = context;
    LOCK_SCOPE(&stream->lock);
    char block[2 * BUFSIZ];
    size_t filled = 0;
    for (size_t i = 0; i < size; i++) {
        filled += (size_t)visible_put(&stream->filter, (unsigned char)bytes[i], block + filled);
        if (i + 1 < size && filled + VISIBLE_BYTES_MAX <= sizeof block)
            continue;
        if (!pass_on(stream, block, filled))
            return 0;
        filled = 0;
    }
    return (ssize_t)size;
}

static FILE *open_guarded(GuardedStream *stream, bool by_lines)
{
    FILE *file =
        memory_check(fopencookie(stream, "w", (cookie_io_functions_t){.write = write_visibly}));
    setvbuf(file, NULL, by_lines ? _IOLBF : _IOFBF, BUFSIZ);
    return file;
}

void terminal_guard(void)
{
    static GuardedStream output = {
        STDOUT_FILENO, PTHREAD_MUTEX_INITIALIZER, {.keeps_layout = true}};
    static GuardedStream errors = {
        STDERR_FILENO, PTHREAD_MUTEX_INITIALIZER, {.keeps_layout = true}};
    stdout = open_guarded(&output, isatty(STDOUT_FILENO));
    stderr = open_guarded(&errors, true);
}
