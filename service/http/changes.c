/* The route that puts and removes several definitions at once, each on its condition. */
#include "api/document/members.h"
#include "api/document/source_map.h"
#include "api/pack/compile.h"
#include "service/http/routes.h"
#include "service/store/definitions.h"

typedef struct DefinitionEdit {
    Kind kind;
    const char *id;
    json_t *definition;      /* Null to remove the definition. */
    const int64_t *revision; /* The revision that must be stored, with 0 for none. May be null. */
} DefinitionEdit;
typedef LIST(DefinitionEdit) DefinitionEdits;

static void read_kind(Reader *reader, const Field *field, const Node *node, void *member)
{
    Choice kinds[KIND_COUNT];
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        kinds[kind] = (Choice){.name = pack_kinds[kind].key};
    FIELD_CHOICE.read(reader, &(Field){field->name, CHOICES(kinds)}, node, member);
}

/* pack_check judges any value but null. */
static void read_definition(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)reader, (void)field;
    *(const json_t **)member = json_is_null(node->value) ? NULL : node->value;
}

static void read_revision(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (!json_is_null(node->value))
        FIELD_LONG.read(reader, &(Field){field->name, &FIELD_LONG, RANGE(1, INT32_MAX)}, node,
                        member);
}

static const FieldType kind_type = {.schema = JSON({"$ref" : "#/components/schemas/Kind"}),
                                    .read = read_kind};
static const FieldType definition_type = {
    .schema = JSON({"oneOf" : [ {"$ref" : "#/components/schemas/Definition"}, {"type" : "null"} ]}),
    .read = read_definition};
static const FieldType revision_type = {.schema =
                                            JSON({"type" : [ "integer", "null" ], "minimum" : 1}),
                                        .read = read_revision,
                                        .size = sizeof(int64_t)};

static const Field edit_fields[] = {
    {"kind", &kind_type, AT(DefinitionEdit, kind), "The definition's kind.", REQUIRED},
    {"id", &FIELD_NAME, AT(DefinitionEdit, id), "The definition's id.", REQUIRED},
    {"definition", &definition_type, AT(DefinitionEdit, definition), "Null removes it.", REQUIRED},
    {"revision", &revision_type, AT(DefinitionEdit, revision),
     "The reply is 412 unless this revision is the stored one; with null, unless there is none.",
     .form = AS_POINTER},
};
static const Record edit_record = {
    .noun = "a change", FIELDS(edit_fields), .size = sizeof(DefinitionEdit)};

static const Field request_fields[] = {
    {"changes", &FIELD_RECORD, .help = "All are made, or none.", .form = AS_LIST,
     .record = &edit_record, .most = 1000000, REQUIRED},
};
const Record changes_request_record = {"ChangesRequest", "the request",
                                       "Puts and removes definitions.", FIELDS(request_fields)};

/* The edits are checked as one pack, so that each definition may refer to the others. */
static void check_edits(Request *request, DefinitionEdits edits)
{
    json_auto_t *pack = json_object(), *seen = json_object();
    SourceMap sources;
    source_map_open(&sources, &request->problems);
    for (int32_t i = 0; i < edits.count; i++) {
        const DefinitionEdit *edit = &edits.items[i];
        const Pointer place = definition_place(edit->kind, edit->id);
        char origin[48];
        snprintf(origin, sizeof origin, "/changes/%d/id", i);
        if (json_object_get(seen, place.text))
            problems_add(&request->problems, SEVERITY_ERROR, origin,
                         "an earlier change has this kind and id");
        json_object_set_new(seen, place.text, json_true());
        snprintf(origin, sizeof origin, "/changes/%d/definition", i);
        source_map_copied(&sources, place.text, origin);
        if (edit->definition)
            json_object_set(member_object(pack, pack_kinds[edit->kind].key), edit->id,
                            edit->definition);
    }
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    pack_check(pack, &library, &request->problems);
    request_commit(request, transaction);
    source_map_close(&sources);
}

static void check_condition(Request *request, Transaction *transaction, const DefinitionEdit *edit)
{
    const int64_t stored = definitions_revision(transaction, edit->kind, edit->id);
    if (edit->revision && *edit->revision != stored)
        request_refuse(request, reply_conflict(transaction, edit->kind, edit->id, stored));
    else if (!edit->definition && !stored)
        request_refuse(request, reply_not_found(pack_kinds[edit->kind].noun, edit->id));
}

Reply apply_changes(Request *request)
{
    DefinitionEdits edits = {0};
    if (request_read_body(request, &changes_request_record, &edits))
        check_edits(request, edits);
    if (request_failed(request))
        return request_failure(request);

    Transaction *transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    for (int32_t i = 0; i < edits.count && !request_failed(request); i++)
        check_condition(request, transaction, &edits.items[i]);
    json_t *changes = json_array();
    for (int32_t i = 0; i < edits.count && !request_failed(request); i++) {
        const DefinitionEdit *edit = &edits.items[i];
        json_array_append_new(changes,
                              definitions_put(transaction, edit->kind, edit->id, edit->definition));
    }
    changes = request_commit_changes(request, transaction, changes);
    return changes ? reply_changed(changes, &request->problems) : request_failure(request);
}
