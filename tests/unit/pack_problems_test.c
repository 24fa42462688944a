/* Each mistake gives exactly one problem, at its place. */
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

typedef struct Mistake {
    const char *text;
    const char *pointer; /* After the table's own, and with the column within an expression. */
    const char *part;
} Mistake;

static const char *checked(const char *text, const Library *library)
{
    Problems problems = {0};
    const bool sound = pack_check(yaml(text), library, &problems);
    assert_int_equal(sound, problems.errors == 0);
    return problems_listed(&problems);
}

static bool is_only(const char *listed, const char *start, const char *part)
{
    return strncmp(listed, start, strlen(start)) == 0 && strstr(listed, part) &&
           strchr(listed, '\n')[1] == '\0';
}

static void check_table(const char *before, const char *after, const char *start,
                        const Mistake *mistakes, size_t count)
{
    int wrong = 0;
    for (const Mistake *mistake = mistakes; mistake < mistakes + count; mistake++) {
        const char *listed = checked(text_printf("%s%s%s", before, mistake->text, after), NULL);
        if (is_only(listed, text_printf("%s%s ", start, mistake->pointer), mistake->part))
            continue;
        print_error("%s\n  wanted %s%s %s\n  got %s\n", mistake->text, start, mistake->pointer,
                    mistake->part, listed);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

#define CHECK(before, after, start, table)                                                         \
    check_table(before, after, start, table, sizeof(table) / sizeof *(table))

static void test_packs(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"[]", "", "must be an object"},
        {"skils: {}", "/skils", "did you mean \"skills\"?"},
        {"format: 2", "/format", "later release"},
        {"buffs: []", "/buffs", "maps ids"},
        {"buffs: {a/b: {}}", "/buffs/a~1b", "cannot hold \"/\""},
        {"buffs: {'..': {}}", "/buffs/..", "cannot be"},
        {"buffs: {b: 3}", "/buffs/b", "must be an object"},
        {"buffs: {b: {damage: 1}}", "/buffs/b/damage", "needs \"period\""},
        {"buffs: {b: {period: 0, heal: 1}}", "/buffs/b/period", "above 0"},
        {"buffs: {b: {control: [stun, roots]}}", "/buffs/b/control/1", "did you mean \"root\"?"},
        {"buffs: {b: {modifiers: [{attribute: hp, add: 1, set: 2}]}}", "/buffs/b/modifiers/0",
         "only one of"},
        {"buffs: {b: {triggers: [{on: pulse, do: []}]}}", "/buffs/b/triggers/0/on", "\"period\""},
        {"buffs: {b: {absorb: raw}}", "/buffs/b/absorb:1", "only in rules"},
        {"projectiles: {p: {speed: 1, height: 2}}", "/projectiles/p/height",
         "no effect where \"path\" is \"line\""},
        {"projectiles: {p: {speed: 1, path: parabola, height: 2}}", "/projectiles/p", "\"range\""},
        {"projectiles: {p: {speed: travelled}}", "/projectiles/p/speed:1", "hit and triggers"},
        {"projectiles: {p: {speed: 1, hit: {shape: {}}}}", "/projectiles/p/hit/shape", "no field"},
        {"areas: {a: {shape: {kind: sphere, radius: 1, inner: 1}}}", "/areas/a/shape/inner",
         "no effect where \"kind\" is \"sphere\""},
        {"areas: {a: {shape: {kind: ring, radius: 1, inner: 2}}}", "/areas/a/shape/inner",
         "at most"},
        {"areas: {a: {shape: {kind: sphere, raduis: 1}}}", "/areas/a/shape/raduis", "\"radius\"?"},
        {"areas: {a: {shape: {kind: cube, size: [1, 1, 1]}}}", "/areas/a/shape/kind", "\"box\""},
        {"areas: {a: {shape: {kind: box, size: [1, 1]}}}", "/areas/a/shape/size", "three sizes"},
        {"areas: {a: {shape: {kind: sphere, radius: 1}, hit_on: period, hit: {}}}",
         "/areas/a/hit_on", "needs one"},
        {"clips: {c: {frames: 2, root: [[0, 0, 0]]}}", "/clips/c/root", "needs 3 values"},
        {"clips: {c: {frames: 2, events: [{frame: 3, name: x}]}}", "/clips/c/events/0/frame",
         "beyond"},
        {"arenas: {a: {solids: [{kind: box, min: [0, 0, 0], max: [1, 0, 1]}]}}",
         "/arenas/a/solids/0/max", "the y of"},
        {"arenas: {a: {solids: [{kind: heightfield, min: [0, 0, 0], max: [1, 1, 1],"
         " heights: [[0, 1], [0, 2]]}]}}",
         "/arenas/a/solids/0/heights/1/1", "must lie between"},
        {"arenas: {a: {objects: [{id: o, character: {attributes: {hp: 1}}}]}}",
         "/arenas/a/objects/0/character", "\"object\""},
        {"rules: {r: {input_buffer: self.hp}}", "/rules/r/input_buffer:1", "constant"},
        {"rules: {r: {input_buffer: 1 / 0}}", "/rules/r/input_buffer", "divides by zero"},
    };
    CHECK("", "", "error ", mistakes);
}

static void test_skills(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"", "", "at least one frame"},
        {"frames: 5, cooldwon: 1", "/cooldwon", "did you mean \"cooldown\"?"},
        {"startup: 1.5", "/startup", "whole number"},
        {"startup: '3', active: 1", "/startup", "not the text \"3\"; remove the quotes"},
        {"frames: 5, fps: 0", "/fps", "at least 0.001"},
        {"frames: 5, startup: 6", "/frames", "add up to 6"},
        {"active: 1, phases: [{name: a, frames: 2}]", "/active", "beside \"phases\""},
        {"phases: [{name: a}]", "/phases/0", "\"frames\""},
        {"frames: 5, cooldown: -1", "/cooldown", "at least 0"},
        {"frames: 5, cooldown: 2 sec", "/cooldown:3", "expected an operator"},
        {"frames: 5, buttons: x", "/buttons", "a list"},
        {"frames: 5, buttons: [1]", "/buttons/0", "put it in quotes"},
        {"frames: 5, buttons: [x], motion: '2[36'", "/motion", "keypad"},
        {"frames: 5, motion: 236", "/motion", "\"buttons\""},
        {"frames: 5, markers: {hit: 6}, timeline: [{type: hit, frame: hit}]", "/markers/hit",
         "beyond the last frame, 5"},
        {"frames: 5, markers: {hj: 1, commit: 2}", "/markers/hj", "given twice"},
        {"frames: 5, markers: {commit: 4, free: 2}", "/markers", "cannot come after"},
        {"frames: 5, combo: {button: x, early: s}", "/combo", "\"branch\""},
        {"frames: 5, drive: action", "/drive", "needs a \"clip\""},
        {"frames: 5, drive: action, clip: {frames: 4}", "/frames", "as long as its clip"},
        {"fps: 60, drive: action, clip: {frames: 4, fps: 24}", "/fps", "its fps"},
        {"frames: 5, select: {count: 2}", "/select/count", "no field"},
        {"frames: 5, after: [{frames: 1}]", "/after/0", "the id of"},
        {"frames: 5, when: self.state == 'jumpp'", "/when:15", "did you mean \"jump\"?"},
    };
    CHECK("skills: {s: {", "}}", "error /skills/s", mistakes);
}

static void test_timelines(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"{frame: 1}", "0", "needs \"type\""},
        {"{type: hti, frame: 1, damage: 2}", "0/type", "did you mean \"hit\"?"},
        {"{type: hit}", "0", "needs \"from\", \"frame\" or \"during\""},
        {"{type: hit, from: 1}", "0/from", "needs \"to\""},
        {"{type: hit, from: 9, to: 11}", "0/to", "beyond the last frame, 10"},
        {"{type: hit, frame: 0}", "0/frame", "the first is frame 1"},
        {"{type: hit, frame: fre}", "0/frame", "did you mean \"free\"?"},
        {"{type: hit, frame: 1, dmg: 2}", "0/dmg", "did you mean \"damage\"?"},
        {"{type: hit, from: 1, to: 2, who: self}", "0/from", "one \"frame\""},
        {"{type: hit, frame: 1, crit: {chance: 20}}", "0/crit/chance", "at most 1"},
        {"{type: hit, frame: 1, reaction: {distance: 1}}", "0/reaction", "\"duration\""},
        {"{type: hit, frame: 1, reaction: {duration: 1, rebound: 1}}", "0/reaction/rebound",
         "\"shock\""},
        {"{type: hit, frame: 1, effects: [{type: loop}]}", "0/effects/0/type", "must be"},
        {"{type: sound, frame: 1, name: x, hitstun: 2}", "0/hitstun", "no effect"},
        {"{type: heal, frame: 1, amount: event.amount}", "0/amount:1", "triggers"},
        {"{type: heal, frame: 1, amount: source.hp}", "0/amount:1", "buffs"},
        {"{type: resource, frame: 1, resource: hp, amount: 1}", "0/resource", "\"heal\""},
        {"{type: remove_buff, frame: 1}", "0", "needs \"buff\" or \"tags\""},
        {"{type: grab, frame: 1, break_button: x}", "0/break_button", "\"break_window\""},
        {"{type: loop, from: 5, to: 3, times: 2}", "0/to", "before it starts"},
        {"{type: loop, from: 1, to: 3}", "0", "\"times\", \"duration\" or \"while\""},
        {"{type: loop, from: 1, to: 3, times: 2}, {type: loop, from: 3, to: 4, times: 2}", "1",
         "overlap"},
        {"{type: hold, frame: 2, while: true}", "0", "can never end"},
        {"{type: hold, frame: 2, fall: {forward: 1}}", "0", "can never end"},
        {"{type: move, from: 1, to: 2, mode: instant, distance: 1}", "0/to", "one \"frame\""},
        {"{type: move, frame: 1, distance: 1, overshoot: 1}", "0/overshoot", "\"continuous\""},
        {"{type: move, frame: 1, mode: compensatory}", "0/mode", "\"root\""},
        {"{type: heal, frame: 1, amount: 1, as_source: true}", "0/as_source", "outside a buff"},
        {"{type: dismiss, frame: 1, projectile: {speed: 1}}", "0/projectile", "needs the id"},
        {"{type: teleport, frame: 1}", "0", "needs \"at\""},
        {"{type: trigger, frame: 1, on: start, do: []}", "0/on", "never happens to a window"},
        {"{type: hurtbox, frame: 1, shape: {kind: sphere, radius: self.hp}}", "0/shape/radius:1",
         "constant"},
    };
    CHECK("skills: {s: {frames: 10, markers: {free: 9}, timeline: [", "]}}",
          "error /skills/s/timeline/", mistakes);
}

static void test_characters(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"attributes: {attack: 1}", "/attributes", "\"hp\""},
        {"attributes: {hp: 0}", "/attributes/hp", "above 0"},
        {"attributes: {hp: 1, a: self.b, b: self.a}", "/attributes/a", "from itself"},
        {"attributes: {hp: 1, airborne: 1}", "/attributes/airborne", "another name"},
        {"attributes: {hp: distance}", "/attributes/hp:1", "only attributes"},
        {"attributes: {hp: 1, mana: 1}, resources: {mana: {max: 1}}", "/resources/mana", "either"},
        {"attributes: {hp: self.mana}, resources: {mana: {max: 1}}", "/attributes/hp:6",
         "resource"},
        {"attributes: {hp: 1}, clips: {rum: {frames: 1}}", "/clips/rum", "did you mean \"run\"?"},
        {"attributes: {hp: 1}, triggers: [{on: touch, do: []}]", "/triggers/0/on", "\"object\""},
        {"attributes: {hp: 1}, policy: [{guard: true, move: facing}]", "/policy/0", "only one of"},
        {"attributes: {hp: 1}, reaction_time: 60s", "/reaction_time", "at most 2000 ticks"},
    };
    CHECK("characters: {c: {", "}}", "error /characters/c", mistakes);
}

static void test_scenarios(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {", {id: anna, character: c}]", "/actors/1/id", "two actors"},
        {", {character: c}], inputs: [{tick: 0, actor: b, guard: true}]", "/actors/1", "\"id\""},
        {", {id: b, character: c, position: [0, 1]}]", "/actors/1/position", "three numbers"},
        {"], seed: 9007199254740992", "/seed", "9007199254740991"},
        {"], tick_rate: 0", "/tick_rate", "at least 1"},
        {"], duration: 100000s", "/duration", "at most 5184000 ticks"},
        {"], inputs: [{tick: 0, actor: ana, guard: true}]", "/inputs/0/actor", "\"anna\"?"},
        {"], inputs: [{tick: 0, actor: anna, stick: [1, 0, 0]}]", "/inputs/0/stick", "[x, z]"},
        {"], arena: {objects: [{id: anna, character: {attributes: {hp: 1}, object: {}}}]}",
         "/actors/0/id", "object of the arena"},
    };
    CHECK("characters: {c: {attributes: {hp: 1}}}\n"
          "scenarios: {s: {actors: [{id: anna, character: c}",
          "}}", "error /scenarios/s", mistakes);
}

#define HERO "\ncharacters: {c: {attributes: {hp: 10, attack: 1}, skills: [s], "
#define SKILL "skills: {t: {frames: 1, buttons: [x], tags: [magic]}, s: {frames: 1, "
#define ACTOR "}}\nscenarios: {d: {actors: [{id: a, character: c}], "

static void test_bones(void **state)
{
    (void)state;
#define ON(bone) "shape: {kind: sphere, radius: 1, bone: " bone "}"
    static const Mistake mistakes[] = {
        {"skills: {s: {frames: 4, clip: cut, timeline: [{type: hit, frame: 1, " ON("tail") "}]}}",
         "/skills/s/timeline/0/shape/bone",
         "the clip \"cut\" has no bone \"tail\"; it has \"hand\". Bake it with `spar import "
         "MODEL --bone 'tail'`"},
        {"skills: {s: {frames: 4, clip: cut, timeline: [{type: sound, frame: 1, name: n, bone: "
         "hnad}]}}",
         "/skills/s/timeline/0/bone", "did you mean \"hand\"?"},
        {"skills: {s: {frames: 4, clip: bare, timeline: [{type: hurtbox, frame: 1, " ON(
             "hand") "}]}}",
         "/skills/s/timeline/0/shape/bone", "\"bare\" has no bone \"hand\"; it has none"},
        {"skills: {s: {phases: [{name: a, frames: 2, clip: cut}, {name: b, frames: 2}], timeline: "
         "[{type: hit, from: 1, to: 4, " ON("hand") "}]}}",
         "/skills/s/timeline/0/shape/bone",
         "\"hand\" needs a clip that has it, but the skill plays no \"clip\" on frame 3"},
        {"characters: {c: {attributes: {hp: 1}, hurtboxes: [{" ON("hand") "}]}}",
         "/characters/c/hurtboxes/0/shape/bone", "the bone \"hand\" needs the character's"},
        {"characters: {c: {attributes: {hp: 1}, clips: {idle: cut, flinch: bare}, hurtboxes: [{" ON(
             "hand") "}]}}",
         "/characters/c/hurtboxes/0/shape/bone", "\"bare\" for `flinch` has no bone \"hand\""},
        {"skills: {s: {frames: 4, clip: bare}}\n"
         "characters: {c: {attributes: {hp: 1}, skills: [s], clips: {idle: cut}, hurtboxes: [{" ON(
             "hand") "}]}}",
         "/characters/c/hurtboxes/0/shape/bone",
         "\"bare\" of the skill \"s\" has no bone \"hand\""},
        {"areas: {a: {" ON("hand") "}}", "/areas/a/shape/bone", "outside a hurtbox"},
    };
#undef ON
    CHECK("clips: {cut: {frames: 4, bones: {hand: [{time: 0}]}}, bare: {frames: 4}}\n", "",
          "error ", mistakes);
}

static void test_warnings(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"after: [tt]}}", "/skills/s/after/0", "no skill \"tt\"; did you mean \"t\"?"},
        {"timeline: [{type: armor, frame: 1, tags: [magik]}]}}", "/skills/s/timeline/0/tags/0",
         "nothing has the tag \"magik\"; did you mean \"magic\"?"},
        {"when: self.has('poison')}}", "/skills/s/when:10", "no buff or tag"},
        {"when: self.using('u2')}}", "/skills/s/when:12", "no skill or tag"},
        {"when: self.phase == 'recover'}}", "/skills/s/when:15", "\"recovery\"?"},
        {"when: self.atack}}" HERO "}}", "/skills/s/when:6", "did you mean \"attack\"?"},
        {"cost: {mana: 60}}}" HERO "resources: {mana: {max: 50}}}}", "/characters/c/skills/0",
         "can never afford \"s\""},
        {"cost: {mana: 5}}}" HERO "resources: {mana: {max: 50, start: 0}}}}",
         "/characters/c/skills/0", "at most 0"},
        {"cost: {hp: 10}}}" HERO "}}", "/characters/c/skills/0", "can never afford"},
        {"}}" HERO "policy: [{cast: t}]}}", "/characters/c/policy/0/cast", "does not have"},
        {"}}" HERO "policy: [{cast: s}, {cast: s, when: distance > 1}]}}", "/characters/c/policy/1",
         "never reached"},
        {"}}" HERO "policy: [{press: z}]}}", "/characters/c/policy/0/press", "nothing answers"},
        {"buttons: [x]}}\ncharacters: {c: {attributes: {hp: 1}, skills: [t, s]}}",
         "/characters/c/skills/1", "never start"},
        {"}}" HERO ACTOR "inputs: [{tick: 0, actor: a, cast: t}]}}", "/scenarios/d/inputs/0/cast",
         "does not have"},
        {"}}" HERO ACTOR "duration: 5, inputs: [{tick: 5, actor: a, cast: s}]}}",
         "/scenarios/d/inputs/0/tick", "too late"},
        {"}}" HERO ACTOR "arena: {solids: [{kind: box, min: [-1, 0, -1], max: [1, 1, 1]}]}}}",
         "/scenarios/d/actors/0", "inside solid 0"},
    };
    CHECK(SKILL, "", "warning ", mistakes);
}

static void test_idle_fields_are_warnings(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"buffs: {b: {period: 1s}}", "/buffs/b/period", "no effect"},
        {"characters: {c: {attributes: {hp: 1}, reaction_time: 100}}",
         "/characters/c/reaction_time", "\"100ms\""},
        {"characters: {c: {attributes: {hp: 1}, think_every: 100}}", "/characters/c/think_every",
         "1.67 seconds"},
        {"skills: {s: {frames: 5, charges: 2}}", "/skills/s/charges", "without \"cooldown\""},
        {"skills: {s: {frames: 5, markers: {comit: 2, tree: 3}}}", "/skills/s/markers/comit",
         "did you mean \"commit\"?"},
        {"skills: {s: {frames: 5, markers: {fre: 2}}}", "/skills/s/markers/fre",
         "did you mean \"free\"?"},
        {"skills: {s: {frames: 5, buttons: [attack], markers: {branch: 2}, combo: {button: atack, "
         "late: s}}}",
         "/skills/s/combo/button", "did you mean \"attack\"?"},
        {"characters: {c: {attributes: {hp: 1, mana: 1, move_speed2: 1, super_armour: 1}}}",
         "/characters/c/attributes/super_armour", "did you mean \"super_armor\"?"},
        {"skills: {s: {frames: 5, blend_in: 2}}", "/skills/s/blend_in", "without a clip"},
        {"skills: {s: {frames: 5, root_motion: true, clip: {frames: 4}}}", "/skills/s/root_motion",
         "\"root\""},
        {"projectiles: {p: {speed: 1, hit: {reaction: {kind: down, height: 1, duration: 2}}}}",
         "/projectiles/p/hit/reaction/height", "\"fly\""},
        {"skills: {s: {frames: 1, clip: {frames: 1, root: [[0, 0, 0], [0, 0, 1]]}, timeline: "
         "[{type: move, frame: 1, mode: compensatory, distance: 1}]}}",
         "/skills/s/timeline/0/distance", "\"extra\""},
    };
    CHECK("", "", "warning ", mistakes);
}

static void test_sound_designs_get_no_warning(void **state)
{
    (void)state;
    static const char *const packs[] = {
        "timeline: [{type: link, frame: 1, skill: t}]}}" HERO "policy: [{cast: t}]}}",
        "cost: {mana: 5}, timeline: [{type: resource, frame: 1, resource: mana, amount: 5}]}}" HERO
        "resources: {mana: {max: 50, start: 0}}}}",
        "cancelable: true, timeline: [{type: hold, frame: 1, while: true}]}}",
        "when: self.power > self.move_speed}}",
    };
    for (size_t i = 0; i < sizeof packs / sizeof *packs; i++)
        assert_string_equal(checked(text_printf(SKILL "%s", packs[i]), NULL), "");
}

static void test_all_errors_come_at_once(void **state)
{
    (void)state;
    Problems problems = {0};
    assert_false(pack_check(yaml("buffs: {b: {stacking: x}}\n"
                                 "skills: {s: {frames: 2, spede: 1, timeline: ["
                                 "{type: hit, frame: 3, damage: 1 +, hitstun: []}]}}"),
                            NULL, &problems));
    assert_int_equal(problems.errors, 5);
    json_t *errors = problems_json(&problems, SEVERITY_ERROR);
    assert_true(json_equal(json_array_get(errors, 1),
                           yaml("{pointer: /skills/s/timeline/0/damage, column: 4, detail: "
                                "'column 4: expected a value, but the expression ends'}")));
    json_decref(errors);
    problems_free(&problems);
}

static void test_a_library_is_consulted_but_not_judged(void **state)
{
    (void)state;
    const Library library = library_of(yaml("clips: {c: {frames: 4}}\n"
                                            "skills: {broken: {}, low: {frames: 1, tags: [low]}}"));
    assert_string_equal(checked("skills: {s: {frames: 1, after: [broken], timeline: "
                                "[{type: armor, frame: 1, tags: [low]}]}}",
                                &library),
                        "");
    const json_t *skill = yaml("{drive: action, clip: c, timeline: [{type: hit, frame: 5}]}");
    Problems problems = {0};
    assert_false(pack_check_definition(KIND_SKILLS, "a~", skill, &library, &problems));
    assert_string_equal(problems_listed(&problems),
                        "error /timeline/0/frame frame 5 is beyond the last frame, 4\n");
    assert_true(pack_check_definition(KIND_SKILLS, "a", skill, NULL, &problems));
    assert_string_equal(problems_listed(&problems), "warning /clip there is no clip \"c\"\n");
}

static void test_a_run_needs_every_name(void **state)
{
    (void)state;
    static const Mistake mistakes[] = {
        {"when: target.armor > 0", "/when:8", "no character in the scenario \"test\" has"},
        {"cost: {mna: 1}", "/cost/mna", "did you mean \"mana\"?"},
        {"when: self.ready('nope')", "/when:12", "no skill \"nope\""},
        {"clip: gone", "/clip", "no clip"},
    };
    for (const Mistake *mistake = mistakes; mistake < mistakes + 4; mistake++) {
        Problems problems = {0};
        const char *pack =
            with_scenario(text_printf("skills: {s: {frames: 1, %s}}", mistake->text));
        assert_null(pack_compile(yaml(pack), NULL, NULL, &problems));
        assert_true(is_only(problems_listed(&problems),
                            text_printf("error /skills/s%s ", mistake->pointer), mistake->part));
    }
}

static void test_a_short_pack_cannot_ask_for_endless_memory(void **state)
{
    (void)state;
    enum { FRAMES = 10000, PHASES = 64, SKILLS = 50 };
    json_t *pack = yaml("{clips: {c: {frames: 10000, root_yaw: []}}, skills: {}}");
    json_t *skill = yaml("phases: []"), *phase = yaml("{name: p, frames: 1, clip: c}");
    json_t *clip = json_object_get(json_object_get(pack, "clips"), "c");
    for (int i = 0; i <= FRAMES; i++)
        json_array_append_new(json_object_get(clip, "root_yaw"), json_integer(0));
    for (int i = 0; i < PHASES; i++)
        json_array_append(json_object_get(skill, "phases"), phase);
    for (int i = 0; i < SKILLS; i++)
        json_object_set(json_object_get(pack, "skills"), text_printf("s%d", i), skill);
    Problems problems = {0};
    assert_false(pack_check(pack, NULL, &problems));
    assert_true(is_only(problems_listed(&problems), "error  ", "more than 1 GiB"));
}

static void test_a_short_pack_cannot_ask_for_endless_sorting(void **state)
{
    (void)state;
    json_t *pack = yaml("{characters: {c: {attributes: {hp: 1}, object: {}}}, scenarios: {}}");
    json_t *scenario = yaml("{arena: full, actors: [{id: a, character: c}]}");
    json_t *objects = json_array();
    for (int i = 0; i < 4000; i++)
        json_array_append_new(objects,
                              json_pack("{ssss}", "id", text_printf("%d", i), "character", "c"));
    json_object_set_new(pack, "arenas", json_pack("{s{so}}", "full", "objects", objects));
    for (int i = 0; i < 1000; i++)
        json_object_set(json_object_get(pack, "scenarios"), text_printf("s%d", i), scenario);
    Problems problems = {0};
    assert_false(pack_check(pack, NULL, &problems));
    assert_true(is_only(problems_listed(&problems), "error  ", "arenas that many of them share"));
}

/* A search among all ids for each of them would charge the reader more than it allows. */
static void test_many_references_may_lead_nowhere(void **state)
{
    (void)state;
    json_t *pack = yaml("skills: {}");
    for (int i = 0; i < 10000; i++)
        json_object_set_new(json_object_get(pack, "skills"), text_printf("s%d", i),
                            json_pack("{sis[s]}", "frames", 1, "after", "gone"));
    Problems problems = {.errors_only = true};
    assert_true(pack_check(pack, NULL, &problems));
}

static void test_one_id_in_two_packs(void **state)
{
    (void)state;
    json_t *merged = yaml("{}");
    Problems problems = {0};
    assert_true(library_merge(merged, yaml("buffs: {a: {}}"), &problems));
    assert_false(library_merge(merged, yaml("buffs: {a: {fps: 1}, b: {}}"), &problems));
    assert_true(is_only(problems_listed(&problems), "error /buffs/a ", "another pack"));
    assert_true(json_equal(merged, yaml("buffs: {a: {}, b: {}}")));
}

static const char *timeline_problems(const char *skill)
{
    Problems problems = {0};
    pack_check(
        yaml(text_printf("skills: {s: {startup: 4, active: 3, recovery: 9, timeline: %s}}", skill)),
        NULL, &problems);
    return problems_listed(&problems);
}

static void test_an_attack_outside_the_active_frames_is_warned_of(void **state)
{
    (void)state;
    assert_string_equal(timeline_problems("[{type: hit, from: 5, to: 7}, {type: hit, frame: 6}]"),
                        "");
    assert_contains(timeline_problems("[{type: hit, from: 7, to: 8}]"),
                    "frames 7 to 8, partly outside the active frames 5 to 7");
    assert_contains(timeline_problems("[{type: hit, frame: 4}]"), "frame 4, outside");
    assert_contains(timeline_problems("[{type: hit, from: 6, to: 7}]"),
                    "so nothing happens at the start of");
    assert_string_equal(
        timeline_problems("[{type: loop, during: active, times: 2}, {type: hit, frame: 6}]"), "");
    assert_string_equal(timeline_problems("[{type: hit, during: recovery}]"), "");
    const char *shot = "{type: projectile, frame: 8, projectile: {speed: 9, range: 9}}";
    assert_contains(timeline_problems(text_printf("[%s]", shot)), "this projectile is on frame 8");
    assert_string_equal(timeline_problems(text_printf("[%s, {type: hit, frame: 5}]", shot)), "");
    assert_contains(
        timeline_problems("[{type: hit, during: activ}]"),
        "error /skills/s/timeline/0/during the skill has no frames in a phase \"activ\"");
    assert_contains(timeline_problems("[{type: hit, during: active, frame: 5}]"),
                    "takes only one of");
}

static void test_a_space_at_the_end_of_a_name_is_warned_of(void **state)
{
    (void)state;
    Problems problems = {0};
    assert_true(pack_check(
        yaml("skills: {' ': {frames: 1}, 'jab ': {frames: 1, tags: ['斩\u3000', low kick]}}"), NULL,
        &problems));
    assert_int_equal(problems.warnings, 3);
    assert_contains(problems_listed(&problems),
                    "warning /skills/jab  the id \"jab \" starts or ends with a space");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_packs),
        cmocka_unit_test(test_skills),
        cmocka_unit_test(test_timelines),
        cmocka_unit_test(test_an_attack_outside_the_active_frames_is_warned_of),
        cmocka_unit_test(test_a_space_at_the_end_of_a_name_is_warned_of),
        cmocka_unit_test(test_characters),
        cmocka_unit_test(test_scenarios),
        cmocka_unit_test(test_bones),
        cmocka_unit_test(test_warnings),
        cmocka_unit_test(test_idle_fields_are_warnings),
        cmocka_unit_test(test_sound_designs_get_no_warning),
        cmocka_unit_test(test_all_errors_come_at_once),
        cmocka_unit_test(test_a_library_is_consulted_but_not_judged),
        cmocka_unit_test(test_a_run_needs_every_name),
        cmocka_unit_test(test_a_short_pack_cannot_ask_for_endless_memory),
        cmocka_unit_test(test_a_short_pack_cannot_ask_for_endless_sorting),
        cmocka_unit_test(test_many_references_may_lead_nowhere),
        cmocka_unit_test(test_one_id_in_two_packs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
