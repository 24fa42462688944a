/* Makes a grab a paired move, in which the held actor keeps step with its holder's skill. */
#pragma once

#include "core/pack/clip.h"

typedef struct Pairing {
    const Clip *clip; /* The partner's, or null. */
    double yaw;       /* The partner's facing, from the holder's. */
    bool armor;

    /* From pack_finish. Pairings are numbered from 1, so that a snapshot can name one. */
    int32_t number;
    const struct Pairing *previous;
} Pairing;
