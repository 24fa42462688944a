#include "api/pack/records/bot.h"

#include "api/pack/reader/definitions.h"
#include "api/pack/records/common.h"
#include "core/pack/senses.h"

#include <stdlib.h>
#include <string.h>

enum { DIGITS = 4 };

static const char hexadecimal[] = "0123456789abcdef";

json_t *weights_write(const Network *network)
{
    const size_t count = network_stored_count(network->inputs, network->outputs);
    char *digits = malloc(count * DIGITS);
    for (size_t i = 0; digits && i < count; i++) {
        const unsigned weight = (uint16_t)network_stored_weight(network, i);
        for (size_t k = 0; k < DIGITS; k++)
            digits[i * DIGITS + k] = hexadecimal[weight >> 4 * (DIGITS - 1 - k) & 15];
    }
    json_t *text = digits ? json_stringn_nocheck(digits, count * DIGITS) : NULL;
    free(digits);
    return text;
}

bool weights_read(const json_t *text, Network *network)
{
    const size_t count = network_stored_count(network->inputs, network->outputs);
    const char *digit = json_string_value(text);
    if (!digit || json_string_length(text) != count * DIGITS ||
        strspn(digit, hexadecimal) != count * DIGITS)
        return false;
    for (size_t i = 0; i < count; i++) {
        int32_t weight = 0;
        for (int k = 0; k < DIGITS; k++, digit++)
            weight = weight * 16 + (*digit <= '9' ? *digit - '0' : *digit - 'a' + 10);
        network_load_weight(network, i, (int16_t)(weight - (weight > INT16_MAX ? 0x10000 : 0)));
    }
    return true;
}

/* finish_bot reads them, once it knows how many there must be. */
static void read_later(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)reader, (void)field, (void)node, (void)member;
}

static const FieldType weights_type = {"text", JSON({"type" : "string"}), read_later,
                                       .widget = "weights"};

static const Field bot_fields[] = {
    {"sees", &FIELD_TEXT, AT(Bot, sees), "The name of each thing that the bot sees.",
     .form = AS_LIST, .most = BOT_SENSES_MAX, REQUIRED},
    {"does", &FIELD_TEXT, AT(Bot, does), "The name of each of its actions. The first is `stand`.",
     .form = AS_LIST, .fewest = 1, .most = BOT_ACTIONS_MAX, REQUIRED},
    {"weights", &weights_type, NOWHERE, "What it has learned. Without them, it chooses at random."},
    NOTES_ROW,
};

static void check_names(Reader *reader, const Node *node, const Bot *bot)
{
    Sense sense;
    BotAction action;
    for (int32_t i = 0; i < bot->sees.count; i++)
        if (bot->sees.items[i] && !sense_parse(bot->sees.items[i], NULL, NULL, &sense))
            FAIL(reader, node_item(reader, node_member(reader, node, "sees"), i),
                 "no bot can see \"%.200s\"", bot->sees.items[i]);
    for (int32_t i = 0; i < bot->does.count; i++) {
        const char *name = bot->does.items[i];
        if (name && (i == 0 ? strcmp(name, "stand") != 0 : !action_parse(name, NULL, &action)))
            FAIL(reader, node_item(reader, node_member(reader, node, "does"), i),
                 i == 0 ? "a bot's first action must be \"stand\", not \"%.200s\""
                        : "no bot can do \"%.200s\"",
                 name);
    }
}

/* The kind of the definition whose id ends a name, or KIND_COUNT. */
static Kind kind_in_name(const char *name)
{
    Sense sense;
    if (action_name_skill(name))
        return KIND_SKILLS;
    const SenseRange range =
        sense_parse(name, NULL, NULL, &sense) ? sense_range(sense.kind) : RANGE_ONE;
    return range == RANGE_SKILLS       ? KIND_SKILLS
           : range == RANGE_BUFFS      ? KIND_BUFFS
           : range == RANGE_CHARACTERS ? KIND_CHARACTERS
                                       : KIND_COUNT;
}

static void note_names(Reader *reader, const Node *list)
{
    for (size_t i = 0; list && i < json_array_size(list->value); i++) {
        const char *name = json_string_value(json_array_get(list->value, i));
        const char *colon = name ? strchr(name, ':') : NULL;
        if (colon && kind_in_name(name) != KIND_COUNT)
            reference_note(reader, (Reference){kind_in_name(name), colon + 1,
                                               node_item(reader, list, (int32_t)i),
                                               .after_colon = true, .use = USE_MENTIONS});
    }
}

static void finish_bot(Reader *reader, const Node *node, void *target)
{
    Bot *bot = target;
    if (pack_reader(reader)->lists_bot_names) {
        note_names(reader, node_member(reader, node, "sees"));
        note_names(reader, node_member(reader, node, "does"));
    }
    if (reader->surveying || bot->does.count == 0)
        return;
    check_names(reader, node, bot);
    const size_t count = network_stored_count(bot->sees.count, bot->does.count);
    reader_charge(reader, count * sizeof(float));
    if (!network_create(&bot->network, bot->sees.count, bot->does.count, reader->output))
        reader_give_up(reader);
    const Node *weights = node_member(reader, node, "weights");
    if (weights && !weights_read(weights->value, &bot->network))
        FAIL(reader, weights,
             "a bot that sees %d things and does %d has weights of %zu digits from 0 to f; these "
             "have been cut or changed, so take the bot from its study again",
             bot->sees.count, bot->does.count, count * DIGITS);
}

const Record bot_record = {
    "bot",
    "a bot",
    "A learned player, which `spar learn` writes. It names what it sees and does, so it goes on "
    "playing when a pack's numbers change.",
    FIELDS(bot_fields),
    .size = sizeof(Bot),
    .finish = finish_bot,
};
