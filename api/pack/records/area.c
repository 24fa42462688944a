#include "api/pack/records/common.h"

static const Choice occasions[] = {
    {"spawn", "Those inside when it appears."},
    {"enter", "Each who comes in."},
    {"exit", "Each who goes out."},
    {"period", "Those inside at each period."},
    {"expire", "Those inside when it ends."},
};

static const Choice bearers[] = {
    {"enemies", "The owner's enemies."},
    {"allies", "The owner's allies."},
    {"all", "Every fighter."},
    {"objects", "Objects alone."},
};

static const Field aura_fields[] = {
    {"buff", &FIELD_REFERENCE, AT(Aura, effect.buff),
     "The buff. If it has a `duration`, it lingers that long on one who leaves.",
     .kind = KIND_BUFFS, REQUIRED},
    {"targets", &FIELD_CHOICE, AT(Aura, reach.targets), "Who gets the buff.", .fallback = "allies",
     CHOICES(bearers)},
    {"include_self", &FIELD_BOOLEAN, AT(Aura, include_self),
     "With `allies` or `all`, the area's owner gets the buff too.", .fallback = "true"},
    {"filter", &FIELD_CONDITION, AT(Aura, reach.filter),
     "Only an actor of whom this holds gets the buff. It is read as that actor enters, who is "
     "`target` in it."},
    {"through_walls", &FIELD_BOOLEAN, AT(Aura, reach.through_walls),
     "Those whom solids hide from the area's centre get the buff too.", .fallback = "false"},
};

static const Record aura_record = {
    "aura",
    "an aura",
    "A buff that an area holds on those inside.",
    FIELDS(aura_fields),
    .size = sizeof(Aura),
};

static const Field area_fields[] = {
    FPS_ROW,
    {"shape", &FIELD_RECORD, AT(AreaDef, shape), "The space that the area covers.",
     .record = &shape_record, REQUIRED},
    {"duration", &FIELD_DURATION, AT(AreaDef, duration),
     "How long the area stays. By default it ends on the tick on which it spawns."},
    {"follow", &FIELD_BOOLEAN, AT(AreaDef, follow), "It stays with the actor that it spawned at.",
     .fallback = "false"},
    {"hit_on", &FIELD_FLAGS, AT(AreaDef, hit_on), "When the area's hit lands.", .fallback = "spawn",
     CHOICES(occasions), .fewest = 1, .needs = "hit"},
    {"period", &FIELD_DURATION, AT(AreaDef, period), "The time between its pulses.", POSITIVE,
     .needs = "duration"},
    {"hit", &FIELD_RECORD, AT(AreaDef, hit), "The hit that each victim takes.", .form = AS_POINTER,
     .record = &hit_record},
    {"aura", &FIELD_RECORD, AT(AreaDef, aura), "A buff that those inside have while they stay.",
     .form = AS_POINTER, .record = &aura_record, .needs = "duration"},
    {"triggers", &FIELD_RECORD, AT(AreaDef, triggers),
     "On `start`, `pulse`, `hit`, `blocked`, `kill` or `end`. What they spawn starts where it is.",
     TRIGGER_LIST},
    NOTES_ROW,
};

static void finish_area(Reader *reader, const Node *node, void *target)
{
    const AreaDef *area = target;
    const bool periodic = node_has(node, "period");
    const unsigned used = triggers_check(reader, node, area->triggers,
                                         SPAWNED_EVENTS | (periodic ? VARIANT(ON_PULSE) : 0),
                                         periodic ? "an area" : "an area without \"period\"");
    if ((area->hit_on & HIT_ON_PERIOD) && !periodic)
        FAIL(reader, node_at(reader, node, "hit_on"), "to hit on \"period\", an area needs one");
    if (area->hit_on && !(area->hit_on & HIT_ON_PERIOD) && !(used & VARIANT(ON_PULSE)))
        warn_idle(reader, node, "period",
                  "unless \"hit_on\" has \"period\", or a trigger is on \"pulse\"");
    if (area->follow && !node_has(node, "duration"))
        warn_idle(reader, node, "follow", "without \"duration\"");
}

const Record area_record = {
    "area",
    "an area",
    "A shape that stays in the world. In its expressions `self` is its owner.",
    FIELDS(area_fields),
    .size = sizeof(AreaDef),
    .finish = finish_area,
};
