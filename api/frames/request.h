/* What a request for a skill's frame data, or for its preview, asks. */
#pragma once

#include "api/pack/request.h"
#include "core/analysis/dodge.h"

enum { FRAMES_DISTANCE_MAX = 10000 };

typedef enum DummyBehaviour {
    DUMMY_STANDS,
    DUMMY_WALKS,
    DUMMY_GUARDS,
    DUMMY_FIGHTS
} DummyBehaviour;

/* One dodge, for a preview. */
typedef struct DodgeRequest {
    DodgeKind by;
    const char *skill;
    DodgeStick direction;
    int32_t frame;
} DodgeRequest;

extern const Choice dodge_kind_choices[DODGE_KIND_COUNT], dodge_stick_choices[STICK_COUNT];

/* Only `skill` must be set. */
typedef struct FramesRequest {
    const char *skill;
    const json_t *character; /* An id, or JSON's null for a plain figure. */
    const double *distance;
    const char *dodger;
    const DodgeRequest *dodge;
    DummyBehaviour dummy;
    const json_t *pack, *overrides;
    bool library; /* For the caller, which chooses the library. */
} FramesRequest;

/* The first is a request for frame data. The second has what a preview takes beside `skill`. */
extern const Record frames_request_record, frames_preview_record;
