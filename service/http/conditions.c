#include "service/http/conditions.h"

#include <assert.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <string.h>
#include <strings.h>

#define ETAG_FORMAT "\"%" PRIu64 "\""

/* What all the lines of one header say about a tag. */
typedef struct Condition {
    const char *header;
    const char *tag; /* Null if the target is absent, and empty if it has no ETag. */
    bool given, malformed, matches;
} Condition;

/* If-Match compares strongly, so a weak tag matches only in If-None-Match (RFC 9110, 13.1). */
static void read_tags(Condition *condition, const char *tags)
{
    const char *const separators = ", \t";
    const bool takes_weak = strcmp(condition->header, "If-None-Match") == 0;
    tags += strspn(tags, separators);
    condition->malformed |= !*tags;
    for (size_t length; *tags; tags += length + strspn(tags + length, separators)) {
        const bool weak = strncmp(tags, "W/\"", 3) == 0;
        tags += weak ? 2 : 0;
        const char *end = *tags == '*' ? tags : *tags == '"' ? strchr(tags + 1, '"') : NULL;
        if (!end) {
            condition->malformed = true;
            return;
        }
        length = (size_t)(end + 1 - tags);
        condition->matches |= condition->tag && (takes_weak || !weak) &&
                              (*tags == '*' || strncmp(tags, condition->tag, length) == 0);
    }
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    Condition *condition = context;
    if (strcasecmp(name, condition->header) == 0) {
        condition->given = true;
        read_tags(condition, value ? value : "");
    }
    return MHD_YES;
}

static Condition condition_of(const Request *request, const char *header, const char *tag)
{
    Condition condition = {.header = header, .tag = tag};
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, read_header, &condition);
    return condition;
}

bool conditions_hold(Request *request, int64_t version)
{
    char tag[32];
    snprintf(tag, sizeof tag, ETAG_FORMAT, (uint64_t)version);
    const Condition match = condition_of(request, "If-Match", version ? tag : NULL);
    const Condition none_match = condition_of(request, "If-None-Match", version ? tag : NULL);
    request->conditions_judged = true;
    return (!match.given || match.matches) && !none_match.matches;
}

Reply reply_with_etag(Reply reply, int64_t version)
{
    if (reply.status < 400 && version)
        reply_header(&reply, "ETag", ETAG_FORMAT, (uint64_t)version);
    return reply;
}

static const char *etag_of(const Reply *reply)
{
    for (int i = 0; i < REPLY_HEADERS_MAX && reply->headers[i].name; i++)
        if (strcmp(reply->headers[i].name, "ETag") == 0)
            return reply->headers[i].value;
    return "";
}

static Reply judge_read(const Request *request, Reply reply)
{
    if (reply.status != MHD_HTTP_OK)
        return reply;
    const Condition match = condition_of(request, "If-Match", etag_of(&reply));
    if (match.given && !match.matches) {
        reply_free(&reply);
        return reply_problem(MHD_HTTP_PRECONDITION_FAILED, "If-Match does not match the ETag");
    }
    /* libmicrohttpd sends no body with a 304, and needs it to give the right Content-Length. */
    if (condition_of(request, "If-None-Match", etag_of(&reply)).matches)
        reply.status = MHD_HTTP_NOT_MODIFIED;
    return reply;
}

/* Gives a refusal if the write has a condition that its route cannot judge. */
static Reply screen_write(const Route *route, const Request *request)
{
    static const char *const headers[] = {"If-Match", "If-None-Match"};
    for (int32_t i = 0; i < COUNT_OF(headers); i++) {
        const Condition condition = condition_of(request, headers[i], NULL);
        if (condition.given && !(route->flags & ROUTE_CONDITIONAL))
            return reply_problem(MHD_HTTP_PRECONDITION_FAILED,
                                 "this route has no ETag, so it takes no %s; POST /v1/changes "
                                 "takes a condition for each definition",
                                 headers[i]);
        if (condition.malformed)
            return reply_problem(MHD_HTTP_BAD_REQUEST,
                                 "%s takes * or ETags in double quotes, such as \"3\"", headers[i]);
    }
    /* HTTP lets If-Match stand in for a date. */
    if (request_header(request, "If-Unmodified-Since") && !request_header(request, "If-Match"))
        return reply_problem(MHD_HTTP_PRECONDITION_FAILED,
                             "no route takes If-Unmodified-Since; use If-Match");
    return (Reply){0};
}

Reply conditions_answer(const Route *route, Request *request)
{
    if (strcmp(route->method, "GET") == 0)
        return judge_read(request, route->answer(request));
    const Reply refusal = screen_write(route, request);
    if (refusal.status)
        return refusal;
    const Reply reply = route->answer(request);
    assert(reply.status >= 400 || request->conditions_judged ||
           !(route->flags & ROUTE_CONDITIONAL));
    return reply;
}
