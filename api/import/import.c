#include "api/import/readers.h"

#include "api/document/document.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct Format {
    const char *ending;
    Kind kind;
    void (*read)(const Source *source, json_t *definitions);
} Format;

static const Format FORMATS[] = {
    {".csv", KIND_SKILLS, table_read},      {".tsv", KIND_SKILLS, table_read},
    {".txt", KIND_SKILLS, table_read},      {".anim", KIND_CLIPS, unity_read_anim},
    {".meta", KIND_CLIPS, unity_read_meta}, {".gltf", KIND_CLIPS, gltf_read},
    {".glb", KIND_CLIPS, gltf_read},
};

/* A finding quotes the file, whose cells and names may span lines. */
static void put_on_one_line(json_t *detail)
{
    const size_t length = json_string_length(detail);
    char *text = malloc(length + 1);
    if (!text)
        return;
    memcpy(text, json_string_value(detail), length);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ')
            text[i] = ' ';
    json_string_setn(detail, text, length);
    free(text);
}

static json_t *add_finding(json_t *findings, int line, json_t *detail)
{
    const size_t count = json_array_size(findings);
    if (count >= IMPORT_FINDINGS_MAX) {
        json_decref(detail);
        if (count > IMPORT_FINDINGS_MAX)
            return NULL;
        detail = json_sprintf("only the first %d findings are listed", IMPORT_FINDINGS_MAX);
        line = 0;
    }
    if (!detail)
        detail = json_string("a name or an option here is not UTF-8 text");
    put_on_one_line(detail);
    json_t *finding = json_pack("{ssso}", "pointer", "", "detail", detail);
    if (line > 0)
        json_object_set_new(finding, "line", json_integer(line));
    json_array_append_new(findings, finding);
    return finding;
}

void source_warn(const Source *source, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(source->result->warnings, line, json_vsprintf(format, arguments));
    va_end(arguments);
}

void source_fail(const Source *source, ImportStatus status, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(source->result->errors, line, json_vsprintf(format, arguments));
    va_end(arguments);
    source->result->status = status;
}

json_t *source_find_skill(const Source *source, const char *id)
{
    const Library *library = source->options->library;
    return library && !id_fault(id) ? library->find(library->context, KIND_SKILLS, id) : NULL;
}

const char *startup_rule_name(bool first_active)
{
    return first_active ? "first-active" : "before-active";
}

json_t *import_number(double value)
{
    const bool whole = fabs(value) < 1e15 && value == floor(value);
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

static void read_options(Source *source)
{
    const char *fps = source->options->fps, *startup = source->options->startup;
    if (fps) {
        char *end;
        source->fps = strtod(fps, &end);
        if (*end || !(source->fps >= 1 && source->fps <= IMPORT_FPS_MAX))
            source_fail(source, IMPORT_BAD_OPTION, 0, "fps is a number from 1 to %d, not \"%s\"",
                        IMPORT_FPS_MAX, fps);
    }
    if (startup && strcmp(startup, startup_rule_name(false)) != 0 &&
        strcmp(startup, startup_rule_name(true)) != 0)
        source_fail(source, IMPORT_BAD_OPTION, 0,
                    "startup is before-active or first-active, not \"%s\"", startup);
}

static const Format *format_of(const char *name)
{
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof FORMATS / sizeof *FORMATS; i++) {
        const char *given = ending, *known = FORMATS[i].ending;
        while (*known && tolower((unsigned char)*given) == *known)
            given++, known++;
        if (!*given && !*known)
            return &FORMATS[i];
    }
    return NULL;
}

static void pass_pack_through(const Source *source, DocumentFormat format)
{
    SyntaxError error;
    Import *result = source->result;
    result->pack = document_parse(source->bytes, source->size, format, &error);
    if (result->pack)
        return;
    json_t *finding = add_finding(result->errors, error.location.line, json_string(error.message));
    json_object_set_new(finding, "column", json_integer(error.location.column));
    result->status = IMPORT_BAD_SYNTAX;
}

static void convert(const Source *source, const Format *format)
{
    Import *result = source->result;
    const ImportOptions *options = source->options;
    const bool table = format->kind == KIND_SKILLS;
    if (!table && (options->startup || options->column_count || options->encoding))
        source_warn(source, 0,
                    "the startup, column and encoding options are for tables, and are not used");
    if (table && options->root)
        source_warn(source, 0, "the root option is for animations, and is not used");
    json_t *definitions = json_object();
    format->read(source, definitions);
    if (result->status == IMPORT_DONE && json_object_size(definitions) == 0)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "it holds no %s that can be read",
                    pack_kinds[format->kind].noun);
    if (result->status == IMPORT_DONE)
        result->pack =
            json_pack("{sisO}", "format", PACK_FORMAT, pack_kinds[format->kind].key, definitions);
    json_decref(definitions);
}

Import import_file(const char *name, const char *bytes, size_t size, const ImportOptions *options)
{
    Import result = {.errors = json_array(), .warnings = json_array()};
    int64_t root_frames = 0;
    Source source = {.root_frames = &root_frames,
                     .bytes = size ? bytes : "",
                     .size = size,
                     .options = options,
                     .result = &result};
    read_options(&source);
    if (result.status != IMPORT_DONE)
        return result;

    const Format *format = format_of(name);
    if (format)
        convert(&source, format);
    else if (document_format(name) != DOCUMENT_ANY)
        pass_pack_through(&source, document_format(name));
    else
        source_fail(&source, IMPORT_BAD_CONTENT, 0,
                    "the name must end in .csv, .tsv or .txt for a table (save a workbook as CSV), "
                    ".anim, .meta, .gltf or .glb for animations, or .json or .yaml for a pack");
    return result;
}

void import_free(Import *import)
{
    json_decref(import->pack);
    json_decref(import->errors);
    json_decref(import->warnings);
    *import = (Import){0};
}
