#include "service/http/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef union Address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Address;

static Listener describe(int socket)
{
    Address address = {.v6 = {0}};
    socklen_t size = sizeof address;
    getsockname(socket, &address.any, &size);
    if (address.any.sa_family == AF_INET6)
        return (Listener){socket, ntohs(address.v6.sin6_port),
                          IN6_IS_ADDR_LOOPBACK(&address.v6.sin6_addr)};
    return (Listener){socket, ntohs(address.v4.sin_port),
                      ntohl(address.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET};
}

static int bind_to(const struct addrinfo *address)
{
    const int on = 1;
    const int bound = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (bound < 0 || (setsockopt(bound, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                      bind(bound, address->ai_addr, address->ai_addrlen) == 0))
        return bound;
    const int cause = errno;
    close(bound);
    errno = cause;
    return -1;
}

/* Keep-alive probes find a client that vanishes while it waits for a reply. Accepted connections
 * inherit them. */
static void probe_quiet_clients(int socket)
{
    const int on = 1, quiet_seconds = 60, seconds_between = 10, probes = 6;
    setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &quiet_seconds, sizeof quiet_seconds);
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPINTVL, &seconds_between, sizeof seconds_between);
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPCNT, &probes, sizeof probes);
}

Listener listener_bind(const char *host, int port)
{
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    const struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    const int unknown = getaddrinfo(host, service, &wanted, &addresses);

    int bound = -1;
    for (const struct addrinfo *address = addresses; address && bound < 0;
         address = address->ai_next)
        bound = bind_to(address);
    if (bound < 0)
        fprintf(stderr, "spar: cannot listen on %s port %d: %s\n", host, port,
                unknown ? gai_strerror(unknown) : strerror(errno));
    else
        probe_quiet_clients(bound);
    if (addresses)
        freeaddrinfo(addresses);
    return bound < 0 ? (Listener){.socket = -1} : describe(bound);
}
