#include "service/http/request.h"

#include "api/document/document.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

void request_free(Request *request)
{
    if (request->channel)
        request->channel->close(request->channel);
    free(request->host);
    free(request->path);
    free(request->id);
    region_free(&request->region);
    json_decref(request->document);
    buffer_free(&request->body);
    reply_free(&request->refusal);
    problems_free(&request->problems);
}

const char *request_header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

typedef struct HeaderSearch {
    const char *name;
    const char *token; /* Null matches every line of that name. */
    int lines;
} HeaderSearch;

static bool lists(const char *list, const char *token)
{
    for (size_t length; *(list += strspn(list, ", \t")); list += length) {
        length = strcspn(list, ", \t");
        if (length == strlen(token) && strncasecmp(list, token, length) == 0)
            return true;
    }
    return false;
}

static enum MHD_Result count_line(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    HeaderSearch *search = context;
    search->lines +=
        strcasecmp(name, search->name) == 0 && (!search->token || lists(value, search->token));
    return MHD_YES;
}

static int count_lines(const Request *request, HeaderSearch search)
{
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, count_line, &search);
    return search.lines;
}

int request_header_count(const Request *request, const char *name)
{
    return count_lines(request, (HeaderSearch){.name = name});
}

bool request_header_lists(const Request *request, const char *name, const char *token)
{
    return count_lines(request, (HeaderSearch){.name = name, .token = token}) > 0;
}

void request_refuse(Request *request, Reply refusal)
{
    if (request->refusal.status)
        reply_free(&refusal);
    else
        request->refusal = refusal;
}

Page request_numbered_page(Request *request)
{
    const Page page = request->query.page;
    if (page.after && !stored_row(page.after))
        request_refuse(
            request,
            reply_problem(400, "\"after\" must be a page's \"next\", not \"%s\"", page.after));
    return page;
}

int64_t request_row(const Request *request)
{
    return stored_row(request->id);
}

json_t *request_document(Request *request)
{
    const Buffer *body = &request->body;
    const DocumentFormat format = document_format(request_header(request, "Content-Type"));
    SyntaxError error;
    request->document = document_parse(body->bytes, body->size, format, &error);
    if (!request->document) {
        const Location at = error.location;
        request_refuse(request, reply_problem_with(
                                    400, json_pack("{si si}", "line", at.line, "column", at.column),
                                    "line %d, column %d: %s", at.line, at.column, error.message));
    }
    return request->document;
}

bool request_read_body(Request *request, const Record *record, void *target)
{
    if (request_document(request))
        fields_read(record, request->document, target, &request->region, NULL, &request->problems);
    return !request_failed(request);
}

bool request_failed(const Request *request)
{
    return request->refusal.status || request->problems.errors || budget_is_spent();
}

Reply request_failure(Request *request)
{
    const Reply refusal = request->refusal;
    request->refusal = (Reply){0};
    return refusal.status ? refusal
                          : reply_findings(problems_json(&request->problems, SEVERITY_ERROR));
}

bool request_commit(Request *request, Transaction *transaction)
{
    const StoreStatus status = store_commit(transaction);
    /* The store's failure may have caused an earlier refusal, so it takes that one's place. */
    if (status != STORE_OK)
        request->refusal = reply_if_stored(status, request->refusal);
    return status == STORE_OK;
}

json_t *request_commit_changes(Request *request, Transaction *transaction, json_t *changes)
{
    request_commit(request, transaction);
    if (request_failed(request)) {
        json_decref(changes);
        return NULL;
    }
    feed_publish_changes(request->service->feed, changes);
    return changes;
}

Reply request_answer(Request *request, Transaction *transaction, json_t *found, const char *noun)
{
    request_commit(request, transaction);
    if (request_failed(request)) {
        json_decref(found);
        return request_failure(request);
    }
    return found ? reply_json(MHD_HTTP_OK, found) : reply_not_found(noun, request->id);
}

Reply request_removed(Request *request, Transaction *transaction, bool found, const char *noun,
                      const char *list)
{
    request_commit(request, transaction);
    if (request_failed(request))
        return request_failure(request);
    if (!found)
        return reply_not_found(noun, request->id);
    feed_publish_deleted(request->service->feed, list, json_string(request->id));
    return reply_empty();
}
