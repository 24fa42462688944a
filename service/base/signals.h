/* How a command that runs until it is told to stop deals with signals. */
#pragma once

/* Before any thread starts: keeps SIGTERM and SIGINT for signals_await_stop, and makes a closed
 * socket or a file that may not grow an error like any other. */
void signals_hold(void);

/* Returns at the first SIGTERM or SIGINT. A second ends the process at once. */
void signals_await_stop(void);
