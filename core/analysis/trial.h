/* One cast of a skill at another actor, watched until all has settled. */
#pragma once

#include "core/world/world.h"

/* The places in Match.actors of the two. */
enum { ATTACKER, DEFENDER };

enum {
    TRIAL_SECONDS_MAX = 60, /* Beyond the skill's own length, of which this much counts: */
    TRIAL_SKILL_SECONDS_MAX = 240,
    TRIAL_SPOTS_MAX = 24,
};

/* A time is NONE where that never came. */
typedef struct Trial {
    /* In ticks of the skill's own time, which leaves hitstop out. */
    Tick threat_from, threat_until, length;
    Tick committed; /* How long the attacker could not act. A skill with `free` lets it go early. */

    /* In the world's ticks. */
    Tick first_contact;
    /* Of the first exchange. The attacker is done once its skill has run to the end. */
    Tick last_contact, attacker_free, attacker_done, defender_free;
    Tick settled;

    int32_t hits, blocks;
    Amount damage; /* Without buffs' pulses. */
    bool fatal;
    uint32_t warnings; /* A bit for each Warning that the trial met. */

    /* Points that the skill's hitboxes, projectiles and areas covered. */
    Vec spots[TRIAL_SPOTS_MAX];
    int32_t spot_count;
} Trial;

/* Runs a watched world, fresh from a reset, in which the attacker casts `skill` on tick 0. False
 * when memory has run out. */
bool trial_run(World *world, const Skill *skill, Trial *trial);

/* The first frame with an item that acts on others, or NONE. */
int32_t skill_first_threat(const Skill *skill);

/* Whether the event is something that the attacker's side did to that actor: no buff's pulse. */
bool event_reaches(const Event *event, int32_t actor);
