/* Reading a whole pack, and compiling one of its scenarios into a Pack. */
#pragma once

#include "api/pack/library.h"
#include "api/pack/reader/definitions.h"

/* `library` may be null. */
PackReader pack_reader_for(const json_t *document, const Library *library, Problems *problems);

/* Reads the definitions, links actors to their characters, and warns of mistakes in kits. */
void pack_read(Reader *reader);

/* Checks that the reader's scenario exists. If none is named, it chooses the only one there is. */
bool run_find_scenario(Reader *reader);

/* Null after an error. The Pack has the reader's allocator, and outlives the reader. */
Pack *run_compile(Reader *reader);
