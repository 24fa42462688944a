/* Valid requests that take much time or memory. Texts have ' in place of ". */
#pragma once

#include "tests/service/support/instance.h"

/* `count` copies of an item, with commas between. A %d in the item is its number. */
const char *repeated(const char *item, int count);

/* A scenario of two teams of the character `c`, in rows. */
const char *crowd_of(int actors, const char *duration);

/* These are members of a request for a fight. */
const char *fight_of_hours(void);          /* Each tick is quick. */
const char *fight_of_one_long_tick(void);  /* It takes minutes. */
const char *fight_of_one_tick(int actors); /* The same, with fewer than its 1,000 actors. */
const char *fight_of_a_huge_world(void);   /* Its world takes gigabytes. */
const char *fight_of_loud_ticks(int size); /* Every other tick has an event of that size. */

/* The request of a diff that takes hours. */
const char *diff_of_hours(void);

/* Members of a request about the skill `slow`, whose frame data takes minutes. */
const char *slow_skill(void);

typedef struct CostlyRoute {
    const char *operation; /* Its method and its path in the OpenAPI document. */
    const char *path;
    const char *body; /* It is sent as it stands. */
    long status; /* 0 if the request is costly. Otherwise it must get this within a small budget. */
} CostlyRoute;

/* Stores what the routes read: definitions, a model, a simulation and a study, each with so many
 * values or more, and a full page of each list. The instance has TEST_PACK, and nothing else yet.
 */
void costly_stock(const Instance *instance, int values);

/* Gives a row for each route, and then one with no operation. A body has so many values, and the
 * request then takes long as well, if its route can. */
const CostlyRoute *costly_routes(int values);

Call costly_call(const CostlyRoute *route);
