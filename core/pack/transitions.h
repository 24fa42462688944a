/* The ways in which one skill can lead to another. A fight and the analyses read the same list. */
#pragma once

#include "core/pack/pack.h"

typedef enum TransitionKind {
    /* These let a cast of the second skill cut the first short. */
    TRANSITION_LINK,       /* A `link` of the first. */
    TRANSITION_CANCELS,    /* An entry in the `cancels` of the second. */
    TRANSITION_CANCELABLE, /* The first is `cancelable`. */
    TRANSITION_FREE,       /* The first is past `free`. */
    /* A press on these frames chooses the second, which starts from `free`, or at the end. */
    TRANSITION_COMBO_EARLY,
    TRANSITION_COMBO_LATE,
    TRANSITION_CAST,  /* A `cast` effect of the first, or of its hit or trigger, needs no input. */
    TRANSITION_AFTER, /* The first is in the `after` of the second. That cuts nothing short. */
    TRANSITION_END,   /* The first has ended. That holds for any pair, and no visit lists it. */
} TransitionKind;

typedef struct Transition {
    TransitionKind kind;
    int32_t from, to; /* Frames of the first skill, both included. */
    Tick beyond;      /* How long it stays open after the first skill's end. */
    Button button;    /* NONE unless it has one, apart from the second skill's own `buttons`. */
    unsigned outcome; /* OUTCOME_ bits: what the first skill must have done. */
    const Expr *when; /* Null without a condition. The second skill's own `when` holds as well. */
    /* Its place in the `timeline` of the first, or in the `cancels` or `after` of the second.
     * Otherwise NONE. */
    int32_t listed;
} Transition;

/* Returns true to end the visit. */
typedef bool TransitionVisitor(void *context, const Transition *transition);

/* Visits the transitions of the first four kinds. True if the visitor ended the visit. */
bool transitions_visit_cancels(const Skill *first, const Skill *second, TransitionVisitor *visitor,
                               void *context);

/* Visits every transition that is written for the character, in the order of the kinds, even where
 * it can never be made. A skill outside its `skills` is reached only by what names it. The pack
 * need not be finished. */
bool transitions_visit(const Character *character, const Skill *first, const Skill *second,
                       TransitionVisitor *visitor, void *context);

/* The effects that an item runs: its hit's, its trigger's, or the one that it is. */
Effects item_effects(const Item *item);

/* Whether the second's `after`, if it has one, has the first. */
bool skill_may_follow(const Skill *first, const Skill *second);

/* Gives a link's skills one by one, and then null: those that it names, and then the character's
 * with its tags. `place` starts at 0. */
const Skill *link_next_target(const Item *link, const Skill *first, const Character *character,
                              int32_t *place);

/* Whether an entry of `cancels` is about the skill, and on which frames it may cut that short. */
bool cancel_applies(const Cancel *cancel, const Skill *first, const Skill *second);
bool cancel_visit(const Cancel *cancel, const Skill *first, TransitionVisitor *visitor,
                  void *context);

/* Notes in each skill's schedule what other skills ask of it. */
void transitions_finish(Pack *pack);
