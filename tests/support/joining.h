/* Documents that are made of several parts. */
#pragma once

#include <jansson.h>

/* Joins objects by key and lists end to end. What `into` holds may be shared with other documents,
 * so it is replaced and never changed. */
void document_join(json_t *into, json_t *more);

/* Returns a new document that joins the YAML files of a folder, in the order of their names. */
json_t *documents_joined(const char *folder);
