/* The mixing behind luck, run hashes and study seeds. A change here changes every result. */
#pragma once

#include <stdint.h>

#define HASH_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64's finaliser: every bit of the input reaches every bit of the output. */
static inline uint64_t hash_scramble(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

/* Adds one word to a running hash. This mixes only a little, so scramble the end result. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * HASH_GOLDEN;
    return hash << 29 | hash >> 35;
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_add(hash, (unsigned char)*text);
    return hash_scramble(hash + HASH_GOLDEN);
}

/* From 0 up to 1. */
static inline double hash_share(uint64_t hash)
{
    return (double)(int64_t)(hash >> 11) * 0x1p-53;
}
