/* Attributes and resources. An attribute is always worked out anew from its base. */
#include "core/attribute/attribute.h"

#include <string.h>

typedef struct ModifierTotal {
    double add, percent, multiply, set;
    int32_t set_serial;
} ModifierTotal;

static double stacked(ModifierKind kind, double value, int32_t stacks)
{
    if (kind != MODIFIER_MULTIPLY)
        return kind == MODIFIER_SET ? value : value * stacks;
    double product = 1;
    for (; stacks; stacks >>= 1) {
        if (stacks & 1)
            product = number_clamp(product * value, -1e30, 1e30);
        value = number_clamp(value * value, -1e30, 1e30);
    }
    return product;
}

static void total_add(ModifierTotal *total, ModifierKind kind, double value, int32_t serial)
{
    if (kind == MODIFIER_ADD) {
        total->add += value;
    } else if (kind == MODIFIER_PERCENT) {
        total->percent += value;
    } else if (kind == MODIFIER_MULTIPLY) {
        total->multiply = number_clamp(total->multiply * value, -1e30, 1e30);
    } else if (serial >= total->set_serial) {
        total->set = value;
        total->set_serial = serial;
    }
}

double buff_modifier_value(const BuffInstance *instance, int32_t modifier)
{
    return stacked(instance->buff->modifiers.items[modifier].kind, instance->values[modifier],
                   instance->stacks);
}

static double strength(const BuffInstance *instance, int32_t modifier)
{
    const bool multiplies = instance->buff->modifiers.items[modifier].kind == MODIFIER_MULTIPLY;
    return fabs(buff_modifier_value(instance, modifier) - multiplies);
}

bool buff_modifier_counts(const World *world, const Actor *actor, const BuffInstance *instance,
                          int32_t modifier)
{
    const Modifier *own = &instance->buff->modifiers.items[modifier];
    if (instance->buff->group == NONE || own->kind == MODIFIER_SET)
        return true;
    FOR_BUFFS (world, actor, rival) {
        if (rival == instance || rival->buff->group != instance->buff->group)
            continue;
        for (int32_t i = 0; i < rival->buff->modifiers.count; i++) {
            const Modifier *other = &rival->buff->modifiers.items[i];
            const double lead = strength(rival, i) - strength(instance, modifier);
            if (other->attribute == own->attribute && other->kind == own->kind &&
                (lead > 0 || (lead == 0 && rival->instance < instance->instance)))
                return false;
        }
    }
    return true;
}

static void add_windows(const World *world, const Actor *actor, const SkillRun *run,
                        int32_t attribute, ModifierTotal *total)
{
    for (uint64_t open = RUN_OPEN(run, modifiers); open;) {
        const int32_t index = bits_take(&open);
        const Modifier *modifier = &run->skill->schedule->windows[index]->modifier;
        const Window *window = &run_windows(world, actor, run)[index];
        if (modifier->attribute == attribute)
            total_add(total, modifier->kind, window->modifier.value, window->modifier.serial);
    }
}

void attribute_refresh(World *world, Actor *actor, int32_t attribute)
{
    ModifierTotal total = {.add = ACTOR_ARRAY(double, world, actor, bases)[attribute],
                           .multiply = 1};
    FOR_BUFFS (world, actor, instance) {
        for (int32_t i = 0; i < instance->buff->modifiers.count; i++) {
            const Modifier *modifier = &instance->buff->modifiers.items[i];
            if (modifier->attribute == attribute && buff_modifier_counts(world, actor, instance, i))
                total_add(&total, modifier->kind, buff_modifier_value(instance, i),
                          instance->applied);
        }
    }
    add_windows(world, actor, &actor->skills.finishing, attribute, &total);
    add_windows(world, actor, &actor->skills.run, attribute, &total);

    const double value =
        total.set_serial ? total.set : total.add * (1 + total.percent / 100) * total.multiply;
    if (fabs(value) > NUMBER_MAX)
        world_warn(world, WARN_OVERFLOW);
    const Amount amount = amount_of(number_clamp(value, -NUMBER_MAX, NUMBER_MAX));
    const bool changed = actor->attributes[attribute] != amount_value(amount);
    actor->attributes[attribute] = amount_value(amount);
    if (attribute == ATTRIBUTE_HP && actor->hp > amount) {
        actor->hp = amount > 0 ? amount : 0;
        world->now.dying |= actor->hp == 0;
    }
    if (changed && attribute < ATTRIBUTE_BUILT_IN_COUNT &&
        (attribute != ATTRIBUTE_MOVE_SPEED || actor->input.steering))
        actor_wake_body(world, actor);
    actor_changed(actor);
    resources_refresh(world, actor);
}

void attributes_reset(Scope *scope, AttributeBases given)
{
    Actor *actor = scope->self;
    const Pack *pack = scope->world->pack;
    actor->hp = 0;
    memset(ACTOR_ARRAY(Resource, scope->world, actor, resources), 0,
           (size_t)pack->resources.count * sizeof(Resource));
    for (int32_t i = 0; i < pack->attributes.count; i++)
        actor->attributes[i] = i < ATTRIBUTE_BUILT_IN_COUNT ? built_in_attributes[i].value : 0;
    for (int32_t i = 0; i < given.count; i++)
        actor->attributes[given.items[i].attribute] =
            amount_value(amount_of(scope_number(scope, &given.items[i].value)));
    memcpy(ACTOR_ARRAY(double, scope->world, actor, bases), actor->attributes,
           (size_t)pack->attributes.count * sizeof(double));
    actor->hp = amount_of(number_clamp(actor->attributes[ATTRIBUTE_HP], 0, NUMBER_MAX));
    scope->world->now.dying |= actor->hp == 0;
}
