#include "service/cluster/link.h"
#include "core/include/spar/spar.h"

#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/pack/schema/schema.h"
#include "core/base/hash.h"
#include "core/world/world.h"
#include "service/assets.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

enum { PIECE_BYTES_MAX = 512 << 10, RECONNECT_MILLISECONDS = 250, PING_MILLISECONDS = 5000 };

static uint64_t hash_fight(const json_t *example, const char *scenario)
{
    Problems problems = {0};
    Pack *pack = pack_compile(example, scenario, NULL, &problems);
    problems_free(&problems);
    if (!pack)
        return 0;
    World *world = memory_check(world_create(pack->match, 0));
    world_run(world, TICK_NEVER);
    const uint64_t hash = world_result(world).history;
    world_free(world);
    pack_free(pack);
    return hash;
}

/* The version numbers would miss a build that plays differently by mistake, so the hash also covers
 * the pack schema and the result of every example fight. */
static uint64_t hash_rules(void)
{
    json_auto_t *schema = schema_build();
    Buffer text = buffer_of_json(schema);
    uint64_t hash = hash_text(RULES_VERSION, text.bytes);
    buffer_free(&text);

    json_auto_t *examples = examples_load();
    FOR_EACH_ITEM (i, example, examples)
        FOR_EACH_MEMBER (id, scenario, json_object_get(example, "scenarios"))
            hash = hash_add(hash, hash_fight(example, id));
    return hash_text(hash, SPAR_VERSION);
}

const char *link_explain(natsStatus status)
{
    if (status == NATS_SECURE_CONNECTION_WANTED)
        return "the server does not require TLS";
    /* Other failures have no more to say, or quote a part of the URL. */
    natsStatus last;
    const char *text = nats_GetLastError(&last);
    if (!text || last != status || (status != NATS_ERR && status != NATS_SSL_ERROR))
        return natsStatus_GetText(status);
    const char *place_end = strstr(text, "): "); /* It starts with a place in libnats' source. */
    return place_end ? place_end + strlen("): ") : text;
}

static void note_refusal(NatsLink *link, const char *reason)
{
    LOCK_SCOPE(&link->lock);
    if (*reason && strncmp(reason, link->refusal.text, sizeof link->refusal.text - 1) != 0)
        log_line("nats: cannot connect: %s", reason);
    snprintf(link->refusal.text, sizeof link->refusal.text, "%s", reason);
}

/* The library tells nobody why a reconnection fails. It calls this on the thread that tried. */
static int64_t pause_between_attempts(natsConnection *connection, int attempts, void *link)
{
    (void)connection, (void)attempts;
    natsStatus status;
    nats_GetLastError(&status);
    if (status == NATS_SSL_ERROR || status == NATS_SECURE_CONNECTION_WANTED)
        note_refusal(link, link_explain(status));
    return RECONNECT_MILLISECONDS;
}

static void say_connected(natsConnection *connection, void *link)
{
    (void)connection;
    note_refusal(link, "");
    log_line("nats: connected");
}

static void say_lost(natsConnection *connection, void *context)
{
    (void)context;
    if (!natsConnection_IsClosed(connection))
        log_line("nats: the connection is lost; trying again");
}

/* The NATS library reconnects for ever, and closes only when a server refuses the credentials. */
static void say_closed(natsConnection *connection, void *context)
{
    (void)connection;
    const NatsLink *link = context;
    if (!atomic_load(&link->closing))
        log_line("nats: the server refuses the credentials; start again with others");
}

/* With retries on from the start, the NATS library would hide a refusal. So the first attempt is
 * made without them. */
static natsStatus connect_or_wait(NatsLink *link, natsOptions *options)
{
    const natsStatus status = natsConnection_Connect(&link->connection, options);
    if (status != NATS_NO_SERVER)
        return status;
    log_line("nats: no server answers; trying again");
    natsOptions_SetRetryOnFailedConnect(options, true, say_connected, link);
    const natsStatus later = natsConnection_Connect(&link->connection, options);
    return later == NATS_NOT_YET_CONNECTED ? NATS_OK : later;
}

/* Gives null, or why it has failed. */
static const char *connect_to(NatsLink *link, NatsSettings settings)
{
    natsOptions *options = NULL;
    natsOptions_Create(&options);
    natsOptions_SetName(memory_check(options), "spar");
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetCustomReconnectDelay(options, pause_between_attempts, link);
    /* By default the library takes six minutes to notice that a server has vanished. */
    natsOptions_SetPingInterval(options, PING_MILLISECONDS);
    natsOptions_SetFailRequestsOnDisconnect(options, true);
    natsOptions_SetReconnectedCB(options, say_connected, link);
    natsOptions_SetDisconnectedCB(options, say_lost, NULL);
    natsOptions_SetClosedCB(options, say_closed, link);
    const char *fault = servers_configure(options, settings);
    natsStatus status = fault ? NATS_OK : connect_or_wait(link, options);
    natsOptions_Destroy(options);

    jsOptions waits;
    jsOptions_Init(&waits);
    waits.Wait = REQUEST_MILLISECONDS;
    if (!fault && status == NATS_OK)
        status = natsConnection_JetStream(&link->jetstream, link->connection, &waits);
    return status == NATS_OK ? fault : link_explain(status);
}

bool link_open(NatsLink *link, NatsSettings settings)
{
    *link = (NatsLink){.lock = PTHREAD_MUTEX_INITIALIZER};
    uint64_t name = 0;
    if (getrandom(&name, sizeof name, 0) != sizeof name)
        return false;
    const uint64_t rules = hash_rules();
    snprintf(link->name, sizeof link->name, "%016" PRIx64, name);
    snprintf(link->rules, sizeof link->rules, "%s+%d.%016" PRIx64, SPAR_VERSION, RULES_VERSION,
             rules);
    snprintf(link->queue, sizeof link->queue, "spar-work-%016" PRIx64, rules);

    const char *fault = connect_to(link, settings);
    if (!fault)
        return true;
    /* The message leaves the URL out, since it may hold a password. */
    fprintf(stderr, "spar: cannot use --nats, which is like nats://127.0.0.1:4222: %s\n", fault);
    link_close(link);
    return false;
}

void link_close(NatsLink *link)
{
    atomic_store(&link->closing, true);
    jsCtx_Destroy(link->jetstream);
    natsConnection_Destroy(link->connection);
    nats_CloseAndWait(REQUEST_MILLISECONDS);
}

bool link_is_up(const NatsLink *link)
{
    return natsConnection_Status(link->connection) == NATS_CONN_STATUS_CONNECTED;
}

NatsTrouble link_trouble(NatsLink *link)
{
    if (natsConnection_IsClosed(link->connection))
        return (NatsTrouble){"NATS refuses the credentials"};
    LOCK_SCOPE(&link->lock);
    NatsTrouble trouble;
    snprintf(trouble.text, sizeof trouble.text, "NATS cannot be reached: %.280s",
             *link->refusal.text ? link->refusal.text : "no server answers");
    return trouble;
}

int link_piece(const NatsLink *link, const Buffer *whole, size_t offset)
{
    const int64_t allowed = natsConnection_GetMaxPayload(link->connection);
    const size_t most =
        allowed > 0 && allowed < PIECE_BYTES_MAX ? (size_t)allowed : PIECE_BYTES_MAX;
    const size_t left = offset < whole->size ? whole->size - offset : 0;
    return (int)(left < most ? left : most);
}

json_t *message_json(const natsMsg *message)
{
    return json_loadb(natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message), 0, NULL);
}
