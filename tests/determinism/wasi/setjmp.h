/* WASI has no setjmp. Spar jumps only when memory has run out or work is stopped. */
#pragma once

#include <stdlib.h>

typedef int jmp_buf[1];

#define setjmp(place) ((void)(place), 0)
#define longjmp(place, value) abort()
