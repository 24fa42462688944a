#include "service/cli/packs.h"

#include "api/pack/compile.h"
#include "api/pack/pointer.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_bytes(SourceFile *file)
{
    FILE *in = fopen(file->path, "rb");
    if (!in)
        return false;
    FILE *copy = open_memstream(&file->bytes, &file->size);
    char block[65536];
    for (size_t size; copy && (size = fread(block, 1, sizeof block, in)) > 0;)
        fwrite(block, 1, size, copy);
    const int cause = errno;
    const bool whole = copy && fclose(copy) == 0 && !ferror(in);
    fclose(in);
    errno = cause;
    return whole;
}

bool source_read_bytes(SourceFile *file, const char *path)
{
    *file = (SourceFile){.path = strdup(path)};
    if (!file->path || !read_bytes(file)) {
        fprintf(stderr, "%s: cannot be read: %s\n", path, strerror(errno));
        return false;
    }
    return true;
}

bool source_read(SourceFile *file, const char *path)
{
    if (!source_read_bytes(file, path))
        return false;
    file->map = document_map(file->bytes, file->size, document_format(path));
    SyntaxError error;
    file->document = document_parse(file->bytes, file->size, document_format(path), &error);
    if (!file->document)
        fprintf(stderr, "%s:%d:%d: %s\n", path, error.location.line, error.location.column,
                error.message);
    return file->document != NULL;
}

void source_free(SourceFile *file)
{
    document_map_free(file->map);
    free(file->path);
    free(file->bytes);
    json_decref(file->document);
}

static const char *severity_prefix(const Problem *problem)
{
    return problem->severity == SEVERITY_WARNING ? "warning: " : "";
}

void source_print_problem(const SourceFile *file, const Problem *problem, FILE *out)
{
    const Location place =
        document_locate(file->map, problem->pointer, problem->at_key, problem->column);
    fprintf(out, "%s:%d:%d: %s%s\n", file->path, place.line, place.column, severity_prefix(problem),
            problem->detail);
}

static bool add_file(Packs *packs, const char *path)
{
    SourceFile *files = reallocarray(packs->files, (size_t)packs->count + 1, sizeof *files);
    if (!files)
        return false;
    packs->files = files;
    SourceFile *file = &files[packs->count++];
    if (!source_read(file, path))
        return false;

    Problems problems = {0};
    const bool merged = library_merge(packs->merged, file->document, &problems);
    for (int i = 0; i < problems.count; i++)
        source_print_problem(file, &problems.items[i], stderr);
    problems_free(&problems);
    return merged;
}

static int is_pack_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && document_format(entry->d_name) != DOCUMENT_ANY;
}

static bool add_folder(Packs *packs, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_pack_file, alphasort);
    if (count <= 0)
        fprintf(stderr, "%s: %s\n", folder,
                count < 0 ? strerror(errno) : "the folder has no .json, .yaml or .yml file");
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    bool read = count > 0;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s", folder, slash, entries[i]->d_name);
        read &= add_file(packs, path);
        free(entries[i]);
    }
    free(entries);
    return read;
}

bool packs_read(Packs *packs, const char *const *paths, int count)
{
    *packs = (Packs){.merged = json_object()};
    packs->library = library_of(packs->merged);
    bool read = true;
    for (int i = 0; i < count; i++) {
        struct stat status;
        const bool folder = stat(paths[i], &status) == 0 && S_ISDIR(status.st_mode);
        read &= folder ? add_folder(packs, paths[i]) : add_file(packs, paths[i]);
    }
    return read;
}

bool packs_load(Packs *packs, const char *const *paths, int count)
{
    const bool read = packs_read(packs, paths, count);
    Problems problems = {.errors_only = true};
    const bool sound = pack_check(packs->merged, NULL, &problems);
    packs_print_problems(packs, &problems, SEVERITY_ERROR, stderr);
    problems_free(&problems);
    return read && sound;
}

void packs_free(Packs *packs)
{
    for (int i = 0; i < packs->count; i++)
        source_free(&packs->files[i]);
    free(packs->files);
    json_decref(packs->merged);
}

const SourceFile *packs_file_of(const Packs *packs, const char *pointer)
{
    char kind[POINTER_BYTES_MAX];
    char id[POINTER_BYTES_MAX];
    if (!pointer_take_step(&pointer, kind) || !pointer_take_step(&pointer, id))
        return NULL;
    for (int i = 0; i < packs->count; i++)
        if (json_object_get(json_object_get(packs->files[i].document, kind), id))
            return &packs->files[i];
    return NULL;
}

void packs_print_problems(const Packs *packs, const Problems *problems, Severity severity,
                          FILE *out)
{
    int unlisted = severity == SEVERITY_ERROR ? problems->errors : problems->warnings;
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        if (problem->severity != severity)
            continue;
        unlisted--;
        const SourceFile *file = packs_file_of(packs, problem->pointer);
        if (file)
            source_print_problem(file, problem, out);
        else
            fprintf(out, "%s: %s%s\n", *problem->pointer ? problem->pointer : "spar",
                    severity_prefix(problem), problem->detail);
    }
    if (unlisted > 0)
        fprintf(out, "... and %d more\n", unlisted);
}
