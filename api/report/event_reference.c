/* The events, described from the core's declaration: as OpenAPI schemas and as a page of the
 * manual. */
#include "api/report/event_reference.h"

#include "core/world/world.h"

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
    [MEMBER_ODDS] = {"list of `{action, chance}`", .component = "ActionOdds", .list = true},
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
    return json_pack("{s s+}", "$ref", "#/components/schemas/", component);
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
    json_t *choices = member->choice_count ? json_array() : NULL;
    for (int32_t i = 0; i < member->choice_count; i++)
        json_array_append_new(choices, json_string(member->choices[i]));
    if (nullable)
        json_array_append_new(choices, json_null());
    return json_pack("{so so*}", "type",
                     nullable ? json_pack("[ss]", type, "null") : json_string(type), "enum",
                     choices);
}

static void add_property(json_t *schema, const EventMember *member)
{
    json_object_set_new(json_object_get(schema, "properties"), member->name, member_schema(member));
    if (member->presence != PRESENCE_OPTIONAL && !member->since)
        json_array_append_new(json_object_get(schema, "required"), json_string(member->name));
}

/* Most events have these members. A base schema has the first so many of them. */
static const EventMember shared[] = {
    {"tick", .kind = MEMBER_INTEGER},
    {"actor", .kind = MEMBER_ACTOR},
    {"skill", .kind = MEMBER_SKILL, .presence = PRESENCE_NULLABLE},
    {"cast", .kind = MEMBER_INTEGER, .presence = PRESENCE_NULLABLE, .since = "1.1.0"},
};
static const char *const bases[] = {
    [1] = "BaseEvent", [2] = "BaseActorEvent", [4] = "BaseCastEvent"};
enum { SHARED_COUNT = sizeof shared / sizeof *shared };

static json_t *payload_schema(EventType first)
{
    const EventPayload *payload = event_payload(first);
    json_t *types = json_array();
    for (EventType type = first; type < payload_end(first); type++)
        json_array_append_new(types, json_string(event_texts[type].name));
    int base = 1;
    for (int i = 1; i < SHARED_COUNT && event_member(payload, shared[i].name); i++)
        base = bases[i + 1] ? i + 1 : base;
    json_t *schema =
        json_pack("{s[o] s[s] s{s{ss so}}}", "allOf", reference_to(bases[base]), "required", "type",
                  "properties", "type", "type", "string", "enum", types);
    for (int32_t i = 0; i < payload->members.count; i++) {
        const EventMember *member = &payload->members.items[i];
        bool inherited = false;
        for (int j = 0; j < base; j++)
            inherited |= member == event_member(payload, shared[j].name) &&
                         member->presence == shared[j].presence;
        if (!inherited)
            add_property(schema, member);
    }
    return schema;
}

void event_schemas_add(json_t *schemas)
{
    static const char help[] = "`type` says which; docs/event-reference.md explains each.";
    json_t *options = json_array(), *mapping = json_object(),
           *base = json_pack("{ss s[] s{}}", "type", "object", "required", "properties");
    json_object_set_new(schemas, "Event",
                        json_pack("{ss so s{ss so}}", "description", help, "oneOf", options,
                                  "discriminator", "propertyName", "type", "mapping", mapping));
    for (int i = 0; i < SHARED_COUNT; i++) {
        add_property(base, &shared[i]);
        if (bases[i + 1])
            json_object_set_new(schemas, bases[i + 1], json_deep_copy(base));
    }
    json_decref(base);
    for (EventType first = 0; first < EVENT_TYPE_COUNT; first = payload_end(first)) {
        json_object_set_new(schemas, event_payload(first)->name, payload_schema(first));
        json_array_append_new(options, reference_to(event_payload(first)->name));
    }
    /* Generators for C# and Java cannot choose among the options without this. */
    for (EventType type = 0; type < EVENT_TYPE_COUNT; type++)
        json_object_set_new(mapping, event_texts[type].name,
                            json_sprintf("#/components/schemas/%s", event_payload(type)->name));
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
