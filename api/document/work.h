/* Lets the program stop the calling thread's work, and refuse it memory.
 *
 * Parsers, readers, writers and worlds all ask, so code that is built from them needs to do
 * nothing. A long loop of another kind asks work_stopped, and a large allocation asks work_allows.
 * Stopped work ends early and gives anything at all, so whoever started it must throw its answer
 * away. */
#pragma once

#include "core/base/region.h"
#include "core/base/stop.h"

#include <jansson.h>

/* `allows` says whether the calling thread may go on, and take so many more bytes. Once it has
 * refused a piece of work, it must go on refusing. `begins_run` may be null. Until this is
 * called, everything is allowed. Call it before any thread starts. */
void work_supervise(bool (*allows)(size_t bytes), void (*begins_run)(void));

bool work_allows(size_t bytes);
bool work_stopped(void);

/* Says that one of a study's runs begins, so that each run can be timed by itself. */
void work_begin_run(void);

/* The same, for the core. Both ask about whichever thread calls them. */
extern const Allocator WORK_ALLOCATOR;
extern const Stop WORK_STOP;

/* These are json_loadb and json_deep_copy, but they give null once the work is stopped. */
json_t *work_load(const char *bytes, size_t size, size_t flags, json_error_t *error);
json_t *work_copy(const json_t *value);
