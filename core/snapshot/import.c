/* Reads a portable snapshot. The table's rows check each value, world_validate checks the values
 * against each other, and every derived field is worked out anew. */
#include "core/scope/scope.h"
#include "core/snapshot/copy.h"
#include "core/snapshot/wire.h"

typedef struct ImportWalk {
    StateWalk walk;
    WireReader reader;
} ImportWalk;

static bool take_word(StateWalk *walk, const StateField *field, uint64_t *word)
{
    return wire_take(&((ImportWalk *)walk)->reader, field, word);
}

static bool has_every_definition(const World *world)
{
    bool complete = true;
    FOR_ACTORS (world, actor) {
        complete &= actor->character != NULL;
        FOR_BUFFS (world, actor, instance)
            complete &= instance->buff != NULL;
    }
    for (int32_t i = 0; i < world->projectile_count; i++)
        complete &= world->projectiles[i].def != NULL;
    for (int32_t i = 0; i < world->area_count; i++)
        complete &= world->areas[i].def != NULL;
    return complete;
}

static void derive_run(World *world, Actor *actor)
{
    SkillRun *run = &actor->skills.run;
    run->motion.moved = run->motion.fell = NONE;
    run->time = actor_time(world, actor);
    if (run->skill)
        run->first_frame = frame_at(run, run->position);
}

/* Looking early is always harmless, so every step looks at everything on the next tick. */
static void derive_actor(World *world, Actor *actor, int32_t index)
{
    const Match *match = world->match;
    actor->index = index;
    actor->fighter = actor->alive && !actor->character->object;
    actor->due = world->agenda.actors;
    actor->skills.finished.due = NONE;
    actor->skills.recharge_due = world->tick + 1;
    actor->body.previous_position = actor->body.pose.position;
    actor->body.open_floor.radius = -1;
    actor->skills.lapsed.window = NULL;
    actor->input.steering = actor->input.stick.x != 0 || actor->input.stick.z != 0;
    actor->controller.player = index < match->actors.count ? &match->actors.items[index].player
                                                           : &actor->character->player;
    actor->combat.heaviest_step = NONE;
    attacks_add(world, actor, attacks_count(actor));
    derive_run(world, actor);
    FOR_BUFFS (world, actor, instance)
        instance->event.tags = &instance->buff->tags;
}

static void derive(World *world)
{
    const Match *match = world->match;
    const Tick next = world->tick + 1;
    world->agenda = (Agenda){
        .actors = {next, next, next, next}, .areas = next, .perception = perception_due(world)};
    while (world->agenda.next_input < match->inputs.count &&
           match->inputs.items[world->agenda.next_input].tick < next)
        world->agenda.next_input++;
    for (int32_t i = 0; i < world->actor_count; i++)
        derive_actor(world, actor_at(world, i), i);
    for (Area *area = world->areas; area < world->areas + world->area_count; area++) {
        const ShapeDef *shape = &area->def->shape;
        area->shape = shape->constant ? shape->fixed : shape_def_sized(shape, area->sizes);
    }
    for (int32_t i = 0; i < world->live_count; i++)
        world->live[i].listed = NONE;
    world->agenda.corpses = true;
    world_resume(world);
}

SnapshotVerdict world_import(World *world, uint64_t stamp, const void *bytes, size_t size,
                             SnapshotReason *reason)
{
    ImportWalk import = {.walk = {WALK_OVERWRITE, .with_unhashed = true, .visit = take_word}};
    const SnapshotVerdict verdict = wire_open(&import.reader, stamp, bytes, size, reason);
    if (verdict != SNAPSHOT_OK)
        return verdict;
    world->fight.buff_pool = world->fight.record_pool = (Pool){.free = NONE};
    if (!state_walk(&import.walk, world)) {
        char place[sizeof reason->text / 2];
        state_walk_place(&import.walk, place, sizeof place);
        return snapshot_verdict(SNAPSHOT_DAMAGED, reason, "the export %s %s",
                                import.walk.out_of_range ? "has an impossible" : "ends before",
                                place);
    }
    if (import.reader.next != import.reader.end)
        return snapshot_verdict(SNAPSHOT_DAMAGED, reason, "the export goes on after its end");
    actors_set_count(world, world->actor_count);
    const char *broken = "every actor, buff, projectile and area has a definition";
    if (has_every_definition(world)) {
        derive(world);
        broken = world_validate(world);
    }
    return broken ? snapshot_verdict(SNAPSHOT_DAMAGED, reason, "the export breaks the rule that %s",
                                     broken)
                  : SNAPSHOT_OK;
}
