/* Changes to resources. Regeneration needs no timer, since it is worked out on reading. */
#include "core/attribute/attribute.h"

void resource_add(World *world, Actor *actor, int32_t index, Amount amount)
{
    actor_changed(actor);
    Resource *resource = &ACTOR_ARRAY(Resource, world, actor, resources)[index];
    resource->level = resource_level(world, resource) + amount * world->pack->tick_rate;
    resource->since = world->tick;
    resource->level = resource_level(world, resource);
}

void resources_refresh(World *world, Actor *actor)
{
    for (int32_t i = 0; i < actor->character->resources.count; i++) {
        const ResourceDef *def = &actor->character->resources.items[i];
        Resource *resource = &ACTOR_ARRAY(Resource, world, actor, resources)[def->resource];
        Scope scope;
        scope_init(&scope, world, actor, NULL);
        /* A level from this same tick may stand above a maximum that is about to come back. */
        if (resource->since != world->tick)
            resource_add(world, actor, def->resource, 0);
        resource->max = amount_of(scope_size(&scope, &def->max)) * world->pack->tick_rate;
        resource->regen = amount_of(scope_number(&scope, &def->regen));
    }
}

bool resources_over_cap(const World *world, const Actor *actor)
{
    const Resource *resources = ACTOR_ARRAY(Resource, world, actor, resources);
    for (int32_t i = 0; i < world->pack->resources.count; i++)
        if (resources[i].level > resources[i].max)
            return true;
    return false;
}

void resources_cap(World *world, Actor *actor)
{
    for (int32_t i = 0; i < actor->character->resources.count; i++)
        resource_add(world, actor, actor->character->resources.items[i].resource, 0);
}

void resources_reset(Scope *scope)
{
    Actor *actor = scope->self;
    resources_refresh(scope->world, actor);
    for (int32_t i = 0; i < actor->character->resources.count; i++) {
        const ResourceDef *def = &actor->character->resources.items[i];
        const double start =
            expr_given(&def->start) ? scope_number(scope, &def->start) : NUMBER_MAX;
        resource_add(scope->world, actor, def->resource, amount_of(start));
    }
}
