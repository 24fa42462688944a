#include "service/cli/cli.h"

#include "api/report/report.h"
#include "api/table/visible.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static char command_name[32] = "spar";
static poptContext parser; /* The parser owns the arguments' texts. */

/* A message may quote a misplaced argument, and that may be a URL with a password. */
static void hide_credentials(char *text)
{
    for (char *url = text; (url = strstr(url, "://"));) {
        url += strlen("://");
        const char *at = memrchr(url, '@', strcspn(url, " "));
        if (at && at > url) {
            *url = '*';
            memmove(url + 1, at, strlen(at) + 1);
        }
    }
}

static void print_line(FILE *out, const char *format, va_list arguments)
{
    char *text;
    const int length = vasprintf(&text, format, arguments);
    hide_credentials(memory_check(length < 0 ? NULL : text));
    json_auto_t *line = memory_check(visible_line(text));
    fprintf(out, "%s\n", json_string_value(line));
    free(text);
}

void cli_print_line(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(out, format, arguments);
    va_end(arguments);
}

static void say(const char *format, va_list arguments)
{
    fprintf(stderr, "%s: ", command_name);
    print_line(stderr, format, arguments);
}

void cli_bad_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    fprintf(stderr, "See '%s --help'.\n", command_name);
    exit(EXIT_BAD_USAGE);
}

int cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    return EXIT_BAD_INPUT;
}

Arguments cli_parse(int argc, const char **argv, const Usage *usage, struct poptOption *options)
{
    static struct poptOption table[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, NULL, 0, NULL, NULL},
        {"help", 'h', POPT_ARG_NONE, NULL, 'h', "Show this help", NULL},
        POPT_TABLEEND,
    };
    table[0].arg = options;
    snprintf(command_name, sizeof command_name, "spar %s", argv[0]);
    argv[0] = command_name;
    /* With either of these, popt would take every option after an argument for an argument. */
    unsetenv("POSIXLY_CORRECT");
    unsetenv("POSIX_ME_HARDER");
    parser = poptGetContext(NULL, argc, argv, table, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(parser, usage->arguments);

    const int outcome = poptGetNextOpt(parser);
    if (outcome == 'h') {
        printf("%s\n\n", usage->about);
        poptPrintHelp(parser, stdout, 0);
        printf("\nExamples:\n%s", usage->examples);
        exit(EXIT_OK);
    }
    if (outcome < -1)
        cli_bad_usage("%s: %s", poptBadOption(parser, 0), poptStrerror(outcome));

    Arguments rest = {poptGetArgs(parser), 0};
    while (rest.items && rest.items[rest.count])
        rest.count++;
    if (rest.count < usage->least)
        cli_bad_usage("an argument is missing: it takes %s", usage->arguments);
    if (rest.items && usage->most >= 0 && rest.count > usage->most)
        cli_bad_usage("%s: one argument too many", rest.items[usage->most]);
    return rest;
}

int cli_fail_for(json_t *reasons)
{
    int status = EXIT_OK;
    fflush(stdout);
    for (size_t i = 0; i < json_array_size(reasons); i++)
        status = cli_fail("%s", json_string_value(json_array_get(reasons, i)));
    json_decref(reasons);
    return status;
}

int64_t cli_whole_number(const char *option, const char *text, int64_t low, int64_t high)
{
    char *end = NULL;
    errno = 0;
    const int64_t value = strtoll(text, &end, 10);
    if (errno || end == text || *end || value < low || value > high)
        cli_bad_usage("%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", option,
                      low, high, text);
    return value;
}

const char *cli_setting(const char *text, const char *variable, const char *absent)
{
    const char *value = getenv(variable);
    return text ? text : value && *value ? value : absent;
}

const char *cli_list_setting(const char *const *texts, const char *variable)
{
    static Region kept;
    if (!texts)
        return cli_setting(NULL, variable, "");
    size_t size = 1;
    for (int i = 0; texts[i]; i++)
        size += strlen(texts[i]) + 1;
    char *list = region_take(&kept, size, 1), *end = list;
    if (!list)
        exit(cli_fail("memory has run out"));
    for (int i = 0; texts[i]; i++)
        end = stpcpy(stpcpy(end, i ? "," : ""), texts[i]);
    return list;
}

int cli_threads(const char *text)
{
    return text ? (int)cli_whole_number("--threads", text, 1, THREADS_MAX) : threads_available();
}

void cli_print_json(const json_t *value)
{
    json_dumpf(value, stdout, (REPORT_DUMP_FLAGS & ~JSON_COMPACT) | JSON_INDENT(2));
    putchar('\n');
}
