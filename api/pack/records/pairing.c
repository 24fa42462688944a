#include "api/pack/records/common.h"

static const Field pairing_fields[] = {
    {"clip", &FIELD_REFERENCE, AT(Pairing, clip),
     "The partner's animation. It is stretched over the skill, and its root moves the partner.",
     .kind = KIND_CLIPS},
    {"yaw", &FIELD_CONSTANT, AT(Pairing, yaw),
     "The way the partner faces, from the way its holder does.", .fallback = "180",
     RANGE(-360, 360), .unit = "°"},
    {"armor", &FIELD_BOOLEAN, AT(Pairing, armor),
     "Others' hits deal damage, but stun neither of the two, and others' grabs fail.",
     .fallback = "true"},
};

const Record pairing_record = {
    "pair",
    "a pair",
    "What the held actor does in a paired move, such as a finisher or a handshake.",
    FIELDS(pairing_fields),
    .size = sizeof(Pairing),
};
