/* The `attributes` of characters and actors. */
#pragma once

#include "api/pack/records/common.h"

enum { OWN_ATTRIBUTES_MAX = 256 };

#define ATTRIBUTE_MAP                                                                              \
    .form = AS_MAP, .most = OWN_ATTRIBUTES_MAX, .sees = SEES_SOURCE, .blind = SEES_FIGHT

/* Whether a map's key can name an attribute or a resource. It reports why not. */
bool attributes_accept_name(Reader *reader, const Node *entry);

/* As they are listed: by name. */
AttributeBases attributes_of(Reader *reader, Entries entries);

/* `own` laid over `inherited`, each after those that it reads. A circle is reported at `node`. */
AttributeBases attributes_ordered(Reader *reader, const Node *node, AttributeBases inherited,
                                  AttributeBases own);
