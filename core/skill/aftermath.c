/* What stays open after a skill: its combo, and the skills that come `after` it. Both count from
 * where its clock would have ended, so that walking out of a skill changes neither. */
#include "core/pack/transitions.h"
#include "core/skill/skill.h"

/* The ticks that the clock would take to reach `goal`. Of what lies past `free`, only the `speed`
 * items with a constant and no condition are foreseen. */
static Tick ticks_to_reach(const SkillRun *run, int64_t position, int64_t goal)
{
    const int64_t free = run->skill->free ? frame_start(run, run->skill->free) : goal;
    int64_t ticks = 0, rate = run->rate;
    for (const ScheduleEntry *entry = run->skill->schedule->entries; position < goal; entry++) {
        const Item *item = entry->item;
        const bool sets_speed = item && item->type == ITEM_SPEED && entry->position >= free &&
                                expr_constant(&item->speed) && !expr_given(&item->when);
        if (!sets_speed && entry->position < goal)
            continue;
        const int64_t next = entry->position < goal ? entry->position : goal;
        if (next > position) {
            if (!rate)
                return TICKS_LONGEST;
            const int64_t steps = (next - position + rate - 1) / rate;
            ticks += steps;
            position += steps * rate;
        }
        rate = sets_speed ? clock_rate(run->skill, run->speed * item->speed.value) : rate;
    }
    return (Tick)(ticks < TICKS_LONGEST ? ticks : TICKS_LONGEST);
}

void aftermath_begin(const World *world, Actor *actor, SkillEndReason reason)
{
    const SkillRun *run = &actor->skills.run;
    Aftermath *aftermath = &actor->skills.aftermath;
    aftermath->ends = aftermath->branches = actor_time(world, actor);
    if (actor_stunned(actor))
        aftermath_close(actor);
    if (reason != SKILL_CANCELLED)
        return;
    const int64_t position = run_position(world, actor);
    aftermath->ends += ticks_to_reach(run, position, run->skill->schedule->end);
    if (run->skill->branch)
        aftermath->branches += ticks_to_reach(run, position, frame_start(run, run->skill->branch));
}

bool aftermath_admits(const World *world, const Actor *actor, const Skill *skill)
{
    const SkillState *state = &actor->skills;
    return skill_may_follow(state->last_skill, skill) &&
           (state->run.skill ||
            actor_time(world, actor) < state->aftermath.ends + skill->after_within);
}

bool combo_choose(const World *world, Actor *actor, Button button)
{
    SkillState *state = &actor->skills;
    const Skill *skill = state->last_skill;
    const Tick now = actor_time(world, actor);
    if (!skill || skill->combo_button != button || state->aftermath.combo_closed)
        return false;
    if (!state->run.skill &&
        (now >= state->aftermath.ends + skill->combo_open_for || body_committed(&actor->body)))
        return false;
    const bool early = state->run.skill ? run_frame(world, actor) < skill->branch
                                        : now < state->aftermath.branches;
    const Skill *follow_up = early ? skill->combo_early : skill->combo_late;
    /* An actor that is free to act does not lose a press to a branch that leads nowhere. */
    if (!follow_up && (!state->run.skill || run_is_past_free(world, actor)))
        return false;
    state->aftermath.combo_closed = true;
    state->run.follow_up = follow_up;
    return true;
}
