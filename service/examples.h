#pragma once

#include <jansson.h>

/* Gives a new array of the example packs that are built into the program. */
json_t *examples_load(void);
