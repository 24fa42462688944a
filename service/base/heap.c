#include "service/base/heap.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A thread adds to the total only in steps of this size, since threads would contend for it. */
enum { UNREPORTED_BYTES_MAX = 32 << 10 };

static _Atomic int64_t in_use;
static pthread_key_t thread_end;
static bool has_key;

static _Thread_local struct {
    HeapAccount account;
    int64_t reported;
    int64_t slack; /* 0 until the thread's end is watched, and again from that end on. */
    bool watched;
} own;

static void report(void)
{
    atomic_fetch_add_explicit(&in_use, own.account.balance - own.reported, memory_order_relaxed);
    own.reported = own.account.balance;
    if (has_key && !own.watched) {
        own.watched = true;
        own.slack = pthread_setspecific(thread_end, &own) == 0 ? UNREPORTED_BYTES_MAX : 0;
    }
}

static void report_at_end(void *unused)
{
    (void)unused;
    own.slack = 0;
    report();
}

static inline void count(int64_t bytes)
{
    own.account.balance += bytes;
    if (own.account.balance > own.account.peak)
        own.account.peak = own.account.balance;
    if (llabs(own.account.balance - own.reported) > own.slack)
        report();
}

int64_t heap_in_use(void)
{
    return atomic_load_explicit(&in_use, memory_order_relaxed);
}

HeapAccount heap_account(void)
{
    return own.account;
}

void heap_set_peak(int64_t bytes)
{
    own.account.peak = bytes > own.account.balance ? bytes : own.account.balance;
}

void heap_count_elsewhere(int64_t bytes)
{
    count(bytes);
}

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

bool heap_is_sanitized(void)
{
    return SANITIZED;
}

/* The names are the sanitizers' and glibc's. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
#if SANITIZED

/* A sanitizer has its own malloc, which tells of each call. */
size_t __sanitizer_get_allocated_size(const volatile void *memory);
int __sanitizer_install_malloc_and_free_hooks(void (*taken)(const volatile void *, size_t),
                                              void (*freed)(const volatile void *));

static void on_taken(const volatile void *memory, size_t size)
{
    (void)size;
    count((int64_t)__sanitizer_get_allocated_size(memory));
}

static void on_freed(const volatile void *memory)
{
    count(-(int64_t)__sanitizer_get_allocated_size(memory));
}

__attribute__((constructor)) static void install_hooks(void)
{
    __sanitizer_install_malloc_and_free_hooks(on_taken, on_freed);
}

#elif defined(__GLIBC__)

/* glibc lets a program define these functions, and then its libraries call them too. They are weak,
 * so that a test can define its own. */
#define REPLACES __attribute__((weak))

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t items, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *memory);

/* A block also takes a word for its size. */
static int64_t size_of(void *memory)
{
    return memory ? (int64_t)(malloc_usable_size(memory) + sizeof(size_t)) : 0;
}

static void *counted(void *memory)
{
    own.account.failures += !memory;
    count(size_of(memory));
    return memory;
}

REPLACES void *malloc(size_t size)
{
    return counted(__libc_malloc(size));
}

REPLACES void *calloc(size_t items, size_t size)
{
    return counted(__libc_calloc(items, size));
}

REPLACES void *realloc(void *memory, size_t size)
{
    const int64_t before = size_of(memory);
    void *moved = __libc_realloc(memory, size);
    if (moved || size == 0)
        count(size_of(moved) - before);
    else
        own.account.failures++;
    return moved;
}

REPLACES void *memalign(size_t alignment, size_t size)
{
    return counted(__libc_memalign(alignment, size));
}

REPLACES void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

REPLACES int posix_memalign(void **memory, size_t alignment, size_t size)
{
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)))
        return EINVAL;
    *memory = memalign(alignment, size);
    return *memory ? 0 : ENOMEM;
}

REPLACES void free(void *memory)
{
    count(-size_of(memory));
    __libc_free(memory);
}

#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */

__attribute__((constructor)) static void watch_thread_ends(void)
{
    has_key = pthread_key_create(&thread_end, report_at_end) == 0;
}
