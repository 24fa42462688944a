#include "service/store/damage.h"

#include "service/base/log.h"

#include <stdio.h>

static _Thread_local DamagedRecord found;

const DamagedRecord *damage_found(void)
{
    return *found.kind ? &found : NULL;
}

void damage_note(const char *kind, const char *id)
{
    if (damage_found() || !kind || !id)
        return;
    snprintf(found.kind, sizeof found.kind, "%s", kind);
    snprintf(found.id, sizeof found.id, "%s", id);
    log_line("store: \"%s\" in /v1/%s is damaged", found.id, found.kind);
}

void damage_forget(void)
{
    *found.kind = '\0';
}
