/* The events, described from the core's declaration: as OpenAPI schemas and as a page of the
 * manual. */
#include "api/report/event_reference.h"

#include "core/world/world.h"

#define SCHEMAS "#/components/schemas/"

/* A kind of member has either a JSON type or a component of the OpenAPI document. */
static const struct {
    const char *words, *type, *component;
    bool list;
} kinds[] = {
    [MEMBER_FLAG] = {"true or false", .type = "boolean"},
    [MEMBER_INTEGER] = {"whole number", .type = "integer"},
    [MEMBER_INDEX] = {"whole number", .type = "integer"},
    [MEMBER_AMOUNT] = {"number", .type = "number"},
    [MEMBER_NUMBER] = {"number", .type = "number"},
    [MEMBER_TICKS] = {"number", .type = "number"},
    [MEMBER_VECTOR] = {"`[x, y, z]`", .component = "Vector"},
    [MEMBER_TEXT] = {"text", .type = "string"},
    [MEMBER_CHOICE] = {"", .type = "string"},
    [MEMBER_ACTOR] = {"actor's id", .type = "string"},
    [MEMBER_SKILL] = {"skill's id", .type = "string"},
    [MEMBER_BUFF] = {"buff's id", .type = "string"},
    [MEMBER_CHARACTER] = {"text", .type = "string"},
    [MEMBER_POINTS] = {"list of `[x, y, z]`", .component = "Vector", .list = true},
    [MEMBER_INFLUENCES] = {"[list](events.md#the-stages-of-damage)", .component = "Influence",
                           .list = true},
};

/* The type after the last that shares a payload with `first`. */
static EventType payload_end(EventType first)
{
    EventType end = first;
    while (end < EVENT_TYPE_COUNT && event_payload(end) == event_payload(first))
        end++;
    return end;
}

static json_t *reference_to(const char *component)
{
    return json_pack("{s s+}", "$ref", SCHEMAS, component);
}

static json_t *member_schema(const EventMember *member)
{
    if (kinds[member->kind].component) {
        json_t *item = reference_to(kinds[member->kind].component);
        return kinds[member->kind].list ? json_pack("{ss so}", "type", "array", "items", item)
                                        : item;
    }
    const char *type = kinds[member->kind].type;
    const bool nullable = member->presence == PRESENCE_NULLABLE;
    json_t *choices = member->choices ? json_array() : NULL;
    for (int32_t i = 0; i < member->choice_count; i++)
        json_array_append_new(choices, json_string(member->choices[i]));
    if (nullable)
        json_array_append_new(choices, json_null());
    return json_pack("{so so*}", "type",
                     nullable ? json_pack("[ss]", type, "null") : json_string(type), "enum",
                     choices);
}

static json_t *payload_schema(EventType first)
{
    const EventPayload *payload = event_payload(first);
    json_t *types = json_array(), *required = json_pack("[ss]", "tick", "type");
    for (EventType type = first; type < payload_end(first); type++)
        json_array_append_new(types, json_string(event_texts[type].name));
    json_t *properties = json_pack("{s{ss} s{ss so}}", "tick", "type", "integer", "type", "type",
                                   "string", "enum", types);
    for (int32_t i = 0; i < payload->members.count; i++) {
        const EventMember *member = &payload->members.items[i];
        json_object_set_new(properties, member->name, member_schema(member));
        if (member->presence != PRESENCE_OPTIONAL && !member->since)
            json_array_append_new(required, json_string(member->name));
    }
    return json_pack("{ss so so}", "type", "object", "required", required, "properties",
                     properties);
}

void event_schemas_add(json_t *schemas)
{
    json_t *options = json_array(), *mapping = json_object();
    json_object_set_new(schemas, "Event",
                        json_pack("{ss so s{ss so}}", "description",
                                  "docs/event-reference.md explains each type and its fields.",
                                  "oneOf", options, "discriminator", "propertyName", "type",
                                  "mapping", mapping));
    for (EventType type = 0; type < EVENT_TYPE_COUNT; type++) {
        const char *name = event_payload(type)->name;
        json_object_set_new(mapping, event_texts[type].name, json_sprintf(SCHEMAS "%s", name));
        if (!json_object_get(schemas, name)) {
            json_object_set_new(schemas, name, payload_schema(type));
            json_array_append_new(options, reference_to(name));
        }
    }
}

static void write_member_row(FILE *out, const EventMember *member)
{
    const char *mark = member->presence == PRESENCE_OPTIONAL ? "" : "**", *comma = "";
    fprintf(out, "| %s`%s`%s | %s", mark, member->name, mark, kinds[member->kind].words);
    for (int32_t i = 0; i < member->choice_count; i++) {
        if (member->choices[i]) {
            fprintf(out, "%s`%s`", comma, member->choices[i]);
            comma = ", ";
        }
    }
    fprintf(out, "%s | %s", member->presence == PRESENCE_NULLABLE ? ", or null" : "", member->help);
    if (member->since)
        fprintf(out, " Since %s.", member->since);
    fputs(" |\n", out);
}

void event_reference_write(FILE *out)
{
    fputs("# Event reference\n\n"
          "<!-- `make reference` writes this page from the core's event_types.def. -->\n\n"
          "Every [event](events.md#events) has `tick`, `type` and the fields that are listed for "
          "its type.\n"
          "A field that is not in **bold** appears only where it applies. An event that an earlier "
          "release\n"
          "stored lacks the fields that later releases added.\n",
          out);
    for (EventType first = 0; first < EVENT_TYPE_COUNT; first = payload_end(first)) {
        const EventPayload *payload = event_payload(first);
        for (EventType type = first; type < payload_end(first); type++)
            fprintf(out, "%s`%s`", type == first ? "\n## " : ", ", event_texts[type].name);
        fputs("\n\n", out);
        for (EventType type = first; type < payload_end(first); type++)
            fprintf(out, "- `%s`: %s\n", event_texts[type].name, event_texts[type].help);
        fputs("\n| Field | Type | Meaning |\n|---|---|---|\n", out);
        for (int32_t i = 0; i < payload->members.count; i++)
            write_member_row(out, &payload->members.items[i]);
    }
}
