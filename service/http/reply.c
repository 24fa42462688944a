#include "service/http/reply.h"

#include "api/document/members.h"
#include "service/base/memory.h"
#include "service/store/damage.h"
#include "service/store/definitions.h"

#include <assert.h>
#include <microhttpd.h>
#include <stdlib.h>

enum { RETRY_AFTER_SECONDS = 2 };

Reply reply_json(unsigned status, json_t *value)
{
    Reply reply = {.status = status, .type = "application/json", .body = buffer_of_json(value)};
    buffer_add_text(&reply.body, "\n");
    json_decref(value);
    return reply;
}

Reply reply_bytes(const char *type, Buffer body)
{
    return (Reply){.status = MHD_HTTP_OK, .type = type, .body = body};
}

Reply reply_empty(void)
{
    return (Reply){.status = MHD_HTTP_NO_CONTENT};
}

Reply reply_changed(json_t *changes, const Problems *problems)
{
    return reply_json(MHD_HTTP_OK, json_pack("{so so}", "definitions", changes, "warnings",
                                             problems_json(problems, SEVERITY_WARNING)));
}

Reply reply_problem_with(unsigned status, json_t *members, const char *format, ...)
{
    const char *title = MHD_get_reason_phrase_for(status);
    va_list arguments;
    va_start(arguments, format);
    json_t *detail = json_vsprintf(format, arguments); /* Null if an argument is not UTF-8. */
    va_end(arguments);
    json_t *body = json_pack("{ss ss si so}", "type", "about:blank", "title", title, "status",
                             (int)status, "detail", detail ? detail : json_string(title));
    json_object_update_new(body, members);
    Reply reply = reply_json(status, body);
    reply.type = "application/problem+json";
    return reply;
}

Reply reply_findings(json_t *errors)
{
    const size_t count = json_array_size(errors);
    const char *first = member_text(json_array_get(errors, 0), "detail");
    json_t *members = json_pack("{so}", "errors", errors);
    if (count == 1)
        return reply_problem_with(422, members, "%s", first);
    return reply_problem_with(422, members, "there are %zu errors", count);
}

Reply reply_not_found(const char *noun, const char *id)
{
    return reply_problem(MHD_HTTP_NOT_FOUND, "there is no %s \"%s\"", noun, id);
}

Reply reply_conflict(Transaction *transaction, Kind kind, const char *id, int64_t revision)
{
    json_t *members = json_pack("{ss ss so? so*}", "kind", pack_kinds[kind].key, "id", id,
                                "revision", revision ? json_integer(revision) : NULL, "current",
                                definitions_get(transaction, kind, id, revision));
    if (!revision)
        return reply_problem_with(412, members, "there is no %s \"%s\"", pack_kinds[kind].noun, id);
    return reply_problem_with(412, members, "the %s \"%s\" exists, and its ETag is \"%lld\"",
                              pack_kinds[kind].noun, id, (long long)revision);
}

static Reply refuse_for_limit(Limit limit, const char *outcome)
{
    json_t *members =
        json_pack("{ss sI}", "limit", limit_name(limit), "maximum", (json_int_t)limit_value(limit));
    const LimitWords words = limit_words(limit);
    if (!limit_passes(limit))
        return reply_problem_with(413, members, "%s%s", words.text, outcome);
    Reply reply = reply_problem_with(MHD_HTTP_SERVICE_UNAVAILABLE, members, "%s%s; try again later",
                                     words.text, outcome);
    reply_header(&reply, "Retry-After", "%d", RETRY_AFTER_SECONDS);
    return reply;
}

Reply reply_past_limit(Limit limit)
{
    return refuse_for_limit(limit, "");
}

Reply reply_stopping(void)
{
    return reply_problem(MHD_HTTP_SERVICE_UNAVAILABLE, "the service is stopping");
}

Reply reply_still_running(void)
{
    return reply_problem(MHD_HTTP_CONFLICT, "the simulation is still running");
}

Reply reply_spent(const Budget *budget)
{
    const char *outcome =
        budget->partly_done ? "; a part is done, and the same request goes on with the rest" : "";
    return budget->met
               ? refuse_for_limit(budget->met, outcome)
               : reply_problem(MHD_HTTP_SERVICE_UNAVAILABLE, "the work was called off%s", outcome);
}

Reply reply_store_failure(StoreStatus status, const char *outcome)
{
    const unsigned code = status == STORE_FULL ? MHD_HTTP_INSUFFICIENT_STORAGE
                          : status == STORE_GONE || status == STORE_OVERWRITTEN
                              ? MHD_HTTP_SERVICE_UNAVAILABLE
                              : MHD_HTTP_INTERNAL_SERVER_ERROR;
    const DamagedRecord *record = status == STORE_DAMAGED ? damage_found() : NULL;
    if (record)
        return reply_problem_with(
            code, json_pack("{s{ss ss}}", "damaged", "kind", record->kind, "id", record->id),
            "%s, so delete or replace \"%s\" in /v1/%s; %s", store_status_text(status), record->id,
            record->kind, outcome);
    return reply_problem(code, "%s; %s", store_status_text(status), outcome);
}

Reply reply_if_stored(StoreStatus status, Reply reply)
{
    if (status == STORE_OK)
        return reply;
    reply_free(&reply);
    return reply_store_failure(status, "nothing was changed");
}

void reply_header(Reply *reply, const char *name, const char *format, ...)
{
    int slot = 0;
    while (reply->headers[slot].name) {
        slot++;
        assert(slot < REPLY_HEADERS_MAX);
    }
    va_list arguments;
    va_start(arguments, format);
    char *value;
    reply->headers[slot].value =
        memory_check(vasprintf(&value, format, arguments) < 0 ? NULL : value);
    reply->headers[slot].name = name;
    va_end(arguments);
}

void reply_free(Reply *reply)
{
    if (reply->body.capacity)
        buffer_free(&reply->body);
    for (int i = 0; i < REPLY_HEADERS_MAX; i++)
        free(reply->headers[i].value);
    *reply = (Reply){0};
}
