/* What a watched world reports. event_types.def declares each type of event and its members. */
#pragma once

#include "core/pack/match.h"

/* Each of these gives at most one `warning` event in a run, or for `no_path` one for each actor. */
#define WARNINGS(X)                                                                                \
    X(DIVISION_BY_ZERO, "division_by_zero", "An expression divided by zero, which gives 0.")       \
    X(OVERFLOW, "overflow", "A figure went past 1,000,000,000 and stopped there.")                 \
    X(BUFFS, "buff_limit", "Too many buffs are running; one was not applied.")                     \
    X(MARKS, "victim_limit", "Too many victims are being remembered; a hit did not land.")         \
    X(PROJECTILES, "projectile_limit", "Too many projectiles are in flight; one was not fired.")   \
    X(AREAS, "area_limit", "Too many areas are running; one did not spawn.")                       \
    X(SUMMONS, "summon_limit", "Too many summons are in the fight; one did not appear.")           \
    X(EFFECTS, "effect_limit", "Too much happened on one tick; some effects were left out.")       \
    X(CHAIN, "chain_limit", "A chain of triggers reached its longest, and was ended.")             \
    X(CASTS, "cast_limit", "Effects cast too many skills for one actor on one tick.")              \
    X(PASSES, "pass_limit", "A loop made too many passes on one tick; its clock was held back.")   \
    X(PERIOD, "period_limit", "A period is shorter than a sixteenth of a tick; that was used.")    \
    X(REQUESTS, "input_limit", "Too many casts and presses wait for one actor; one was dropped.")  \
    X(EVENTS, "event_limit", "One tick had too many events; some are not reported.")               \
    X(BURIED, "buried", "An actor was placed inside a solid, and was lifted onto it.")             \
    X(NO_ROOM, "no_room", "A summon had no room between the solids, and did not appear.")          \
    X(NO_PATH, "no_path", "No path leads an actor to its goal. It goes as near as it can.")        \
    X(PATH_LIMIT, "path_limit",                                                                    \
      "The arena is too intricate to find every path in; an actor may not find its way.")

#define X(id, code, message) WARN_##id,
typedef enum Warning { WARNINGS(X) WARN_COUNT } Warning;
#undef X

typedef struct WarningText {
    const char *code, *message;
} WarningText;

extern const WarningText warning_texts[WARN_COUNT];

/* The definition that a faulty expression was read for. Both are null for a policy or a passive. */
typedef struct FaultSource {
    const Skill *skill;
    const Buff *buff;
} FaultSource;

/* The cast that something is traced back to. A run's casts are numbered from 1. */
typedef struct CastRef {
    const Skill *skill;
    int32_t number;
} CastRef;

#define NO_CAST ((CastRef){0})

/* A modifier or a shield that had a part in some damage. */
typedef struct Influence {
    int32_t actor;
    const char *buff, *skill; /* Whichever it belongs to. */
    int32_t attribute;        /* NONE for a shield, whose value is what it took. */
    ModifierKind kind;
    double value;
} Influence;

/* One of the things that a bot could have done. */
typedef struct ActionOdds {
    const char *action;
    double chance;
} ActionOdds;

enum { ODDS_TOLD = 8 };

typedef LIST(const ActionOdds) OddsList;
typedef LIST(const Influence) Influences;
typedef LIST(const Vec) PathPoints;

/* What a member of an event holds. Each comment gives the value that stands for none. */
typedef enum EventMemberKind {
    MEMBER_FLAG,
    MEMBER_INTEGER, /* 0 */
    MEMBER_INDEX,   /* NONE */
    MEMBER_AMOUNT,
    MEMBER_NUMBER,
    MEMBER_TICKS, /* NAN */
    MEMBER_VECTOR,
    MEMBER_TEXT,   /* Null */
    MEMBER_CHOICE, /* NONE */
    MEMBER_ACTOR,  /* NONE */
    MEMBER_SKILL,  /* Null */
    MEMBER_BUFF,   /* Null */
    MEMBER_CHARACTER,
    MEMBER_POINTS, /* An empty list */
    MEMBER_INFLUENCES,
    MEMBER_ODDS,
} EventMemberKind;

#define MEMBER_TYPE_FLAG bool
#define MEMBER_TYPE_INTEGER int32_t
#define MEMBER_TYPE_INDEX int32_t
#define MEMBER_TYPE_AMOUNT Amount
#define MEMBER_TYPE_NUMBER double
#define MEMBER_TYPE_TICKS double
#define MEMBER_TYPE_VECTOR Vec
#define MEMBER_TYPE_TEXT const char *
#define MEMBER_TYPE_ACTOR int32_t
#define MEMBER_TYPE_SKILL const Skill *
#define MEMBER_TYPE_BUFF const Buff *
#define MEMBER_TYPE_CHARACTER const Character *
#define MEMBER_TYPE_POINTS PathPoints
#define MEMBER_TYPE_INFLUENCES Influences
#define MEMBER_TYPE_ODDS OddsList
#define MEMBER_AS(kind, address) (*(MEMBER_TYPE_##kind const *)(address))

/* Whether a member can be none, and if so whether JSON then has null or leaves the member out. */
typedef enum Presence { PRESENCE_ALWAYS, PRESENCE_NULLABLE, PRESENCE_OPTIONAL } Presence;

typedef enum EventType {
#define PAYLOAD(Type, field, types, members) types
#define TYPE(id, name, help) EVENT_##id,
#include "core/state/event_types.def"
    EVENT_TYPE_COUNT,
} EventType;

/* The enums and the payloads. `unused` is there because C has no empty struct. */
#define ENUM(Type, names, values)                                                                  \
    typedef enum Type { values } Type;                                                             \
    extern const char *const names[];
#define VALUE(id, name) id,
#define PAYLOAD(Type, field, types, members)                                                       \
    typedef struct Type {                                                                          \
        members bool unused;                                                                       \
    } Type;
#define OWN(kind, name, presence, help) MEMBER_TYPE_##kind name;
#define CHOICE(Type, names, name, presence, help) Type name;
#define COMMON(kind, field, name, presence, help)
#include "core/state/event_types.def"

typedef struct Event {
    EventType type;
    Tick tick;
    int32_t actor, target; /* NONE where there is none. */
    const Skill *skill;
    int32_t cast; /* The cast's number, or 0. */
    Vec position; /* The actor's, unless the type declares another. */
    union {
#define PAYLOAD(Type, field, types, members) Type field;
#include "core/state/event_types.def"
    };
} Event;

/* The declaration as tables, for code that handles every type of event alike. */

typedef struct EventMember {
    const char *name, *help;
    EventMemberKind kind;
    Presence presence;
    const char *since;          /* The release that added the member to its type, or null. */
    size_t offset;              /* From the start of the Event. */
    const char *const *choices; /* The name of each value of an enum. */
    int32_t choice_count;
} EventMember;

typedef struct EventPayload {
    const char *name;
    LIST(const EventMember) members;
} EventPayload;

typedef struct EventText {
    const char *name, *help;
} EventText;

extern const EventText event_texts[EVENT_TYPE_COUNT];

/* Types that share a payload give the same pointer, and are numbered in a row. */
const EventPayload *event_payload(EventType type);

/* The payload's member with that name, or null. */
const EventMember *event_member(const EventPayload *payload, const char *name);

/* The value of a text, a choice, a skill or a buff as its name. Null for none and for other kinds.
 */
const char *event_member_text(const Event *event, const EventMember *member);
