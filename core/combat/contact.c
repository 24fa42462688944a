/* Finds the walls and the actors that a projectile meets, while the actors move too. */
#include "core/combat/combat.h"

/* A share of a stretch past its first touch, at which rounding cannot undo the contact. */
#define FIRM_CONTACT 1e-3

enum { STRETCHES_PER_TICK_MAX = 4096 };

typedef enum Contact { CONTACT_PASSES, CONTACT_TURNS, CONTACT_ENDS } Contact;

static const Hit *hit_of(const ProjectileDef *def)
{
    static const Hit harmless = {0};
    return def->hit ? def->hit : &harmless;
}

static bool volley_has_hit(const Projectile *projectile, const Actor *victim)
{
    for (int32_t i = 0; i < victim->combat.volley_count && i < VOLLEYS_MAX; i++)
        if (victim->combat.volleys[i] == projectile->origin.cast)
            return true;
    return false;
}

bool projectile_wants_ever(const World *world, const Projectile *projectile, const Actor *other)
{
    const ProjectileDef *def = projectile->def;
    if (def->only_target)
        return other->index == projectile->target;
    return side_includes(hit_of(def)->targets, actor_at(world, projectile->owner), other);
}

static bool wants(const World *world, const Projectile *projectile, const Actor *other)
{
    if (!other->alive || !projectile_wants_ever(world, projectile, other))
        return false;
    const HitRecord *record = hit_record_find(world, projectile->records, other);
    return (!record || record->again.due <= world->tick) &&
           !(projectile->def->volley && volley_has_hit(projectile, other));
}

static bool passes_filter(const Projectile *projectile, const Scope *last_hit, Actor *other)
{
    Scope scope = *last_hit;
    scope.target = other;
    scope.event.intended = true;
    return scope_holds(&scope, &hit_of(projectile->def)->filter);
}

/* Gives the nearest new victim whose distance is above `beyond` and at most `reach`, or null. */
static const Actor *bounce_between(Projectile *projectile, const Scope *scope, double beyond,
                                   double reach)
{
    World *world = scope->world;
    const Side side = hit_of(projectile->def)->targets;
    const Vec from = scope->target->body.pose.position;
    Candidate *found = candidates_take(world);
    if (!found)
        return NULL;
    int32_t count = 0;
    const ActorSpan near = victims_near(world, scope->self, side, from, reach);
    FOR_NEAR (near, other) {
        const double distance = vec_length(vec_sub(other->body.pose.position, from));
        projectile->target = other->index;
        if (other->fighter && distance > beyond && distance <= reach &&
            side_includes(side, scope->self, other) && wants(world, projectile, other))
            found[count++] = (Candidate){.actor = other, .rank = distance_rank(distance)};
    }
    candidates_sort(world, found, count);
    const Actor *next = NULL;
    for (int32_t i = 0; i < count && !next; i++)
        if (passes_filter(projectile, scope, found[i].actor))
            next = found[i].actor;
    candidates_give_back(world);
    return next;
}

static bool bounce(Projectile *projectile, Scope *scope)
{
    const double range = scope_size(scope, &projectile->def->bounce_range) + TOUCH;
    const Actor *next = NULL;
    for (double searched = -1; !next && searched < range;) {
        const double wider = searched < 0 ? FIRST_SEARCH_REACH : 2 * searched;
        next = bounce_between(projectile, scope, searched, wider < range ? wider : range);
        searched = wider;
    }
    projectile->target = next ? next->index : scope->target->index;
    projectile->homing = next != NULL;
    projectile->turn = 180;
    projectile->steered_until = 0;
    return projectile->homing;
}

/* A projectile has one chance at each actor, so it cannot wait out a dodge. */
static void give_up(World *world, Projectile *projectile, const Actor *actor)
{
    HitRecord *record = hit_record_find(world, projectile->records, actor);
    if (!record)
        record = hit_record_add(world, &projectile->records, actor);
    if (record)
        record->again.due = TICK_NEVER;
    projectile->homing &= actor->index != projectile->target;
}

static Contact meet(World *world, Projectile *projectile, const Candidate *victim)
{
    const ProjectileDef *def = projectile->def;
    const Pose *pose = &projectile->pose;
    Scope scope;
    projectile_scope(&scope, world, projectile);
    Attack attack = {
        .scope = &scope,
        .hit = hit_of(def),
        .records = &projectile->records,
        .victims = &projectile->victims,
        .evaded = &projectile->evaded,
        .time = world->tick,
        .from = vec_sub(victim->actor->body.pose.position, vec_along(pose->facing, 1)),
        .centre = pose->position,
        .heading = pose->facing,
        .caused_by = NULL,
        .intended = scope.target,
    };
    if (!attack_hit(&attack, victim)) {
        give_up(world, projectile, victim->actor);
        return CONTACT_PASSES;
    }
    if (def->volley)
        victim->actor->combat.volleys[victim->actor->combat.volley_count++ % VOLLEYS_MAX] =
            projectile->origin.cast;
    const bool bounces = expr_given(&def->bounce_range);
    if (projectile->pierce-- > 0 && (!bounces || bounce(projectile, &scope))) {
        projectile->homing &= bounces || victim->actor->index != projectile->target;
        return bounces ? CONTACT_TURNS : CONTACT_PASSES;
    }
    projectile->target = victim->actor->index;
    return CONTACT_ENDS;
}

static double moment_at(const Stretch *stretch, double share)
{
    const double moment = stretch->begins + (stretch->ends - stretch->begins) * share;
    return moment > 0 ? moment : 0;
}

static const Tags *tags_inherited(const Projectile *projectile)
{
    return projectile->origin.skill ? &projectile->origin.skill->tags : NULL;
}

static inline bool stands_still(const World *world, const Actor *actor)
{
    const Vec stride = actor_stride(world, actor);
    return stride.x == 0 && stride.y == 0 && stride.z == 0;
}

/* A homing projectile heads for where its target ends the tick, so it also meets the target there.
 */
static bool meets_at_rest(const World *world, const Projectile *projectile, const Stretch *stretch,
                          Candidate *victim)
{
    return projectile->homing && projectile->target == victim->actor->index &&
           stretch->begins >= 0 &&
           hurtbox_swept(world, stretch->from, stretch->to, projectile->radius, victim);
}

/* A projectile's radius can reach through a floor or a roof. This puts the contact off until the
 * victim is in view. */
static bool comes_into_view(const World *world, const Projectile *projectile,
                            const Stretch *stretch, bool at_rest, Candidate *victim)
{
    const Hit *hit = hit_of(projectile->def);
    if (!world->match->terrain.solid_count || projectile->def->through_walls || hit->through_walls)
        return true;
    Shape ball = {.kind = SHAPE_SPHERE, .radius = projectile->radius};
    shape_prepare(&ball);
    const HitSweep sweep = {
        .shape = &ball,
        .pose = {stretch->to, projectile->pose.facing},
        .stride = vec_sub(stretch->to, stretch->from),
        .begins = at_rest ? 1 : moment_at(stretch, 0),
        .ends = at_rest ? 1 : moment_at(stretch, 1),
        .hit = hit,
        .inherited = tags_inherited(projectile),
    };
    return sweep_sees(world, &sweep, victim->share, victim->actor) ||
           sweep_until(world, &sweep, true, victim);
}

static bool meets(const World *world, const Projectile *projectile, const Stretch *stretch,
                  Candidate *victim)
{
    if (stands_still(world, victim->actor))
        return hurtbox_swept(world, stretch->from, stretch->to, projectile->radius, victim) &&
               comes_into_view(world, projectile, stretch, true, victim);
    const Vec stride =
        exposed_stride(world, victim->actor, hit_of(projectile->def), tags_inherited(projectile));
    if (meets_at_rest(world, projectile, stretch, victim))
        return comes_into_view(world, projectile, stretch, true, victim);
    return hurtbox_swept(world,
                         vec_add(stretch->from, vec_scale(stride, 1 - moment_at(stretch, 0))),
                         vec_add(stretch->to, vec_scale(stride, 1 - moment_at(stretch, 1))),
                         projectile->radius, victim) &&
           comes_into_view(world, projectile, stretch, false, victim);
}

/* Of those that a stretch touches from its start, the nearest is first. */
static void put_in_order(World *world, const Stretch *stretch, Candidate *found, int32_t count)
{
    for (Candidate *victim = found; victim < found + count; victim++) {
        const Vec stood =
            vec_sub(victim->actor->body.pose.position,
                    vec_scale(actor_stride(world, victim->actor), 1 - moment_at(stretch, 0)));
        victim->rank = victim->share > 0 ? victim->share
                                         : -1 / (1 + vec_distance_squared(stood, stretch->from));
    }
    candidates_sort(world, found, count);
}

/* Lists those on the first `free_share` of a stretch, in the order in which it meets them. */
static int32_t find_victims(World *world, const Projectile *projectile, const Stretch *stretch,
                            double free_share, Candidate *found)
{
    const ProjectileDef *def = projectile->def;
    const Vec from = stretch->from;
    const double length =
        stretch->begins >= 0 ? stretch->distance : vec_level_length(projectile->barrel);
    const double reach = length + projectile->radius + world->traits->hurtbox_reach + WALL_GAP +
                         longest_stride(world);
    const ActorSpan near =
        victims_near(world, actor_at(world, projectile->owner),
                     def->only_target ? SIDE_ALL : hit_of(def)->targets, from, reach);
    int32_t count = 0;
    FOR_NEAR (near, other) {
        if (!level_within(other->body.pose.position, from, reach))
            continue;
        found[count].actor = other;
        count += wants(world, projectile, other) &&
                 !(projectile->spawned_on_target && stretch->begins < 0 &&
                   other->index == projectile->target) &&
                 meets(world, projectile, stretch, &found[count]) &&
                 found[count].share <= free_share;
    }
    if (count > 1)
        put_in_order(world, stretch, found, count);
    return count;
}

static bool stopped(const World *world, const Projectile *projectile, Vec from, Vec to,
                    double radius, double *share)
{
    return !projectile->def->through_walls && (!world->match->flat || to.y < 0) &&
           terrain_stops_shot(world_terrain(world), from, to, radius, share);
}

/* A victim carries the projectile along for the rest of its stride, so that a burst finds it. */
static Vec point_of_contact(const World *world, const Projectile *projectile,
                            const Stretch *stretch, const Candidate *victim)
{
    const Vec point = vec_lerp(stretch->from, stretch->to, victim->share);
    if (stands_still(world, victim->actor) ||
        meets_at_rest(world, projectile, stretch, &(Candidate){.actor = victim->actor}))
        return point;
    const Vec stride =
        exposed_stride(world, victim->actor, hit_of(projectile->def), tags_inherited(projectile));
    const Vec carried = vec_add(point, vec_scale(stride, 1 - moment_at(stretch, victim->share)));
    double share = 1;
    stopped(world, projectile, point, carried, 0, &share);
    return vec_lerp(point, carried, share);
}

/* A projectile spawns before bodies move, and first flies a tick later. The barrel then starts at
 * a body that was in it or has run into the muzzle, if that body has kept up with the owner. */
void projectile_wait_in_muzzle(World *world, Projectile *projectile)
{
    const Actor *owner = actor_at(world, projectile->owner);
    if (stands_still(world, owner))
        return;
    const Vec muzzle = projectile->pose.position, here = owner->body.pose.position;
    const Stretch barrel = {vec_sub(muzzle, projectile->barrel), muzzle, -1, 0, 0};
    const Stretch wait = {muzzle, muzzle, 0, 1, 0};
    Candidate *first = candidates_take(world);
    const Stretch *stretch = find_victims(world, projectile, &barrel, 1, first) ? &barrel
                             : find_victims(world, projectile, &wait, 1, first) ? &wait
                                                                                : NULL;
    if (stretch) {
        first->share = fmin(first->share + FIRM_CONTACT, 1);
        const Vec contact = point_of_contact(world, projectile, stretch, first);
        const double reach = fmax(vec_level_length(vec_sub(muzzle, here)),
                                  vec_level_length(projectile->barrel) + projectile->radius);
        if (level_within(contact, here, reach + WALL_GAP))
            projectile->barrel = vec_sub(muzzle, contact);
    }
    candidates_give_back(world);
}

/* Flies one straight stretch, or as much of the stretch as is free. */
static Contact fly_stretch(World *world, Projectile *projectile, double until)
{
    const Stretch stretch = projectile_next_stretch(world, projectile, until);
    const double travelled = projectile->travelled;
    double free_share = 1;
    const bool walled = stretch.begins >= 0 && stopped(world, projectile, stretch.from, stretch.to,
                                                       projectile->radius, &free_share);
    Candidate *found = candidates_take(world);
    const int32_t count = find_victims(world, projectile, &stretch, free_share, found);
    Contact contact = CONTACT_PASSES;
    for (int32_t i = 0; i < count && contact == CONTACT_PASSES; i++) {
        projectile->pose.position = point_of_contact(world, projectile, &stretch, &found[i]);
        projectile->travelled = travelled + stretch.distance * found[i].share;
        projectile->moment = moment_at(&stretch, found[i].share);
        contact = meet(world, projectile, &found[i]);
    }
    candidates_give_back(world);

    if (contact == CONTACT_PASSES) {
        projectile->pose.position =
            walled ? vec_lerp(stretch.from, stretch.to, free_share) : stretch.to;
        projectile->travelled = travelled + stretch.distance * free_share;
        projectile->moment = stretch.ends;
    }
    if (contact == CONTACT_ENDS)
        projectile_end(world, projectile, PROJECTILE_HIT);
    else if (contact == CONTACT_PASSES && walled)
        projectile_end(world, projectile, PROJECTILE_MET_WALL);
    else if (projectile_out_of_range(projectile))
        projectile_end(world, projectile, PROJECTILE_OUT_OF_RANGE);
    return contact;
}

bool projectile_fly(World *world, Projectile *projectile, double until)
{
    const bool homed = projectile->homing;
    bool bounced = false;
    for (int stretches = 0;
         !projectile->ended && projectile->moment < until && stretches < STRETCHES_PER_TICK_MAX;
         stretches++)
        bounced |= fly_stretch(world, projectile, until) == CONTACT_TURNS;
    return bounced || homed != projectile->homing;
}

double projectile_next_contact(World *world, const Projectile *projectile)
{
    Projectile copy = *projectile;
    Candidate *found = candidates_take(world);
    double moment = INFINITY;
    while (moment == INFINITY && copy.moment < 1 && !projectile_out_of_range(&copy)) {
        const Stretch stretch = projectile_next_stretch(world, &copy, 1);
        if (find_victims(world, &copy, &stretch, 1, found))
            moment = stretch.begins + (stretch.ends - stretch.begins) * found->share;
        projectile_follow(&copy, &stretch);
    }
    candidates_give_back(world);
    return moment;
}
