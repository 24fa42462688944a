/* The routes of the models that the viewer draws. */
#include "service/store/models.h"
#include "service/http/routes.h"

#include <endian.h>
#include <string.h>

typedef struct GlbStart {
    char magic[4];
    uint32_t version, length;
    uint32_t json_length, json_type;
} GlbStart;

/* Parses a glTF file, or the JSON chunk of a GLB file. Gives null if the file is cut short. */
static json_t *description_of(const Buffer *file)
{
    GlbStart start;
    if (file->size < sizeof start || memcmp(file->bytes, "glTF", sizeof start.magic) != 0)
        return json_loadb(file->bytes, file->size, 0, NULL);
    memcpy(&start, file->bytes, sizeof start);
    if (le32toh(start.length) > file->size ||
        le32toh(start.json_length) > file->size - sizeof start)
        return NULL;
    return json_loadb(file->bytes + sizeof start, le32toh(start.json_length),
                      JSON_DISABLE_EOF_CHECK, NULL);
}

static void check_self_contained(const json_t *description, const char *list, Problems *problems)
{
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(description, list), i, item) {
        const char *uri = json_string_value(json_object_get(item, "uri"));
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
    json_auto_t *description = description_of(&request->body);
    const char *version =
        json_string_value(json_object_get(json_object_get(description, "asset"), "version"));
    if (!version || version[0] != '2')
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
    return reply_if_stored(store_commit(transaction),
                           file.bytes ? reply_bytes("application/octet-stream", file)
                                      : reply_not_found("model", request->id));
}

Reply put_model(Request *request)
{
    check_model(request);
    if (request_failed(request))
        return request_failure(request);

    Transaction *transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    const bool replaced = models_delete(transaction, request->id);
    models_add(transaction, request->id, &request->body);
    json_t *model = models_describe(transaction, request->id);
    if (!request_commit(request, transaction)) {
        json_decref(model);
        return request_failure(request);
    }
    feed_publish(request->service->feed, "model", json_incref(model));
    return reply_json(replaced ? 200 : 201, model);
}

Reply delete_model(Request *request)
{
    Transaction *transaction = store_write_on_reserve(request->service->store);
    return request_removed(request, transaction, models_delete(transaction, request->id), "model",
                           "models");
}
