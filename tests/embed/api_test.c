/* The public API, as a game sees it. */
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <math.h>
#include <spar/spar.h>

static const char text[] =
    "skills:\n"
    "  slash:\n"
    "    {startup: 6, active: 3, recovery: 12, buttons: [attack], cost: {mana: 5}, clip: swing,\n"
    "     timeline: [{type: hit, from: 7, to: 9, damage: 20 + self.attack * 0.5, hitstun: 16,\n"
    "                 shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}}]}\n"
    "  call:\n"
    "    {frames: 1, timeline: [{type: summon, frame: 1, character: knight, offset: [5, 0, 0]},\n"
    "     {type: projectile, frame: 1, direction: aim, offset: [0, 1, 0],\n"
    "      projectile: {speed: 6}},\n"
    "     {type: turn, frame: 1, direction: camera}]}\n"
    "  ward:\n"
    "    {frames: 2, cooldown: 1s, charges: 2, timeline: [{type: invulnerable, from: 1, to: 2},\n"
    "     {type: buff, frame: 1, buff: warded, stacks: 3},\n"
    "     {type: area, frame: 1, area: circle, offset: [0, 0, 2]}]}\n"
    "buffs: {warded: {stacking: stack}}\n"
    "areas: {circle: {duration: 1s, shape: {kind: sphere, radius: 1, offset: [0, 1, 0]}}}\n"
    "clips: {swing: {frames: 21}, reel: {frames: 30}, die: {frames: 30}}\n"
    "characters:\n"
    "  knight: {attributes: {hp: 80, attack: 40}, resources: {mana: {max: 50}},\n"
    "           skills: [slash, call, ward], clips: {dead: die},\n"
    "           hit_clips: [{side: front, clip: reel}]}\n"
    "  giant: {attributes: {hp: 900}}\n"
    "scenarios:\n"
    "  duel: {seed: 31, actors: [{id: b, character: knight, position: [0, 0, 1.5], yaw: 180},\n"
    "                            {id: a, character: knight}]}\n";

#define assert_ok(status) assert_int_equal(status, SPAR_OK)

enum { A, B };

typedef struct Fixture {
    SparPack *pack;
    SparWorld *world;
    int allocations, held;
} Fixture;

static void *allocate(void *context, size_t size)
{
    Fixture *fixture = context;
    fixture->allocations++;
    fixture->held++;
    return malloc(size);
}

static void release(void *context, void *memory)
{
    ((Fixture *)context)->held--;
    free(memory);
}

static int open_world(void **state)
{
    static Fixture fixture;
    const SparLoadOptions options = {.context = &fixture, .allocate = allocate, .release = release};
    fixture.pack = spar_pack_load(text, strlen(text), &options, sizeof options);
    fixture.world = fixture.pack ? spar_world_create(fixture.pack, 1) : NULL;
    *state = &fixture;
    return fixture.world && fixture.held > 0 ? 0 : -1;
}

static int close_world(void **state)
{
    Fixture *fixture = *state;
    spar_world_free(fixture->world);
    spar_pack_free(fixture->pack);
    return fixture->held;
}

static SparEvent step_until(SparWorld *world, const char *type)
{
    SparEvent event = {0};
    while (!spar_world_is_over(world)) {
        spar_world_step(world);
        for (int32_t i = 0; spar_world_event(world, i, &event, sizeof event); i++)
            if (strcmp(event.type, type) == 0)
                return event;
    }
    fail_msg("no %s came", type);
    return event;
}

static SparActor actor_of(const SparWorld *world, int32_t index)
{
    SparActor actor = {0};
    assert_true(spar_world_actor(world, index, &actor, sizeof actor));
    return actor;
}

static void test_a_fight_allocates_nothing(void **state)
{
    const Fixture *fixture = *state;
    SparWorld *world = fixture->world;
    const int allocations = fixture->allocations;
    assert_int_equal(spar_pack_find_actor(fixture->pack, "b"), B);
    assert_int_equal(spar_pack_tick_rate(fixture->pack), 60);
    assert_int_equal(spar_pack_seed(fixture->pack), 31);
    assert_ok(spar_input_press(world, A, "attack"));
    assert_ok(spar_input_release(world, A, "attack"));

    const SparEvent damage = step_until(world, "damage");
    assert_true(damage.tick == 12 && damage.actor == A && damage.target == B &&
                damage.amount == 40);
    assert_string_equal(damage.skill, "slash");
    assert_int_equal(damage.cast, 1);
    const SparActor attacker = actor_of(world, A), victim = actor_of(world, B);
    assert_true(attacker.frame == 7 && victim.hp == 40 && victim.max_hp == 80 && victim.stunned);
    assert_int_equal(victim.combo_hits, 1);
    assert_string_equal(attacker.phase, "active");
    assert_true(spar_world_value(world, A, "mana") == 45 &&
                spar_world_value(world, A, "attack") == 40);
    SparClip clip;
    assert_true(spar_world_clip(world, A, 0, &clip, sizeof clip));
    assert_true(strcmp(clip.id, "swing") == 0 && fabs(clip.seconds - 0.2) < 1e-9);
    assert_true(spar_world_clip(world, B, 0, &clip, sizeof clip));
    assert_true(strcmp(clip.id, "reel") == 0 && clip.seconds == 0 && clip.weight == 1);

    assert_int_equal(step_until(world, "skill_end").tick, 42);
    assert_null(spar_world_winner(world));
    assert_ok(spar_input_cast(world, A, "slash"));
    assert_int_equal(step_until(world, "death").tick, 55);
    assert_string_equal(spar_world_winner(world), "a");
    assert_int_equal(spar_world_ticks(world), 56);
    assert_true(spar_world_clip(world, B, 0, &clip, sizeof clip));
    assert_string_equal(clip.id, "die");
    for (int frame = 0; frame < 1000; frame++)
        assert_ok(spar_input_stick(world, A, 1, 0));
    assert_int_equal(fixture->allocations, allocations);
}

static void test_guard_aim_camera_and_summons(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_ok(spar_input_guard(world, B, true));
    assert_ok(spar_input_cast(world, A, "slash"));
    const SparEvent hit = step_until(world, "hit");
    assert_true(hit.blocked && strcmp(hit.name, "body") == 0);

    spar_world_reset(world, 1);
    assert_ok(spar_input_aim(world, A, -9, 1, 0));
    assert_ok(spar_input_camera(world, A, 90));
    assert_ok(spar_input_target(world, A, B));
    assert_ok(spar_input_cast(world, A, "call"));
    const SparActor summon = actor_of(world, step_until(world, "summon").target);
    assert_true(strcmp(summon.id, "a") == 0 && summon.serial == 1 && strcmp(summon.team, "a") == 0);
    assert_true(fabs(actor_of(world, A).yaw - 90) < 1e-6);
    spar_world_step(world);
    SparProjectile shot;
    assert_true(spar_world_projectile(world, 0, &shot, sizeof shot));
    assert_true(shot.actor == A && fabs(shot.position.x + 0.1) < 1e-6);
    assert_false(spar_world_projectile(world, 1, &shot, sizeof shot));
}

static void test_cooldowns_buffs_and_areas(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    SparCooldown cooldown;
    assert_true(spar_world_cooldown(world, A, "ward", &cooldown, sizeof cooldown));
    assert_true(cooldown.charges == 2 && cooldown.ticks_left == 0);
    assert_ok(spar_input_cast(world, A, "ward"));
    spar_world_step(world);
    assert_true(actor_of(world, A).invulnerable && !actor_of(world, A).armored);
    SparBuff buff;
    assert_true(spar_world_buff(world, A, 0, &buff, sizeof buff));
    assert_true(strcmp(buff.id, "warded") == 0 && buff.stacks == 3);
    assert_false(spar_world_buff(world, B, 0, &buff, sizeof buff));
    SparArea area;
    assert_true(spar_world_area(world, 0, &area, sizeof area));
    assert_true(strcmp(area.id, "circle") == 0 && area.position.y == 1 && area.position.z == 2);
    assert_false(spar_world_area(world, 1, &area, sizeof area));

    for (int left = 60; left >= 0; left--) {
        assert_true(spar_world_cooldown(world, A, "ward", &cooldown, sizeof cooldown));
        assert_true(cooldown.charges == (left > 0 ? 1 : 2) && cooldown.ticks_left == left);
        spar_world_step(world);
    }
    assert_false(spar_world_cooldown(world, A, "stab", &cooldown, sizeof cooldown));
}

static void test_bad_input_is_refused_with_its_reason(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_int_equal(spar_input_cast(world, A, "stab"), SPAR_UNKNOWN_SKILL);
    assert_int_equal(spar_input_press(world, A, NULL), SPAR_UNKNOWN_BUTTON);
    assert_int_equal(spar_input_guard(world, 2, true), SPAR_UNKNOWN_ACTOR);
    assert_int_equal(spar_input_guard(world, SPAR_NO_ACTOR, true), SPAR_UNKNOWN_ACTOR);
    assert_int_equal(spar_input_target(world, A, 2), SPAR_UNKNOWN_ACTOR);
    assert_int_equal(spar_input_stick(world, A, NAN, 0), SPAR_BAD_NUMBER);
    assert_int_equal(spar_input_aim(world, A, 0, INFINITY, 0), SPAR_BAD_NUMBER);
    SparStatus status = SPAR_OK;
    for (int i = 0; i < 1000 && status == SPAR_OK; i++)
        status = spar_input_camera(world, A, i);
    assert_int_equal(status, SPAR_TOO_MANY_INPUTS);
    assert_contains(spar_status_text(status), "too many inputs");
    assert_false(spar_world_actor(world, -1, &(SparActor){0}, sizeof(SparActor)));
    assert_true(spar_world_value(world, 99, "hp") == 0 && spar_world_value(world, A, "x") == 0);
}

static void test_structs_of_other_sizes(void **state)
{
    const SparWorld *world = ((Fixture *)*state)->world;
    struct {
        SparActor actor;
        double later;
    } room = {{.hp = -1}, -1};
    assert_true(spar_world_actor(world, A, &room.actor, offsetof(SparActor, hp)));
    assert_true(strcmp(room.actor.id, "a") == 0 && room.actor.hp == -1);
    assert_true(spar_world_actor(world, A, (SparActor *)&room, sizeof room));
    assert_true(room.actor.hp == 80 && room.later == 0);
}

static void test_tick_as_json(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    spar_world_step(world);
    char buffer[4096];
    const size_t length = spar_world_tick_json(world, NULL, 0);
    assert_int_equal(spar_world_tick_json(world, buffer, length), length);
    assert_string_equal(buffer, "");
    assert_int_equal(spar_world_tick_json(world, buffer, length + 1), length);
    assert_int_equal(strlen(buffer), length);
    json_t *tick = json_loads(buffer, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(tick, "actors")), 2);
    json_decref(tick);
}

static void double_once(void *world, int32_t actor, SparVec *step)
{
    step->x *= 2;
    assert_ok(spar_world_remove_hook(world, actor, 15));
}

static void test_hooks(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_ok(spar_world_add_hook(world, A, 15, double_once, world));
    assert_int_equal(spar_world_add_hook(world, A, 15, double_once, world), SPAR_HOOK_REFUSED);
    assert_int_equal(spar_world_add_hook(world, A, 10, double_once, world), SPAR_HOOK_REFUSED);
    assert_ok(spar_world_add_hook(world, B, 5, double_once, world));
    assert_ok(spar_world_remove_hook(world, B, 5));
    assert_int_equal(spar_world_remove_hook(world, B, 5), SPAR_UNKNOWN_HOOK);
    assert_int_equal(spar_world_add_hook(world, 2, 5, double_once, world), SPAR_UNKNOWN_ACTOR);
    assert_ok(spar_input_stick(world, A, 1, 0));
    for (int tick = 0; tick < 5; tick++)
        spar_world_step(world);
    assert_true(fabs(actor_of(world, A).position.x - 6 * 5.0 / 60) < 1e-9);
}

/* A copy of just its bytes, at an odd address, after `*memory`. */
static size_t save_tightly(const SparWorld *world, char **memory)
{
    const size_t capacity = spar_world_snapshot_capacity(world);
    *memory = malloc(capacity + 1);
    assert_non_null(*memory);
    assert_int_equal(spar_world_save(world, *memory + 1, capacity - 1), 0);
    const size_t size = spar_world_save(world, *memory + 1, capacity);
    assert_in_range(size, 1, capacity);
    char *tight = realloc(*memory, size + 1);
    assert_non_null(tight);
    *memory = tight;
    return size;
}

static void test_a_snapshot_fits_another_world_of_its_pack(void **state)
{
    const Fixture *fixture = *state;
    SparWorld *twin = spar_world_create(fixture->pack, 2);
    assert_ok(spar_input_cast(fixture->world, A, "slash"));
    char *memory;
    const size_t size = save_tightly(fixture->world, &memory);
    assert_ok(spar_world_restore(twin, memory + 1, size));
    assert_int_equal(step_until(twin, "damage").tick, step_until(fixture->world, "damage").tick);
    assert_int_equal(spar_world_hash(twin), spar_world_hash(fixture->world));
    spar_world_free(twin);
    free(memory);
}

static void test_a_damaged_snapshot_is_refused(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_ok(spar_input_cast(world, A, "ward"));
    spar_world_step(world);
    char *memory;
    const size_t size = save_tightly(world, &memory);
    char *snapshot = memory + 1;
    spar_world_step(world);
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(spar_world_restore(world, snapshot, i), SPAR_BAD_SNAPSHOT);
        snapshot[i] ^= (char)(1 << i % 8);
        assert_int_equal(spar_world_restore(world, snapshot, size), SPAR_BAD_SNAPSHOT);
        snapshot[i] ^= (char)(1 << i % 8);
    }
    assert_int_equal(spar_world_restore(world, NULL, size), SPAR_BAD_SNAPSHOT);
    assert_int_equal(spar_world_ticks(world), 2);
    assert_ok(spar_world_restore(world, snapshot, size));
    assert_int_equal(spar_world_ticks(world), 1);
    free(memory);
}

static SparPack *load_with(const char *overrides)
{
    const SparLoadOptions options = {.overrides = overrides};
    SparPack *pack = spar_pack_load(text, strlen(text), &options, sizeof options);
    assert_non_null(pack);
    return pack;
}

static void test_an_export_goes_to_another_loading_of_its_pack(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_ok(spar_input_cast(world, A, "call"));
    step_until(world, "summon");
    assert_ok(spar_input_cast(world, B, "slash"));
    static char bytes[1 << 14], reason[200];
    const size_t size = spar_world_export(world, NULL, 0);
    assert_int_equal(spar_world_export(world, bytes, sizeof bytes), size);

    SparPack *pack = load_with("{\"/skills/slash/description\": \"A "
                               "cut.\",\"/characters/knight/display\": {\"color\": \"red\"}}");
    SparWorld *peer = spar_world_create(pack, 99);
    assert_ok(spar_world_import(peer, bytes, sizeof bytes, NULL, 0));
    assert_ok(spar_world_diff(peer, bytes, size, reason, sizeof reason));
    assert_string_equal(reason, "");
    assert_int_equal(step_until(peer, "damage").tick, step_until(world, "damage").tick);
    assert_int_equal(spar_world_hash(peer), spar_world_hash(world));

    /* The guard causes no event, and moves nobody. */
    assert_ok(spar_input_guard(peer, B, true));
    spar_world_step(peer);
    spar_world_step(world);
    assert_int_not_equal(spar_world_hash(peer), spar_world_hash(world));
    spar_world_export(peer, bytes, sizeof bytes);
    assert_int_equal(spar_world_diff(world, bytes, sizeof bytes, reason, sizeof reason),
                     SPAR_WORLDS_DIFFER);
    assert_string_equal(reason,
                        "actors[b].input.controls.guard is false here, and true in the export");
    spar_world_free(peer);
    spar_pack_free(pack);
}

static void test_a_refused_export_changes_nothing(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    static char bytes[1 << 14], reason[200];
    const size_t size = spar_world_export(world, bytes, sizeof bytes);
    spar_world_step(world);
    const uint64_t hash = spar_world_hash(world);
    for (size_t i = 0; i < size; i += i < 40 ? 1 : 37) {
        assert_int_equal(spar_world_import(world, bytes, i, NULL, 0), SPAR_BAD_SNAPSHOT);
        bytes[i] ^= (char)(1 << i % 8);
        assert_int_equal(spar_world_import(world, bytes, size, NULL, 0), SPAR_BAD_SNAPSHOT);
        bytes[i] ^= (char)(1 << i % 8);
    }
    spar_world_import(world, bytes, size - 1, reason, sizeof reason);
    assert_contains(reason, "cut short");
    assert_int_equal(spar_world_diff(world, NULL, size, NULL, 0), SPAR_BAD_SNAPSHOT);
    assert_int_equal(spar_world_hash(world), hash);

    SparPack *pack = load_with("/skills/slash/recovery: 13");
    SparWorld *other = spar_world_create(pack, 1);
    assert_int_equal(spar_world_import(other, bytes, size, reason, sizeof reason), SPAR_OTHER_PACK);
    assert_contains(reason, "another release or scenario, or a definition");
    spar_world_free(other);
    spar_pack_free(pack);
}

static void test_a_player_takes_over_from_a_policy_and_hands_back(void **state)
{
    (void)state;
    SparPack *pack = load_with("/scenario/actors/1/policy: [{move: away_from_target}]");
    SparWorld *world = spar_world_create(pack, 1);
    for (int tick = 0; tick < 36; tick++) {
        /* What a player gave last must not outlast that player. */
        if (tick == 20)
            assert_ok(spar_input_target(world, A, A));
        if (tick == 24)
            assert_ok(spar_input_guard(world, A, true));
        if (tick == 12 || tick == 24)
            assert_ok(spar_world_set_controller(
                world, A, tick == 12 ? SPAR_CONTROLLER_INPUT : SPAR_CONTROLLER_POLICY));
        spar_world_step(world);
    }
    assert_true(fabs(actor_of(world, A).position.z + 24 * 5.0 / 60) < 1e-9);
    assert_false(actor_of(world, A).guarding);
    assert_int_equal(spar_world_set_controller(world, B, SPAR_CONTROLLER_POLICY),
                     SPAR_CONTROLLER_REFUSED);
    assert_int_equal(spar_world_set_controller(world, 2, SPAR_CONTROLLER_INPUT),
                     SPAR_UNKNOWN_ACTOR);
    spar_world_free(world);
    spar_pack_free(pack);
}

/* This bot has no weights, so it chooses at random between standing and its one cast. */
static void test_a_bot_plays_from_a_pack_without_allocating(void **state)
{
    (void)state;
    static const char with_bot[] =
        "{skills: {poke: {frames: 3, timeline: [{type: hit, frame: 1, damage: 1}]}},"
        " bots: {coin: {sees: [], does: [stand, 'cast:poke']}},"
        " characters: {poker: {attributes: {hp: 900}, skills: [poke]}},"
        " scenarios: {s: {actors: [{id: a, character: poker, bot: coin},"
        " {id: b, character: poker, position: [0, 0, 1]}]}}}";
    Fixture counts = {0};
    const SparLoadOptions options = {.context = &counts, .allocate = allocate, .release = release};
    SparPack *pack = spar_pack_load(with_bot, strlen(with_bot), &options, sizeof options);
    assert_non_null(pack);
    SparWorld *world = spar_world_create(pack, 1);
    const int allocations = counts.allocations;
    double hp[3];
    for (int turn = 0; turn < 3; turn++) {
        assert_ok(spar_world_set_controller(
            world, A, turn == 1 ? SPAR_CONTROLLER_INPUT : SPAR_CONTROLLER_POLICY));
        for (int tick = 0; tick < 300; tick++)
            spar_world_step(world);
        hp[turn] = actor_of(world, B).hp;
    }
    assert_true(hp[0] < 900 && hp[1] >= hp[0] - 1 && hp[2] < hp[1]);
    assert_int_equal(counts.allocations, allocations);
    spar_world_free(world);
    spar_pack_free(pack);
}

typedef struct Arena {
    size_t used, size;
    double memory[1 << 20];
} Arena;

static void *take_from_arena(void *context, size_t size)
{
    Arena *arena = context;
    size = (size + 15) / 16 * 16;
    if (size > arena->size - arena->used)
        return NULL;
    arena->used += size;
    return (char *)arena->memory + arena->used - size;
}

/* As a game loads a level again: at the very same addresses. */
static void test_a_snapshot_dies_with_its_pack(void **state)
{
    static Arena arena = {.size = sizeof arena.memory};
    const SparLoadOptions options = {.context = &arena, .allocate = take_from_arena};
    const SparPack *first = spar_pack_load(text, strlen(text), &options, sizeof options);
    char *memory;
    const size_t size = save_tightly(spar_world_create(first, 1), &memory);
    assert_int_equal(spar_world_restore(((Fixture *)*state)->world, memory + 1, size),
                     SPAR_BAD_SNAPSHOT);
    arena.used = 0;
    const SparPack *second = spar_pack_load(text, strlen(text), &options, sizeof options);
    assert_ptr_equal(second, first);
    assert_int_equal(spar_world_restore(spar_world_create(second, 1), memory + 1, size),
                     SPAR_BAD_SNAPSHOT);
    free(memory);
}

static void *allocate_until_spent(void *context, size_t size)
{
    Fixture *fixture = context;
    return fixture->allocations == 0 ? NULL : allocate(context, size);
}

static void test_any_allocation_may_fail(void **state)
{
    (void)state;
    SparStatus status = SPAR_OUT_OF_MEMORY;
    for (int granted = 0; status != SPAR_OK; granted++) {
        Fixture fixture = {.allocations = -granted};
        const SparLoadOptions options = {
            .context = &fixture, .allocate = allocate_until_spent, .release = release};
        SparPack *pack = spar_pack_load(text, strlen(text), &options, sizeof options);
        SparWorld *world = pack ? spar_world_create(pack, 1) : NULL;
        if (world)
            status = spar_world_add_hook(world, A, 15, double_once, world);
        assert_true(status == SPAR_OK || status == SPAR_OUT_OF_MEMORY);
        spar_world_free(world);
        spar_pack_free(pack);
        assert_int_equal(fixture.held, 0);
    }
}

static void test_overrides_choose_the_characters(void **state)
{
    (void)state;
    const SparLoadOptions options = {.overrides = "/scenario/actors/0/character: giant\n"
                                                  "/characters/knight/attributes/hp: 55"};
    SparPack *pack = spar_pack_load(text, strlen(text), &options, sizeof options);
    assert_non_null(pack);
    SparWorld *world = spar_world_create(pack, 1);
    assert_string_equal(actor_of(world, B).character, "giant");
    assert_true(actor_of(world, B).hp == 900 && actor_of(world, A).hp == 55);
    spar_world_free(world);
    spar_pack_free(pack);
}

static void note_problem(void *context, const SparProblem *problem)
{
    *(const char **)context =
        text_printf("%d:%d %s %s: %s", problem->line, problem->column,
                    problem->is_error ? "error" : "warning", problem->pointer, problem->message);
}

static const char *problem_of(const char *pack, const char *scenario, const char *overrides)
{
    const char *noted = NULL;
    const SparLoadOptions options = {scenario, overrides, (void *)&noted, .report = note_problem};
    assert_null(spar_pack_load(pack, strlen(pack), &options, sizeof options));
    return noted;
}

static void test_problems_are_reported_with_their_places(void **state)
{
    (void)state;
    assert_contains(problem_of("{\n\"skills\": }", NULL, NULL), "2:11 error");
    assert_contains(problem_of("scenarios:\n  s: {actors: [{id: a, character: x}]}", NULL, NULL),
                    "2:35 error /scenarios/s/actors/0/character: there is no character \"x\"");
    assert_contains(problem_of(text, "dual", NULL), "did you mean \"duel\"?");
    assert_contains(problem_of(text, "dual", "{}"), "did you mean \"duel\"?");
    assert_contains(problem_of(text, NULL, "{\n,"), "2:1 error /overrides: ");
    assert_contains(problem_of(text, NULL, "{\n\"/scenario/actors/0/character\": \"gaint\"}"),
                    "2:33 error /overrides/~1scenario~1actors~10~1character: there is no");
    assert_contains(problem_of(text, NULL, "{ /scenario/actors/0/character: gaint}"),
                    "1:33 error /overrides/~1scenario~1actors~10~1character: there is no");
}

static void test_options_of_other_sizes(void **state)
{
    (void)state;
    struct {
        SparLoadOptions options;
        const char *later;
    } room = {{.scenario = "duel", .overrides = "not given"}, NULL};
    SparPack *older =
        spar_pack_load(text, strlen(text), &room.options, offsetof(SparLoadOptions, overrides));
    room.options.overrides = NULL;
    SparPack *newer = spar_pack_load(text, strlen(text), &room.options, sizeof room);
    assert_true(older && newer);
    spar_pack_free(older);
    spar_pack_free(newer);
    room.later = "set";
    assert_null(spar_pack_load(text, strlen(text), &room.options, sizeof room));
}

/* The actor faces +x. Its hand is pitched straight down, so the blade hangs below it. */
static void test_shapes_and_cues_on_bones(void **state)
{
    (void)state;
    static const char text[] =
        "skills: {s: {frames: 9, clip: {frames: 1, bones: {hand: [\n"
        "    {time: 0, position: [0, 2, 1], rotation: [90, 0, 0]}]}}, timeline: [\n"
        "  {type: particle, frame: 1, name: drip, bone: hand, offset: [0, 0, 1], duration: 1s},\n"
        "  {type: hit, from: 1, to: 9, shape: {kind: capsule, bone: hand, axis: z, radius: 0.1,\n"
        "    height: 1, offset: [0, 0, 0.5]}}]}}\n"
        "characters: {f: {attributes: {hp: 1}, skills: [s]}}\n"
        "scenarios: {s: {actors: [{id: a, character: f, yaw: 90}]}}";
    SparPack *pack = spar_pack_load(text, strlen(text), NULL, 0);
    SparWorld *world = spar_world_create(pack, 0);
    assert_ok(spar_input_cast(world, A, "s"));
    spar_world_step(world);

    SparShape shape;
    assert_true(spar_world_hitbox(world, A, 0, &shape, sizeof shape));
    assert_true(strcmp(shape.kind, "capsule") == 0 && strcmp(shape.bone, "hand") == 0);
    assert_true(fabs(shape.center.x - 1) + fabs(shape.center.y - 1.5) < 1e-9 && shape.axis == 2);
    const SparRotation turn = shape.rotation;
    assert_true(fabs(turn.x + turn.y - turn.z + turn.w - 2) < 1e-9);
    assert_false(spar_world_hitbox(world, A, 1, &shape, sizeof shape));
    assert_true(spar_world_hurtbox(world, A, 0, &shape, sizeof shape));
    assert_true(strcmp(shape.name, "body") == 0 && !shape.bone && shape.height == 1.8);
    assert_false(spar_world_hurtbox(world, 1, 0, &shape, sizeof shape));

    SparEvent event = {.type = ""};
    for (int32_t i = 0; strcmp(event.type, "particle") != 0; i++)
        assert_true(spar_world_event(world, i, &event, sizeof event));
    assert_true(strcmp(event.bone, "hand") == 0 && event.duration == 60 && event.attached);
    assert_true(event.offset.z == 1 && fabs(event.position.y - 1) < 1e-9);
    spar_world_free(world);
    spar_pack_free(pack);
}

#define WITH_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WORLD(test_a_fight_allocates_nothing),
        WITH_WORLD(test_guard_aim_camera_and_summons),
        WITH_WORLD(test_cooldowns_buffs_and_areas),
        WITH_WORLD(test_bad_input_is_refused_with_its_reason),
        WITH_WORLD(test_structs_of_other_sizes),
        WITH_WORLD(test_tick_as_json),
        WITH_WORLD(test_hooks),
        WITH_WORLD(test_a_snapshot_fits_another_world_of_its_pack),
        WITH_WORLD(test_a_damaged_snapshot_is_refused),
        WITH_WORLD(test_a_snapshot_dies_with_its_pack),
        WITH_WORLD(test_an_export_goes_to_another_loading_of_its_pack),
        WITH_WORLD(test_a_refused_export_changes_nothing),
        cmocka_unit_test(test_a_player_takes_over_from_a_policy_and_hands_back),
        cmocka_unit_test(test_a_bot_plays_from_a_pack_without_allocating),
        cmocka_unit_test(test_shapes_and_cues_on_bones),
        cmocka_unit_test(test_any_allocation_may_fail),
        cmocka_unit_test(test_overrides_choose_the_characters),
        cmocka_unit_test(test_options_of_other_sizes),
        cmocka_unit_test(test_problems_are_reported_with_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
