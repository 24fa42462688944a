/* The `attributes` of characters and actors. */
#pragma once

#include "api/pack/records/common.h"

enum { OWN_ATTRIBUTES_MAX = 256 };

/* Whether a map's key can name an attribute or a resource. If not, the cause is reported. */
bool attributes_accept_name(Reader *reader, const Node *entry);

/* The attributes of a map, sorted by name. */
AttributeBases attributes_of(Reader *reader, Entries entries);

/* Lays `own` over `inherited`, and puts each attribute after those that it reads. A circle of
 * attributes is reported at `node`. */
AttributeBases attributes_ordered(Reader *reader, const Node *node, AttributeBases inherited,
                                  AttributeBases own);
