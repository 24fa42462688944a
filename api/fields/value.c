/* The types of field that any document can have. */
#include "api/fields/reader.h"
#include "core/expr/token.h"
#include "core/geometry/vec.h"

#include <assert.h>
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

bool value_in_range(Reader *reader, const Field *field, const Node *node, double value)
{
    const bool free = field->low == 0 && field->high == 0;
    const bool timed = field->type->is_duration;
    const double low = free && !timed ? -NUMBER_MAX : field->low;
    const double high = free ? NUMBER_MAX : field->high;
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

static void read_boolean(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    if (json_is_boolean(node->value))
        *(bool *)member = json_is_true(node->value);
    else
        value_refuse(reader, node, "true or false");
}

static void read_number(Reader *reader, const Field *field, const Node *node, void *member)
{
    const double value = json_number_value(node->value);
    const bool whole = field->type == &FIELD_WHOLE || field->type == &FIELD_LONG;
    if (!json_is_number(node->value) || (whole && value != floor(value)))
        value_refuse(reader, node, whole ? "a whole number" : "a number");
    else if (!value_in_range(reader, field, node, value))
        return;
    else if (field->type == &FIELD_LONG)
        *(int64_t *)member = (int64_t)value;
    else if (whole)
        *(int32_t *)member = (int32_t)value;
    else
        *(double *)member = value;
}

static void read_seed(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const double seed = json_number_value(node->value);
    if (json_is_number(node->value) && seed >= 0 && seed < 0x1p53 && seed == floor(seed))
        *(uint64_t *)member = (uint64_t)seed;
    else
        value_refuse(reader, node, "a whole number from 0 to 9007199254740991");
}

static void read_vector(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    static const Field coordinate = {.type = &FIELD_NUMBER, RANGE(-COORDINATE_MAX, COORDINATE_MAX)};
    if (json_array_size(node->value) != 3) {
        value_refuse(reader, node, "three numbers, such as [0, 1, 0.5]");
        return;
    }
    Vec *vector = member;
    double *const parts[] = {&vector->x, &vector->y, &vector->z};
    for (int32_t i = 0; i < 3; i++)
        read_number(reader, &coordinate, node_item(reader, node, i), parts[i]);
}

static int find_choice(Reader *reader, const Field *field, const Node *node)
{
    const char *text = json_string_value(node->value);
    const int choice = field_choice(field, text);
    if (choice != NONE)
        return choice;
    Names names = {0};
    for (int i = 0; i < field->choice_count; i++)
        PUSH(reader, const char *, names, field->choices[i].name);
    const Suggestion near = names_nearest(names, text ? text : "");
    if (text && near.best && !*problem_comma_advice(text))
        FAIL(reader, node, "\"%s\" cannot be \"%.60s\"%s", field->name, text,
             did_you_mean(reader, &near, ""));
    else
        value_refuse(reader, node, reader_listing(reader, names, " or "));
    return NONE;
}

static void read_choice(Reader *reader, const Field *field, const Node *node, void *member)
{
    const int choice = find_choice(reader, field, node);
    if (choice != NONE)
        memcpy(member, &choice, sizeof choice);
}

static void read_flags(Reader *reader, const Field *field, const Node *node, void *member)
{
    const bool listed = json_is_array(node->value);
    if (listed && !value_is_list(reader, field, node))
        return;
    unsigned *flags = member;
    *flags = 0;
    for (int32_t i = 0; i < (listed ? (int32_t)json_array_size(node->value) : 1); i++) {
        const int choice = find_choice(reader, field, listed ? node_item(reader, node, i) : node);
        *flags |= choice == NONE ? 0 : VARIANT(choice);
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

const char *value_new_name(Reader *reader, const Node *node)
{
    const char *name = value_name(reader, node);
    if (*problem_comma_advice(name))
        WARN(reader, node, "\"%s\" is read as one name%s", name, problem_comma_advice(name));
    else if (name && id_has_stray_space(name))
        WARN(reader, node, "the name \"%s\" starts or ends with a space, which nobody can see",
             name);
    return name;
}

static void read_name(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const char *name = value_new_name(reader, node);
    if (name)
        *(const char **)member = reader_keep_text(reader, name);
}

static void read_text(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (!json_is_string(node->value))
        value_refuse(reader, node, "a text");
    else if (field->type == &FIELD_TEXT)
        *(const char **)member = reader_keep_text(reader, json_string_value(node->value));
}

static void read_record(Reader *reader, const Field *field, const Node *node, void *member)
{
    record_read(reader, field->record, node, member);
}

static void read_nothing(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)reader, (void)field, (void)node, (void)member;
}

static void preset(Reader *reader, const Field *field, void *member)
{
    (void)reader;
    const FieldType *type = field->type;
    const char *text = field->fallback;
    if (!text)
        return;
    if (type == &FIELD_BOOLEAN) {
        *(bool *)member = strcmp(text, "true") == 0;
    } else if (type == &FIELD_NAME || type == &FIELD_TEXT) {
        *(const char **)member = text;
    } else if (type == &FIELD_CHOICE || type == &FIELD_FLAGS) {
        const int choice = field_choice(field, text);
        assert(choice != NONE);
        const unsigned value = type == &FIELD_FLAGS ? VARIANT(choice) : (unsigned)choice;
        memcpy(member, &value, sizeof value);
    } else {
        double number = 0;
        const size_t length = token_scan_number(text, &number);
        assert(length > 0 && !text[length]);
        (void)length;
        if (type == &FIELD_WHOLE)
            *(int32_t *)member = (int32_t)number;
        else if (type == &FIELD_SEED || type == &FIELD_LONG)
            *(uint64_t *)member = (uint64_t)number;
        else
            *(double *)member = number;
    }
}

const FieldType FIELD_BOOLEAN = {"true or false", JSON({"type" : "boolean"}), read_boolean,
                                 .size = sizeof(bool), .preset = preset};
const FieldType FIELD_WHOLE = {"whole number", JSON({"type" : "integer"}), read_number,
                               .size = sizeof(int32_t), .preset = preset};
const FieldType FIELD_LONG = {"whole number", JSON({"type" : "integer"}), read_number,
                              .size = sizeof(int64_t), .preset = preset};
const FieldType FIELD_NUMBER = {"number", JSON({"type" : "number"}), read_number,
                                .size = sizeof(double), .preset = preset};
const FieldType FIELD_SEED = {
    "whole number", JSON({"type" : "integer", "minimum" : 0, "maximum" : 9007199254740991}),
    read_seed, .size = sizeof(uint64_t), .preset = preset};
const FieldType FIELD_VECTOR = {
    "three numbers",
    JSON({"type" : "array", "items" : {"type" : "number"}, "minItems" : 3, "maxItems" : 3}),
    read_vector, "vector", .size = sizeof(Vec)};
const FieldType FIELD_CHOICE = {"choice", NULL, read_choice, .size = sizeof(int), .preset = preset};
const FieldType FIELD_FLAGS = {"choice or list", NULL, read_flags, "flags", .preset = preset};
const FieldType FIELD_TEXT = {"text", JSON({"type" : "string"}), read_text, .size = sizeof(char *),
                              .preset = preset};
const FieldType FIELD_NAME = {"name", ID_SCHEMA, read_name, .size = sizeof(char *),
                              .preset = preset};
const FieldType FIELD_RECORD = {.read = read_record};
const FieldType FIELD_NOTE = {"text", JSON({"type" : "string"}), read_text, .widget = "multiline"};
const FieldType FIELD_ANY = {"any", "{}", read_nothing, .widget = "json"};
