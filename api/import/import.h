/* Converts other tools' files to packs: frame-data tables, Unity clips and glTF animations. */
#pragma once

#include "api/import/base/source.h"

/* The ending of `name` gives the format. A pack file passes through, parsed but not checked. */
Import import_file(const char *name, const char *bytes, size_t size, const ImportOptions *options);

void import_free(Import *import);
