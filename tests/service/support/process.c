#include "tests/service/support/process.h"

#include "tests/support/files.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 10, PATIENCE_MILLISECONDS = 120000 };

/* `id` is the result of a fork. */
static Process become(pid_t id, const char *log, const char *const arguments[],
                      const char *const variables[])
{
    assert_true(id >= 0);
    if (id > 0)
        return (Process){id, log};

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int out = open(log, O_WRONLY | O_APPEND);
    dup2(out, STDOUT_FILENO);
    dup2(out, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    for (; variables && *variables; variables++)
        putenv((char *)*variables);
    execvp(arguments[0], (char *const *)arguments);
    _exit(127);
}

Process process_start(const char *const arguments[], const char *const variables[])
{
    const char *log = temp_file("log", "");
    return become(fork(), log, arguments, variables);
}

Process process_start_first(const char *const arguments[])
{
    const char *log = temp_file("log", "");
    const long id = syscall(SYS_clone, CLONE_NEWUSER | CLONE_NEWPID | SIGCHLD, 0, 0, 0, 0);
    if (id < 0)
        skip();
    return become((pid_t)id, log, arguments, NULL);
}

void wait_a_little(int *waited, const char *what)
{
    if ((*waited += PAUSE_MILLISECONDS) > PATIENCE_MILLISECONDS)
        fail_msg("gave up waiting for %s", what);
    usleep(PAUSE_MILLISECONDS * 1000);
}

static bool has_ended(const Process *process)
{
    siginfo_t end = {0};
    waitid(P_PID, (id_t)process->id, &end, WEXITED | WNOHANG | WNOWAIT);
    return end.si_pid != 0;
}

const char *process_await(const Process *process, const char *text)
{
    for (int waited = 0;; wait_a_little(&waited, text)) {
        const bool ended = has_ended(process);
        const char *log = file_read(process->log, NULL);
        const char *found = strstr(log, text);
        if (found && strchr(found, '\n')) {
            found += strlen(text);
            return text_printf("%.*s", (int)strcspn(found, "\n"), found);
        }
        if (ended)
            fail_msg("it ended without printing \"%s\":\n%s", text, log);
    }
}

int process_end(Process *process, int signal)
{
    assert_true(process->id > 0);
    if (signal)
        kill(process->id, signal);
    for (int waited = 0; !has_ended(process);)
        wait_a_little(&waited, "a process to end");
    int status;
    waitpid(process->id, &status, 0);
    process->id = 0;

    const char *log = file_read(process->log, NULL);
    const char *report = strstr(log, "Sanitizer");
    report = report ? report : strstr(log, "runtime error:");
    if (report) {
        fputs(report - log > 200 ? report - 200 : log, stderr);
        fail();
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

double process_worked(const Process *process)
{
    clockid_t clock;
    struct timespec time;
    assert_int_equal(clock_getcpuclockid(process->id, &clock), 0);
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double process_megabytes(const Process *process, const char *figure)
{
    char line[256];
    double kilobytes = 0;
    FILE *status = fopen(text_printf("/proc/%d/status", process->id), "r");
    assert_non_null(status);
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, figure, strlen(figure)) == 0)
            kilobytes = strtod(line + strlen(figure), NULL);
    }
    fclose(status);
    return kilobytes / 1024;
}

void process_await_work(const Process *process, double seconds)
{
    const double goal = process_worked(process) + seconds;
    for (int waited = 0; process_worked(process) < goal;)
        wait_a_little(&waited, "work to be done");
}
