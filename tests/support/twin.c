#include "tests/support/twin.h"

#include "tests/support/files.h"
#include "tests/support/test.h"

Exported twin_export(const World *world)
{
    Exported exported = {.size = world_export(world, 0, NULL, 0)};
    exported.bytes = malloc(exported.size);
    assert_non_null(exported.bytes);
    assert_int_equal(world_export(world, 0, exported.bytes, exported.size), exported.size);
    return exported;
}

const char *twin_difference(const World *world, const World *twin)
{
    if (world_hash(world) == world_hash(twin))
        return NULL;
    const Exported exported = twin_export(twin);
    SnapshotReason reason;
    assert_int_equal(world_diff(world, 0, exported.bytes, exported.size, &reason),
                     SNAPSHOT_DIFFERS);
    free(exported.bytes);
    return text_printf("after tick %d, %s", world_ticks(world) - 1, reason.text);
}

static const char *step_both(World *world, World *twin, Tick stride, Tick compare_every)
{
    const char *difference = NULL;
    for (Tick compared = 0; !difference && !world_over(world);) {
        world_advance(world, world_ticks(world) + stride);
        world_run(twin, world_ticks(world));
        if (world_ticks(world) - compared < compare_every && !world_over(world))
            continue;
        compared = world_ticks(world);
        difference = twin_difference(world, twin);
    }
    return difference;
}

/* Comparing costs more than a tick, so only a run that has gone wrong is compared at every stop. */
const char *twin_lockstep(World *world, World *twin, Tick stride)
{
    enum { ROUGHLY = 20 };
    void *start = malloc(world_snapshot_size(world));
    assert_non_null(start);
    world_save(world, start);
    const char *difference = step_both(world, twin, stride, ROUGHLY);
    if (difference) {
        world_restore(world, start);
        world_restore(twin, start);
        const char *first = step_both(world, twin, stride, 1);
        difference = first ? first : difference;
    }
    free(start);
    return difference;
}
