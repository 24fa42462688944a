/* A game loop with rollback. The remote player's input arrives late, so the game guesses that
 * nothing has changed. When a guess proves wrong, it goes back and plays those ticks again.
 *
 *     cc rollback.c $(pkg-config --cflags --libs spar) -o rollback && ./rollback ring.yaml
 */
#include <spar/spar.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOCAL, REMOTE, PLAYERS };
enum { TICKS = 1200, DELAY = 4, KEPT = DELAY + 1, SEED = 7 };

typedef struct Pad {
    int lean; /* -1, 0 or 1 */
    bool jab;
} Pad;

typedef struct Game {
    SparWorld *world;
    int32_t actors[PLAYERS];
    Pad pads[TICKS][PLAYERS]; /* As far as they are known; guesses after that. */
    char *snapshots;          /* Before each of the last ticks. */
    size_t snapshot_size;
    int rollbacks;
} Game;

/* Stands in for a gamepad and for the network. */
static Pad read_pad(int player, int tick)
{
    const int beat = tick / (player == LOCAL ? 13 : 17);
    return (Pad){beat % 5 == 4 ? 0 : player == LOCAL ? 1 : -1, beat % 3 == 1};
}

static void check(SparStatus status)
{
    if (status == SPAR_OK)
        return;
    fprintf(stderr, "%s\n", spar_status_text(status));
    exit(1);
}

static void *snapshot_before(const Game *game, int tick)
{
    return game->snapshots + (size_t)(tick % KEPT) * game->snapshot_size;
}

static void play_tick(Game *game, int tick)
{
    spar_world_save(game->world, snapshot_before(game, tick), game->snapshot_size);
    for (int player = 0; player < PLAYERS; player++) {
        const Pad now = game->pads[tick][player];
        const Pad before = tick > 0 ? game->pads[tick - 1][player] : (Pad){0};
        if (now.lean != before.lean)
            check(spar_input_stick(game->world, game->actors[player], now.lean, 0));
        if (now.jab && !before.jab)
            check(spar_input_press(game->world, game->actors[player], "jab"));
        if (!now.jab && before.jab)
            check(spar_input_release(game->world, game->actors[player], "jab"));
    }
    spar_world_step(game->world);
}

/* The remote pad of `tick` has come, and the game has played up to `present`. */
static void receive(Game *game, int tick, int present)
{
    const Pad real = read_pad(REMOTE, tick), guess = game->pads[tick][REMOTE];
    if (real.lean == guess.lean && real.jab == guess.jab)
        return;
    game->rollbacks++;
    check(spar_world_restore(game->world, snapshot_before(game, tick), game->snapshot_size));
    for (; tick < present; tick++) {
        game->pads[tick][REMOTE] = real;
        play_tick(game, tick);
    }
}

static void show_events(const SparWorld *world)
{
    SparEvent event;
    SparActor victim;
    for (int32_t i = 0; spar_world_event(world, i, &event, sizeof event); i++)
        if (strcmp(event.type, "damage") == 0 &&
            spar_world_actor(world, event.target, &victim, sizeof victim))
            printf("tick %4d: %s takes %g, and has %g left\n", event.tick, victim.id, event.amount,
                   victim.hp);
}

static uint64_t play_over_the_network(Game *game)
{
    for (int tick = 0; tick < TICKS + DELAY; tick++) {
        if (tick >= DELAY)
            receive(game, tick - DELAY, tick < TICKS ? tick : TICKS);
        if (tick >= TICKS)
            continue;
        game->pads[tick][LOCAL] = read_pad(LOCAL, tick);
        game->pads[tick][REMOTE] = tick > 0 ? game->pads[tick - 1][REMOTE] : (Pad){0};
        const bool was_over = spar_world_is_over(game->world);
        play_tick(game, tick);
        if (!was_over)
            show_events(game->world);
    }
    return spar_world_hash(game->world);
}

static uint64_t play_without_delay(Game *game)
{
    spar_world_reset(game->world, SEED);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int player = 0; player < PLAYERS; player++)
            game->pads[tick][player] = read_pad(player, tick);
        play_tick(game, tick);
    }
    return spar_world_hash(game->world);
}

static void print_problem(void *path, const SparProblem *problem)
{
    fprintf(stderr, "%s:%d:%d: %s\n", (const char *)path, problem->line, problem->column,
            problem->message);
}

static SparPack *load(char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return NULL;
    }
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    const SparLoadOptions options = {.context = path, .report = print_problem};
    return spar_pack_load(text, length, &options, sizeof options);
}

int main(int argc, char **argv)
{
    static Game game;
    SparPack *pack = load(argc > 1 ? argv[1] : "ring.yaml");
    game.world = pack ? spar_world_create(pack, SEED) : NULL;
    game.snapshot_size = game.world ? spar_world_snapshot_capacity(game.world) : 0;
    game.snapshots = game.world ? malloc(KEPT * game.snapshot_size) : NULL;
    bool agree = false;
    if (game.snapshots) {
        game.actors[LOCAL] = spar_pack_find_actor(pack, "left");
        game.actors[REMOTE] = spar_pack_find_actor(pack, "right");
        const uint64_t delayed = play_over_the_network(&game), direct = play_without_delay(&game);
        printf("after %d rollbacks: %016" PRIx64 "\nwithout delay: %016" PRIx64 "\n",
               game.rollbacks, delayed, direct);
        agree = delayed == direct;
    }
    free(game.snapshots);
    spar_world_free(game.world);
    spar_pack_free(pack);
    return agree ? 0 : 1;
}
