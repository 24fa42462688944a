/* The clients' connections, and what they hold. One that keeps the service waiting is dropped in
 * the end, and at once when another needs its place or its memory.
 *
 * libmicrohttpd's own time-out would not do: any byte renews it, and in 0.9.75 a connection's
 * thread spins through its last second. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Connections past the limit that may be open at once, to be told so. */
enum { PEERS_TURNED_AWAY_MAX = 256 };

typedef struct Peers Peers;
typedef struct Peer Peer;

Peers *peers_start(void);
void peers_stop(Peers *peers); /* After the last has left. */

/* The socket must stay open until peer_leave. To drop a peer is to shut its socket down. */
Peer *peer_arrive(Peers *peers, int socket);
void peer_leave(Peer *peer);

int peer_socket(const Peer *peer);

/* False if it came past the limit on connections. */
bool peer_is_admitted(const Peer *peer);

/* Whose turn it is. A peer's time runs while it is to send or to read, and each call restarts it.
 */
void peer_await(Peer *peer);
void peer_serve(Peer *peer);

/* Sets its share of the bytes in transit. The second does not go past the limit on them. */
void peer_hold(Peer *peer, size_t bytes);
bool peer_try_hold(Peer *peer, size_t bytes);
