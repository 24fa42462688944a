#include "api/embed/embed.h"

#define INPUT_NUMBER_MAX 1e6

static bool is_listed(const SparWorld *world, int32_t actor)
{
    return actor >= 0 && actor < world->pack->core->match->actors.count;
}

/* It fails for what is not a number, too. */
static bool is_tame(double value)
{
    return fabs(value) <= INPUT_NUMBER_MAX;
}

static SparStatus give(SparWorld *world, int32_t actor, Input input)
{
    input.actor = actor;
    if (!is_listed(world, actor))
        return SPAR_UNKNOWN_ACTOR;
    if (!is_tame(input.vector.x) || !is_tame(input.vector.y) || !is_tame(input.vector.z) ||
        !is_tame(input.camera))
        return SPAR_BAD_NUMBER;
    if (world_over(world->core)) /* No tick would take it. */
        return SPAR_OK;
    return world_input(world->core, &input) ? SPAR_OK : SPAR_TOO_MANY_INPUTS;
}

SparStatus spar_input_cast(SparWorld *world, int32_t actor, const char *skill)
{
    const Skill *known = pack_find_skill(world->pack->core, skill);
    if (!known)
        return SPAR_UNKNOWN_SKILL;
    return give(world, actor, (Input){.kind = INPUT_CAST, .skill = known});
}

static SparStatus give_button(SparWorld *world, int32_t actor, InputKind kind, const char *name)
{
    const Button button = embed_find_name(world->pack->core->buttons, name);
    if (button == NONE)
        return SPAR_UNKNOWN_BUTTON;
    return give(world, actor, (Input){.kind = kind, .button = button});
}

SparStatus spar_input_press(SparWorld *world, int32_t actor, const char *button)
{
    return give_button(world, actor, INPUT_PRESS, button);
}

SparStatus spar_input_release(SparWorld *world, int32_t actor, const char *button)
{
    return give_button(world, actor, INPUT_RELEASE, button);
}

SparStatus spar_input_stick(SparWorld *world, int32_t actor, double x, double z)
{
    return give(world, actor, (Input){.kind = INPUT_STICK, .vector = {x, 0, z}});
}

SparStatus spar_input_camera(SparWorld *world, int32_t actor, double yaw)
{
    return give(world, actor, (Input){.kind = INPUT_CAMERA, .camera = yaw});
}

SparStatus spar_input_aim(SparWorld *world, int32_t actor, double x, double y, double z)
{
    return give(world, actor, (Input){.kind = INPUT_AIM, .vector = {x, y, z}});
}

SparStatus spar_input_guard(SparWorld *world, int32_t actor, bool guarding)
{
    return give(world, actor, (Input){.kind = INPUT_GUARD, .guard = guarding});
}

SparStatus spar_input_target(SparWorld *world, int32_t actor, int32_t target)
{
    if (target != SPAR_NO_ACTOR && !is_listed(world, target))
        return SPAR_UNKNOWN_ACTOR;
    return give(world, actor, (Input){.kind = INPUT_TARGET, .target = target});
}

SparStatus spar_world_set_controller(SparWorld *world, int32_t actor, SparController controller)
{
    if (!is_listed(world, actor))
        return SPAR_UNKNOWN_ACTOR;
    const Player *player = &world_match(world->core)->actors.items[actor].player;
    const ControllerKind kind =
        controller == SPAR_CONTROLLER_POLICY ? player_controller(player) : CONTROLLER_INPUT;
    const bool known = controller == SPAR_CONTROLLER_INPUT || kind != CONTROLLER_INPUT;
    return known && world_set_controller(world->core, actor, kind, NULL) ? SPAR_OK
                                                                         : SPAR_CONTROLLER_REFUSED;
}
