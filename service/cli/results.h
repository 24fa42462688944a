/* Studies' results as tables for people, on standard output. */
#pragma once

#include "service/cli/packs.h"

void results_print(const json_t *result);

void results_print_diff(const json_t *result, bool markdown);
void results_print_combos(const json_t *result);

/* A result's warnings, on standard error. Those in a pack's file get their place there. */
void results_warn(const json_t *result, const Packs *packs);
/* The same as a Markdown section, on standard output. */
void results_print_warnings(const json_t *result);
