/* A result's "warnings": what its packs and its runs met that the figures do not show. */
#pragma once

#include "api/study/kind.h"

/* The code of a warning that the study could not check something. Such a warning fails a gate. */
#define CODE_UNCHECKED "unchecked"

/* Gives the warnings that the runs of one point met. */
json_t *warnings_of_point(const Study *study, int32_t index);

/* Gives the warnings of the whole study, with those of its packs. */
json_t *warnings_of_study(const Study *study);

/* Adds a warning about all the runs of a part, and takes over `detail`. */
void warnings_add_to_part(const Study *study, const StudyPart *part, const char *code,
                          json_t *detail, json_t *warnings);

/* Adds a warning that counts no runs, and takes over `detail`. */
void warnings_add_general(const char *code, json_t *detail, json_t *warnings);
