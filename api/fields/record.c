/* Reads an object by its record's table. */
#include "api/document/document.h"
#include "api/document/members.h"
#include "api/fields/reader.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_FIELDS_MAX = 12 };

/* An object being read, and its outermost record, which may include others. */
typedef struct ObjectReading {
    Reader *reader;
    const Node *node;
    const Record *whole;
} ObjectReading;

typedef LIST(void) AnyList;

/* The variant that the object chooses; NONE if its choice is missing or unknown. */
static int variant_of(const Record *record, const Node *node)
{
    if (record->variety == VARIES_NOT)
        return 0;
    const Field *chooser = &record->fields[0];
    const json_t *given = node ? json_object_get(node->value, chooser->name) : NULL;
    return field_choice(chooser, given ? json_string_value(given) : chooser->fallback);
}

/* Whether a record accepts a key, and if not, why. */
typedef struct KeyVerdict {
    bool accepted;
    const Field *chooser; /* Where other variants have the key: the choice that rules it out. */
    int variant;
    unsigned owners; /* Those other variants, a bit for each. */
} KeyVerdict;

static bool has_field(const Record *record, const char *key)
{
    for (const Field *field = record->fields; field < record->fields + record->field_count; field++)
        if (field->name ? strcmp(field->name, key) == 0 : has_field(field->record, key))
            return true;
    return false;
}

/* `thorough` also looks into the other variants, which only a refused key needs. */
static void judge_key(const Record *record, const Node *node, const char *key, bool thorough,
                      KeyVerdict *verdict)
{
    const int variant = variant_of(record, node);
    for (int32_t i = 0; i < record->field_count && !verdict->accepted; i++) {
        const Field *field = &record->fields[i];
        if (field->name && (field->name[0] != key[0] || strcmp(field->name, key) != 0))
            continue;
        if (field_applies(field, variant) && field->name)
            verdict->accepted = true;
        else if (field_applies(field, variant))
            judge_key(field->record, node, key, thorough, verdict);
        else if (thorough && (!verdict->chooser || verdict->chooser == record->fields) &&
                 (field->name || has_field(field->record, key)))
            *verdict = (KeyVerdict){variant == NONE, record->fields, variant,
                                    verdict->owners | field->only};
    }
}

static void collect_names(Reader *reader, const Record *record, const Node *node, Names *names)
{
    const int variant = variant_of(record, node);
    for (int32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (variant != NONE && !field_applies(field, variant))
            continue;
        if (field->name)
            PUSH(reader, const char *, *names, field->name);
        else
            collect_names(reader, field->record, node, names);
    }
}

static void refuse_key(const ObjectReading *reading, const char *key, const KeyVerdict *verdict)
{
    Reader *reader = reading->reader;
    const Node *member = node_member(reader, reading->node, key);
    Names names = {0};
    if (reader_suggests(reader, member))
        collect_names(reader, reading->whole, reading->node, &names);
    const Suggestion near = names_nearest(names, key);
    if (verdict->chooser) {
        const Choice *choices = verdict->chooser->choices;
        const char *owner = "";
        for (int i = 0; i < verdict->chooser->choice_count; i++)
            if (verdict->owners == VARIANT(i))
                owner = reader_text(reader, "; it is for \"%s\"", choices[i].name);
        at_key(FAIL(reader, member, "\"%s\" has no effect where \"%s\" is \"%s\"%s", key,
                    verdict->chooser->name, choices[verdict->variant].name,
                    did_you_mean(reader, &near, owner)));
        return;
    }
    const bool few = names.count > 0 && names.count <= LISTED_FIELDS_MAX;
    const char *known =
        few ? reader_text(reader, "; it has %s", reader_listing(reader, names, " and ")) : "";
    at_key(FAIL(reader, member, "%s has no field \"%.200s\"%s", reading->whole->noun, key,
                did_you_mean(reader, &near, known)));
}

static void check_keys(const ObjectReading *reading)
{
    FOR_EACH_MEMBER (key, value, reading->node->value) {
        KeyVerdict verdict = {0};
        judge_key(reading->whole, reading->node, key, false, &verdict);
        if (!verdict.accepted)
            judge_key(reading->whole, reading->node, key, true, &verdict);
        if (!verdict.accepted)
            refuse_key(reading, key, &verdict);
    }
}

/* Whether an unknown key is a misspelling of the field, and so has been reported already. */
static bool is_misspelt(const ObjectReading *reading, const char *name)
{
    if (!reading->node || !reader_suggests(reading->reader, reading->node))
        return false;
    Names names = {0};
    collect_names(reading->reader, reading->whole, reading->node, &names);
    FOR_EACH_MEMBER (key, value, reading->node->value) {
        const char *meant = has_field(reading->whole, key) ? NULL : names_nearest(names, key).best;
        if (meant && strcmp(meant, name) == 0)
            return true;
    }
    return false;
}

static void report_missing(const ObjectReading *reading, const Record *record, const Field *field,
                           int variant)
{
    Reader *reader = reading->reader;
    if (is_misspelt(reading, field->name))
        return;
    const Field *chooser = &record->fields[0];
    const bool depends = variant != NONE && (field->only || field->needed != ~0U);
    FAIL(reader, reading->node, "%s needs \"%s\"%s", reading->whole->noun, field->name,
         depends ? reader_text(reader, " where \"%s\" is \"%s\"", chooser->name,
                               chooser->choices[variant].name)
                 : "");
}

static void check_picks(const ObjectReading *reading, const Record *record, int variant)
{
    Reader *reader = reading->reader;
    Names names = {0};
    int given = 0;
    Pick pick = PICK_FREELY;
    for (int32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (field->pick == PICK_FREELY || !field_applies(field, variant))
            continue;
        pick = field->pick;
        PUSH(reader, const char *, names, field->name);
        given += node_has(reading->node, field->name);
    }
    if (given > 1 && pick == PICK_EXACTLY_ONE)
        FAIL(reader, reading->node, "%s takes only one of %s", reading->whole->noun,
             reader_listing(reader, names, " and "));
    if (given > 0 || pick == PICK_FREELY)
        return;
    for (int32_t i = 0; i < names.count; i++)
        if (is_misspelt(reading, names.items[i]))
            return;
    FAIL(reader, reading->node, "%s needs %s", reading->whole->noun,
         reader_listing(reader, names, " or "));
}

static size_t value_size(const Field *field)
{
    assert(field->record || field->type->size);
    return field->record ? field->record->size : field->type->size;
}

static void read_list(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (!value_is_list(reader, field, node))
        return;
    const size_t size = value_size(field);
    AnyList list = {.count = (int32_t)json_array_size(node->value)};
    list.items = reader_take(reader, reader->output, (size_t)list.count, size);
    for (int32_t i = 0; i < list.count; i++)
        field->type->read(reader, field, node_item(reader, node, i), (char *)list.items + i * size);
    memcpy(member, &list, sizeof list);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->node->key, ((const Entry *)b)->node->key);
}

static void read_map(Reader *reader, const Field *field, const Node *node, Entries *entries)
{
    const int32_t most = field->most ? field->most : LIST_ITEMS_MAX;
    if (!json_is_object(node->value)) {
        value_refuse(reader, node, "an object that maps names to values");
        return;
    }
    if (json_object_size(node->value) > (size_t)most) {
        FAIL(reader, node, "\"%s\" may have at most %d entries", field->name, most);
        return;
    }
    entries->items = SCRATCH(reader, Entry, json_object_size(node->value));
    FOR_EACH_MEMBER (key, value, node->value) {
        const Node *member = node_member(reader, node, key);
        if (id_fault(key))
            at_key(FAIL(reader, member, "names follow the rules of ids: %s", id_fault(key)));
        else
            entries->items[entries->count++].node = member;
    }
    qsort(entries->items, (size_t)entries->count, sizeof(Entry), compare_entries);
    for (Entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        const Field list = {entry->node->key, field->type, .fewest = 1, .record = field->record};
        entry->value = reader_take(reader, &reader->scratch, 1,
                                   field->of_lists ? sizeof(AnyList) : value_size(field));
        if (field->of_lists)
            read_list(reader, &list, entry->node, entry->value);
        else
            field->type->read(reader, field, entry->node, entry->value);
    }
}

static void read_fields(const ObjectReading *reading, const Record *record, void *target);

/* An included record has no node of its own. */
static void read_given(const ObjectReading *reading, const Field *field, const Node *node,
                       void *member)
{
    Reader *reader = reading->reader;
    const unsigned sight = reader->sight;
    reader->sight = (sight & ~field->blind) | field->sees;
    if (field->form == AS_POINTER) {
        void *pointer = reader_take(reader, reader->output, 1, value_size(field));
        memcpy(member, &pointer, sizeof pointer);
        member = pointer;
    }
    if (!node)
        read_fields(reading, field->record, member);
    else if (field->read)
        field->read(reader, field, node, member);
    else if (field->form == AS_LIST)
        read_list(reader, field, node, member);
    else if (field->form == AS_MAP)
        read_map(reader, field, node, member);
    else
        field->type->read(reader, field, node, member);
    reader->sight = sight;
}

static void read_field(const ObjectReading *reading, const Record *record, const Field *field,
                       int variant, void *target)
{
    Reader *reader = reading->reader;
    void *member = (char *)target + field->offset;
    const Node *node = field->name ? node_member(reader, reading->node, field->name) : NULL;
    if (field->form == AS_ONE && field->type->preset)
        field->type->preset(reader, field, member);
    if (node || !field->name)
        read_given(reading, field, node, member);
    else if (reading->node && field_required(field, variant))
        report_missing(reading, record, field, variant);
    if (node && field->needs && !node_has(reading->node, field->needs) &&
        !is_misspelt(reading, field->needs))
        at_key(FAIL(reader, node, "\"%s\" needs \"%s\" beside it", field->name, field->needs));
    for (int32_t i = 0; node && i < COUNT_OF(field->excludes) && field->excludes[i]; i++)
        if (node_has(reading->node, field->excludes[i]))
            at_key(FAIL(reader, node, "\"%s\" cannot stand beside \"%s\"", field->name,
                        field->excludes[i]));
    if (field->after && reading->node)
        field->after(reader, reading->node, target);
}

static void read_fields(const ObjectReading *reading, const Record *record, void *target)
{
    Reader *reader = reading->reader;
    const void *scope = reader->scope;
    const unsigned sight = reader->sight;
    const int variant = variant_of(record, reading->node);
    void *draft = target;
    if (record->draft_size)
        draft = memcpy(reader_take(reader, &reader->scratch, 1, record->draft_size), target,
                       record->size);
    reader->sight |= record->sees;
    if (record->begin)
        record->begin(reader, reading->node, draft);
    for (int32_t i = 0; i < record->field_count; i++)
        if (field_applies(&record->fields[i], variant))
            read_field(reading, record, &record->fields[i], variant, draft);
    if (reading->node && variant != NONE) {
        check_picks(reading, record, variant);
        if (record->finish)
            record->finish(reader, reading->node, draft);
    }
    if (record->draft_size)
        memcpy(target, draft, record->size);
    reader->scope = scope;
    reader->sight = sight;
}

void record_read(Reader *reader, const Record *record, const Node *node, void *target)
{
    ObjectReading reading = {reader, node, record};
    if (node && !json_is_object(node->value)) {
        value_refuse(reader, node, "an object, in { }");
        reading.node = NULL;
    } else if (node && node->depth > DOCUMENT_DEPTH_MAX) {
        FAIL(reader, node, "values may nest at most %d deep", DOCUMENT_DEPTH_MAX);
        reading.node = NULL;
    } else if (node && !reader->surveying) {
        check_keys(&reading);
    }
    read_fields(&reading, record, target);
}

typedef struct ValueReader {
    Reader reader;
    const Record *record;
    const json_t *value;
    void *target;
} ValueReader;

static void read_root(Reader *reader)
{
    const ValueReader *whole = (ValueReader *)reader;
    record_read(reader, whole->record, node_root(reader, whole->value), whole->target);
}

bool fields_read(const Record *record, const json_t *value, void *target, Region *region,
                 void *context, Problems *problems)
{
    ValueReader whole = {{.problems = problems, .context = context, .scratch = *region},
                         record,
                         value ? value : json_null(),
                         target};
    const bool sound = reader_guard(&whole.reader, read_root) && whole.reader.errors == 0;
    *region = whole.reader.scratch;
    whole.reader.scratch = (Region){0};
    reader_free(&whole.reader);
    return sound;
}
