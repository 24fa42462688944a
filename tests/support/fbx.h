/* Small FBX files for tests, made from the example's text. All last until the program exits. */
#pragma once

#include <stddef.h>

/* In frames 10 to 14 at 30 a second, its root goes 1 m forward. Its right hand, 0.6 m from a
 * shoulder at (0.2, 1.4, 0), swings evenly from the right to the front. */
#define FBX_EXAMPLE "examples/import/slash.fbx"

/* Replaces the first `old` in a text, which must have one. */
const char *text_replaced(const char *text, const char *old, const char *new);

/* Gives the model of that name a property of three numbers, such as "0,90,0". */
const char *fbx_with_vector(const char *text, const char *model, const char *property,
                            const char *numbers);

/* The same file in binary. `text` has each node on a line of its own, as the example has. */
const char *fbx_binary(const char *text, size_t *size);
