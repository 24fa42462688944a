/* A walker looks out for other bodies only once one has obstructed it. It then turns to one side
 * until its way is clear, and keeps to that side. */
#include "core/input/navigation.h"
#include "core/motion/bodies.h"

/* In metres: how far ahead it looks, how near it lets a body come, and how near it means to pass.
 */
#define LOOK 0.613
#define GRAZE 0.0213
#define BERTH 0.0513

/* In seconds. It keeps to a side for a while after its way is clear. If it finds no way round for
 * so long, it shoves for a while. */
#define MEMORY 0.5
enum { PATIENCE = 3, SHOVE = 1 };

/* A body that is so many times as heavy is not worth shoving. */
#define TOO_HEAVY 4.0

/* A turn is measured by 1 - cos, which is 2 for turning back. */
#define WIDEST_TURN 1.7
#define TIE 1e-6

enum { TURNS_MAX = 8 };

typedef struct Jam {
    World *world;
    const Actor *actor;
    Heading wanted;
    Actor **first, **end; /* The bodies that may be in the way. */
} Jam;

typedef struct Swerve {
    Heading heading;
    double turn; /* INFINITY where this side has no way. */
} Swerve;

bool body_is_barrier(const Actor *actor, const Actor *other)
{
    return actor_is_solid(other) && actor->attributes[ATTRIBUTE_THROUGH_BODIES] <= 0 &&
           (actor_is_fixed(other) || actor_rooted(other) ||
            (actor_mass(other) > TOO_HEAVY * actor_mass(actor) &&
             vec_level_length(other->body.drift) == 0));
}

static bool blocks(const Actor *actor, const Actor *other, Heading heading, double distance)
{
    return circle_entry(actor->body.pose.position, vec_along(heading, distance),
                        other->body.pose.position, radii_of(actor, other) + GRAZE) < 1;
}

static Heading tangent(const Actor *actor, const Actor *other, double side)
{
    const Vec between = vec_sub(other->body.pose.position, actor->body.pose.position);
    const double distance = vec_level_length(between), radii = radii_of(actor, other) + BERTH;
    const double sine = distance > radii ? radii / distance : 1;
    /* From within the berth it also edges outward, so that it is clear of the body for certain. */
    const double cosine = distance > radii ? sqrt(1 - sine * sine) : -BERTH;
    const Heading toward = heading_of(between, actor->body.pose.facing);
    return heading_turned(toward, heading_of((Vec){side * sine, 0, cosine}, toward));
}

/* `side` is 1 for the right and -1 for the left. */
static Swerve swerve(const Jam *jam, double side)
{
    Swerve best = {jam->wanted, 0};
    for (int turns = 0; turns < TURNS_MAX && best.turn < WIDEST_TURN; turns++) {
        const Swerve tried = best;
        bool blocked = false;
        for (Actor **other = jam->first; other < jam->end; other++) {
            if (!blocks(jam->actor, *other, tried.heading, LOOK))
                continue;
            const Heading past = tangent(jam->actor, *other, side);
            const Vec local = vec_to_local(vec_along(past, 1), jam->wanted);
            const double turn = local.x * side > -TIE ? 1 - local.z : INFINITY;
            best = turn > best.turn ? (Swerve){past, turn} : best;
            blocked = true;
        }
        if (!blocked && navigation_has_room(jam->world, jam->actor, best.heading, LOOK / 2))
            return best;
        if (!blocked)
            break;
    }
    return (Swerve){jam->wanted, INFINITY};
}

static bool is_oncoming(const Jam *jam, const Actor *other)
{
    return vec_dot(other->body.drift, vec_along(jam->wanted, 1)) <
           -vec_level_length(other->body.drift) / 3;
}

/* Lists the bodies that are near and are not getting out of the way. */
static Jam find_jam(World *world, const Actor *actor, const Errand *errand, Heading wanted)
{
    const Vec here = actor->body.pose.position;
    Jam jam = {world, actor, wanted, world->jam, world->jam};
    const Tick since = world->tick - actor->controller.navigation.sidestep_since;
    const Tick rate = world->pack->tick_rate;
    const bool shoves = since % ((PATIENCE + SHOVE) * rate) >= PATIENCE * rate;
    const ActorSpan near =
        actors_near(world, here, actor->character->radius + world->traits->radius_max + 2 * LOOK);
    FOR_NEAR (near, other) {
        const Vec there = other->body.pose.position;
        if (other == actor || !level_within(here, there, radii_of(actor, other) + GRAZE + LOOK) ||
            other->index == errand->target || !actor_collides(other) ||
            !bodies_level(actor, here.y, other, there.y, -TOUCH) ||
            keeps_ahead(other, wanted, run_speed(actor)))
            continue;
        if (!shoves || body_is_barrier(actor, other) || is_oncoming(&jam, other))
            *jam.end++ = other;
    }
    return jam;
}

static bool is_nearer(World *world, const Actor *actor, const Actor *one, const Actor *other)
{
    const Vec here = actor->body.pose.position;
    const double lead = vec_distance_squared(here, other->body.pose.position) -
                        vec_distance_squared(here, one->body.pose.position);
    return fabs(lead) > TIE ? lead > 0 : tie_goes_to(world, one, other);
}

/* With no way to either side, one of two who meet head on backs out, a body that will not move is
 * planned round, and any other is shoved. */
static void meet_jam(const Jam *jam, Actor *actor, Steering *steering)
{
    World *world = jam->world;
    Navigation *navigation = &actor->controller.navigation;
    const Actor *barrier = NULL;
    bool yields = false;
    for (Actor **other = jam->first; other < jam->end; other++) {
        if (!blocks(actor, *other, jam->wanted, LOOK))
            continue;
        if (body_is_barrier(actor, *other))
            barrier = !barrier || is_nearer(world, actor, *other, barrier) ? *other : barrier;
        else if (is_oncoming(jam, *other))
            yields |= !tie_goes_to(world, actor, *other);
    }
    if (barrier && barrier->index != navigation->barrier) {
        navigation->barrier = barrier->index;
        navigation->way = WAY_UNKNOWN;
    }
    if (yields)
        steering->heading = heading_reversed(jam->wanted);
}

static const Actor *first_in_the_way(const Jam *jam, double distance)
{
    const Actor *first = NULL;
    for (Actor **other = jam->first; other < jam->end; other++)
        if (blocks(jam->actor, *other, jam->wanted, distance) &&
            (!first || is_nearer(jam->world, jam->actor, *other, first)))
            first = *other;
    return first;
}

void sidestep(World *world, Actor *actor, const Errand *errand, double distance, Steering *steering)
{
    Navigation *navigation = &actor->controller.navigation;
    const bool goes_on = world->tick < navigation->sidestep_until;
    if (!actor->body.grounded && actor->body.state != STATE_SWIM)
        return;
    if (!goes_on) {
        navigation->sidestep_since = world->tick;
        navigation->sidestep_side = 0;
    }
    /* What lies beyond the goal is not in the way. */
    if (distance == INFINITY && errand->kind != ERRAND_FLEE) {
        distance = vec_level_length(vec_sub(errand->place, actor->body.pose.position));
        distance -=
            errand->kind == ERRAND_CHASE ? radii_of(actor, actor_at(world, errand->target)) : 0;
    }
    const Jam jam = find_jam(world, actor, errand, steering->heading);
    const Actor *first = distance > GRAZE ? first_in_the_way(&jam, fmin(distance, LOOK)) : NULL;
    if (!first)
        return;
    navigation->sidestep_until = tick_after(world, MEMORY);
    const int32_t side = navigation->sidestep_side ? navigation->sidestep_side : 1;
    Swerve chosen = swerve(&jam, side);
    if (!navigation->sidestep_side || chosen.turn == INFINITY) {
        const Swerve other = swerve(&jam, -side);
        bool changes = other.turn < chosen.turn;
        /* Two who meet head on get the same answer, and so pass each other. */
        if (other.turn < INFINITY && fabs(other.turn - chosen.turn) <= TIE) {
            world->fight.broke_tie = true;
            changes = hash_scramble(actor->key ^ first->key) % 2;
        }
        chosen = changes ? other : chosen;
        if (chosen.turn < INFINITY)
            navigation->sidestep_side = changes ? -side : side;
    }
    if (chosen.turn < INFINITY)
        *steering = (Steering){chosen.heading, 1};
    else
        meet_jam(&jam, actor, steering);
}
