/* The tables that follow from event_types.def. */
#include "core/state/event.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

#define LENGTH(array) (int32_t)(sizeof(array) / sizeof *(array))

#define X(id, code, message) {code, message},
const WarningText warning_texts[WARN_COUNT] = {WARNINGS(X)};
#undef X

#define X(id, code, message) code,
static const char *const warning_codes[WARN_COUNT] = {WARNINGS(X)};
#undef X

static const char *const reaction_kind_names[] = {
    [REACTION_BACK] = "back", [REACTION_FLY] = "fly",   [REACTION_DOWN] = "down",
    [REACTION_FALL] = "fall", [REACTION_RISE] = "rise",
};

#define ENUM(Type, names, values)                                                                  \
    static_assert(sizeof(Type) == sizeof(int32_t), "a choice is read as an int32_t");              \
    const char *const names[] = {values};
#define VALUE(id, name) name,
#include "core/state/event_types.def"

const EventText event_texts[EVENT_TYPE_COUNT] = {
#define PAYLOAD(Type, field, types, members) types
#define TYPE(id, name, help) {#name, help},
#include "core/state/event_types.def"
};

/* Each payload has a block of its own, in which `Payload` tells the rows whose members they are. */
#define PAYLOAD(Type, field, types, members)                                                       \
    types                                                                                          \
    {                                                                                              \
        typedef Type Payload;                                                                      \
        enum { START = offsetof(Event, field) };                                                   \
        static_assert(START + sizeof(Payload) <= sizeof(Event), "an event holds its payload");     \
        static const EventMember rows[] = {members};                                               \
        static const EventPayload payload = {#Type, {rows, LENGTH(rows)}};                         \
        return &payload;                                                                           \
    }
#define TYPE(id, name, help) case EVENT_##id:
#define PRESENCE_SINCE(release, presence) PRESENCE_##presence, .since = release
#define OWN(kind, name, presence, help)                                                            \
    {#name, help, MEMBER_##kind, PRESENCE_##presence, .offset = START + offsetof(Payload, name)},
#define CHOICE(Type, names, name, presence, help)                                                  \
    {#name,                                                                                        \
     help,                                                                                         \
     MEMBER_CHOICE,                                                                                \
     PRESENCE_##presence,                                                                          \
     .offset = START + offsetof(Payload, name),                                                    \
     .choices = names,                                                                             \
     .choice_count = LENGTH(names)},
#define COMMON(kind, field, name, presence, help)                                                  \
    {#name, help, MEMBER_##kind, PRESENCE_##presence, .offset = offsetof(Event, field)},

const EventPayload *event_payload(EventType type)
{
    assert(type < EVENT_TYPE_COUNT);
    switch (type) {
    default:
#include "core/state/event_types.def"
    }
}

const EventMember *event_member(const EventPayload *payload, const char *name)
{
    for (int32_t i = 0; i < payload->members.count; i++)
        if (strcmp(payload->members.items[i].name, name) == 0)
            return &payload->members.items[i];
    return NULL;
}

const char *event_member_text(const Event *event, const EventMember *member)
{
    const void *value = (const char *)event + member->offset;
    switch (member->kind) {
    case MEMBER_TEXT:
        return MEMBER_AS(TEXT, value);
    case MEMBER_CHOICE:
        assert(MEMBER_AS(INDEX, value) >= NONE && MEMBER_AS(INDEX, value) < member->choice_count);
        return MEMBER_AS(INDEX, value) == NONE ? NULL : member->choices[MEMBER_AS(INDEX, value)];
    case MEMBER_SKILL:
        return MEMBER_AS(SKILL, value) ? MEMBER_AS(SKILL, value)->id : NULL;
    case MEMBER_BUFF:
        return MEMBER_AS(BUFF, value) ? MEMBER_AS(BUFF, value)->id : NULL;
    default:
        return NULL;
    }
}
