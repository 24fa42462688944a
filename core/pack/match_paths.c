/* Which of a match's actors need a map of its arena, and what stands on that map. */
#include "core/pack/traits.h"

static bool finds_paths(const Player *player, const Character *character)
{
    for (int32_t i = 0; player->policy && i < player->policy->entries.count; i++)
        if (entry_finds_path(&player->policy->entries.items[i], character->facing == FACING_TARGET))
            return true;
    return player->fit && character->facing != FACING_TARGET;
}

static bool is_post(const Match *match, const ActorDef *actor)
{
    const ObjectDef *object = actor->character->object;
    return match->pack->rules.body_collision && object && object->solid && !object->pushable &&
           !object->carryable;
}

/* An object that is placed in the air or in a solid does not stay there. */
static Post post_of(const Terrain *terrain, const ActorDef *actor)
{
    Post post = {actor->position, actor->character->radius, actor->character->height,
                 heading_from_yaw(actor->yaw)};
    const double ground = terrain_ground(terrain, post.position, post.radius).height;
    if (ground > -INFINITY) {
        post.height += post.position.y - ground;
        post.position.y = ground;
    }
    return post;
}

bool match_find_paths(Match *match, Region *region)
{
    const Pack *pack = match->pack;
    const ActorDef *const actors = match->actors.items, *const end = actors + match->actors.count;
    int32_t post_count = 0, radius_count = 0;
    match->paths = NULL;
    match->post_actors.count = 0;
    for (const ActorDef *actor = actors; actor < end; actor++)
        post_count += is_post(match, actor);
    if (match->flat && !post_count)
        return true;

    double *radii =
        REGION_NEW(region, double, (size_t)match->actors.count + (size_t)pack->characters.count);
    Post *posts = REGION_NEW(region, Post, (size_t)post_count);
    match->post_actors.items = REGION_NEW(region, int32_t, (size_t)post_count);
    if (!radii || !posts || !match->post_actors.items)
        return false;
    for (int32_t i = 0; pack->traits->summons && i < pack->characters.count; i++)
        if (finds_paths(&pack->characters.items[i]->player, pack->characters.items[i]))
            radii[radius_count++] = pack->characters.items[i]->radius;
    for (const ActorDef *actor = actors; actor < end; actor++)
        if (finds_paths(&actor->player, actor->character))
            radii[radius_count++] = actor->character->radius;
    if (!radius_count)
        return true;
    for (const ActorDef *actor = actors; actor < end; actor++) {
        if (!is_post(match, actor))
            continue;
        posts[match->post_actors.count] = post_of(&match->terrain, actor);
        match->post_actors.items[match->post_actors.count++] = (int32_t)(actor - actors);
    }
    match->paths =
        path_atlas_build(&match->terrain, posts, post_count, radii, radius_count, region);
    return match->paths;
}
