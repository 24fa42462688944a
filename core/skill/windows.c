/* Opens and closes a running skill's windows. */
#include "core/skill/skill.h"
#include "core/state/bones.h"

void timeline_enter(World *world, Actor *actor, const Item *item, int32_t pass)
{
    if (world->now.entered < world->layout.entered)
        world->entered[world->now.entered++] =
            (EnteredItem){actor, item, actor->skills.run.cast, pass};
    else
        world_warn(world, WARN_EFFECTS);
}

void run_note_stretch(World *world, const SkillRun *run, int64_t reached)
{
    ClockStretch *next = &world->stretches[world->now.stretches];
    if (world->now.stretches && next[-1].cast == run->cast && next[-1].to == run->position) {
        next[-1].to = reached;
    } else if (world->now.stretches < world->layout.entered) {
        *next = (ClockStretch){run->cast, run->position, reached};
        world->now.stretches++;
    } else {
        world_warn(world, WARN_EFFECTS);
    }
}

Shape hitbox_shape(const World *world, const Actor *actor, const SkillRun *run, const Item *item)
{
    const ShapeDef *def = item->hit->shape;
    return def->constant
               ? def->fixed
               : shape_def_sized(def, run_windows(world, actor, run)[item->window].hit.sizes);
}

HitboxView hitbox_view(const World *world, const Actor *actor, const SkillRun *run,
                       const Item *item)
{
    HitboxView view = {run->skill, item->listed, item->hit->shape->bone.text,
                       hitbox_shape(world, actor, run, item)};
    if (view.bone) {
        const Placement bone = window_bone(world, actor, run, item, item->hit->shape->bone);
        view.shape = shape_on_bone(&view.shape, &bone);
    }
    return view;
}

static void hitbox_keep_for_view(World *world, const Actor *actor, const SkillRun *run,
                                 const Item *item)
{
    const bool shown = run->skill->schedule->blades & bit(item->window)
                           ? run_windows(world, actor, run)[item->window].hit.fresh
                           : item->hit->shape && !window_trails(run, item);
    if (shown && world->ended_shape_count < world->layout.entered)
        world->ended_shapes[world->ended_shape_count++] =
            (EndedShape){actor->index, .hitbox = hitbox_view(world, actor, run, item)};
}

static void close_window(World *world, Actor *actor, const SkillRun *run, const Item *item)
{
    Window *window = &run_windows(world, actor, run)[item->window];
    if (item->type == ITEM_HIT) {
        tally_attack(world, actor, run->skill->index, window->hit.victims, window->hit.evaded);
        hit_records_clear(world, &window->hit.records);
        attacks_add(world, actor, -1);
        if (world->events && world->now.step >= STEP_HITS)
            hitbox_keep_for_view(world, actor, run, item);
        return;
    }
    world->now.changed = true;
    if (item->type == ITEM_MODIFIER)
        attribute_refresh(world, actor, item->modifier.attribute);
    else if (item->type == ITEM_MOVE)
        move_close(world, actor, run, item);
    else if (item->type == ITEM_INVULNERABLE)
        actor->skills.lapsed = (LapsedWindow){item, world->tick};
}

void windows_close(World *world, Actor *actor, SkillRun *run, uint64_t windows)
{
    run->open &= ~windows;
    while (windows)
        close_window(world, actor, run, run->skill->schedule->windows[bits_take(&windows)]);
}

static void open_hit(Scope *scope, const Item *item, Window *window, bool was_open)
{
    if (!was_open) {
        attacks_add(scope->world, scope->self, 1);
        window->hit.records = NONE;
        window->hit.evaded = false;
        window->hit.facing = scope->self->body.pose.facing;
        window->hit.victims = window->hit.passes = 0;
    }
    window->hit.fresh = !was_open || (window->hit.passes && window->hit.fresh);
    window->hit.passes++;
    window->hit.sized = item->hit->shape && !item->hit->shape->constant;
    if (window->hit.sized)
        scope_shape(scope, item->hit->shape, window->hit.sizes);
}

void window_open(Scope *scope, SkillRun *run, const Item *item)
{
    World *world = scope->world;
    Actor *actor = scope->self;
    Window *window = &run_windows(world, actor, run)[item->window];
    const bool was_open = run->open & bit(item->window);
    run->open |= bit(item->window);
    if (window_is_past(run, item))
        actor_request_cleanup(world, actor);
    if (item->type == ITEM_HIT) {
        open_hit(scope, item, window, was_open);
    } else if (item->type == ITEM_MOVE) {
        move_open(scope, item, window, was_open);
    } else if (item->type == ITEM_MODIFIER) {
        window->modifier.value = scope_number(scope, &item->modifier.value);
        window->modifier.serial = ++world->fight.serials;
    }
    if (run == &actor->skills.run &&
        (item->type == ITEM_MOVE || (run->skill->schedule->repeating & bit(item->window))))
        actor->due.clock = actor_next_tick(world, actor);
}
