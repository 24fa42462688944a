#include "service/http/peers.h"

#include "service/base/clock.h"
#include "service/base/limits.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/socket.h>

enum {
    PROGRESS_BYTES = 256 << 10, /* To send or read so much restarts a peer's time. */
    SMALL_BYTES = 256 << 10,    /* So much may always be held. */
};

static const double SWEEP_EVERY_SECONDS = 1;
static const double GIVE_WAY_SECONDS = 2;

struct Peer {
    Peers *peers;
    int socket;
    bool admitted;

    /* Under the lock. */
    bool awaited, dropped;
    double since;
    uint64_t moved; /* Its socket's bytes, when it last made progress. */
    int64_t held;
    TAILQ_ENTRY(Peer) link;
};

struct Peers {
    Threads sweeper;
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    bool stopping;
    TAILQ_HEAD(, Peer) awaited; /* The one that has taken longest is first. */
    int64_t admitted, held;     /* Of those that are not dropped. */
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

static void write_off(Peer *peer)
{
    set_awaited(peer, false);
    set_held(peer, 0);
    peer->peers->admitted -= peer->admitted && !peer->dropped;
    peer->dropped = true;
}

static void drop(Peer *peer)
{
    write_off(peer);
    shutdown(peer->socket, SHUT_RDWR);
}

/* Drops the slowest peer that has a place and at least `held` bytes, if any is slow. */
static bool make_way(Peers *peers, int64_t held, const Peer *asking)
{
    const double slow = clock_now() - GIVE_WAY_SECONDS;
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
        const double patience =
            peer->admitted ? (double)limit_value(LIMIT_STALL_SECONDS) : GIVE_WAY_SECONDS;
        if (moved >= peer->moved + PROGRESS_BYTES) {
            peer->moved = moved;
            set_awaited(peer, true);
        } else if (now > peer->since + patience) {
            drop(peer);
        }
    }
}

static void *keep_sweeping(void *context)
{
    Peers *peers = context;
    pthread_mutex_lock(&peers->lock);
    while (!peers->stopping) {
        clock_wait(&peers->stopped, &peers->lock, clock_now() + SWEEP_EVERY_SECONDS);
        sweep(peers);
    }
    pthread_mutex_unlock(&peers->lock);
    return NULL;
}

Peers *peers_start(void)
{
    Peers *peers = NEW(Peers);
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
    free(peers);
}

Peer *peer_arrive(Peers *peers, int socket)
{
    Peer *peer = NEW(Peer);
    *peer = (Peer){.peers = peers, .socket = socket};
    pthread_mutex_lock(&peers->lock);
    peer->admitted = peers->admitted < limit_value(LIMIT_CONNECTIONS) || make_way(peers, 0, peer);
    peers->admitted += peer->admitted;
    set_awaited(peer, true);
    pthread_mutex_unlock(&peers->lock);
    return peer;
}

void peer_leave(Peer *peer)
{
    pthread_mutex_lock(&peer->peers->lock);
    write_off(peer);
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
    pthread_mutex_lock(&peer->peers->lock);
    set_awaited(peer, true);
    pthread_mutex_unlock(&peer->peers->lock);
}

void peer_serve(Peer *peer)
{
    pthread_mutex_lock(&peer->peers->lock);
    set_awaited(peer, false);
    pthread_mutex_unlock(&peer->peers->lock);
}

void peer_hold(Peer *peer, size_t bytes)
{
    pthread_mutex_lock(&peer->peers->lock);
    set_held(peer, (int64_t)bytes);
    pthread_mutex_unlock(&peer->peers->lock);
}

static bool has_room(const Peer *peer, int64_t bytes)
{
    return bytes <= SMALL_BYTES ||
           peer->peers->held - peer->held + bytes <= limit_value(LIMIT_TRANSIT_BYTES);
}

bool peer_try_hold(Peer *peer, size_t bytes)
{
    pthread_mutex_lock(&peer->peers->lock);
    while (!has_room(peer, (int64_t)bytes) && make_way(peer->peers, 1, peer))
        continue;
    const bool room = has_room(peer, (int64_t)bytes);
    if (room)
        set_held(peer, (int64_t)bytes);
    pthread_mutex_unlock(&peer->peers->lock);
    return room;
}
