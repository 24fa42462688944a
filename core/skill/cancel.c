/* Decides whether a cast may cut the running skill short, and since when. */
#include "core/pack/transitions.h"
#include "core/skill/skill.h"

/* The frames that the running skill's clock shows or has jumped over on this tick. */
typedef struct ShownFrames {
    int32_t first, last;
} ShownFrames;

typedef struct CancelSearch {
    World *world;
    Actor *actor;
    ShownFrames shown;
    int32_t opening;
} CancelSearch;

static ShownFrames frames_shown(const World *world, const Actor *actor)
{
    const SkillRun *run = &actor->skills.run;
    const int64_t position = run_position(world, actor);
    const int32_t frame = frame_at(run, position);
    const bool looked_at = run->hold || run->time == actor_time(world, actor);
    const int32_t first = looked_at ? run->first_frame : frame_at(run, position - run->rate) + 1;
    return (ShownFrames){first < frame ? first : frame, frame};
}

static bool shows_any(ShownFrames shown, int32_t from, int32_t to)
{
    return from <= shown.last && to >= shown.first;
}

static bool has_outcome(const SkillRun *run, unsigned wanted)
{
    return wanted & (run->outcome ? run->outcome : OUTCOME_WHIFF);
}

static bool run_meets(World *world, Actor *actor, const Expr *when, int32_t frame)
{
    Scope scope;
    scope_init_run(&scope, world, actor, &actor->skills.run, frame);
    return scope_holds(&scope, when);
}

bool link_is_open(const World *world, const Actor *actor, const Item *link)
{
    return shows_any(frames_shown(world, actor), link->from, link->to);
}

bool links_open(const World *world, const Actor *actor)
{
    const ShownFrames shown = frames_shown(world, actor);
    for (const Item *const *link = run_links(&actor->skills.run); *link; link++)
        if (shows_any(shown, (*link)->from, (*link)->to))
            return true;
    return false;
}

bool link_holds(World *world, Actor *actor, const Item *link)
{
    return has_outcome(&actor->skills.run, link->outcome) &&
           run_meets(world, actor, &link->when, link->from);
}

static bool is_open(const CancelSearch *search, const Transition *transition)
{
    return shows_any(search->shown, transition->from, transition->to) &&
           has_outcome(&search->actor->skills.run, transition->outcome);
}

static bool lets_in(void *context, const Transition *transition)
{
    const CancelSearch *search = context;
    return is_open(search, transition) &&
           (!transition->when ||
            run_meets(search->world, search->actor, transition->when, transition->from));
}

bool run_gives_way(World *world, Actor *actor, const Skill *skill)
{
    const Skill *running = actor->skills.run.skill;
    if (!running->schedule->yields && !running->schedule->links)
        return false;
    /* Where no condition need be read, none draws luck. */
    if (running->cancelable && running != skill)
        return true;
    CancelSearch search = {world, actor, frames_shown(world, actor), 0};
    return transitions_visit_cancels(running, skill, lets_in, &search);
}

static bool note_opening(void *context, const Transition *transition)
{
    CancelSearch *search = context;
    if (is_open(search, transition) && (!search->opening || transition->from < search->opening))
        search->opening = transition->from;
    return transition->kind == TRANSITION_CANCELABLE;
}

int32_t run_opening_for(World *world, Actor *actor, const Skill *skill)
{
    CancelSearch search = {world, actor, frames_shown(world, actor), 0};
    return transitions_visit_cancels(actor->skills.run.skill, skill, note_opening, &search)
               ? 0
               : search.opening;
}
