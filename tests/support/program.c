#include "tests/support/program.h"

#include "tests/support/files.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

const char *program_path(void)
{
    /* A test program is build/VARIANT/tests/SUITE/NAME. */
    char path[PATH_MAX];
    assert_non_null(realpath("/proc/self/exe", path));
    for (int level = 0; level < 3; level++) {
        char *slash = strrchr(path, '/');
        assert_non_null(slash);
        *slash = '\0';
    }
    return text_printf("%s/spar", path);
}

Outcome program_run(const char *const arguments[])
{
    const char *folder = temp_folder();
    const char *out = text_printf("%s/out", folder), *err = text_printf("%s/err", folder);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, O_WRONLY | O_CREAT, 0600);
    pid_t child;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail_msg("cannot run %s: %s", arguments[0], strerror(error));

    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    const Outcome outcome = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = file_read(out, NULL),
        .err = file_read(err, NULL),
    };
    /* A sanitizer exits with 1, as bad input does, so the status alone would hide its report. */
    if (strstr(outcome.err, "Sanitizer") || strstr(outcome.err, "runtime error:"))
        fail_msg("%s", outcome.err);
    return outcome;
}
