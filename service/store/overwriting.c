#include "service/store/overwriting.h"

#include "core/base/hash.h"

#include <fcntl.h>
#include <unistd.h>

enum { HEADER_WORDS = 13 }; /* SQLite's header has 100 bytes. */

static uint64_t hash_of_header(int file)
{
    uint64_t words[HEADER_WORDS] = {0};
    uint64_t hash = (uint64_t)pread(file, words, sizeof words, 0);
    for (int i = 0; i < HEADER_WORDS; i++)
        hash = hash_scramble(hash ^ words[i]);
    return hash | 1;
}

bool header_watch_start(HeaderWatch *watch, const char *path)
{
    watch->file = open(path, O_RDONLY | O_CLOEXEC);
    if (watch->file >= 0)
        header_watch_resume(watch);
    return watch->file >= 0;
}

bool header_is_ours(HeaderWatch *watch)
{
    const uint64_t expected = watch->expected;
    /* A checkpoint may begin during the read. */
    if (expected && hash_of_header(watch->file) != expected && watch->expected == expected)
        watch->overwritten = true;
    return !watch->overwritten;
}

bool header_watch_pause(HeaderWatch *watch)
{
    const bool ours = header_is_ours(watch);
    if (ours)
        watch->expected = 0;
    return ours;
}

void header_watch_resume(HeaderWatch *watch)
{
    watch->expected = hash_of_header(watch->file);
}
