/* Puts an actor, its errand and its fight in the path finder's terms. */
#include "core/geometry/solid_index.h"
#include "core/input/navigation.h"

/* A slower swim or climb than this makes no difference to the choice of a way. */
#define SLOWEST 1000.0

enum { ROOM_ROUNDS = 4 };

static void spend(void *world, int32_t effort)
{
    world_spend(world, effort);
}

static double slowness(const Actor *actor, int32_t attribute)
{
    const double speed = actor->attributes[attribute];
    return run_speed(actor) < speed * SLOWEST ? run_speed(actor) / speed : SLOWEST;
}

static Mobility mobility_of(const Actor *actor)
{
    const double *attributes = actor->attributes;
    const bool vaults = attributes[ATTRIBUTE_VAULT_SPEED] > 0;
    const double vault_height = attributes[ATTRIBUTE_VAULT_HEIGHT];
    return (Mobility){
        .hull = body_hull(actor, &actor->body),
        .vault_height = vaults && vault_height > 0 ? vault_height : 0,
        .draught = draught_of(actor->character, attributes[ATTRIBUTE_SWIM_SPEED]),
        .vaults = vaults,
        .climbs = attributes[ATTRIBUTE_CLIMB_SPEED] > 0,
    };
}

static void add_post(World *world, const Actor *actor, const Errand *errand, const Actor *other,
                     PathQuery *query)
{
    if (body_is_barrier(actor, other) &&
        (other->index != errand->target || errand->kind == ERRAND_POINT))
        world->posts[query->post_count++] =
            (Post){other->body.pose.position, other->character->radius,
                   body_height(other, &other->body), other->body.pose.facing};
}

static void add_posts(World *world, const Actor *actor, const Errand *errand, PathQuery *query)
{
    const Match *match = world->match;
    world_spend(world, match->post_actors.count);
    for (int32_t i = 0; i < match->post_actors.count; i++)
        add_post(world, actor, errand, actor_at(world, match->post_actors.items[i]), query);
    query->mapped_posts = query->post_count;
    const Actor *barrier = actor_or_null(world, actor->controller.navigation.barrier);
    if (barrier)
        add_post(world, actor, errand, barrier, query);
}

/* A straight leg to a smaller body at a wall would meet that wall far from it. So the goal becomes
 * the place beside that body in which the walker has room. */
static void make_room_at_goal(const Terrain *terrain, PathQuery *query)
{
    const Hull *hull = &query->traveller.mobility.hull;
    const double room = hull->radius + 2 * WALL_GAP, step = hull->step_height + WALL_GAP / 7;
    Vec knees = vec_add(query->goal, (Vec){0, step, 0});
    for (int round = 0; round < ROOM_ROUNDS; round++) {
        /* The deepest push in each direction, so that the order of the solids is of no account. */
        Vec low = {0, 0, 0}, high = {0, 0, 0};
        FOR_SOLIDS_NEAR (terrain, knees, knees, hull->radius, solid) {
            const Vec offset = solid_offset(solid, knees);
            const double gap = vec_level_length(offset);
            if (gap <= SAME_SPOT ||
                !solid_overlaps(solid, knees, hull->radius, hull->height - step))
                continue;
            const Vec push = vec_scale(offset, room / gap - 1);
            low = (Vec){fmin(low.x, push.x), 0, fmin(low.z, push.z)};
            high = (Vec){fmax(high.x, push.x), 0, fmax(high.z, push.z)};
        }
        if (vec_distance_squared(low, high) == 0) {
            const Vec goal = {knees.x, query->goal.y, knees.z};
            const double moved = vec_length(vec_sub(goal, query->goal));
            if (moved < query->reach) {
                query->goal = goal;
                query->reach -= moved;
            }
            return;
        }
        knees = vec_add(knees, vec_add(low, high));
    }
}

/* A target in the air is sought where it will land. A point inside a solid is sought on top. */
static void set_goal(World *world, const Errand *errand, PathQuery *query)
{
    const Terrain *terrain = world_terrain(world);
    const bool point = errand->kind == ERRAND_POINT;
    const double radius = point ? 0 : actor_at(world, errand->target)->character->radius;
    query->reach = query->traveller.mobility.hull.radius + radius + 2 * WALL_GAP;
    query->goal = errand->place;
    if (point && !terrain_fits(terrain, query->goal, 0, WALL_GAP))
        query->goal = terrain_lift(terrain, query->goal, 0, WALL_GAP);
    if (!terrain->ground || query->goal.y != 0) {
        const Mobility floats = {.hull = {.radius = radius}, .draught = WALL_GAP};
        const double rest = leg_settle(terrain, &floats, query->goal).y;
        if (rest > -INFINITY && rest < query->goal.y)
            query->goal.y = rest;
    }
    if (errand->kind == ERRAND_CHASE && radius < query->traveller.mobility.hull.radius)
        make_room_at_goal(terrain, query);
}

bool navigation_prefers_left(const World *world, const Actor *actor, int32_t target)
{
    const Actor *other = target == NONE ? actor : actor_at(world, target);
    const bool leads = other == actor || actor_wins_tie(actor, other);
    return hash_scramble(leads ? actor->key : other->key) % 2 == leads;
}

bool navigation_query(World *world, const Actor *actor, const Errand *errand, PathQuery *query)
{
    const PathAtlas *atlas = world->match->paths;
    const PathMap *map = atlas ? path_atlas_map(atlas, actor->character->radius) : NULL;
    if (!map)
        return false;
    const double swim = slowness(actor, ATTRIBUTE_SWIM_SPEED);
    const bool climbs = actor->attributes[ATTRIBUTE_CLIMB_SPEED] > 0;
    *query = (PathQuery){
        .traveller = {atlas, map, mobility_of(actor), spend, world},
        .from = actor->body.pose.position,
        .swim_cost = swim > 1 ? swim - 1 : 0,
        .climb_cost = slowness(actor, climbs ? ATTRIBUTE_CLIMB_SPEED : ATTRIBUTE_VAULT_SPEED),
        .posts = world->posts,
        .stumbles = &actor->controller.navigation.stumbles,
        .leftward = navigation_prefers_left(world, actor,
                                            errand->kind == ERRAND_POINT ? NONE : errand->target),
        .facing = actor->body.pose.facing,
    };
    if (!actor->body.grounded || atlas->terrain.water_count)
        query->from = leg_settle(world_terrain(world), &query->traveller.mobility, query->from);
    query->ceiling = traveller_ceiling(&query->traveller, query->from.y);
    set_goal(world, errand, query);
    add_posts(world, actor, errand, query);
    return query->from.y > -INFINITY;
}

bool navigation_has_room(World *world, const Actor *actor, Heading heading, double distance)
{
    const PathAtlas *atlas = world->match->paths;
    if (!atlas || world->match->flat || actor->body.state == STATE_FLY)
        return true;
    const Body *body = &actor->body;
    if (body->pose.position.y == 0 &&
        open_floor_room(&body->open_floor, body->pose.position) >= distance)
        return true;
    const Traveller traveller = {atlas, NULL, mobility_of(actor), spend, world};
    const Vec from =
        leg_settle(world_terrain(world), &traveller.mobility, actor->body.pose.position);
    if (from.y == -INFINITY)
        return true;
    const Leg leg = traveller_walk(&traveller, from, vec_add(from, vec_along(heading, distance)));
    return leg.arrived && leg.climbed == 0 &&
           from.y - leg.end.y < traveller.mobility.hull.step_height + distance + WALL_GAP / 7;
}

double navigation_stride(const World *world, const Actor *actor)
{
    double speed = run_speed(actor);
    if (actor->body.state != STATE_RUN)
        speed = actor->body.state == STATE_SWIM ? actor->attributes[ATTRIBUTE_SWIM_SPEED]
                                                : locomotion_speed(actor);
    return speed * world->traits->tick_seconds;
}
