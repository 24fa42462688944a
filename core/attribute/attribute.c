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

/* How far a modifier takes its attribute from where it would be. */
static double strength(const World *world, const Actor *actor, const BuffInstance *instance,
                       int32_t index)
{
    const Modifier *modifier = &instance->buff->modifiers.items[index];
    const double neutral = modifier->kind == MODIFIER_SET
                               ? ACTOR_ARRAY(double, world, actor, bases)[modifier->attribute]
                               : modifier->kind == MODIFIER_MULTIPLY;
    return fabs(buff_modifier_value(instance, index) - neutral);
}

/* Of two that are as strong the lower counts, so that their order of arrival never matters. */
static bool counts(const World *world, const Actor *actor, const BuffInstance *instance,
                   int32_t modifier, const Buff *left_out)
{
    const Modifier *own = &instance->buff->modifiers.items[modifier];
    if (instance->buff->group == NONE)
        return true;
    FOR_BUFFS (world, actor, rival) {
        if (rival == instance || rival->buff->group != instance->buff->group ||
            rival->buff == left_out)
            continue;
        for (int32_t i = 0; i < rival->buff->modifiers.count; i++) {
            const Modifier *other = &rival->buff->modifiers.items[i];
            if (other->attribute != own->attribute || other->kind != own->kind)
                continue;
            const double lead =
                strength(world, actor, rival, i) - strength(world, actor, instance, modifier);
            const double below =
                buff_modifier_value(instance, modifier) - buff_modifier_value(rival, i);
            if (lead != 0    ? lead > 0
                : below != 0 ? below > 0
                             : rival->instance < instance->instance)
                return false;
        }
    }
    return true;
}

bool buff_modifier_counts(const World *world, const Actor *actor, const BuffInstance *instance,
                          int32_t modifier)
{
    return counts(world, actor, instance, modifier, NULL);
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

static double modified(World *world, const Actor *actor, int32_t attribute, const Buff *left_out)
{
    ModifierTotal total = {.add = ACTOR_ARRAY(double, world, actor, bases)[attribute],
                           .multiply = 1};
    FOR_BUFFS (world, actor, instance) {
        for (int32_t i = 0; i < instance->buff->modifiers.count; i++) {
            const Modifier *modifier = &instance->buff->modifiers.items[i];
            if (modifier->attribute == attribute && instance->buff != left_out &&
                counts(world, actor, instance, i, left_out))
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
    return amount_value(amount_of(number_clamp(value, -NUMBER_MAX, NUMBER_MAX)));
}

/* Works out anew the attributes whose bases are expressions. Says whether a built-in one changed.
 */
static bool follow(World *world, Actor *actor, const Buff *left_out)
{
    const AttributeBases bases = bases_of(world, actor);
    bool changed = false;
    for (int32_t i = 0, terms = 0; i < bases.count; i++) {
        if (expr_constant(&bases.items[i].value))
            continue;
        const int32_t attribute = bases.items[i].attribute;
        ACTOR_ARRAY(double, world, actor, bases)
        [attribute] = base_evaluate(world, actor, &bases.items[i].value, &terms);
        const double value = modified(world, actor, attribute, left_out);
        changed |= value != actor->attributes[attribute] && attribute < ATTRIBUTE_BUILT_IN_COUNT;
        actor->attributes[attribute] = value;
    }
    return changed;
}

void attributes_leave_out(World *world, Actor *actor, const Buff *buff, bool leaves_out)
{
    const Buff *left_out = leaves_out ? buff : NULL;
    for (int32_t i = 0; i < buff->modifiers.count; i++) {
        const int32_t attribute = buff->modifiers.items[i].attribute;
        actor->attributes[attribute] = modified(world, actor, attribute, left_out);
    }
    follow(world, actor, left_out);
}

static bool over_cap(const World *world, const Actor *actor)
{
    return actor->hp > amount_of(actor->attributes[ATTRIBUTE_HP]) ||
           resources_over_cap(world, actor);
}

static void cap(World *world, Actor *actor)
{
    const Amount most = amount_of(actor->attributes[ATTRIBUTE_HP]);
    if (actor->hp > most) {
        actor->hp = most > 0 ? most : 0;
        world->now.dying |= actor->hp == 0;
    }
    resources_cap(world, actor);
}

void attributes_hold_caps(World *world)
{
    world->now.caps_held = true;
}

void attributes_enforce_caps(World *world)
{
    world->now.caps_held = false;
    if (!world->now.over_cap)
        return;
    world->now.over_cap = false;
    FOR_ACTORS (world, actor)
        if (actor->alive && over_cap(world, actor))
            cap(world, actor);
}

void attribute_refresh(World *world, Actor *actor, int32_t attribute)
{
    const double value = modified(world, actor, attribute, NULL);
    if (value == actor->attributes[attribute])
        return;
    actor->attributes[attribute] = value;
    if (follow(world, actor, NULL) ||
        (attribute < ATTRIBUTE_BUILT_IN_COUNT &&
         (attribute != ATTRIBUTE_MOVE_SPEED || actor->input.steering)))
        actor_wake_body(world, actor);
    actor_changed(actor);
    resources_refresh(world, actor);
    if (!over_cap(world, actor))
        return;
    if (world->now.caps_held)
        world->now.over_cap = true;
    else
        cap(world, actor);
}

void attributes_reset(Scope *scope)
{
    Actor *actor = scope->self;
    actor->hp = 0;
    memset(ACTOR_ARRAY(Resource, scope->world, actor, resources), 0,
           (size_t)scope->world->pack->resources.count * sizeof(Resource));
    bases_reset(scope);
    actor->hp = amount_of(number_clamp(actor->attributes[ATTRIBUTE_HP], 0, NUMBER_MAX));
    scope->world->now.dying |= actor->hp == 0;
}
