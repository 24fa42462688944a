/* Buffers input and acts on it. Every actor decides before any decision is carried out, so that ids
 * favour nobody. */
#include "core/base/sort.h"
#include "core/input/policy.h"
#include "core/scope/count.h"

Tick input_due(const World *world, const Actor *actor)
{
    if (actor->input.buffered_count || actor->input.controls_changed ||
        (actor->skills.run.follow_up && !actor->skills.run.skill) || stick_is_watched(world, actor))
        return actor_next_tick(world, actor);
    return policy_due(world, actor);
}

static void buffer_input(World *world, Actor *actor, const Input *input, int32_t press)
{
    if (actor->input.buffered_count == BUFFERED_INPUTS_MAX) {
        world_warn(world, WARN_REQUESTS);
        return;
    }
    const Tick first_try = actor_time(world, actor) + actor_frozen(world, actor);
    actor->input_buffers.buffered[actor->input.buffered_count++] = (BufferedInput){
        .skill = input->kind == INPUT_CAST ? input->skill : NULL,
        .press = press,
        .listed = input->listed,
        .expires = first_try + world->pack->rules.input_buffer,
    };
}

void input_take(World *world, const Input *input)
{
    Actor *actor = actor_at(world, input->actor);
    const double push = vec_level_length(input->vector);
    actor_wake_input(world, actor);
    switch (input->kind) {
    case INPUT_CAST:
        buffer_input(world, actor, input, NONE);
        return;
    case INPUT_PRESS:
        actor->input.wanted.held |= bit(input->button);
        buffer_input(world, actor, input, press_record(world, actor, input->button));
        break;
    case INPUT_RELEASE:
        actor->input.wanted.held &= ~bit(input->button);
        break;
    case INPUT_STICK:
        actor->input.given_stick =
            vec_scale((Vec){input->vector.x, 0, input->vector.z}, push > 1 ? 1 / push : 1);
        if (!actor->controller.steers)
            actor_steer(world, actor, actor->input.given_stick,
                        heading_of(actor->input.given_stick, actor->body.pose.facing));
        break;
    case INPUT_CAMERA:
        actor->input.camera = heading_from_yaw(input->camera);
        actor->input.has_camera = true;
        return;
    case INPUT_AIM:
        actor->input.aim = input->vector;
        actor->input.aiming = true;
        return;
    case INPUT_GUARD:
        actor->input.wanted.guard = input->guard;
        actor->controller.guards = false;
        break;
    case INPUT_TARGET:
        actor->input.named_target = input->target;
        return;
    }
    actor->input.controls_changed = true;
    if (world->traits->motion_inputs)
        stick_sample_record(world, actor);
}

static bool decided(const Decision *decision)
{
    return decision->cast.skill || decision->movement != NONE;
}

static InputAttempt try_buffered(Scope *scope, const BufferedInput *buffered, bool sequences_only,
                                 Decision *decision)
{
    InputAttempt attempt = {0};
    if (decided(decision)) {
        const Skill *skill =
            buffered->skill ? buffered->skill : press_match(scope->self, buffered->press);
        attempt = (InputAttempt){false, skill, REFUSAL_BUSY};
    } else if (!buffered->skill) {
        attempt = press_try(scope, buffered->press, sequences_only, decision);
    } else if (!sequences_only) {
        const CastRefusal refusal = cast_try(scope, buffered->skill, false, &decision->cast);
        attempt = (InputAttempt){!refusal, buffered->skill, refusal};
    }
    if (attempt.used) {
        const bool scripted =
            buffered->listed != NONE && buffered->listed < scope->world->match->inputs.count;
        decision->cast.cause = scripted ? CAST_BY_INPUT : CAST_BY_LIVE;
        decision->cast.listed = buffered->listed;
        if (buffered->listed == LISTED_BY_BOT) {
            decision->cast.cause = CAST_BY_BOT;
            decision->cast.listed = NONE;
        }
    }
    return attempt;
}

/* Sequences go first, so that presses made on one tick are not used up one by one. */
static void try_buffered_inputs(Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    for (int i = actor->input.buffered_count - 1; i >= 0 && actor->input.buffered_count > 1; i--)
        if (press_unused(actor, actor->input_buffers.buffered[i].press))
            try_buffered(scope, &actor->input_buffers.buffered[i], true, decision);

    int kept = 0;
    for (int i = 0; i < actor->input.buffered_count; i++) {
        const BufferedInput *buffered = &actor->input_buffers.buffered[i];
        if (!buffered->skill && !press_unused(actor, buffered->press))
            continue;
        const InputAttempt attempt = try_buffered(scope, buffered, false, decision);
        if (attempt.used)
            continue;
        if (actor_time(scope->world, actor) < buffered->expires)
            actor->input_buffers.buffered[kept++] = *buffered;
        else if (attempt.refused)
            cast_refuse(scope->world, actor, attempt.refused, attempt.refusal);
    }
    actor->input.buffered_count = (int8_t)kept;
}

static void try_follow_up(Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    const Skill *skill = actor->skills.run.follow_up;
    if (decided(decision) || (actor->skills.run.skill && !run_is_past_free(scope->world, actor)))
        return;
    actor->skills.run.follow_up = NULL;
    const CastRefusal refusal = cast_try(scope, skill, true, &decision->cast);
    if (refusal)
        cast_refuse(scope->world, actor, skill, refusal);
    else
        decision->cast.cause = CAST_BY_COMBO;
}

static void decide(World *world, Decision *decision)
{
    Actor *actor = decision->actor;
    const bool thinks = policy_thinks(world, actor);
    decision->cast.skill = NULL;
    decision->movement = NONE;
    if (stick_is_watched(world, actor))
        stick_sample_record(world, actor);
    if (!thinks && !actor->input.buffered_count && !actor->skills.run.follow_up)
        return;
    Scope scope;
    scope_init(&scope, world, actor, actor_target(world, actor));
    if (actor->skills.run.follow_up)
        try_follow_up(&scope, decision);
    if (actor->input.buffered_count)
        try_buffered_inputs(&scope, decision);
    if (thinks)
        policy_think(&scope, decision);
    if (actor->skills.run.follow_up)
        try_follow_up(&scope, decision);
}

/* An upper-body skill goes on over a roll or a jump, and so does its combo. */
static void roll_or_jump(World *world, Actor *actor, Button button)
{
    const Skill *skill = actor->skills.run.skill;
    if (skill && skill->layer == LAYER_FULL)
        run_cancel(world, actor, skill->free);
    if (!actor->skills.run.skill)
        actor->skills.aftermath.combo_closed = true;
    locomotion_begin(world, actor, button);
}

static bool leaves_skill(const World *world, const Actor *actor)
{
    const bool walks = actor->input.steering && actor->skills.run.skill->layer == LAYER_FULL &&
                       !(actor->status.crowd_control & CONTROL_ROOT);
    return (walks || actor->input.controls.guard) && run_is_past_free(world, actor);
}

static void carry_out(World *world, const Decision *decision)
{
    Actor *actor = decision->actor;
    if (actor->input.controls_changed) {
        actor->input.controls = actor->input.wanted;
        actor->input.controls_changed = false;
        actor_wake_body(world, actor);
        actor_wake_input(world, actor);
    }
    if (decision->cast.skill)
        cast_start(world, actor, &decision->cast, NULL);
    else if (decision->movement != NONE)
        roll_or_jump(world, actor, decision->movement);
    else if (actor->skills.run.skill && leaves_skill(world, actor))
        run_cancel(world, actor, actor->skills.run.skill->free);
}

static void grabs_break(World *world)
{
    world->now.grab_broken = false;
    FOR_ACTORS (world, victim) {
        if (!victim->body.grab.broken || victim->body.grab.holder == NONE)
            continue;
        Actor *holder = actor_at(world, victim->body.grab.holder);
        grab_end(world, victim, GRAB_BROKEN);
        run_stop(world, holder, SKILL_INTERRUPTED);
    }
}

static bool decides_first(const World *world, const Decision *a, const Decision *b)
{
    (void)world;
    return claims_first(a->actor, b->actor);
}

static void take_turns(World *world, int32_t count)
{
    if (world->pack->counts_casts) {
        SORT(Decision, world->decisions, count, decides_first, world)
    }
    deciding_open(world);
}

bool input_act(World *world)
{
    Decision *end = world->decisions;
    FOR_ACTORS (world, actor)
        if (actor->due.input <= world->tick && !actor_frozen(world, actor) &&
            !policy_repeat_cached(world, actor))
            end++->actor = actor;
    if (end == world->decisions)
        return false;
    if (world->pack->counts)
        take_turns(world, (int32_t)(end - world->decisions));
    for (Decision *decision = world->decisions; decision < end; decision++) {
        decide(world, decision);
        claim_cast(world, decision->actor, decision->cast.skill);
    }
    deciding_close(world);
    for (const Decision *decision = world->decisions; decision < end; decision++)
        carry_out(world, decision);
    for (const Decision *decision = world->decisions; decision < end; decision++)
        if (decision->cast.skill)
            run_set_off(world, decision->actor);
    if (world->now.grab_broken)
        grabs_break(world);
    return true;
}
