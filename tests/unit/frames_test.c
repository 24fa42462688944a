#include "api/frames/frames.h"
#include "tests/unit/studying.h"

#define PHASES "startup: 6, active: 3, recovery: 12"
#define BLOW "damage: 40, hitstun: 16, blockstun: 10"
#define NEAR "shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}"
#define WINDOW "type: hit, from: 7, to: 9, "
#define SLASH PHASES ", timeline: [{" WINDOW BLOW ", " NEAR "}]"

/* Advantage is stun - (active + recovery). */
#define USUAL                                                                                      \
    "startup: 6, active: 3, recovery: 12, total: 21, first_active: 7, on_hit: 1, on_block: -5, "   \
    "damage: 40, hits: 1"

static const Field fields[] = {{INCLUDE(frames_request_record)}, {INCLUDE(frames_preview_record)}};
static const Record record = {.noun = "the request", FIELDS(fields)};

typedef json_t *Function(const FramesRequest *, const Library *, Problems *);

static json_t *call(Function *function, const char *pack, const char *request)
{
    const Library library = library_of(flow(pack));
    Problems problems = {0};
    FramesRequest asked = {0};
    Region region = {0};
    json_t *answer = fields_read(&record, flow(request), &asked, &region, NULL, &problems)
                         ? function(&asked, &library, &problems)
                         : NULL;
    region_free(&region);
    if (!answer)
        answer = problems_json(&problems, SEVERITY_ERROR);
    problems_free(&problems);
    return kept(answer);
}

static json_t *measure_with(const char *skill, const char *more)
{
    return call(frames_measure,
                text_printf("{skills: {s: {%s}, other: {frames: 1}}, %s}", skill, more),
                "{skill: s}");
}

static json_t *measure(const char *skill)
{
    return measure_with(skill, "format: 1");
}

static void a_plain_hit_at_any_rate(void **state)
{
    (void)state;
    static const char *const rates[] = {"30", "60", "24", "1", "144", "29.97"};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        assert_json(measure(text_printf(SLASH ", fps: %s", rates[i])),
                    "{" USUAL ", character: null}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW ", hitstop: 8, " NEAR "}]"),
                "{" USUAL "}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW "}]"), "{" USUAL "}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW "damage: 1, hitstop: 4, " NEAR "}]"),
                "{on_hit: -15, on_block: -15}");
}

static void the_timeline_decides_and_not_the_phases(void **state)
{
    (void)state;
    assert_json(measure(PHASES ", timeline: [{type: hit, from: 9, to: 11, " BLOW ", " NEAR "}]"),
                "{startup: 8, active: 3, recovery: 10, on_hit: 3}");
    assert_json(measure("frames: 21, timeline: [{" WINDOW BLOW ", " NEAR "}]"), "{" USUAL "}");
    assert_json(measure(SLASH ", speed: 2"),
                "{startup: 3, active: 1.5, recovery: 6, total: 10.5, on_hit: 8.5}");
    assert_json(
        measure(PHASES ", timeline: [{" WINDOW BLOW ", " NEAR "}, {type: hold, frame: 3, max: 5}]"),
        "{startup: 11, total: 26, on_hit: 1}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW ", " NEAR
                               "}, {type: hit, frame: 2, when: self.airborne, " NEAR "}]"),
                "{" USUAL "}");
}

static void nothing_keeps_the_skill_from_starting(void **state)
{
    (void)state;
    assert_json(measure(SLASH ", cost: {mana: 50, hp: 5000}, when: 'distance > 30 and self.rage > "
                              "3', after: [other], range: 0.1"),
                "{" USUAL "}");
    assert_json(measure(SLASH ", select: {from: allies}"), "{" USUAL "}");
}

static void the_dummy_stands_where_the_hitbox_is(void **state)
{
    (void)state;
    static const char *const shapes[] = {
        "kind: sphere, radius: 0.3, offset: [0, 1, 45]",
        "kind: box, size: [1, 1, 1], offset: [-6, 1, 2]",
        "kind: sphere, radius: 0.3, offset: [0, 1, -3]",
        "kind: sphere, radius: 0.3, offset: [0, 7, 0]",
        "kind: ring, inner: 8, radius: 9, height: 2",
        "kind: ring, inner: '38 + self.hp / 500', radius: 41, height: 2",
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        assert_json(
            measure(text_printf(PHASES ", timeline: [{" WINDOW BLOW ", shape: {%s}}]", shapes[i])),
            "{" USUAL "}");
    assert_json(measure(PHASES
                        ", timeline: [{" WINDOW BLOW ", " NEAR
                        "}, {type: move, from: 1, to: 5, distance: 9, through_bodies: true}]"),
                "{" USUAL "}");
}

static void projectiles_and_areas(void **state)
{
    (void)state;
    /* It first moves on the tick after it spawns. */
    assert_json(measure(PHASES ", fps: 60, timeline: [{type: projectile, frame: 7, offset: [0, 1, "
                               "0.5], projectile: {speed: 30, hit: {" BLOW "}}}]"),
                "{startup: 6, active: 3, recovery: 12, on_hit: 2, on_block: -4, damage: 40}");
    assert_json(measure(PHASES
                        ", timeline: [{type: projectile, frame: 7, projectile: {path: parabola, "
                        "height: 30, range: 40, speed: 20, hit: {" BLOW "}}, offset: [0, 1, 2]}]"),
                "{startup: 6, damage: 40, hits: 1}");
    assert_json(measure(PHASES ", timeline: [{type: area, frame: 7, offset: [3, 0, 8], area: "
                               "{shape: {kind: sphere, radius: 1}, hit: {" BLOW "}}}]"),
                "{" USUAL "}");
    assert_json(measure(PHASES ", aimed: true, range: 9, timeline: [{type: area, frame: 7, at: "
                               "aim, area: {shape: {kind: sphere, radius: 1}, hit: {" BLOW "}}}]"),
                "{" USUAL "}");
}

static void several_hits_count_from_the_first_to_the_last(void **state)
{
    (void)state;
    assert_json(
        measure("frames: 30, timeline: [{" WINDOW BLOW ", hitstop: 2, " NEAR
                "}, {type: hit, from: 12, to: 14, " BLOW ", " NEAR "}]"),
        "{startup: 6, active: 8, recovery: 16, on_hit: -3, on_block: -9, damage: 80, hits: 2}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW ", " NEAR
                               "}, {type: loop, from: 7, to: 9, times: 3}]"),
                "{active: 9, total: 27, on_hit: 1, damage: 120, hits: 3}");
}

static void a_throw_is_active_while_it_reaches_out(void **state)
{
    (void)state;
    assert_json(measure("frames: 30, timeline: [{" WINDOW NEAR
                        ", unblockable: true, effects: [{type: grab}]},"
                        " {type: damage, frame: 20, amount: 90}]"),
                "{startup: 6, active: 3, damage: 90, on_hit: 0}");
}

static void what_cannot_be_measured_is_null_with_a_reason(void **state)
{
    (void)state;
    assert_json(measure("frames: 10"), "{startup: null, total: 10, on_hit: null, damage: null, "
                                       "hits: 0, notes: {on_hit: it has no hit}}");
    assert_json(measure(PHASES), "{startup: 6, active: 3, recovery: 12, on_block: null}");
    assert_json(
        measure(PHASES ", timeline: [{" WINDOW BLOW ", unblockable: true}]"),
        "{on_hit: 1, on_block: null, notes: {on_block: a standing guard does not block it}}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW ", targets: allies, " NEAR "}]"),
                "{startup: 6, on_hit: null, damage: null}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW
                               "}, {type: loop, from: 15, to: 16, while: 'self.hp > 0'}]"),
                "{startup: 6, total: null, on_hit: null, damage: 40, notes: {total: it does not "
                "end by itself}}");
    assert_json(measure_with(PHASES
                             ", timeline: [{type: buff, frame: 7, who: target, buff: stone}]",
                             "buffs: {stone: {control: stun}}"),
                "{startup: 6, on_hit: null, notes: {on_hit: the dummy is never free again}}");
}

static void damage_is_that_of_a_typical_cast(void **state)
{
    (void)state;
    assert_json(measure(PHASES ", timeline: [{" WINDOW BLOW ", crit: {chance: 0.3}}]"),
                "{damage: 40}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW "damage: 50000, hitstun: 16}]"),
                "{damage: 50000, on_hit: 1}");
    assert_json(measure(PHASES ", timeline: [{" WINDOW "damage: 'target.max_hp * 0.1'}]"),
                "{damage: 100}");
    assert_json(measure_with(PHASES ", timeline: [{" WINDOW BLOW
                                    ", effects: [{type: buff, buff: burn}]}]",
                             "buffs: {burn: {period: 1, damage: 1}}"),
                "{" USUAL "}");
}

static void luck_gives_the_damage_a_range(void **state)
{
    (void)state;
    assert_json(
        measure(PHASES ", timeline: [{" WINDOW BLOW ", crit: {chance: 0.3, multiplier: 3}}]"),
        "{damage: 40, damage_range: [40, 120]}");
    assert_null(json_object_get(measure(SLASH), "damage_range"));
}

static json_t *measure_at(const char *skill, const char *distance)
{
    return call(frames_measure, text_printf("{skills: {s: {%s}}}", skill),
                text_printf("{skill: s, distance: %s}", distance));
}

static void the_dummy_stands_at_the_distance_that_is_asked_for(void **state)
{
    (void)state;
    /* It flies half a metre a frame, from 0.5 m. A body at 0.9 m is hit on its first step, and one
     * at 5.9 m, which begins at 5.5 m, on its tenth. */
    const char *shot =
        PHASES ", fps: 60, timeline: [{type: projectile, frame: 7, offset: [0, 1, "
               "0.5], projectile: {speed: 30, hit: {damage: 5000, hitstun: 16, blockstun: 10}}}]";
    assert_json(measure_at(shot, "0.9"), "{distance: 0.9, on_hit: 2, on_block: -4}");
    assert_json(measure_at(shot, "5.9"), "{distance: 5.9, on_hit: 11, on_block: 5, damage: 5000}");
    assert_json(measure_at(SLASH, "5"),
                "{startup: 6, distance: 5, hits: 0, on_hit: null, damage: null,"
                " notes: {on_hit: it does not reach the dummy at that distance}}");
    assert_json(measure_at(PHASES ", timeline: [{" WINDOW "damage: self.attack, " NEAR "}]", "5"),
                "{assumed: {attack: 0}}");
    assert_json(measure_at(SLASH, "far"), "[{pointer: /distance}]");
}

static void the_owner_gives_the_attributes(void **state)
{
    (void)state;
    const char *skill =
        PHASES ", timeline: [{" WINDOW "damage: '20 + self.attack / 2 - target.armor', " NEAR "}]";
    assert_json(measure(skill), "{damage: 20, character: null, assumed: {attack: 0, armor: 0}}");
    assert_json(measure(SLASH ", speed: self.haste"), "{" USUAL ", assumed: {haste: 1}}");
    assert_json(measure_with(skill, "characters: {z: {attributes: {hp: 1, attack: 2}, skills: [s]},"
                                    " k: {attributes: {hp: 1, attack: 40}, skills: [missing, "
                                    "other, s], policy: [{cast: other}]}}"),
                "{damage: 40, character: k}");
    assert_json(call(frames_measure, "{skills: {s: {" SLASH "}}}",
                     "{skill: s, overrides: {/skills/s/cost: {mana: 5}}}"),
                "{" USUAL "}");
    const char *linked =
        text_printf("{skills: {s: {%s}, first: {frames: 5, timeline: [{type: link, from: 1, to: 5, "
                    "skill: s}]}},"
                    " characters: {k: {attributes: {hp: 1, attack: 60}, skills: [first]}}}",
                    skill);
    assert_json(call(frames_measure, linked, "{skill: s}"), "{damage: 50, character: k}");
    assert_json(call(frames_measure, linked, "{skill: s, character: null}"), "{damage: 20}");
    const char *mentioned =
        text_printf("{skills: {s: {%s}, first: {frames: 5, after: [s], timeline: [{type: cooldown, "
                    "frame: 1, skill: s}]}},"
                    " characters: {k: {attributes: {hp: 1, attack: 60}, skills: [first]}}}",
                    skill);
    assert_json(call(frames_measure, mentioned, "{skill: s}"), "{character: null}");
}

static void unsaved_definitions_are_measured_and_their_faults_placed(void **state)
{
    (void)state;
    const char *pack = "{skills: {s: {frames: 1}}}";
    assert_json(call(frames_measure, pack, "{skill: s, pack: {skills: {s: {" SLASH "}}}}"),
                "{" USUAL "}");
    assert_json(call(frames_measure, pack, "{skill: s, overrides: {/skills/s/frames: 4}}"),
                "{total: 4}");
    assert_json(
        call(frames_measure, pack, "{skill: s, pack: {skills: {s: {frames: 1, when: '1 +'}}}}"),
        "[{pointer: /pack/skills/s/when}]");
    assert_json(call(frames_measure, pack, "{skill: t}"), "[{pointer: /skill}]");
    assert_json(call(frames_measure, pack, "{skill: s, character: nobody}"),
                "[{pointer: /character}]");
    assert_json(call(frames_scenario, pack, "{skill: s, dummy: dance, distance: -1}"),
                "[{pointer: /distance}, {pointer: /dummy}]");
}

static json_t *preview(const char *more)
{
    return replay_of(call(frames_scenario,
                          "{skills: {s: {" SLASH ", cost: {mana: 9}, speed: self.haste}},"
                          " characters: {k: {attributes: {hp: 99, haste: 1}, resources: {mana: "
                          "{max: 1}}, skills: [s]}}}",
                          text_printf("{skill: s, %s}", more)));
}

static void a_preview_has_a_dummy_that_stands_guards_or_fights_back(void **state)
{
    (void)state;
    assert_json(events_like(preview("dummy: stand"), "{type: hit}"),
                "[{tick: 12, target: dummy, blocked: false}]");
    assert_json(events_like(preview("dummy: stand"), "{type: stun_end}"), "[{tick: 44}]");
    assert_json(events_like(preview("dummy: guard"), "{type: hit}"), "[{tick: 12, blocked: true}]");
    assert_json(events_like(preview("distance: 5"), "{type: hit}"), "[]");
    assert_json(found_at(events_like(preview("dummy: fight"), "{type: hit}"), "1"),
                "{tick: 56, actor: dummy, target: attacker}");
}

/* The hit of frame 7 stuns for 16 frames, so the dummy acts on frame 23, and blocks for 10. */
static void advantage_counts_to_free(void **state)
{
    (void)state;
    assert_json(
        measure(SLASH ", markers: {bs: 15}"),
        "{free: 15, on_hit: 8, on_block: 2, on_hit_at_end: 1, on_block_at_end: -5, total: 21}");
    assert_json(measure(PHASES ", markers: {free: 15}, timeline: [{" WINDOW BLOW ", hitstop: 5}]"),
                "{free: 15, on_hit: 8}");
    assert_json(measure(SLASH ", markers: {free: 15}, speed: 2"), "{free: 8, on_hit: 12}");
    assert_null(json_object_get(measure(SLASH), "free"));
    /* To act on frame 3 would be to give up the blow. The attacker can act a tick after it. */
    assert_json(measure(SLASH ", markers: {free: 3}"), "{free: 7.5, on_hit: 15.5}");
    /* A shot needs its caster no longer: it leaves on frame 7, and flies its 4.95 m within 10
     * frames. */
    assert_json(
        call(frames_measure,
             "{skills: {s: {frames: 40, markers: {free: 9}, timeline: [{type: projectile, frame: 7,"
             " offset: [0, 1, 0], projectile: {speed: 15, radius: 0.1, hit: {hitstun: 4}}}]}}}",
             "{skill: s, distance: 5.45}"),
        "{free: 9, on_hit: 12}");
    /* The fault's own figures: the attacker walks from frame 15, and the dummy from frame 20. */
    assert_json(measure("startup: 5, active: 2, recovery: 17, markers: {bs: 15},"
                        "timeline: [{type: hit, from: 6, to: 7, damage: 60, hitstun: 14}]"),
                "{on_hit: 5, on_hit_at_end: -5}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advantage_counts_to_free),
        cmocka_unit_test(a_plain_hit_at_any_rate),
        cmocka_unit_test(the_timeline_decides_and_not_the_phases),
        cmocka_unit_test(nothing_keeps_the_skill_from_starting),
        cmocka_unit_test(the_dummy_stands_where_the_hitbox_is),
        cmocka_unit_test(projectiles_and_areas),
        cmocka_unit_test(several_hits_count_from_the_first_to_the_last),
        cmocka_unit_test(a_throw_is_active_while_it_reaches_out),
        cmocka_unit_test(what_cannot_be_measured_is_null_with_a_reason),
        cmocka_unit_test(damage_is_that_of_a_typical_cast),
        cmocka_unit_test(luck_gives_the_damage_a_range),
        cmocka_unit_test(the_dummy_stands_at_the_distance_that_is_asked_for),
        cmocka_unit_test(the_owner_gives_the_attributes),
        cmocka_unit_test(unsaved_definitions_are_measured_and_their_faults_placed),
        cmocka_unit_test(a_preview_has_a_dummy_that_stands_guards_or_fights_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
