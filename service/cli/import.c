#include "api/document/document.h"
#include "service/cli/cli.h"
#include "service/cli/packs.h"
#include "service/import/isolated.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Usage usage = {
    .arguments = "FILE [OPTION...]",
    .about =
        "Prints a pack made from a frame-data table (.csv, .tsv), a Unity clip (.anim,\n"
        ".fbx.meta) or a model's animations (.gltf, .glb, or .fbx with the .meta beside it).\n"
        "What cannot be read is listed on standard error, and the rest still comes in. A pack,\n"
        "or a folder of packs, is checked and printed as one.",
    .examples = "  spar import moves.csv --startup first-active > moves.json\n"
                "  spar import moves.csv --column damage=Power --column 'on_block=On guard'\n"
                "  spar import moves.csv --into moves.json > updated.json\n"
                "  spar import Knight.glb > clips.json\n"
                "  spar import Knight.glb --clip '1H_*' --bone handslot.r > clips.json\n",
    .least = 1,
    .most = 1,
};

/* A damaged model could take all the time and memory that there is. */
static const ChildLimits MODEL_LIMITS = {.seconds = 60, .bytes = INT64_C(4) << 30};

static char *read_beside(void *path, const char *name, size_t *size)
{
    const char *slash = strrchr(path, '/');
    const int folder_length = slash ? (int)(slash + 1 - (const char *)path) : 0;
    char *beside, *bytes = NULL;
    if (asprintf(&beside, "%.*s%s", folder_length, (const char *)path, name) < 0)
        return NULL;
    SourceFile file;
    if (source_read_bytes(&file, beside)) {
        bytes = file.bytes;
        *size = file.size;
        file.bytes = NULL;
    }
    source_free(&file);
    free(beside);
    return bytes;
}

static void print_findings(const char *path, const json_t *findings, const char *severity)
{
    for (size_t i = 0; i < json_array_size(findings); i++) {
        int line = 0, column = 0;
        const char *pointer = "", *detail = "";
        json_unpack(json_array_get(findings, i), "{sssss?is?i}", "pointer", &pointer, "detail",
                    &detail, "line", &line, "column", &column);
        fputs(path, stderr);
        if (line)
            fprintf(stderr, column ? ":%d:%d" : ":%d", line, column);
        cli_print_line(stderr, ": %s%s", severity, detail);
    }
}

static void print_count(const Import *import)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const size_t count = json_object_size(json_object_get(import->pack, pack_kinds[kind].key));
        if (count > 0)
            fprintf(stderr, "%zu %s imported, %d left out\n", count,
                    count == 1 ? pack_kinds[kind].noun : pack_kinds[kind].key, import->left_out);
    }
}

/* Gives a new reference to `pack` with the import laid over it. `pack` is checked, or null. */
static json_t *laid_over(json_t *imported, const json_t *pack)
{
    json_t *result = pack ? json_deep_copy(pack) : json_incref(imported);
    for (Kind kind = 0; pack && kind < KIND_COUNT; kind++) {
        json_t *definitions = json_object_get(imported, pack_kinds[kind].key);
        json_t *earlier = json_object_get(result, pack_kinds[kind].key);
        if (definitions && json_is_object(earlier))
            json_object_update(earlier, definitions);
        else if (definitions)
            json_object_set(result, pack_kinds[kind].key, definitions);
    }
    return result;
}

static const json_t *document_of(const Packs *packs)
{
    return packs->count == 1 ? packs->files[0].document : packs->merged;
}

static int convert(const SourceFile *file, const ImportOptions *options, const json_t *into)
{
    Import import = import_isolated(file->path, file->bytes, file->size, options, MODEL_LIMITS);
    int status = EXIT_BAD_INPUT;
    if (import.status == IMPORT_BAD_OPTION) {
        print_findings("spar import", import.errors, "");
        status = EXIT_BAD_USAGE;
    } else {
        print_findings(file->path, import.warnings, "warning: ");
        print_findings(file->path, import.errors, "");
    }
    if (import.pack) {
        json_auto_t *pack = laid_over(import.pack, into);
        cli_print_json(pack);
        print_count(&import);
        status = EXIT_OK;
    }
    import_free(&import);
    return status;
}

static int count_of(const char *const *values)
{
    int count = 0;
    while (values && values[count])
        count++;
    return count;
}

/* Unity keeps a model's import settings beside it. A model that has none leaves `meta` empty. */
static bool read_meta(SourceFile *meta, const char *model)
{
    char *path;
    if (!import_takes_meta(model))
        return true;
    if (asprintf(&path, "%s.meta", model) < 0)
        return false;
    const bool read = access(path, F_OK) != 0 || source_read_bytes(meta, path);
    free(path);
    return read;
}

static int print_converted(const char *path, const char *into, ImportOptions options)
{
    options.column_count = count_of(options.columns);
    options.bone_count = count_of(options.bones);
    options.clip_count = count_of(options.clips);
    Packs packs = {0};
    SourceFile file, meta = {0};
    const bool read = source_read_bytes(&file, path) && read_meta(&meta, path) &&
                      (!into || packs_load(&packs, &into, 1));
    options.read_beside = read_beside;
    options.context = file.path;
    options.meta = meta.bytes;
    options.meta_size = meta.size;
    options.library = into ? &packs.library : NULL;
    const int status =
        read ? convert(&file, &options, into ? document_of(&packs) : NULL) : EXIT_BAD_INPUT;
    packs_free(&packs);
    source_free(&file);
    source_free(&meta);
    return status;
}

static int print_packs(const char *path)
{
    Packs packs;
    const bool sound = packs_load(&packs, &path, 1);
    if (sound)
        cli_print_json(document_of(&packs));
    packs_free(&packs);
    return sound ? EXIT_OK : EXIT_BAD_INPUT;
}

int command_import(int argc, const char **argv)
{
    static ImportOptions chosen;
    static const char *into;
    static struct poptOption options[] = {
        {"fps", 0, POPT_ARG_STRING, &chosen.fps, 0,
         "Frames a second (default: 60 for a table, and an animation's own)", "N"},
        {"startup", 0, POPT_ARG_STRING, &chosen.startup, 0,
         "first-active if the table's startup counts the first active frame, or before-active "
         "(default: as its totals show, else before-active)",
         "RULE"},
        {"column", 0, POPT_ARG_ARGV, &chosen.columns, 0,
         "Read a field from the column with that header; may be repeated", "FIELD=HEADER"},
        {"encoding", 0, POPT_ARG_STRING, &chosen.encoding, 0,
         "A table's encoding, such as GBK, CP932 or UTF-16 (default: UTF-8)", "NAME"},
        {"root", 0, POPT_ARG_STRING, &chosen.root, 0,
         "The joint whose travel is an animation's root motion", "JOINT"},
        {"bone", 0, POPT_ARG_ARGV, &chosen.bones, 0,
         "Bake that joint's path into each clip, for boxes to follow; may be repeated", "JOINT"},
        {"clip", 0, POPT_ARG_ARGV, &chosen.clips, 0,
         "Take only the animations of that name, in which * stands for any text; may be repeated",
         "NAME"},
        {"scale", 0, POPT_ARG_STRING, &chosen.scale, 0,
         "Multiply a model's size, and with it its root motion and its bones' paths", "N"},
        {"into", 0, POPT_ARG_STRING, &into, 0,
         "Print that pack with the file imported into it; skills and clips keep what was added to "
         "them",
         "PACK"},
        POPT_TABLEEND,
    };
    const char *path = cli_parse(argc, argv, &usage, options).items[0];
    if (document_format(path) == DOCUMENT_ANY && !packs_is_folder(path))
        return print_converted(path, into, chosen);
    if (chosen.fps || chosen.startup || chosen.columns || chosen.encoding || chosen.root ||
        chosen.scale || chosen.bones || chosen.clips || into)
        cli_bad_usage("the options are for tables and animations, and not for packs");
    return print_packs(path);
}
