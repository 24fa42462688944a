/* An attribute's base follows the actor's own attributes. A summon's may also read its summoner's.
 * Those are terms, which are read once, as the summon enters the fight. */
#include "core/attribute/attribute.h"

#include <string.h>

typedef struct BaseScope {
    Scope scope;
    const Expr *base;
    const double *terms;
} BaseScope;

static bool reads_own_attribute(const Expr *node)
{
    return node->op == OP_ATTRIBUTE && node->party == PARTY_SELF;
}

static bool is_term(const Expr *node)
{
    return node->op >= OP_ATTRIBUTE && !reads_own_attribute(node);
}

/* Adds the terms of `node` to `count`, and stops with true on reaching `wanted`. */
static bool count_terms(const Expr *node, const Expr *wanted, int32_t *count)
{
    if (node == wanted)
        return true;
    *count += is_term(node);
    for (int i = 0; i < node->operand_count; i++)
        if (count_terms(&node->operands[i], wanted, count))
            return true;
    return false;
}

static int32_t more_terms(AttributeBases bases, int32_t most)
{
    int32_t count = 0;
    for (int32_t i = 0; i < bases.count; i++)
        count_terms(&bases.items[i].value, NULL, &count);
    return count > most ? count : most;
}

int32_t attribute_terms_most(const Match *match)
{
    int32_t most = 0;
    for (int32_t i = 0; i < match->pack->characters.count; i++)
        most = more_terms(match->pack->characters.items[i]->attributes, most);
    for (int32_t i = 0; i < match->actors.count; i++)
        most = more_terms(match->actors.items[i].attributes, most);
    return most;
}

AttributeBases bases_of(const World *world, const Actor *actor)
{
    return actor->index < world->match->actors.count
               ? world->match->actors.items[actor->index].attributes
               : actor->character->attributes;
}

static double base_fact(ExprScope *scope, const Expr *node)
{
    const BaseScope *own = (BaseScope *)scope;
    if (reads_own_attribute(node))
        return own->scope.self->attributes[node->index];
    int32_t place = 0;
    count_terms(own->base, node, &place);
    return own->terms[place];
}

double base_evaluate(World *world, Actor *actor, const Expr *base, int32_t *terms)
{
    BaseScope own = {.base = base, .terms = ACTOR_ARRAY(double, world, actor, terms) + *terms};
    scope_init(&own.scope, world, actor, NULL);
    own.scope.expr.fact = base_fact;
    count_terms(base, NULL, terms);
    return amount_value(amount_of(scope_number(&own.scope, base)));
}

static double *read_terms(Scope *scope, const Expr *node, double *term)
{
    if (is_term(node))
        *term++ = scope_fact(&scope->expr, node);
    for (int i = 0; i < node->operand_count; i++)
        term = read_terms(scope, &node->operands[i], term);
    return term;
}

void bases_reset(Scope *scope)
{
    World *world = scope->world;
    Actor *actor = scope->self;
    const AttributeBases given = bases_of(world, actor);
    const int32_t count = world->pack->attributes.count;
    double *terms = ACTOR_ARRAY(double, world, actor, terms);
    memset(terms, 0, (size_t)world->layout.term_count * sizeof(double));
    for (int32_t i = 0; i < count; i++)
        actor->attributes[i] = i < ATTRIBUTE_BUILT_IN_COUNT ? built_in_attributes[i].value : 0;
    for (int32_t i = 0, used = 0; i < given.count; i++) {
        const Expr *base = &given.items[i].value;
        double *attribute = &actor->attributes[given.items[i].attribute];
        if (expr_constant(base)) {
            *attribute = amount_value(amount_of(base->value));
            continue;
        }
        read_terms(scope, base, terms + used);
        *attribute = base_evaluate(world, actor, base, &used);
    }
    memcpy(ACTOR_ARRAY(double, world, actor, bases), actor->attributes,
           (size_t)count * sizeof(double));
}

static bool reads_any(const Expr *node, const bool *followers)
{
    for (int i = 0; i < node->operand_count; i++)
        if (reads_any(&node->operands[i], followers))
            return true;
    return reads_own_attribute(node) && followers[node->index];
}

bool attribute_follows(const World *world, const Actor *actor, int32_t attribute, int32_t other)
{
    const AttributeBases bases = bases_of(world, actor);
    bool *followers = world->followers;
    memset(followers, 0, (size_t)world->pack->attributes.count);
    followers[other] = true;
    for (int32_t i = 0; i < bases.count; i++)
        followers[bases.items[i].attribute] |= reads_any(&bases.items[i].value, followers);
    return followers[attribute];
}
