/* The skills that a character can get to, and how a player starts each.
 *
 * A player of a character that has `buttons` has nothing but buttons. Where no skill has any, as in
 * imported frame data, each skill counts as having a key of its own, unless it is a follow-up. */
#pragma once

#include "core/pack/transitions.h"

typedef enum SkillAccess {
    ACCESS_NONE,      /* The skill is not in the moveset. */
    ACCESS_FOLLOW_UP, /* Only another skill leads to it, if anything does. */
    ACCESS_KEY,       /* It is cast by its id. */
    ACCESS_BUTTONS,   /* Its `buttons` and `motion` start it. */
} SkillAccess;

typedef struct MovesetEntry {
    SkillAccess access;
    bool listed; /* It is among the character's `skills`. */
    bool marked; /* For the length of one walk over the skills. */
} MovesetEntry;

typedef struct Moveset {
    const Character *character;
    bool has_buttons;
    LIST(const Skill *) skills; /* The listed ones, and then those that they lead to. */
    MovesetEntry *entries;      /* By Skill.index. */
    LIST(const Skill *) queue;  /* The skills that a walk has yet to look at. */
} Moveset;

/* An empty moveset with room for a pack's skills. False when memory has run out. */
bool moveset_create(Moveset *moveset, int32_t skill_count, Region *region);

/* Makes it the character's. The pack need not be finished, but has all the character's `skills`. */
void moveset_fill(Moveset *moveset, const Character *character);

static inline SkillAccess moveset_access(const Moveset *moveset, const Skill *skill)
{
    return moveset->entries[skill->index].access;
}

/* Whether a player can start the skill from rest. */
static inline bool moveset_opens_with(const Moveset *moveset, const Skill *skill)
{
    return moveset_access(moveset, skill) >= ACCESS_KEY && !skill->after.count;
}

/* Visits each skill that the first leads to by a link, a combo or a `cast`, some more than once. */
void moveset_visit_targets(const Moveset *moveset, const Skill *first,
                           void (*visit)(void *context, const Skill *target, bool by_press),
                           void *context);
