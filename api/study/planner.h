/* What a kind uses to check its request and lay out its points. */
#pragma once

#include "api/study/state.h"

struct Planner {
    json_t *plan;
    json_t *request; /* The plan's own. */
    const Library *given;
    Library library; /* `given`, but whatever is found in it is copied into the plan. */
    Problems *problems;
    json_t *scenario; /* For the kinds that have one: in the plan, with the overrides. */
    json_t *teams;    /* Its teams. */
    json_t *common;   /* Overrides for every point of the part being planned. */
};

#define planner_refuse(planner, ...) problems_add((planner)->problems, SEVERITY_ERROR, __VA_ARGS__)

/* Refuses the members of `object`, which is at `at`, that are not among `fields`. */
void planner_check_fields(Planner *planner, const json_t *object, const char *at,
                          const char *const *fields);

/* A member of the request, if it is a whole number in that range. It is refused if it is anything
 * else, and `otherwise` stands for it then and when it is absent. */
int64_t planner_whole_number(Planner *planner, const char *field, int64_t low, int64_t high,
                             int64_t otherwise);

/* Whether each part may have so many points. If not, the field at `at` is refused. */
bool planner_has_room(Planner *planner, const char *at, double points);

/* Whether the scenario compiles with these values. It refuses nothing. */
bool planner_accepts(Planner *planner, const json_t *values);

/* The setup of the point that has these values by pointer, or null where they are refused.
 * `origins` has, for each of those pointers, the place in the request that gave its value. */
json_t *planner_setup(Planner *planner, const json_t *values, const json_t *origins);

/* Replaces or adds definitions in a plan's library, which has an object for every kind. */
void planner_lay_over(json_t *library, const json_t *pack);

/* A setup's "teams", "tick_rate" and "cost". */
json_t *setup_of(const Pack *pack);

/* Takes over a setup, which may be null. False once it is no use to go on. */
bool planner_add_point(Planner *planner, json_t *setup);

/* A new text: the pointer to a member of what is at `at`. */
json_t *pointer_to_member(const char *at, const char *key);
