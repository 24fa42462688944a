/* An attacker, a skill and another actor to try it on, as a pack document that can be rearranged.
 */
#pragma once

#include "api/pack/library.h"
#include "core/analysis/trial.h"

/* Whether the request's `field` is the id of such a definition. If not, that is a problem. */
bool overlay_has(const Overlay *overlay, const json_t *request, const char *field, Kind kind,
                 Problems *problems);

typedef struct Stage {
    json_t *document;                       /* A deep copy, which may be changed. */
    json_t *scenario, *attacker, *defender; /* In the document. */
    json_t *assumed; /* Attributes and resources that are read but that neither has, as 0. */
    const char *skill_id;
    Problems *problems;
    int64_t ticks_tried;

    /* From stage_compile. */
    Pack *pack;
    World *world;
    const Skill *skill;
} Stage;

/* Resolves a scenario whose actors, in the order of their ids, are `attacker` and the defender. The
 * last actor has an inline character, which is given whatever is assumed. Takes over `scenario`,
 * and `overrides`, which may be null and come after the request's. Free the stage either way. */
bool stage_open(Stage *stage, const json_t *request, json_t *scenario, json_t *overrides,
                const Library *library, Problems *problems);
/* Makes a separate stage from another stage's document. */
void stage_copy(Stage *stage, const json_t *document, Problems *problems);
void stage_free(Stage *stage);

/* Puts the defender there, facing the attacker, who aims at it and casts the skill on tick 0. */
void stage_arrange(Stage *stage, Vec place);

/* Makes `pack`, `world` and `skill` anew from the document. */
bool stage_compile(Stage *stage);

/* Arranges the stage, compiles it, and runs one trial. */
bool stage_try(Stage *stage, Vec place, Trial *trial);

/* Whether so many more ticks of trials are within what one skill may take. */
bool stage_can_afford(const Stage *stage, int64_t ticks);

/* Gives the place just clear of the attacker's body. The stage must be compiled. */
Vec stage_nearest_place(const Stage *stage);

/* Tries places ever farther ahead until the skill makes contact there. False if none does, or with
 * problems. */
bool stage_try_ahead(Stage *stage, Vec *place, Trial *trial);

/* A new number: so many of the stage's ticks in its skill's frames. */
json_t *stage_frames(const Stage *stage, Tick ticks);
