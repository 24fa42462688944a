/* The routes that measure skills. */
#include "api/document/members.h"
#include "api/document/work.h"
#include "api/frames/frames.h"
#include "api/pack/compile.h"
#include "service/http/routes.h"
#include "service/store/definitions.h"

Reply get_frame_data(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    const FramesRequest asked = {.skill = request->id};
    json_t *figures = definitions_revision(transaction, KIND_SKILLS, request->id)
                          ? frames_measure(&asked, &library, &request->problems)
                          : NULL;
    return request_answer(request, transaction, figures, "skill");
}

Reply measure_frame_data(Request *request)
{
    FramesRequest asked = {0};
    if (!request_read_body(request, &frames_request_record, &asked))
        return request_failure(request);
    Transaction *transaction = store_read(request->service->store);
    const Library library = asked.library ? definitions_library(transaction) : library_of(NULL);
    return request_answer(request, transaction,
                          frames_measure(&asked, &library, &request->problems), "skill");
}

Reply lay_out_skill(Request *request)
{
    const json_t *skill = request_document(request);
    if (!skill)
        return request_failure(request);
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    return request_answer(request, transaction,
                          pack_skill_layout(skill, &library, &request->problems), NULL);
}

static const char *first_error(const Problems *problems)
{
    for (int i = 0; i < problems->count; i++) {
        if (problems->items[i].severity == SEVERITY_ERROR)
            return problems->items[i].detail;
    }
    return NULL;
}

static json_t *measure_entry(const char *id, const json_t *owners, const Library *library)
{
    Problems problems = {0};
    json_t *figures = frames_measure_owned(id, owners, library, &problems);
    json_t *entry =
        json_pack("{ss so* ss*}", "id", id, "frame_data", figures, "error", first_error(&problems));
    problems_free(&problems);
    return entry;
}

Reply list_frame_data(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    json_t *page = definitions_list(transaction, KIND_SKILLS, request->query.page, false);
    json_t *items = json_object_get(page, "items");
    json_auto_t *ids = json_array();
    FOR_EACH_ITEM (i, item, items)
        json_array_append(ids, json_object_get(item, "id"));
    json_auto_t *owners = frames_owners(NULL, &library, ids);
    for (size_t i = 0; i < json_array_size(items) && !work_stopped(); i++) {
        const char *id = member_text(json_array_get(items, i), "id");
        json_array_set_new(items, i, measure_entry(id, owners, &library));
    }
    return request_answer(request, transaction, page, NULL);
}
