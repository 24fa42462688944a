#include "api/document/syntax.h"

#include "api/document/problems.h"
#include "api/document/work.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool ends_with(const char *name, size_t length, const char *ending)
{
    const size_t count = strlen(ending);
    if (length < count)
        return false;
    for (size_t i = 0; i < count; i++)
        if ((name[length - count + i] | 0x20) != ending[i])
            return false;
    return true;
}

static DocumentFormat format_ending(const char *name, size_t length)
{
    if (ends_with(name, length, "json"))
        return DOCUMENT_JSON;
    const bool yaml = ends_with(name, length, "yaml") || ends_with(name, length, "yml");
    return yaml ? DOCUMENT_YAML : DOCUMENT_ANY;
}

DocumentFormat document_format(const char *name)
{
    if (!name)
        return DOCUMENT_ANY;
    const DocumentFormat whole = format_ending(name, strlen(name));
    return whole != DOCUMENT_ANY ? whole : format_ending(name, strcspn(name, ";"));
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static size_t first_sign(const DocumentText *source)
{
    size_t at = 0;
    while (at < source->size && is_blank(source->bytes[at]))
        at++;
    return at;
}

/* JSON starts with a bracket. So does YAML in flow style, but its first key needs no quotes. */
static bool looks_like_json(const DocumentText *source)
{
    size_t at = first_sign(source);
    if (at == source->size || source->bytes[at] != '{')
        return at < source->size && source->bytes[at] == '[';
    const DocumentText rest = {source->bytes + at + 1, source->size - at - 1, DOCUMENT_ANY};
    at = first_sign(&rest);
    if (at + 1 >= rest.size)
        return true;
    const char *key = rest.bytes + at;
    const bool is_comment = key[0] == '/' && (key[1] == '/' || key[1] == '*');
    return key[0] == '"' || key[0] == '}' || is_comment;
}

DocumentText source_of(const char *bytes, size_t size, DocumentFormat format)
{
    const size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    DocumentText source = {size ? bytes + mark : "", size - mark, format};
    if (format == DOCUMENT_ANY)
        source.format = looks_like_json(&source) ? DOCUMENT_JSON : DOCUMENT_YAML;
    return source;
}

void source_advance(const DocumentText *source, Location *location, size_t from, size_t to)
{
    for (size_t at = from; at < to && at < source->size; at++) {
        const char c = source->bytes[at];
        if (c == '\n' || (c == '\r' && (at + 1 == source->size || source->bytes[at + 1] != '\n')))
            *location = (Location){location->line + 1, 1};
        else if (((unsigned char)c & 0xC0) != 0x80)
            location->column++;
    }
}

Location source_location(const DocumentText *source, size_t offset)
{
    Location location = {1, 1};
    source_advance(source, &location, 0, offset);
    return location;
}

json_t *syntax_error(SyntaxError *error, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->location = location;
    keep_whole_characters(error->message);
    return NULL;
}

/* The offset of the first bracket that nests too deeply, or the size. */
static size_t find_too_deep(const DocumentText *source)
{
    int depth = 0;
    bool quoted = false;
    for (size_t at = 0; at < source->size; at++) {
        const char c = source->bytes[at];
        if (quoted && c == '\\')
            at++;
        else if (c == '"')
            quoted = !quoted;
        else if (!quoted && (c == '{' || c == '[') && ++depth > DOCUMENT_DEPTH_MAX)
            return at;
        else if (!quoted && (c == '}' || c == ']') && depth > 0)
            depth--;
    }
    return source->size;
}

/* `end` is the offset of a text's closing quote. */
static size_t start_of_text(const DocumentText *source, size_t end)
{
    while (end > 1 && (source->bytes[end - 1] != '"' || source->bytes[end - 2] == '\\'))
        end--;
    return end > 0 ? end - 1 : 0;
}

static const char *advice_at(const DocumentText *source, size_t at)
{
    const char found = at < source->size ? source->bytes[at] : ' ';
    while (at > 0 && is_blank(source->bytes[at - 1]))
        at--;
    if ((found == '}' || found == ']') && at > 0 && source->bytes[at - 1] == ',')
        return "; remove the comma before it";
    if (found == '/' || found == '#')
        return "; JSON has no comments, but YAML has";
    return found == '\'' ? "; JSON texts take double quotes" : "";
}

static json_t *explain(const DocumentText *source, const json_error_t *fault, SyntaxError *error)
{
    const size_t read = fault->position > 0 ? (size_t)fault->position : 0;
    const size_t last = read > 0 ? read - 1 : 0;
    if (json_error_code(fault) == json_error_invalid_utf8)
        return syntax_error(error, source_location(source, read),
                            "the text is not UTF-8; save it as UTF-8");
    if (json_error_code(fault) == json_error_null_character ||
        json_error_code(fault) == json_error_null_byte_in_key)
        return syntax_error(error, source_location(source, start_of_text(source, last)), NO_NUL);
    if (json_error_code(fault) == json_error_duplicate_key) {
        const size_t start = start_of_text(source, last);
        const size_t length = read - start < 160 ? read - start : 160;
        return syntax_error(error, source_location(source, start), "the key %.*s is given twice",
                            (int)length, source->bytes + start);
    }
    const bool is_text = last > 0 && source->bytes[last] == '"';
    const char *advice = is_text && strstr(fault->text, "expected near \'\"")
                             ? "; is a comma or a colon missing before it?"
                             : advice_at(source, last);
    size_t at = is_text ? start_of_text(source, last) : last;
    while (at > 0 && ((unsigned char)source->bytes[at] & 0xC0) == 0x80)
        at--;
    return syntax_error(error, source_location(source, at), "%s%s", fault->text, advice);
}

static json_t *parse_json(const DocumentText *source, SyntaxError *error)
{
    const size_t too_deep = find_too_deep(source);
    if (too_deep < source->size)
        return syntax_error(error, source_location(source, too_deep),
                            "values may nest at most %d deep", DOCUMENT_DEPTH_MAX);
    json_error_t fault;
    json_t *value =
        work_load(source->bytes, source->size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    return value ? value : explain(source, &fault, error);
}

/* Chinese and Japanese keyboards type these signs, which look much like the plain ones. */
static void point_out_full_width(const DocumentText *source, SyntaxError *error)
{
    static const char *const SIGNS[] = {"，", "：", "、"};
    Location at = {1, 1};
    for (size_t i = 0; i + 3 <= source->size && at.line <= error->location.line; i++) {
        for (size_t k = 0; at.line == error->location.line && k < sizeof SIGNS / sizeof *SIGNS;
             k++) {
            if (memcmp(source->bytes + i, SIGNS[k], 3) != 0)
                continue;
            const SyntaxError found = *error;
            syntax_error(error, found.location,
                         "%s (column %d has the full-width \"%s\", which separates nothing)",
                         found.message, at.column, SIGNS[k]);
            return;
        }
        source_advance(source, &at, i, i + 1);
    }
}

json_t *document_parse(const char *bytes, size_t size, DocumentFormat format, SyntaxError *error)
{
    const DocumentText source = source_of(bytes, size, format);
    const size_t first = first_sign(&source);
    if (first == source.size)
        return syntax_error(error, (Location){1, 1}, "the document is empty");
    if (source.size - first >= 3 && memcmp(source.bytes + first, "```", 3) == 0)
        return syntax_error(error, source_location(&source, first),
                            "remove the lines of ```, which only fence the text in Markdown");
    json_t *value =
        source.format == DOCUMENT_JSON ? parse_json(&source, error) : yaml_to_json(&source, error);
    if (!value)
        point_out_full_width(&source, error);
    return value;
}
