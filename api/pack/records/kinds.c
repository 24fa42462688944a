#include "api/pack/records/kinds.h"

#include "api/pack/records/common.h"

#include <string.h>

extern const Record skill_record, buff_record, projectile_record, area_record, clip_record,
    character_record, arena_record, scenario_record;

const KindDescriptor pack_kinds[KIND_COUNT] = {
    [KIND_SKILLS] = {"skills", "skill", &skill_record, COUNTS_FRAMES, .id = MEMBER(Skill, id),
                     .symbol = MEMBER(Skill, name), .index = MEMBER(Skill, index)},
    [KIND_BUFFS] = {"buffs", "buff", &buff_record, COUNTS_FRAMES, .id = MEMBER(Buff, id),
                    .symbol = MEMBER(Buff, name), .index = MEMBER(Buff, index)},
    [KIND_PROJECTILES] = {"projectiles", "projectile", &projectile_record, COUNTS_FRAMES,
                          .may_be_inline = true, .id = MEMBER(ProjectileDef, id)},
    [KIND_AREAS] = {"areas", "area", &area_record, COUNTS_FRAMES, .may_be_inline = true,
                    .id = MEMBER(AreaDef, id)},
    [KIND_CLIPS] = {"clips", "clip", &clip_record, COUNTS_FRAMES, .may_be_inline = true,
                    .is_read_at_once = true, .id = MEMBER(Clip, id)},
    [KIND_CHARACTERS] = {"characters", "character", &character_record, COUNTS_TICKS,
                         .may_be_inline = true, .id = MEMBER(Character, id),
                         .index = MEMBER(Character, index)},
    [KIND_ARENAS] = {"arenas", "arena", &arena_record, COUNTS_TICKS, .may_be_inline = true,
                     .is_read_at_once = true},
    [KIND_RULES] = {"rules", "rules", &rules_record, COUNTS_TICKS, .may_be_inline = true,
                    .is_read_at_once = true},
    [KIND_SCENARIOS] = {"scenarios", "scenario", &scenario_record, .durations = COUNTS_TICKS},
};

Kind kind_named(const char *name)
{
    Kind kind = 0;
    while (kind < KIND_COUNT && strcmp(pack_kinds[kind].key, name) != 0)
        kind++;
    return kind;
}
