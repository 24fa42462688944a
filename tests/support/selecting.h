/* Crowds in which everyone selects on every tick. */
#pragma once

#include <stdbool.h>

typedef struct CrowdSelect {
    const char *label;
    const char *select; /* Its fields, in YAML. */
    double
        apart; /* The metres between two teams that stand side by side, or 0 if they are mixed. */
    const char *when; /* A condition of the cast, or null. */
} CrowdSelect;

/* Selects that must cost each caster about the same in any crowd. The last row has no label. */
extern const CrowdSelect CROWD_SELECTS[];

/* Gives a pack whose scenario `s` lasts three ticks. The first five actors have `rank` 1, and the
 * others 0. */
const char *selecting_crowd(const CrowdSelect *select, int actors);

/* The same crowd with a select that does nothing, to tell what the rest of a tick costs. */
static inline CrowdSelect selecting_nobody(const CrowdSelect *select)
{
    return (CrowdSelect){select->label, "count: self.rank * 0", .apart = select->apart};
}
