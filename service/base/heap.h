/* Counts the bytes that malloc has handed out, to Spar and to every library in its process. The
 * counts stay at 0 with a C library other than glibc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Gives the bytes in use. Each thread may have some kilobytes that are not counted yet. */
int64_t heap_in_use(void);

typedef struct HeapAccount {
    int64_t balance;  /* The bytes that the thread has taken, less those that it has freed. */
    int64_t peak;     /* The highest balance since heap_set_peak. */
    int64_t failures; /* How often the system has refused it memory. */
} HeapAccount;

/* Gives the calling thread's account. */
HeapAccount heap_account(void);

/* Sets the calling thread's peak to this, or to its balance if that is higher. */
void heap_set_peak(int64_t bytes);

/* Counts memory that another process holds for the calling thread, or with a minus has freed. */
void heap_count_elsewhere(int64_t bytes);

/* Whether malloc is a sanitizer's. */
bool heap_is_sanitized(void);
