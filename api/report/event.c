/* Events as JSON, written from the members that the core declares for each type. */
#include "api/document/pointer.h"
#include "api/report/values.h"

static void write_influence(Writer *out, const World *world, const Influence *influence)
{
    static const char *const kinds[] = {"add", "percent", "multiply", "set"};
    write_open(out, NULL, '{');
    write_actor_id(out, "actor", world, influence->actor);
    write_text(out, influence->buff ? "buff" : "skill",
               influence->buff ? influence->buff : influence->skill);
    if (influence->attribute != NONE)
        write_text(out, "attribute", world_pack(world)->attributes.items[influence->attribute]);
    write_number(out, influence->attribute == NONE ? "absorbed" : kinds[influence->kind],
                 influence->value);
    write_close(out, '}');
}

static void write_odds(Writer *out, const ActionOdds *odds)
{
    write_open(out, NULL, '{');
    write_text(out, "action", odds->action);
    write_number(out, "chance", odds->chance);
    write_close(out, '}');
}

static bool is_none(const Event *event, const EventMember *member)
{
    const void *value = (const char *)event + member->offset;
    switch (member->kind) {
    case MEMBER_INTEGER:
        return MEMBER_AS(INTEGER, value) == 0;
    case MEMBER_INDEX:
    case MEMBER_ACTOR:
        return MEMBER_AS(INDEX, value) == NONE;
    case MEMBER_TICKS:
        return isnan(MEMBER_AS(TICKS, value));
    case MEMBER_VECTOR:
        return isnan(MEMBER_AS(VECTOR, value).x);
    case MEMBER_TEXT:
    case MEMBER_CHOICE:
    case MEMBER_SKILL:
    case MEMBER_BUFF:
        return !event_member_text(event, member);
    case MEMBER_POINTS:
        return MEMBER_AS(POINTS, value).count == 0;
    default:
        return false;
    }
}

static void write_member(Writer *out, const World *world, const Event *event,
                         const EventMember *member)
{
    const void *value = (const char *)event + member->offset;
    const char *key = member->name;
    switch (member->kind) {
    case MEMBER_FLAG:
        write_flag(out, key, MEMBER_AS(FLAG, value));
        break;
    case MEMBER_INTEGER:
    case MEMBER_INDEX:
        write_integer(out, key, MEMBER_AS(INTEGER, value));
        break;
    case MEMBER_AMOUNT:
        write_amount(out, key, MEMBER_AS(AMOUNT, value));
        break;
    case MEMBER_NUMBER:
        write_number(out, key, MEMBER_AS(NUMBER, value));
        break;
    case MEMBER_TICKS:
        /* Ticks are finer than other figures, since a fast move multiplies their error. */
        write_decimal(out, key, amount_of(MEMBER_AS(TICKS, value) * AMOUNT_ONE), 6);
        break;
    case MEMBER_VECTOR:
        write_vec(out, key, MEMBER_AS(VECTOR, value));
        break;
    case MEMBER_TEXT:
    case MEMBER_CHOICE:
    case MEMBER_SKILL:
    case MEMBER_BUFF:
        write_text(out, key, event_member_text(event, member));
        break;
    case MEMBER_ACTOR:
        write_actor_id(out, key, world, MEMBER_AS(ACTOR, value));
        break;
    case MEMBER_CHARACTER:
        write_character_key(out, key, MEMBER_AS(CHARACTER, value));
        break;
    case MEMBER_POINTS:
        write_open(out, key, '[');
        for (int32_t i = 0; i < MEMBER_AS(POINTS, value).count; i++)
            write_vec(out, NULL, MEMBER_AS(POINTS, value).items[i]);
        write_close(out, ']');
        break;
    case MEMBER_INFLUENCES:
        write_open(out, key, '[');
        for (int32_t i = 0; i < MEMBER_AS(INFLUENCES, value).count; i++)
            write_influence(out, world, &MEMBER_AS(INFLUENCES, value).items[i]);
        write_close(out, ']');
        break;
    case MEMBER_ODDS:
        write_open(out, key, '[');
        for (int32_t i = 0; i < MEMBER_AS(ODDS, value).count; i++)
            write_odds(out, &MEMBER_AS(ODDS, value).items[i]);
        write_close(out, ']');
        break;
    }
}

void report_write_event(Writer *out, const World *world, const Event *event)
{
    const EventPayload *payload = event_payload(event->type);
    write_open(out, NULL, '{');
    write_integer(out, "tick", event->tick);
    write_text(out, "type", event_texts[event->type].name);
    for (int32_t i = 0; i < payload->members.count; i++) {
        const EventMember *member = &payload->members.items[i];
        if (member->presence == PRESENCE_ALWAYS || !is_none(event, member))
            write_member(out, world, event, member);
        else if (member->presence == PRESENCE_NULLABLE)
            write_text(out, member->name, NULL);
    }
    write_close(out, '}');
}

json_t *report_event(const World *world, const Event *event)
{
    Writer out = {0};
    report_write_event(&out, world, event);
    return writer_finish(&out);
}

json_t *report_fault_source(FaultSource fault_source)
{
    if (!fault_source.skill && !fault_source.buff)
        return NULL;
    Pointer pointer = {0};
    pointer_add_key(&pointer, fault_source.skill ? "skills" : "buffs");
    pointer_add_key(&pointer, fault_source.skill ? fault_source.skill->id : fault_source.buff->id);
    return json_string(pointer.text);
}
