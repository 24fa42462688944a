#include "core/expr/compile.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdio.h>

static Region region;
static char names_asked[256];

static void resolve(ExprContext *context, Expr *node, const char *name, int column)
{
    (void)context;
    const size_t used = strlen(names_asked);
    snprintf(names_asked + used, sizeof names_asked - used, "%s@%d ", name ? name : "luck", column);
    node->index = name ? (int32_t)strlen(name) : 0;
}

static ExprContext context_of(unsigned sight)
{
    names_asked[0] = '\0';
    return (ExprContext){resolve, &region, sight, 30, 60};
}

static Expr tree(const char *text)
{
    ExprContext context = context_of(SEES_ALL);
    Expr expr = {0};
    ExprError error;
    if (!expr_compile(text, &context, &expr, &error))
        fail_msg("%s: column %d: %s", text, error.column, error.message);
    return expr;
}

/* Every name stands for its length in bytes, and every draw is 0.25. */
static double fact(ExprScope *scope, const Expr *node)
{
    (void)scope;
    return node->op == OP_CHANCE || node->op == OP_RANDOM ? 0.25 : node->index;
}

static void test_values(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"10 - 4 - 3", 3},
        {"24 / 4 / 2", 3},
        {"-2 * -3", 6},
        {"- 7 % 4", 1},
        {"+.5e1", 5},
        {"1.5s", 45},
        {"250ms + 1", 8.5},
        {"0.1 + 0.2 == 0.3", 1},
        {"floor(4.35 * 100)", 435},
        {"not 1 > 2", 1},
        {"not false and false", 0},
        {"true or false and false", 1},
        {"1 != 2 and 2 <= 2 and (3 >= 4) == false", 1},
        {"if 1 < 2 then 10 else 20 + 1", 10},
        {"1 + if false then 1 else if true then 2 else 3", 3},
        {"min(4, 2, 3) + max(1, 9) + abs(-1) + clamp(7, 0, 5)", 17},
        {"pick(2, 10, 20, 30) + pick(9, 1, 2)", 22},
        {"self.attack * 2", 12},
        {"target.攻击 + source.é", 8},
        {"if self.abc > 2 then raw else 0", 50},
        {"random(10, 30)", 15},
        {"chance(0.3) + chance(0.2)", 1},
        {"self.has('abc') + event.has(\"ab\")", 5},
        {"self.phase != \"x\"", 0},
        {"'four' == target.state", 4},
        {"self.position.z", 2},
        {"\t1 +\u00a0\n2", 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Expr expr = tree(cases[i].text);
        const double value = expr_compute(&expr, &(ExprScope){fact, 50, 0});
        if (value != cases[i].value)
            fail_msg("%s is %g, not %g", cases[i].text, value, cases[i].value);
    }
}

static void test_constants_fold(void **state)
{
    (void)state;
    assert_int_equal(tree("2 * (3 + max(1, 2s))").op, OP_CONSTANT);
    assert_int_equal(tree("false and self.airborne").op, OP_CONSTANT);
    assert_int_equal(tree("if true then distance else 2").op, OP_DISTANCE);
    assert_int_equal(tree("self.hp * (1 + 1)").operands[1].op, OP_CONSTANT);
    assert_int_equal(tree("random(1, 2)").op, OP_RANDOM);
    assert_true(tree("time").value == 0.5);
}

static void test_faults_are_left_for_the_run(void **state)
{
    (void)state;
    ExprScope scope = {0};
    Expr expr = tree("1 + 5 / 0");
    assert_true(expr_compute(&expr, &scope) == 1);
    assert_int_equal(scope.faults, FAULT_DIVISION_BY_ZERO);
    scope.faults = 0;
    expr = tree("100000 * 100000");
    assert_true(expr_compute(&expr, &scope) == NUMBER_MAX);
    assert_int_equal(scope.faults, FAULT_OVERFLOW);
}

static void test_names_come_with_their_columns(void **state)
{
    (void)state;
    tree("self.攻击 + target.max_hp * chance(0.5) + self.held('x')");
    assert_string_equal(names_asked, "攻击@6 hp@18 luck@27 x@51 ");
}

static void test_durations_become_ticks(void **state)
{
    (void)state;
    const ExprContext context = context_of(SEES_ALL);
    Expr fixed = tree("1.5s"), varying = tree("self.abc");
    assert_true(expr_to_ticks(&fixed, &context) && expr_to_ticks(&varying, &context));
    assert_true(fixed.value == 90);
    assert_true(expr_compute(&varying, &(ExprScope){.fact = fact}) == 6);
}

static void assert_refused(const char *text, unsigned sight, int column, const char *part)
{
    ExprContext context = context_of(sight);
    Expr expr;
    ExprError error;
    if (expr_compile(text, &context, &expr, &error))
        fail_msg("%s is accepted", text);
    assert_contains(error.message, part);
    if (error.column != column)
        fail_msg("%s fails at column %d, not %d", text, error.column, column);
}

static void test_errors(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int column;
        const char *part;
    } cases[] = {
        {"", 1, "expected a value"},
        {"1 +", 4, "the expression ends"},
        {"(1 + 2", 7, "\")\""},
        {"1 2", 3, "expected an operator"},
        {"self.攻击 * * 2", 11, "expected a value, not \"*\""},
        {"1 && 2", 3, "write and"},
        {"self.hp = 3", 9, "write =="},
        {"2 × 3", 3, "write *"},
        {"1,5", 2, "decimals take a point"},
        {"25%", 3, "0.25"},
        {"5m", 2, "not a unit"},
        {"1.5 s", 5, "no space"},
        {"1.2.3", 4, "expected an operator"},
        {"1e10", 1, "at most"},
        {"count", 1, "count(enemies within 3)"},
        {"count(foes)", 7, "enemies, allies, all or objects"},
        {"count(enemies near 3)", 15, "\"within\", \"where\" or"},
        {"count(enemies, distance < 3)", 14, "after \"where\""},
        {"count(enemies within 3 of me)", 27, "self, target or aim"},
        {"sum(allies)", 11, "or a comma"},
        {"count(all where chance(0.5))", 17, "luck cannot stand"},
        {"sum(all, count(all))", 10, "count cannot stand inside"},
        {"1 < 2 < 3", 7, "do not chain"},
        {"if 1 then 2", 12, "\"else\""},
        {"attack", 1, "\"self.attack\""},
        {"hp > 0", 1, "\"self.hp\""},
        {"distanse", 1, "\"distance\""},
        {"slef.hp", 1, "\"self\""},
        {"flor(1)", 1, "\"floor\""},
        {"sqrt(4)", 1, "the functions are"},
        {"event.amout", 7, "\"amount\""},
        {"self.hass('x')", 6, "\"has\""},
        {"clamp(1, 2)", 1, "clamp(value, low, high)"},
        {"chance(25)", 1, "from 0 to 1"},
        {"self.has(x)", 10, "in quotes"},
        {"self.has('x)", 10, "never closed"},
        {"self.phase > 1", 6, "compared with a name"},
        {"'a' == 'a'", 1, "a phase or a state"},
        {"self.position.w", 6, "position.x"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i].text, SEES_ALL, cases[i].column, cases[i].part);
}

static void test_facts_stand_only_where_they_are_known(void **state)
{
    (void)state;
    assert_refused("1 + raw", SEES_ALL & ~SEES_RAW, 5, "only in rules");
    assert_refused("travelled", SEES_ALL & ~SEES_TRAVELLED, 1, "projectile");
    assert_refused("event.crit", SEES_ALL & ~SEES_EVENT, 1, "triggers");
    assert_refused("source.hp", SEES_ALL & ~SEES_SOURCE, 1, "buffs");
    assert_refused("self.airborne", SEES_ATTRIBUTES, 6, "only attributes");
    assert_refused("random(1, 2)", SEES_ATTRIBUTES, 1, "only attributes");
    assert_refused("self.attack", 0, 1, "constant");
}

static const char *repeated(const char *piece, int times, const char *end)
{
    const char *text = end;
    while (times-- > 0)
        text = text_printf("%s%s", piece, text);
    return text;
}

static void test_size_is_bounded(void **state)
{
    (void)state;
    assert_refused(repeated("(", 100, "1"), SEES_ALL, 66, "nest at most 64");
    assert_refused(repeated("-", 100, "1"), SEES_ALL, 66, "nest at most 64");
    assert_refused(repeated("1 + 1 + ", 600, "1"), SEES_ALL, 1, "at most 4096 bytes");
    assert_refused(text_printf("max(%s", repeated("1,", 64, "1)")), SEES_ALL, 1, "at most 64");
    const Expr longest = tree(repeated("raw+", 1000, "1"));
    assert_true(expr_compute(&longest, &(ExprScope){.raw = 2}) == 2001);
}

static void test_numbers_round_as_the_compiler_does(void **state)
{
    (void)state;
    assert_true(tree("9.799999999999999").value == 9.799999999999999);
    assert_true(tree("0.000000000000000000000000000000000000000000000000123").value == 1.23e-49);
    assert_true(tree("0.3333333333333333333333333333333333333333333333333").value == 1.0 / 3);
    assert_true(tree("1e-999999999999").value == 0);
}

static int free_region(void **state)
{
    (void)state;
    region_free(&region);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_values),
        cmocka_unit_test(test_constants_fold),
        cmocka_unit_test(test_faults_are_left_for_the_run),
        cmocka_unit_test(test_names_come_with_their_columns),
        cmocka_unit_test(test_durations_become_ticks),
        cmocka_unit_test(test_errors),
        cmocka_unit_test(test_facts_stand_only_where_they_are_known),
        cmocka_unit_test(test_size_is_bounded),
        cmocka_unit_test(test_numbers_round_as_the_compiler_does),
    };
    return cmocka_run_group_tests(tests, NULL, free_region);
}
