/* A field is declared once, as a row of its record's table. Reading, suggestions, the JSON Schema
 * and the reference page all come from the rows. */
#pragma once

#include "api/pack/library.h"
#include "core/expr/compile.h"
#include "core/pack/match.h"

typedef struct Reader Reader;
typedef struct Node Node;

/* What a pack writes, and what its member is. */
typedef enum FieldType {
    FIELD_BOOLEAN,    /* bool */
    FIELD_WHOLE,      /* int32_t */
    FIELD_NUMBER,     /* double: a number or a constant expression */
    FIELD_TICKS,      /* Tick: a constant duration. Its range is in ticks. */
    FIELD_FPS,        /* No member: it sets the clock of the fields after it. */
    FIELD_EXPRESSION, /* Expr */
    FIELD_CONDITION,  /* Expr */
    FIELD_DURATION,   /* Duration */
    FIELD_VECTOR,     /* Vec */
    FIELD_CHOICE,     /* An enum. */
    FIELD_FLAGS,      /* unsigned: one choice or a list, each a bit */
    FIELD_TEXT,       /* const char * */
    FIELD_NAME,       /* const char *: a text that obeys the rules of ids */
    FIELD_SYMBOL,     /* Symbol, or NONE */
    FIELD_TAG,        /* Symbol: a tag that something has */
    FIELD_FILTER,     /* Symbol: a tag that is asked for */
    FIELD_BUTTON,     /* Button, or NONE: one that something answers to */
    FIELD_PRESS,      /* Button, or NONE: one that someone presses */
    FIELD_ATTRIBUTE,  /* int32_t */
    FIELD_RESOURCE,   /* int32_t */
    FIELD_FRAME,      /* const Node *: a number or a marker's name, for the owner to look up */
    FIELD_REFERENCE,  /* A pointer to a definition of `kind`. */
    FIELD_RECORD,     /* The struct of `record`. */
    FIELD_INCLUDE,    /* Likewise, but its fields stand in the same object. The row has no name. */
    FIELD_NOTE,       /* No member: a text that is only kept. */
    FIELD_ANY,        /* No member: any JSON. */
    FIELD_SPECIAL,    /* `read` and `special` say it all. */
} FieldType;

typedef enum FieldForm {
    AS_ONE,
    AS_POINTER, /* To one; null when absent. */
    AS_LIST,    /* A LIST. */
    AS_MAP,     /* Entries, by name. Records are held by pointer. */
} FieldForm;

/* Among the rows of a table that have the same one. */
typedef enum Pick { PICK_FREELY, PICK_EXACTLY_ONE, PICK_AT_LEAST_ONE } Pick;

typedef struct Choice {
    const char *name, *help;
} Choice;

typedef struct Special {
    const char *words;  /* What the reference calls it. */
    const char *schema; /* JSON */
} Special;

typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
    const char *help;
    const char *fallback; /* The default, as a pack would write it. */
    const char *unit;
    const char *group; /* Starts a section of a form. */

    FieldForm form;
    int32_t fewest, most; /* Items of a list or a map; `most` 0 is LIST_ITEMS_MAX. */
    double low, high;     /* Both 0 for any number. */
    bool above;           /* `low` itself is out. */

    unsigned only;     /* The variants that have it, a bit for each; 0 for all. */
    unsigned needed;   /* Those that must give it. */
    const char *needs; /* A field without which it has no effect. */
    Pick pick;
    unsigned sees, blind; /* ExprSight gained and lost within it. */

    const Choice *choices; /* In the enum's order. */
    int32_t choice_count;
    bool by_state; /* A map whose keys are motion states. */
    Kind kind;
    const struct Record *record;
    const Special *special;

    /* Reads a given value in place of the usual way. */
    void (*read)(Reader *reader, const struct Field *field, const Node *node, void *member);
    /* Runs after the field, given or not, with the object that holds it. */
    void (*after)(Reader *reader, const Node *object, void *target);
} Field;

typedef enum Variety {
    VARIES_NOT,
    VARIES_IN_FIELDS, /* Its first field is a choice, which decides what other fields it has. */
    VARIES_IN_TYPE,   /* Likewise, and the schema shows each variant apart. */
} Variety;

typedef struct Record {
    const char *name; /* In the schema's $defs. */
    const char *noun; /* For messages: "a skill". */
    const char *help;
    const Field *fields;
    int32_t field_count;
    size_t size;
    /* Where fields are not members as they stand, the rows point into a draft of this size. It
     * starts with the struct itself, which is all that is kept. */
    size_t draft_size;
    Variety variety;
    unsigned sees; /* ExprSight gained within it. */

    /* Both run after errors too, so that every error is found at once. */
    void (*begin)(Reader *reader, const Node *object, void *target);
    void (*finish)(Reader *reader, const Node *object, void *target);
} Record;

enum { LIST_ITEMS_MAX = 4096 };

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define VARIANT(value) (1U << (value))
#define COORDINATE_MAX 1e6

/* Parts of rows. */
#define AT(Type, member) .offset = offsetof(Type, member)
#define NOWHERE .offset = 0
#define REQUIRED .needed = ~0U
#define RANGE(least, greatest) .low = (least), .high = (greatest)
#define FROM_ZERO RANGE(0, NUMBER_MAX)
#define POSITIVE FROM_ZERO, .above = true
#define CHOICES(array) .choices = (array), .choice_count = COUNT_OF(array)
#define INCLUDE(included) .type = FIELD_INCLUDE, .record = &(included)
#define FIELDS(array) .fields = (array), .field_count = COUNT_OF(array)

static inline bool field_applies(const Field *field, int variant)
{
    return !field->only || (variant != NONE && (field->only & VARIANT(variant)));
}

static inline bool field_required(const Field *field, int variant)
{
    return variant == NONE ? field->needed == ~0U : (field->needed & VARIANT(variant)) != 0;
}

/* The index of a choice, or NONE. */
int field_choice(const Field *field, const char *name);

/* The tables of api/pack/records that others refer to. */
extern const Record skill_record, buff_record, projectile_record, area_record, clip_record,
    character_record, arena_record, rules_record, scenario_record;
extern const Record notes_record, item_record, effect_record, trigger_record, modifier_record,
    selector_record, group_selector_record, shape_record, hurtbox_record, hit_record, crit_record,
    reaction_record, move_record, player_record, actor_record, input_record, live_input_record;
