/* A queue in front of standard error, so that a reader who has stopped reading blocks nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* From now on a thread of its own writes standard error, unless that is a file, which has no reader
 * to wait for. The process drains the queue as it exits. */
void log_queue_start(void);

/* Queues text, or drops it if the queue is full. Gives false if the queue has not been started. */
bool log_queue_add(const char *bytes, size_t size);

/* Waits until all that is queued has been written, for half a second at most. */
void log_queue_drain(void);

int64_t log_queue_dropped_lines(void);

/* Writes every byte, however long that takes. Gives false, with errno, on failure. */
bool descriptor_write(int descriptor, const char *bytes, size_t size);
