#include "service/cluster/servers.h"

#include "service/base/memory.h"

#include <jansson.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { SERVERS_MAX = 64 };

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* libnats 3.4 ignores a URL's scheme and does not decode its password, so it is given only hosts
 * and ports. The texts lie in a copy of the option. */
typedef struct ServerList {
    const char *addresses[SERVERS_MAX];
    int count;
    char *credentials; /* "USER:PASSWORD" or a token, still percent-encoded; or null. */
    bool secure;
} ServerList;

/* Gives the length of the scheme with its "://", or 0 if there is none. */
static size_t scheme_length(const char *url)
{
    const size_t letters = strspn(url, LETTERS);
    return strncmp(url + letters, "://", 3) == 0 ? letters + 3 : 0;
}

/* Cuts the list at the next comma that a scheme follows, and gives the rest or null. Any other
 * comma may be part of a password. */
static char *cut_url(char *list)
{
    for (char *comma = list; (comma = strchr(comma, ',')); comma++) {
        char *next = comma + 1 + strspn(comma + 1, " ");
        if (scheme_length(next)) {
            *comma = '\0';
            return next;
        }
    }
    return NULL;
}

static const char *add_addresses(ServerList *list, char *addresses)
{
    const int before = list->count;
    for (char *rest, *address = strtok_r(addresses, ", ", &rest); address;
         address = strtok_r(NULL, ", ", &rest)) {
        if (list->count == SERVERS_MAX)
            return "it has more than 64 servers";
        list->addresses[list->count++] = address;
    }
    return list->count > before ? NULL : "a URL has no host";
}

static const char *add_url(ServerList *list, char *url)
{
    const size_t scheme = scheme_length(url);
    if (strncasecmp(url, "tls://", strlen("tls://")) == 0)
        list->secure = true;
    else if (scheme && strncasecmp(url, "nats://", scheme) != 0)
        return "a URL starts with nats:// or tls://";

    char *credentials = url + scheme, *at = strrchr(credentials, '@');
    if (!at)
        return add_addresses(list, credentials);
    *at = '\0';
    if (list->credentials && strcmp(list->credentials, credentials) != 0)
        return "its URLs have different credentials";
    list->credentials = credentials;
    return add_addresses(list, at + 1);
}

/* Decodes in place. libnats puts credentials into JSON as they are, so this gives a text with
 * JSON's escapes, for the caller to free. Gives null unless it is UTF-8 without a NUL. */
static char *decode(char *text)
{
    const size_t length = MHD_http_unescape(text);
    json_auto_t *string = length == strlen(text) ? json_string(text) : NULL;
    if (!string)
        return NULL;
    const size_t size = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    char *quoted = memory_take(size, 1);
    json_dumpb(string, quoted, size, JSON_ENCODE_ANY);
    memmove(quoted, quoted + 1, size - 2);
    quoted[size - 2] = '\0';
    return quoted;
}

static const char *set_credentials(natsOptions *options, char *credentials)
{
    char *name = decode(strsep(&credentials, ":"));
    const bool is_token = !credentials || !*credentials;
    char *password = is_token ? NULL : decode(credentials);
    const bool decoded = name && (is_token || password);
    if (decoded && is_token)
        natsOptions_SetToken(options, name);
    else if (decoded)
        natsOptions_SetUserInfo(options, name, password);
    free(name);
    free(password);
    return decoded ? NULL : "its credentials are not percent-encoded UTF-8";
}

static const char *apply(ServerList *list, const char *authority, natsOptions *options)
{
    if (natsOptions_SetServers(options, list->addresses, list->count) != NATS_OK)
        return "its servers cannot be read";
    if ((list->secure || authority) && natsOptions_SetSecure(options, true) != NATS_OK)
        return "this build of libnats has no TLS";
    if (authority && natsOptions_LoadCATrustedCertificates(options, authority) != NATS_OK)
        return "--nats-ca does not name a file of certificates in PEM";
    return list->credentials ? set_credentials(options, list->credentials) : NULL;
}

const char *servers_configure(natsOptions *options, NatsSettings settings)
{
    char *copy = memory_copy_text(settings.urls + strspn(settings.urls, " "));
    ServerList list = {0};
    const char *fault = NULL;
    for (char *url = copy, *next; url && !fault; url = next) {
        next = cut_url(url);
        fault = add_url(&list, url);
    }
    fault = fault ? fault : apply(&list, settings.authority, options);
    free(copy);
    return fault;
}
