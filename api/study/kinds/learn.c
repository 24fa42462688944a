#include "api/study/kinds/learn.h"

#include "api/pack/records/common.h"

static const Field fields[] = {
    {INCLUDE(study_scenario_record)},
    {"team", &FIELD_TEAM, AT(LearnRequest, team),
     "Trains only this team, against the others as they stand. Without it, every team learns."},
    {"effort", &FIELD_NUMBER, AT(LearnRequest, effort), "Multiplies the amount of training.",
     .fallback = "1", RANGE(0.001, 100)},
    {"player_level", &FIELD_CHOICE, AT(StudyRequest, level),
     "The level at which the bots play, in place of their actors' own timing.",
     CHOICES(player_level_choices)},
    {"runs", &FIELD_WHOLE, AT(StudyRequest, runs),
     "How many fresh runs measure each pairing of bots: 400, or fewer at a low effort.",
     RANGE(8, 100000)},
    {SEED_ROW(StudyRequest), .fallback = "0"},
    {OVERRIDES_ROW(StudyRequest)},
    {INCLUDE(study_pack_record)},
};

const StudyKind study_learn = {
    .name = "learn",
    .request = {.help = "What beats this, and who is favoured when both play well?",
                FIELDS(fields),
                .size = sizeof(LearnRequest)},
    .plan = learn_plan,
    .schedule = learn_schedule,
    .result = learn_result,
    .tables = learn_tables,
    .state_size = sizeof(LearnState),
    .gives_level = true,
    .do_task = learn_do_task,
    .replay = learn_replay,
};
