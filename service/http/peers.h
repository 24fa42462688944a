/* A peer is a client's connection, with the memory that its request and reply hold. A peer that
 * keeps the service waiting is dropped after a time-out, or sooner if another needs its place or
 * its memory. libmicrohttpd's own time-out is no use here: any byte renews it, and in 0.9.75 a
 * connection's thread spins through the last second. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* This many connections past the limit may be open at once, to be sent the error. */
enum { PEERS_TURNED_AWAY_MAX = 256 };

typedef struct Peers Peers;
typedef struct Peer Peer;

Peers *peers_start(void);
void peers_stop(Peers *peers); /* Call it after the last peer has left. */

/* The socket must stay open until peer_leave. A peer is dropped by shutting its socket down. */
Peer *peer_arrive(Peers *peers, int socket);
void peer_leave(Peer *peer);

int peer_socket(const Peer *peer);

/* Gives false if the peer arrived past the limit on connections. */
bool peer_is_admitted(const Peer *peer);

/* peer_await restarts the peer's time-out, while the client should send or read. peer_serve
 * suspends it, while the service works. */
void peer_await(Peer *peer);
void peer_serve(Peer *peer);

/* Both set the peer's share of the bytes in transit. peer_try_hold gives false rather than exceed
 * the limit on them. */
void peer_hold(Peer *peer, size_t bytes);
bool peer_try_hold(Peer *peer, size_t bytes);
