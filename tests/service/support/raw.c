#include "tests/service/support/raw.h"

#include "tests/service/support/client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

int raw_send(const Instance *instance, const char *text)
{
    const struct sockaddr_in address = {
        AF_INET, htons((uint16_t)instance->port), {htonl(INADDR_LOOPBACK)}, {0}};
    const int peer = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(peer, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(peer, text, strlen(text)), strlen(text));
    return peer;
}

const char *raw_read(int socket)
{
    char text[2048];
    assert_int_equal(poll(&(struct pollfd){socket, POLLIN, 0}, 1, 60000), 1);
    const ssize_t size = read(socket, text, sizeof text);
    return text_printf("%.*s", size > 0 ? (int)size : 0, text);
}

const char *raw_post_head(const char *path, long length)
{
    return text_printf("POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %ld\r\n", path,
                       length);
}

const char *raw_get(const char *path)
{
    return text_printf("GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", path);
}

const char *raw_handshake(const char *path)
{
    const char *head = text_printf("GET %s HTTP/1.1\r\nHost: localhost\r\n", path);
    for (const char *const *header = LIST_OF(HANDSHAKE, ""); *header; header++)
        head = text_printf("%s%s\r\n", head, *header);
    return head;
}
