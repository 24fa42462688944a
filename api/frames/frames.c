#include "api/frames/frames.h"

#include "api/frames/dodges.h"
#include "api/report/report.h"

#include <stdlib.h>

enum { LUCK_TRIALS = 101 };

/* What the casts of a skill deal. The three are equal where luck has no part. */
typedef struct DamageSpread {
    Amount least, median, most;
} DamageSpread;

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
    if (trial->attacker_done == NONE)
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

static json_t *advantage_at_end(const Stage *stage, const Trial *trial, const char *lack)
{
    return lack ? json_null() : stage_frames(stage, trial->defender_free - trial->attacker_done);
}

/* The figures of a skill that lets its attacker act before its end. */
static json_t *write_early_release(const Stage *stage, const Trial *trial, const char *on_hit,
                                   const Trial *guarded, const char *on_block)
{
    json_auto_t *committed = stage_frames(stage, trial->committed);
    return json_pack("{so so so}", "free", report_number(json_number_value(committed) + 1),
                     "on_hit_at_end", advantage_at_end(stage, trial, on_hit), "on_block_at_end",
                     advantage_at_end(stage, guarded, on_block));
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
    if (trial->committed != NONE && trial->committed < trial->length)
        json_object_update_new(data, write_early_release(stage, trial, on_hit, guarded, on_block));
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
    if (setup_make(&setup, request, NULL, library, problems)) {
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
    if (data && request->dodger && !dodges_add(data, request, library, problems)) {
        json_decref(data);
        return NULL;
    }
    return data;
}

json_t *frames_measure_owned(const char *skill, const json_t *owners, const Library *library,
                             Problems *problems)
{
    const json_t *owner = json_object_get(owners, skill);
    return frames_measure(&(FramesRequest){skill, .character = owner ? owner : json_null()},
                          library, problems);
}
