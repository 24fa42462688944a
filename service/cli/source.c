#include "service/cli/source.h"

#include "service/cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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
        cli_print_line(stderr, "%s: cannot be read: %s", path, strerror(errno));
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
        cli_print_line(stderr, "%s:%d:%d: %s", path, error.location.line, error.location.column,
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

const char *source_severity(const Problem *problem)
{
    return problem->severity == SEVERITY_WARNING ? "warning: " : "";
}

void source_print_problem(const SourceFile *file, const Problem *problem, FILE *out)
{
    const Location place =
        document_locate(file->map, problem->pointer, problem->at_key, problem->column);
    cli_print_line(out, "%s:%d:%d: %s%s", file->path, place.line, place.column,
                   source_severity(problem), problem->detail);
}
