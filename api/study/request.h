/* A study's request, as field rows. A kind's struct starts with a StudyRequest, and its record
 * includes those of the shared records that apply to it. The viewer's form shows a kind's own rows
 * in their order. */
#pragma once

#include "api/pack/request.h"

/* The JSON members are borrowed from the request, and are null where it has none. */
typedef struct StudyRequest {
    int kind; /* In study_kinds. */
    const json_t *scenario, *pack, *overrides, *reaction_times;
    bool library; /* The caller of study_plan acts on it, by choosing the Library. */
    int32_t runs;
    double target_error; /* 0 where `runs` decides. */
    uint64_t seed;
    double adapt; /* An effort, or 0. */
    int level;    /* The place of `player_level` among its choices, where the request has one. */
} StudyRequest;

extern const Record study_scenario_record; /* scenario */
extern const Record study_runs_record;     /* runs, target_error and seed */
extern const Record study_level_record;    /* player_level */
extern const Record study_pack_record;     /* pack and library */

/* What a kind has after its own fields if its points are settings of one scenario: the rows of
 * study_runs_record, player_level, reaction_times, overrides, and the rows of study_pack_record. */
extern const Record study_points_record;

/* The id of a definition of the row's `kind`. The kind's `plan` checks that it exists. */
extern const FieldType FIELD_ID; /* const char * */

/* A team of the scenario, which planner_has_team checks. */
extern const FieldType FIELD_TEAM; /* const char * */

/* A row's `read` for a list of distinct ids, which leaves the list as a `const json_t *`. */
void study_read_ids(Reader *reader, const Field *field, const Node *node, void *member);

/* Reads an object that has at least one JSON Pointer as a key into a `const json_t *`. */
void study_read_by_pointer(Reader *reader, const Field *field, const Node *node, void *member);

/* The struct of the request's kind, in `region`; or null with problems. `problems` may be null for
 * the request of a plan, which has been checked. */
const StudyRequest *study_request_read(const json_t *request, Region *region, Problems *problems);

/* What `runs` comes to in a request, or the most that its `target_error` takes for a rate. */
int64_t request_runs(const StudyRequest *request);
