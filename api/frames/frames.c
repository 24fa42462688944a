#include "api/frames/frames.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/frames/stage.h"
#include "api/pack/compile.h"
#include "api/report/report.h"

#include <stdlib.h>
#include <string.h>

enum {
    DUMMY_HP = 1000,
    USUAL_TICK_RATE = 60,
    LUCK_TRIALS = 101,
    ENDLESS_PREVIEW_SECONDS = 5,
    WALK_SECONDS = 8,
};

/* A stage, and the dummy's place on it: the one asked for, or else where the skill lands best. */
typedef struct TrialSetup {
    Stage stage;
    json_t *request; /* The skill, character, pack and overrides, as a stage takes them. */
    json_t *owner;   /* An id, or null. */
    Vec place;
    bool place_given;
    Trial trial;
} TrialSetup;

/* What the casts of a skill deal. The three are equal where luck has no part. */
typedef struct DamageSpread {
    Amount least, median, most;
} DamageSpread;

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
    for (int i = 0; setup->owner && i < 2; i++) {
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
    return json_pack("{si s[{ss so} {ss s{s{si}}}]}", "duration", PACK_TICKS_MAX, "actors", "id",
                     "attacker", "character", attacker, "id", "dummy", "character", "attributes",
                     "hp", DUMMY_HP);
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

static bool setup_open(TrialSetup *setup, const FramesRequest *asked, const Library *library,
                       Problems *problems)
{
    json_t *request =
        json_pack("{ss sO* sO* sO*}", "skill", asked->skill, "character", asked->character, "pack",
                  asked->pack, "overrides", asked->overrides);
    *setup = (TrialSetup){.request = request,
                          .place = {0, 0, asked->distance ? *asked->distance : 0},
                          .place_given = asked->distance != NULL};
    Overlay overlay;
    overlay_begin(&overlay, json_object_get(request, "pack"), library);
    if (!overlay_has(&overlay, request, "skill", KIND_SKILLS, problems) ||
        !choose_owner(setup, request, &overlay, problems))
        return false;
    json_t *skill = json_object_get(request, "skill");
    Stage *stage = &setup->stage;
    if (!stage_open(stage, request, first_scenario(setup, skill), owner_overrides(setup, skill),
                    library, problems))
        return false;
    stage->skill_id = json_string_value(skill);
    waive_conditions(stage);
    if (!stage_compile(stage))
        return false;
    json_object_set_new(stage->scenario, "tick_rate",
                        json_integer(tick_rate_for(stage->skill->fps)));
    return true;
}

static void setup_free(TrialSetup *setup)
{
    stage_free(&setup->stage);
    json_decref(setup->owner);
    json_decref(setup->request);
}

static json_t *dummy_character(const TrialSetup *setup)
{
    return json_object_get(setup->stage.defender, "character");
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

/* Leaves the stage compiled with the dummy at its place. */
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
    if (setup->trial.fatal) {
        json_object_set_new(json_object_get(dummy_character(setup), "attributes"), "hp",
                            json_real(NUMBER_MAX));
        if (!place_dummy(setup))
            return false;
    }
    stage_arrange(&setup->stage, setup->place);
    return stage_compile(&setup->stage);
}

static int by_amount(const void *a, const void *b)
{
    return (*(const Amount *)a > *(const Amount *)b) - (*(const Amount *)a < *(const Amount *)b);
}

static DamageSpread sample_damage(const TrialSetup *setup)
{
    const Stage *stage = &setup->stage;
    if (stage->pack->luck_keys.count == 0 || setup->trial.settled == NONE ||
        !stage_can_afford(stage, (int64_t)setup->trial.settled * LUCK_TRIALS))
        return (DamageSpread){setup->trial.damage, setup->trial.damage, setup->trial.damage};
    Amount damages[LUCK_TRIALS];
    for (int i = 0; i < LUCK_TRIALS; i++) {
        Trial trial;
        world_reset(stage->world, (uint64_t)i);
        trial_run(stage->world, stage->skill, &trial);
        damages[i] = trial.damage;
    }
    qsort(damages, LUCK_TRIALS, sizeof *damages, by_amount);
    return (DamageSpread){damages[0], damages[LUCK_TRIALS / 2], damages[LUCK_TRIALS - 1]};
}

/* Takes over `value`. If there is a `lack`, the figure is null, and `lack` is its note. */
static void set_figure(json_t *data, json_t *notes, const char *name, json_t *value,
                       const char *lack)
{
    json_object_set(data, name, lack ? json_null() : value);
    if (lack)
        json_object_set_new(notes, name, json_string(lack));
    json_decref(value);
}

static const char *advantage_lack(const TrialSetup *setup, const Trial *trial)
{
    if (trial->first_contact == NONE && skill_first_threat(setup->stage.skill) == NONE)
        return "it has no hit";
    if (trial->first_contact == NONE)
        return setup->place_given ? "it does not reach the dummy at that distance"
                                  : "it reaches the dummy nowhere that was tried";
    if (trial->fatal)
        return "it kills the dummy";
    if (trial->attacker_free == NONE)
        return "the attacker is never free again";
    return trial->defender_free == NONE ? "the dummy is never free again" : NULL;
}

/* A new list, or null where there are none. */
static json_t *messages_of(uint32_t warnings)
{
    json_t *messages = warnings ? json_array() : NULL;
    for (Warning warning = 0; warning < WARN_COUNT; warning++)
        if (warnings >> warning & 1)
            json_array_append_new(messages, json_string(warning_texts[warning].message));
    return messages;
}

static json_t *write_figures(const TrialSetup *setup, const Trial *guarded, DamageSpread damage)
{
    const Stage *stage = &setup->stage;
    const Trial *trial = &setup->trial;
    const char *endless = trial->length == NONE ? "it does not end by itself" : NULL;
    const char *idle = trial->threat_from == NONE ? "it has no hit and no active phase" : NULL;
    const char *either = idle ? idle : endless;
    const char *on_hit = advantage_lack(setup, trial);
    const char *on_block = trial->first_contact != NONE && guarded->blocks == 0
                               ? "a standing guard does not block it"
                               : advantage_lack(setup, guarded);
    json_t *startup = stage_frames(stage, trial->threat_from);
    const json_int_t first_active = (json_int_t)json_number_value(startup) + 1;

    json_t *data = json_object();
    json_t *notes = json_object();
    set_figure(data, notes, "startup", startup, idle);
    set_figure(data, notes, "active", stage_frames(stage, trial->threat_until - trial->threat_from),
               either);
    set_figure(data, notes, "recovery", stage_frames(stage, trial->length - trial->threat_until),
               either);
    set_figure(data, notes, "total", stage_frames(stage, trial->length), endless);
    set_figure(data, notes, "first_active", json_integer(first_active), idle);
    set_figure(data, notes, "on_hit",
               stage_frames(stage, trial->defender_free - trial->attacker_free), on_hit);
    set_figure(data, notes, "on_block",
               stage_frames(stage, guarded->defender_free - guarded->attacker_free), on_block);
    set_figure(data, notes, "damage", report_number(amount_value(damage.median)),
               trial->first_contact == NONE ? on_hit : NULL);
    if (trial->first_contact != NONE && damage.least != damage.most)
        json_object_set_new(data, "damage_range",
                            json_pack("[oo]", report_number(amount_value(damage.least)),
                                      report_number(amount_value(damage.most))));
    json_object_update_new(data,
                           json_pack("{si so sO? so sO so}", "hits", trial->hits, "fps",
                                     report_number(stage->skill->fps), "character", setup->owner,
                                     "distance", report_number(vec_level_length(setup->place)),
                                     "assumed", stage->assumed, "notes", notes));
    json_object_set_new(data, "warnings", messages_of(trial->warnings | guarded->warnings));
    return data;
}

json_t *frames_measure(const FramesRequest *request, const Library *library, Problems *problems)
{
    TrialSetup setup;
    json_t *data = NULL;
    if (setup_open(&setup, request, library, problems) && setup_settle(&setup)) {
        const DamageSpread damage = sample_damage(&setup);
        World *world = setup.stage.world;
        Trial guarded;
        world_reset(world, setup.stage.pack->match->seed);
        world_input(
            world, &(Input){.actor = DEFENDER, .kind = INPUT_GUARD, .listed = NONE, .guard = true});
        if (trial_run(world, setup.stage.skill, &guarded))
            data = write_figures(&setup, &guarded, damage);
    }
    setup_free(&setup);
    return data;
}

json_t *frames_measure_owned(const char *skill, const json_t *owners, const Library *library,
                             Problems *problems)
{
    const json_t *owner = json_object_get(owners, skill);
    return frames_measure(&(FramesRequest){skill, .character = owner ? owner : json_null()},
                          library, problems);
}

/* The dummy gets the attacker's attributes, since the skill may read them. It starts a tick late,
 * so that the two casts do not trade. */
static void arm_dummy(const TrialSetup *setup)
{
    const Stage *stage = &setup->stage;
    json_t *dummy = dummy_character(setup);
    json_t *attributes = json_object_get(dummy, "attributes");
    const json_t *owner = json_object_get(json_object_get(stage->document, "characters"),
                                          json_string_value(setup->owner));
    json_object_update(attributes, stage->assumed);
    json_object_update_missing(attributes, json_object_get(owner, "attributes"));
    json_object_update_new(dummy, json_pack("{s[s] s[{ss ss}]}", "skills", stage->skill_id,
                                            "policy", "when", "time > 0", "cast", stage->skill_id));
}

/* From the first contact on, so that the skill still lands. It turns round every second, and so
 * stays in view. Gives the tick on which the walk ends. */
static Tick walk_dummy(const TrialSetup *setup)
{
    const Stage *stage = &setup->stage;
    const Tick second = stage->pack->tick_rate;
    const Tick start = setup->trial.first_contact == NONE ? 0 : setup->trial.first_contact + 1;
    for (int i = 0; i < WALK_SECONDS; i++)
        json_array_append_new(json_object_get(stage->scenario, "inputs"),
                              json_pack("{si ss s[ii]}", "tick", start + i * second, "actor",
                                        "dummy", "stick", 0, i % 2 ? -1 : 1));
    return start + WALK_SECONDS * second;
}

static json_t *write_preview(const TrialSetup *setup, DummyBehaviour dummy)
{
    const Stage *stage = &setup->stage;
    const Trial *trial = &setup->trial;
    const int32_t second = stage->pack->tick_rate;
    Tick duration = trial->settled != NONE
                        ? trial->settled
                        : tick_max(trial->length, ENDLESS_PREVIEW_SECONDS * second);
    if (dummy == DUMMY_WALKS)
        duration = tick_max(duration, walk_dummy(setup));
    if (dummy == DUMMY_GUARDS)
        json_array_append_new(json_object_get(stage->scenario, "inputs"),
                              json_pack("{si ss sb}", "tick", 0, "actor", "dummy", "guard", true));
    if (dummy == DUMMY_FIGHTS) {
        arm_dummy(setup);
        duration *= 2;
    }
    json_object_set_new(stage->scenario, "duration",
                        json_integer(tick_min(duration + second / 2, PACK_TICKS_MAX)));
    return json_pack("{ss sO}", "scenario", INLINE_SCENARIO, "pack", stage->document);
}

json_t *frames_scenario(const FramesRequest *request, const Library *library, Problems *problems)
{
    TrialSetup setup;
    json_t *run = NULL;
    if (setup_open(&setup, request, library, problems) && setup_settle(&setup))
        run = write_preview(&setup, request->dummy);
    setup_free(&setup);
    return run;
}
