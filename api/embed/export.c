#include "api/embed/embed.h"

#include <stdio.h>

static SparStatus tell(SnapshotVerdict verdict, const SnapshotReason *why, char *reason,
                       size_t size)
{
    static const SparStatus statuses[] = {
        [SNAPSHOT_OK] = SPAR_OK,
        [SNAPSHOT_DAMAGED] = SPAR_BAD_SNAPSHOT,
        [SNAPSHOT_FOREIGN] = SPAR_OTHER_PACK,
        [SNAPSHOT_DIFFERS] = SPAR_WORLDS_DIFFER,
    };
    snprintf(reason, size, "%s", why->text);
    return statuses[verdict];
}

size_t spar_world_export(const SparWorld *world, void *bytes, size_t size)
{
    return world_export(world->core, world->pack->fingerprint, bytes, size);
}

SparStatus spar_world_import(SparWorld *world, const void *bytes, size_t size, char *reason,
                             size_t reason_size)
{
    /* A refused import leaves its world half filled, so the game's own is filled only second. */
    World *trial = world_create(world->pack->core->match, WORLD_WATCHED);
    if (!trial) {
        snprintf(reason, reason_size, "%s", spar_status_text(SPAR_OUT_OF_MEMORY));
        return SPAR_OUT_OF_MEMORY;
    }
    SnapshotReason why;
    SnapshotVerdict verdict = world_import(trial, world->pack->fingerprint, bytes, size, &why);
    world_free(trial);
    if (verdict == SNAPSHOT_OK)
        verdict = world_import(world->core, world->pack->fingerprint, bytes, size, &why);
    return tell(verdict, &why, reason, reason_size);
}

SparStatus spar_world_diff(const SparWorld *world, const void *bytes, size_t size, char *reason,
                           size_t reason_size)
{
    SnapshotReason why;
    return tell(world_diff(world->core, world->pack->fingerprint, bytes, size, &why), &why, reason,
                reason_size);
}
