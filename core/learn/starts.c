#include "core/learn/starts.h"

#include "core/pack/repertoire.h"

enum { STROLL_LEGS = 3 };

#define LEAST_STROLL 3.0 /* In metres. */
#define LEAST_HP_SHARE 0.2

static bool walks(const Player *player)
{
    for (int32_t i = 0; player->policy && i < player->policy->entries.count; i++)
        if (player->policy->entries.items[i].action == POLICY_MOVE)
            return true;
    return player->fit;
}

static const ActorDef *first_enemy(const Match *match, const ActorDef *actor)
{
    for (const ActorDef *other = match->actors.items;
         other < match->actors.items + match->actors.count; other++)
        if (other->team != actor->team && !other->character->object)
            return other;
    return actor;
}

static double base_number(const ActorDef *actor, int32_t attribute)
{
    for (int32_t i = 0; i < actor->attributes.count; i++)
        if (actor->attributes.items[i].attribute == attribute)
            return actor->attributes.items[i].value.value;
    return built_in_attributes[attribute].value;
}

/* A place that a walk from the start reaches is inside the arena's walls, whatever their shape. One
 * who jumps takes ledges as steps. */
static Vec stroll(const Roster *roster, const ActorDef *actor, bool is_bot, Dice *dice)
{
    const Match *model = roster->model;
    const Terrain *terrain = &model->terrain;
    const unsigned controls = repertoire_controls(model, actor);
    const double step = base_number(actor, ATTRIBUTE_STEP_HEIGHT);
    const Hull hull = {actor->character->radius, actor->character->height,
                       is_bot && controls & 1U << BOT_JUMPS
                           ? fmax(step, base_number(actor, ATTRIBUTE_JUMP_HEIGHT))
                           : step,
                       base_number(actor, ATTRIBUTE_MAX_SLOPE)};
    const Heading line = heading_between(actor->position, first_enemy(model, actor)->position,
                                         heading_from_yaw(actor->yaw));
    const double reach =
        fmax(LEAST_STROLL, vec_level_length(vec_sub(roster->match.high, roster->match.low)) / 4);
    Vec place = actor->position;
    for (int leg = 0; leg < STROLL_LEGS; leg++) {
        const Heading heading =
            controls & 1U << BOT_STRAFES ? heading_from_yaw(360 * dice_share(dice)) : line;
        const Vec way = vec_along(heading, reach * (2 * dice_share(dice) - 1));
        const Vec end = terrain_trace(terrain, &hull, place, way, true).position;
        const Vec feet = {end.x, terrain_ground(terrain, end, hull.radius).height, end.z};
        if (feet.y > -INFINITY && terrain_fits(terrain, feet, hull.radius, hull.height))
            place = feet;
    }
    return place;
}

static void place_actors(Roster *roster, bool varies, Dice *dice)
{
    Match *match = &roster->match;
    for (int32_t i = 0; i < match->actors.count; i++) {
        const ActorDef *own = &roster->model->actors.items[i];
        ActorDef *actor = &match->actors.items[i];
        actor->position = varies && walks(&actor->player)
                              ? stroll(roster, own, actor->player.fit, dice)
                              : own->position;
        actor->yaw = own->yaw;
    }
    for (ActorDef *actor = match->actors.items;
         varies && actor < match->actors.items + match->actors.count; actor++)
        if (walks(&actor->player))
            actor->yaw =
                heading_yaw(heading_between(actor->position, first_enemy(match, actor)->position,
                                            heading_from_yaw(actor->yaw)));
}

static void drain(World *world, Actor *actor, Dice *dice)
{
    const double share = LEAST_HP_SHARE + (1 - LEAST_HP_SHARE) * dice_share(dice);
    actor->hp -= (Amount)((double)actor->hp * (1 - share));
    for (int32_t i = 0; i < actor->character->resources.count; i++) {
        Resource *resource = &ACTOR_ARRAY(Resource, world, actor,
                                          resources)[actor->character->resources.items[i].resource];
        resource->level = (int64_t)((double)resource->max * fmin(1, 1.25 * dice_share(dice)));
    }
}

void start_fight_anew(World *world, Roster *roster, bool varies, Dice *dice)
{
    assert(world->match == &roster->match);
    place_actors(roster, varies, dice);
    world_reset(world, dice_word(dice));
    FOR_ACTORS (world, actor)
        if (varies && actor->fighter)
            drain(world, actor, dice);
}
