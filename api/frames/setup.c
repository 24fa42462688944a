#include "api/frames/setup.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/frames/frames.h"
#include "api/pack/compile.h"

#include <string.h>

enum { DUMMY_HP = 1000, USUAL_TICK_RATE = 60, OUT_OF_SIGHT = 100 };

static bool choose_owner(TrialSetup *setup, const json_t *request, const Overlay *overlay,
                         Problems *problems)
{
    json_t *given = json_object_get(request, "character");
    if (json_is_null(given))
        return true;
    if (given) {
        setup->owner = json_incref(given);
        return overlay_has(overlay, request, "character", KIND_CHARACTERS, problems);
    }
    json_auto_t *skills = json_pack("[O]", json_object_get(request, "skill"));
    json_auto_t *owners = frames_owners(overlay->pack, overlay->below, skills);
    setup->owner = json_incref(json_object_get(owners, member_text(request, "skill")));
    return true;
}

/* The owner keeps only this skill, so that a fault in another one is not in the way. */
static json_t *owner_overrides(const TrialSetup *setup, json_t *skill)
{
    json_t *overrides = json_object();
    const bool dodges_itself = setup->owner && setup->dodger &&
                               strcmp(json_string_value(setup->owner), setup->dodger) == 0;
    for (int i = dodges_itself; setup->owner && i < 2; i++) {
        Pointer field = definition_place(KIND_CHARACTERS, json_string_value(setup->owner));
        pointer_add_key(&field, i ? "policy" : "skills");
        json_object_set_new(overrides, field.text, i ? json_array() : json_pack("[O]", skill));
    }
    return overrides;
}

static json_t *first_scenario(const TrialSetup *setup, json_t *skill)
{
    json_t *attacker =
        setup->owner ? json_incref(setup->owner)
                     : json_pack("{s{si} s[O]}", "attributes", "hp", DUMMY_HP, "skills", skill);
    json_t *plain = json_pack("{s{si}}", "attributes", "hp", DUMMY_HP);
    json_t *actors = json_pack("[{ss so}]", "id", "attacker", "character", attacker);
    if (setup->dodger) {
        /* An object out of sight then has whatever attributes are assumed. */
        json_object_set_new(plain, "object", json_object());
        json_array_append_new(
            actors, json_pack("{ss ss s[]}", "id", "dummy", "character", setup->dodger, "policy"));
        json_array_append_new(actors, json_pack("{ss so s[iii]}", "id", "prop", "character", plain,
                                                "position", 0, 0, -OUT_OF_SIGHT));
    } else {
        json_array_append_new(actors, json_pack("{ss so}", "id", "dummy", "character", plain));
    }
    return json_pack("{si so}", "duration", PACK_TICKS_MAX, "actors", actors);
}

/* Frame data is what a skill does once it has started, so nothing may keep it from starting. */
static void waive_conditions(const Stage *stage)
{
    json_t *skill = pack_definition(stage->document, KIND_SKILLS, stage->skill_id);
    json_object_del(skill, "when");
    json_object_del(skill, "cost");
    json_object_del(skill, "after");
    const char *side = member_text(json_object_get(skill, "select"), "from");
    if (side && strcmp(side, "allies") == 0)
        json_object_set_new(skill, "select",
                            json_pack("{ss sb}", "from", side, "include_self", true));
    else
        json_object_del(skill, "select");
    if (!json_is_true(json_object_get(skill, "aimed")))
        json_object_del(skill, "range");
}

/* Gives the rate nearest to a game's usual one at which every frame has the same number of ticks.
 */
static int tick_rate_for(double fps)
{
    return fps == floor(fps) ? (int)(fps * ceil(USUAL_TICK_RATE / fps)) : PACK_TICK_RATE_MAX;
}

static bool setup_open(TrialSetup *setup, const FramesRequest *asked, const char *dodger,
                       const Library *library, Problems *problems)
{
    json_t *request =
        json_pack("{ss ss* sO* sO* sO*}", "skill", asked->skill, "dodger", dodger, "character",
                  asked->character, "pack", asked->pack, "overrides", asked->overrides);
    *setup = (TrialSetup){.request = request,
                          .dodger = dodger,
                          .place = {0, 0, asked->distance ? *asked->distance : 0},
                          .place_given = asked->distance != NULL};
    Overlay overlay;
    overlay_begin(&overlay, json_object_get(request, "pack"), library);
    if (!overlay_has(&overlay, request, "skill", KIND_SKILLS, problems) ||
        (dodger && !overlay_has(&overlay, request, "dodger", KIND_CHARACTERS, problems)) ||
        !choose_owner(setup, request, &overlay, problems))
        return false;
    json_t *skill = json_object_get(request, "skill");
    Stage *stage = &setup->stage;
    if (!stage_open(stage, request, first_scenario(setup, skill), owner_overrides(setup, skill),
                    library, problems))
        return false;
    stage->skill_id = json_string_value(skill);
    const json_t *resources = json_object_get(setup_plain_character(setup), "resources");
    if (dodger && json_object_size(stage->assumed) + json_object_size(resources) == 0)
        json_array_remove(json_object_get(stage->scenario, "actors"), DEFENDER + 1);
    waive_conditions(stage);
    if (!stage_compile(stage))
        return false;
    json_object_set_new(stage->scenario, "tick_rate",
                        json_integer(tick_rate_for(stage->skill->fps)));
    return true;
}

void setup_free(TrialSetup *setup)
{
    stage_free(&setup->stage);
    json_decref(setup->owner);
    json_decref(setup->request);
}

json_t *setup_plain_character(const TrialSetup *setup)
{
    const json_t *actors = json_object_get(setup->stage.scenario, "actors");
    return json_object_get(json_array_get(actors, json_array_size(actors) - 1), "character");
}

/* Where the dummy's body covers a point without standing in the attacker's. */
static Vec place_covering(const Stage *stage, Vec spot)
{
    const double height = stage->pack->match->actors.items[DEFENDER].character->height;
    const double nearest = stage_nearest_place(stage).z;
    Vec place = {spot.x, spot.y > height ? spot.y - height / 2 : 0, spot.z};
    if (vec_level_length(place) < nearest &&
        place.y < stage->pack->match->actors.items[ATTACKER].character->height)
        return vec_add((Vec){0, place.y, 0},
                       vec_along(heading_of(place, (Heading){0, 1}), nearest));
    return place;
}

static bool lands_better(const Trial *one, const Trial *other)
{
    if (one->first_contact == NONE || other->first_contact == NONE)
        return one->first_contact != NONE;
    return one->hits != other->hits ? one->hits > other->hits
                                    : one->first_contact < other->first_contact;
}

/* The place with the most hits and then the earliest, of those that the skill is seen to cover. */
static bool find_place(TrialSetup *setup)
{
    Stage *stage = &setup->stage;
    const int errors_before = stage->problems->errors;
    setup->place = stage_nearest_place(stage);
    if (!stage_try(stage, setup->place, &setup->trial))
        return false;
    const Trial nearest = setup->trial;
    Trial trial;
    Vec place;
    for (int32_t i = 0; i < nearest.spot_count && stage_can_afford(stage, 0); i++) {
        place = place_covering(stage, nearest.spots[i]);
        if (setup->dodger && place.y > 0)
            continue;
        if (!stage_try(stage, place, &trial))
            return false;
        if (lands_better(&trial, &setup->trial)) {
            setup->place = place;
            setup->trial = trial;
        }
    }
    if (setup->trial.first_contact == NONE && setup->trial.length != NONE &&
        skill_first_threat(stage->skill) != NONE && stage_try_ahead(stage, &place, &trial)) {
        setup->place = place;
        setup->trial = trial;
    }
    return stage->problems->errors == errors_before;
}

/* A speed or a size of 0 leaves nothing to measure. */
static bool assume_ones(TrialSetup *setup)
{
    Stage *stage = &setup->stage;
    const bool missed =
        setup->trial.first_contact == NONE && skill_first_threat(stage->skill) != NONE;
    if (json_object_size(stage->assumed) == 0 || !(missed || setup->trial.length == NONE))
        return false;
    FOR_EACH_MEMBER (name, value, stage->assumed)
        json_integer_set(value, 1);
    json_object_set(stage->attacker, "attributes", stage->assumed);
    return true;
}

static bool place_dummy(TrialSetup *setup)
{
    return setup->place_given ? stage_try(&setup->stage, setup->place, &setup->trial)
                              : find_place(setup);
}

static bool setup_settle(TrialSetup *setup)
{
    /* What is assumed goes by the best place, since a miss at the given one may be the answer. */
    const Vec given = setup->place;
    if (!find_place(setup) || (assume_ones(setup) && !find_place(setup)))
        return false;
    if (setup->place_given) {
        setup->place = given;
        if (!place_dummy(setup))
            return false;
    }
    /* The dummy gets huge hp only if it died, since damage may be a share of its hp. */
    if (setup->trial.fatal && !setup->dodger) {
        json_object_set_new(json_object_get(setup_plain_character(setup), "attributes"), "hp",
                            json_real(NUMBER_MAX));
        if (!place_dummy(setup))
            return false;
    }
    stage_arrange(&setup->stage, setup->place);
    return stage_compile(&setup->stage);
}

bool setup_make(TrialSetup *setup, const FramesRequest *request, const char *dodger,
                const Library *library, Problems *problems)
{
    return setup_open(setup, request, dodger, library, problems) && setup_settle(setup);
}
