#include "tests/embed/knights.h"

const char knights_text[] =
    "skills:\n"
    "  slash:\n"
    "    {startup: 6, active: 3, recovery: 12, buttons: [attack], cost: {mana: 5}, clip: swing,\n"
    "     timeline: [{type: hit, from: 7, to: 9, damage: 20 + self.attack * 0.5, hitstun: 16,\n"
    "                 shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}}]}\n"
    "  call:\n"
    "    {frames: 1, timeline: [{type: summon, frame: 1, character: knight, offset: [5, 0, 0]},\n"
    "     {type: projectile, frame: 1, direction: aim, offset: [0, 1, 0],\n"
    "      projectile: {speed: 6}},\n"
    "     {type: turn, frame: 1, direction: camera}]}\n"
    "  ward:\n"
    "    {frames: 2, cooldown: 1s, charges: 2, timeline: [{type: invulnerable, from: 1, to: 2},\n"
    "     {type: buff, frame: 1, buff: warded, stacks: 3},\n"
    "     {type: area, frame: 1, area: circle, offset: [0, 0, 2]}]}\n"
    "buffs: {warded: {stacking: stack}}\n"
    "areas: {circle: {duration: 1s, shape: {kind: sphere, radius: 1, offset: [0, 1, 0]}}}\n"
    "clips: {swing: {frames: 21}, reel: {frames: 30}, die: {frames: 30}}\n"
    "characters:\n"
    "  knight: {attributes: {hp: 80, attack: 40}, resources: {mana: {max: 50}},\n"
    "           skills: [slash, call, ward], clips: {dead: die},\n"
    "           hit_clips: [{side: front, clip: reel}]}\n"
    "  giant: {attributes: {hp: 900}}\n"
    "scenarios:\n"
    "  duel: {seed: 31, actors: [{id: b, character: knight, position: [0, 0, 1.5], yaw: 180},\n"
    "                            {id: a, character: knight}]}\n";

void *counted_allocate(void *context, size_t size)
{
    Fixture *fixture = context;
    fixture->allocations++;
    fixture->held++;
    return malloc(size);
}

void counted_release(void *context, void *memory)
{
    ((Fixture *)context)->held--;
    free(memory);
}

int open_world(void **state)
{
    static Fixture fixture;
    const SparLoadOptions options = {
        .context = &fixture, .allocate = counted_allocate, .release = counted_release};
    fixture.pack = spar_pack_load(knights_text, strlen(knights_text), &options, sizeof options);
    fixture.world = fixture.pack ? spar_world_create(fixture.pack, 1) : NULL;
    *state = &fixture;
    return fixture.world && fixture.held > 0 ? 0 : -1;
}

int close_world(void **state)
{
    Fixture *fixture = *state;
    spar_world_free(fixture->world);
    spar_pack_free(fixture->pack);
    return fixture->held;
}

SparEvent step_until(SparWorld *world, const char *type)
{
    SparEvent event = {0};
    while (!spar_world_is_over(world)) {
        spar_world_step(world);
        for (int32_t i = 0; spar_world_event(world, i, &event, sizeof event); i++)
            if (strcmp(event.type, type) == 0)
                return event;
    }
    fail_msg("no %s came", type);
    return event;
}

SparActor actor_of(const SparWorld *world, int32_t index)
{
    SparActor actor = {0};
    assert_true(spar_world_actor(world, index, &actor, sizeof actor));
    return actor;
}

SparPack *load_with(const char *overrides)
{
    const SparLoadOptions options = {.overrides = overrides};
    SparPack *pack = spar_pack_load(knights_text, strlen(knights_text), &options, sizeof options);
    assert_non_null(pack);
    return pack;
}
