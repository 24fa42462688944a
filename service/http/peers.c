#include "service/http/peers.h"

#include "service/base/clock.h"
#include "service/base/limits.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/socket.h>

enum {
    PROGRESS_BYTES = 256 << 10, /* Moving this many bytes restarts a peer's time-out. */
    SMALL_BYTES = 256 << 10,    /* A peer may hold this much whatever the limit. */
};

static const double SWEEP_EVERY_SECONDS = 1;
static const double SLOW_AFTER_SECONDS = 2;

struct Peer {
    Peers *peers;
    int socket;
    bool admitted;

    /* The lock of `peers` guards these. */
    bool awaited, dropped;
    double since;
    uint64_t moved; /* The socket's byte count at the peer's last progress. */
    int64_t held;
    TAILQ_ENTRY(Peer) link;
};

struct Peers {
    Threads sweeper;
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    bool stopping;
    TAILQ_HEAD(, Peer) awaited; /* The longest wait is first. */
    int64_t admitted, held;     /* Totals over the peers that are not dropped. */
};

static void set_awaited(Peer *peer, bool awaited)
{
    if (peer->awaited)
        TAILQ_REMOVE(&peer->peers->awaited, peer, link);
    peer->awaited = awaited && !peer->dropped;
    peer->since = clock_now();
    if (peer->awaited)
        TAILQ_INSERT_TAIL(&peer->peers->awaited, peer, link);
}

static void set_held(Peer *peer, int64_t bytes)
{
    if (!peer->dropped)
        peer->peers->held += bytes - peer->held;
    peer->held = bytes;
}

static void stop_counting(Peer *peer)
{
    set_awaited(peer, false);
    set_held(peer, 0);
    peer->peers->admitted -= peer->admitted && !peer->dropped;
    peer->dropped = true;
}

static void drop(Peer *peer)
{
    stop_counting(peer);
    shutdown(peer->socket, SHUT_RDWR);
}

/* Drops the slowest admitted peer that holds at least `held` bytes. Gives false if none is slow. */
static bool drop_slowest(Peers *peers, int64_t held, const Peer *asking)
{
    const double slow = clock_now() - SLOW_AFTER_SECONDS;
    for (Peer *peer = TAILQ_FIRST(&peers->awaited); peer && peer->since < slow;
         peer = TAILQ_NEXT(peer, link)) {
        if (peer->admitted && peer->held >= held && peer != asking) {
            drop(peer);
            return true;
        }
    }
    return false;
}

static uint64_t bytes_moved(int socket)
{
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size);
    return info.tcpi_bytes_acked + info.tcpi_bytes_received;
}

static void sweep(Peers *peers)
{
    const double now = clock_now();
    for (Peer *peer = TAILQ_FIRST(&peers->awaited), *next; peer && peer->since < now; peer = next) {
        next = TAILQ_NEXT(peer, link);
        const uint64_t moved = bytes_moved(peer->socket);
        const double timeout =
            peer->admitted ? (double)limit_value(LIMIT_STALL_SECONDS) : SLOW_AFTER_SECONDS;
        if (moved >= peer->moved + PROGRESS_BYTES) {
            peer->moved = moved;
            set_awaited(peer, true);
        } else if (now > peer->since + timeout) {
            drop(peer);
        }
    }
}

static void *keep_sweeping(void *context)
{
    Peers *peers = context;
    LOCK_SCOPE(&peers->lock);
    while (!peers->stopping) {
        clock_wait(&peers->stopped, &peers->lock, clock_now() + SWEEP_EVERY_SECONDS);
        sweep(peers);
    }
    return NULL;
}

Peers *peers_start(void)
{
    Peers *peers = ALLOCATE(Peers);
    pthread_mutex_init(&peers->lock, NULL);
    pthread_cond_init(&peers->stopped, NULL);
    TAILQ_INIT(&peers->awaited);
    peers->sweeper = threads_start(1, keep_sweeping, peers);
    return peers;
}

void peers_stop(Peers *peers)
{
    pthread_mutex_lock(&peers->lock);
    peers->stopping = true;
    pthread_cond_signal(&peers->stopped);
    pthread_mutex_unlock(&peers->lock);
    threads_join(&peers->sweeper);
    assert(peers->admitted == 0 && peers->held == 0);
    free(peers);
}

Peer *peer_arrive(Peers *peers, int socket)
{
    Peer *peer = ALLOCATE(Peer);
    *peer = (Peer){.peers = peers, .socket = socket};
    LOCK_SCOPE(&peers->lock);
    peer->admitted =
        peers->admitted < limit_value(LIMIT_CONNECTIONS) || drop_slowest(peers, 0, peer);
    peers->admitted += peer->admitted;
    set_awaited(peer, true);
    return peer;
}

void peer_leave(Peer *peer)
{
    pthread_mutex_lock(&peer->peers->lock);
    stop_counting(peer);
    pthread_mutex_unlock(&peer->peers->lock);
    free(peer);
}

int peer_socket(const Peer *peer)
{
    return peer->socket;
}

bool peer_is_admitted(const Peer *peer)
{
    return peer->admitted;
}

void peer_await(Peer *peer)
{
    LOCK_SCOPE(&peer->peers->lock);
    set_awaited(peer, true);
}

void peer_serve(Peer *peer)
{
    LOCK_SCOPE(&peer->peers->lock);
    set_awaited(peer, false);
}

void peer_hold(Peer *peer, size_t bytes)
{
    LOCK_SCOPE(&peer->peers->lock);
    set_held(peer, (int64_t)bytes);
}

static bool has_room(const Peer *peer, int64_t bytes)
{
    return bytes <= SMALL_BYTES ||
           peer->peers->held - peer->held + bytes <= limit_value(LIMIT_TRANSIT_BYTES);
}

bool peer_try_hold(Peer *peer, size_t bytes)
{
    LOCK_SCOPE(&peer->peers->lock);
    while (!has_room(peer, (int64_t)bytes) && drop_slowest(peer->peers, 1, peer))
        continue;
    const bool room = has_room(peer, (int64_t)bytes);
    if (room)
        set_held(peer, (int64_t)bytes);
    return room;
}
