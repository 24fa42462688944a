#include "api/routes/training.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/frames/frames.h"
#include "api/pack/dead_routes.h"
#include "api/routes/usual.h"

#include <string.h>

enum { FIGURE_HP = 1000, DUMMY_HP = 10000 };

static bool names_exist(const json_t *request, const Overlay *overlay, Problems *problems)
{
    static const struct {
        const char *field;
        Kind kind;
    } names[] = {{"character", KIND_CHARACTERS},
                 {"opponent", KIND_CHARACTERS},
                 {"skill", KIND_SKILLS},
                 {"rules", KIND_RULES}};
    bool exist = true;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (member_text(request, names[i].field))
            exist &= overlay_has(overlay, request, names[i].field, names[i].kind, problems);
    return exist;
}

static json_t *owner_of(const RoutesRequest *asked, const Library *library)
{
    json_auto_t *skills = json_pack("[s]", asked->skill);
    json_auto_t *owners = frames_owners(asked->pack, library, skills);
    return json_incref(json_object_get(owners, asked->skill));
}

static void fill_resources(json_t *character)
{
    FOR_EACH_MEMBER (name, resource, json_object_get(character, "resources"))
        json_object_del(resource, "start");
}

/* The rules may read the dummy's attributes and resources, so it has the character's. */
static json_t *dummy_for(const Training *training, const Library *library)
{
    const char *opponent = training->request->opponent;
    const char *id = opponent ? opponent : json_string_value(training->character);
    json_auto_t *model = id ? library->find(library->context, KIND_CHARACTERS, id) : NULL;
    json_auto_t *parts = json_pack("{sO* sO*}", "attributes", json_object_get(model, "attributes"),
                                   "resources", json_object_get(model, "resources"));
    json_t *dummy = work_copy(opponent ? model : parts);
    character_remove_player(dummy);
    fill_resources(dummy);
    json_t *attributes = member_object(dummy, "attributes");
    if (!opponent) {
        json_object_del(attributes, "super_armor");
        json_object_set_new(attributes, "hp", json_integer(DUMMY_HP));
    }
    return dummy;
}

static json_t *scenario_for(Training *training, const Overlay *overlay)
{
    const RoutesRequest *asked = training->request;
    json_auto_t *scenarios =
        scenarios_with(json_string_value(training->character), overlay->pack, overlay->below);
    training->rules =
        asked->rules ? json_incref((json_t *)asked->rules) : usual_value(scenarios, "rules").value;
    json_t *attacker = training->character ? json_incref(training->character)
                                           : json_pack("{s{si} s[s]}", "attributes", "hp",
                                                       FIGURE_HP, "skills", asked->skill);
    return json_pack("{si so* sO* s[{ss so s[]} {ss so s[iii] si}]}", "duration", PACK_TICKS_MAX,
                     "tick_rate", usual_value(scenarios, "tick_rate").value, "rules",
                     training->rules, "actors", "id", "attacker", "character", attacker, "policy",
                     "id", "dummy", "character", dummy_for(training, &overlay->library), "position",
                     0, 0, 1, "yaw", 180);
}

static bool set_stage(Training *training, const Library *library)
{
    const RoutesRequest *asked = training->request;
    json_auto_t *request =
        json_pack("{ss* ss* ss* sO* sO* sO*}", "character", asked->character, "skill", asked->skill,
                  "opponent", asked->opponent, "rules", asked->rules, "pack", asked->pack,
                  "overrides", asked->overrides);
    Overlay overlay;
    overlay_begin(&overlay, asked->pack, library);
    if (!names_exist(request, &overlay, training->problems))
        return false;
    training->character =
        asked->character ? json_string(asked->character) : owner_of(asked, library);
    Stage *stage = &training->stage;
    if (!stage_open(stage, request, scenario_for(training, &overlay), NULL, library,
                    training->problems))
        return false;
    if (training->character) {
        fill_resources(pack_definition(stage->document, KIND_CHARACTERS,
                                       json_string_value(training->character)));
    } else {
        /* With a speed or a size of 0 there would be nothing to measure. */
        FOR_EACH_MEMBER (name, value, stage->assumed)
            json_integer_set(value, 1);
        json_object_set(stage->attacker, "attributes", stage->assumed);
    }
    return stage_compile(stage);
}

static bool find_moveset(Training *training)
{
    const Pack *pack = training->stage.pack;
    Region *region = &training->rehearsal.region;
    if (!rehearsal_open(&training->rehearsal, pack->match))
        return false;
    training->ways = REGION_NEW(region, ComboRoute, (size_t)pack->skills.count + 1);
    const Skill **order = REGION_NEW(region, const Skill *, (size_t)pack->skills.count + 1);
    if (!moveset_create(&training->moveset, pack->skills.count, region))
        return false;
    moveset_fill(&training->moveset, pack->match->actors.items[ATTACKER].character);
    combo_routes_find_ways(&training->moveset, training->ways, order);
    const Skill *focus = pack_find_skill(pack, training->request->skill);
    training->focus = focus && moveset_access(&training->moveset, focus) ? focus : NULL;
    if (training->focus || !training->request->skill || !training->request->character)
        return true;
    problems_add(training->problems, SEVERITY_ERROR, "/skill",
                 "the character \"%s\" does not have the skill \"%s\", nor one that leads to it",
                 training->request->character, training->request->skill);
    return false;
}

Training *training_open(const RoutesRequest *request, const Library *library, Problems *problems)
{
    Training *training = allocator_take(&WORK_ALLOCATOR, sizeof *training);
    if (!training) {
        problems_add(problems, SEVERITY_ERROR, "", "memory has run out");
        return NULL;
    }
    training->request = request;
    training->problems = problems;
    if (set_stage(training, library) && find_moveset(training))
        return training;
    training_close(training, NULL);
    return NULL;
}

json_t *training_close(Training *training, json_t *answer)
{
    if (training->rehearsal.region.exhausted)
        problems_add(training->problems, SEVERITY_ERROR, "", "memory has run out");
    if (training->problems->errors > 0) {
        json_decref(answer);
        answer = NULL;
    }
    rehearsal_close(&training->rehearsal);
    stage_free(&training->stage);
    json_decref(training->character);
    json_decref(training->rules);
    allocator_give_back(&WORK_ALLOCATOR, training);
    return answer;
}

void training_visit_routes(Training *training, const Skill *first, bool general,
                           ComboRouteVisitor *visit, void *context)
{
    Moveset *moveset = &training->moveset;
    combo_routes_visit(moveset, first, visit, context);
    for (int32_t i = 0; general && i < moveset->skills.count; i++) {
        const ComboRoute route = combo_route_general(first, moveset->skills.items[i]);
        if (moveset_opens_with(moveset, route.second))
            visit(context, &route);
    }
}

const char *route_kind_name(const ComboRoute *route)
{
    static const char *const names[] = {
        [TRANSITION_LINK] = "link",
        [TRANSITION_CANCELS] = "cancels",
        [TRANSITION_CANCELABLE] = "cancelable",
        [TRANSITION_FREE] = "free",
        [TRANSITION_COMBO_EARLY] = "early",
        [TRANSITION_COMBO_LATE] = "late",
        [TRANSITION_CAST] = "cast",
        [TRANSITION_AFTER] = "after",
        [TRANSITION_END] = "end",
    };
    return names[route->transition.kind];
}

typedef struct EarlierCount {
    const Transition *wanted;
    int32_t earlier;
} EarlierCount;

static bool count_earlier(void *context, const Transition *transition)
{
    EarlierCount *occurrence = context;
    const Transition *wanted = occurrence->wanted;
    occurrence->earlier += transition->kind == wanted->kind &&
                           transition->listed == wanted->listed && transition->from < wanted->from;
    return false;
}

/* No id of a skill has a slash. An item on a clip's event happens several times, and so has a count
 * too. The id has no frame in it, so that it stays the same while a window is moved. */
json_t *route_id(const ComboRoute *route)
{
    const Transition *transition = &route->transition;
    EarlierCount occurrence = {transition, 0};
    Skill *owned[] = {(Skill *)route->second};
    if (transition->kind != TRANSITION_AFTER)
        transitions_visit(&(Character){.skills = {owned, 1}}, route->first, route->second,
                          count_earlier, &occurrence);
    char place[32] = "";
    if (transition->listed != NONE)
        snprintf(place, sizeof place, occurrence.earlier ? "%d.%d" : "%d", transition->listed,
                 occurrence.earlier);
    return json_sprintf("%s/%s%s/%s", route->first->id, route_kind_name(route), place,
                        route->second->id);
}

json_t *route_condition_holder(const json_t *document, const ComboRoute *route)
{
    const RoutePlace place = route_place(route);
    if (!route->transition.when)
        return NULL;
    json_t *item = json_array_get(
        json_object_get(pack_definition(document, KIND_SKILLS, place.skill->id), place.field),
        (size_t)place.index);
    const json_t *effects = json_object_get(item, json_object_get(item, "do") ? "do" : "effects");
    FOR_EACH_ITEM (i, effect, effects) {
        const char *type = member_text(effect, "type"), *skill = member_text(effect, "skill");
        if (type && skill && strcmp(type, "cast") == 0 && strcmp(skill, route->second->id) == 0)
            return json_object_get(effect, "when") ? effect : item;
    }
    return item;
}
