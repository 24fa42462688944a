/* The route that puts and removes several definitions at once, each on its condition. */
#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "service/base/memory.h"
#include "service/http/routes.h"
#include "service/store/definitions.h"

#include <stdlib.h>

typedef struct Edit {
    Kind kind;
    const char *id;
    json_t *definition;     /* Null to remove it. */
    const json_t *revision; /* What must be stored: a number, or JSON's null for none. Or null. */
} Edit;

static void complain(Request *request, size_t index, const char *field, const char *detail)
{
    char pointer[64];
    snprintf(pointer, sizeof pointer, "/changes/%zu/%s", index, field);
    problems_add(&request->problems, SEVERITY_ERROR, pointer, "%s", detail);
}

static Edit read_edit(Request *request, const json_t *change, size_t index)
{
    char at[32];
    snprintf(at, sizeof at, "/changes/%zu", index);
    if (!request_check_object(request, change, at, "kind id definition revision"))
        return (Edit){0};
    const char *kind = json_string_value(json_object_get(change, "kind"));
    json_t *definition = json_object_get(change, "definition");
    const Edit edit = {
        kind ? kind_named(kind) : KIND_COUNT, json_string_value(json_object_get(change, "id")),
        json_is_null(definition) ? NULL : definition, json_object_get(change, "revision")};
    if (edit.kind == KIND_COUNT)
        complain(request, index, "kind", "expected a kind, such as \"skills\"");
    if (!edit.id || id_fault(edit.id))
        complain(request, index, "id", edit.id ? id_fault(edit.id) : "expected an id");
    if (!definition)
        complain(request, index, "definition", "expected a definition, or null to remove it");
    if (edit.revision && !json_is_null(edit.revision) && json_integer_value(edit.revision) < 1)
        complain(request, index, "revision", "expected a revision, or null for a new definition");
    return edit;
}

/* The place for a kind's ids, in a pack or in a map like one. */
static json_t *shelf(json_t *pack, Kind kind)
{
    if (!json_object_get(pack, pack_kinds[kind].key))
        json_object_set_new(pack, pack_kinds[kind].key, json_object());
    return json_object_get(pack, pack_kinds[kind].key);
}

/* From a pointer into the pack to one into the request. */
static void relocate(Request *request, const Problem *problem, const json_t *indices)
{
    const char *rest = problem->pointer;
    char step[POINTER_BYTES_MAX];
    for (int i = 0; i < 2; i++)
        indices = pointer_take_step(&rest, step) ? json_object_get(indices, step) : NULL;
    Pointer pointer = {0};
    pointer_add_key(&pointer, "changes");
    if (indices) {
        pointer_add_index(&pointer, (size_t)json_integer_value(indices));
        pointer_add_key(&pointer, "definition");
        pointer_add_path(&pointer, rest);
    }
    problems_copy(&request->problems, problem, pointer.text);
}

/* As one pack, so that each definition may refer to the others. */
static void check_edits(Request *request, const Edit *edits, size_t count)
{
    json_t *pack = json_object(), *indices = json_object();
    for (size_t i = 0; i < count; i++) {
        if (json_object_get(shelf(indices, edits[i].kind), edits[i].id))
            complain(request, i, "id", "an earlier change has this kind and id");
        json_object_set_new(shelf(indices, edits[i].kind), edits[i].id,
                            json_integer((json_int_t)i));
        if (edits[i].definition)
            json_object_set(shelf(pack, edits[i].kind), edits[i].id, edits[i].definition);
    }
    Problems problems = {0};
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    pack_check(pack, &library, &problems);
    request_commit(request, transaction);
    for (int i = 0; i < problems.count; i++)
        relocate(request, &problems.items[i], indices);
    problems_free(&problems);
    json_decref(pack);
    json_decref(indices);
}

static void check_condition(Request *request, Transaction *transaction, const Edit *edit)
{
    const int64_t stored = definitions_revision(transaction, edit->kind, edit->id);
    if (edit->revision && json_integer_value(edit->revision) != stored)
        request_refuse(request, reply_conflict(transaction, edit->kind, edit->id, stored));
    else if (!edit->definition && !stored)
        request_refuse(request, reply_not_found(pack_kinds[edit->kind].noun, edit->id));
}

static Reply store_edits(Request *request, const Edit *edits, size_t count)
{
    Transaction *transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    for (size_t i = 0; i < count && !request_failed(request); i++)
        check_condition(request, transaction, &edits[i]);
    json_t *changes = json_array();
    for (size_t i = 0; i < count && !request_failed(request); i++)
        json_array_append_new(
            changes, definitions_put(transaction, edits[i].kind, edits[i].id, edits[i].definition));
    request_commit(request, transaction);
    if (request_failed(request)) {
        json_decref(changes);
        return request_failure(request);
    }
    feed_publish_changes(request->service->feed, changes);
    return reply_changed(changes, &request->problems);
}

Reply apply_changes(Request *request)
{
    const json_t *body = request_object(request, "changes");
    const json_t *changes = json_object_get(body, "changes");
    if (body && !json_is_array(changes))
        problems_add(&request->problems, SEVERITY_ERROR, "/changes", "expected a list of changes");

    const size_t count = json_array_size(changes);
    Edit *edits = memory_take(count, sizeof *edits);
    for (size_t i = 0; i < count; i++)
        edits[i] = read_edit(request, json_array_get(changes, i), i);
    if (!request_failed(request))
        check_edits(request, edits, count);
    const Reply reply =
        request_failed(request) ? request_failure(request) : store_edits(request, edits, count);
    free(edits);
    return reply;
}
