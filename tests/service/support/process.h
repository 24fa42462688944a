/* A program that runs beside the test, and ends with it at the latest. */
#pragma once

#include <sys/types.h>

typedef struct Process {
    pid_t id;
    const char *log; /* The file that has all that it has printed. */
} Process;

/* Both lists end with null. Each of `variables`, which may be null, is "NAME=value". */
Process process_start(const char *const arguments[], const char *const variables[]);

/* Starts it as PID 1, as a container does. The test is skipped if the system does not permit it. */
Process process_start_first(const char *const arguments[]);

/* Waits until it has printed a line with this text, and gives what follows the text on that line.
 */
const char *process_await(const Process *process, const char *text);

/* Sends it a signal, unless that is 0, and waits for its end. Gives its exit status, or 128 plus
 * the signal that ended it. A sanitizer's report fails the test. */
int process_end(Process *process, int signal);

/* Its processor time in seconds, and a figure of its memory such as "VmRSS:". */
double process_worked(const Process *process);
double process_megabytes(const Process *process, const char *figure);

/* Waits until it has taken so many more seconds of processor time. */
void process_await_work(const Process *process, double seconds);

/* For `while (!condition) wait_a_little(&waited, "what for");`. It fails the test in the end. */
void wait_a_little(int *waited, const char *what);
