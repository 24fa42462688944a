#include "api/pack/dead_routes.h"

#include "api/document/members.h"
#include "api/pack/kit.h"

#include <assert.h>
#include <string.h>

typedef struct RouteCheck {
    Reader *reader;
    Moveset moveset;
    ComboRoute *ways;
    const Skill **order;
    json_t *cast_by_effects; /* An object whose keys are ids, once it is needed. */
} RouteCheck;

RoutePlace route_place(const ComboRoute *route)
{
    const int32_t index = route->transition.listed;
    switch (route->transition.kind) {
    case TRANSITION_LINK:
    case TRANSITION_CAST:
        return (RoutePlace){route->first, "timeline", NULL, index};
    case TRANSITION_CANCELS:
        return (RoutePlace){route->second, "cancels", NULL, index};
    case TRANSITION_AFTER:
        return (RoutePlace){route->second, "after", NULL, index};
    case TRANSITION_COMBO_EARLY:
        return (RoutePlace){route->first, "combo", "early", NONE};
    case TRANSITION_COMBO_LATE:
        return (RoutePlace){route->first, "combo", "late", NONE};
    default:
        return (RoutePlace){route->first, NULL, NULL, NONE};
    }
}

static json_t *why_not(const ComboRoute *route, Names buttons)
{
    const char *first = route->first->id, *second = route->second->id;
    const Button button = combo_route_button(route);
    switch (route->fault) {
    case ROUTE_NO_BUTTON:
        return json_sprintf("no button starts it; give %s",
                            route->transition.kind == TRANSITION_LINK
                                ? "the link a \"button\", or the skill \"buttons\""
                                : "it \"buttons\"");
    case ROUTE_NOT_AFTER:
        return json_sprintf("the \"after\" of \"%s\" does not have \"%s\"", second, first);
    case ROUTE_NO_FRAMES:
        return json_string("no press is early, since \"branch\" is on frame 1");
    case ROUTE_NEVER_HOLDS:
        return json_string("its \"when\" is always false");
    case ROUTE_NO_HIT_YET:
        return json_sprintf("it needs a hit or a block, and \"%s\" has none by frame %d, where the "
                            "window closes",
                            first, route->transition.to);
    case ROUTE_COMBO_TAKES:
        return json_sprintf("the \"combo\" of \"%s\" takes a press of \"%s\" first", first,
                            buttons.items[button]);
    case ROUTE_RIVAL_TAKES:
        return json_sprintf("the same press always starts \"%s\", which comes first",
                            route->rival->id);
    case ROUTE_SOUND:
        break;
    }
    assert(false);
    return NULL;
}

json_t *route_fault_text(const ComboRoute *route, Names buttons)
{
    json_auto_t *why = why_not(route, buttons);
    if (!route->named && route->fault == ROUTE_NO_BUTTON)
        return json_sprintf("no input cancels a skill into \"%s\": %s", route->second->id,
                            json_string_value(why));
    return json_sprintf("no input takes the route from \"%s\" to \"%s\": %s", route->first->id,
                        route->second->id, json_string_value(why));
}

static const Node *node_of(Reader *reader, const Skill *skill)
{
    return pack_reader(reader)->built[KIND_SKILLS].items[skill->index]->node;
}

static void gather_casts(Reader *reader, json_t **ids, const json_t *value)
{
    const char *type = member_text(value, "type");
    reader_charge(reader, 1);
    if (type && strcmp(type, "cast") == 0 && member_text(value, "skill"))
        reader_put(reader, ids, member_text(value, "skill"), json_true());
    FOR_EACH_ITEM (i, item, value)
        gather_casts(reader, ids, item);
    FOR_EACH_MEMBER (key, member, value)
        gather_casts(reader, ids, member);
}

/* A buff or a trigger may start what no button does. */
static bool is_cast_by_an_effect(RouteCheck *check, const Skill *skill)
{
    const Definitions reached = pack_reader(check->reader)->reached;
    if (!check->cast_by_effects) {
        check->cast_by_effects = reader_hold(check->reader, json_object());
        for (int32_t i = 0; i < reached.count; i++)
            gather_casts(check->reader, &check->cast_by_effects, reached.items[i]->value);
    }
    return json_object_get(check->cast_by_effects, skill->id);
}

/* Where a tag stands for many skills, it is no mistake that the route to some is closed. */
static void warn_of_route(void *context, const ComboRoute *route)
{
    Reader *reader = ((RouteCheck *)context)->reader;
    reader_charge(reader, 1);
    if (!route->fault || !(route->named || route->fault == ROUTE_NO_BUTTON))
        return;
    if (route->fault == ROUTE_NO_BUTTON && route->transition.kind != TRANSITION_LINK &&
        is_cast_by_an_effect(context, route->second))
        return;
    const RoutePlace place = route_place(route);
    const Node *node = node_at(reader, node_of(reader, place.skill), place.field);
    node = place.key                    ? node_at(reader, node, place.key)
           : json_is_array(node->value) ? node_item(reader, node, place.index)
                                        : node;
    const json_t *text =
        reader_hold(reader, route_fault_text(route, pack_reader(reader)->tables[TABLE_BUTTONS]));
    WARN(reader, node, "%s", json_string_value(text));
}

static bool follows_a_stranger(const Moveset *moveset, const Skill *skill)
{
    for (int32_t i = 0; i < skill->after.count; i++)
        if (!skill->after.items[i] || moveset_access(moveset, skill->after.items[i]) != ACCESS_NONE)
            return false;
    return skill->after.count > 0;
}

static void note_target(void *led_to, const Skill *target, bool by_press)
{
    (void)by_press;
    ((ComboRoute *)led_to)[target->index].named = true;
}

static bool has_routes(const Skill *skill)
{
    for (int32_t i = 0; i < skill->timeline.count; i++)
        if (skill->timeline.items[i].type == ITEM_LINK)
            return true;
    return skill->combo_button != NONE;
}

/* A skill that nothing leads to is the head of all that is cut off, so only that one is named. */
static void warn_of_heads(RouteCheck *check, const Node *list)
{
    Reader *reader = check->reader;
    Moveset *moveset = &check->moveset;
    const Character *character = moveset->character;
    combo_routes_find_ways(moveset, check->ways, check->order);
    for (int32_t i = 0; i < moveset->skills.count; i++)
        moveset_visit_targets(moveset, moveset->skills.items[i], note_target, check->ways);
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        const ComboRoute *way = &check->ways[skill->index];
        if (follows_a_stranger(moveset, skill))
            WARN(reader, node_item(reader, list, i),
                 "\"%s\" can never start: the character has none of the skills in its \"after\"",
                 skill->id);
        else if (!way->second && !way->named && !skill->after.count && has_routes(skill) &&
                 !is_cast_by_an_effect(check, skill))
            WARN(reader, node_item(reader, list, i),
                 "no button starts \"%s\", so no input takes the routes from it; give it "
                 "\"buttons\"",
                 skill->id);
    }
}

void dead_routes_check(Reader *reader)
{
    const Definitions skills = pack_reader(reader)->built[KIND_SKILLS];
    const Definitions characters = pack_reader(reader)->built[KIND_CHARACTERS];
    RouteCheck check = {reader, .ways = SCRATCH(reader, ComboRoute, (size_t)skills.count + 1),
                        .order = SCRATCH(reader, const Skill *, (size_t)skills.count + 1)};
    Moveset *moveset = &check.moveset;
    if (!moveset_create(moveset, skills.count, &reader->scratch))
        reader_give_up(reader);
    /* What is wrong for a character with no other skill is wrong for every character. */
    const Character nobody = {0};
    moveset_fill(moveset, &nobody);
    for (int32_t i = 0; i < skills.count; i++)
        combo_routes_visit(moveset, skills.items[i]->compiled, warn_of_route, &check);
    for (int32_t i = 0; i < characters.count; i++) {
        const Character *character = characters.items[i]->compiled;
        if (!kit_is_whole(character))
            continue;
        moveset_fill(moveset, character);
        for (int32_t k = 0; k < moveset->skills.count; k++) {
            reader_charge(reader, (size_t)character->skills.count +
                                      (size_t)moveset->skills.items[k]->timeline.count);
            combo_routes_visit(moveset, moveset->skills.items[k], warn_of_route, &check);
        }
        warn_of_heads(&check, node_member(reader, characters.items[i]->node, "skills"));
    }
}
