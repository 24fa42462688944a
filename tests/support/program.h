/* Runs the built program as a user does. */
#pragma once

typedef struct Outcome {
    int status;            /* The exit status, or 128 plus the signal that ended it. */
    const char *out, *err; /* Both last until the test program exits. */
} Outcome;

/* Returns the absolute path of the `spar` that was built in the same variant as this test. */
const char *program_path(void);

/* Runs a command, found on PATH, to its end. `arguments` ends with null. */
Outcome program_run(const char *const arguments[]);

/* Runs that program, as in SPAR("run", path, "--json"). */
#define SPAR(...) program_run((const char *const[]){program_path(), __VA_ARGS__, NULL})
