#include "service/assets.h"

#include "api/document/document.h"

#include <string.h>

const Asset *asset_find(const char *path)
{
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset;
    return NULL;
}

json_t *examples_load(void)
{
    json_t *packs = json_array();
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        SyntaxError error;
        if (strncmp(asset->path, "examples/", strlen("examples/")) == 0)
            json_array_append_new(packs, document_parse(asset->bytes, asset->size,
                                                        document_format(asset->path), &error));
    }
    return packs;
}
