#include "api/pack/records/kinds.h"

#include "api/pack/records/common.h"

#include <string.h>

extern const Record skill_record, buff_record, projectile_record, area_record, clip_record,
    bot_record, character_record, arena_record, scenario_record;

const KindDescriptor pack_kinds[KIND_COUNT] = {
    [KIND_SKILLS] = {"skills", "skill", &skill_record, COUNTS_FRAMES,
                     "A skill is a timeline of phases, hits and effects.",
                     "{startup: 6, active: 3, recovery: 12, timeline: [{type: hit, during: active, "
                     "shape: {kind: sphere, radius: 0.6, offset: [0, 1.1, 1]}, damage: 20, "
                     "hitstun: 16, blockstun: 12}]}",
                     .id = MEMBER(Skill, id), .symbol = MEMBER(Skill, name),
                     .index = MEMBER(Skill, index)},
    [KIND_BUFFS] = {"buffs", "buff", &buff_record, COUNTS_FRAMES,
                    "A buff changes its bearer for a time: a poison, a shield, a slow.",
                    "{duration: 3s, period: 1s, damage: 5}", .id = MEMBER(Buff, id),
                    .symbol = MEMBER(Buff, name), .index = MEMBER(Buff, index)},
    [KIND_PROJECTILES] = {"projectiles", "projectile", &projectile_record, COUNTS_FRAMES,
                          "A projectile flies along a path and carries a hit.",
                          "{speed: 12, range: 12, radius: 0.2, hit: {damage: 20}}",
                          .may_be_inline = true, .id = MEMBER(ProjectileDef, id)},
    [KIND_AREAS] = {"areas", "area", &area_record, COUNTS_FRAMES,
                    "An area stays in a place and hits those inside it.",
                    "{shape: {kind: sphere, radius: 2}, duration: 1s, hit: {damage: 20}}",
                    .may_be_inline = true, .id = MEMBER(AreaDef, id)},
    [KIND_CLIPS] = {"clips", "clip", &clip_record, COUNTS_FRAMES,
                    "A clip is an animation's length, events and root motion.",
                    "{fps: 30, frames: 30}", .may_be_inline = true, .is_read_at_once = true,
                    .id = MEMBER(Clip, id)},
    [KIND_BOTS] = {"bots", "bot", &bot_record, COUNTS_TICKS,
                   "A bot is a player that has learned by itself. A `learn` study makes one.",
                   "{sees: [], does: [stand, move toward, move away]}", .is_read_at_once = true,
                   .id = MEMBER(Bot, id)},
    [KIND_CHARACTERS] = {"characters", "character", &character_record, COUNTS_TICKS,
                         "A character has attributes, skills and a policy that plays it.",
                         "{attributes: {hp: 300}}", .may_be_inline = true,
                         .id = MEMBER(Character, id), .index = MEMBER(Character, index)},
    [KIND_ARENAS] = {"arenas", "arena", &arena_record, COUNTS_TICKS,
                     "An arena is the ground, walls and water of a fight.",
                     "{solids: [{kind: box, min: [-3, 0, 3], max: [3, 2, 3.5]}]}",
                     .may_be_inline = true, .is_read_at_once = true},
    [KIND_RULES] = {"rules", "rules", &rules_record, COUNTS_TICKS,
                    "Rules hold a game's own formulas, such as what armour does.", "{damage: raw}",
                    .label = "rule set", .may_be_inline = true, .is_read_at_once = true},
    [KIND_SCENARIOS] = {"scenarios", "scenario", &scenario_record, COUNTS_TICKS,
                        "A scenario says who fights, where, and with what inputs.",
                        .starter = "{duration: 30s, actors: [{id: left, character: {attributes: "
                                   "{hp: 300}}, position: [0, 0, 0]}, {id: right, character: "
                                   "{attributes: {hp: 300}}, position: [0, 0, 4], yaw: 180}]}"},
};

Kind kind_named(const char *name)
{
    Kind kind = 0;
    while (kind < KIND_COUNT && strcmp(pack_kinds[kind].key, name) != 0)
        kind++;
    return kind;
}
