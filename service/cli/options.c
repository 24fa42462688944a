#include "service/cli/options.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/study/study.h"
#include "service/cli/cli.h"

#include <stdlib.h>
#include <string.h>

void options_set_text(json_t *request, const char *field, const char *text)
{
    if (text && json_object_set_new(request, field, json_string(text)) != 0)
        cli_bad_usage("the %s is not UTF-8", field);
}

void options_set_whole(json_t *request, const char *field, const char *option, const char *text,
                       int64_t low, int64_t high)
{
    if (text)
        json_object_set_new(request, field,
                            json_integer(cli_whole_number(option, text, low, high)));
}

void options_set_seed(json_t *request, const char *text)
{
    options_set_whole(request, "seed", "--seed", text, 0, (INT64_C(1) << 53) - 1);
}

void options_set_runs(json_t *request, const char *runs, const char *target_error)
{
    if (runs && target_error)
        cli_bad_usage("give --runs or --target-error, not both");
    options_set_whole(request, "runs", "--runs", runs, 1, STUDY_RUNS_MAX);
    if (target_error)
        json_object_set_new(request, "target_error",
                            json_real(options_share("--target-error", target_error)));
}

void options_set_overrides(json_t *request, const char *const *settings)
{
    for (; settings && *settings; settings++) {
        const char *text = strchr(*settings, '=');
        if (**settings != '/' || !text)
            cli_bad_usage("--set takes POINTER=VALUE, such as /skills/slash/startup=4, not \"%s\"",
                          *settings);
        json_t *value = json_loads(text + 1, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
        if (json_object_setn_new(member_object(request, "overrides"), *settings,
                                 (size_t)(text - *settings),
                                 value ? value : json_string(text + 1)) != 0)
            cli_bad_usage("--set takes UTF-8, and a study's overrides must be an object");
    }
}

double options_share(const char *option, const char *text)
{
    char *end = NULL;
    double share = strtod(text, &end);
    if (end != text && *end == '%') {
        share /= 100;
        end++;
    }
    if (end == text || *end || !(share >= 0 && share <= 1))
        cli_bad_usage("%s takes a share such as 5%% or 0.05, not \"%s\"", option, text);
    return share;
}

double options_number(const char *option, const char *text, double low, double high)
{
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || *end || !(number >= low && number <= high))
        cli_bad_usage("%s takes a number from %g to %g, not \"%s\"", option, low, high, text);
    return number;
}

static void print_at_option(const Problem *problem)
{
    const char *rest = problem->pointer;
    char field[POINTER_BYTES_MAX];
    char overridden[POINTER_BYTES_MAX];
    if (!pointer_take_step(&rest, field)) {
        cli_fail("%s%s", source_severity(problem), problem->detail);
    } else if (strcmp(field, "overrides") == 0 && pointer_take_step(&rest, overridden)) {
        cli_fail("--set %s: %s%s", overridden, source_severity(problem), problem->detail);
    } else if (*rest) {
        cli_fail("%s: %s%s", problem->pointer, source_severity(problem), problem->detail);
    } else {
        for (char *mark = field; (mark = strchr(mark, '_'));)
            *mark = '-';
        cli_fail("--%s: %s%s", field, source_severity(problem), problem->detail);
    }
}

/* Tells whether a problem belongs to the study's file: the file has the field, or no option can
 * give it. */
static bool is_in_file(const SourceFile *file, const char *pointer)
{
    char field[POINTER_BYTES_MAX];
    char key[POINTER_BYTES_MAX];
    if (!file || !pointer_take_step(&pointer, field))
        return file != NULL;
    const json_t *value = json_object_get(file->document, field);
    if (strcmp(field, "overrides") == 0 && pointer_take_step(&pointer, key))
        return json_object_get(value, key) != NULL;
    return value || (strcmp(field, "scenario") != 0 && strcmp(field, "runs") != 0 &&
                     strcmp(field, "target_error") != 0 && strcmp(field, "player_level") != 0);
}

static void print_problems(const Problems *problems, Severity severity, const Packs *packs,
                           const SourceFile *file)
{
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        const SourceFile *pack = packs_file_of(packs, problem->pointer);
        if (problem->severity != severity)
            continue;
        if (pack)
            source_print_problem(pack, problem, stderr);
        else if (is_in_file(file, problem->pointer))
            source_print_problem(file, problem, stderr);
        else
            print_at_option(problem);
    }
}

int options_refuse(const Problems *problems, const Packs *packs, const SourceFile *file)
{
    print_problems(problems, SEVERITY_ERROR, packs, file);
    return EXIT_BAD_INPUT;
}

void options_warn(const Problems *problems, const Packs *packs, const SourceFile *file)
{
    print_problems(problems, SEVERITY_WARNING, packs, file);
}
