/* The names that expressions know by themselves. */
#pragma once

#include "core/expr/expr.h"

typedef enum WordForm {
    FORM_VALUE,    /* distance */
    FORM_CALL,     /* min(a, b) */
    FORM_SUM,      /* sum(allies within 5, target.hp) */
    FORM_NAMING,   /* has("name") */
    FORM_COMPARED, /* phase == "name" */
    FORM_AXIS,     /* position.x */
    FORM_CONSTANT, /* true */
} WordForm;

typedef struct Word {
    const char *name;
    ExprOp op;
    WordForm form;
    unsigned sight;   /* The ExprSight that it needs. */
    int fewest, most; /* A call's arguments; a constant's value is `most`. */
    const char *example;
} Word;

/* Each ends with a word that has no name. */
extern const Word global_words[], actor_words[], event_words[], skill_words[];

extern const char *const party_names[PARTY_COUNT];
