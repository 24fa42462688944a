/* What a kind uses to check its request and lay out its points. */
#pragma once

#include "api/document/pointer.h"
#include "api/study/kind.h"

struct Planner {
    const StudyKind *kind;
    json_t *plan;
    const StudyRequest *request;
    json_t *shown; /* The request as the plan has it. A kind may fill in what it has chosen. */
    const Library *given;
    Library library;       /* `given`, but whatever is found in it is copied into the plan. */
    Library whole_library; /* The same definitions, but none is copied. */
    Problems *problems;
    json_t *scenario; /* For the kinds that have one: in the plan, with the overrides. */
    json_t *teams;    /* The scenario's teams. */
    json_t *common;   /* Overrides for every point of the part being planned. */

    json_t *instant; /* level_instant_fighters of the last setup. */

    json_t *met;              /* A pack of the definitions that some point uses. */
    json_t *name_warnings;    /* Their warnings that only a search of the library finds. */
    json_t *unseen_overrides; /* The request's overrides that have had no effect at any point. */
};

#define planner_refuse(planner, ...) problems_add((planner)->problems, SEVERITY_ERROR, __VA_ARGS__)

/* Whether the scenario has that team. If not, the field at `at` is refused. */
bool planner_has_team(Planner *planner, const char *at, const char *team);

/* Whether each part may have so many points. If not, the field at `at` is refused. */
bool planner_has_room(Planner *planner, const char *at, double points);

/* Works the request's `player_level`, if any, into the plan's scenario: for one team's fighters, or
 * with null for all. False if it is refused. */
bool planner_give_level(Planner *planner, const char *team);

/* Whether the scenario compiles with these values. It refuses nothing. */
bool planner_accepts(Planner *planner, const json_t *values);

/* The setup of the point that has these values by pointer, or null where they are refused.
 * `origins` has, for each of those pointers, the place in the request that gave its value. */
json_t *planner_setup(Planner *planner, const json_t *values, const json_t *origins);

/* Replaces or adds definitions in a plan's library, which has an object for every kind. */
void planner_lay_over(json_t *library, const json_t *pack);

/* A setup's "teams", "tick_rate" and "cost". */
json_t *setup_of(const Pack *pack);

/* Takes over a setup and its label, either of which may be null. Gives false once there are so many
 * errors that planning should stop. */
bool planner_add_point(Planner *planner, json_t *setup, json_t *label);

/* Like pack_resolve, for a point's run request. A problem with an override's value is located at
 * the override's member of `origins`, which may be null, or else at the place that it sets. */
json_t *setup_resolve(const json_t *request, const json_t *origins, const Library *library,
                      Pack **pack, Problems *problems);

/* A new list of {"code", "detail", "pointer"}, for a setup's "warnings". */
json_t *warnings_of_problems(const Problems *problems);

/* Adds a warning of that form to the plan, and gives its index, or -1 if the list is full. */
int planner_warn(Planner *planner, json_t *warning);

/* Checks `pack`, and adds to the plan the warnings of the definitions that `chosen` has too. The
 * pack may refer to the definitions of `library`, which may be null. */
void planner_warn_of_definitions(Planner *planner, const json_t *pack, const Library *library,
                                 const json_t *chosen);

/* The pointer, with a kind and an id in place of /scenario. */
Pointer planner_place(const Planner *planner, const char *pointer);

/* The value at a pointer before any point changes it, or null. */
json_t *planner_value_at(const Planner *planner, const char *pointer);

/* Makes the result's "replaced" show the old value at each key of `by_pointer`. */
void planner_note_replaced(Planner *planner, const json_t *by_pointer);

/* Refuses `at`, if the pointer leads to the scenario's seed. */
bool planner_refuses_seed(Planner *planner, const char *pointer, const char *at);

/* A new text: the pointer to a member of what is at `at`. */
json_t *pointer_to_member(const char *at, const char *key);
