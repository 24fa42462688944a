/* The set-up in which a skill is measured: who casts it, and where the dummy stands. */
#pragma once

#include "api/frames/request.h"
#include "api/frames/stage.h"

/* A stage, and the dummy's place on it: the one asked for, or else where the skill lands best. */
typedef struct TrialSetup {
    Stage stage;
    json_t *request;    /* The skill, character, pack and overrides, as a stage takes them. */
    json_t *owner;      /* An id, or null. */
    const char *dodger; /* The character that stands in for the dummy, or null. */
    Vec place;
    bool place_given;
    Trial trial;
} TrialSetup;

/* Leaves the stage compiled, with the dummy at its place. `dodger` may be null. Free the set-up
 * either way. */
bool setup_make(TrialSetup *setup, const FramesRequest *request, const char *dodger,
                const Library *library, Problems *problems);
void setup_free(TrialSetup *setup);

/* The inline character that has the assumed attributes. Without a dodger it is the dummy's. */
json_t *setup_plain_character(const TrialSetup *setup);
