/* Every kind of study. The first is the default, and the viewer offers them in this order. */
#include "api/study/kind.h"

extern const StudyKind study_batch, study_compare, study_sweep, study_tune, study_matrix,
    study_diff, study_combos, study_learn;

const StudyKind *const study_kinds[] = {
    &study_batch,  &study_learn, &study_compare, &study_sweep, &study_tune,
    &study_matrix, &study_diff,  &study_combos,  NULL,
};
