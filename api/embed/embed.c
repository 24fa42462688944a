#include "api/embed/embed.h"

#include <string.h>

const char *spar_version(void)
{
    return SPAR_VERSION;
}

const char *spar_status_text(SparStatus status)
{
    switch (status) {
    case SPAR_OK:
        return "no error";
    case SPAR_OUT_OF_MEMORY:
        return "memory has run out";
    case SPAR_UNKNOWN_ACTOR:
        return "the scenario has no actor of this number";
    case SPAR_UNKNOWN_SKILL:
        return "the scenario uses no skill of this id";
    case SPAR_UNKNOWN_BUTTON:
        return "the scenario uses no button of this name";
    case SPAR_UNKNOWN_HOOK:
        return "there is no such hook";
    case SPAR_BAD_NUMBER:
        return "a number is not between -1,000,000 and 1,000,000";
    case SPAR_BAD_SNAPSHOT:
        return "the snapshot is damaged, cut short, or of another loaded pack";
    case SPAR_TOO_MANY_INPUTS:
        return "too many inputs wait for the next tick";
    case SPAR_HOOK_REFUSED:
        return "the priority is taken, or the actor has too many hooks";
    case SPAR_OTHER_PACK:
        return "the export comes from another pack, scenario or release";
    case SPAR_WORLDS_DIFFER:
        return "the two worlds differ";
    case SPAR_CONTROLLER_REFUSED:
        return "there is no such controller, or the actor has no policy";
    }
    return "an unknown status";
}

void embed_copy(void *to, size_t to_size, const void *from, size_t from_size)
{
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

int32_t embed_find_name(Names names, const char *name)
{
    for (int32_t i = 0; name && i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return i;
    return NONE;
}
