/* The files that the viewer draws characters with. */
#pragma once

#include "service/store/page.h"

/* Gives the API's Model, or null if there is no such model. */
json_t *models_describe(Transaction *transaction, const char *name);

/* Gives a number that changes with the model's file, or 0 if there is no such model. */
int64_t models_checksum(Transaction *transaction, const char *name);

/* Gives the model's file, with null `bytes` if there is no such model. */
Buffer models_get(Transaction *transaction, const char *name);

void models_add(Transaction *transaction, const char *name, const Buffer *body);
bool models_delete(Transaction *transaction, const char *name);
json_t *models_list(Transaction *transaction, Page page);
