/* The fields that requests share. fields_read reads a request by such rows, so a mistake in a body,
 * a query, a stream's command or a study gets the same message as it would in a pack. */
#pragma once

#include "api/fields/reader.h"

/* The member of these types is a `const json_t *` into the request, and the code that uses the
 * member checks its content. */
extern const FieldType FIELD_PACK, FIELD_ID_OR_DEFINITION, FIELD_VALUES_BY_POINTER;

/* Each is the start of a row, for a struct that has a member of the row's name. */
#define SCENARIO_ROW(Type)                                                                         \
    "scenario", &FIELD_ID_OR_DEFINITION, AT(Type, scenario), "An id, or an inline scenario."
#define PACK_ROW(Type)                                                                             \
    "pack", &FIELD_PACK, AT(Type, pack), "Definitions laid over the library for this request."
#define OVERRIDES_ROW(Type)                                                                        \
    "overrides", &FIELD_VALUES_BY_POINTER, AT(Type, overrides),                                    \
        "JSON Pointers into the pack, and their new values."
#define LIBRARY_ROW(Type)                                                                          \
    "library", &FIELD_BOOLEAN, AT(Type, library), "False leaves the service's library out.",       \
        .fallback = "true"
#define SEED_ROW(Type) "seed", &FIELD_SEED, AT(Type, seed), "Decides all luck."
