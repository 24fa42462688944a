#include "api/document/members.h"
#include "tests/support/random_pack.h"
#include "tests/unit/studying.h"

/* A follow-up links where the advantage is above its startup. On hit the jab is +3, and so links
 * into nothing; it cancels into the strong, which is +5 and links into the jab only if that starts
 * in 4 or less. It starts in 5. */
static const char boxer[] =
    "skills:\n"
    "  jab: {fps: 60, startup: 5, active: 2, recovery: 8, timeline: [\n"
    "    {type: hit, from: 6, to: 7, damage: 10, hitstun: 13, blockstun: 9, hitstop: 4,\n"
    "     shape: {kind: sphere, radius: 0.5, offset: [0, 1, 1]}},\n"
    "    {type: link, from: 6, to: 9, skill: strong, outcome: [hit]}]}\n"
    "  strong: {fps: 60, startup: 8, active: 2, recovery: 14, timeline: [\n"
    "    {type: hit, from: 9, to: 10, damage: 30, hitstun: 21, blockstun: 11, hitstop: 6,\n"
    "     shape: {kind: sphere, radius: 0.5, offset: [0, 1, 1]}},\n"
    "    {type: link, from: 9, to: 12, skill: super}]}\n"
    "  super: {fps: 60, startup: 6, active: 1, recovery: 30, cost: {meter: 1}, timeline: [\n"
    "    {type: hit, frame: 7, damage: 70, hitstun: 20, blockstun: 24,\n"
    "     shape: {kind: sphere, radius: 0.5, offset: [0, 1, 1]}}]}\n"
    "  taunt: {fps: 60, frames: 50}\n"
    "characters:\n"
    "  boxer: {attributes: {hp: 100}, resources: {meter: {max: 1, start: 0}},\n"
    "          skills: [jab, strong, super, taunt], policy: [{cast: jab}]}\n";

static json_t *search(const char *pack, const char *more)
{
    return result_of(pack, text_printf("{kind: combos, character: boxer, %s}", more));
}

static json_t *replay_finding(const json_t *result, const char *pointer)
{
    return replay_of(
        kept(json_pack("{sO sO}", "scenario", found_at(found_at(result, pointer), "scenario"),
                       "pack", found_at(result, "pack"))));
}

/* That it has so many hits, and that the opponent cannot act between them. */
static void assert_true_combo(const json_t *replay, size_t hits)
{
    const json_t *landed = events_like(replay, "{type: hit, target: opponent, blocked: false}");
    const json_t *freed =
        json_array_get(events_like(replay, "{type: stun_end, actor: opponent}"), 0);
    assert_int_equal(json_array_size(landed), hits);
    assert_true(!freed ||
                number_at(freed, "tick") > number_at(json_array_get(landed, hits - 1), "tick"));
}

static void the_best_true_combos_replay(void **state)
{
    (void)state;
    const json_t *result = search(boxer, "corner: false");
    assert_json(result, "{exhaustive: true, infinites: [], not_opening: [taunt], combos: ["
                        "{skills: [jab, strong, super], damage: 110, hits: 3}, {skills: [strong, "
                        "super], damage: 100},"
                        " {skills: [jab, strong], damage: 40}]}");
    assert_true_combo(replay_finding(result, "combos.0"), 3);
    assert_json(replay_finding(result, "combos.0"),
                "{result: {actors: {opponent: {damage_taken: 110}}}}");
    assert_json(found_at(search(boxer, "max_length: 2"), "combos.0"), "{skills: [strong, super]}");
    assert_json(search(boxer, "max_tries: 1"), "{exhaustive: false}");
    assert_json(found_at(search(boxer, "rules: {damage: 'raw / 2'}"), "combos.0"), "{damage: 55}");
}

static void a_replay_heals_only_where_the_combo_would_otherwise_end_early(void **state)
{
    (void)state;
    const json_t *result = search(boxer, "corner: false");
    assert_int_not_equal(
        json_array_size(events_like(replay_finding(result, "combos.0"), "{type: heal}")), 0);
    assert_int_equal(
        json_array_size(events_like(replay_finding(result, "combos.2"), "{type: heal}")), 0);
    assert_json(replay_finding(result, "combos.2"), "{result: {actors: {opponent: {hp: 60}}}}");
}

static void the_rules_are_those_of_the_characters_scenarios(void **state)
{
    (void)state;
    const char *pack =
        text_printf("%srules: {soft: {damage: raw / 2}}\nscenarios:\n"
                    "  one: {rules: soft, actors: [{id: a, character: boxer}]}\n"
                    "  other: {actors: [{id: a, character: {attributes: {hp: 1}}}]}\n",
                    boxer);
    assert_json(search(pack, "max_length: 4"), "{rules: soft, combos: [{damage: 55}, {}, {}]}");
    assert_json(search(pack, "rules: {}"), "{rules: {}, combos: [{damage: 110}, {}, {}]}");
    assert_json(search(boxer, "max_length: 4"), "{rules: null}");
    const char *mixed = text_printf("%s  two: {rules: soft, actors: [{id: a, character: boxer}]}\n"
                                    "  bare: {actors: [{id: a, character: boxer}]}\n",
                                    pack);
    const json_t *result = search(mixed, "max_length: 4");
    assert_json(result, "{rules: soft}");
    assert_contains(dumped(found_at(result, "warnings")), "those of 2 of the 3");
}

#define PLANTED "/skills/strong/timeline/0/hitstun: 22"
#define PUSHED "/skills/jab/timeline/0/pushback: {distance: 0.1, duration: 2}"

static void one_more_frame_of_hitstun_is_an_infinite(void **state)
{
    (void)state;
    const json_t *result = search(boxer, "overrides: {" PLANTED "}");
    assert_json(result, "{exhaustive: true, infinites: [{skills: [jab], loop: [strong, jab]}]}");
    assert_true_combo(replay_finding(result, "infinites.0"), 11);
}

/* The jab lasts 17.14 ticks, so its hits come 17 or 18 ticks apart. */
static void a_loop_need_not_last_a_whole_number_of_ticks(void **state)
{
    (void)state;
    const char *pack = "skills: {jab: {fps: 60, frames: 18, speed: 1.05, timeline: [\n"
                       "  {type: hit, frame: 6, damage: 1, hitstun: 19}]}}\n"
                       "characters: {boxer: {attributes: {hp: 100}, skills: [jab]}}\n";
    const json_t *result = search(pack, "max_length: 3");
    assert_json(result, "{infinites: [{skills: [jab], loop: [jab]}]}");
    assert_true_combo(replay_finding(result, "infinites.0"), 6);
    assert_json(search(pack, "overrides: {/skills/jab/timeline/0/hitstun: 18}"), "{infinites: []}");
}

static void a_loop_that_runs_out_is_no_infinite(void **state)
{
    (void)state;
    static const char *const mends[] = {
        "overrides: {" PLANTED ", " PUSHED "}",
        "overrides: {" PLANTED ", /skills/jab/charges: 20, /skills/jab/cooldown: 60s}",
        "overrides: {" PLANTED
        "}, rules: {hitstun: 'if target.combo_hits > 30 then raw / 2 else raw'}",
    };
    for (size_t i = 0; i < sizeof mends / sizeof *mends; i++)
        assert_json(search(boxer, mends[i]), "{exhaustive: true, infinites: []}");
}

static void a_corner_can_make_an_infinite(void **state)
{
    (void)state;
    const char *request =
        "corner: true, overrides: {" PLANTED ", " PUSHED "}, rules: {corner_pushback: %s}";
    assert_int_equal(
        json_array_size(found_at(search(boxer, text_printf(request, "false")), "infinites")), 1);
    assert_json(search(boxer, text_printf(request, "true")), "{infinites: []}");
}

/* A punish needs the attacker to be more frames behind than its startup. */
static void unsafe_moves_are_listed_with_their_punishes(void **state)
{
    (void)state;
    const json_t *result = search(boxer, "corner: false");
    assert_json(
        found_at(result, "on_block"),
        "[{skill: jab, advantage: -1, punishes: []}, {skill: strong, advantage: -5, punishes: []},"
        " {skill: super, advantage: -7, punishes: [{skill: jab, damage: 10}, {skill: super, "
        "damage: 70}]}]");
    assert_json(events_like(replay_finding(result, "on_block.2.punishes.0"), "{type: hit}"),
                "[{tick: 6, blocked: true}, {tick: 35, actor: opponent, blocked: false}]");
    result = search(
        boxer,
        "opponent: slug, pack: {characters: {slug: {attributes: {hp: 500}, skills: [strong]}}}");
    assert_json(found_at(result, "on_block.2"), "{punishes: []}");

    /* With no blockstun, the answer comes on the tick after the block. */
    result = search(
        boxer,
        "overrides: {/skills/jab/timeline/0/blockstun: 0, /skills/jab/timeline/0/hitstop: 0}");
    assert_json(found_at(result, "on_block.0"),
                "{advantage: -10, punishes: [{skill: jab}, {skill: strong}, {skill: super}]}");
}

/* The figures are those of a standing guard, above. */
static void a_low_is_blocked_and_punished_from_a_crouch(void **state)
{
    (void)state;
    const json_t *result = search(boxer, "rules: {blocks: target.crouching}");
    assert_json(found_at(result, "on_block"),
                "[{skill: jab, advantage: -1, crouching: true}, {skill: strong, advantage: -5},"
                " {skill: super, advantage: -7, punishes: [{skill: jab}, {skill: super}]}]");
    assert_json(events_like(replay_finding(result, "on_block.2.punishes.0"), "{type: hit}"),
                "[{tick: 6, blocked: true}, {tick: 35, actor: opponent, blocked: false}]");
}

static void dashes_rhythm_presses_stuns_and_juggles_are_searched(void **state)
{
    (void)state;
#define FIST "shape: {kind: sphere, radius: 0.5, offset: [0, 1, 1]}"
#define PACK(skills, more)                                                                         \
    "{skills: {" skills "}, characters: {boxer: {attributes: {hp: 900}, skills: [a, b, c]}}" more  \
    "}"
    const char *dash =
        PACK("a: {frames: 5, cooldown: 9s, timeline: [{type: hit, frame: 1, damage: 1, hitstun: "
             "20, " FIST ", pushback: {distance: 3, duration: 2}}]},"
             "b: {frames: 4, timeline: [{type: move, from: 1, to: 4, distance: 3}]},"
             "c: {frames: 30, timeline: [{type: hit, frame: 2, damage: 5, " FIST "}]}",
             "");
    assert_json(found_at(search(dash, "corner: false"), "combos"),
                "[{skills: [a, b, c], damage: 6}]");

    const char *rhythm =
        PACK("a: {frames: 30, markers: {branch: 5, free: 10}, combo: {button: x, early: b, late: "
             "c}, timeline: [{type: hit, frame: 2, damage: 1, hitstun: 12}]},"
             "b: {frames: 30, timeline: [{type: hit, frame: 1, damage: 2}]}, c: {frames: 30, "
             "timeline: [{type: hit, frame: 1, damage: 3}]}",
             "");
    const json_t *result = search(rhythm, "corner: false");
    assert_json(found_at(result, "combos"),
                "[{skills: [a, c], damage: 4}, {skills: [a, b], damage: 3}]");
    assert_true_combo(replay_finding(result, "combos.1"), 2);

    const char *stun =
        PACK("a: {frames: 9, cooldown: 9s, timeline: [{type: hit, frame: 1, damage: 1, effects: "
             "[{type: buff, buff: daze}]}]},"
             "b: {frames: 10, timeline: [{type: hit, frame: 2, damage: 10}]}, c: {frames: 99}",
             ", buffs: {daze: {duration: 30, control: stun}}");
    assert_json(found_at(search(stun, "corner: false"), "combos.0"),
                "{skills: [a, b, b], damage: 21}");
    assert_json(found_at(search(stun, "overrides: {/buffs/daze/duration: null}"), "infinites"),
                "[{skills: [a], loop: []}]");

    const char *chained = "overrides: {/skills/a/cooldown: %d}";
    assert_json(search(stun, text_printf(chained, 30)), "{infinites: []}");
    assert_int_not_equal(
        json_array_size(found_at(search(stun, text_printf(chained, 29)), "infinites")), 0);

    /* The victim is out of reach until it has come down again. */
    const char *juggle = PACK(
        "a: {frames: 10, cooldown: 9s, timeline: [{type: hit, frame: 1, damage: 1, " FIST
        ", reaction: {kind: fly, height: 5, distance: 0}}]},"
        "b: {frames: 90, timeline: [{type: hit, frame: 2, damage: 10, " FIST "}]}, c: {frames: 99}",
        "");
    result = search(juggle, "corner: false");
    assert_json(found_at(result, "combos"), "[{skills: [a, b], damage: 11}]");
    assert_true_combo(replay_finding(result, "combos.0"), 2);
}

/* The warnings of a search in which the boxer has only a taunt with this item. */
static const char *warnings_with(const char *item)
{
    return dumped(found_at(
        search(boxer, text_printf("pack: {skills: {taunt: {frames: 9, timeline: [{frame: 1, %s}]}},"
                                  " characters: {boxer: {attributes: {hp: 1}, resources: {meter: "
                                  "{max: 1}}, skills: [taunt]}}}",
                                  item)),
        "warnings"));
}

static void a_skill_that_is_only_mentioned_is_no_attack_to_land(void **state)
{
    (void)state;
    assert_contains(warnings_with("type: cast, skill: super, when: self.hp > 1"),
                    "never landed super");
    assert_null(strstr(warnings_with("type: cooldown, skill: super"), "never landed"));
}

/* The cut is -10 on hit. Its follow-up is +10, and so would loop if a button started it. */
static const char *swordsman(const char *cut, const char *spin)
{
    return text_printf(
        "skills:\n"
        "  cut: {fps: 60, frames: 30, markers: {branch: 8, free: 12}, %s timeline: [\n"
        "    {type: hit, frame: 11, damage: 1, hitstun: 10}]}\n"
        "  spin: {fps: 60, frames: 12, %s timeline: [\n"
        "    {type: hit, frame: 3, damage: 2, hitstun: 20}]}\n"
        "characters: {boxer: {facing: target, attributes: {hp: 900, move_speed: 0},\n"
        "                     skills: [cut, spin]}}\n",
        cut, spin);
}

#define RHYTHM "combo: {button: a, late: spin},"

/* The longest combo has three skills, and a taunt after it adds no hit. */
static void only_a_combo_with_another_hit_is_cut_short(void **state)
{
    (void)state;
    assert_json(search(boxer, "max_length: 2"), "{cut_short: true}");
    assert_json(search(boxer, "max_length: 3"), "{cut_short: false}");
    const char *dashing =
        "skills:\n"
        "  jab: {frames: 4, cooldown: 9s, timeline: [{type: hit, frame: 1, hitstun: 20}]}\n"
        "  hook: {frames: 4, after: [jab], timeline: [{type: hit, frame: 1, hitstun: 20}]}\n"
        "  dash: {frames: 4, after: [hook]}\n"
        "  kick: {frames: 4, after: [dash], timeline: [{type: hit, frame: 1, hitstun: 1}]}\n"
        "characters: {boxer: {attributes: {hp: 900}, skills: [%s]}}\n";
    assert_json(search(text_printf(dashing, "jab, hook, dash"), "max_length: 2"),
                "{cut_short: false}");
    assert_json(search(text_printf(dashing, "jab, hook, dash, kick"), "max_length: 2"),
                "{cut_short: true}");
}

static void a_follow_up_is_never_cast_directly(void **state)
{
    (void)state;
    for (int keyed = 0; keyed < 2; keyed++) {
        const json_t *result = search(swordsman(keyed ? RHYTHM : "buttons: [a], " RHYTHM, ""), "");
        assert_json(result, "{infinites: [], not_opening: [spin], combos: [{skills: [cut, spin]}], "
                            "warnings: []}");
        assert_true_combo(replay_finding(result, "combos.0"), 2);
        assert_json(events_like(replay_finding(result, "combos.0"), "{type: skill_start}"),
                    keyed ? "[{cause: input}, {cause: combo}]" : "[{button: a}, {cause: combo}]");
    }
    assert_json(search(swordsman("buttons: [a], " RHYTHM, "buttons: [b],"), ""),
                "{infinites: [{loop: [spin]}]}");
    const json_t *result = search(swordsman("buttons: [a],", ""), "");
    assert_json(result, "{infinites: [], combos: []}");
    assert_contains(dumped(found_at(result, "warnings")), "No button leads to spin");
}

/* The spin hits every 12 ticks and stuns for 20, so a charge of more than 18 breaks its loop. */
static void a_charge_takes_its_time(void **state)
{
    (void)state;
    const char *spin = "buttons: [b], motion: '[4]6', charge_time: %d,";
    const json_t *result = search(swordsman("buttons: [a],", text_printf(spin, 11)), "");
    assert_json(result, "{infinites: [{loop: [spin]}]}");
    assert_null(strstr(dumped(found_at(result, "infinites.0.scenario.inputs")), "cast"));
    assert_true_combo(replay_finding(result, "infinites.0"), 6);
    result = search(swordsman("buttons: [a],", text_printf(spin, 19)), "");
    assert_json(result, "{infinites: [], combos: [{skills: [cut, spin]}]}");
    assert_true_combo(replay_finding(result, "combos.0"), 2);
}

static void another_skill_may_take_the_button(void **state)
{
    (void)state;
    assert_json(search(swordsman("buttons: [a],", "buttons: [a],"), ""),
                "{infinites: [], not_opening: [spin]}");
}

/* The victim comes down after more than a second, so only a press after the launcher's end hits. */
static void an_open_combo_is_pressed_after_its_skill(void **state)
{
    (void)state;
    const char *pack =
        "skills:\n"
        "  lift: {frames: 9, cooldown: 9s, buttons: [a], markers: {branch: 2}, combo: {button: a, "
        "late: slam, open_for: %s}, timeline: [{type: hit, frame: 1, damage: 1, " FIST
        ", reaction: {kind: fly, height: 5, distance: 0}}]}\n"
        "  slam: {frames: 90, timeline: [{type: hit, frame: 2, damage: 10, " FIST "}]}\n"
        "characters: {boxer: {attributes: {hp: 900}, skills: [lift]}}\n";
    const json_t *result = search(text_printf(pack, "3s"), "");
    assert_json(result, "{combos: [{skills: [lift, slam], damage: 11}]}");
    assert_true_combo(replay_finding(result, "combos.0"), 2);
    assert_json(search(text_printf(pack, "0"), ""), "{combos: []}");
}

/* The feint reaches nobody, but it is the only way to the spin. */
static void a_miss_may_lead_to_a_follow_up(void **state)
{
    (void)state;
    const char *pack =
        "skills:\n"
        "  jab: {frames: 4, cooldown: 9s, buttons: [a], timeline: [{type: hit, frame: 1, hitstun: "
        "20}]}\n"
        "  feint: {frames: 4, buttons: [b], markers: {branch: 2}, combo: {button: b, late: spin},\n"
        "    timeline: [{type: hit, frame: 1, shape: {kind: sphere, radius: 0.1, offset: [0, 9, "
        "0]}}]}\n"
        "  spin: {frames: 4, timeline: [{type: hit, frame: 1, damage: 2, hitstun: 20}]}\n"
        "characters: {boxer: {attributes: {hp: 900}, skills: [jab, feint]}}\n";
    assert_json(search(pack, ""), "{infinites: [{skills: [jab, feint], loop: [spin, feint]}]}");
}

static void only_what_breaks_the_opponents_armor_combos(void **state)
{
    (void)state;
    const char *pack = swordsman("buttons: [a], " RHYTHM, "");
    const char *request = "overrides: {/characters/boxer/attributes/super_armor: 2, "
                          "/skills/cut/timeline/0/armor_break: %d}";
    assert_json(search(pack, text_printf(request, 1)), "{opponent_armor: 2, combos: []}");
    assert_json(search(pack, text_printf(request, 2)), "{combos: [{skills: [cut, spin]}]}");
}

/* The replay must start just those skills, and land at least those hits. */
static const char *replays_alike(const json_t *result, const json_t *combo)
{
    const json_t *replay = replay_of(kept(json_pack(
        "{sO sO}", "scenario", found_at(combo, "scenario"), "pack", found_at(result, "pack"))));
    size_t started = 0;
    const json_t *skills = found_at(combo, "skills");
    FOR_EACH_ITEM (i, event, events_like(replay, "{type: skill_start, actor: attacker}")) {
        if (strcmp(text_at(event, "cause"), "effect") == 0)
            continue;
        if (!json_equal(found_at(event, "skill"), json_array_get(skills, started++)))
            return text_printf("%s starts %s", dumped(skills), dumped(event));
    }
    const size_t hits = json_array_size(events_like(replay, "{type: hit, target: opponent}"));
    return started == json_array_size(skills) && (double)hits >= number_at(combo, "hits")
               ? NULL
               : text_printf("%s starts %zu skills, and hits %zu times", dumped(skills), started,
                             hits);
}

static const char *every_combo_replays(const json_t *document)
{
    const Library library = library_of(document);
    FOR_EACH_MEMBER (id, character, json_object_get(document, "characters")) {
        Problems problems = {0};
        json_auto_t *plan = study_plan(
            flow(text_printf("{kind: combos, character: '%s', max_length: 3, max_tries: 60}", id)),
            &library, &problems);
        problems_free(&problems);
        const json_t *result = plan ? result_of_plan(plan) : NULL;
        FOR_EACH_ITEM (i, combo, json_object_get(result, "combos"))
            if (replays_alike(result, combo))
                return replays_alike(result, combo);
    }
    return NULL;
}

static void the_combos_of_random_packs_replay(void **state)
{
    (void)state;
    random_pack_check(every_combo_replays, "", 10);
}

/* Its scenarios' rules let a low pass under a guard and scale each hit, and it has every kind of
 * motion. */
static void the_fighters_combos_replay_by_stick_and_buttons(void **state)
{
    (void)state;
    const char *pack = file_read("examples/fighter/pack.yaml", NULL);
    for (int i = 0; i < 2; i++) {
        const json_t *result =
            result_of(pack, text_printf("{kind: combos, character: %s}", i ? "wren" : "moraine"));
        assert_int_equal(count_at(result, "combos"), 10);
        FOR_EACH_ITEM (k, combo, found_at(result, "combos")) {
            const json_t *replay = replay_finding(result, text_printf("combos.%zu", k));
            assert_null(strstr(dumped(found_at(combo, "scenario.inputs")), "cast"));
            assert_null(replays_alike(result, combo));
            assert_true_combo(replay, (size_t)number_at(combo, "hits"));
            assert_true(number_at(replay, "result.actors.opponent.damage_taken") ==
                        number_at(combo, "damage"));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skill_that_is_only_mentioned_is_no_attack_to_land),
        cmocka_unit_test(the_best_true_combos_replay),
        cmocka_unit_test(a_replay_heals_only_where_the_combo_would_otherwise_end_early),
        cmocka_unit_test(the_rules_are_those_of_the_characters_scenarios),
        cmocka_unit_test(one_more_frame_of_hitstun_is_an_infinite),
        cmocka_unit_test(a_loop_need_not_last_a_whole_number_of_ticks),
        cmocka_unit_test(a_loop_that_runs_out_is_no_infinite),
        cmocka_unit_test(a_corner_can_make_an_infinite),
        cmocka_unit_test(unsafe_moves_are_listed_with_their_punishes),
        cmocka_unit_test(a_low_is_blocked_and_punished_from_a_crouch),
        cmocka_unit_test(dashes_rhythm_presses_stuns_and_juggles_are_searched),
        cmocka_unit_test(only_a_combo_with_another_hit_is_cut_short),
        cmocka_unit_test(a_follow_up_is_never_cast_directly),
        cmocka_unit_test(a_charge_takes_its_time),
        cmocka_unit_test(another_skill_may_take_the_button),
        cmocka_unit_test(an_open_combo_is_pressed_after_its_skill),
        cmocka_unit_test(a_miss_may_lead_to_a_follow_up),
        cmocka_unit_test(only_what_breaks_the_opponents_armor_combos),
        cmocka_unit_test(the_combos_of_random_packs_replay),
        cmocka_unit_test(the_fighters_combos_replay_by_stick_and_buttons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
