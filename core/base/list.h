/* Read-only arrays that know their length. */
#pragma once

#include <stdint.h>

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        int32_t count;                                                                             \
    }

typedef LIST(const char *) Names;
