/* A reading of one scenario, as a Pack. */
#pragma once

#include "api/fields/reader.h"

/* Makes sure that the reader's scenario exists; a null one becomes the only one. */
bool run_find_scenario(Reader *reader);

/* Null after an error. The Pack has the reader's allocator, and outlives the reader. */
Pack *run_compile(Reader *reader);
