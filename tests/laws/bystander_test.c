/* What does no harm, or is far away, changes nothing. */
#include "core/state/neighbours.h"
#include "tests/laws/likeness.h"
#include "tests/laws/pairs.h"
#include "tests/support/fight.h"
#include "tests/support/test.h"

#define HARMLESS_AREA                                                                              \
    "fighter: {triggers: [{on: start, do: [{type: area, area: harmless}]}]},"                      \
    "areas: {harmless: {shape: {kind: sphere, radius: 2.5}, duration: 9s, follow: true, "

static const char *const auras[] = {
    "{buffs: {harmless: {duration: 5, modifiers: [{attribute: move_speed, add: 0}]}}," HARMLESS_AREA
    "hit_on: [enter, period], period: 4,"
    "hit: {targets: allies, effects: [{type: buff, buff: harmless}]}}}}",
    "{buffs: {harmless: {modifiers: [{attribute: move_speed, add: 0}]}}," HARMLESS_AREA
    "aura: {buff: harmless, targets: all}}}}",
};

/* Their ids fall between the fighters'. The first is busy, and a crowd turns the grid on. */
static json_t *bystanders(int count)
{
    json_t *part = fight_parse(
        "{characters: {bystander: {attributes: {hp: 1}, skills: [juggle]}},"
        " skills: {juggle: {frames: 9, timeline: ["
        "   {type: hit, from: 1, to: 9, shape: {kind: sphere, radius: 1}},"
        "   {type: projectile, frame: 2, projectile: {speed: 3, range: 4, hit: {}}},"
        "   {type: area, frame: 3, area: {shape: {kind: sphere, radius: 1}, duration: 2s,"
        "                                 hit_on: enter, hit: {}}}]}},"
        " fight: {inputs: [{tick: 0, actor: a0, stick: [1, 0]},"
        "                  {tick: 200ms, actor: a0, cast: juggle}]}}");
    json_t *actors = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(
            actors, json_pack("{so ss ss s[iii]}", "id", json_sprintf("%c%d", 'a' + i % 5, i),
                              "team", "red", "character", "bystander", "position", 100, 0, 3 * i));
    json_object_set_new(json_object_get(part, "fight"), "actors", actors);
    return part;
}

static const char *they_change_nothing(const json_t *document)
{
    const uint64_t seed = pair_seed(document);
    json_t *with_aura = pack_extended(document, auras[seed % (sizeof auras / sizeof *auras)]);
    json_t *twin = pack_overlaid(with_aura, bystanders(seed % 5 ? 1 : CROWD_LEAST));
    json_decref(with_aura);
    return documents_difference(document, twin, &(Likeness){.harmless = "harmless"}).text;
}

static void a_harmless_aura_and_far_bystanders_take_no_part(void **state)
{
    (void)state;
    found_check(they_change_nothing, "bystander");
    pairs_check(they_change_nothing, "", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_harmless_aura_and_far_bystanders_take_no_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
