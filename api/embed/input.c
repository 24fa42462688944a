#include "api/embed/embed.h"

#include <string.h>

#define INPUT_NUMBER_MAX 1e6

static bool is_listed(const SparWorld *world, int32_t actor)
{
    return actor >= 0 && actor < world->pack->actors.count;
}

/* It fails for what is not a number, too. */
static bool is_tame(double value)
{
    return fabs(value) <= INPUT_NUMBER_MAX;
}

static bool give(SparWorld *world, int32_t actor, Input input)
{
    input.actor = actor;
    return is_listed(world, actor) && is_tame(input.vector.x) && is_tame(input.vector.y) &&
           is_tame(input.vector.z) && is_tame(input.camera) && world_input(world->core, &input);
}

bool spar_cast(SparWorld *world, int32_t actor, const char *skill)
{
    for (int32_t i = 0; skill && i < world->pack->skills.count; i++) {
        const Skill *known = world->pack->skills.items[i];
        if (strcmp(known->id, skill) == 0)
            return give(world, actor, (Input){.kind = INPUT_CAST, .skill = known});
    }
    return false;
}

static bool give_button(SparWorld *world, int32_t actor, InputKind kind, const char *name)
{
    const Button button = embed_find_name(world->pack->buttons, name);
    return button != NONE && give(world, actor, (Input){.kind = kind, .button = button});
}

bool spar_press(SparWorld *world, int32_t actor, const char *button)
{
    return give_button(world, actor, INPUT_PRESS, button);
}

bool spar_release(SparWorld *world, int32_t actor, const char *button)
{
    return give_button(world, actor, INPUT_RELEASE, button);
}

bool spar_stick(SparWorld *world, int32_t actor, double x, double z)
{
    return give(world, actor, (Input){.kind = INPUT_STICK, .vector = {x, 0, z}});
}

bool spar_camera(SparWorld *world, int32_t actor, double yaw)
{
    return give(world, actor, (Input){.kind = INPUT_CAMERA, .camera = yaw});
}

bool spar_aim(SparWorld *world, int32_t actor, double x, double y, double z)
{
    return give(world, actor, (Input){.kind = INPUT_AIM, .vector = {x, y, z}});
}

bool spar_guard(SparWorld *world, int32_t actor, bool guarding)
{
    return give(world, actor, (Input){.kind = INPUT_GUARD, .guard = guarding});
}

bool spar_target(SparWorld *world, int32_t actor, int32_t target)
{
    return (target == SPAR_NO_ACTOR || is_listed(world, target)) &&
           give(world, actor, (Input){.kind = INPUT_TARGET, .target = target});
}
