/* Step 3. Every actor decides before any decision is carried out, so that ids favour nobody. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/policy/policy.h"
#include "core/skill/skills.h"

bool world_input(World *world, const Input *input)
{
    if (world->live_count == LIVE_INPUTS_MAX)
        return false;
    world->live[world->live_count] = *input;
    world->live[world->live_count++].listed = NONE;
    world->due = world->script_due = world->tick + 1;
    return true;
}

Tick input_due(const World *world, const Actor *actor)
{
    if (actor->request_count || actor->controls_changed ||
        (actor->run.follow_up && !actor->run.skill))
        return actor_next_tick(world, actor);
    return policy_due(world, actor);
}

static void add_request(World *world, Actor *actor, const Input *input, int32_t press)
{
    if (actor->request_count == REQUESTS_MAX) {
        world_warn(world, WARN_REQUESTS);
        return;
    }
    const Tick first_try = actor_time(world, actor) + actor_frozen(world, actor);
    actor->requests[actor->request_count++] = (Request){
        .skill = input->kind == INPUT_CAST ? input->skill : NULL,
        .press = press,
        .listed = input->listed,
        .expires = first_try + world->pack->rules.input_buffer,
    };
}

static void receive(World *world, const Input *input)
{
    Actor *actor = actor_at(world, input->actor);
    const double push = vec_level_length(input->vector);
    actor_wake(world, actor);
    switch (input->kind) {
    case INPUT_CAST:
        add_request(world, actor, input, NONE);
        return;
    case INPUT_PRESS:
        actor->wanted.held |= bit(input->button);
        add_request(world, actor, input, press_record(world, actor, input->button));
        break;
    case INPUT_RELEASE:
        actor->wanted.held &= ~bit(input->button);
        break;
    case INPUT_STICK:
        actor->input_stick =
            vec_scale((Vec){input->vector.x, 0, input->vector.z}, push > 1 ? 1 / push : 1);
        if (!actor->policy_steers)
            actor_steer(world, actor, actor->input_stick,
                        heading_of(actor->input_stick, actor->body.pose.facing));
        break;
    case INPUT_CAMERA:
        actor->camera = heading_from_yaw(input->camera);
        actor->has_camera = true;
        return;
    case INPUT_AIM:
        actor->aim = input->vector;
        actor->aiming = true;
        return;
    case INPUT_GUARD:
        actor->wanted.guard = input->guard;
        actor->policy_guards = false;
        break;
    case INPUT_TARGET:
        actor->named_target = input->target;
        return;
    }
    actor->controls_changed = true;
    if (world->plan->motion_inputs)
        lean_record(world, actor);
}

static bool decided(const Decision *decision)
{
    return decision->cast.skill || decision->movement != NONE;
}

static Attempt try_request(Scope *scope, const Request *request, bool sequences_only,
                           Decision *decision)
{
    Attempt attempt = {0};
    if (decided(decision)) {
        const Skill *skill =
            request->skill ? request->skill : press_match(scope->self, request->press);
        attempt = (Attempt){false, skill, REFUSAL_BUSY};
    } else if (!request->skill) {
        attempt = press_try(scope, request->press, sequences_only, decision);
    } else if (!sequences_only) {
        const CastRefusal refusal = cast_try(scope, request->skill, false, &decision->cast);
        attempt = (Attempt){!refusal, request->skill, refusal};
    }
    if (attempt.used) {
        decision->cast.cause = request->listed == NONE ? CAST_BY_LIVE : CAST_BY_INPUT;
        decision->cast.listed = request->listed;
    }
    return attempt;
}

/* Sequences go first, so that presses made on one tick are not used up one by one. */
static void try_requests(Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    for (int i = actor->request_count - 1; i >= 0 && actor->request_count > 1; i--)
        if (press_unused(actor, actor->requests[i].press))
            try_request(scope, &actor->requests[i], true, decision);

    int kept = 0;
    for (int i = 0; i < actor->request_count; i++) {
        const Request *request = &actor->requests[i];
        if (!request->skill && !press_unused(actor, request->press))
            continue;
        const Attempt attempt = try_request(scope, request, false, decision);
        if (attempt.used)
            continue;
        if (actor_time(scope->world, actor) < request->expires)
            actor->requests[kept++] = *request;
        else if (attempt.refused)
            cast_refuse(scope->world, actor, attempt.refused, attempt.refusal);
    }
    actor->request_count = (uint8_t)kept;
}

static bool past_free(const World *world, const Actor *actor)
{
    const Skill *skill = actor->run.skill;
    return skill && skill->free && run_frame(world, actor) >= skill->free;
}

static void try_follow_up(Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    const Skill *skill = actor->run.follow_up;
    if (decided(decision) || (actor->run.skill && !past_free(scope->world, actor)))
        return;
    actor->run.follow_up = NULL;
    const CastRefusal refusal = cast_try(scope, skill, true, &decision->cast);
    if (refusal)
        cast_refuse(scope->world, actor, skill, refusal);
    else
        decision->cast.cause = CAST_BY_COMBO;
}

static void decide(World *world, Actor *actor, Decision *decision)
{
    const bool thinks = policy_thinks(world, actor);
    decision->actor = actor;
    decision->cast.skill = NULL;
    decision->movement = NONE;
    if (!thinks && !actor->request_count && !actor->run.follow_up)
        return;
    Scope scope;
    scope_init(&scope, world, actor, actor_target(world, actor));
    if (actor->run.follow_up)
        try_follow_up(&scope, decision);
    if (actor->request_count)
        try_requests(&scope, decision);
    if (thinks)
        policy_think(&scope, decision);
    if (actor->run.follow_up)
        try_follow_up(&scope, decision);
}

static void carry_out(World *world, const Decision *decision)
{
    Actor *actor = decision->actor;
    if (actor->controls_changed) {
        actor->controls = actor->wanted;
        actor->controls_changed = false;
        actor_stir(world, actor);
        actor_wake(world, actor);
    }
    if (decision->cast.skill)
        cast_start(world, actor, &decision->cast, NULL);
    else if (decision->movement != NONE)
        locomotion_begin(world, actor, decision->movement);
    else if (actor->steering && past_free(world, actor) && actor->run.skill->layer == LAYER_FULL &&
             !(actor->control & CONTROL_ROOT))
        run_stop(world, actor, SKILL_CANCELLED);
}

void input_receive(World *world)
{
    const Input *script = world->match->inputs.items;
    const int32_t count = world->flags & WORLD_COASTING ? 0 : world->match->inputs.count;
    for (; world->next_input < count && script[world->next_input].tick <= world->tick;
         world->next_input++)
        receive(world, &script[world->next_input]);
    world->script_due = world->next_input < count ? script[world->next_input].tick : TICK_NEVER;
    for (int32_t i = 0; i < world->live_count; i++)
        receive(world, &world->live[i]);
    world->live_count = 0;
}

void input_act(World *world)
{
    Decision *end = world->decisions;
    FOR_ACTORS (world, actor)
        if (actor->due.input <= world->tick && !actor_frozen(world, actor) &&
            !policy_goes_on(world, actor))
            decide(world, actor, end++);
    if (end == world->decisions)
        return;
    for (const Decision *decision = world->decisions; decision < end; decision++)
        carry_out(world, decision);
    if (world->now.grab_broken)
        grabs_break(world);
    impacts_settle(world);
}
