/* Converts other tools' files to packs: frame-data tables, Unity clips, and glTF and FBX models. */
#pragma once

#include "api/import/base/source.h"

/* The ending of `name` gives the format. A pack file passes through, parsed but not checked. */
Import import_file(const char *name, const char *bytes, size_t size, const ImportOptions *options);

/* Whether assimp reads a file of that name. It can crash on bad input, cannot be stopped, and keeps
 * its errors in globals, so a program imports such a file in a process of its own. */
bool import_is_model(const char *name);

/* Whether a file of that name is read together with its Unity .meta. */
bool import_takes_meta(const char *name);

/* An import that has found nothing yet. */
Import import_begin(void);
void import_free(Import *import);
