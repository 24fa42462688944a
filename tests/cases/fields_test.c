/* Every field and choice of the pack format has an effect, and every recipe has a worked case.
 *
 * A field has an effect when some case plays differently without it, or with another value. An
 * edit that the compiler refuses proves nothing. A "use" names a field, as in "shape angle", or a
 * choice, as in "arena edge: wall". */
#include "api/pack/schema/schema.h"
#include "tests/cases/case.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <spar/spar.h>
#include <stdio.h>

/* These fields only describe, so no fight can show them. */
static const char *const descriptive[] = {
    "description", /* Text for people. */
    "meta",        /* The designer's own data. */
    "display",     /* How the viewer draws a thing. */
};

/* These tell only in training, or in a bot that has had some. tests/learning/learn_test.c and
 * tests/unit/learn_study_test.c show the effect of each. */
static bool needs_training(const char *use)
{
    return strncmp(use, "training ", 9) == 0 || strcmp(use, "character training") == 0 ||
           strcmp(use, "bot sees") == 0 || strcmp(use, "bot weights") == 0;
}

typedef struct Coverage {
    json_t *definitions; /* The schema's $defs. */
    json_t *proven;      /* The set of uses that have changed a case. */
    json_t *pack;        /* The case that is being edited. */
    char *unedited;      /* How that case plays, once it has been needed. */
} Coverage;

/* A place in a pack: a member of an object, or with a null key an element of an array. */
typedef struct EditSite {
    json_t *parent;
    const char *key;
    size_t index;
} EditSite;

typedef enum EditOutcome { EDIT_REFUSED, EDIT_PLAYS_THE_SAME, EDIT_PLAYS_DIFFERENTLY } EditOutcome;

/* An item and an effect of one type have the same fields, and so have all kinds of hit. */
static const char *family_of(const char *owner, const char *field)
{
    static const char *const shared[] = {"select", "who",  "as_source", "when",
                                         "frame",  "from", "to",        "during"};
    static const char *const aliases[][2] = {{"effect hit", "hit"},
                                             {"item hit", "hit"},
                                             {"projectile_hit", "hit"},
                                             {"group_selector", "selector"},
                                             {"actor attributes", "character attributes"},
                                             {"item trigger", "trigger"}};
    const bool is_effect = strncmp(owner, "effect ", 7) == 0;
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        if ((is_effect || strncmp(owner, "item ", 5) == 0) && strcmp(field, shared[i]) == 0)
            return "item";
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (strcmp(owner, aliases[i][0]) == 0)
            return aliases[i][1];
    return is_effect ? text_printf("item %s", owner + 7) : owner;
}

static bool only_describes(const char *name)
{
    for (size_t i = 0; i < sizeof descriptive / sizeof *descriptive; i++)
        if (strcmp(name, descriptive[i]) == 0)
            return true;
    return false;
}

static const char *use_of(const char *owner, const char *field)
{
    return only_describes(field) ? field : text_printf("%s %s", family_of(owner, field), field);
}

/* Several fields take a direction, and all work it out alike. */
static const char *choice_of(const char *use, const char *choice)
{
    const char *field = strrchr(use, ' ');
    const bool is_direction = field && (!strcmp(field, " direction") || !strcmp(field, " move"));
    return text_printf("%s: %s", is_direction ? "direction" : use, choice);
}

static const json_t *tag_of(const json_t *schema, const json_t *variant)
{
    const char *key = json_string_value(json_object_get(schema, "x-discriminator"));
    return json_object_get(json_object_get(json_object_get(variant, "properties"), key), "const");
}

static const char *pair_of(const char *use, const json_t *one, const json_t *other)
{
    const char *a = json_string_value(one), *b = json_string_value(other);
    return strcmp(a, b) < 0 ? text_printf("%s rather than %s", choice_of(use, a), b)
                            : text_printf("%s rather than %s", choice_of(use, b), a);
}

/* Returns a new text of every tick's events and views and of the winner, or null if the compiler
 * refuses the pack. */
static char *play(const json_t *document)
{
    static char tick[1 << 20];
    char *source = json_dumps(document, JSON_COMPACT), *played = NULL;
    SparPack *pack = spar_pack_load(source, strlen(source), NULL, 0);
    free(source);
    if (!pack)
        return NULL;
    size_t size;
    FILE *out = open_memstream(&played, &size);
    SparWorld *world = spar_world_create(pack, spar_pack_seed(pack));
    while (!spar_world_is_over(world)) {
        spar_world_step(world);
        assert_in_range(spar_world_tick_json(world, tick, sizeof tick), 1, sizeof tick - 1);
        fputs(tick, out);
    }
    fputs(spar_world_winner(world) ? spar_world_winner(world) : "draw", out);
    fclose(out);
    /* The hash covers state that nobody sees, so it must not count as an effect. */
    assert_null(strstr(played, "\"hash\""));
    spar_world_free(world);
    spar_pack_free(pack);
    return played;
}

/* Returns a copy of `node` in which the site holds `value`. A null `value` removes the site. */
static json_t *edited(json_t *node, EditSite site, json_t *value)
{
    json_t *copy = json_copy(node), *member;
    const char *key;
    size_t index;
    json_object_foreach (node, key, member)
        json_object_set_new(copy, key, edited(member, site, value));
    json_array_foreach (node, index, member)
        json_array_set_new(copy, index, edited(member, site, value));
    if (node == site.parent && site.key)
        value ? json_object_set(copy, site.key, value) : json_object_del(copy, site.key);
    else if (node == site.parent)
        value ? json_array_set(copy, site.index, value) : json_array_remove(copy, site.index);
    return copy;
}

static EditOutcome try_edit(Coverage *coverage, EditSite site, json_t *value)
{
    if (!coverage->unedited)
        coverage->unedited = play(coverage->pack);
    assert_non_null(coverage->unedited);
    json_t *document = edited(coverage->pack, site, value);
    char *played = play(document);
    const EditOutcome outcome = !played                              ? EDIT_REFUSED
                                : strcmp(played, coverage->unedited) ? EDIT_PLAYS_DIFFERENTLY
                                                                     : EDIT_PLAYS_THE_SAME;
    free(played);
    json_decref(document);
    return outcome;
}

/* Returns a new list of values to try in the place of a number, a text or a flag. */
static json_t *other_values(const json_t *pack, const json_t *value)
{
    const double number = json_number_value(value);
    if (json_is_boolean(value))
        return json_pack("[b]", json_is_false(value));
    if (json_is_number(value))
        return json_pack("[f f f]", number + 1, number - 1, number * 2);
    json_t *others = fight_parse("[0, 1, other, a, b, startup]"), *definitions, *definition;
    const char *kind, *id;
    json_object_foreach ((json_t *)pack, kind, definitions)
        json_object_foreach (definitions, id, definition)
            json_array_append_new(others, json_string(id));
    return others;
}

/* Says whether the case plays differently without the value, or with any part of it changed. */
static bool has_effect(Coverage *coverage, EditSite site, json_t *value)
{
    bool found = try_edit(coverage, site, NULL) == EDIT_PLAYS_DIFFERENTLY;
    const char *key;
    size_t index;
    json_t *member;
    json_object_foreach (value, key, member)
        found = found || has_effect(coverage, (EditSite){.parent = value, .key = key}, member);
    json_array_foreach (value, index, member)
        found = found || has_effect(coverage, (EditSite){.parent = value, .index = index}, member);
    if (found || json_is_object(value) || json_is_array(value))
        return found;
    json_t *others = other_values(coverage->pack, value);
    json_array_foreach (others, index, member)
        found = found || try_edit(coverage, site, member) == EDIT_PLAYS_DIFFERENTLY;
    json_decref(others);
    return found;
}

static bool is_proven(const Coverage *coverage, const char *use)
{
    return only_describes(use) || needs_training(use) || json_object_get(coverage->proven, use);
}

static void prove(Coverage *coverage, const char *use, EditSite site, json_t *value)
{
    if (!is_proven(coverage, use) && has_effect(coverage, site, value))
        json_object_set(coverage->proven, use, json_true());
}

/* A choice must differ from each other choice, if only in what the compiler accepts. When no other
 * choice is accepted, as with a parabola's `height`, the fields that go with it show its effect. */
static void prove_choice(Coverage *coverage, const json_t *choices, const char *name, EditSite site,
                         json_t *value)
{
    const char *use = choice_of(name, json_string_value(value));
    size_t index, refusals = 0;
    json_t *other;
    json_array_foreach (choices, index, other) {
        const char *pair = pair_of(name, value, other);
        if (json_equal(value, other) || (is_proven(coverage, pair) && is_proven(coverage, use)))
            continue;
        const EditOutcome outcome = try_edit(coverage, site, other);
        refusals += outcome == EDIT_REFUSED;
        if (outcome != EDIT_PLAYS_THE_SAME)
            json_object_set(coverage->proven, pair, json_true());
        if (outcome == EDIT_PLAYS_DIFFERENTLY)
            json_object_set(coverage->proven, use, json_true());
    }
    if (refusals == json_array_size(choices) - 1)
        prove(coverage, use, site, site.parent);
    if (is_proven(coverage, use))
        json_object_set(coverage->proven, name, json_true());
}

/* Walks a value of the case beside its schema, and tries each use that is not yet proven. */
static void prove_uses(Coverage *coverage, const json_t *schema, const char *name, EditSite site,
                       json_t *value)
{
    if (!schema)
        return;
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    if (reference) {
        const char *noun = strrchr(reference, '/') + 1;
        prove_uses(coverage, json_object_get(coverage->definitions, noun), noun, site, value);
    }
    size_t index;
    json_t *member;
    json_array_foreach (json_object_get(schema, "enum"), index, member)
        if (json_equal(member, value))
            prove_choice(coverage, json_object_get(schema, "enum"), name, site, value);
    json_array_foreach (json_object_get(schema, "anyOf"), index, member)
        prove_uses(coverage, member, name, site, value);
    const char *key = json_string_value(json_object_get(schema, "x-discriminator"));
    json_array_foreach (json_object_get(schema, "oneOf"), index, member)
        if (!key)
            prove_uses(coverage, member, name, site, value);
        else if (json_equal(tag_of(schema, member), json_object_get(value, key)))
            prove_uses(coverage, member,
                       text_printf("%s %s", name, json_string_value(tag_of(schema, member))), site,
                       value);
    json_array_foreach (value, index, member)
        prove_uses(coverage, json_object_get(schema, "items"), name,
                   (EditSite){.parent = value, .index = index}, member);
    json_object_foreach (value, key, member) {
        const json_t *field = json_object_get(json_object_get(schema, "properties"), key);
        const char *use = field ? use_of(name, key) : name;
        const EditSite inner = {.parent = value, .key = key};
        /* A variant's tag cannot change alone, so the whole variant stands for it. */
        if (json_object_get(field, "const"))
            prove(coverage, use, site, value);
        else if (field)
            prove(coverage, use, inner, member);
        prove_uses(coverage, field ? field : json_object_get(schema, "additionalProperties"), use,
                   inner, member);
    }
}

static void require(const Coverage *coverage, const char *use, json_t *unproven)
{
    if (!is_proven(coverage, use))
        json_object_set(unproven, use, json_true());
}

static void require_uses(const Coverage *coverage, const json_t *schema, const char *name,
                         json_t *unproven)
{
    if (!json_is_object(schema) || only_describes(name))
        return;
    require_uses(coverage, json_object_get(schema, "items"), name, unproven);
    const json_t *choices = json_object_get(schema, "enum");
    size_t index;
    const char *key;
    json_t *member;
    json_array_foreach (choices, index, member) {
        require(coverage, choice_of(name, json_string_value(member)), unproven);
        for (size_t other = 0; other < index; other++)
            require(coverage, pair_of(name, member, json_array_get(choices, other)), unproven);
    }
    json_array_foreach (json_object_get(schema, "anyOf"), index, member)
        require_uses(coverage, member, name, unproven);
    json_array_foreach (json_object_get(schema, "oneOf"), index, member) {
        const char *tag = json_string_value(tag_of(schema, member));
        require_uses(coverage, member, tag ? text_printf("%s %s", name, tag) : name, unproven);
    }
    json_object_foreach (json_object_get(schema, "properties"), key, member) {
        require(coverage, use_of(name, key), unproven);
        require_uses(coverage, member, use_of(name, key), unproven);
    }
}

static void every_field_and_choice_changes_a_case(void **state)
{
    json_t *schema = schema_build(), *unproven = json_object(), *value;
    Coverage coverage = {.definitions = json_object_get(schema, "$defs"), .proven = json_object()};
    const char *name;
    json_object_foreach (*state, name, value) {
        /* An example pack has more in it than its cases check. */
        if (json_object_get(value, "scenario"))
            continue;
        /* The copy shares no part, as YAML's aliases do, so a site is one place. */
        coverage.pack = json_deep_copy(json_object_get(value, "pack"));
        prove_uses(&coverage, schema, "pack", (EditSite){0}, coverage.pack);
        json_decref(coverage.pack);
        free(coverage.unedited);
        coverage.unedited = NULL;
    }
    json_object_foreach (coverage.definitions, name, value)
        require_uses(&coverage, value, name, unproven);
    json_object_foreach (unproven, name, value)
        print_error("no case shows an effect of %s\n", name);
    const size_t count = json_object_size(unproven);
    json_decref(unproven);
    json_decref(coverage.proven);
    json_decref(schema);
    assert_int_equal(count, 0);
}

static void every_recipe_has_a_case(void **state)
{
    json_t *recipes = case_load_recipes(), *value;
    assert_true(json_object_size(recipes) > 0);
    const char *name;
    json_object_foreach (*state, name, value)
        json_object_del(recipes, json_string_value(json_object_get(value, "recipe")));
    json_object_foreach (recipes, name, value)
        print_error("no case runs the recipe \"%s\"\n", name);
    const size_t left = json_object_size(recipes);
    json_decref(recipes);
    assert_int_equal(left, 0);
}

int main(void)
{
    json_t *cases = case_load_all();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_field_and_choice_changes_a_case, cases),
        cmocka_unit_test_prestate(every_recipe_has_a_case, cases),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(cases);
    return failed;
}
