#include "service/cli/paths.h"

#include "service/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *joined(const char *folder, const char *name)
{
    char *path = NULL;
    const int length = asprintf(&path, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name);
    return memory_check(length < 0 ? NULL : path);
}

char *path_absolute(const char *path)
{
    /* Unlike getcwd, this keeps the links that the shell came through. */
    char *whole = *path == '/' ? strdup("/") : get_current_dir_name();
    char *steps = memory_check(strdup(path)), *rest = steps;
    if (!whole)
        return steps;
    for (const char *step; (step = strsep(&rest, "/"));) {
        if (!*step || strcmp(step, ".") == 0)
            continue;
        char *longer = joined(whole, step);
        free(whole);
        /* After a link, ".." is the parent of the link's target. */
        whole = strcmp(step, "..") == 0 ? realpath(longer, NULL) : NULL;
        if (whole)
            free(longer);
        else
            whole = longer;
    }
    free(steps);
    return whole;
}

char *path_real_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return NULL;
    char *folder = memory_check(strndup(path, (size_t)(slash + 1 - path)));
    char *real = realpath(folder, NULL);
    free(folder);
    return real;
}

char *path_real_file(const char *path)
{
    char *folder = path_real_folder(path);
    char *file = folder ? joined(folder, strrchr(path, '/') + 1) : NULL;
    free(folder);
    return file;
}
