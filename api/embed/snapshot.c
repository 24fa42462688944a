/* The core trusts a snapshot, which holds counts and pointers into its pack. So a game's has a head
 * that proves it whole, and made from this very pack. */
#include "api/embed/embed.h"
#include "core/base/hash.h"

#include <string.h>

/* The checksum reads the padding of structs, which Valgrind would report in a game. */
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_DEFINED(bytes, length) 0
#endif

typedef struct SnapshotHead {
    uint64_t length, checksum;
} SnapshotHead;

enum { LANES = 4 }; /* Independent sums, which a processor works on at once. */

static uint64_t checksum(uint64_t stamp, const char *bytes, size_t length)
{
    uint64_t lanes[LANES] = {0}, words[LANES], sum = hash_add(stamp, length);
    for (; length >= sizeof words; bytes += sizeof words, length -= sizeof words) {
        memcpy(words, bytes, sizeof words);
        for (int i = 0; i < LANES; i++)
            lanes[i] = hash_add(lanes[i], words[i]);
    }
    embed_copy(words, sizeof words, bytes, length);
    for (int i = 0; i < LANES; i++)
        sum = hash_add(hash_add(sum, lanes[i]), words[i]);
    return sum;
}

size_t spar_world_snapshot_capacity(const SparWorld *world)
{
    return sizeof(SnapshotHead) + world_snapshot_size(world->core);
}

size_t spar_world_save(const SparWorld *world, void *snapshot, size_t size)
{
    if (size < spar_world_snapshot_capacity(world))
        return 0;
    char *body = (char *)snapshot + sizeof(SnapshotHead);
    const size_t length = world_save(world->core, body);
    (void)VALGRIND_MAKE_MEM_DEFINED(body, length);
    const SnapshotHead head = {length, checksum(world->pack->stamp, body, length)};
    memcpy(snapshot, &head, sizeof head);
    return sizeof head + length;
}

SparStatus spar_world_restore(SparWorld *world, const void *snapshot, size_t size)
{
    SnapshotHead head;
    if (!snapshot || size < sizeof head)
        return SPAR_BAD_SNAPSHOT;
    memcpy(&head, snapshot, sizeof head);
    const char *body = (const char *)snapshot + sizeof head;
    if (head.length > size - sizeof head ||
        head.checksum != checksum(world->pack->stamp, body, (size_t)head.length))
        return SPAR_BAD_SNAPSHOT;
    world_restore(world->core, body);
    return SPAR_OK;
}
