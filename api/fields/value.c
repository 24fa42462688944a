/* Reads one value of a field's type. After an error the member keeps its default. */
#include "api/pack/reader/definitions.h"
#include "api/pack/reader/names.h"
#include "core/expr/token.h"

#include <string.h>

int field_choice(const Field *field, const char *name)
{
    for (int i = 0; name && i < field->choice_count; i++)
        if (field->choices[i].name[0] == name[0] && strcmp(field->choices[i].name, name) == 0)
            return i;
    return NONE;
}

static const char *label_of(Reader *reader, const Node *node)
{
    if (!node->parent)
        return "this";
    return reader_text(reader, node->key ? "\"%.200s\"" : "each of \"%.200s\"", node_field(node));
}

static const char *words_for(Reader *reader, const json_t *value)
{
    static const char *const words[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "empty",
    };
    if (json_is_string(value))
        return reader_text(reader, "the text \"%.60s\"", json_string_value(value));
    if (json_is_number(value))
        return reader_text(reader, "%.15g", json_number_value(value));
    if (json_is_array(value))
        return reader_text(reader, "a list of %zu", json_array_size(value));
    return words[json_typeof(value)];
}

static const char *advice_on(const json_t *value, const char *wanted)
{
    const char *text = json_string_value(value);
    double number = 0;
    if (json_is_number(value) && strcmp(wanted, "a text") == 0)
        return "; put it in quotes";
    if (text && *text && strstr(wanted, "number") &&
        token_scan_number(text, &number) == strlen(text))
        return "; remove the quotes";
    for (size_t i = 0; i < json_array_size(value); i++)
        if (*problem_comma_advice(json_string_value(json_array_get(value, i))))
            text = json_string_value(json_array_get(value, i));
    return problem_comma_advice(text);
}

void value_refuse(Reader *reader, const Node *node, const char *wanted)
{
    FAIL(reader, node, "%s must be %s, not %s%s", label_of(reader, node), wanted,
         words_for(reader, node->value), advice_on(node->value, wanted));
}

bool value_is_list(Reader *reader, const Field *field, const Node *node)
{
    const int32_t most = field->most ? field->most : LIST_ITEMS_MAX;
    const size_t count = json_array_size(node->value);
    if (!json_is_array(node->value))
        value_refuse(reader, node, "a list, in [ ]");
    else if (count < (size_t)field->fewest)
        FAIL(reader, node, "\"%s\" needs at least %d", field->name, field->fewest);
    else if (count > (size_t)most)
        FAIL(reader, node, "\"%s\" may have at most %d, not %zu", field->name, most, count);
    else
        return true;
    return false;
}

static bool in_range(Reader *reader, const Field *field, const Node *node, double value)
{
    const bool free = field->low == 0 && field->high == 0;
    const bool timed = field->type == FIELD_TICKS || field->type == FIELD_DURATION;
    const double low = free && !timed ? -NUMBER_MAX : field->low;
    double high = free ? NUMBER_MAX : field->high;
    if (field->type == FIELD_TICKS && high > PACK_TICKS_MAX)
        high = PACK_TICKS_MAX;
    const bool too_low = field->above ? value <= low : value < low - number_noise(low);
    if (!too_low && value <= high + number_noise(high))
        return true;
    const char *bound = !too_low ? "at most" : field->above ? "above" : "at least";
    if (timed)
        FAIL(reader, node, "%s must be %s %.15g%s", label_of(reader, node), bound,
             too_low ? low : high, too_low ? "" : " ticks");
    else
        FAIL(reader, node, "%s must be %s %.15g, not %.15g", label_of(reader, node), bound,
             too_low ? low : high, value);
    return false;
}

static bool read_expression(Reader *reader, const Field *field, const Node *node, Expr *member)
{
    const bool timed = field->type == FIELD_TICKS || field->type == FIELD_DURATION;
    const bool truth = field->type == FIELD_CONDITION && json_is_boolean(node->value);
    if (!json_is_number(node->value) && !json_is_string(node->value) && !truth) {
        value_refuse(reader, node,
                     timed                            ? "a duration, such as 12 or \"1.5s\""
                     : field->type == FIELD_CONDITION ? "true, false or an expression"
                                                      : "a number or an expression");
        return false;
    }
    Expr expr;
    if (!expression_read(reader, node, timed, &expr) ||
        (expr_constant(&expr) && !in_range(reader, field, node, expr.value)))
        return false;
    *member = expr;
    return true;
}

static void read_constant(Reader *reader, const Field *field, const Node *node, void *member)
{
    const unsigned sight = reader->scope.sight;
    Expr expr;
    reader->scope.sight = 0;
    const bool read = read_expression(reader, field, node, &expr);
    reader->scope.sight = sight;
    if (read && field->type == FIELD_TICKS)
        *(Tick *)member = tick_max(ticks_of(expr.value), field->above);
    else if (read)
        *(double *)member = expr.value;
}

static void read_plain_number(Reader *reader, const Field *field, const Node *node, void *member)
{
    const double value = json_number_value(node->value);
    const bool whole = field->type == FIELD_WHOLE;
    if (!json_is_number(node->value) || (whole && value != floor(value)))
        value_refuse(reader, node, whole ? "a whole number" : "a number");
    else if (!in_range(reader, field, node, value))
        return;
    else if (whole)
        *(int32_t *)member = (int32_t)value;
    else
        reader->scope.fps = value;
}

static void read_vector(Reader *reader, const Node *node, Vec *member)
{
    static const Field coordinate = {.type = FIELD_NUMBER, RANGE(-COORDINATE_MAX, COORDINATE_MAX)};
    if (json_array_size(node->value) != 3) {
        value_refuse(reader, node, "three numbers, such as [0, 1, 0.5]");
        return;
    }
    double *const parts[] = {&member->x, &member->y, &member->z};
    for (int32_t i = 0; i < 3; i++) {
        const Node *part = node_item(reader, node, i);
        if (!json_is_number(part->value))
            value_refuse(reader, part, "a number");
        else if (in_range(reader, &coordinate, part, json_number_value(part->value)))
            *parts[i] = json_number_value(part->value);
    }
}

static int read_choice(Reader *reader, const Field *field, const Node *node)
{
    const char *text = json_string_value(node->value);
    const int choice = field_choice(field, text);
    if (choice != NONE)
        return choice;
    Names names = {0};
    Suggestion near = {.given = text ? text : ""};
    for (int i = 0; i < field->choice_count; i++) {
        PUSH(reader, const char *, names, field->choices[i].name);
        suggestion_offer(&near, field->choices[i].name);
    }
    if (text && near.best && !*problem_comma_advice(text))
        FAIL(reader, node, "\"%s\" cannot be \"%.60s\"%s", field->name, text,
             did_you_mean(reader, &near, ""));
    else
        value_refuse(reader, node, reader_listing(reader, names, " or "));
    return NONE;
}

static void read_flags(Reader *reader, const Field *field, const Node *node, unsigned *member)
{
    const bool listed = json_is_array(node->value);
    if (listed && !value_is_list(reader, field, node))
        return;
    *member = 0;
    for (int32_t i = 0; i < (listed ? (int32_t)json_array_size(node->value) : 1); i++) {
        const int choice = read_choice(reader, field, listed ? node_item(reader, node, i) : node);
        *member |= choice == NONE ? 0 : VARIANT(choice);
    }
}

const char *value_name(Reader *reader, const Node *node)
{
    const char *name = json_string_value(node->value);
    if (!name)
        value_refuse(reader, node, "a text");
    else if (id_fault(name))
        FAIL(reader, node, "%s is not a valid name: %s", label_of(reader, node), id_fault(name));
    else
        return name;
    return NULL;
}

static int32_t index_of_attribute(Reader *reader, const Node *node, const char *name)
{
    fact_note(reader, FACT_MODIFIED, name);
    if (strcmp(name, "max_hp") == 0)
        FAIL(reader, node, "a modifier on \"hp\" changes the maximum; write \"hp\"");
    else if (fact_holds(reader, FACT_RESOURCE, name) && !fact_holds(reader, FACT_ATTRIBUTE, name))
        FAIL(
            reader, node,
            "\"%s\" is a resource; let its \"max\" or \"regen\" read an attribute, and modify that",
            name);
    else
        names_require(reader, node, 0, VARIANT(FACT_ATTRIBUTE), name, SEVERITY_WARNING);
    return names_index(reader, TABLE_ATTRIBUTES, node, name);
}

static int32_t index_of_resource(Reader *reader, const Node *node, const char *name)
{
    if (strcmp(name, "hp") == 0)
        FAIL(reader, node, "hp is not a resource; use a \"heal\" or a \"damage\" effect");
    else
        names_require(reader, node, 0, VARIANT(FACT_RESOURCE), name, SEVERITY_WARNING);
    return names_index(reader, TABLE_RESOURCES, node, name);
}

static int32_t index_of_name(Reader *reader, FieldType type, const Node *node, const char *name)
{
    if (type == FIELD_ATTRIBUTE)
        return index_of_attribute(reader, node, name);
    if (type == FIELD_RESOURCE)
        return index_of_resource(reader, node, name);
    if (type == FIELD_TAG || type == FIELD_BUTTON)
        fact_note(reader, type == FIELD_TAG ? FACT_TAG : FACT_BUTTON, name);
    if (type == FIELD_FILTER)
        names_doubt(reader, node, 0, VARIANT(FACT_TAG), name, "nothing has the tag");
    if (type == FIELD_PRESS && !reader->live)
        names_doubt(reader, node, 0, VARIANT(FACT_BUTTON), name, "nothing answers to the button");
    const bool button = type == FIELD_BUTTON || type == FIELD_PRESS;
    return names_index(reader, button ? TABLE_BUTTONS : TABLE_SYMBOLS, node, name);
}

static void read_name(Reader *reader, const Field *field, const Node *node, void *member)
{
    const char *name = value_name(reader, node);
    if (*problem_comma_advice(name))
        WARN(reader, node, "\"%s\" is read as one name%s", name, problem_comma_advice(name));
    else if (name && id_has_stray_space(name))
        WARN(reader, node, "the name \"%s\" starts or ends with a space, which nobody can see",
             name);
    if (name && field->type == FIELD_NAME)
        *(const char **)member = reader_keep_text(reader, name);
    else if (name)
        *(int32_t *)member = index_of_name(reader, field->type, node, name);
}

static void read_text(Reader *reader, const Field *field, const Node *node, const char **member)
{
    if (!json_is_string(node->value))
        value_refuse(reader, node, "a text");
    else if (field->type == FIELD_TEXT)
        *member = reader_keep_text(reader, json_string_value(node->value));
}

static void read_frame(Reader *reader, const Node *node, const Node **member)
{
    const double frame = json_number_value(node->value);
    if (json_is_string(node->value) || (json_is_number(node->value) && frame == floor(frame)))
        *member = node;
    else
        value_refuse(reader, node, "a frame's number or a marker's name");
}

void value_read(Reader *reader, const Field *field, const Node *node, void *member)
{
    switch (field->type) {
    case FIELD_BOOLEAN:
        if (json_is_boolean(node->value))
            *(bool *)member = json_is_true(node->value);
        else
            value_refuse(reader, node, "true or false");
        break;
    case FIELD_WHOLE:
    case FIELD_FPS:
        read_plain_number(reader, field, node, member);
        break;
    case FIELD_NUMBER:
    case FIELD_TICKS:
        read_constant(reader, field, node, member);
        break;
    case FIELD_EXPRESSION:
    case FIELD_CONDITION:
    case FIELD_DURATION:
        read_expression(reader, field, node, member);
        break;
    case FIELD_VECTOR:
        read_vector(reader, node, member);
        break;
    case FIELD_CHOICE: {
        const int choice = read_choice(reader, field, node);
        if (choice != NONE)
            memcpy(member, &choice, sizeof choice);
        break;
    }
    case FIELD_FLAGS:
        read_flags(reader, field, node, member);
        break;
    case FIELD_TEXT:
    case FIELD_NOTE:
        read_text(reader, field, node, member);
        break;
    case FIELD_FRAME:
        read_frame(reader, node, member);
        break;
    case FIELD_REFERENCE: {
        const void *definition = definition_refer(reader, field->kind, node);
        memcpy(member, &definition, sizeof definition);
        break;
    }
    case FIELD_RECORD:
        record_read(reader, field->record, node, member);
        break;
    case FIELD_ANY:
        break;
    default:
        read_name(reader, field, node, member);
    }
}

void value_default(Reader *reader, const Field *field, void *member)
{
    const FieldType type = field->type;
    const char *text = field->fallback;
    if (type == FIELD_SYMBOL || type == FIELD_BUTTON)
        *(int32_t *)member = NONE;
    if (!text || strcmp(text, "0") == 0)
        return;
    if (type == FIELD_BOOLEAN) {
        *(bool *)member = strcmp(text, "true") == 0;
    } else if (type == FIELD_NAME) {
        *(const char **)member = text;
    } else if (type == FIELD_CHOICE || type == FIELD_FLAGS) {
        const int choice = field_choice(field, text);
        const unsigned value =
            type == FIELD_FLAGS && choice != NONE ? VARIANT(choice) : (unsigned)choice;
        memcpy(member, &value, sizeof value);
    } else if (type == FIELD_WHOLE || type == FIELD_TICKS) {
        *(int32_t *)member = ticks_of(expression_default(reader, text, type == FIELD_TICKS));
    } else if (type == FIELD_NUMBER) {
        *(double *)member = expression_default(reader, text, false);
    } else if (type == FIELD_EXPRESSION) {
        ((Expr *)member)->value = expression_default(reader, text, false);
    }
}

size_t value_size(const Field *field)
{
    switch (field->type) {
    case FIELD_RECORD:
    case FIELD_INCLUDE:
        return field->record->size;
    case FIELD_REFERENCE:
        return sizeof(void *);
    case FIELD_VECTOR:
        return sizeof(Vec);
    case FIELD_NUMBER:
        return sizeof(double);
    default:
        return sizeof(int32_t); /* Tags and buttons: nothing else comes in lists. */
    }
}
