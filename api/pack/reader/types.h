/* The types of field that only a pack has, and their members. */
#pragma once

#include "api/pack/reader/state.h"

/* expression.c */
extern const FieldType FIELD_CONSTANT;   /* double: a number or a constant expression */
extern const FieldType FIELD_TICKS;      /* Tick: a constant duration */
extern const FieldType FIELD_EXPRESSION; /* Expr */
extern const FieldType FIELD_CONDITION;  /* Expr */
extern const FieldType FIELD_DURATION;   /* Duration */

/* The value of a constant expression that is known to be valid; for a duration, in ticks. */
double expression_default(Reader *reader, const char *text, bool is_duration);

/* Starts the random streams of a definition or an actor, and gives the next stream of a field. */
void luck_start(Reader *reader, const char *kind, const char *id);
int32_t luck_place(Reader *reader, const char *field);

/* types.c */
extern const FieldType FIELD_FPS;       /* No member: it sets the clock of the fields after it. */
extern const FieldType FIELD_SYMBOL;    /* Symbol, or NONE */
extern const FieldType FIELD_TAG;       /* Symbol: a tag that something has */
extern const FieldType FIELD_FILTER;    /* Symbol: a tag that is asked for */
extern const FieldType FIELD_BUTTON;    /* Button, or NONE: one that something answers to */
extern const FieldType FIELD_PRESS;     /* Button: one that someone presses */
extern const FieldType FIELD_ATTRIBUTE; /* int32_t */
extern const FieldType FIELD_RESOURCE;  /* int32_t */
extern const FieldType FIELD_FRAME; /* const Node *: a number or a marker, for the record to find */
extern const FieldType FIELD_REFERENCE; /* A pointer to a definition of the row's `kind`. */
