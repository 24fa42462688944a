#include "service/http/request.h"

#include "api/document/document.h"
#include "api/document/pointer.h"
#include "service/store/definitions.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_USUAL = 100, PAGE_MAX = 1000 };

void request_free(Request *request)
{
    if (request->channel)
        request->channel->close(request->channel);
    free(request->path);
    free(request->id);
    json_decref(request->query);
    json_decref(request->document);
    buffer_free(&request->body);
    reply_free(&request->refusal);
    problems_free(&request->problems);
}

const char *request_header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_text(const Request *request, const char *parameter)
{
    return json_string_value(json_array_get(json_object_get(request->query, parameter), 0));
}

void request_refuse(Request *request, Reply refusal)
{
    if (request->refusal.status)
        reply_free(&refusal);
    else
        request->refusal = refusal;
}

bool request_flag(Request *request, const char *parameter, bool absent)
{
    const char *text = request_text(request, parameter);
    if (!text)
        return absent;
    /* Some languages print their booleans with a capital, or as a digit. */
    const bool yes = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
    if (!yes && strcasecmp(text, "false") != 0 && strcmp(text, "0") != 0)
        request_refuse(request,
                       reply_problem(400, "`%s` is true or false, not \"%s\"", parameter, text));
    return yes;
}

static double read_number(Request *request, const char *parameter, double absent, double low,
                          double high, bool whole)
{
    const char *text = request_text(request, parameter);
    if (!text)
        return absent;
    char *end;
    const double value = strtod(text, &end);
    if (end != text && !*end && value >= low && value <= high && (!whole || value == floor(value)))
        return value;
    request_refuse(request, reply_problem(400, "`%s` is a %snumber from %.15g to %.15g, not \"%s\"",
                                          parameter, whole ? "whole " : "", low, high, text));
    return absent;
}

double request_number(Request *request, const char *parameter, double absent, double low,
                      double high)
{
    return read_number(request, parameter, absent, low, high, false);
}

int64_t request_whole_number(Request *request, const char *parameter, int64_t absent, int64_t low,
                             int64_t high)
{
    return (int64_t)read_number(request, parameter, (double)absent, (double)low, (double)high,
                                true);
}

Page request_page(Request *request)
{
    const char *after = request_text(request, "after");
    return (Page){after && *after ? after : NULL,
                  request_whole_number(request, "limit", PAGE_USUAL, 1, PAGE_MAX)};
}

int64_t row_named(const char *id)
{
    const size_t digits = strspn(id, "0123456789");
    return id[0] != '0' && !id[digits] && digits < 18 ? strtoll(id, NULL, 10) : 0;
}

Page request_numbered_page(Request *request)
{
    const Page page = request_page(request);
    if (page.after && !row_named(page.after))
        request_refuse(request,
                       reply_problem(400, "`after` is a page's `next`, not \"%s\"", page.after));
    return page;
}

int64_t request_row(const Request *request)
{
    return row_named(request->id);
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

bool names_have(const char *names, const char *name)
{
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (length == strlen(name) && strncmp(names, name, length) == 0)
            return true;
    }
    return false;
}

bool request_check_object(Request *request, const json_t *value, const char *at,
                          const char *members)
{
    if (!json_is_object(value)) {
        problems_add(&request->problems, SEVERITY_ERROR, at, "expected an object");
        return false;
    }
    const char *key;
    const json_t *member;
    json_object_foreach (members ? (json_t *)value : NULL, key, member) {
        if (names_have(members, key))
            continue;
        Pointer pointer = {0};
        pointer_add_path(&pointer, at);
        pointer_add_key(&pointer, key);
        problems_add(&request->problems, SEVERITY_ERROR, pointer.text,
                     "unknown field \"%s\"; the fields are: %s", key, members);
    }
    return true;
}

json_t *request_object(Request *request, const char *members)
{
    json_t *object = request_document(request);
    return object && request_check_object(request, object, "", members) ? object : NULL;
}

void request_complain(Request *request, const char *field, const char *detail)
{
    Pointer pointer = {0};
    pointer_add_key(&pointer, field);
    problems_add(&request->problems, SEVERITY_ERROR, pointer.text, "`%s` %s", field, detail);
}

int64_t request_index(Request *request, const char *field, bool required)
{
    const json_t *value = json_object_get(request->document, field);
    if (value ? !json_is_integer(value) || json_integer_value(value) < 0 : required)
        request_complain(request, field, "takes a whole number, from 0");
    return json_integer_value(value);
}

Library request_library(Request *request, Transaction *transaction)
{
    const json_t *wanted = json_object_get(request->document, "library");
    const bool alone = json_is_false(wanted);
    if (wanted && !json_is_boolean(wanted))
        request_complain(request, "library", "is true or false");
    json_object_del(request->document, "library");
    return alone ? library_of(NULL) : definitions_library(transaction);
}

bool request_failed(const Request *request)
{
    return request->refusal.status || request->problems.errors;
}

Reply request_failure(Request *request)
{
    const Reply refusal = request->refusal;
    request->refusal = (Reply){0};
    return refusal.status ? refusal : reply_invalid(&request->problems);
}

bool request_commit(Request *request, Transaction *transaction)
{
    const StoreStatus status = store_commit(transaction);
    /* Whatever else was found wrong may have come of this. */
    if (status != STORE_OK)
        request->refusal = reply_if_stored(status, request->refusal);
    return status == STORE_OK;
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
    if (!request_commit(request, transaction))
        return request_failure(request);
    if (!found)
        return reply_not_found(noun, request->id);
    feed_publish_deleted(request->service->feed, list, json_string(request->id));
    return reply_empty();
}
