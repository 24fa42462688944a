/* What the combo search finds for one opening skill, each with a scenario that replays it. */
#pragma once

#include "api/frames/stage.h"
#include "core/analysis/combos.h"

/* A new {"tries", "exhaustive", "cut_short", "warnings", "landed", "combos", "infinites",
 * "on_block"}, for a compiled stage on which the skill makes contact. "on_block" is null where it
 * is not blocked. */
json_t *findings_search(Stage *stage, ComboSearch *search);
