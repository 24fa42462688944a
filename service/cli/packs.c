#include "service/cli/packs.h"

#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "service/cli/cli.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

bool packs_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool packs_read(Packs *packs, const char *const *paths, int count)
{
    *packs = (Packs){.merged = json_object()};
    packs->library = library_of(packs->merged);
    bool read = true;
    for (int i = 0; i < count; i++)
        read &= packs_is_folder(paths[i]) ? add_folder(packs, paths[i]) : add_file(packs, paths[i]);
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
            cli_print_line(out, "%s: %s%s", *problem->pointer ? problem->pointer : "spar",
                           source_severity(problem), problem->detail);
    }
    if (unlisted > 0)
        fprintf(out, "... and %d more\n", unlisted);
}
