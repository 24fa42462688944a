/* Work is stopped at each of many moments. It must end, leak nothing, and give no report. */
#include "api/document/document.h"
#include "api/document/work.h"
#include "api/frames/frames.h"
#include "api/import/import.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "tests/service/support/costly.h"
#include "tests/support/fight.h"
#include "tests/support/random_pack.h"
#include "tests/unit/studying.h"

#include <glob.h>

static int64_t questions, allowed = INT64_MAX;

static bool allows(size_t bytes)
{
    (void)bytes;
    return questions++ < allowed;
}

static void stop_after(int64_t count)
{
    questions = 0;
    allowed = count;
}

#define NEVER INT64_MAX

static void an_abandoned_world_is_sound_and_plays_alike_once_it_is_restored(void **state)
{
    (void)state;
    int abandoned = 0;
    const SeedRange seeds = random_pack_seeds(60);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        json_auto_t *document = random_pack(seed, "");
        Pack *pack = fight_compile(document, NULL);
        World *world = world_create(pack->match, WORLD_WATCHED);
        void *start = malloc(world_snapshot_size(world));
        world_save(world, start);
        stop_after(NEVER);
        world_run(world, TICK_NEVER);
        const int64_t asked = questions;
        json_auto_t *whole = report_result(world);

        world_restore(world, start);
        stop_after(asked / 2);
        world_run(world, TICK_NEVER);
        assert_true(world_over(world) && world_abandoned(world) == (questions > allowed));
        abandoned += world_abandoned(world);

        stop_after(NEVER);
        json_decref(report_tick(world));
        world_restore(world, start);
        world_run(world, TICK_NEVER);
        assert_false(world_abandoned(world));
        json_auto_t *again = report_result(world);
        assert_same(again, whole);
        free(start);
        world_free(world);
        pack_free(pack);
    }
    assert_true(abandoned > (int)(seeds.end - seeds.first) / 4);
}

static void a_world_can_be_abandoned_while_its_actors_are_placed(void **state)
{
    (void)state;
    stop_after(NEVER);
    Pack *pack = fight_compile_text(requoted(text_printf(
        "{'characters': {'c': {'attributes': {'hp': 1}}}, 'scenarios': {'s': {'arena': {'solids': "
        "[%s]}, 'actors': [%s]}}}",
        repeated("{'kind': 'box', 'min': [-9, 0, -9], 'max': [9, 1%d, 9]}", 600),
        repeated("{'id': 'a%d', 'character': 'c'}", 9))));
    World *world = world_create(pack->match, WORLD_WATCHED);
    stop_after(1);
    world_reset(world, 0);
    assert_true(world_abandoned(world) && world_over(world));
    assert_int_equal(questions, 2);
    stop_after(NEVER);
    world_reset(world, 0);
    assert_false(world_abandoned(world) || world_over(world));
    world_free(world);
    pack_free(pack);
}

static const char PACK[] =
    "skills:\n"
    "  jab: {startup: 3, active: 2, recovery: 5, cancelable: true, timeline: [{type: hit, from: 4,"
    "    to: 5, damage: 'random(9, 30)', hitstun: 14, blockstun: 2,"
    "    shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}}]}\n"
    "  hook: {startup: 5, active: 1, recovery: 20, timeline: [{type: hit, frame: 6, damage: 30}]}\n"
    "characters:\n"
    "  boxer: {attributes: {hp: 300}, skills: [jab, hook], policy: [{cast: jab}]}\n"
    "  brute: {attributes: {hp: 400}, skills: [hook], policy: [{cast: hook}]}\n"
    "scenarios:\n"
    "  bout:\n"
    "    duration: 10s\n"
    "    actors:\n"
    "      - {id: a, character: boxer}\n"
    "      - {id: b, character: brute, position: [0, 0, 1.5], yaw: 180}\n";

#define DAMAGE "/skills/hook/timeline/0/damage"

/* Gives the result of a job, or null. `input` is the job's own. */
typedef json_t *Job(const Library *library, const json_t *input);

static json_t *run_study(const Library *library, const json_t *request)
{
    Problems problems = {0};
    json_auto_t *plan = study_plan(request, library, &problems);
    if (!plan && allowed == NEVER)
        fail_msg("%s", dumped(kept(problems_first_error(&problems))));
    problems_free(&problems);
    assert_true(!plan || questions <= allowed);
    Study *study = plan ? study_open(plan) : NULL;
    for (json_t *chunk; study && (chunk = study_next(study)); json_decref(chunk)) {
        json_auto_t *report = study_run_chunk(plan, chunk);
        assert_true(!report == (questions > allowed));
        study_merge(study, report);
    }
    json_t *result = study && study_over(study) ? study_result(study) : NULL;
    study_free(study);
    return result;
}

static json_t *measure_and_stage(const Library *library, const json_t *skill)
{
    Problems problems = {0};
    const FramesRequest request = {.skill = json_string_value(skill)};
    json_decref(frames_scenario(&request, library, &problems));
    json_t *figures = frames_measure(&request, library, &problems);
    problems_free(&problems);
    return figures;
}

static json_t *resolve(const Library *library, const json_t *request)
{
    Problems problems = {0};
    Pack *pack = NULL;
    json_decref(pack_resolve(request, library, &pack, &problems));
    pack_free(pack);
    json_t *errors = problems_json(&problems, SEVERITY_ERROR);
    problems_free(&problems);
    return errors;
}

static json_t *import(const Library *library, const json_t *path)
{
    size_t size;
    const char *bytes = file_read(json_string_value(path), &size);
    Import result =
        import_file(json_string_value(path), bytes, size, &(ImportOptions){.library = library});
    json_t *outcome = json_pack("[O?O?]", result.pack, result.errors);
    import_free(&result);
    return outcome;
}

static void check_every_stop(Job *job, const json_t *input)
{
    const char *wanted = getenv("SPAR_TEST_STOPS");
    const int64_t stops = wanted ? strtol(wanted, NULL, 10) : 40;
    const Library library = library_of(kept(fight_parse(PACK)));
    stop_after(NEVER);
    json_auto_t *whole = job(&library, input);
    const int64_t asked = questions;
    assert_non_null(whole);
    for (int64_t moment = 0; moment < asked; moment += asked / stops + 1) {
        stop_after(moment);
        json_decref(job(&library, input));
        assert_true(questions > allowed);
    }
    stop_after(NEVER);
    json_auto_t *again = job(&library, input);
    assert_same(again, whole);
}

static void every_kind_of_study_can_be_stopped_at_any_moment(void **state)
{
    (void)state;
    const char *const requests[] = {
        "{runs: 20, reaction_times: [0, 6]}",
        "{kind: sweep, runs: 5, vary: {" DAMAGE ": [10, 60]}}",
        "{kind: tune, runs: 5, goal: {team: a, win_rate: 0.5}, vary: {" DAMAGE
        ": {low: 1, high: 300}}}",
        "{kind: matrix, runs: 3, characters: [boxer, brute]}",
        "{kind: combos, character: boxer, max_length: 3}",
        "{kind: compare, runs: 5, variant: {" DAMAGE ": 50}}",
        ("{kind: diff, runs: 3, pack: {skills: {hook: {frames: 9, timeline: [{type: hit, frame: 2, "
         "damage: 5}]}}}}"),
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        check_every_stop(run_study, flow(requests[i]));
}

static void frame_data_can_be_stopped_at_any_moment(void **state)
{
    (void)state;
    check_every_stop(measure_and_stage, kept(json_string("jab")));
}

static void compiling_can_be_stopped_at_any_moment(void **state)
{
    (void)state;
    check_every_stop(resolve,
                     flow("{scenario: bout, overrides: {/characters/boxer/attributes/atack: 3, "
                          "/skills/jab/startup: 4, /skills/hook/when: self.hpp > 1}}"));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        json_t *pack = random_pack(seed, "");
        const char *id = json_object_iter_key(json_object_iter(value_at(pack, "scenarios")));
        check_every_stop(resolve, kept(json_pack("{so ss}", "pack", pack, "scenario", id)));
    }
}

static void an_import_can_be_stopped_at_any_moment(void **state)
{
    (void)state;
    glob_t files;
    assert_int_equal(glob("tests/fuzz/seeds/import_*/*.*", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        check_every_stop(import, kept(json_string(files.gl_pathv[i])));
    globfree(&files);
}

static void a_stopped_parser_gives_no_part_of_the_document(void **state)
{
    (void)state;
    /* Each would still be a document if it were cut short. */
    const char *const texts[] = {text_printf("[1]%3000s2", ""), text_printf("a: 1\nb: 2\nc: 3\n")};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        for (int64_t moment = 0; moment < (i ? 10 : 3); moment++) {
            SyntaxError error;
            stop_after(moment);
            assert_null(document_parse(texts[i], strlen(texts[i]), DOCUMENT_ANY, &error));
        }
    }
    stop_after(NEVER);
}

int main(void)
{
    work_supervise(allows, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_abandoned_world_is_sound_and_plays_alike_once_it_is_restored),
        cmocka_unit_test(a_world_can_be_abandoned_while_its_actors_are_placed),
        cmocka_unit_test(every_kind_of_study_can_be_stopped_at_any_moment),
        cmocka_unit_test(frame_data_can_be_stopped_at_any_moment),
        cmocka_unit_test(compiling_can_be_stopped_at_any_moment),
        cmocka_unit_test(an_import_can_be_stopped_at_any_moment),
        cmocka_unit_test(a_stopped_parser_gives_no_part_of_the_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
