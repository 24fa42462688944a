/* The routes of the models that the viewer draws. */
#include "service/store/models.h"
#include "api/document/members.h"
#include "api/import/gltf/read.h"
#include "service/http/conditions.h"
#include "service/import/isolated.h"

#include <inttypes.h>
#include <string.h>

static void check_self_contained(const json_t *description, const char *list, Problems *problems)
{
    FOR_EACH_ITEM (i, item, json_object_get(description, list)) {
        const char *uri = member_text(item, "uri");
        char pointer[64];
        snprintf(pointer, sizeof pointer, "/%s/%zu/uri", list, i);
        if (uri && strncmp(uri, "data:", strlen("data:")) != 0)
            problems_add(problems, SEVERITY_ERROR, pointer,
                         "the model needs the file \"%s\"; export it as one GLB", uri);
    }
}

static void check_model(Request *request)
{
    const char *fault = id_fault(request->id);
    if (fault)
        problems_add(&request->problems, SEVERITY_ERROR, "", "%s", fault);
    json_auto_t *description = gltf_parse(request->body.bytes, request->body.size);
    if (!description)
        problems_add(&request->problems, SEVERITY_ERROR, "",
                     "this is not a whole glTF 2 or GLB file");
    check_self_contained(description, "buffers", &request->problems);
    check_self_contained(description, "images", &request->problems);
}

Reply list_models(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    return request_answer(request, transaction, models_list(transaction, request->query.page),
                          NULL);
}

Reply get_model(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    const Buffer file = models_get(transaction, request->id);
    const Reply reply = file.bytes ? reply_bytes("application/octet-stream", file)
                                   : reply_not_found("model", request->id);
    const int64_t version = models_checksum(transaction, request->id);
    return reply_if_stored(store_commit(transaction), reply_with_etag(reply, version));
}

Reply get_model_root(Request *request)
{
    Reply file = get_model(request);
    if (file.status != 200)
        return file;
    Import import =
        import_isolated(".glb", file.body.bytes, file.body.size,
                        &(ImportOptions){.root = request->query.root}, import_service_limits());
    const ModelRoot root = import.root;
    const Reply reply =
        import.status == IMPORT_UNAVAILABLE ? reply_not_imported(&import)
        : root.node == NONE && import.status != IMPORT_DONE
            ? reply_findings(json_incref(import.errors))
            : reply_json(200, json_pack("{so? sb so*}", "node",
                                        root.node == NONE ? NULL : json_integer(root.node), "hips",
                                        !isnan(root.bob_height), "bob_height",
                                        json_real(root.bob_height)));
    import_free(&import);
    reply_free(&file);
    return reply;
}

/* Gives false, with a refusal, unless If-Match and If-None-Match hold. */
static bool check_conditions(Request *request, Transaction *transaction)
{
    const int64_t version = models_checksum(transaction, request->id);
    if (conditions_hold(request, version))
        return true;
    request_refuse(request, version ? reply_problem(412,
                                                    "the model \"%s\" exists, and its ETag is "
                                                    "\"%" PRIu64 "\"",
                                                    request->id, (uint64_t)version)
                                    : reply_problem(412, "there is no model \"%s\"", request->id));
    return false;
}

Reply put_model(Request *request)
{
    check_model(request);
    if (request_failed(request))
        return request_failure(request);

    Transaction *transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    bool replaced = false;
    if (check_conditions(request, transaction)) {
        replaced = models_delete(transaction, request->id);
        models_add(transaction, request->id, &request->body);
    }
    json_auto_t *model = models_describe(transaction, request->id);
    const int64_t version = models_checksum(transaction, request->id);
    request_commit(request, transaction);
    if (request_failed(request))
        return request_failure(request);
    feed_publish(request->service->feed, "model", json_incref(model));
    return reply_with_etag(reply_json(replaced ? 200 : 201, json_incref(model)), version);
}

Reply delete_model(Request *request)
{
    Transaction *transaction = store_write_on_reserve(request->service->store);
    const bool found =
        check_conditions(request, transaction) && models_delete(transaction, request->id);
    return request_removed(request, transaction, found, "model", "models");
}
