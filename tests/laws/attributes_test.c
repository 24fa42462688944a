/* Attributes are a function of the present buffs, whatever came before. */
#include "tests/laws/likeness.h"
#include "tests/laws/pairs.h"
#include "tests/laws/watch.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

enum { PRESENT_MAX = 128 };

/* A modifier of a present buff, counted for its stacks. */
typedef struct PresentModifier {
    ModifierKind kind;
    Symbol group;
    double value;
} PresentModifier;

/* The mechanics give an amount as a number, or as a share of an attribute that no other buff
 * changes. */
static double amount_in(const json_t *modifier, double base)
{
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)modifier, key, member)
        if (strcmp(key, "attribute") != 0)
            return json_is_string(member)
                       ? base * strtod(strchr(json_string_value(member), '*') + 1, NULL)
                       : json_number_value(member);
    return 0;
}

static int list_modifiers(const Watch *watch, int32_t actor, int32_t attribute, double base,
                          PresentModifier *list)
{
    int count = 0;
    BuffView view;
    for (int32_t i = 0; world_buff(watch->world, actor, i, &view); i++) {
        for (int32_t k = 0; k < view.buff->modifiers.count; k++) {
            const ModifierKind kind = view.buff->modifiers.items[k].kind;
            if (view.buff->modifiers.items[k].attribute != attribute)
                continue;
            const json_t *buff =
                json_object_get(json_object_get(watch->document, "buffs"), view.buff->id);
            const double amount =
                amount_in(json_array_get(json_object_get(buff, "modifiers"), (size_t)k), base);
            assert_true(count < PRESENT_MAX);
            list[count++] = (PresentModifier){kind, view.buff->group,
                                              kind == MODIFIER_MULTIPLY ? pow(amount, view.stacks)
                                              : kind == MODIFIER_SET    ? amount
                                                                        : amount * view.stacks};
        }
    }
    return count;
}

static double strength(const PresentModifier *modifier, double base)
{
    const ModifierKind kind = modifier->kind;
    return fabs(modifier->value - (kind == MODIFIER_SET ? base : kind == MODIFIER_MULTIPLY));
}

static bool is_outdone(const PresentModifier *list, int count, int index, double base)
{
    for (int i = 0; list[index].group != NONE && i < count; i++) {
        const double lead = strength(&list[i], base) - strength(&list[index], base);
        if (list[i].group == list[index].group && list[i].kind == list[index].kind &&
            (lead > 0 || (lead == 0 && i < index)))
            return true;
    }
    return false;
}

/* The manual's formula. The mechanics' `set` modifiers are all of one group. */
static double attribute_by_the_rules(const Watch *watch, int32_t actor, int32_t attribute,
                                     double base)
{
    PresentModifier list[PRESENT_MAX];
    const int count = list_modifiers(watch, actor, attribute, base, list);
    double sum = base, percent = 0, product = 1;
    for (int i = 0; i < count; i++) {
        if (is_outdone(list, count, i, base))
            continue;
        if (list[i].kind == MODIFIER_SET)
            return list[i].value;
        sum += list[i].kind == MODIFIER_ADD ? list[i].value : 0;
        percent += list[i].kind == MODIFIER_PERCENT ? list[i].value : 0;
        product *= list[i].kind == MODIFIER_MULTIPLY ? list[i].value : 1;
    }
    return sum * (1 + percent / 100) * product;
}

static bool has_modifier_window(const Skill *skill)
{
    for (int32_t i = 0; skill && i < skill->timeline.count; i++)
        if (skill->timeline.items[i].type == ITEM_MODIFIER)
            return true;
    return false;
}

/* The mechanic `weight` picks a mass from a list, by how far strength is above 6. */
static double picked_mass(const char *expression, double above)
{
    const char *item = strchr(expression, ',');
    for (int place = 2; place <= above && strchr(item + 1, ','); place++)
        item = strchr(item + 1, ',');
    return strtod(item + 1, NULL);
}

/* `bases` has the actor's attributes before any buff. The stage derives attack from strength. */
static const char *check_actor(const Watch *watch, int32_t actor, const double *bases)
{
    const Pack *pack = world_pack(watch->world);
    const int32_t attack = fight_attribute(pack, "attack");
    const int32_t source = fight_attribute(pack, "strength");
    const char *mass = json_string_value(
        json_object_get(json_object_get(pair_fighter(watch->document), "attributes"), "mass"));
    for (int32_t i = 0; i < pack->attributes.count; i++) {
        double base = bases[i];
        if (i == ATTRIBUTE_MASS && mass && source != NONE && bases[source])
            base = picked_mass(mass, world_attribute(watch->world, actor, source) - 6);
        if (i == attack && source != NONE && bases[source])
            base *= world_attribute(watch->world, actor, source) / bases[source];
        const double expected = attribute_by_the_rules(watch, actor, i, base);
        const double found = world_attribute(watch->world, actor, i);
        if (fabs(found - expected) > 0.00051)
            return actor_fault(watch, actor,
                               text_printf("has %s %g where its buffs give %g",
                                           pack->attributes.items[i], found, expected));
    }
    return NULL;
}

static const char *check_attributes(const Watch *watch)
{
    double(*bases)[ATTRIBUTES_MAX] = watch->notes;
    const int32_t attributes = world_pack(watch->world)->attributes.count;
    assert_true(attributes <= ATTRIBUTES_MAX);
    for (int32_t actor = 0; actor < world_match(watch->world)->actors.count; actor++) {
        for (int32_t i = 0; world_ticks(watch->world) == 1 && i < attributes; i++)
            bases[actor][i] = world_attribute(watch->world, actor, i);
        const ActorView *view = &watch->after[actor];
        const char *fault = watch->event_count && view->alive && !has_modifier_window(view->skill)
                                ? check_actor(watch, actor, bases[actor])
                                : NULL;
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *attributes_follow_the_buffs(const json_t *document)
{
    double bases[WATCHED_ACTORS_MAX][ATTRIBUTES_MAX];
    return watch_fight(document, check_attributes, bases);
}

static void the_present_buffs_give_the_attributes(void **state)
{
    (void)state;
    pairs_check(attributes_follow_the_buffs, "", 0);
}

/* The buff is stacked, cut and removed before the stage's first cast. */
static const char *a_past_buff_changes_nothing(const json_t *document)
{
    if (!json_object_get(json_object_get(pair_fighter(document), "attributes"), "strength"))
        return pair_left_out();
    json_t *twin = pack_extended(
        document,
        "{buffs: {past: {stacking: stack, period: 1, absorb: 50, control: [root, silence], immune: "
        "[harm],"
        "   modifiers: [{attribute: hp, multiply: 1.37}, {attribute: move_speed, set: 0.3},"
        "               {attribute: strength, add: self.strength / 3}, {attribute: through_bodies, "
        "add: 1}],"
        "   triggers: [{on: pulse, do: [{type: remove_buff, buff: past, stacks: 2}]}]}},"
        " fighter: {triggers: [{on: start, do: [{type: buff, buff: past, stacks: 3}]}]}}");
    const Tick rate = (Tick)json_integer_value(json_object_get(pair_scenario(twin), "tick_rate"));
    return documents_difference(document, twin, &(Likeness){.from = (rate ? rate : 60) / 6}).text;
}

static void a_removed_buff_leaves_nothing_behind(void **state)
{
    (void)state;
    pairs_check(a_past_buff_changes_nothing, "", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_present_buffs_give_the_attributes),
        cmocka_unit_test(a_removed_buff_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
