/* Step 7: open hitboxes look for victims, and everything that has been found lands. */
#include "core/combat/combat.h"
#include "core/skill/skills.h"

Shape hitbox_shape(const World *world, const Actor *actor, const Run *run, const Item *item)
{
    const ShapeDef *def = item->hit->shape;
    return def->constant
               ? def->fixed
               : shape_def_sized(def, run_windows(world, actor, run)[item->window].hit.sizes);
}

void strike_with_shape(Strike *strike, const Shape *shape, const Pose *pose)
{
    World *world = strike->scope->world;
    Candidate *found = candidates_take(world);
    if (!found)
        return;
    int32_t count = 0;
    const Near near = victims_near(world, strike->scope->self, strike->hit->targets, pose->position,
                                   shape->reach + world->plan->hurtbox_reach + TOUCH);
    FOR_NEAR (near, other) {
        if (!side_includes(strike->hit->targets, strike->scope->self, other) ||
            !strike_wants(strike, other))
            continue;
        found[count].actor = other;
        if (hurtbox_touched(world, shape, pose, &found[count]))
            found[count++].rank = vec_distance_squared(other->body.pose.position, strike->from);
    }
    if (count)
        strike->centre = shape_centre(shape, pose);
    if (count > 1)
        candidates_sort(found, count);
    for (int32_t i = 0; i < count; i++)
        strike_land(strike, &found[i]);
    candidates_give_back(world);
}

static void strike_once(Strike *strike, const Run *run, const Item *item)
{
    const Actor *actor = strike->scope->self;
    const ShapeDef *def = item->hit->shape;
    Actor *target = actor_or_null(strike->scope->world, run->target);
    if (def && def->constant) {
        strike_with_shape(strike, &def->fixed, &actor->body.pose);
    } else if (def) {
        const Shape shape = hitbox_shape(strike->scope->world, actor, run, item);
        strike_with_shape(strike, &shape, &actor->body.pose);
    } else if (target && strike_wants(strike, target)) {
        const Candidate whole = candidate_whole(target);
        strike_land(strike, &whole);
    }
}

static void strike_window(World *world, Actor *actor, const Run *run, const Item *item)
{
    Window *window = &run_windows(world, actor, run)[item->window];
    const bool repeats = expr_given(&item->hit->every);
    if (!window->hit.passes && window->hit.victims >= world->actor_count - 1 && !repeats)
        return;
    const Pose *pose = &actor->body.pose;
    Scope scope;
    scope_init_run(&scope, world, actor, run, item->from);
    scope.cause = CAUSE_HIT;
    Strike strike = {
        .scope = &scope,
        .hit = item->hit,
        .marks = &window->hit.marks,
        .victims = &window->hit.victims,
        .evaded = &window->hit.evaded,
        .time = actor_time(world, actor),
        .from = pose->position,
        .centre = pose->position,
        .heading = pose->facing,
        .answers = NULL,
        .intended = scope.target,
    };

    do {
        if (window->hit.passes) {
            window->hit.passes--;
            window->hit.victims = 0;
            window->hit.evaded = false;
            marks_clear(world, &window->hit.marks);
        }
        strike_once(&strike, run, item);
    } while (window->hit.passes);
    if (window->hit.victims < world->actor_count - 1 || repeats)
        world->now.watchful = true;
    else if (world->may_cruise && !world->plan->summons && run == &actor->run)
        run_overlook_close(actor, item);
}

static void strike_run(World *world, Actor *actor, const Run *run)
{
    for (uint64_t open = RUN_OPEN(run, hits); open;)
        strike_window(world, actor, run, run->skill->schedule->windows[bits_take(&open)]);
}

void hitboxes_strike(World *world)
{
    FOR_ACTORS (world, actor) {
        if (!actor->strikers)
            continue;
        if (actor->trailing.open)
            strike_run(world, actor, &actor->trailing);
        if (actor->run.open)
            strike_run(world, actor, &actor->run);
        if (actor->missile.hit)
            missile_strike(world, actor);
    }
}
