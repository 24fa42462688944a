/* Studies' results as tables for people, on standard output. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

void results_print(const json_t *result);

void results_print_diff(const json_t *result, bool markdown);
void results_print_combos(const json_t *result);
