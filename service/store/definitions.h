/* The library: every revision of every definition. A removal is a revision too. */
#pragma once

#include "api/pack/library.h"
#include "service/store/page.h"

/* Gives the current revision, or 0 if there is no such definition now. */
int64_t definitions_revision(Transaction *transaction, Kind kind, const char *id);

/* Gives null if there is no such revision, or if the revision is a removal. */
json_t *definitions_get(Transaction *transaction, Kind kind, const char *id, int64_t revision);

/* Stores a definition, or with null removes one. Gives the API's Change. A definition whose
 * canonical text is that of the current one changes nothing. */
json_t *definitions_put(Transaction *transaction, Kind kind, const char *id,
                        const json_t *definition);

/* Stores every definition of a pack, and gives an array of the API's Changes. */
json_t *definitions_put_pack(Transaction *transaction, const json_t *pack);

/* Deletes up to `most` revisions that are older than their definition's newest one and the `keep`
 * before it, and gives how many. `after` starts at 0, and holds the place between calls. */
int definitions_prune_some(Transaction *transaction, int64_t keep, int64_t *after, int64_t most);

json_t *definitions_list(Transaction *transaction, Kind kind, Page page, bool full);
json_t *definitions_history(Transaction *transaction, Kind kind, const char *id, Page page);

/* Gives the library as a pack. */
json_t *definitions_export(Transaction *transaction);

/* Gives a library that is valid until the transaction ends. */
Library definitions_library(Transaction *transaction);

/* Makes new revisions skip the numbers that another copy of the database can have given out. Gives
 * the first new number. */
int64_t definitions_skip_revisions(Transaction *transaction);
