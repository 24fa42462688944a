/* Operands that are names: functions, facts of the fight, and members of actors and events. */
#include "core/expr/parser.h"

#include <string.h>

/* A name, or a text without its quotes. Valid until the next call. */
static const char *text_of(Parser *parser, const Token *token)
{
    const int quotes = token->kind == TOKEN_TEXT;
    int length = token->length - 2 * quotes;
    if (length > NAME_BYTES_MAX) {
        parser_fail(parser, token->column, "this name is too long");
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
    parser_fail(parser, token->column, "\"%.*s\" cannot stand here: %s", token_shown_length(token),
                token->start, reason);
}

static Expr parse_call(Parser *parser, const Word *word, const Token *name)
{
    Expr operands[EXPR_OPERANDS_MAX];
    int count = 0;
    if (!parser_accept(parser, "(") || token_is(&parser->token, ")"))
        return parser_fail(parser, name->column, "write it as %s", word->example);
    do {
        if (count == EXPR_OPERANDS_MAX)
            return parser_fail(parser, name->column, "%s takes at most %d values", word->name,
                               word->most);
        operands[count++] = parse_inner(parser);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")", "a comma or \")\"");
    if (count < word->fewest || count > word->most)
        return parser_fail(parser, name->column, "%s is given %d value%s; write it as %s",
                           word->name, count, count == 1 ? "" : "s", word->example);
    if (word->op == OP_CHANCE && expr_constant(&operands[0]) &&
        (operands[0].value < 0 || operands[0].value > 1 + number_noise(1)))
        return parser_fail(parser, name->column, "a chance is from 0 to 1, as in %s",
                           word->example);
    if (word->op >= OP_CHANCE && parser->in_sum)
        return parser_fail(parser, name->column, "luck cannot stand inside count or sum");
    const Expr call = parser_combine(parser, word->op, operands, count);
    return word->op >= OP_CHANCE ? resolved(parser, call, NULL, name->column) : call;
}

static Expr parse_naming(Parser *parser, const Word *word, Expr node, const Token *name)
{
    if (!parser_accept(parser, "("))
        return parser_fail(parser, name->column, "write it as %s", word->example);
    if (parser->token.kind != TOKEN_TEXT)
        return parser_fail_expecting(parser, "a name in quotes");
    const Token text = parser_take(parser);
    parser_expect(parser, ")", "\")\"");
    return resolved(parser, node, text_of(parser, &text), text.column);
}

static Expr name_test(Parser *parser, Expr node, const Token *text, bool equal)
{
    const Expr test = resolved(parser, node, text_of(parser, text), text->column);
    return equal ? test : parser_combine(parser, OP_NOT, &test, 1);
}

static Expr parse_compared(Parser *parser, const Word *word, Expr node, const Token *name)
{
    const bool equal = parser_accept(parser, "==");
    if ((!equal && !parser_accept(parser, "!=")) || parser->token.kind != TOKEN_TEXT)
        return parser_fail(parser, name->column,
                           "%s can only be compared with a name in quotes: %s", word->name,
                           word->example);
    const Token text = parser_take(parser);
    return name_test(parser, node, &text, equal);
}

static Expr parse_axis(Parser *parser, const Word *word, Expr node, const Token *name)
{
    static const char *const axes[] = {"x", "y", "z"};
    if (parser_accept(parser, "."))
        for (node.index = 0; node.index < 3; node.index++)
            if (parser_accept(parser, axes[node.index]))
                return node;
    return parser_fail(parser, name->column, "write it as %s", word->example);
}

/* What follows a known word. */
static Expr parse_word(Parser *parser, const Word *word, Party party, const Token *name)
{
    Expr node = {.op = (uint8_t)word->op, .party = (uint8_t)party};
    require_sight(parser, name, word->sight);
    switch (word->form) {
    case FORM_CONSTANT:
        return expr_of(word->most);
    case FORM_CALL:
        return parse_call(parser, word, name);
    case FORM_SUM:
        return parse_sum(parser, word, name);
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
            return parser_fail(
                parser, name->column, "\"%.*s\" is unknown; did you mean \"self.%.*s\"?",
                token_shown_length(name), name->start, token_shown_length(name), name->start);
    }
    if (near.best)
        return parser_fail(parser, name->column, "\"%.*s\" is unknown; did you mean \"%s\"?",
                           token_shown_length(name), name->start, near.best);
    return parser_fail(parser, name->column, "\"%.*s\" is unknown; %s", token_shown_length(name),
                       name->start, hint);
}

static Token take_member(Parser *parser)
{
    parser_expect(parser, ".", "a point and a name");
    if (parser->token.kind != TOKEN_NAME)
        parser_fail_expecting(parser, "a name");
    return parser_take(parser);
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
        return fail_unknown(
            parser, &name, actor_words,
            "the functions of an actor are has, stacks, my_stacks, ready, using and held");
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

Expr parse_text_first(Parser *parser)
{
    const Token text = parser_take(parser);
    const bool equal = parser_accept(parser, "==");
    if (equal || parser_accept(parser, "!=")) {
        const Token owner = parser_take(parser);
        const Party party = find_party(&owner);
        const Token name = party < PARTY_COUNT ? take_member(parser) : owner;
        const Word *word = find_word(actor_words, &name);
        if (party < PARTY_COUNT && word && word->form == FORM_COMPARED) {
            require_sight(parser, &owner, party == PARTY_SOURCE ? SEES_SOURCE : SEES_FIGHT);
            const Expr node = {.op = (uint8_t)word->op, .party = (uint8_t)party};
            return name_test(parser, node, &text, equal);
        }
    }
    return parser_fail(parser, text.column, "a text can only be compared with a phase or a state");
}

Expr parse_name(Parser *parser)
{
    const Token name = parser_take(parser);
    const Party party = find_party(&name);
    if (party < PARTY_COUNT) {
        require_party(parser, &name, party);
        return parse_actor(parser, party);
    }
    if (token_is(&name, "event")) {
        require_sight(parser, &name, SEES_EVENT);
        return parse_member(parser, event_words,
                            "event has amount, raw, crit, counter, intended, order and has");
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
                            : "the functions are min, max, clamp, abs, floor, pick, chance, "
                              "random, count and sum");
}
