/* Plays and watches fights through the public API. */
#include "tests/embed/knights.h"
#include "tests/support/files.h"

#include <jansson.h>
#include <math.h>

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
    const SparLoadOptions options = {
        .context = &counts, .allocate = counted_allocate, .release = counted_release};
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
        cmocka_unit_test(test_a_player_takes_over_from_a_policy_and_hands_back),
        cmocka_unit_test(test_a_bot_plays_from_a_pack_without_allocating),
        cmocka_unit_test(test_shapes_and_cues_on_bones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
