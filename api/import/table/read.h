/* Converts a frame-data table to skills, one for each row that can be trusted. */
#pragma once

#include "api/import/base/source.h"

void table_read(const ImportSource *source, json_t *skills);
