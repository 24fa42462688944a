/* Nothing passes through anything by accident, and a root holds. */
#include "tests/laws/pairs.h"
#include "tests/laws/watch.h"
#include "tests/support/test.h"

#define HAIR 1e-3

typedef struct MotionNotes {
    int32_t pushbacks; /* How many are under way. Each may move its attacker too. */
    bool rooted[WATCHED_ACTORS_MAX];
    int32_t holders[WATCHED_ACTORS_MAX]; /* Who holds each actor on this tick, from 1; or 0. */
    int32_t pushed_back_by[WATCHED_ACTORS_MAX]; /* Likewise, while a pushback lasts. */
} MotionNotes;

static Vec middle_of(const ActorView *view)
{
    return vec_add(view->pose.position, (Vec){0, 0.9, 0});
}

static double along(Vec vector, int axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

/* The boxes that reach far beyond the fight have no way round them. The axis is the thin one. */
static bool parted(const World *world, Vec one, Vec other, int axis)
{
    const Terrain *terrain = &world_match(world)->terrain;
    for (const Solid *box = terrain->solids; box < terrain->solids + terrain->solid_count; box++) {
        const Vec size = vec_sub(box->max, box->min);
        if (along(size, (axis + 1) % 3) > 30 && along(size, (axis + 2) % 3) > 30 &&
            fmin(along(one, axis), along(other, axis)) < along(box->min, axis) &&
            fmax(along(one, axis), along(other, axis)) > along(box->max, axis))
            return true;
    }
    return false;
}

static bool walled_off(const World *world, Vec one, Vec other)
{
    return parted(world, one, other, 0) || parted(world, one, other, 2);
}

/* A blink takes along the body that its actor holds. */
static bool jumped(const Watch *watch, int32_t actor)
{
    const MotionNotes *notes = watch->notes;
    FOR_EVENTS(watch, event)
    if (event->type == EVENT_MOVE_START &&
        (event->actor == actor || event->actor + 1 == notes->holders[actor]) &&
        event->move_start.mode == MOTION_INSTANT)
        return true;
    return false;
}

/* Teleports pass walls, and so do the blinks that say so. */
static bool pack_passes_walls(const Pack *pack)
{
    for (int32_t i = 0; i < pack->skills.count; i++) {
        const Skill *skill = pack->skills.items[i];
        if (skill_has_effect(skill, EFFECT_TELEPORT))
            return true;
        for (int32_t k = 0; k < skill->timeline.count; k++) {
            const Item *item = &skill->timeline.items[k];
            if (item->type == ITEM_MOVE && item->move->mode == MOVE_INSTANT &&
                item->move->through_walls)
                return true;
        }
    }
    return false;
}

static const char *check_solids(const Watch *watch, int32_t actor)
{
    const World *world = watch->world;
    const ActorView *after = &watch->after[actor];
    const Vec from = middle_of(&watch->before[actor]), to = middle_of(after);
    /* A step may reach into the hull, and a crouch lowers it. */
    const Vec knees = vec_add(after->pose.position, (Vec){0, 0.3 + HAIR, 0});
    const Terrain *terrain = &world_match(world)->terrain;
    if (!terrain_fits(terrain, knees, after->character->radius - HAIR, 0.7) ||
        !terrain_fits(terrain, vec_add(after->pose.position, (Vec){0, HAIR, 0}), 0, 1))
        return "is inside a solid";
    if (parted(world, (Vec){0}, to, 1))
        return "is above the roof";
    if (watch->before[actor].alive && walled_off(world, from, to) &&
        !(jumped(watch, actor) && pack_passes_walls(world_pack(world))))
        return "has crossed a wall";
    return NULL;
}

static bool has_move(const ActorView *view, bool pushes)
{
    for (int32_t i = 0; view->skill && i < view->skill->timeline.count; i++) {
        const Item *item = &view->skill->timeline.items[i];
        if (item->type == ITEM_MOVE && (pushes ? item->move->push : item->move->through_bodies))
            return true;
    }
    return false;
}

static bool slips_through(const ActorView *view)
{
    return has_move(view, false);
}

static bool stands_at_a_wall(const Watch *watch, int32_t actor)
{
    const ActorView *view = &watch->after[actor];
    return !terrain_fits(&world_match(watch->world)->terrain, middle_of(view),
                         view->character->radius + 0.05, HAIR);
}

/* One who has pushed another back may have recoiled from its own wall since. */
static bool may_be_cornered(const Watch *watch, int32_t actor)
{
    const MotionNotes *notes = watch->notes;
    for (int32_t other = 0; other < watch->actor_count; other++)
        if (notes->pushed_back_by[other] == actor + 1 &&
            world_match(watch->world)->terrain.solid_count)
            return true;
    return stands_at_a_wall(watch, actor);
}

/* Whether another's push can have carried the actor off, or a cornered victim's pushback. */
static bool is_moved_by(const Watch *watch, int32_t actor, int32_t other)
{
    const MotionNotes *notes = watch->notes;
    return (notes->pushed_back_by[other] == actor + 1 && may_be_cornered(watch, other)) ||
           (has_move(&watch->before[actor], true) && has_move(&watch->before[other], true) &&
            level_within(watch->after[actor].pose.position, watch->after[other].pose.position,
                         8 * watch->after[actor].character->radius));
}

/* One who rebounds, or is moved again after its own step, has gone round a corner, which the
 * straight line between its two places does not show. */
static bool goes_round_a_corner(const Watch *watch, int32_t actor)
{
    const MotionNotes *notes = watch->notes;
    const bool has_own_step = notes->pushed_back_by[actor] || has_move(&watch->before[actor], true);
    for (int32_t other = 0; has_own_step && other < watch->actor_count; other++)
        if (other != actor && watch->before[other].alive && is_moved_by(watch, actor, other))
            return true;
    return watch_event(watch, EVENT_REBOUND, actor);
}

static bool is_body(const Watch *watch, int32_t actor)
{
    const ActorView *before = &watch->before[actor], *after = &watch->after[actor];
    return before->alive && after->alive && before->stun != STUN_GRAB && after->stun != STUN_GRAB &&
           (!after->character->object || after->character->object->solid) &&
           !slips_through(before) && !slips_through(after) && !jumped(watch, actor) &&
           !goes_round_a_corner(watch, actor) &&
           world_attribute(watch->world, actor, ATTRIBUTE_THROUGH_BODIES) <= 0 &&
           !watch_event(watch, EVENT_BUFF_END, actor) && !watch_event(watch, EVENT_GRAB_END, actor);
}

/* Two that were apart have changed sides, and their centres have all but met on the way. */
static bool crossed(const Watch *watch, int32_t one, Vec from, int32_t other)
{
    Vec before = vec_sub(watch->before[other].pose.position, from);
    Vec after = vec_sub(watch->after[other].pose.position, watch->after[one].pose.position);
    if (fabs(before.y) > 1 || fabs(after.y) > 1)
        return false;
    before.y = after.y = 0;
    if (vec_dot(before, after) >= 0)
        return false;
    const double reach =
        watch->after[one].character->radius + watch->after[other].character->radius;
    const Vec way = vec_sub(after, before);
    const Vec nearest = vec_lerp(before, after, -vec_dot(before, way) / vec_dot(way, way));
    return vec_length(before) > reach - HAIR && vec_length(nearest) < reach / 3;
}

/* One that a third body has stopped was at its end early in the tick, and the other may have passed
 * behind it. */
static bool got_clear_first(const Watch *watch, int32_t one, int32_t other)
{
    const ActorView *after = &watch->after[one];
    for (int32_t third = 0; third < watch->actor_count; third++)
        if (third != one && third != other && watch->after[third].alive &&
            level_within(after->pose.position, watch->after[third].pose.position,
                         after->character->radius + watch->after[third].character->radius + HAIR))
            return !crossed(watch, one, after->pose.position, other);
    return false;
}

static const char *check_bodies(const Watch *watch, int32_t actor)
{
    for (int32_t other = 0; other < actor; other++)
        if (watch->before[actor].alive && watch->before[other].alive && watch->after[other].alive &&
            crossed(watch, actor, watch->before[actor].pose.position, other) &&
            is_body(watch, actor) && is_body(watch, other) &&
            !got_clear_first(watch, actor, other) && !got_clear_first(watch, other, actor))
            return "has passed through a body";
    return NULL;
}

static bool is_rooted(const World *world, int32_t actor)
{
    BuffView view;
    for (int32_t i = 0; world_buff(world, actor, i, &view); i++)
        if (view.buff->control & CONTROL_ROOT)
            return true;
    return false;
}

static bool may_move_under_root(const ActorView *view)
{
    return view->stun == STUN_GRAB || view->stun == STUN_REACTION || view->airborne ||
           view->state == STATE_SLIDE;
}

static const char *check_root(const Watch *watch, int32_t actor, bool pushback)
{
    MotionNotes *notes = watch->notes;
    const ActorView *before = &watch->before[actor], *after = &watch->after[actor];
    const bool was_rooted = notes->rooted[actor];
    notes->rooted[actor] = is_rooted(watch->world, actor);
    if (!was_rooted || !notes->rooted[actor] || !before->alive || pushback ||
        may_move_under_root(before) || may_move_under_root(after) || jumped(watch, actor) ||
        watch_event(watch, EVENT_BUFF_END, actor))
        return NULL;
    return level_within(before->pose.position, after->pose.position, HAIR) ? NULL
                                                                           : "moves under a root";
}

static bool has_only_shaped_hits(const Skill *skill)
{
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        if (item->type == ITEM_TRIGGER || (item->type == ITEM_HIT && !item->hit->shape))
            return false;
    }
    return !skill_has_effect(skill, EFFECT_HIT) && !skill_has_effect(skill, EFFECT_THROW) &&
           !skill_has_effect(skill, EFFECT_BUFF);
}

/* A summon, a shot and a blow with a shape stay on their own side of a wall. */
static const char *check_reach(const Watch *watch, const Event *event)
{
    const bool blow = event->type == EVENT_DAMAGE && event->damage.cause == CAUSE_HIT &&
                      event->skill && has_only_shaped_hits(event->skill);
    if (!blow && event->type != EVENT_PROJECTILE_START && event->type != EVENT_SUMMON)
        return NULL;
    const Vec place = blow ? middle_of(&watch->after[event->target]) : event->position;
    if (jumped(watch, event->actor) || (blow && jumped(watch, event->target)) ||
        !walled_off(watch->world, middle_of(&watch->after[event->actor]), place))
        return NULL;
    return event_fault(watch, event, "this reaches through a wall");
}

static void note_pushbacks(const Watch *watch)
{
    MotionNotes *notes = watch->notes;
    FOR_EVENTS(watch, event)
    if (event->type == EVENT_MOVE_END && event->move_end.mode == MOTION_PUSHBACK)
        notes->pushed_back_by[event->actor] = 0;
    FOR_EVENTS(watch, hit)
    FOR_EVENTS(watch, move)
    if (hit->type == EVENT_HIT && move->type == EVENT_MOVE_START &&
        move->move_start.mode == MOTION_PUSHBACK && move->actor == hit->target)
        notes->pushed_back_by[hit->target] = hit->actor + 1;
}

static const char *check_passage(const Watch *watch)
{
    MotionNotes *notes = watch->notes;
    bool pushback = notes->pushbacks > 0;
    for (int32_t actor = 0; actor < watch->actor_count; actor++)
        notes->holders[actor] *= watch->before[actor].stun == STUN_GRAB;
    FOR_EVENTS(watch, event)
    if (event->type == EVENT_GRAB_START)
        notes->holders[event->target] = event->actor + 1;
    FOR_EVENTS(watch, event)
    {
        const char *fault = check_reach(watch, event);
        if (fault)
            return fault;
        notes->pushbacks +=
            event->type == EVENT_MOVE_START && event->move_start.mode == MOTION_PUSHBACK;
        notes->pushbacks -=
            event->type == EVENT_MOVE_END && event->move_end.mode == MOTION_PUSHBACK;
        pushback |= notes->pushbacks > 0;
    }
    for (int32_t actor = 0; actor < watch->actor_count; actor++) {
        if (!watch->after[actor].alive)
            continue;
        const char *fault = check_root(watch, actor, pushback);
        fault = fault ? fault : check_solids(watch, actor);
        fault = fault ? fault : check_bodies(watch, actor);
        if (fault)
            return actor_fault(watch, actor, fault);
    }
    note_pushbacks(watch);
    return NULL;
}

static const char *nothing_passes(const json_t *document)
{
    return watch_fight(document, check_passage, &(MotionNotes){0});
}

static void solids_bodies_and_roots_hold(void **state)
{
    (void)state;
    found_check(nothing_passes, "passage");
    pairs_check(nothing_passes, "", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_bodies_and_roots_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
