#include "api/pack/records/common.h"

const KindDescriptor pack_kinds[KIND_COUNT] = {
    [KIND_SKILLS] = {"skills", "skill", &skill_record},
    [KIND_BUFFS] = {"buffs", "buff", &buff_record},
    [KIND_PROJECTILES] = {"projectiles", "projectile", &projectile_record},
    [KIND_AREAS] = {"areas", "area", &area_record},
    [KIND_CLIPS] = {"clips", "clip", &clip_record},
    [KIND_CHARACTERS] = {"characters", "character", &character_record},
    [KIND_ARENAS] = {"arenas", "arena", &arena_record},
    [KIND_RULES] = {"rules", "rules", &rules_record},
    [KIND_SCENARIOS] = {"scenarios", "scenario", &scenario_record},
};
