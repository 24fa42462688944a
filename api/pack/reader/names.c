#include "api/pack/reader/names.h"

#include "api/document/members.h"
#include "api/pack/reader/definitions.h"

#include <string.h>

const char *const plain_phase_names[PLAIN_PHASES] = {"startup", "active", "recovery"};

static int32_t add_name(Reader *reader, NameTable table, const char *kept)
{
    PackReader *pack = pack_reader(reader);
    const int32_t index = pack->tables[table].count;
    reader_put(reader, &pack->indexes[table], kept, json_integer(index));
    PUSH(reader, const char *, pack->tables[table], kept);
    return index;
}

void names_start(Reader *reader)
{
    for (int table = 0; table < TABLE_COUNT; table++) {
        json_object_clear(pack_reader(reader)->indexes[table]);
        pack_reader(reader)->tables[table] = (Names){0};
    }
    for (int i = 0; i < ATTRIBUTE_BUILT_IN_COUNT; i++) {
        add_name(reader, TABLE_ATTRIBUTES, built_in_attributes[i].name);
        fact_note(reader, FACT_ATTRIBUTE, built_in_attributes[i].name);
    }
    for (int i = 0; i < BUTTON_BUILT_IN_COUNT; i++) {
        add_name(reader, TABLE_BUTTONS, built_in_buttons[i]);
        fact_note(reader, FACT_BUTTON, built_in_buttons[i]);
    }
    for (int i = 0; i < PLAIN_PHASES; i++)
        fact_note(reader, FACT_PHASE, plain_phase_names[i]);
}

static int32_t live_button(Reader *reader, const Node *node, const char *name)
{
    const Names buttons = pack_reader(reader)->live->buttons;
    for (int32_t i = 0; i < buttons.count; i++)
        if (strcmp(buttons.items[i], name) == 0)
            return i;
    const Suggestion near = names_nearest(buttons, name);
    FAIL(reader, node, "nothing in this fight answers to the button \"%s\"%s", name,
         did_you_mean(reader, &near, ""));
    return NONE;
}

int32_t names_index(Reader *reader, NameTable table, const Node *node, const char *name)
{
    PackReader *pack = pack_reader(reader);
    static const struct {
        int32_t most;
        const char *plural;
    } limits[TABLE_COUNT] = {
        {RUN_ATTRIBUTES_MAX, "attributes"},
        {RUN_RESOURCES_MAX, "resources"},
        {PACK_BUTTONS_MAX, "buttons"},
        {INT32_MAX, "names"},
    };
    if (pack->live)
        return live_button(reader, node, name);
    const json_t *known = json_object_get(pack->indexes[table], name);
    if (known)
        return (int32_t)json_integer_value(known);
    if (pack->purpose == PURPOSE_RUN && pack->tables[table].count == limits[table].most)
        FAIL(reader, node, "a run may have at most %d %s, the built-in ones included",
             limits[table].most, limits[table].plural);
    return add_name(reader, table, reader_keep_text(reader, name));
}

int32_t names_symbol(Reader *reader, const char *name)
{
    return names_index(reader, TABLE_SYMBOLS, NULL, name);
}

int32_t names_state(Reader *reader, const Node *node, int column, const char *name)
{
    for (MotionState state = 0; state < STATE_COUNT; state++)
        if (strcmp(motion_state_names[state], name) == 0)
            return state;
    const Names states = {(const char **)motion_state_names, STATE_COUNT};
    const Suggestion near = names_nearest(states, name);
    const char *all =
        reader_text(reader, "; there are %s", reader_listing(reader, states, " and "));
    reader_report(reader, SEVERITY_ERROR, node, column, "there is no state \"%s\"%s", name,
                  did_you_mean(reader, &near, all));
    return NONE;
}

void fact_note(Reader *reader, Fact fact, const char *name)
{
    if (reader->surveying && !fact_holds(reader, fact, name))
        reader_put(reader, &pack_reader(reader)->facts[fact], name, json_true());
}

bool fact_holds(Reader *reader, Fact fact, const char *name)
{
    return json_object_get(pack_reader(reader)->facts[fact], name) != NULL;
}

static bool any_holds(Reader *reader, unsigned facts, const char *name)
{
    for (Fact fact = 0; reader && fact < FACT_COUNT; fact++)
        if ((facts & VARIANT(fact)) && fact_holds(reader, fact, name))
            return true;
    return false;
}

static void offer_facts(Reader *reader, unsigned facts, Suggestion *near)
{
    for (Fact fact = 0; reader && fact < FACT_COUNT; fact++)
        if (facts & VARIANT(fact))
            FOR_EACH_MEMBER (name, value, pack_reader(reader)->facts[fact])
                suggestion_offer(near, name);
}

Suggestion fact_nearest(Reader *reader, Fact fact, const char *name)
{
    Suggestion near = {.given = name};
    offer_facts(reader, VARIANT(fact), &near);
    return near;
}

static bool is_known_elsewhere(Reader *reader, unsigned facts, const char *name)
{
    if (((facts & VARIANT(FACT_SKILL)) && definition_value(reader, KIND_SKILLS, name)) ||
        ((facts & VARIANT(FACT_BUFF)) && definition_value(reader, KIND_BUFFS, name)))
        return true;
    definitions_survey_wider(reader);
    return any_holds((Reader *)pack_reader(reader)->wider, facts, name);
}

static Suggestion nearest_fact(Reader *reader, const Node *node, unsigned facts, const char *name)
{
    Suggestion near = {.given = name};
    if (!reader_searches(reader, node))
        return near;
    offer_facts(reader, facts, &near);
    if (pack_reader(reader)->purpose == PURPOSE_CHECK || !(facts & VARIANT(FACT_ATTRIBUTE)))
        offer_facts((Reader *)pack_reader(reader)->wider, facts, &near);
    if (facts == (VARIANT(FACT_ATTRIBUTE) | VARIANT(FACT_RESOURCE)))
        expr_offer_members(&near);
    return near;
}

void names_doubt(Reader *reader, const Node *node, int column, unsigned facts, const char *name,
                 const char *missing)
{
    if (!reader_warns(reader, node) || any_holds(reader, facts, name) ||
        is_known_elsewhere(reader, facts, name))
        return;
    const Suggestion near = nearest_fact(reader, node, facts, name);
    if (pack_reader(reader)->wider_is_whole || suggestion_is_slip(&near))
        reader_report(reader, SEVERITY_WARNING, node, column, "%s \"%s\"%s", missing, name,
                      did_you_mean(reader, &near, ""));
}

void names_suspect_slip(Reader *reader, const Node *node, const char *name, const char *meant,
                        const char *harm)
{
    /* "attack2" is no slip for "attack". */
    const size_t length = strlen(name), other = strlen(meant);
    if (length > other + 1 || other > length + 1 || strpbrk(name, "0123456789") ||
        !reader_warns(reader, node))
        return;
    Suggestion near = {.given = name};
    suggestion_offer(&near, meant);
    /* Among short names, another letter makes another word, but a missing one does not. */
    if (suggestion_is_slip(&near) ||
        (near.best && length > 2 && length < other && near.distance == 1))
        WARN(reader, node, "\"%s\" %s%s", name, harm, did_you_mean(reader, &near, ""));
}

void names_require(Reader *reader, const Node *node, int column, unsigned facts, const char *name,
                   Severity severity)
{
    PackReader *pack = pack_reader(reader);
    const bool certain = pack->purpose == PURPOSE_RUN && severity == SEVERITY_ERROR;
    if (reader->surveying || any_holds(reader, facts, name))
        return;
    if (!certain && (!reader_warns(reader, node) || is_known_elsewhere(reader, facts, name)))
        return;
    const Suggestion near = nearest_fact(reader, node, facts, name);
    const bool has_characters =
        pack->purpose == PURPOSE_RUN ||
        json_object_size(json_object_get(pack->document, pack->kinds[KIND_CHARACTERS].key)) > 0;
    if (!certain && !suggestion_is_slip(&near) && !(has_characters && pack->wider_is_whole))
        return;
    const bool attribute = facts & VARIANT(FACT_ATTRIBUTE);
    Problem *problem =
        reader_report(reader, certain ? SEVERITY_ERROR : SEVERITY_WARNING, node, column,
                      "no character %shas the %s \"%s\"%s",
                      certain ? reader_text(reader, "in the scenario \"%s\" ", pack->scenario) : "",
                      attribute ? "attribute" : "resource", name,
                      did_you_mean(reader, &near,
                                   attribute ? "; add it to a character's \"attributes\""
                                             : "; add it to a character's \"resources\""));
    if (problem)
        problem_set_name(problem, name, !attribute);
}
