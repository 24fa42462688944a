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
typedef struct Range {
    Stage stage;
    json_t *request; /* The skill, character, pack and overrides, as a stage takes them. */
    json_t *owner;   /* An id, or null. */
    Vec place;
    bool place_given;
    Trial trial;
} Range;

/* What the casts of a skill deal. The three are equal where luck has no part. */
typedef struct Damage {
    Amount least, median, most;
} Damage;

static bool choose_owner(Range *range, const json_t *request, const Overlay *overlay,
                         Problems *problems)
{
    json_t *given = json_object_get(request, "character");
    if (json_is_null(given))
        return true;
    if (given) {
        range->owner = json_incref(given);
        return overlay_has(overlay, request, "character", KIND_CHARACTERS, problems);
    }
    json_t *owners = frames_owners(&overlay->library);
    range->owner = json_incref(json_object_get(owners, member_text(request, "skill")));
    json_decref(owners);
    return true;
}

/* The owner keeps only this skill, so that a fault in another one is not in the way. */
static json_t *owner_overrides(const Range *range, json_t *skill)
{
    json_t *overrides = json_object();
    for (int i = 0; range->owner && i < 2; i++) {
        Pointer field = {0};
        pointer_add_key(&field, "characters");
        pointer_add_key(&field, json_string_value(range->owner));
        pointer_add_key(&field, i ? "policy" : "skills");
        json_object_set_new(overrides, field.text, i ? json_array() : json_pack("[O]", skill));
    }
    return overrides;
}

static json_t *first_scenario(const Range *range, json_t *skill)
{
    json_t *attacker =
        range->owner ? json_incref(range->owner)
                     : json_pack("{s{si} s[O]}", "attributes", "hp", DUMMY_HP, "skills", skill);
    return json_pack("{si s[{ss so} {ss s{s{si}}}]}", "duration", PACK_TICKS_MAX, "actors", "id",
                     "attacker", "character", attacker, "id", "dummy", "character", "attributes",
                     "hp", DUMMY_HP);
}

/* Frame data is what a skill does once it has started, so nothing may keep it from starting. */
static void waive_conditions(const Stage *stage)
{
    json_t *skill = json_object_get(json_object_get(stage->document, "skills"), stage->skill_id);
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

/* As near to a game's usual rate as gives every frame the same number of ticks. */
static int tick_rate_for(double fps)
{
    return fps == floor(fps) ? (int)(fps * ceil(USUAL_TICK_RATE / fps)) : PACK_TICK_RATE_MAX;
}

static bool range_open(Range *range, const FramesRequest *asked, const Library *library,
                       Problems *problems)
{
    json_t *request =
        json_pack("{ss sO* sO* sO*}", "skill", asked->skill, "character", asked->character, "pack",
                  asked->pack, "overrides", asked->overrides);
    *range = (Range){.request = request,
                     .place = {0, 0, asked->distance ? *asked->distance : 0},
                     .place_given = asked->distance != NULL};
    Overlay overlay;
    overlay_begin(&overlay, request, library);
    if (!overlay_has(&overlay, request, "skill", KIND_SKILLS, problems) ||
        !choose_owner(range, request, &overlay, problems))
        return false;
    json_t *skill = json_object_get(request, "skill");
    Stage *stage = &range->stage;
    if (!stage_open(stage, request, first_scenario(range, skill), owner_overrides(range, skill),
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

static void range_free(Range *range)
{
    stage_free(&range->stage);
    json_decref(range->owner);
    json_decref(range->request);
}

static json_t *dummy_character(const Range *range)
{
    return json_object_get(range->stage.defender, "character");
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
static bool find_place(Range *range)
{
    Stage *stage = &range->stage;
    const int errors_before = stage->problems->errors;
    range->place = stage_nearest_place(stage);
    if (!stage_try(stage, range->place, &range->trial))
        return false;
    const Trial nearest = range->trial;
    Trial trial;
    Vec place;
    for (int32_t i = 0; i < nearest.spot_count && stage_can_afford(stage, 0); i++) {
        place = place_covering(stage, nearest.spots[i]);
        if (!stage_try(stage, place, &trial))
            return false;
        if (lands_better(&trial, &range->trial)) {
            range->place = place;
            range->trial = trial;
        }
    }
    if (range->trial.first_contact == NONE && range->trial.length != NONE &&
        skill_first_threat(stage->skill) != NONE && stage_try_ahead(stage, &place, &trial)) {
        range->place = place;
        range->trial = trial;
    }
    return stage->problems->errors == errors_before;
}

/* A speed or a size of 0 leaves nothing to measure. */
static bool assume_ones(Range *range)
{
    Stage *stage = &range->stage;
    const bool missed =
        range->trial.first_contact == NONE && skill_first_threat(stage->skill) != NONE;
    if (json_object_size(stage->assumed) == 0 || !(missed || range->trial.length == NONE))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach (stage->assumed, name, value)
        json_integer_set(value, 1);
    json_object_set(stage->attacker, "attributes", stage->assumed);
    return true;
}

static bool place_dummy(Range *range)
{
    return range->place_given ? stage_try(&range->stage, range->place, &range->trial)
                              : find_place(range);
}

/* Leaves the stage compiled with the dummy at its place. */
static bool range_settle(Range *range)
{
    /* What is assumed goes by the best place, since a miss at the given one may be the answer. */
    const Vec given = range->place;
    if (!find_place(range) || (assume_ones(range) && !find_place(range)))
        return false;
    if (range->place_given) {
        range->place = given;
        if (!place_dummy(range))
            return false;
    }
    /* Only then, since a share of so much hp is no figure that a designer would know. */
    if (range->trial.fatal) {
        json_object_set_new(json_object_get(dummy_character(range), "attributes"), "hp",
                            json_real(NUMBER_MAX));
        if (!place_dummy(range))
            return false;
    }
    stage_arrange(&range->stage, range->place);
    return stage_compile(&range->stage);
}

static int by_amount(const void *a, const void *b)
{
    return (*(const Amount *)a > *(const Amount *)b) - (*(const Amount *)a < *(const Amount *)b);
}

static Damage sample_damage(const Range *range)
{
    const Stage *stage = &range->stage;
    if (stage->pack->luck_keys.count == 0 || range->trial.settled == NONE ||
        !stage_can_afford(stage, (int64_t)range->trial.settled * LUCK_TRIALS))
        return (Damage){range->trial.damage, range->trial.damage, range->trial.damage};
    Amount damages[LUCK_TRIALS];
    for (int i = 0; i < LUCK_TRIALS; i++) {
        Trial trial;
        world_reset(stage->world, (uint64_t)i);
        trial_run(stage->world, stage->skill, &trial);
        damages[i] = trial.damage;
    }
    qsort(damages, LUCK_TRIALS, sizeof *damages, by_amount);
    return (Damage){damages[0], damages[LUCK_TRIALS / 2], damages[LUCK_TRIALS - 1]};
}

/* Takes over `value`. With a `lack`, the figure is null instead, and that is why. */
static void set_figure(json_t *data, json_t *notes, const char *name, json_t *value,
                       const char *lack)
{
    json_object_set(data, name, lack ? json_null() : value);
    if (lack)
        json_object_set_new(notes, name, json_string(lack));
    json_decref(value);
}

static const char *advantage_lack(const Range *range, const Trial *trial)
{
    if (trial->first_contact == NONE && skill_first_threat(range->stage.skill) == NONE)
        return "it has no hit";
    if (trial->first_contact == NONE)
        return range->place_given ? "it does not reach the dummy at that distance"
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

static json_t *write_figures(const Range *range, const Trial *guarded, Damage damage)
{
    const Stage *stage = &range->stage;
    const Trial *trial = &range->trial;
    const char *endless = trial->length == NONE ? "it does not end by itself" : NULL;
    const char *idle = trial->threat_from == NONE ? "it has no hit and no active phase" : NULL;
    const char *either = idle ? idle : endless;
    const char *on_hit = advantage_lack(range, trial);
    const char *on_block = trial->first_contact != NONE && guarded->blocks == 0
                               ? "a standing guard does not block it"
                               : advantage_lack(range, guarded);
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
                                     report_number(stage->skill->fps), "character", range->owner,
                                     "distance", report_number(vec_level_length(range->place)),
                                     "assumed", stage->assumed, "notes", notes));
    json_object_set_new(data, "warnings", messages_of(trial->warnings | guarded->warnings));
    return data;
}

json_t *frames_measure(const FramesRequest *request, const Library *library, Problems *problems)
{
    Range range;
    json_t *data = NULL;
    if (range_open(&range, request, library, problems) && range_settle(&range)) {
        const Damage damage = sample_damage(&range);
        World *world = range.stage.world;
        Trial guarded;
        world_reset(world, range.stage.pack->match->seed);
        world_input(
            world, &(Input){.actor = DEFENDER, .kind = INPUT_GUARD, .listed = NONE, .guard = true});
        if (trial_run(world, range.stage.skill, &guarded))
            data = write_figures(&range, &guarded, damage);
    }
    range_free(&range);
    return data;
}

json_t *frames_measure_owned(const char *skill, const json_t *owners, const Library *library,
                             Problems *problems)
{
    const json_t *owner = json_object_get(owners, skill);
    return frames_measure(&(FramesRequest){skill, .character = owner ? owner : json_null()},
                          library, problems);
}

/* With the attacker's attributes, since the skill may read them; and a tick late, lest they trade.
 */
static void arm_dummy(const Range *range)
{
    const Stage *stage = &range->stage;
    json_t *dummy = dummy_character(range);
    json_t *attributes = json_object_get(dummy, "attributes");
    const json_t *owner = json_object_get(json_object_get(stage->document, "characters"),
                                          json_string_value(range->owner));
    json_object_update(attributes, stage->assumed);
    json_object_update_missing(attributes, json_object_get(owner, "attributes"));
    json_object_update_new(dummy, json_pack("{s[s] s[{ss ss}]}", "skills", stage->skill_id,
                                            "policy", "when", "time > 0", "cast", stage->skill_id));
}

/* From the first contact on, so that the skill still lands. It turns round every second, and so
 * stays in view. Gives the tick on which the walk ends. */
static Tick walk_dummy(const Range *range)
{
    const Stage *stage = &range->stage;
    const Tick second = stage->pack->tick_rate;
    const Tick start = range->trial.first_contact == NONE ? 0 : range->trial.first_contact + 1;
    for (int i = 0; i < WALK_SECONDS; i++)
        json_array_append_new(json_object_get(stage->scenario, "inputs"),
                              json_pack("{si ss s[ii]}", "tick", start + i * second, "actor",
                                        "dummy", "stick", 0, i % 2 ? -1 : 1));
    return start + WALK_SECONDS * second;
}

static json_t *write_preview(const Range *range, DummyBehaviour dummy)
{
    const Stage *stage = &range->stage;
    const Trial *trial = &range->trial;
    const int32_t second = stage->pack->tick_rate;
    Tick duration = trial->settled != NONE
                        ? trial->settled
                        : tick_max(trial->length, ENDLESS_PREVIEW_SECONDS * second);
    if (dummy == DUMMY_WALKS)
        duration = tick_max(duration, walk_dummy(range));
    if (dummy == DUMMY_GUARDS)
        json_array_append_new(json_object_get(stage->scenario, "inputs"),
                              json_pack("{si ss sb}", "tick", 0, "actor", "dummy", "guard", true));
    if (dummy == DUMMY_FIGHTS) {
        arm_dummy(range);
        duration *= 2;
    }
    json_object_set_new(stage->scenario, "duration",
                        json_integer(tick_min(duration + second / 2, PACK_TICKS_MAX)));
    return json_pack("{ss sO}", "scenario", INLINE_SCENARIO, "pack", stage->document);
}

json_t *frames_scenario(const FramesRequest *request, const Library *library, Problems *problems)
{
    Range range;
    json_t *run = NULL;
    if (range_open(&range, request, library, problems) && range_settle(&range))
        run = write_preview(&range, request->dummy);
    range_free(&range);
    return run;
}
