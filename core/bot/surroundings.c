/* What a bot sees of shots, areas and the arena. It notices a shot or an area once that has been
 * there for its reaction time, and follows it from then on. */
#include "core/bot/signals.h"

/* In metres. */
#define WALL_REACH 6.0
#define DROP_REACH 1.5

/* The things of one sort that matter most, from the first. */
typedef struct NoticedThings {
    const void *things[SEEN_THINGS];
    double distances[SEEN_THINGS];
} NoticedThings;

static void notice(NoticedThings *noticed, const void *thing, double distance)
{
    for (int32_t i = 0; thing && i < SEEN_THINGS; i++) {
        if (noticed->things[i] && noticed->distances[i] <= distance)
            continue;
        const void *displaced = noticed->things[i];
        const double its_distance = noticed->distances[i];
        noticed->things[i] = thing;
        noticed->distances[i] = distance;
        thing = displaced;
        distance = its_distance;
    }
}

static bool is_noticed_foe(const Observer *observer, int32_t owner, Tick since)
{
    return observer->world->tick - since >= observer->outlook->delay &&
           actors_opposed(observer->self, actor_at(observer->world, owner));
}

static void signal_origin(Observer *observer, const Origin *origin)
{
    if (origin->skill)
        signal_at(observer, SENSE_FROM, origin->skill->index, 1);
}

static void observe_shot(Observer *observer, const Projectile *shot)
{
    const Vec way = signal_place(observer, shot->pose.position);
    const Vec goes = vec_to_local(shot->direction, observer->outlook->ahead);
    const double along = -(way.x * goes.x + way.z * goes.z);
    const double contact = observer->self->character->radius + shot->radius;
    signal_origin(observer, &shot->origin);
    if (shot->speed > 0)
        signal_ticks(observer, SENSE_STRIKES_IN, (along - contact) / shot->speed);
    signal_one(observer, SENSE_PASSES_AHEAD, (way.z + goes.z * along) / contact);
    signal_one(observer, SENSE_PASSES_ASIDE, (way.x + goes.x * along) / contact);
}

void observe_shots(Observer *observer)
{
    const World *world = observer->world;
    NoticedThings noticed = {0};
    world_spend(world, world->projectile_count);
    for (const Projectile *shot = world->projectiles;
         shot < world->projectiles + world->projectile_count; shot++) {
        const Vec way = vec_sub(observer->self->body.pose.position, shot->pose.position);
        const bool comes = way.x * shot->direction.x + way.z * shot->direction.z > 0;
        if (comes && is_noticed_foe(observer, shot->owner, shot->spawned))
            notice(&noticed, shot, vec_level_length(way));
    }
    for (int32_t i = 0; i < SEEN_THINGS && noticed.things[i]; i++)
        if (observer_turn_to(observer, SUBJECT_SHOT + i))
            observe_shot(observer, noticed.things[i]);
}

static void observe_area(Observer *observer, int32_t subject, const Area *area)
{
    if (!area || !observer_turn_to(observer, subject))
        return;
    const double distance = vec_level_length(signal_place(observer, area->pose.position));
    const double depth = area->shape.reach + observer->self->character->radius - distance;
    signal_origin(observer, &area->origin);
    signal_one(observer, SENSE_DEPTH, depth > -1 ? (depth + 1) / 2 : 0);
    signal_ticks(observer, SENSE_STRIKES_IN, area->ends - observer->world->tick);
}

void observe_areas(Observer *observer)
{
    const World *world = observer->world;
    NoticedThings foes = {0}, own = {0};
    world_spend(world, world->area_count);
    for (const Area *area = world->areas; area < world->areas + world->area_count; area++) {
        const double gap =
            vec_level_length(vec_sub(area->pose.position, observer->self->body.pose.position)) -
            area->shape.reach;
        if (area->owner == observer->self->index)
            notice(&own, area, gap);
        else if (is_noticed_foe(observer, area->owner, area->started))
            notice(&foes, area, gap);
    }
    for (int32_t i = 0; i < SEEN_THINGS; i++)
        observe_area(observer, SUBJECT_AREA + i, foes.things[i]);
    observe_area(observer, SUBJECT_OWN_AREA, own.things[0]);
}

/* 1 against a wall, and 0 from WALL_REACH on. It changes fastest near the wall. */
static double wall_nearness(const World *world, const Actor *actor, Vec feet, Heading heading)
{
    const Vec from = {feet.x, feet.y + actor->character->height / 3, feet.z};
    double share;
    if (!terrain_stops_shot(world_terrain(world), from,
                            vec_add(from, vec_along(heading, WALL_REACH)), 0, &share))
        return 0;
    return (1 - share) * (1 - share);
}

static void observe_whereabouts(Observer *observer)
{
    const Match *match = observer->world->match;
    const Vec here = observer->self->body.pose.position, size = vec_sub(match->high, match->low);
    const Heading ahead = observer->outlook->ahead;
    const Vec centre = vec_to_local(vec_sub(vec_lerp(match->low, match->high, 0.5), here), ahead);
    signal_knots(observer, SENSE_X, RANGE_SHARES, (here.x - match->low.x) / size.x);
    signal_knots(observer, SENSE_Z, RANGE_SHARES, (here.z - match->low.z) / size.z);
    signal_one(observer, SENSE_AHEAD_X, ahead.x);
    signal_one(observer, SENSE_AHEAD_Z, ahead.z);
    signal_one(observer, SENSE_CENTRE_AHEAD, 4 * centre.z / (size.x + size.z));
    signal_one(observer, SENSE_CENTRE_ASIDE, 4 * centre.x / (size.x + size.z));
}

void observe_arena(Observer *observer)
{
    World *world = observer->world;
    const Actor *self = observer->self, *target = observer->outlook->actors[SUBJECT_TARGET];
    const int16_t *walls = observer->inputs[SENSE_WALL];
    const Vec here = self->body.pose.position;
    for (Bearing bearing = BEARING_TOWARD; walls && bearing < BEARING_COUNT; bearing++) {
        if (walls[bearing] == NONE)
            continue;
        const Heading heading = heading_turned(observer->outlook->ahead, bearing_turns[bearing]);
        signal_at(observer, SENSE_WALL, bearing, wall_nearness(world, self, here, heading));
        if (observer->inputs[SENSE_DROP]) {
            const Vec step = {heading.x * DROP_REACH, DROP_REACH, heading.z * DROP_REACH};
            const double ground =
                terrain_ground(world_terrain(world), vec_add(here, step), 0).height;
            signal_at(observer, SENSE_DROP, bearing, ground == -INFINITY);
        }
    }
    if (observer->inputs[SENSE_X])
        observe_whereabouts(observer);
    if (!target)
        return;
    Scope scope;
    outlook_scope(&scope, world, observer->outlook);
    signal_one(observer, SENSE_HIDDEN, !scope_sees(&scope, target));
    signal_one(
        observer, SENSE_CORNERED,
        wall_nearness(world, target, scope_position_of(&scope, target), observer->outlook->ahead));
}
