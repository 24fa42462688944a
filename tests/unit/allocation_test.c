#include "core/analysis/batch.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/support/untrained.h"

#include <glob.h>

static volatile size_t allocations;

/* The names are the sanitizers' and glibc's. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
#ifdef SANITIZED
void __sanitizer_malloc_hook(const volatile void *memory, size_t size)
{
    (void)memory;
    (void)size;
    allocations++;
}
#else
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    allocations++;
    return __libc_realloc(memory, size);
}
#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */

static void check_runs(const Match *match, const char *id, int32_t runs)
{
    Batch batch;
    const size_t before_setup = allocations;
    assert_true(batch_begin(&batch, match));
    const size_t before_runs = allocations;
    assert_true(before_runs > before_setup);
    for (int32_t run = 0; run < runs; run++) {
        Result result;
        batch_run(&batch, 0, run, &result);
    }
    if (allocations != before_runs)
        fail_msg("the runs of %s allocate", id);
    assert_int_equal(batch.outcomes.runs, runs);
    batch_free(&batch);
}

static void check_scenario(const json_t *document, const char *id)
{
    Pack *pack = fight_compile(document, id);
    Region region = {0};
    check_runs(pack->match, id, 10);
    check_runs(untrained_match(pack->match, &region), id, 1);
    region_free(&region);
    pack_free(pack);
}

static void a_study_allocates_nothing_during_its_runs(void **state)
{
    (void)state;
    glob_t packs;
    assert_int_equal(glob("tests/bench/fights.json", 0, NULL, &packs), 0);
    assert_int_equal(glob("examples/*/pack.yaml", GLOB_APPEND, NULL, &packs), 0);
    for (size_t i = 0; i < packs.gl_pathc; i++) {
        json_t *document = fight_parse(file_read(packs.gl_pathv[i], NULL));
        const char *id;
        json_t *scenario;
        json_object_foreach (json_object_get(document, "scenarios"), id, scenario)
            check_scenario(document, id);
        json_decref(document);
    }
    globfree(&packs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_study_allocates_nothing_during_its_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
