/* The reader finds every place that names a definition. */
#include "api/fields/rows.h"
#include "api/pack/reader/types.h"
#include "api/pack/references.h"
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

/* Each reference on a line, as "pointer:column to", with its marks. */
static const char *listed(const json_t *request, const json_t *stored)
{
    ReferencesRequest wanted = {0};
    Region region = {0};
    Problems problems = {0};
    const Library library = library_of(stored);
    json_t *found =
        fields_read(&references_request_record, request, &wanted, &region, NULL, &problems)
            ? references_find(&wanted, &library, &problems)
            : NULL;
    const char *text = problems_listed(&problems);
    for (size_t i = 0; i < json_array_size(found); i++) {
        const json_t *each = json_array_get(found, i);
        text = text_printf("%s%s:%d %s%s%s\n", text,
                           json_string_value(json_object_get(each, "pointer")),
                           (int)json_integer_value(json_object_get(each, "column")),
                           json_string_value(json_object_get(each, "to")),
                           json_object_get(each, "or_tag") ? " or tag" : "",
                           json_object_get(each, "in_key") ? " in key" : "");
    }
    json_decref(found);
    region_free(&region);
    return text;
}

/* A walk through the field tables, which keeps a pack that holds only the way to where it is. */
typedef struct TableWalk {
    json_t *pack;
    Records entered;
    int planted;
} TableWalk;

static void walk_record(TableWalk *walk, const Record *record, json_t *object, const char *at,
                        bool sees_fight);

/* Puts a value in the field, in the field's form, and gives the value's pointer. */
static const char *put(json_t *object, const Field *field, const char *at, json_t *value)
{
    const bool list = field->form == AS_LIST, map = field->form == AS_MAP;
    json_object_set_new(object, field->name,
                        list  ? json_pack("[o]", value)
                        : map ? json_pack("{so}", "idle", value)
                              : value);
    return text_printf("%s/%s%s", at, field->name, list ? "/0" : map ? "/idle" : "");
}

static void expect(TableWalk *walk, const char *wanted)
{
    assert_string_equal(listed(yaml("{}"), walk->pack), wanted);
    walk->planted++;
}

static void walk_field(TableWalk *walk, const Field *field, json_t *object, const char *at,
                       bool sees_fight)
{
    const FieldType *type = field->type;
    const KindDescriptor *kind = type == &FIELD_REFERENCE ? &pack_kinds[field->kind] : NULL;
    sees_fight = sees_fight && !(field->blind & SEES_FIGHT);
    if (kind)
        expect(walk,
               text_printf("%s:0 /%s/x\n", put(object, field, at, json_string("x")), kind->key));
    if (sees_fight &&
        (type == &FIELD_EXPRESSION || type == &FIELD_CONDITION || type == &FIELD_DURATION))
        expect(walk, text_printf("%s:13 /buffs/x\n",
                                 put(object, field, at, json_string("self.stacks('x')"))));
    if (type == &FIELD_RECORD || (kind && kind->may_be_inline)) {
        json_t *inner = json_object();
        walk_record(walk, kind ? kind->record : field->record, inner, put(object, field, at, inner),
                    sees_fight || kind);
    }
}

static void walk_record(TableWalk *walk, const Record *record, json_t *object, const char *at,
                        bool sees_fight)
{
    for (int i = 0; sees_fight && i < walk->entered.count; i++)
        if (walk->entered.items[i] == record)
            return;
    if (sees_fight)
        walk->entered.items[walk->entered.count++] = record;
    for (int type = 0; type < record_types(record); type++) {
        const FieldRows rows = rows_of(record, type);
        for (const FieldRow *row = rows.items; row < rows.items + rows.count; row++) {
            const Field *tag = record->fields, *chooser = row->chooser;
            if (record->variety == VARIES_IN_TYPE)
                json_object_set_new(object, tag->name, json_string(tag->choices[type].name));
            if (chooser)
                json_object_set_new(
                    object, chooser->name,
                    json_string(chooser->choices[__builtin_ctz(row_allowed(row))].name));
            walk_field(walk, row->field, object, at, sees_fight);
            json_object_clear(object);
        }
    }
}

static void test_every_field_that_can_name_a_definition_is_found(void **state)
{
    (void)state;
    int planted = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definition = json_object();
        TableWalk walk = {.pack = json_pack("{s{so}}", pack_kinds[kind].key, "d", definition)};
        walk_record(&walk, pack_kinds[kind].record, definition,
                    text_printf("/%s/d", pack_kinds[kind].key), true);
        planted += walk.planted;
        json_decref(walk.pack);
    }
    assert_true(planted > 500);
}

static void test_names_in_expressions_have_their_columns(void **state)
{
    (void)state;
    const json_t *pack = yaml(
        "buffs:\n"
        "  b:\n"
        "    description: self.has('no')\n"
        "    tags: [no]\n"
        "    duration: self.has('毒') + target.using ( \"a~\" ) + source.my_stacks('毒')\n"
        "    absorb: event.has('no') + self.held('no') + (self.phase == 'no') + self.ready('c')\n"
        "areas: {a: {shape: {kind: box, size: [1, \"self.stacks('s')\", 1]}}}\n"
        "skills: {s: {timeline: [{type: move, track: \"self.stacks('t')\"}]}}\n"
        "characters: {c: {display: {animations: {wave: Wave_01}}, meta: {skills: [no]}}}");
    assert_string_equal(listed(yaml("{}"), pack),
                        "/skills/s/timeline/0/track:13 /buffs/t\n"
                        "/buffs/b/duration:10 /buffs/毒 or tag\n"
                        "/buffs/b/duration:32 /skills/a~0 or tag\n"
                        "/buffs/b/duration:58 /buffs/毒\n"
                        "/buffs/b/absorb:71 /skills/c\n"
                        "/areas/a/shape/size/1:13 /buffs/s\n"
                        "/characters/c/display/animations/wave:0 /clips/wave in key\n");
}

static void test_a_request_chooses_where_to_look(void **state)
{
    (void)state;
    const json_t *pack =
        yaml("skills: {a: {after: [b]}, b: {after: [a], clip: b}, c: {after: [b]}}");
    assert_string_equal(listed(yaml("to: /skills/b"), pack),
                        "/skills/a/after/0:0 /skills/b\n/skills/c/after/0:0 /skills/b\n");
    assert_string_equal(listed(yaml("from: [/skills/a]"), pack),
                        "/skills/a/after/0:0 /skills/b\n/skills/b/clip:0 /clips/b\n"
                        "/skills/b/after/0:0 /skills/a\n");
    assert_string_equal(listed(yaml("{to: /skills/b, pack: {skills: {a: {}}}}"), pack),
                        "/skills/c/after/0:0 /skills/b\n");
    assert_contains(listed(yaml("to: slash"), pack),
                    "error /to \"to\" must be a pointer with a kind and an id");
    assert_contains(listed(yaml("pack: {skils: {}}"), pack), "error /pack/skils a pack has no");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_field_that_can_name_a_definition_is_found),
        cmocka_unit_test(test_names_in_expressions_have_their_columns),
        cmocka_unit_test(test_a_request_chooses_where_to_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
