#include "api/frames/stage.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/report/report.h"

#include <assert.h>

enum { RESOLVES_MAX = 4, PLACES_AHEAD = 60, TICKS_TRIED_MAX = 500000 };

#define BODY_GAP 0.1
#define PLACE_SPACING 0.5

bool overlay_has(const Overlay *overlay, const json_t *request, const char *field, Kind kind,
                 Problems *problems)
{
    const char *id = member_text(request, field);
    json_auto_t *found = id ? overlay->library.find(overlay->library.context, kind, id) : NULL;
    const bool there = found != NULL;
    Pointer at = {0};
    pointer_add_key(&at, field);
    if (!id)
        problems_add(problems, SEVERITY_ERROR, at.text, "%s must be the id of a %s", field,
                     pack_kinds[kind].noun);
    else if (!there)
        problems_add(problems, SEVERITY_ERROR, at.text, "there is no %s \"%s\"",
                     pack_kinds[kind].noun, id);
    return there;
}

/* Gives the character the names that the problems miss. False if they miss none. */
static bool assume_names(Stage *stage, json_t *character, const Problems *problems)
{
    bool missed = false;
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        if (problem->severity != SEVERITY_ERROR || !problem->name)
            continue;
        missed = true;
        json_t *resources = member_object(character, "resources");
        json_t *attributes = member_object(character, "attributes");
        if (problem->is_resource) {
            json_object_del(attributes, problem->name);
            json_object_del(stage->assumed, problem->name);
            json_object_set_new(resources, problem->name, json_pack("{si}", "max", 0));
        } else if (!json_object_get(resources, problem->name)) {
            json_object_set_new(attributes, problem->name, json_integer(0));
            json_object_set_new(stage->assumed, problem->name, json_integer(0));
        }
    }
    return missed;
}

static json_t *resolve(Stage *stage, const json_t *request, const Library *library)
{
    const json_t *actors = json_object_get(json_object_get(request, "scenario"), "actors");
    json_t *last =
        json_object_get(json_array_get(actors, json_array_size(actors) - 1), "character");
    json_t *document = NULL;
    bool again = true;
    for (int i = 1; again; i++) {
        Problems problems = {0};
        document = pack_resolve(request, library, NULL, &problems);
        again = !document && i < RESOLVES_MAX && assume_names(stage, last, &problems);
        if (!again)
            problems_copy_errors(stage->problems, &problems);
        problems_free(&problems);
    }
    return document;
}

static void take_copy(Stage *stage, const json_t *document)
{
    stage->document = work_copy(document);
    stage->scenario =
        json_object_get(json_object_get(stage->document, "scenarios"), INLINE_SCENARIO);
    stage->attacker = json_array_get(json_object_get(stage->scenario, "actors"), ATTACKER);
    stage->defender = json_array_get(json_object_get(stage->scenario, "actors"), DEFENDER);
}

bool stage_open(Stage *stage, const json_t *request, json_t *scenario, json_t *overrides,
                const Library *library, Problems *problems)
{
    *stage = (Stage){.assumed = json_object(), .problems = problems};
    json_auto_t *run = json_pack("{so}", "scenario", scenario);
    json_t *given = json_object_get(request, "overrides");
    json_object_set_new(run, "overrides", given ? json_deep_copy(given) : json_object());
    json_object_update_new(json_object_get(run, "overrides"), overrides);
    member_copy(run, request, "pack");
    json_auto_t *document = resolve(stage, run, library);
    take_copy(stage, document);
    /* A trial measures skills, so no bot plays in it, or is found not to fit. */
    json_object_del(stage->document, pack_kinds[KIND_BOTS].key);
    pack_remove_field(stage->document, "bot");
    return stage->document != NULL;
}

void stage_copy(Stage *stage, const json_t *document, Problems *problems)
{
    *stage = (Stage){.problems = problems};
    take_copy(stage, document);
}

static void drop_compiled(Stage *stage)
{
    world_free(stage->world);
    pack_free(stage->pack);
    stage->world = NULL;
    stage->pack = NULL;
}

void stage_free(Stage *stage)
{
    drop_compiled(stage);
    json_decref(stage->document);
    json_decref(stage->assumed);
}

void stage_arrange(Stage *stage, Vec place)
{
    json_t *position =
        json_pack("[ooo]", report_number(place.x), report_number(place.y), report_number(place.z));
    const Heading back = heading_reversed(heading_of(place, (Heading){0, 1}));
    json_object_set_new(stage->defender, "position", position);
    json_object_set_new(stage->defender, "yaw", report_number(heading_yaw(back)));
    if (place.y > 0)
        json_object_set_new(stage->defender, "attributes", json_pack("{si}", "gravity", 0));
    else
        json_object_del(stage->defender, "attributes");
    json_object_set_new(stage->scenario, "inputs",
                        json_pack("[{si ss sO} {si ss ss}]", "tick", 0, "actor", "attacker", "aim",
                                  position, "tick", 0, "actor", "attacker", "cast",
                                  stage->skill_id));
}

bool stage_compile(Stage *stage)
{
    drop_compiled(stage);
    Problems problems = {0};
    stage->pack = pack_compile(stage->document, NULL, NULL, &problems);
    problems_copy_errors(stage->problems, &problems);
    problems_free(&problems);
    if (!stage->pack)
        return false;
    stage->skill = pack_find_skill(stage->pack, stage->skill_id);
    stage->world = world_create(stage->pack->match, WORLD_WATCHED);
    if (!stage->world)
        problems_add(stage->problems, SEVERITY_ERROR, "", "memory has run out");
    return stage->world != NULL;
}

static bool run_trial(Stage *stage, Trial *trial)
{
    if (!trial_run(stage->world, stage->skill, trial))
        return false;
    stage->ticks_tried += world_ticks(stage->world);
    return true;
}

bool stage_try(Stage *stage, Vec place, Trial *trial)
{
    stage_arrange(stage, place);
    return stage_compile(stage) && run_trial(stage, trial);
}

/* For a stage that was tried straight ahead. Only a distance changes, so the match is changed in
 * place, and nothing is compiled. */
static bool try_farther(Stage *stage, Vec place, Trial *trial)
{
    stage_arrange(stage, place);
    Match *match = stage->pack->match;
    Vec *position = &match->actors.items[DEFENDER].position;
    position->z =
        json_number_value(json_array_get(json_object_get(stage->defender, "position"), 2));
    assert(match->inputs.items[0].kind == INPUT_AIM);
    match->inputs.items[0].vector = *position;
    world_reset(stage->world, match->seed);
    return run_trial(stage, trial);
}

bool stage_can_afford(const Stage *stage, int64_t ticks)
{
    return stage->ticks_tried + ticks <= TICKS_TRIED_MAX;
}

Vec stage_nearest_place(const Stage *stage)
{
    const ActorDef *actors = stage->pack->match->actors.items;
    return (Vec){
        0, 0, actors[ATTACKER].character->radius + actors[DEFENDER].character->radius + BODY_GAP};
}

bool stage_try_ahead(Stage *stage, Vec *place, Trial *trial)
{
    *place = stage_nearest_place(stage);
    for (int i = 0; i < PLACES_AHEAD && stage_can_afford(stage, 0) &&
                    (i == 0 ? stage_try : try_farther)(stage, *place, trial);
         i++) {
        if (trial->first_contact != NONE)
            return true;
        place->z += PLACE_SPACING;
    }
    return false;
}

json_t *stage_frames(const Stage *stage, Tick ticks)
{
    const double fps = stage->skill->fps;
    const double frames = ticks * fps / stage->pack->tick_rate;
    /* No tick rate divides a fractional fps evenly, so the last decimals would be only noise. */
    return report_number(fps == floor(fps) ? frames : round(frames * 5) / 5);
}
