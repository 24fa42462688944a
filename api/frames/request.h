/* What a request for a skill's frame data, or for its preview, asks. */
#pragma once

#include "api/pack/request.h"

typedef enum DummyBehaviour {
    DUMMY_STANDS,
    DUMMY_WALKS,
    DUMMY_GUARDS,
    DUMMY_FIGHTS
} DummyBehaviour;

/* Only `skill` must be set. */
typedef struct FramesRequest {
    const char *skill;
    const json_t *character; /* An id, or JSON's null for a plain figure. */
    const double *distance;
    DummyBehaviour dummy;
    const json_t *pack, *overrides;
    bool library; /* For the caller, which chooses the library. */
} FramesRequest;

/* The first is a request for frame data. The second has what a preview takes beside `skill`. */
extern const Record frames_request_record, frames_preview_record;
