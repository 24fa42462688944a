/* Signal handling for the commands that run until they are told to stop. */
#pragma once

/* Blocks SIGTERM and SIGINT for signals_await_stop, and turns SIGPIPE and SIGXFSZ into ordinary
 * errors. Call it before any thread starts. */
void signals_hold(void);

/* Returns at the first SIGTERM or SIGINT. A second ends the process at once. */
void signals_await_stop(void);
