/* Reads the --nats option: one URL, or several with commas between. */
#pragma once

#include <nats/nats.h>

typedef struct NatsSettings {
    const char *urls;
    const char *authority; /* A file of certificates to trust for TLS, or null. */
} NatsSettings;

/* Puts the servers, the credentials and the need for TLS into `options`. Gives null, or else what
 * is wrong. That text never quotes the URLs, since they may hold a password. */
const char *servers_configure(natsOptions *options, NatsSettings settings);
