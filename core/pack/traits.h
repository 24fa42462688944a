/* What pack_finish works out once, so that no run has to. */
#pragma once

#include "core/pack/match.h"
#include "core/pack/schedule.h"

typedef struct PackTraits {
    int32_t windows_max, modifiers_max, lasting_cues_max;
    double tick_seconds;
    double hurtbox_reach, radius_max; /* The largest in the pack. */
    unsigned trigger_kinds;           /* A bit for each TriggerOn in use. */
    unsigned effect_types;            /* A bit for each EffectType in use. */
    bool summons, grabs, objects, faces_targets, reads_stick, motion_inputs, acts_as_source;
    bool damage_reads_hp;   /* The rules' `damage` reads the victim's hp. */
    bool changes_stocks;    /* Some effect changes a buff, a resource or a cooldown. */
    bool frees_early;       /* An actor can become free to walk between step 3 and step 5. */
    bool blocks;            /* Some hit says what a guard does to it. */
    uint64_t break_buttons; /* A bit for each Button that breaks some grab. */
    bool blades, hurtboxes_on_bones;
    const Hit *last_thrown_hit;
    const Pairing *last_pairing;
} PackTraits;

void players_finish(Pack *pack);
bool match_find_paths(Match *match, Region *region); /* False when memory has run out. */

/* Gives `sizes` (radius, inner, angle, height and a box's three) to a shape. */
enum { SHAPE_SIZES = 7 };
void shape_def_sizes(const ShapeDef *def, const Expr *sizes[SHAPE_SIZES]);
Shape shape_def_sized(const ShapeDef *def, const double sizes[SHAPE_SIZES]);

static inline bool tags_have(Tags tags, Symbol tag)
{
    for (int32_t i = 0; i < tags.count; i++)
        if (tags.items[i] == tag)
            return true;
    return false;
}

static inline bool tags_meet(Tags a, Tags b)
{
    for (int32_t i = 0; i < a.count; i++)
        if (tags_have(b, a.items[i]))
            return true;
    return false;
}
