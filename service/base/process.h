/* Sets up the process for a command that runs until it is told to stop. */
#pragma once

/* Blocks SIGTERM and SIGINT for signals_await_stop, and turns SIGPIPE and SIGXFSZ into ordinary
 * errors. Call it before any thread starts. */
void signals_hold(void);

/* Returns at the first SIGTERM or SIGINT. A second ends the process at once. */
void signals_await_stop(void);

/* Lets the process open as many files as the limits need. Call it before any thread starts. */
void descriptors_reserve(void);
