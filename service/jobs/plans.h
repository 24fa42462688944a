/* A thread's own copies of the plans that it has lately worked on, in a JSON object. */
#pragma once

#include <jansson.h>

enum { PLANS_KEPT = 8 };

/* Takes over the plan, which may be null. */
static inline void plans_keep(json_t *plans, const char *key, json_t *plan)
{
    if (json_object_size(plans) == PLANS_KEPT)
        json_object_del(plans, json_object_iter_key(json_object_iter(plans)));
    json_object_set_new(plans, key, plan);
}
