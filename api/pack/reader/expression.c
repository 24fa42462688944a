/* Fields that hold expressions. This file gives the expression compiler a pack's names. */
#include "api/pack/reader/definitions.h"
#include "api/pack/reader/names.h"
#include "api/pack/reader/types.h"
#include "core/base/hash.h"

#include <string.h>

typedef struct Resolver {
    ExprContext context;
    Reader *reader;
    const Node *node;
} Resolver;

void luck_start(Reader *reader, const char *kind, const char *id)
{
    Luck *luck = scope_change(reader)->luck = SCRATCH(reader, Luck, 1);
    luck->key = hash_text(hash_text(0, kind), id);
}

int32_t luck_place(Reader *reader, const char *field)
{
    Luck *luck = scope_of(reader)->luck;
    int32_t at = 0;
    while (at < luck->counts.count && strcmp(luck->counts.items[at].field, field) != 0)
        at++;
    if (at == luck->counts.count)
        PUSH(reader, LuckCount, luck->counts, ((LuckCount){field, 0}));
    const uint64_t earlier = luck->counts.items[at].places++;
    const uint64_t key = hash_scramble(hash_add(hash_text(luck->key, field), earlier));
    PUSH(reader, uint64_t, pack_reader(reader)->luck_keys, key);
    return pack_reader(reader)->luck_keys.count - 1;
}

static void resolve_member(const Resolver *resolver, Expr *expr, const char *name, int column)
{
    Reader *reader = resolver->reader;
    const Node *node = resolver->node;
    fact_note(reader, FACT_READ, name);
    if (!fact_holds(reader, FACT_RESOURCE, name) || fact_holds(reader, FACT_ATTRIBUTE, name)) {
        names_require(reader, node, column, VARIANT(FACT_ATTRIBUTE) | VARIANT(FACT_RESOURCE), name,
                      SEVERITY_ERROR);
        expr->index = names_index(reader, TABLE_ATTRIBUTES, node, name);
        return;
    }
    if (expr->party == PARTY_SELF && !(resolver->context.sight & SEES_FIGHT))
        reader_report(reader, SEVERITY_ERROR, node, column,
                      "\"%s\" is a resource, and here only attributes can be read", name);
    expr->op = OP_RESOURCE;
    expr->index = names_index(reader, TABLE_RESOURCES, node, name);
}

static int32_t resolve_symbol(const Resolver *resolver, ExprOp op, const char *name, int column)
{
    static const struct {
        unsigned facts;
        const char *missing;
    } doubts[] = {
        [OP_HAS] = {VARIANT(FACT_BUFF) | VARIANT(FACT_TAG), "there is no buff or tag"},
        [OP_STACKS] = {VARIANT(FACT_BUFF), "there is no buff"},
        [OP_MY_STACKS] = {VARIANT(FACT_BUFF), "there is no buff"},
        [OP_USING] = {VARIANT(FACT_SKILL) | VARIANT(FACT_TAG), "there is no skill or tag"},
        [OP_EVENT_HAS] = {VARIANT(FACT_TAG), "nothing has the tag"},
        [OP_PHASE_IS] = {VARIANT(FACT_PHASE), "no skill has the phase"},
    };
    if (doubts[op].facts & (VARIANT(FACT_BUFF) | VARIANT(FACT_SKILL)))
        reference_note(resolver->reader,
                       (Reference){op == OP_USING ? KIND_SKILLS : KIND_BUFFS, name, resolver->node,
                                   column, .or_tag = doubts[op].facts & VARIANT(FACT_TAG),
                                   .use = USE_MENTIONS});
    names_doubt(resolver->reader, resolver->node, column, doubts[op].facts, name,
                doubts[op].missing);
    return names_symbol(resolver->reader, name);
}

static void resolve(ExprContext *context, Expr *expr, const char *name, int column)
{
    const Resolver *resolver = (const Resolver *)context;
    Reader *reader = resolver->reader;
    if (expr->op == OP_SUM) {
        pack_reader(reader)->counts = true;
        pack_reader(reader)->counts_casts |= expr_counts_casts(expr);
    } else if (!name) {
        expr->index = luck_place(reader, node_field(resolver->node));
    } else if (id_fault(name)) {
        reader_report(reader, SEVERITY_ERROR, resolver->node, column,
                      "this is not a valid name: %s", id_fault(name));
    } else if (expr->op == OP_ATTRIBUTE) {
        resolve_member(resolver, expr, name, column);
    } else if (expr->op == OP_STATE_IS) {
        expr->index = names_state(reader, resolver->node, column, name);
    } else if (expr->op == OP_HELD) {
        fact_note(reader, FACT_BUTTON, name);
        expr->index = names_index(reader, TABLE_BUTTONS, resolver->node, name);
    } else if (expr->op == OP_READY) {
        const Skill *skill = definition_named(
            reader, (Reference){KIND_SKILLS, name, resolver->node, column, .use = USE_MENTIONS});
        expr->index = skill ? skill->index : 0;
    } else {
        expr->index = resolve_symbol(resolver, expr->op, name, column);
    }
}

static Resolver resolver_for(Reader *reader, const Node *node)
{
    const PackScope *scope = scope_of(reader);
    return (Resolver){
        {resolve, reader->output, reader->sight, scope->fps, scope->tick_rate}, reader, node};
}

static bool compile(Reader *reader, const Node *node, bool is_duration, Expr *expr)
{
    Resolver resolver = resolver_for(reader, node);
    const char *text = json_string_value(node->value);
    ExprError error;
    *expr = (Expr){.op = OP_CONSTANT,
                   .value = json_is_true(node->value) ? 1 : json_number_value(node->value)};
    const bool compiled = !text || expr_compile(text, &resolver.context, expr, &error);
    if (reader->output->exhausted)
        reader_give_up(reader);
    if (!compiled) {
        reader_report(reader, SEVERITY_ERROR, node, error.column, "%s", error.message);
        return false;
    }
    if (reader->sight == 0 && !expr_constant(expr)) {
        FAIL(reader, node, "this divides by zero, or goes beyond 1000000000");
        return false;
    }
    if (is_duration && !expr_to_ticks(expr, &resolver.context))
        reader_give_up(reader);
    return true;
}

double expression_default(Reader *reader, const char *text, bool is_duration)
{
    Resolver resolver = resolver_for(reader, NULL);
    Expr expr = {0};
    ExprError error;
    if (expr_compile(text, &resolver.context, &expr, &error) && is_duration)
        expr_to_ticks(&expr, &resolver.context);
    return expr.value;
}

/* False after an error. */
static bool compile_field(Reader *reader, const Field *field, const Node *node, Expr *expr)
{
    const bool timed = field->type->is_duration, condition = field->type == &FIELD_CONDITION;
    if (!json_is_number(node->value) && !json_is_string(node->value) &&
        !(condition && json_is_boolean(node->value))) {
        value_refuse(reader, node,
                     timed       ? "a duration, such as 12 or \"1.5s\""
                     : condition ? "true, false or an expression"
                                 : "a number or an expression");
        return false;
    }
    return compile(reader, node, timed, expr) &&
           (!expr_constant(expr) || value_in_range(reader, field, node, expr->value));
}

static void read_expression(Reader *reader, const Field *field, const Node *node, void *member)
{
    Expr expr;
    if (compile_field(reader, field, node, &expr))
        *(Expr *)member = expr;
}

static void read_constant(Reader *reader, const Field *field, const Node *node, void *member)
{
    Field bounded = *field;
    if (field->type->is_duration && (field->high == 0 || field->high > PACK_TICKS_MAX))
        bounded.high = PACK_TICKS_MAX;
    const unsigned sight = reader->sight;
    Expr expr;
    reader->sight = 0;
    const bool read = compile_field(reader, &bounded, node, &expr);
    reader->sight = sight;
    if (read && field->type->is_duration)
        *(Tick *)member = tick_max(ticks_of(expr.value), field->above);
    else if (read)
        *(double *)member = expr.value;
}

static void preset(Reader *reader, const Field *field, void *member)
{
    if (!field->fallback || strcmp(field->fallback, "0") == 0)
        return;
    const double value = expression_default(reader, field->fallback, field->type->is_duration);
    if (field->type == &FIELD_TICKS)
        *(Tick *)member = ticks_of(value);
    else if (field->type == &FIELD_CONSTANT)
        *(double *)member = value;
    else
        ((Expr *)member)->value = value;
}

#define COMPUTED JSON({"type" : [ "number", "string" ]})

const FieldType FIELD_CONSTANT = {
    "constant", COMPUTED, read_constant, "constant", .size = sizeof(double), .preset = preset};
const FieldType FIELD_TICKS = {"constant duration", COMPUTED,         read_constant,
                               "duration",          .preset = preset, .is_duration = true};
const FieldType FIELD_EXPRESSION = {
    "expression", COMPUTED, read_expression, "expression", .size = sizeof(Expr), .preset = preset};
const FieldType FIELD_DURATION = {"duration", COMPUTED,         read_expression,
                                  "duration", .preset = preset, .is_duration = true};
const FieldType FIELD_CONDITION = {"condition", JSON({"type" : [ "boolean", "number", "string" ]}),
                                   read_expression, .widget = "condition"};
