/* What a bot sees, by name: "target.using:slash" is a subject, a sense and one of its range. */
#pragma once

#include "core/pack/actions.h"

enum { BOT_SENSES_MAX = 2048 };

/* The other actors are in the order of their distance, as are the shots and the areas. */
typedef enum SenseSubject {
    SUBJECT_SELF,
    SUBJECT_TARGET,
    SUBJECT_ENEMY, /* Not the target. */
    SUBJECT_ALLY = SUBJECT_ENEMY + SEEN_ENEMIES,
    SUBJECT_SHOT = SUBJECT_ALLY + SEEN_ALLIES, /* An enemy's. */
    SUBJECT_AREA = SUBJECT_SHOT + SEEN_THINGS, /* An enemy's. */
    SUBJECT_OWN_AREA = SUBJECT_AREA + SEEN_THINGS,
    SUBJECT_FIGHT,
    SUBJECT_ARENA,
    SUBJECT_COUNT,
} SenseSubject;

typedef enum SenseKind {
#define SENSE(id, name, range, subjects) SENSE_##id,
#include "core/pack/senses.def"
    SENSE_COUNT,
} SenseKind;

/* A range of knots has an input for each knot, and the two next to a figure share it. One more
 * input grows from the first knot to the last. */
typedef enum SenseRange {
    RANGE_DISTANCES,
    RANGE_TIMES,
    RANGE_LEADS,
    RANGE_SHARES,
    RANGE_KNOTTED_COUNT,
    RANGE_ONE = RANGE_KNOTTED_COUNT,
    RANGE_BEARINGS,
    RANGE_SKILLS,
    RANGE_BUFFS,
    RANGE_RESOURCES,
    RANGE_CHARACTERS,
    RANGE_EXPRESSIONS,
} SenseRange;

typedef LIST(const float) Knots;
extern const Knots sense_knots[RANGE_KNOTTED_COUNT];

typedef struct Sense {
    SenseSubject subject;
    SenseKind kind;
    int32_t index; /* In its range. NONE where the pack has nothing of that name. */
} Sense;

SenseRange sense_range(SenseKind kind);
bool subject_has_sense(SenseSubject subject, SenseKind kind);
int32_t sense_range_size(SenseRange range, const Pack *pack, const Character *character);

/* False for a name that no bot has. With a null `pack`, only the name's form is checked. */
bool sense_parse(const char *name, const Pack *pack, const Character *character, Sense *sense);
/* Null for something inline, which has no name, and when memory has run out. */
const char *sense_name(Sense sense, const Pack *pack, const Character *character, Region *region);

/* senses_choice.c. The names of all that can matter to an actor of the match. There may be more
 * than BOT_SENSES_MAX. */
Names senses_choose(const Match *match, const ActorDef *actor, Region *region);
