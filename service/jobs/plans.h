/* Each thread caches its own copies of recent plans in a JSON object, by study. */
#pragma once

#include <jansson.h>

enum { PLANS_KEPT = 8 };

/* Adds a plan, which it takes over and which may be null. The oldest plan makes room. */
static inline void plans_keep(json_t *plans, const char *key, json_t *plan)
{
    if (json_object_size(plans) == PLANS_KEPT)
        json_object_del(plans, json_object_iter_key(json_object_iter(plans)));
    json_object_set_new(plans, key, plan);
}
