/* The files that the viewer draws characters with. */
#pragma once

#include "service/store/page.h"

/* The API's Model, or null. */
json_t *models_describe(Transaction *transaction, const char *name);

/* Its `bytes` are null where there is no such model. */
Buffer models_get(Transaction *transaction, const char *name);

void models_add(Transaction *transaction, const char *name, const Buffer *body);
bool models_delete(Transaction *transaction, const char *name);
json_t *models_list(Transaction *transaction, Page page);
