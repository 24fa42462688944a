#include "service/http/target.h"

#include "service/base/memory.h"

#include <microhttpd.h>
#include <string.h>

static void refuse(Request *request, const char *detail)
{
    Reply refusal = reply_problem(MHD_HTTP_BAD_REQUEST, "%s", detail);
    reply_header(&refusal, "Connection", "close");
    request_refuse(request, refusal);
}

static void check_headers(Request *request, const char *version)
{
    const int hosts = request_header_count(request, "Host");
    if (hosts > 1 || (hosts == 0 && strcmp(version, MHD_HTTP_VERSION_1_0) != 0))
        refuse(request, "a request has one Host header");
    /* A proxy and the service could disagree on where such a body ends. */
    if (request_header_count(request, "Content-Length") +
            request_header_count(request, "Transfer-Encoding") >
        1)
        refuse(request, "a body has one Content-Length or one Transfer-Encoding");
}

/* A target in absolute form names the host itself, and the Host header then counts for nothing. */
static void read_absolute_form(Request *request, const char *target, const char *authority)
{
    const size_t length = strcspn(authority, "/");
    const bool is_http = strncasecmp(target, "http://", strlen("http://")) == 0 ||
                         strncasecmp(target, "https://", strlen("https://")) == 0;
    /* The path is logged, so all that could be a password is left out of it. */
    const bool has_credentials = memchr(authority, '@', length);
    request->path = memory_copy_text(authority[length] ? authority + length : "/");
    if (!is_http || length == 0 || has_credentials)
        refuse(request, "a target is a path, or an http URL with a host and no credentials");
    else
        request->host = memory_check(strndup(authority, length));
}

void target_read(Request *request, const char *target, const char *version)
{
    check_headers(request, version);
    const char *mark = *target == '/' ? NULL : strstr(target, "://");
    if (mark) {
        read_absolute_form(request, target, mark + strlen("://"));
        return;
    }
    const char *host = request_header(request, "Host");
    request->host = host ? memory_copy_text(host) : NULL;
    request->path = memory_copy_text(target);
}
