/* A duel of two knights, loaded through the public API as a game would load it. */
#pragma once

#include "tests/support/test.h"

#include <spar/spar.h>

#define assert_ok(status) assert_int_equal(status, SPAR_OK)
#define WITH_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

extern const char knights_text[];

enum { A, B };

typedef struct Fixture {
    SparPack *pack;
    SparWorld *world;
    int allocations, held;
} Fixture;

/* An allocator whose context is a Fixture. */
void *counted_allocate(void *context, size_t size);
void counted_release(void *context, void *memory);

int open_world(void **state);
int close_world(void **state); /* It fails if any memory is still held. */

SparPack *load_with(const char *overrides);
SparEvent step_until(SparWorld *world, const char *type);
SparActor actor_of(const SparWorld *world, int32_t index);
