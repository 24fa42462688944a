/* Where an actor's input comes from. An agent's command becomes the inputs that a person would give
 * for it, so an agent can do nothing that a person cannot. */
#include "core/input/controller.h"

#include "core/input/input.h"
#include "core/input/navigation.h"

void input_reset(Actor *actor, const Player *player)
{
    actor->input = (InputState){.named_target = NONE};
    actor->controller = (Controller){
        .kind = player_controller(player),
        .player = player,
        .policy_entry = NONE,
        .hands = IDLE_HANDS,
    };
    navigation_reset(&actor->controller.navigation);
}

static void expect_input(World *world)
{
    world->agenda.next = world->agenda.inputs = world->tick + 1;
}

bool world_input(World *world, const Input *input)
{
    return world_input_numbered(world, input, NONE);
}

bool world_input_numbered(World *world, const Input *input, int32_t number)
{
    assert(number == NONE || number >= world->match->inputs.count);
    assert(input->actor >= 0 && input->actor < world->actor_count);
    if (world->live_count == LIVE_INPUTS_MAX)
        return false;
    Input *waiting = &world->live[world->live_count++];
    *waiting = *input;
    waiting->listed = number;
    expect_input(world);
    return true;
}

static void release_controls(World *world, Actor *actor)
{
    InputState *input = &actor->input;
    input->given_stick = (Vec){0, 0, 0};
    actor_steer(world, actor, input->given_stick, input->stick_heading);
    input->controls_changed |= input->wanted.held || input->wanted.guard;
    input->wanted = (Controls){0};
    input->named_target = NONE;
    input->aiming = false;
    input->buffered_count = input->sample_count = 0;
}

static void drop_waiting_inputs(World *world, const Actor *actor)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < world->live_count; i++)
        if (world->live[i].actor != actor->index)
            world->live[kept++] = world->live[i];
    world->live_count = kept;
}

bool world_set_controller(World *world, int32_t index, ControllerKind kind, const Agent *agent)
{
    Actor *actor = actor_at(world, index);
    Controller *controller = &actor->controller;
    assert(kind == CONTROLLER_AGENT ? agent && agent->decide && agent->think_every > 0 : !agent);
    if ((kind == CONTROLLER_POLICY || kind == CONTROLLER_BOT) &&
        kind != player_controller(controller->player))
        return false;
    if (agent) {
        world->agents[index] = *agent;
        world->has_agents = true;
    }
    if (kind != controller->kind) {
        *controller = (Controller){
            .kind = kind, .player = controller->player, .policy_entry = NONE, .hands = IDLE_HANDS};
        navigation_reset(&controller->navigation);
        release_controls(world, actor);
        /* A person who takes over may already have given input. */
        if (kind != CONTROLLER_INPUT)
            drop_waiting_inputs(world, actor);
    }
    actor_wake_input(world, actor);
    expect_input(world);
    return true;
}

static bool same_vec(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void give(World *world, const Actor *actor, Input input)
{
    input.actor = actor->index;
    input.listed = NONE;
    input_take(world, &input);
}

static void ask_agent(World *world, Actor *actor, const Agent *agent)
{
    const InputState *input = &actor->input;
    const Command before = {
        .held = input->wanted.held,
        .stick = input->given_stick,
        .guard = input->wanted.guard,
        .target = input->named_target,
    };
    Command command = before;
    agent->decide(agent->context, world, actor->index, &command);

    if (command.target != before.target)
        give(world, actor, (Input){.kind = INPUT_TARGET, .target = command.target});
    if (command.aims)
        give(world, actor, (Input){.kind = INPUT_AIM, .vector = command.aim});
    if (!same_vec(command.stick, before.stick))
        give(world, actor, (Input){.kind = INPUT_STICK, .vector = command.stick});
    if (command.guard != before.guard)
        give(world, actor, (Input){.kind = INPUT_GUARD, .guard = command.guard});
    for (uint64_t changed = command.held ^ before.held; changed;) {
        const Button button = bits_take(&changed);
        const InputKind kind = command.held & bit(button) ? INPUT_PRESS : INPUT_RELEASE;
        give(world, actor, (Input){.kind = kind, .button = button});
    }
    if (command.cast)
        give(world, actor, (Input){.kind = INPUT_CAST, .skill = command.cast});
}

static void ask_agents(World *world)
{
    FOR_ACTORS (world, actor) {
        const Agent *agent = &world->agents[actor->index];
        if (actor->controller.kind != CONTROLLER_AGENT || !actor->alive || !agent->decide)
            continue;
        const Tick since = world->tick % agent->think_every;
        if (since == 0)
            ask_agent(world, actor, agent);
        world->agenda.inputs =
            tick_min(world->agenda.inputs, world->tick - since + agent->think_every);
    }
}

void inputs_receive(World *world)
{
    const bool coasts = world->flags & WORLD_COASTING;
    const Input *script = world->match->inputs.items;
    const int32_t count = coasts ? 0 : world->match->inputs.count;
    int32_t *next = &world->agenda.next_input;
    for (; *next < count && script[*next].tick <= world->tick; ++*next)
        input_take(world, &script[*next]);
    world->agenda.inputs = *next < count ? script[*next].tick : TICK_NEVER;
    for (int32_t i = 0; i < world->live_count; i++)
        input_take(world, &world->live[i]);
    world->live_count = 0;
    if (world->has_agents && !coasts)
        ask_agents(world);
}
