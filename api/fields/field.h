/* A field is declared once, as a row of its record's table. Reading, suggestions, the JSON Schema
 * and the reference page all come from the rows. */
#pragma once

#include "core/base/list.h"
#include "core/base/number.h"

#include <jansson.h>
#include <stddef.h>

typedef struct Reader Reader;
typedef struct Node Node;
typedef struct Field Field;

/* Reads a value into its member. After an error the member keeps its default. */
typedef void FieldRead(Reader *reader, const Field *field, const Node *node, void *member);

/* What a document may write in a field, and how that becomes a member of a struct. */
typedef struct FieldType {
    const char *words;  /* What the reference page calls it. */
    const char *schema; /* JSON Schema of one value; null where the row decides it. */
    FieldRead *read;
    const char *widget; /* The control that a form shows, where the schema does not imply one. */
    size_t size;        /* Of the member. Only lists, maps and pointers need it. */
    /* Gives the member its default, from the row's `fallback`, which may be null. */
    void (*preset)(Reader *reader, const Field *field, void *member);
    bool is_duration; /* The row's range is in ticks, whatever unit the document uses. */
} FieldType;

/* The types that any document can have, and their members. Other folders declare more. */
extern const FieldType FIELD_BOOLEAN; /* bool */
extern const FieldType FIELD_WHOLE;   /* int32_t */
extern const FieldType FIELD_LONG;    /* int64_t */
extern const FieldType FIELD_NUMBER;  /* double */
extern const FieldType FIELD_SEED;    /* uint64_t, up to 2^53 - 1 */
extern const FieldType FIELD_VECTOR;  /* Vec */
extern const FieldType FIELD_CHOICE;  /* An enum. */
extern const FieldType FIELD_FLAGS;   /* unsigned: one choice or a list of them, each a bit */
extern const FieldType FIELD_TEXT;    /* const char * */
extern const FieldType FIELD_NAME;    /* const char *: a text that obeys the rules of ids */
extern const FieldType FIELD_RECORD;  /* The struct of the row's `record`. */
extern const FieldType FIELD_NOTE;    /* No member: a text for people. */
extern const FieldType FIELD_ANY;     /* No member: any JSON. */

typedef enum FieldForm {
    AS_ONE,
    AS_POINTER, /* A pointer to the member, which is null if the field is absent. */
    AS_LIST,    /* A LIST. */
    AS_MAP,     /* Entries, sorted by name. */
} FieldForm;

/* How many may be given of those rows of a table that have the same Pick. */
typedef enum Pick { PICK_FREELY, PICK_EXACTLY_ONE, PICK_AT_LEAST_ONE } Pick;

typedef struct Choice {
    const char *name, *help;
} Choice;

struct Field {
    const char *name; /* Null where the row includes the fields of its `record`. */
    const FieldType *type;
    size_t offset;
    const char *help;
    const char *fallback; /* The default, as a document would write it. */
    const char *unit;
    const char *group; /* Starts a section of a form. */

    FieldForm form;
    int32_t fewest, most; /* Items of a list or a map; `most` 0 is LIST_ITEMS_MAX. */
    bool of_lists;        /* Each value of the map is a list of at least one. */
    double low, high;     /* Both 0 for any number. */
    bool above;           /* The value must be above `low`, not equal to it. */

    unsigned only;           /* A bit for each variant that has the field; 0 for all. */
    unsigned needed;         /* A bit for each variant that requires the field. */
    const char *needs;       /* Another field, without which this one has no effect. */
    const char *excludes[3]; /* Fields that may not be given together with this one. */
    Pick pick;
    unsigned sees, blind; /* Bits of Reader.sight that are set and cleared within the field. */

    const Choice *choices; /* In the enum's order. */
    int32_t choice_count;
    int kind, use; /* The Kind of definition that a reference names, and its ReferenceUse. */
    const struct Record *record;

    FieldRead *read; /* Reads a whole list or map in place of the usual way. */
    /* Runs after the field has been read, even if it is absent, with the object that holds it. */
    void (*after)(Reader *reader, const Node *object, void *target);
};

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
    unsigned sees; /* Bits of Reader.sight that are set within the record. */

    /* Both run after errors too, so that every error is found at once. */
    void (*begin)(Reader *reader, const Node *object, void *target);
    void (*finish)(Reader *reader, const Node *object, void *target);
} Record;

enum { LIST_ITEMS_MAX = 4096 };

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define VARIANT(value) (1U << (value))
#define COORDINATE_MAX 1e6
#define LONG_MOST 0x1p53 /* A double holds every whole number up to this. */
/* A JSON text, written without escapes. */
#define JSON(...) #__VA_ARGS__

/* Parts of rows. */
#define AT(Type, member) .offset = offsetof(Type, member)
#define NOWHERE .offset = 0
#define REQUIRED .needed = ~0U
#define RANGE(least, greatest) .low = (least), .high = (greatest)
#define FROM_ZERO RANGE(0, NUMBER_MAX)
#define POSITIVE FROM_ZERO, .above = true
#define CHOICES(array) .choices = (array), .choice_count = COUNT_OF(array)
#define INCLUDE(included) .type = &FIELD_RECORD, .record = &(included)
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
