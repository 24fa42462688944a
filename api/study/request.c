#include "api/study/request.h"

#include "api/document/members.h"
#include "api/fields/schema.h"
#include "api/pack/records/common.h"
#include "api/study/kind.h"

#include <assert.h>
#include <string.h>

enum { KINDS_MAX = 32, REACTION_TIMES_MAX = 100 };

#define SCHEMAS "#/components/schemas/"

static void read_list(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (value_is_list(reader, field, node))
        *(const json_t **)member = node->value;
}

void study_read_ids(Reader *reader, const Field *field, const Node *node, void *member)
{
    read_list(reader, field, node, member);
    FOR_EACH_ITEM (i, id, *(const json_t **)member) {
        const Node *item = node_item(reader, node, (int32_t)i);
        if (value_name(reader, item) && items_find(node->value, id) != (int)i)
            FAIL(reader, item, "\"%s\" is listed twice", json_string_value(id));
    }
}

void study_read_by_pointer(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (json_object_size(node->value) > 0)
        *(const json_t **)member = node->value;
    else if (json_is_object(node->value))
        FAIL(reader, node, "\"%s\" is empty, and must be %s", field->name, field->type->words);
    else
        value_refuse(reader, node, field->type->words);
}

static void read_id(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    *(const char **)member = value_name(reader, node);
}

const FieldType FIELD_ID = {"an id", JSON({"type" : "string"}), .read = read_id};
const FieldType FIELD_TEAM = {"a team", JSON({"type" : "string"}), read_id, .widget = "team"};

/* The pack reader checks each duration when the planner gives it to the actors. */
static const FieldType reaction_time = {"a duration",
                                        .schema = JSON({"type" : [ "string", "number" ]})};

static const Field scenario_fields[] = {{"scenario", &FIELD_ID_OR_DEFINITION,
                                         AT(StudyRequest, scenario), "The fight to run.",
                                         .kind = KIND_SCENARIOS}};
static const Field runs_fields[] = {
    {"runs", &FIELD_WHOLE, AT(StudyRequest, runs), "How many runs each setting gets.",
     .fallback = "1000", RANGE(1, STUDY_RUNS_MAX)},
    {"target_error", &FIELD_NUMBER, AT(StudyRequest, target_error),
     "In place of runs: the widest half of a 95% interval that will do.", .unit = "share",
     RANGE(0.0001, 0.5), .excludes = {"runs"}},
    {SEED_ROW(StudyRequest), .fallback = "0"},
};
static const Field level_fields[] = {
    {"player_level", &FIELD_CHOICE, AT(StudyRequest, level),
     "The level at which every fighter plays, in place of its own timing.",
     CHOICES(player_level_choices)}};
static const Field pack_fields[] = {{PACK_ROW(StudyRequest)}, {LIBRARY_ROW(StudyRequest)}};
static const Field points_fields[] = {
    {INCLUDE(study_runs_record)},
    {INCLUDE(study_level_record)},
    {"reaction_times", &reaction_time, AT(StudyRequest, reaction_times),
     "Repeats the study with every actor at each, such as 100ms, 250ms.", .form = AS_LIST,
     .fewest = 1, .most = REACTION_TIMES_MAX, .read = read_list},
    {OVERRIDES_ROW(StudyRequest)},
    {INCLUDE(study_pack_record)},
};

const Record study_scenario_record = {"StudyScenario", FIELDS(scenario_fields)};
const Record study_runs_record = {"StudyRuns", FIELDS(runs_fields)};
const Record study_level_record = {"StudyLevel", FIELDS(level_fields)};
const Record study_pack_record = {"StudyPack", FIELDS(pack_fields)};

const Record study_points_record = {"StudyPoints", FIELDS(points_fields)};

int64_t request_runs(const StudyRequest *request)
{
    return request->target_error > 0 ? (int64_t)runs_for_error(request->target_error)
                                     : request->runs;
}

const StudyKind *study_kind_of(const json_t *object)
{
    const char *name = member_text(object, "kind");
    for (const StudyKind *const *kind = study_kinds; name && *kind; kind++)
        if (strcmp((*kind)->name, name) == 0)
            return *kind;
    return NULL;
}

bool study_kind_takes(const StudyKind *kind, const char *field)
{
    const FieldRows rows = rows_of(&kind->request, 0);
    for (int i = 0; i < rows.count; i++)
        if (strcmp(rows.items[i].field->name, field) == 0)
            return true;
    return false;
}

bool study_has_seed(const json_t *request)
{
    return study_kind_of(request) && study_kind_takes(study_kind_of(request), "seed");
}

/* One record holds every kind's, so that a field of another kind is told from an unknown one. */
const StudyRequest *study_request_read(const json_t *request, Region *region, Problems *problems)
{
    Choice choices[KINDS_MAX];
    Field rows[KINDS_MAX + 1] = {{"kind", &FIELD_CHOICE, AT(StudyRequest, kind),
                                  .fallback = study_kinds[0]->name, .choices = choices}};
    Record record = {.noun = "a study", .fields = rows, .variety = VARIES_IN_TYPE};
    for (int i = 0; study_kinds[i]; i++) {
        assert(i < KINDS_MAX && study_kinds[i]->request.size >= sizeof(StudyRequest));
        choices[rows[0].choice_count++] = (Choice){.name = study_kinds[i]->name};
        rows[i + 1] = (Field){INCLUDE(study_kinds[i]->request), .only = VARIANT(i)};
        record.size = (size_t)fmax((double)record.size, (double)study_kinds[i]->request.size);
    }
    record.field_count = rows[0].choice_count + 1;
    Problems unreported = {0};
    StudyRequest *read = region_take(region, 1, record.size);
    if (!read)
        problems_add(problems ? problems : &unreported, SEVERITY_ERROR, "", "memory has run out");
    const bool sound = read && fields_read(&record, request, read, region, NULL,
                                           problems ? problems : &unreported);
    problems_free(&unreported);
    return sound ? read : NULL;
}

static void annotate(const Field *field, json_t *property, json_t *value)
{
    (void)property;
    if (field->type == &FIELD_ID || field->type == &FIELD_ID_OR_DEFINITION)
        json_object_set_new(value, "x-reference", json_string(pack_kinds[field->kind].key));
    if (field->excludes[0])
        json_object_set_new(value, "x-excludes", json_string(field->excludes[0]));
}

/* Gives the schema of a record's own fields, with those that it includes in `allOf`. A record with
 * a name goes into `schemas`, and the result refers to it. */
static json_t *shared_schema(const Record *record, json_t *schemas)
{
    json_auto_t *whole = record_schema(record, &(SchemaStyle){SCHEMAS, annotate}),
                *parts = json_array();
    json_t *schema = json_object();
    member_copy(schema, whole, "required");
    for (const Field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (!field->name) {
            json_array_append_new(parts, shared_schema(field->record, schemas));
            continue;
        }
        json_t *property = json_object_get(json_object_get(whole, "properties"), field->name);
        json_object_set(member_object(schema, "properties"), field->name, property);
        /* openapi-typescript would make a member with a `default` required. */
        json_object_set(property, "x-default", json_object_get(property, "default"));
        json_object_del(property, "default");
    }
    json_object_set(schema, "allOf", json_array_size(parts) > 0 ? parts : NULL);
    if (!record->name)
        return schema;
    json_object_set_new(schemas, record->name, schema);
    return json_pack("{ss+}", "$ref", SCHEMAS, record->name);
}

void study_schemas_add(json_t *schemas)
{
    json_t *names = json_array(), *kinds = json_array();
    for (const StudyKind *const *kind = study_kinds; *kind; kind++) {
        json_t *schema = shared_schema(&(*kind)->request, schemas);
        if ((*kind)->request.name)
            schema = json_pack("{s[o]}", "allOf", schema);
        json_object_set_new(schema, "description", json_string((*kind)->request.help));
        json_object_set_new(member_object(schema, "properties"), "kind",
                            json_pack("{ss}", "const", (*kind)->name));
        json_auto_t *required = json_pack("[s]", "kind");
        json_array_extend(required, json_object_get(schema, "required"));
        if (kind != study_kinds) /* The first kind is the default. */
            json_object_set(schema, "required", required);
        json_array_append_new(names, json_string((*kind)->name));
        json_array_append_new(kinds, schema);
    }
    json_object_set_new(schemas, "StudyKind",
                        json_pack("{ss so}", "type", "string", "enum", names));
    json_object_set_new(schemas, "StudyRequest",
                        json_pack("{ss so}", "type", "object", "oneOf", kinds));
}
