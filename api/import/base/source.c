#include "api/import/base/source.h"

#include "api/document/work.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char CONTROLS[] =
    "\1\2\3\4\5\6\7\10\11\12\13\14\15\16\17\20\21\22\23\24\25\26\27\30\31\32\33\34\35\36\37";

json_t *import_replace(json_t *text, const char *bytes, char replacement)
{
    const char *old = json_string_value(text);
    const size_t length = json_string_length(text);
    char *line = malloc(length + 1);
    for (size_t i = 0; line && i < length; i++)
        line[i] = strchr(bytes, old[i]) ? replacement : old[i];
    json_string_setn(text, line, length);
    free(line);
    return text;
}

static void add_finding(const ImportSource *source, json_t *findings, int line, const char *format,
                        va_list arguments)
{
    const size_t count = json_array_size(findings);
    if (count > IMPORT_FINDINGS_MAX)
        return;
    const bool full = count == IMPORT_FINDINGS_MAX;
    json_t *detail = full ? json_sprintf("only the first %zu findings are listed", count)
                          : json_vsprintf(format, arguments);
    if (!detail)
        detail = json_string("a name or an option here is not UTF-8 text");
    if (source->part && !full) {
        json_auto_t *words = detail;
        detail = line > 0
                     ? json_sprintf("%s, line %d: %s", source->part, line, json_string_value(words))
                     : json_sprintf("%s: %s", source->part, json_string_value(words));
        line = 0;
    }
    /* A finding quotes the file, whose cells and names may span lines. */
    json_array_append_new(findings, json_pack("{ss so so*}", "pointer", "", "detail",
                                              import_replace(detail, CONTROLS, ' '), "line",
                                              line > 0 && !full ? json_integer(line) : NULL));
}

void import_warn(const ImportSource *source, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(source, source->result->warnings, line, format, arguments);
    va_end(arguments);
}

bool import_fail(const ImportSource *source, ImportStatus status, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(source, source->result->errors, line, format, arguments);
    va_end(arguments);
    source->result->status = status;
    return false;
}

bool import_fail_for_memory(const ImportSource *source)
{
    return import_fail(source, IMPORT_BAD_CONTENT, 0, "there is not enough memory to read it");
}

bool import_ok(const ImportSource *source)
{
    if (source->result->status == IMPORT_DONE && work_stopped())
        import_fail(source, IMPORT_BAD_CONTENT, 0, "the import was stopped");
    return source->result->status == IMPORT_DONE;
}

json_t *import_number(double value)
{
    const bool whole = fabs(value) < 1e15 && value == floor(value);
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

size_t import_mark_size(const char *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool member_is(const json_t *object, const char *key, const char *text)
{
    return member_text(object, key) && strcmp(member_text(object, key), text) == 0;
}
