/* The routes that take or give many definitions at once. */
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/pack/references.h"
#include "service/http/form.h"
#include "service/http/routes.h"
#include "service/import/isolated.h"
#include "service/store/definitions.h"

#include <string.h>

/* The stored definitions that a file updates, as they were when the file was read. */
typedef struct ReplacedDefinitions {
    Request *request;
    Transaction *transaction; /* Opened when the first is asked for. */
    json_t *revisions;        /* By kind and id, with 0 for one that was not there. */
} ReplacedDefinitions;

static json_t *find_original(void *context, Kind kind, const char *id)
{
    ReplacedDefinitions *originals = context;
    if (!originals->transaction)
        originals->transaction = store_read(originals->request->service->store);
    const int64_t revision = definitions_revision(originals->transaction, kind, id);
    json_object_set_new(member_object(originals->revisions, pack_kinds[kind].key), id,
                        json_integer(revision));
    return revision ? definitions_get(originals->transaction, kind, id, revision) : NULL;
}

/* Storing an update of an older revision would undo someone's edit. */
static void check_unchanged(Request *request, Transaction *transaction, json_t *revisions)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_MEMBER (id, revision, json_object_get(revisions, pack_kinds[kind].key))
            if (!request_failed(request) &&
                definitions_revision(transaction, kind, id) != json_integer_value(revision))
                request_refuse(request, reply_problem(409,
                                                      "the %s \"%s\" changed while the file was "
                                                      "read, so nothing is stored; import it again",
                                                      pack_kinds[kind].noun, id));
}

/* Checks a pack, and stores all of it or none. Gives an array of Changes, or null. For an import,
 * `revisions` has the definitions that it replaces. */
static json_t *take_in(Request *request, const json_t *pack, bool stores, json_t *revisions)
{
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    pack_check(pack, &library, &request->problems);
    request_commit(request, transaction);
    if (request_failed(request))
        return NULL;
    if (!stores)
        return json_array();

    transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    check_unchanged(request, transaction, revisions);
    json_t *changes = request_failed(request) ? NULL : definitions_put_pack(transaction, pack);
    return request_commit_changes(request, transaction, changes);
}

Reply upload_pack(Request *request)
{
    const json_t *pack = request_document(request);
    json_t *changes = pack ? take_in(request, pack, true, NULL) : NULL;
    return changes ? reply_changed(changes, &request->problems) : request_failure(request);
}

Reply export_library(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    json_t *pack = definitions_export(transaction);
    if (!request->query.display)
        pack_remove_field(pack, "display");
    return request_answer(request, transaction, pack, NULL);
}

Reply list_references(Request *request)
{
    ReferencesRequest wanted = {0};
    if (!request_read_body(request, &references_request_record, &wanted))
        return request_failure(request);
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    json_t *found = references_find(&wanted, wanted.library ? &library : NULL, &request->problems);
    return request_answer(request, transaction, json_pack("{so}", "references", found), NULL);
}

static Import convert(Request *request, const Buffer *file, const Buffer *meta, json_t *revisions)
{
    ReplacedDefinitions originals = {.request = request, .revisions = revisions};
    const Library library = {.find = find_original, .context = &originals};
    const Query *query = &request->query;
    char fps[32], scale[32];
    snprintf(scale, sizeof scale, "%.17g", query->scale);
    snprintf(fps, sizeof fps, "%.17g", query->fps);
    const ImportOptions options = {.fps = query->fps ? fps : NULL,
                                   .startup =
                                       query->startup ? startup_rules[*query->startup].name : NULL,
                                   .columns = query->columns.items,
                                   .column_count = query->columns.count,
                                   .encoding = query->encoding,
                                   .root = query->root,
                                   .scale = query->scale ? scale : NULL,
                                   .meta = meta->bytes,
                                   .meta_size = meta->size,
                                   .bones = query->bones.items,
                                   .bone_count = query->bones.count,
                                   .clips = query->clips.items,
                                   .clip_count = query->clips.count,
                                   .library = &library};
    const Import import =
        import_isolated(query->name, file->bytes, file->size, &options, import_service_limits());
    if (originals.transaction)
        request_commit(request, originals.transaction);
    return import;
}

Reply reply_not_imported(const Import *import)
{
    if (import->status == IMPORT_UNAVAILABLE)
        return reply_problem(503, "%s", member_text(json_array_get(import->errors, 0), "detail"));
    if (import->status == IMPORT_BAD_CONTENT)
        return reply_findings(json_incref(import->errors));
    const json_t *first = json_array_get(import->errors, 0);
    json_t *members = json_pack("{sO* sO* sO}", "line", json_object_get(first, "line"), "column",
                                json_object_get(first, "column"), "errors", import->errors);
    return reply_problem_with(400, members, "%s", member_text(first, "detail"));
}

static Reply import_files(Request *request, const Buffer *file, const Buffer *meta)
{
    json_auto_t *revisions = json_object();
    Import import = convert(request, file, meta, revisions);
    if (import.status != IMPORT_DONE)
        request_refuse(request, reply_not_imported(&import));
    json_t *changes = request_failed(request)
                          ? NULL
                          : take_in(request, import.pack, request->query.store, revisions);
    Reply reply;
    if (changes) {
        json_auto_t *warnings = problems_json(&request->problems, SEVERITY_WARNING);
        json_array_extend(import.warnings, warnings);
        reply = reply_json(200, json_pack("{sO so sO sO sO}", "pack", import.pack, "definitions",
                                          changes, "warnings", import.warnings, "joints",
                                          import.joints, "animations", import.animations));
    } else {
        reply = request_failure(request);
    }
    import_free(&import);
    return reply;
}

Reply import_upload(Request *request)
{
    if (!request_has_form(request))
        return import_files(request, &request->body, &(Buffer){0});
    FormFile files[] = {{.field = "file"}, {.field = "meta"}};
    request_read_form(request, files, 2);
    if (!files[0].content.bytes)
        request_refuse(
            request,
            reply_problem(400, "the form needs a field \"file\", and may have a \"meta\""));
    const Reply reply = request_failed(request)
                            ? request_failure(request)
                            : import_files(request, &files[0].content, &files[1].content);
    buffer_free(&files[0].content);
    buffer_free(&files[1].content);
    return reply;
}
