/* Sets up the process: its signals, and how many files it may open. */
#pragma once

#include <stdbool.h>

/* Makes SIGTERM and SIGINT end the process even as PID 1, as in a container. The kernel drops a
 * signal to PID 1 unless it has a handler. */
void signals_end_first_process(void);

/* Blocks SIGTERM and SIGINT for signals_await_stop, and turns SIGPIPE and SIGXFSZ into ordinary
 * errors. Call it before any thread starts. */
void signals_hold(void);

/* Tells whether a held SIGTERM or SIGINT has come, and leaves it for signals_await_stop. */
bool signals_stop_is_pending(void);

/* Returns at the first SIGTERM or SIGINT. A second ends the process at once. */
void signals_await_stop(void);

/* Lets the process open as many files as the limits need. Call it before any thread starts. */
void descriptors_reserve(void);
