#include "service/http/access.h"

#include <arpa/inet.h>
#include <libwebsockets.h>
#include <string.h>

typedef struct TextSlice {
    const char *text;
    size_t length;
} TextSlice;

static TextSlice slice_of(const char *text)
{
    return (TextSlice){text, strlen(text)};
}

static bool same(TextSlice a, TextSlice b)
{
    return a.length == b.length && strncasecmp(a.text, b.text, a.length) == 0;
}

/* Takes the next origin from a list, without surrounding spaces or a trailing slash. */
static bool next_origin(const char **list, TextSlice *origin)
{
    *list += strspn(*list, ", ");
    *origin = (TextSlice){*list, strcspn(*list, ", ")};
    *list += origin->length;
    if (origin->length > 1 && origin->text[origin->length - 1] == '/')
        origin->length--;
    return origin->length > 0;
}

/* Gives what follows the scheme, or an empty slice if there is no scheme. */
static TextSlice authority_of(TextSlice origin)
{
    const char *mark = memmem(origin.text, origin.length, "://", 3);
    return mark ? (TextSlice){mark + 3, origin.length - (size_t)(mark + 3 - origin.text)}
                : slice_of("");
}

static TextSlice without_port(TextSlice authority)
{
    const char *colon = memrchr(authority.text, ':', authority.length);
    const char *bracket = memrchr(authority.text, ']', authority.length);
    if (colon && (!bracket || bracket < colon))
        authority.length = (size_t)(colon - authority.text);
    return authority;
}

const char *access_bad_origin(const char *origins)
{
    for (TextSlice origin; next_origin(&origins, &origin);) {
        const TextSlice authority = authority_of(origin);
        if (!authority.length || strcspn(authority.text, "/*") < authority.length)
            return origin.text;
    }
    return NULL;
}

const char *access_allowed_origin(const Access *access, const Request *request)
{
    const char *given = request_header(request, "Origin");
    const char *list = access->origins;
    for (TextSlice origin; given && next_origin(&list, &origin);) {
        if (same(origin, slice_of(given)))
            return given;
    }
    return NULL;
}

static bool is_address(TextSlice name)
{
    const bool bracketed = name.length > 2 && name.text[0] == '[';
    char text[INET6_ADDRSTRLEN + 1];
    snprintf(text, sizeof text, "%.*s", (int)name.length - 2 * bracketed, name.text + bracketed);
    struct in6_addr address;
    return inet_pton(bracketed ? AF_INET6 : AF_INET, text, &address) == 1;
}

/* With DNS rebinding, another site's host name leads to this service. That site's pages lack the
 * token, so a service that listens beyond loopback and has a token accepts any Host header. */
static bool is_our_name(const Access *access, TextSlice name)
{
    if ((access->token && !access->loopback) || is_address(name) ||
        same(name, slice_of("localhost")) || same(name, slice_of(access->host)))
        return true;
    const char *list = access->origins;
    for (TextSlice origin; next_origin(&list, &origin);) {
        if (same(without_port(authority_of(origin)), name))
            return true;
    }
    return false;
}

Reply access_check_site(const Access *access, const Request *request)
{
    const char *host = request->host;
    const char *origin = request_header(request, "Origin");
    if (host && !is_our_name(access, without_port(slice_of(host))))
        return reply_problem(403,
                             "the service does not go by the name %s; start it with "
                             "--allow-origin http://%s to allow that",
                             host, host);
    if (origin && !(host && same(authority_of(slice_of(origin)), slice_of(host))) &&
        !access_allowed_origin(access, request))
        return reply_problem(403, "the origin %s is not allowed; --allow-origin allows one",
                             origin);
    return (Reply){0};
}

static bool is_token(const Access *access, const char *given)
{
    const size_t length = strlen(access->token);
    return given && strlen(given) == length &&
           lws_timingsafe_bcmp(given, access->token, (uint32_t)length) == 0;
}

Reply access_check_token(const Access *access, const Request *request, const Route *route)
{
    if (!access->token || route->flags & ROUTE_OPEN)
        return (Reply){0};
    const char *given = request_header(request, "Authorization");
    if (given && strncasecmp(given, "Bearer ", strlen("Bearer ")) == 0)
        given += strlen("Bearer") + strspn(given + strlen("Bearer"), " ");
    else
        given = request->query.access_token;
    if (is_token(access, given))
        return (Reply){0};

    Reply refusal = reply_problem(401, given ? "that is not the service's token"
                                             : "send the token as \"Authorization: Bearer TOKEN\"");
    reply_header(&refusal, "WWW-Authenticate", "Bearer realm=\"spar\"");
    return refusal;
}
