#include "api/pack/records/common.h"

static const Choice events[] = {
    {"cast", "The bearer casts a skill."},
    {"hit", "It lands a hit that is not blocked."},
    {"struck", "It takes such a hit."},
    {"block", "It blocks a hit."},
    {"evade", "A hit meets its `invulnerable` window."},
    {"kill", "It kills."},
    {"death", "It dies."},
    {"blocked", "One of its hits is blocked."},
    {"touch", "An object's body meets a fighter's."},
    {"start", "The buff, projectile or area starts, or the character enters the fight."},
    {"pulse", "A period of the buff or area ends."},
    {"end", "The buff, projectile or area ends."},
};

static const Field trigger_fields[] = {
    {"on", &FIELD_CHOICE, AT(Trigger, on), "The event that sets the trigger off.", CHOICES(events),
     REQUIRED},
    {"when", &FIELD_CONDITION, AT(Trigger, when), "The trigger fires only if this holds."},
    {"cooldown", &FIELD_DURATION, AT(Trigger, cooldown), "How long the trigger rests after firing.",
     .fallback = "0"},
    {"do", &FIELD_RECORD, AT(Trigger, effects), "What happens.", EFFECT_LIST, REQUIRED},
    NOTES_ROW,
};

enum { ON_UNKNOWN = ON_END + 1 };

static void begin_trigger(Reader *reader, const Node *node, void *target)
{
    (void)node;
    *(Trigger *)target =
        (Trigger){.on = (TriggerOn)ON_UNKNOWN, .index = pack_reader(reader)->trigger_count++};
}

const Record trigger_record = {
    "trigger",
    "a trigger",
    "Runs effects when something happens. `self` is the bearer, `target` the other party, and "
    "`event` the cause. A trigger fires at most once per actor in one chain.",
    FIELDS(trigger_fields),
    .size = sizeof(Trigger),
    .sees = SEES_EVENT,
    .begin = begin_trigger,
};

void trigger_check(Reader *reader, const Node *node, const Trigger *trigger, unsigned possible,
                   const char *bearer)
{
    if ((possible | VARIANT(ON_UNKNOWN)) & VARIANT(trigger->on))
        return;
    Names names = {0};
    for (int on = 0; on < COUNT_OF(events); on++)
        if (possible & VARIANT(on))
            PUSH(reader, const char *, names, events[on].name);
    FAIL(reader, node_at(reader, node, "on"), "\"%s\" never happens to %s; it has %s",
         events[trigger->on].name, bearer, reader_listing(reader, names, " and "));
}

unsigned triggers_check(Reader *reader, const Node *object, Triggers triggers, unsigned possible,
                        const char *bearer)
{
    const Node *list = node_member(reader, object, "triggers");
    unsigned used = 0;
    for (int32_t i = 0; i < triggers.count; i++) {
        trigger_check(reader, node_item(reader, list, i), &triggers.items[i], possible, bearer);
        used |= VARIANT(triggers.items[i].on);
    }
    return used;
}
