/* The PACK... arguments of a command. */
#pragma once

#include "api/pack/library.h"
#include "service/cli/source.h"

typedef struct Packs {
    SourceFile *files;
    int count;
    json_t *merged; /* One pack document with the definitions of all. */
    Library library;
} Packs;

bool packs_is_folder(const char *path);

/* Each path is a pack file, or a folder: the .json, .yaml and .yml files directly in it. Prints
 * every error of syntax and every id that is defined twice on standard error, and gives false if
 * there is one. It does not check the definitions. Free it either way. */
bool packs_read(Packs *packs, const char *const *paths, int count);

/* Calls packs_read and then pack_check, and prints the errors of both. */
bool packs_load(Packs *packs, const char *const *paths, int count);

void packs_free(Packs *packs);

/* Gives the file that has the definition at a pointer into `merged`, or null. */
const SourceFile *packs_file_of(const Packs *packs, const char *pointer);

/* Prints the problems of one severity at their places in the files. A problem that is in no file is
 * printed with its pointer. */
void packs_print_problems(const Packs *packs, const Problems *problems, Severity severity,
                          FILE *out);
