/* Which definitions name which, so that finding a definition's users reads no others. */
#pragma once

#include "api/pack/library.h"
#include "service/store/transaction.h"

/* Notes what a definition names now. `definition` is null for one that is removed. */
void mentions_update(Transaction *transaction, Kind kind, const char *id, const json_t *definition);

/* Notes all anew if another release made the notes, since that may have read packs differently. */
void mentions_refresh(Transaction *transaction);

/* As a Library's `users`. */
json_t *mentions_users(void *transaction, Kind kind, const char *id);
