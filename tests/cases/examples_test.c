/* The example packs share one library, and their contests are worth watching. */
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static void they_load_together_without_a_warning(void **state)
{
    (void)state;
    const Outcome outcome =
        SPAR("validate", "--strict", "examples/starter/pack.yaml", "examples/action/pack.yaml",
             "examples/moba/pack.yaml", "examples/fighter/pack.yaml");
    if (outcome.status != 0)
        fail_msg("%s%s", outcome.out, outcome.err);
}

static const char *const contests[][2] = {
    {"starter", "duel"},      {"starter", "skirmish"},   {"moba", "bramm_vs_issa"},
    {"moba", "oru_vs_nym"},   {"moba", "river_fight"},   {"moba", "last_stand"},
    {"fighter", "round_one"}, {"action", "five_ghouls"}, {"action", "the_colossus"},
};
enum { RUNS = 40 };

/* Records in `cast`, for each skill's id, whether any actor has cast the skill. */
static void note_casts(const World *world, json_t *cast)
{
    const Pack *pack = world_pack(world);
    for (int32_t skill = 0; skill < pack->skills.count; skill++) {
        const char *id = pack->skills.items[skill]->id;
        bool seen = json_is_true(json_object_get(cast, id));
        for (int32_t actor = 0; actor < pack->match->actors.count; actor++)
            seen |= world_tally(world, actor)->sources[skill].casts > 0;
        json_object_set(cast, id, json_boolean(seen));
    }
}

static void either_side_can_win_and_every_skill_is_used(void **state)
{
    (void)state;
    json_t *cast = json_object(), *seen;
    for (size_t i = 0; i < sizeof contests / sizeof *contests; i++) {
        json_t *document =
            fight_parse(file_read(text_printf("examples/%s/pack.yaml", contests[i][0]), NULL));
        Pack *pack = fight_compile(document, contests[i][1]);
        World *world = world_create(pack->match, 0);
        int wins[2] = {0};
        for (uint64_t seed = 0; seed < RUNS; seed++) {
            world_reset(world, seed);
            world_run(world, TICK_NEVER);
            const Result result = world_result(world);
            if (result.elimination && result.winner != NONE)
                wins[result.winner]++;
        }
        note_casts(world, cast);
        world_free(world);
        pack_free(pack);
        json_decref(document);
        if (wins[0] < RUNS / 5 || wins[1] < RUNS / 5)
            fail_msg("%s ends %d to %d", contests[i][1], wins[0], wins[1]);
    }
    const char *id;
    json_object_foreach (cast, id, seen)
        if (json_is_false(seen))
            fail_msg("nobody casts %s", id);
    json_decref(cast);
}

static void the_ghouls_take_turns(void **state)
{
    (void)state;
    json_t *document = fight_parse(file_read("examples/action/pack.yaml", NULL));
    Pack *pack = fight_compile(document, "five_ghouls");
    World *world = world_create(pack->match, 0);
    int most = 0;
    for (uint64_t seed = 0; seed < 5; seed++)
        for (world_reset(world, seed); !world_over(world); world_step(world)) {
            int attackers = 0;
            for (int32_t ghoul = 1; ghoul <= 5; ghoul++)
                attackers += world_actor(world, ghoul).skill != NULL;
            most = attackers > most ? attackers : most;
        }
    assert_int_equal(most, 2);
    world_free(world);
    pack_free(pack);
    json_decref(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_load_together_without_a_warning),
        cmocka_unit_test(either_side_can_win_and_every_skill_is_used),
        cmocka_unit_test(the_ghouls_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
