/* Runs the built program as a user does. */
#pragma once

typedef struct Outcome {
    int status;            /* The exit status, or 128 plus the signal that ended it. */
    const char *out, *err; /* They last until the test program exits. */
} Outcome;

/* The `spar` of the same build variant as this test, as an absolute path. */
const char *program_path(void);

/* Runs a command, found on PATH, to its end. `arguments` ends with null. */
Outcome program_run(const char *const arguments[]);

/* SPAR("run", path, "--json") */
#define SPAR(...) program_run((const char *const[]){program_path(), __VA_ARGS__, NULL})
