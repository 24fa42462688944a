#include "core/expr/compile.h"

#include "core/expr/token.h"
#include "core/expr/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NAME_BYTES_MAX = 512, QUOTED_BYTES_MAX = 64 };

/* After its first error a parser stands at the end of the text, so that every rule unwinds. */
typedef struct Parser {
    ExprContext *context;
    ExprError *error;
    Token token;
    int nesting;
    bool failed;
    char name[NAME_BYTES_MAX + 1];
} Parser;

typedef enum Level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
} Level;

typedef struct Operator {
    const char *sign;
    ExprOp op;
    Level level;
} Operator;

static const Operator operators[] = {
    {"or", OP_OR, LEVEL_OR},
    {"and", OP_AND, LEVEL_AND},
    {"<", OP_LESS, LEVEL_COMPARISON},
    {"<=", OP_LESS_EQUAL, LEVEL_COMPARISON},
    {">", OP_GREATER, LEVEL_COMPARISON},
    {">=", OP_GREATER_EQUAL, LEVEL_COMPARISON},
    {"==", OP_EQUAL, LEVEL_COMPARISON},
    {"!=", OP_NOT_EQUAL, LEVEL_COMPARISON},
    {"+", OP_ADD, LEVEL_SUM},
    {"-", OP_SUBTRACT, LEVEL_SUM},
    {"*", OP_MULTIPLY, LEVEL_PRODUCT},
    {"/", OP_DIVIDE, LEVEL_PRODUCT},
    {"%", OP_REMAINDER, LEVEL_PRODUCT},
};

/* What people bring from other languages and from word processors. */
static const char *const habits[][2] = {
    {"&&", "write and"},
    {"||", "write or"},
    {"!", "write not"},
    {"AND", "write and"},
    {"OR", "write or"},
    {"=", "write == to compare"},
    {"<>", "write !="},
    {"?", "write if … then … else …"},
    {"^", "multiply the value by itself"},
    {"**", "multiply the value by itself"},
    {"×", "write *"},
    {"÷", "write /"},
    {"−", "write -"},
    {"–", "write -"},
    {"“", "write a straight quote"},
    {"‘", "write a straight quote"},
    {"（", "write ("},
    {"）", "write )"},
    {",", "decimals take a point, and thousands no separator"},
    {"s", "a unit follows its number with no space, as in 1.5s"},
    {"ms", "a unit follows its number with no space, as in 250ms"},
};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static Expr constant(double value)
{
    return (Expr){.op = OP_CONSTANT, .value = value};
}

__attribute__((format(printf, 3, 4))) static Expr fail(Parser *parser, int column,
                                                       const char *format, ...)
{
    if (!parser->failed) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
        va_end(arguments);
        parser->error->column = column;
    }
    parser->failed = true;
    parser->token = token_first("");
    return constant(0);
}

/* How much of a token a message shows: whole characters only. */
static int shown(const Token *token)
{
    int length = token->length < QUOTED_BYTES_MAX ? token->length : QUOTED_BYTES_MAX;
    while (length > 0 && ((unsigned char)token->start[length] & 0xC0) == 0x80)
        length--;
    return length;
}

static Expr fail_expecting(Parser *parser, const char *wanted)
{
    const Token token = parser->token;
    if (token.kind == TOKEN_END)
        return fail(parser, token.column, "expected %s, but the expression ends", wanted);
    if (token.kind == TOKEN_UNCLOSED)
        return fail(parser, token.column, "this quote is never closed");
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (token_is(&token, habits[i][0]))
            return fail(parser, token.column, "expected %s, not \"%s\"; %s", wanted, habits[i][0],
                        habits[i][1]);
    const char *quote = token.kind == TOKEN_TEXT ? "" : "\"";
    return fail(parser, token.column, "expected %s, not %s%.*s%s", wanted, quote, shown(&token),
                token.start, quote);
}

static Token take(Parser *parser)
{
    const Token token = parser->token;
    parser->token = token_after(&token);
    return token;
}

static bool accept(Parser *parser, const char *text)
{
    if (!token_is(&parser->token, text))
        return false;
    take(parser);
    return true;
}

static void expect(Parser *parser, const char *text, const char *wanted)
{
    if (!accept(parser, text))
        fail_expecting(parser, wanted);
}

/* A name, or a text without its quotes. Valid until the next call. */
static const char *text_of(Parser *parser, const Token *token)
{
    const int quotes = token->kind == TOKEN_TEXT;
    int length = token->length - 2 * quotes;
    if (length > NAME_BYTES_MAX) {
        fail(parser, token->column, "this name is too long");
        length = 0;
    }
    memcpy(parser->name, token->start + quotes, (size_t)length);
    parser->name[length] = '\0';
    return parser->name;
}

static Expr resolved(Parser *parser, Expr node, const char *name, int column)
{
    if (!parser->failed)
        parser->context->resolve(parser->context, &node, name, column);
    return node;
}

static bool holds(const Expr *condition)
{
    const Expr negation = {.op = OP_NOT, .operand_count = 1, .operands = condition};
    return expr_compute(&negation, &(ExprScope){0}) == 0;
}

static bool fold(const Expr *node, Expr *result)
{
    if (node->op >= OP_CHANCE || !expr_constant(&node->operands[0]))
        return false;
    const bool first = holds(&node->operands[0]);
    if (node->op == OP_IF) {
        *result = node->operands[first ? 1 : 2];
        return true;
    }
    const bool decided = (node->op == OP_AND && !first) || (node->op == OP_OR && first);
    for (int i = 1; i < node->operand_count && !decided; i++)
        if (!expr_constant(&node->operands[i]))
            return false;
    ExprScope scope = {0};
    *result = constant(expr_compute(node, &scope));
    return scope.faults == 0;
}

static bool keep_operands(Expr *node, Region *region)
{
    Expr *kept = REGION_NEW(region, Expr, node->operand_count);
    if (kept)
        node->operands = memcpy(kept, node->operands, node->operand_count * sizeof *kept);
    return kept != NULL;
}

static Expr combine(Parser *parser, ExprOp op, const Expr *operands, int count)
{
    Expr node = {.op = (uint8_t)op, .operand_count = (uint16_t)count, .operands = operands}, folded;
    if (parser->failed)
        return constant(0);
    if (fold(&node, &folded))
        return folded;
    return keep_operands(&node, parser->context->region) ? node : fail(parser, 1, "out of memory");
}

static void require_sight(Parser *parser, const Token *token, unsigned needed)
{
    const unsigned sight = parser->context->sight;
    if ((sight & needed) == needed)
        return;
    const char *reason = "here only attributes can be read";
    if (sight == 0)
        reason = "this value must be constant";
    else if (needed == SEES_RAW)
        reason = "it is known only in rules";
    else if (needed == SEES_TRAVELLED)
        reason = "it is known only in a projectile's hit and triggers";
    else if (needed == SEES_EVENT)
        reason = "it is known only in hits, triggers, buffs, rules and effects with select";
    else if (needed == SEES_SOURCE)
        reason = "it is known only in buffs, a summon's attributes and the rule buff_duration";
    fail(parser, token->column, "\"%.*s\" cannot stand here: %s", shown(token), token->start,
         reason);
}

static Expr parse_level(Parser *parser, Level level);

static Expr parse_nested(Parser *parser, Level level)
{
    if (parser->nesting == EXPR_NESTING_MAX)
        return fail(parser, parser->token.column, "an expression may nest at most %d deep",
                    EXPR_NESTING_MAX);
    parser->nesting++;
    const Expr nested = parse_level(parser, level);
    parser->nesting--;
    return nested;
}

static Expr parse_number(Parser *parser)
{
    const Token token = take(parser);
    const Token unit = {.start = token.unit,
                        .length = (int)(token.start + token.length - token.unit)};
    double value = token.number;
    if (token_is(&unit, "s"))
        value *= parser->context->fps;
    else if (token_is(&unit, "ms"))
        value = value * parser->context->fps / 1000;
    else if (unit.length > 0)
        return fail(parser, token.column + (int)(token.unit - token.start),
                    "\"%.*s\" is not a unit; a time takes s or ms, and all else none", shown(&unit),
                    unit.start);
    if (value > NUMBER_MAX)
        return fail(parser, token.column, "a number may be at most 1000000000");
    return constant(value);
}

static Expr parse_call(Parser *parser, const Word *word, const Token *name)
{
    Expr operands[EXPR_OPERANDS_MAX];
    int count = 0;
    if (!accept(parser, "(") || token_is(&parser->token, ")"))
        return fail(parser, name->column, "write it as %s", word->example);
    do {
        if (count == EXPR_OPERANDS_MAX)
            return fail(parser, name->column, "%s takes at most %d values", word->name, word->most);
        operands[count++] = parse_nested(parser, LEVEL_OR);
    } while (accept(parser, ","));
    expect(parser, ")", "a comma or \")\"");
    if (count < word->fewest || count > word->most)
        return fail(parser, name->column, "%s is given %d value%s; write it as %s", word->name,
                    count, count == 1 ? "" : "s", word->example);
    if (word->op == OP_CHANCE && expr_constant(&operands[0]) &&
        (operands[0].value < 0 || operands[0].value > 1 + number_noise(1)))
        return fail(parser, name->column, "a chance is from 0 to 1, as in %s", word->example);
    const Expr call = combine(parser, word->op, operands, count);
    return word->op >= OP_CHANCE ? resolved(parser, call, NULL, name->column) : call;
}

static Expr parse_naming(Parser *parser, const Word *word, Expr node, const Token *name)
{
    if (!accept(parser, "("))
        return fail(parser, name->column, "write it as %s", word->example);
    if (parser->token.kind != TOKEN_TEXT)
        return fail_expecting(parser, "a name in quotes");
    const Token text = take(parser);
    expect(parser, ")", "\")\"");
    return resolved(parser, node, text_of(parser, &text), text.column);
}

static Expr name_test(Parser *parser, Expr node, const Token *text, bool equal)
{
    const Expr test = resolved(parser, node, text_of(parser, text), text->column);
    return equal ? test : combine(parser, OP_NOT, &test, 1);
}

static Expr parse_compared(Parser *parser, const Word *word, Expr node, const Token *name)
{
    const bool equal = accept(parser, "==");
    if ((!equal && !accept(parser, "!=")) || parser->token.kind != TOKEN_TEXT)
        return fail(parser, name->column, "%s can only be compared with a name in quotes: %s",
                    word->name, word->example);
    const Token text = take(parser);
    return name_test(parser, node, &text, equal);
}

static Expr parse_axis(Parser *parser, const Word *word, Expr node, const Token *name)
{
    static const char *const axes[] = {"x", "y", "z"};
    if (accept(parser, "."))
        for (node.index = 0; node.index < 3; node.index++)
            if (accept(parser, axes[node.index]))
                return node;
    return fail(parser, name->column, "write it as %s", word->example);
}

/* What follows a known word. */
static Expr parse_word(Parser *parser, const Word *word, Party party, const Token *name)
{
    Expr node = {.op = (uint8_t)word->op, .party = (uint8_t)party};
    require_sight(parser, name, word->sight);
    switch (word->form) {
    case FORM_CONSTANT:
        return constant(word->most);
    case FORM_CALL:
        return parse_call(parser, word, name);
    case FORM_NAMING:
        return parse_naming(parser, word, node, name);
    case FORM_COMPARED:
        return parse_compared(parser, word, node, name);
    case FORM_AXIS:
        return parse_axis(parser, word, node, name);
    default:
        if (word->op == OP_TIME || word->op == OP_SKILL_HELD)
            node.value = parser->context->fps / parser->context->tick_rate;
        return word->op == OP_ATTRIBUTE ? resolved(parser, node, "hp", name->column) : node;
    }
}

static const Word *find_word(const Word *words, const Token *token)
{
    while (words->name && !token_is(token, words->name))
        words++;
    return words->name ? words : NULL;
}

static Party find_party(const Token *token)
{
    Party party = PARTY_SELF;
    while (party < PARTY_COUNT && !token_is(token, party_names[party]))
        party++;
    return party;
}

static Expr fail_unknown(Parser *parser, const Token *name, const Word *words, const char *hint)
{
    Suggestion near = {.given = text_of(parser, name)};
    for (const Word *word = words; word->name; word++)
        suggestion_offer(&near, word->name);
    if (words == global_words) {
        const bool owns = token_is(&parser->token, ".");
        if (owns)
            near.best = NULL;
        for (Party party = PARTY_SELF; party < PARTY_COUNT && owns; party++)
            suggestion_offer(&near, party_names[party]);
        if (!owns && (expr_is_member(near.given) ||
                      (!suggestion_is_slip(&near) && !token_is(&parser->token, "("))))
            return fail(parser, name->column, "\"%.*s\" is unknown; did you mean \"self.%.*s\"?",
                        shown(name), name->start, shown(name), name->start);
    }
    if (near.best)
        return fail(parser, name->column, "\"%.*s\" is unknown; did you mean \"%s\"?", shown(name),
                    name->start, near.best);
    return fail(parser, name->column, "\"%.*s\" is unknown; %s", shown(name), name->start, hint);
}

static Token take_member(Parser *parser)
{
    expect(parser, ".", "a point and a name");
    if (parser->token.kind != TOKEN_NAME)
        fail_expecting(parser, "a name");
    return take(parser);
}

static Expr parse_member(Parser *parser, const Word *words, const char *hint)
{
    const Token name = take_member(parser);
    const Word *word = find_word(words, &name);
    return word ? parse_word(parser, word, PARTY_SELF, &name)
                : fail_unknown(parser, &name, words, hint);
}

static void require_party(Parser *parser, const Token *token, Party party)
{
    static const unsigned needs[PARTY_COUNT] = {SEES_ATTRIBUTES, SEES_FIGHT, SEES_SOURCE};
    require_sight(parser, token, needs[party]);
}

static Expr parse_actor(Parser *parser, Party party)
{
    const Token name = take_member(parser);
    const Word *word = find_word(actor_words, &name);
    const Expr attribute = {.op = OP_ATTRIBUTE, .party = (uint8_t)party};
    if (!word && token_is(&parser->token, "("))
        return fail_unknown(parser, &name, actor_words,
                            "an actor has has, stacks, ready, using and held");
    if (!word)
        return resolved(parser, attribute, text_of(parser, &name), name.column);
    if (party == PARTY_SELF && !(parser->context->sight & SEES_FIGHT)) {
        /* Among attributes, hp is the attribute of that name. */
        if (word->op == OP_HP || word->op == OP_ATTRIBUTE)
            return resolved(parser, attribute, "hp", name.column);
        require_sight(parser, &name, SEES_FIGHT);
    }
    return parse_word(parser, word, party, &name);
}

/* "recovery" == self.phase */
static Expr parse_text_first(Parser *parser)
{
    const Token text = take(parser);
    const bool equal = accept(parser, "==");
    if (equal || accept(parser, "!=")) {
        const Token owner = take(parser);
        const Party party = find_party(&owner);
        const Token name = party < PARTY_COUNT ? take_member(parser) : owner;
        const Word *word = find_word(actor_words, &name);
        if (party < PARTY_COUNT && word && word->form == FORM_COMPARED) {
            require_sight(parser, &owner, party == PARTY_SOURCE ? SEES_SOURCE : SEES_FIGHT);
            const Expr node = {.op = (uint8_t)word->op, .party = (uint8_t)party};
            return name_test(parser, node, &text, equal);
        }
    }
    return fail(parser, text.column, "a text can only be compared with a phase or a state");
}

static Expr parse_if(Parser *parser)
{
    Expr operands[3];
    operands[0] = parse_nested(parser, LEVEL_OR);
    expect(parser, "then", "\"then\"");
    operands[1] = parse_nested(parser, LEVEL_OR);
    expect(parser, "else", "\"else\"");
    operands[2] = parse_nested(parser, LEVEL_OR);
    return combine(parser, OP_IF, operands, 3);
}

static Expr parse_name(Parser *parser)
{
    const Token name = take(parser);
    const Party party = find_party(&name);
    if (party < PARTY_COUNT) {
        require_party(parser, &name, party);
        return parse_actor(parser, party);
    }
    if (token_is(&name, "event")) {
        require_sight(parser, &name, SEES_EVENT);
        return parse_member(parser, event_words, "event has amount, crit, counter, order and has");
    }
    if (token_is(&name, "skill")) {
        require_sight(parser, &name, SEES_FIGHT);
        return parse_member(parser, skill_words, "skill has held and frame");
    }
    const Word *word = find_word(global_words, &name);
    if (word)
        return parse_word(parser, word, PARTY_SELF, &name);
    return fail_unknown(parser, &name, global_words,
                        token_is(&parser->token, ".")
                            ? "a point follows self, target, source, event or skill"
                            : "the functions are min, max, clamp, abs, floor, pick, chance and "
                              "random");
}

static const Operator *find_operator(const Token *token)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (token_is(token, operators[i].sign))
            return &operators[i];
    return NULL;
}

static Expr parse_operand(Parser *parser, Level level)
{
    const Token *token = &parser->token;
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (token->kind == TOKEN_TEXT)
        return parse_text_first(parser);
    if (accept(parser, "(")) {
        const Expr inner = parse_nested(parser, LEVEL_OR);
        expect(parser, ")", "an operator or \")\"");
        return inner;
    }
    if (accept(parser, "+"))
        return parse_nested(parser, LEVEL_SIGN);
    if (token_is(token, "-") || token_is(token, "not")) {
        const bool negated = take(parser).kind == TOKEN_SIGN;
        const Expr inner =
            parse_nested(parser, negated || level > LEVEL_NOT ? LEVEL_SIGN : LEVEL_NOT);
        return combine(parser, negated ? OP_NEGATE : OP_NOT, &inner, 1);
    }
    if (accept(parser, "if"))
        return parse_if(parser);
    if (token->kind != TOKEN_NAME || find_operator(token) || token_is(token, "then") ||
        token_is(token, "else"))
        return fail_expecting(parser, "a value");
    return parse_name(parser);
}

/* All that binds at least as tightly as `level`. */
static Expr parse_level(Parser *parser, Level level)
{
    Expr operands[2] = {parse_operand(parser, level)};
    bool compared = false;
    for (;;) {
        const Operator *next = find_operator(&parser->token);
        if (!next || next->level < level)
            return operands[0];
        const Token sign = take(parser);
        if (compared && next->level == LEVEL_COMPARISON)
            return fail(parser, sign.column, "comparisons do not chain; write a < b and b < c");
        if (next->op == OP_REMAINDER && parser->token.kind == TOKEN_END)
            return fail(parser, sign.column, "%% is the remainder; write 25%% as 0.25");
        compared = next->level == LEVEL_COMPARISON;
        operands[1] = parse_level(parser, next->level + 1);
        operands[0] = combine(parser, next->op, operands, 2);
    }
}

bool expr_compile(const char *text, ExprContext *context, Expr *result, ExprError *error)
{
    Parser parser = {.context = context, .error = error};
    if (strlen(text) > EXPR_BYTES_MAX) {
        fail(&parser, 1, "an expression may have at most %d bytes", EXPR_BYTES_MAX);
        return false;
    }
    parser.token = token_first(text);
    const Expr tree = parse_level(&parser, LEVEL_OR);
    if (parser.token.kind != TOKEN_END)
        fail_expecting(&parser, "an operator");
    if (!parser.failed)
        *result = tree;
    return !parser.failed;
}

bool expr_to_ticks(Expr *duration, const ExprContext *context)
{
    if (context->fps == context->tick_rate)
        return true;
    if (expr_constant(duration)) {
        duration->value = duration->value * context->tick_rate / context->fps;
        return true;
    }
    const Expr operands[2] = {*duration, constant(context->tick_rate / context->fps)};
    Expr scaled = {.op = OP_MULTIPLY, .operand_count = 2, .operands = operands};
    if (!keep_operands(&scaled, context->region))
        return false;
    *duration = scaled;
    return true;
}
