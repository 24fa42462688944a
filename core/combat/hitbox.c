/* Step 7: open hitboxes and thrown bodies look for victims. */
#include "core/combat/combat.h"

void attack_with_shape(Attack *attack, const Shape *shape, const Pose *pose)
{
    World *world = attack->scope->world;
    Candidate *found = candidates_take(world);
    if (!found)
        return;
    int32_t count = 0;
    const ActorSpan near =
        victims_near(world, attack->scope->self, attack->hit->targets, pose->position,
                     shape->reach + world->traits->hurtbox_reach + TOUCH);
    FOR_NEAR (near, other) {
        if (!side_includes(attack->hit->targets, attack->scope->self, other) ||
            !attack_may_hit(attack, other))
            continue;
        found[count].actor = other;
        if (hurtbox_touched(world, shape, pose, &found[count]))
            found[count++].rank = vec_distance_squared(other->body.pose.position, attack->from);
    }
    if (count)
        attack->centre = shape_centre(shape, pose);
    if (count > 1)
        candidates_sort(world, found, count);
    for (int32_t i = 0; i < count; i++)
        attack_hit(attack, &found[i]);
    candidates_give_back(world);
}

static void attack_once(Attack *attack, const SkillRun *run, const Item *item)
{
    const Actor *actor = attack->scope->self;
    const ShapeDef *def = item->hit->shape;
    Actor *target = actor_or_null(attack->scope->world, run->target);
    if (def && def->constant) {
        attack_with_shape(attack, &def->fixed, &actor->body.pose);
    } else if (def) {
        const Shape shape = hitbox_shape(attack->scope->world, actor, run, item);
        attack_with_shape(attack, &shape, &actor->body.pose);
    } else if (target && attack_may_hit(attack, target)) {
        const Candidate whole = candidate_whole(target);
        attack_hit(attack, &whole);
    }
}

static void attack_window(World *world, Actor *actor, const SkillRun *run, const Item *item)
{
    Window *window = &run_windows(world, actor, run)[item->window];
    const bool repeats = expr_given(&item->hit->every);
    if (!window->hit.passes && window->hit.victims >= world->actor_count - 1 && !repeats)
        return;
    const Pose *pose = &actor->body.pose;
    Scope scope;
    scope_init_run(&scope, world, actor, run, item->from);
    scope.cause = CAUSE_HIT;
    Attack attack = {
        .scope = &scope,
        .hit = item->hit,
        .records = &window->hit.records,
        .victims = &window->hit.victims,
        .evaded = &window->hit.evaded,
        .time = actor_time(world, actor),
        .from = pose->position,
        .centre = pose->position,
        .heading = pose->facing,
        .caused_by = NULL,
        .intended = scope.target,
    };

    do {
        if (window->hit.passes) {
            window->hit.passes--;
            window->hit.victims = 0;
            window->hit.evaded = false;
            hit_records_clear(world, &window->hit.records);
        }
        attack_once(&attack, run, item);
    } while (window->hit.passes);
    if (window->hit.victims < world->actor_count - 1 || repeats)
        world->now.polling = true;
    else if (world->may_fast_forward && !world->traits->summons && run == &actor->skills.run)
        run_defer_close(actor, item);
}

static void attack_run(World *world, Actor *actor, const SkillRun *run)
{
    for (uint64_t open = RUN_OPEN(run, hits); open;)
        attack_window(world, actor, run, run->skill->schedule->windows[bits_take(&open)]);
}

void hitboxes_attack(World *world)
{
    FOR_ACTORS (world, actor) {
        if (!actor->attacks)
            continue;
        if (actor->skills.finishing.open)
            attack_run(world, actor, &actor->skills.finishing);
        if (actor->skills.run.open)
            attack_run(world, actor, &actor->skills.run);
        if (actor->combat.thrown.hit)
            thrown_body_attack(world, actor);
    }
}
