/* Which of its actions are open to a bot. A press is open if it can take effect before it has left
 * the input buffer, as far as the bot can tell. */
#include "core/bot/bot.h"
#include "core/pack/transitions.h"

/* The ticks of the actor's own time, from now, within which a press would be tried. */
typedef struct PressSpan {
    const World *world;
    const Actor *actor;
    Tick from, to;
    bool links_only;
} PressSpan;

static PressSpan span_of(const World *world, const Actor *actor, Tick lead)
{
    const Tick from = tick_max(lead - actor_frozen_for(world, actor), 0);
    return (PressSpan){world, actor, from, from + world->pack->rules.input_buffer, false};
}

static bool span_meets(const PressSpan *span, int32_t from, int32_t to, unsigned outcome)
{
    const SkillRun *run = &span->actor->skills.run;
    const int64_t position = run_position(span->world, span->actor);
    const double rate = run->hold ? 0 : (double)run->rate;
    if ((double)(frame_start(run, from) - position) > rate * span->to ||
        (double)(frame_start(run, to + 1) - position) <= rate * (span->from - 1))
        return false;
    if (run->outcome)
        return outcome & run->outcome;
    return (outcome & OUTCOME_WHIFF) || actor_strikes_in(span->world, span->actor) != NONE;
}

static bool opens_within(void *context, const Transition *transition)
{
    const PressSpan *span = context;
    return (!span->links_only || transition->kind == TRANSITION_LINK) &&
           span_meets(span, transition->from, transition->to, transition->outcome);
}

static bool has_charge(const World *world, const Actor *actor, const Skill *skill)
{
    return !skill->motion.count || !skill->motion.items[0].charged ||
           stick_charge(world, actor, skill->motion.items[0].direction) >= skill->charge_time;
}

static bool may_cast(Scope *scope, const FittedAction *fitted, Tick busy)
{
    const World *world = scope->world;
    const Actor *actor = scope->self;
    const Skill *skill = fitted->action.skill, *running = actor->skills.run.skill;
    PressSpan span = span_of(world, actor, hands_lead(world, &fitted->action));
    span.links_only = fitted->access == BOT_LINKS;
    if ((actor->status.crowd_control & CONTROL_SILENCE) ||
        cooldown_left(world, actor, skill) > span.to || !has_charge(world, actor, skill))
        return false;
    if ((busy > span.to || span.links_only) &&
        !(running && transitions_visit_cancels(running, skill, opens_within, &span)))
        return false;
    /* To ask a condition that draws luck would be to read the luck. */
    return expr_leaves_trace(&skill->when) || !cast_consider(scope, skill, NULL);
}

/* A grab is broken on sight, so that takes the player's reaction time. */
static bool may_break_grab(const World *world, const Actor *actor, Button button)
{
    const Grab *grab = &actor->body.grab;
    const Tick now = actor_time(world, actor);
    return grab->holder != NONE && grab->break_button == button && now <= grab->break_until &&
           now - actor->body.state_since >= actor->controller.player->reaction_time;
}

static bool may_go_on_with_combo(const World *world, const Actor *actor, Button button)
{
    const SkillState *skills = &actor->skills;
    const Skill *last = skills->last_skill;
    return last && last->combo_button == button && !skills->aftermath.combo_closed &&
           (skills->run.skill ||
            actor_time(world, actor) < skills->aftermath.ends + last->combo_open_for);
}

static bool may_press(const World *world, const Actor *actor, const BotAction *action, Tick busy)
{
    const Button button = action->button;
    const PressSpan span = span_of(world, actor, hands_lead(world, action));
    for (const Item *const *link = run_links(&actor->skills.run); *link; link++)
        if ((*link)->button == button &&
            span_meets(&span, (*link)->from, (*link)->to, (*link)->outcome))
            return true;
    return may_break_grab(world, actor, button) || may_go_on_with_combo(world, actor, button) ||
           (button < BUTTON_BUILT_IN_COUNT &&
            (locomotion_allows(world, actor, button) ||
             (busy > 0 && busy <= span.to && actor->body.grounded)));
}

static bool is_forbidden(const World *world, const Actor *actor, const Skill *skill)
{
    const Coach *coach = world->coach;
    return coach && coach->forbidden == skill && coach->team == actor->team;
}

/* A stance matters if the actor can use it before its next thought. */
static bool stance_matters(const World *world, const Actor *actor, Tick busy)
{
    const Skill *skill = actor->skills.run.skill;
    return busy + actor_frozen_for(world, actor) <= actor->controller.player->think_every ||
           (actor->status.stuns & STUNNED_BY_BLOCK) || (skill && skill->layer == LAYER_UPPER);
}

static bool may_target(const Outlook *outlook, int32_t enemy)
{
    return enemy ? outlook->actors[SUBJECT_ENEMY + enemy - 1] != NULL
                 : outlook->actors[SUBJECT_SELF]->input.named_target != NONE;
}

bool options_may_differ(const World *world, const Actor *actor)
{
    const Skill *skill = actor->skills.run.skill;
    if (actor->controller.hands.held != NONE || actor->body.grab.holder != NONE ||
        (actor->status.stuns & STUNNED_BY_BLOCK) ||
        (skill && (skill->schedule->yields || skill->schedule->links || skill->schedule->lingers)))
        return true;
    const Tick soon = actor->controller.player->think_every + world->pack->rules.input_buffer +
                      (world->traits->motion_inputs ? world->pack->tick_rate / 4 : 1);
    return actor_busy_for(world, actor) <= soon;
}

int32_t options_list(World *world, const Outlook *outlook, uint8_t *options)
{
    const Actor *actor = outlook->actors[SUBJECT_SELF];
    const BotFit *fit = fit_of(actor);
    const BotHands *hands = &actor->controller.hands;
    const Tick busy = actor_busy_for(world, actor);
    const bool moves = stance_matters(world, actor, busy);
    Scope scope;
    outlook_scope(&scope, world, outlook);
    int32_t count = 0;
    options[count++] = (uint8_t)hands->stance;
    world_spend(world, fit->actions.count);
    for (int32_t i = 0; i < fit->actions.count; i++) {
        const FittedAction *fitted = &fit->actions.items[i];
        const BotAction *action = &fitted->action;
        bool open = moves && i != hands->stance;
        if (fitted->access == BOT_CANNOT)
            open = false;
        else if (action->verb == VERB_CAST)
            open = !is_forbidden(world, actor, action->skill) && may_cast(&scope, fitted, busy);
        else if (action->verb == VERB_PRESS)
            open = may_press(world, actor, action, busy);
        else if (action->verb == VERB_RELEASE)
            open = hands->held != NONE;
        else if (action->verb == VERB_TARGET)
            open = moves && may_target(outlook, action->enemy);
        if (open)
            options[count++] = (uint8_t)i;
    }
    return count;
}
