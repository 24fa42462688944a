#include "api/import/import.h"

#include "api/document/document.h"
#include "api/import/base/again.h"
#include "api/import/base/clip.h"
#include "api/import/fbx/read.h"
#include "api/import/gltf/read.h"
#include "api/import/table/provenance.h"
#include "api/import/table/read.h"
#include "api/import/unity/read.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct ImportFormat {
    const char *ending;
    Kind kind;
    /* Adds definitions by id, or fails the import. */
    void (*read)(const ImportSource *source, json_t *definitions);
} ImportFormat;

static const ImportFormat FORMATS[] = {
    {".csv", KIND_SKILLS, table_read},      {".tsv", KIND_SKILLS, table_read},
    {".txt", KIND_SKILLS, table_read},      {".anim", KIND_CLIPS, unity_read_anim},
    {".meta", KIND_CLIPS, unity_read_meta}, {".gltf", KIND_CLIPS, gltf_read},
    {".glb", KIND_CLIPS, gltf_read},        {".fbx", KIND_CLIPS, fbx_read},
};

static double read_number(const ImportSource *source, const char *name, const char *text,
                          double least, double most)
{
    char *end;
    const double number = strtod(text, &end);
    if (*end || !(number >= least && number <= most))
        import_fail(source, IMPORT_BAD_OPTION, 0, "%s is a number from %g to %g, not \"%s\"", name,
                    least, most, text);
    return number;
}

static bool read_options(ImportSource *source)
{
    const char *fps = source->options->fps, *scale = source->options->scale,
               *startup = source->options->startup;
    source->fps = fps ? read_number(source, "fps", fps, 1, IMPORT_FPS_MAX) : 0;
    source->scale =
        scale ? read_number(source, "scale", scale, 1.0 / IMPORT_SCALE_MAX, IMPORT_SCALE_MAX) : 1;
    if (startup && strcmp(startup, startup_rule_name(false)) != 0 &&
        strcmp(startup, startup_rule_name(true)) != 0)
        import_fail(source, IMPORT_BAD_OPTION, 0,
                    "startup is before-active or first-active, not \"%s\"", startup);
    return import_ok(source);
}

static const ImportFormat *format_of(const char *name)
{
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof FORMATS / sizeof *FORMATS; i++)
        if (strcasecmp(ending, FORMATS[i].ending) == 0)
            return &FORMATS[i];
    return NULL;
}

bool import_is_model(const char *name)
{
    const ImportFormat *format = format_of(name);
    return format && (format->read == gltf_read || format->read == fbx_read);
}

bool import_takes_meta(const char *name)
{
    return format_of(name) && format_of(name)->read == fbx_read;
}

static void pass_pack_through(const ImportSource *source, DocumentFormat format)
{
    SyntaxError error;
    Import *result = source->result;
    result->pack = document_parse(source->bytes, source->size, format, &error);
    if (result->pack)
        return;
    import_fail(source, IMPORT_BAD_SYNTAX, error.location.line, "%s", error.message);
    json_object_set_new(json_array_get(result->errors, 0), "column",
                        json_integer(error.location.column));
}

static void convert(const ImportSource *source, const ImportFormat *format)
{
    const ImportOptions *options = source->options;
    const bool table = format->kind == KIND_SKILLS;
    if (!table && (options->startup || options->column_count || options->encoding))
        import_warn(source, 0,
                    "the startup, column and encoding options are for tables, and are not used");
    if (table && options->root)
        import_warn(source, 0, "the root option is for animations, and is not used");
    if (table && (options->bone_count || options->clip_count))
        import_warn(source, 0, "the bone and clip options are for animations, and are not used");
    if (options->scale && !import_is_model(source->name))
        import_warn(source, 0, "the scale option is for models, and is not used");
    if (options->meta && !import_takes_meta(source->name))
        import_warn(source, 0, "a .meta goes with an FBX file, and is not used");
    json_auto_t *definitions = json_object();
    format->read(source, definitions);
    if (!table) {
        clips_check_choice(source);
        clips_keep_additions(source, definitions);
    }
    if (import_ok(source) && json_object_size(definitions) == 0)
        import_fail(source, IMPORT_BAD_CONTENT, 0, "it holds no %s that can be read",
                    pack_kinds[format->kind].noun);
    if (import_ok(source))
        source->result->pack =
            json_pack("{sisO}", "format", PACK_FORMAT, pack_kinds[format->kind].key, definitions);
}

Import import_begin(void)
{
    return (Import){.errors = json_array(),
                    .warnings = json_array(),
                    .root = ROOT_ABSENT,
                    .joints = json_array(),
                    .animations = json_array()};
}

Import import_file(const char *name, const char *bytes, size_t size, const ImportOptions *options)
{
    Import result = import_begin();
    ImportSource source = {size ? bytes : "", size, options, .name = name, .result = &result};
    if (!read_options(&source))
        return result;

    const ImportFormat *format = format_of(name);
    if (format)
        convert(&source, format);
    else if (document_format(name) != DOCUMENT_ANY)
        pass_pack_through(&source, document_format(name));
    else
        import_fail(
            &source, IMPORT_BAD_CONTENT, 0,
            "the name must end in .csv, .tsv or .txt for a table (save a workbook as CSV), "
            ".anim, .fbx, .meta, .gltf or .glb for animations, or .json or .yaml for a pack");
    return result;
}

void import_free(Import *import)
{
    json_decref(import->pack);
    json_decref(import->errors);
    json_decref(import->warnings);
    json_decref(import->joints);
    json_decref(import->animations);
    *import = (Import){0};
}
