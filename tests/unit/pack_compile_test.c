#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

static const Skill *skill_of(const char *fields)
{
    return compiled(with_scenario(text_printf("skills: {s: {%s}}", fields)))->skills.items[0];
}

static void test_defaults(void **state)
{
    (void)state;
    const Pack *pack = compiled(with_scenario("skills: {s: {frames: 3}}"));
    const Skill *skill = pack->skills.items[0];
    assert_int_equal(pack->tick_rate, 60);
    assert_int_equal(pack->match->duration, 3600);
    assert_true(pack->match->terrain.ground && pack->rules.body_collision &&
                pack->rules.corner_pushback);
    assert_string_equal(pack->match->teams.items[pack->match->actors.items[0].team], "a");
    assert_int_equal(pack->match->actors.items[0].player.think_every, 1);
    assert_true(pack->characters.items[0]->radius == 0.4 && skill->fps == 30);
    assert_true(!expr_given(&skill->speed) && skill->speed.value == 1);
    assert_int_equal(skill->charges, 1);
    assert_int_equal(skill->combo_button, NONE);
    assert_int_equal(skill->phases.count, 1);
    assert_string_equal(skill->phases.items[0].name, "recovery");
}

static void test_clock_and_input(void **state)
{
    (void)state;
    const Skill *skill = skill_of("startup: 2, active: 3, frames: 12, buttons: [x], motion: '[4]6',"
                                  "markers: {bs: end, cs: 4, hj: branch}");
    assert_int_equal(skill->phases.items[2].frames, 7);
    assert_true(skill->commit == 4 && skill->branch == 4 && skill->free == 12);
    assert_string_equal(skill->markers.items[0].name, "branch");
    assert_true(skill->motion.items[0].charged && skill->motion.items[1].direction == 6);
    assert_int_equal(skill->input_window, 18);
    assert_int_equal(skill->charge_time, 45);
}

static void test_clips_drive_a_skill(void **state)
{
    (void)state;
    const Skill *skill =
        skill_of("drive: action, cooldown: 6, phases: ["
                 "{name: a, clip: {fps: 20, frames: 4, events: [{frame: 1, name: on}, {frame: 2, "
                 "name: off}]}},"
                 "{name: b, clip: {fps: 20, frames: 6, events: [{frame: 3, name: on}, {frame: 5, "
                 "name: off}]}}"
                 "], timeline: [{type: trigger, from: on, to: off, on: hit, do: []}]");
    const Item *items = skill->timeline.items;
    assert_true(skill->fps == 20 && skill->frames == 10 && skill->cooldown.value == 18);
    assert_int_equal(skill->timeline.count, 2);
    assert_true(items[0].from == 1 && items[0].to == 2 && items[1].from == 7 && items[1].to == 9);
    assert_int_not_equal(items[0].trigger.index, items[1].trigger.index);
}

static void test_whom_effects_act_on(void **state)
{
    (void)state;
    const Item *items =
        skill_of("frames: 1, timeline: ["
                 "{type: heal, frame: 1, amount: 1, when: distance},"
                 "{type: heal, frame: 1, amount: event.order, when: distance, select: {}},"
                 "{type: hit, frame: 1, effects: [{type: turn}, {type: throw},"
                 " {type: area, area: {shape: {kind: sphere, radius: 1},"
                 "  triggers: [{on: end, do: [{type: heal, amount: 1}]}]}}]},"
                 "{type: hit, frame: 1, who: self}]")
            ->timeline.items;
    assert_true(items[0].effect->who == PARTY_SELF && items[0].when.op == OP_DISTANCE);
    assert_true(items[1].effect->who == PARTY_TARGET && items[1].effect->when.op == OP_DISTANCE);
    assert_false(expr_given(&items[0].effect->when) || expr_given(&items[1].when));
    assert_true(items[2].type == ITEM_HIT && items[3].type == ITEM_EFFECT);
    const Effect *effects = items[2].hit->effects.items;
    assert_true(effects[0].who == PARTY_TARGET && effects[0].direction == DIRECTION_TOWARD_TARGET);
    assert_true(effects[1].who == PARTY_SELF && effects[2].at == PLACE_TARGET);
    assert_int_equal(effects[2].area->triggers.items[0].effects.items[0].who, PARTY_SELF);
}

static void test_each_definition_counts_on_its_own_clock(void **state)
{
    (void)state;
    const Pack *pack =
        compiled("areas: {named: &area {shape: {kind: sphere, radius: 1}, duration: 6}}\n"
                 "skills: {s: {fps: 10, frames: 1, timeline: [{type: area, frame: 1, area: *area},"
                 " {type: area, frame: 1, area: named}]}}\n"
                 "characters: {c: {attributes: {hp: 1}, skills: [s], reaction_time: 101ms,"
                 " triggers: [{on: start, cooldown: 6, do: [{type: area, area: *area}]}]}}\n"
                 "scenarios: {t: {tick_rate: 120, rules: {input_buffer: 6}, actors: [{id: a, "
                 "character: c}]}}");
    const Item *items = pack->skills.items[0]->timeline.items;
    const Trigger *trigger = pack->characters.items[0]->triggers.items;
    assert_true(items[0].effect->area->duration.value == 72);
    assert_true(items[1].effect->area->duration.value == 24);
    assert_true(trigger->cooldown.value == 6 &&
                trigger->effects.items[0].area->duration.value == 6);
    assert_int_equal(pack->match->actors.items[0].player.reaction_time, 13);
    assert_int_equal(pack->rules.input_buffer, 6);
    assert_int_equal(pack->areas.count, 3);
}

static void test_actors_lie_over_their_characters(void **state)
{
    (void)state;
    const Pack *pack = compiled(
        "characters: {c: {attributes: {hp: self.level * 10, level: 1}, think_every: 4,"
        " policy: [{guard: true}]}}\n"
        "scenarios: {t: {arena: {objects: [{id: box, character: {attributes: {hp: 1}, object: "
        "{}}}]},"
        " actors: [{id: z, character: c, team: blue, policy: [], attributes: {level: 3}},"
        " {id: c, character: c}],"
        " inputs: [{tick: 1s, actor: z, target: box}, {tick: 2, actor: z, target: null}]}}");
    const ActorDef *box = &pack->match->actors.items[0], *plain = box + 1, *own = box + 2;
    assert_true(box->team == NONE && own->team == 0 && plain->team == 1);
    assert_true(plain->player.policy && !own->player.policy && own->player.think_every == 4);
    assert_true(own->attributes.items[0].value.value == 3);
    assert_int_equal(own->attributes.items[1].attribute, ATTRIBUTE_HP);
    const Input *inputs = pack->match->inputs.items;
    assert_true(inputs[0].listed == 1 && inputs[0].target == NONE && inputs[0].actor == 2);
    assert_true(inputs[1].tick == 60 && inputs[1].target == 0 && inputs[1].kind == INPUT_TARGET);
}

static void test_a_summon_gives_names_too(void **state)
{
    (void)state;
    const Skill *skill =
        skill_of("frames: 1, when: target.fury + self.attack, timeline: [{type: summon,"
                 " frame: 1, character: {attributes: {hp: source.attack},"
                 " resources: {fury: {max: 1}}}}]");
    assert_int_equal(skill->when.operands[0].op, OP_RESOURCE);
    assert_int_equal(skill->when.operands[1].op, OP_ATTRIBUTE);
}

static void test_circles_and_long_chains(void **state)
{
    (void)state;
    enum { LINKS = 20000 };
    json_t *pack = yaml(with_scenario("skills: {s: {frames: 1, after: [s, '0']}}"));
    for (int i = 0; i < LINKS; i++)
        json_object_set_new(
            json_object_get(pack, "skills"), text_printf("%d", i),
            json_pack("{sis[s]}", "frames", 1, "after", text_printf("%d", (i + 1) % LINKS)));
    Problems problems = {0};
    Pack *chain = pack_compile(pack, NULL, NULL, &problems);
    assert_non_null(chain);
    assert_int_equal(chain->skills.count, LINKS + 1);
    const Skill *first = chain->skills.items[LINKS];
    assert_ptr_equal(first->after.items[0], first);
    pack_free(chain);
}

static void assert_same_names(Names a, Names b)
{
    assert_int_equal(a.count, b.count);
    for (int32_t i = 0; i < a.count; i++)
        assert_string_equal(a.items[i], b.items[i]);
}

static void test_order_changes_nothing(void **state)
{
    (void)state;
    const Pack *a = compiled("skills: {x: {frames: 1, tags: [t], buttons: [p]}, y: {frames: 1, "
                             "tags: [u], buttons: [q]}}\n"
                             "scenarios: {s: {actors: ["
                             "{id: a, character: {attributes: {hp: 1, m: 1, n: 2}, skills: [x],"
                             " policy: [{cast: x, when: chance(0.5)}]}},"
                             "{id: b, character: {attributes: {hp: 1, k: 1}, skills: [y],"
                             " policy: [{cast: y, when: chance(0.5)}]}}]}}");
    const Pack *b = compiled("scenarios: {renamed: {actors: ["
                             "{character: {policy: [{when: chance(0.5), cast: y}], skills: [y],"
                             " attributes: {k: 1, hp: 1}}, id: b},"
                             "{character: {policy: [{when: chance(0.5), cast: x}], skills: [x],"
                             " attributes: {n: 2, m: 1, hp: 1}}, id: a}]}}\n"
                             "skills: {y: {buttons: [q], tags: [u], frames: 1}, x: {buttons: [p], "
                             "tags: [t], frames: 1}}");
    assert_same_names(a->attributes, b->attributes);
    assert_same_names(a->symbols, b->symbols);
    assert_same_names(a->buttons, b->buttons);
    assert_int_equal(a->luck_keys.count, 2);
    assert_int_not_equal(a->luck_keys.items[0], a->luck_keys.items[1]);
    assert_memory_equal(a->luck_keys.items, b->luck_keys.items, 2 * sizeof(uint64_t));
}

static void test_luck_stays_when_other_items_come(void **state)
{
    (void)state;
    uint64_t keys[2][2];
    for (int i = 0; i < 2; i++) {
        const Pack *pack = compiled(with_scenario(text_printf(
            "skills: {s: {frames: 1, timeline: [%s{type: hit, frame: 1, damage: 'random(1, 2)',"
            " crit: {chance: 0.5}}]}}",
            i ? "{type: hit, frame: 1, damage: 3, when: chance(0.5)}, " : "")));
        const Hit *hit = pack->skills.items[0]->timeline.items[i].hit;
        keys[i][0] = pack->luck_keys.items[hit->damage.index];
        keys[i][1] = pack->luck_keys.items[hit->crit->luck];
    }
    assert_memory_equal(keys[0], keys[1], sizeof keys[0]);
    assert_int_not_equal(keys[0][0], keys[0][1]);
}

static void test_live_input(void **state)
{
    (void)state;
    const Pack *pack = compiled(with_scenario("skills: {s: {frames: 1, buttons: [fire]}}"));
    Problems problems = {0};
    Input input;
    assert_true(pack_read_input(pack, yaml("{actor: a, press: fire}"), &input, &problems));
    assert_true(input.kind == INPUT_PRESS && input.listed == NONE && input.actor == 0);
    assert_string_equal(pack->buttons.items[input.button], "fire");
    assert_true(pack_read_input(pack, yaml("{actor: a, stick: [1, -1]}"), &input, &problems));
    assert_true(input.kind == INPUT_STICK && input.vector.x == 1 && input.vector.z == -1);
    assert_true(pack_read_input(pack, yaml("{actor: a, cast: s}"), &input, &problems));
    assert_ptr_equal(input.skill, pack->skills.items[0]);

    assert_false(
        pack_read_input(pack, yaml("{actor: b, release: fier, tick: 1}"), &input, &problems));
    const char *listed = problems_listed(&problems);
    assert_contains(listed, "error /tick an input has no field");
    assert_contains(listed, "error /actor there is no actor \"b\"");
    assert_contains(listed, "did you mean \"fire\"?");
}

typedef struct Allowance {
    int left, taken;
} Allowance;

static void *allocate(void *context, size_t size)
{
    Allowance *budget = context;
    if (budget->left-- <= 0)
        return NULL;
    budget->taken++;
    return malloc(size);
}

static void release(void *context, void *memory)
{
    ((Allowance *)context)->taken--;
    free(memory);
}

static void test_memory_may_run_out_anywhere(void **state)
{
    (void)state;
    const json_t *document = yaml(file_read("examples/starter/pack.yaml", NULL));
    Pack *pack = NULL;
    for (int allowed = 0; !pack; allowed++) {
        Allowance budget = {allowed, 0};
        Problems problems = {0};
        pack = pack_compile(document, "duel", &(Allocator){allocate, release, &budget}, &problems);
        const char *listed = problems_listed(&problems);
        if (!pack)
            assert_contains(listed, "out of memory");
        pack_free(pack);
        assert_int_equal(budget.taken, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_defaults),
        cmocka_unit_test(test_clock_and_input),
        cmocka_unit_test(test_clips_drive_a_skill),
        cmocka_unit_test(test_whom_effects_act_on),
        cmocka_unit_test(test_each_definition_counts_on_its_own_clock),
        cmocka_unit_test(test_actors_lie_over_their_characters),
        cmocka_unit_test(test_a_summon_gives_names_too),
        cmocka_unit_test(test_circles_and_long_chains),
        cmocka_unit_test(test_order_changes_nothing),
        cmocka_unit_test(test_luck_stays_when_other_items_come),
        cmocka_unit_test(test_live_input),
        cmocka_unit_test(test_memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
