#include "api/pack/records/bone.h"

#include <string.h>

const Choice timeline_types[TIMELINE_TYPE_COUNT] = {
    {"damage", "Deals damage that cannot be blocked and causes no stun."},
    {"heal", "Restores hp, up to the maximum."},
    {"hit", "A blow. With a shape it lands on whoever that touches; without, on the target."},
    {"buff", "Applies a buff."},
    {"remove_buff", "Removes a buff, or dispels those with a tag."},
    {"resource", "Adds to a resource, or takes from it."},
    {"cooldown", "Shortens or resets a cooldown."},
    {"cast", "Starts a skill in place of the running one, and pays its cost and cooldown."},
    {"projectile", "Fires projectiles."},
    {"area", "Spawns an area."},
    {"summon", "Brings a character into the fight, on the summoner's team."},
    {"turn", "Turns the actor."},
    {"grab", "Takes hold of a fighter or an object."},
    {"throw", "Lets go of what the actor holds."},
    {"teleport", "Puts an actor at a place. Two of them swap actors."},
    {"dismiss", "Ends the actor's projectiles or areas of one id, as if they had run out."},
    {"jump", "Makes the actor jump, while its skill goes on. Gravity brings it down."},
    {"sound", "A cue for a sound. It is only an event."},
    {"particle", "A cue for a visual effect. It is only an event."},

    {"speed", "Multiplies the skill's speed, from the next tick until the next such item."},
    {"loop", "Repeats its frames. Items fire again, and hits re-arm, on each pass."},
    {"hold", "Stops the clock at the start of its frame."},
    {"move", "Moves the actor along with the skill's clock."},
    {"link", "Lets the skill be cancelled into others, by their names or tags."},
    {"invulnerable", "No hit lands."},
    {"armor", "Hits deal damage, but cause no stun or reaction unless they break it."},
    {"hurtbox", "Replaces the character's hurtboxes."},
    {"modifier", "Changes an attribute while it is open."},
    {"trigger", "A trigger that listens while it is open."},
};

static const Choice parties[] = {{"self", "The actor itself."}, {"target", "The other party."}};

static const Field shaped_hit_fields[] = {
    {"shape", &FIELD_RECORD, AT(Hit, shape),
     "Where it lands. Without it, it lands on the target at any distance.", .form = AS_POINTER,
     .record = &shape_record},
    {INCLUDE(hit_record)},
};

static const Record shaped_hit_record = {FIELDS(shaped_hit_fields), .size = sizeof(Hit)};

static void see_order(Reader *reader, const Node *node, void *target)
{
    (void)node;
    if (((const Effect *)target)->select)
        reader->sight |= SEES_EVENT;
}

#define OF(type) VARIANT(EFFECT_##type)
#define CUES (OF(SOUND) | OF(PARTICLE))
#define SPAWNS (OF(PROJECTILE) | OF(AREA) | OF(SUMMON))

static const Field effect_fields[] = {
    {"type", &FIELD_CHOICE, AT(Effect, type), "What happens.", .choices = timeline_types,
     .choice_count = EFFECT_TYPE_COUNT, REQUIRED},
    {"select", &FIELD_RECORD, AT(Effect, select), "Runs it once for each actor chosen.",
     .form = AS_POINTER, .record = &group_selector_record, .after = see_order, .group = "Whom"},
    {"who", &FIELD_CHOICE, AT(Effect, who),
     "Whom it acts on. The default is `target` for `hit`, `damage` and `grab`, inside a hit's "
     "`effects`, and for what `select` chooses to hurt or help; otherwise `self`.",
     CHOICES(parties)},
    {"as_source", &FIELD_BOOLEAN, AT(Effect, as_source),
     "In a buff's trigger: the buff's source does it, from where the bearer stands. `self` is then "
     "the source, and `target` the bearer.",
     .fallback = "false"},
    {"when", &FIELD_CONDITION, AT(Effect, when), "The effect happens only if this holds."},

    {"amount", &FIELD_EXPRESSION, AT(Effect, amount), "Damage before the crit and the rules.",
     REQUIRED, .only = OF(DAMAGE), .group = ""},
    {"crit", &FIELD_RECORD, AT(Effect, crit), "Its chance of a critical hit.", .form = AS_POINTER,
     .record = &crit_record, .only = OF(DAMAGE)},
    {"tags", &FIELD_TAG, AT(Effect, tags), "Its tags, such as a damage type.", TAG_LIST,
     .only = OF(DAMAGE)},
    {"amount", &FIELD_EXPRESSION, AT(Effect, amount), "The hp restored.", REQUIRED,
     .only = OF(HEAL)},
    {INCLUDE(shaped_hit_record), AT(Effect, hit), .form = AS_POINTER, .only = OF(HIT)},

    {"buff", &FIELD_REFERENCE, AT(Effect, buff), "The buff.", .kind = KIND_BUFFS, REQUIRED,
     .only = OF(BUFF)},
    {"stacks", &FIELD_EXPRESSION, AT(Effect, stacks), "How many stacks it adds.", .fallback = "1",
     FROM_ZERO, .only = OF(BUFF)},
    {"buff", &FIELD_REFERENCE, AT(Effect, buff), "The buff.", .kind = KIND_BUFFS,
     .use = USE_MENTIONS, .pick = PICK_EXACTLY_ONE, .only = OF(REMOVE_BUFF)},
    {"tags", &FIELD_FILTER, AT(Effect, tags), "Removes every buff with one of these tags.",
     TAG_LIST, .fewest = 1, .pick = PICK_EXACTLY_ONE, .only = OF(REMOVE_BUFF)},
    {"stacks", &FIELD_EXPRESSION, AT(Effect, stacks), "How many stacks go. Without it, all.",
     FROM_ZERO, .only = OF(REMOVE_BUFF)},
    {"only_mine", &FIELD_BOOLEAN, AT(Effect, only_mine), "Buffs from other sources stay.",
     .fallback = "false", .only = OF(REMOVE_BUFF)},

    {"resource", &FIELD_RESOURCE, AT(Effect, resource), "The resource.", REQUIRED,
     .only = OF(RESOURCE)},
    {"amount", &FIELD_EXPRESSION, AT(Effect, amount), "What is added; below 0, what is taken.",
     REQUIRED, .only = OF(RESOURCE)},
    {"skill", &FIELD_REFERENCE, AT(Effect, skill), "The skill.", .kind = KIND_SKILLS,
     .use = USE_MENTIONS, .pick = PICK_EXACTLY_ONE, .only = OF(COOLDOWN)},
    {"tags", &FIELD_FILTER, AT(Effect, tags), "Acts on every skill with one of these tags.",
     TAG_LIST, .fewest = 1, .pick = PICK_EXACTLY_ONE, .only = OF(COOLDOWN)},
    {"reduce", &FIELD_DURATION, AT(Effect, reduce),
     "How much of the cooldown is removed. What is left over goes to the next charge. The default "
     "brings back one charge.",
     .only = OF(COOLDOWN)},
    {"skill", &FIELD_REFERENCE, AT(Effect, skill), "The skill.", .kind = KIND_SKILLS,
     .use = USE_CASTS, REQUIRED, .only = OF(CAST)},

    {"projectile", &FIELD_REFERENCE, AT(Effect, projectile), "The projectile.",
     .kind = KIND_PROJECTILES, REQUIRED, .only = OF(PROJECTILE)},
    {"area", &FIELD_REFERENCE, AT(Effect, area), "The area.", .kind = KIND_AREAS, REQUIRED,
     .only = OF(AREA)},
    {"character", &FIELD_REFERENCE, AT(Effect, character), "The character.",
     .kind = KIND_CHARACTERS, REQUIRED, .only = OF(SUMMON)},
    {"at", &FIELD_CHOICE, AT(Effect, at), "Where `offset` counts from. The default is `who`.",
     CHOICES(place_choices), .only = SPAWNS},
    {"offset", &FIELD_VECTOR, AT(Effect, offset), "Where it starts: right, up, forward.",
     .fallback = "[0, 0, 0]", .unit = "m", .only = SPAWNS},
    {"direction", &FIELD_CHOICE, AT(Effect, direction), "The way it points.", .fallback = "facing",
     CHOICES(direction_choices), .only = OF(PROJECTILE) | OF(AREA)},
    {"yaw", &FIELD_EXPRESSION, AT(Effect, yaw), "Turns it further, to the right.", .fallback = "0",
     .unit = "°", .only = SPAWNS},
    {"count", &FIELD_EXPRESSION, AT(Effect, count), "How many are fired.", .fallback = "1",
     RANGE(0, 1000), .only = OF(PROJECTILE)},
    {"spread", &FIELD_EXPRESSION, AT(Effect, spread), "The angle that they fan out over.",
     .fallback = "0", RANGE(0, 360), .unit = "°", .needs = "count", .only = OF(PROJECTILE)},
    {"duration", &FIELD_DURATION, AT(Effect, duration),
     "How long the summon stays. The default is for ever.", .only = OF(SUMMON)},

    {"direction", &FIELD_CHOICE, AT(Effect, direction), "The way it turns to.",
     .fallback = "toward_target", CHOICES(direction_choices), .only = OF(TURN)},
    {"max_angle", &FIELD_EXPRESSION, AT(Effect, max_angle),
     "The most that it turns. Without it there is no limit.", RANGE(0, 360), .unit = "°",
     .only = OF(TURN)},

    {"offset", &FIELD_VECTOR, AT(Effect, offset), "Where the victim is held: right, up, forward.",
     .fallback = "[0, 0, 0]", .unit = "m", .only = OF(GRAB)},
    {"duration", &FIELD_DURATION, AT(Effect, duration),
     "How long it holds. Without it, a fighter is held until the skill ends, and an object until "
     "it is thrown.",
     .only = OF(GRAB)},
    {"break_button", &FIELD_BUTTON, AT(Effect, break_button), "The victim's way out.",
     .needs = "break_window", .only = OF(GRAB)},
    {"break_window", &FIELD_DURATION, AT(Effect, break_window),
     "How long the victim has to press it.", .needs = "break_button", .only = OF(GRAB)},
    {"pair", &FIELD_RECORD, AT(Effect, pair),
     "Makes it a paired move, in which the two keep step until the skill ends.", .form = AS_POINTER,
     .record = &pairing_record, .only = OF(GRAB)},
    {"reaction", &FIELD_RECORD, AT(Effect, reaction),
     "How the body flies. Without it, it is set down.", .form = AS_POINTER,
     .record = &reaction_record, .only = OF(THROW)},
    {"hit", &FIELD_RECORD, AT(Effect, hit), "What the flying body does to those that it meets.",
     .form = AS_POINTER, .record = &hit_record, .needs = "reaction", .only = OF(THROW)},

    {"at", &FIELD_CHOICE, AT(Effect, at), "Where `offset` counts from.", CHOICES(place_choices),
     REQUIRED, .only = OF(TELEPORT)},
    {"offset", &FIELD_VECTOR, AT(Effect, offset), "Where it arrives: right, up, forward.",
     .fallback = "[0, 0, 0]", .unit = "m", .only = OF(TELEPORT)},
    {"projectile", &FIELD_REFERENCE, AT(Effect, projectile), "The projectile, by its id.",
     .kind = KIND_PROJECTILES, .use = USE_MENTIONS, .pick = PICK_EXACTLY_ONE, .only = OF(DISMISS)},
    {"area", &FIELD_REFERENCE, AT(Effect, area), "The area, by its id.", .kind = KIND_AREAS,
     .use = USE_MENTIONS, .pick = PICK_EXACTLY_ONE, .only = OF(DISMISS)},

    {"height", &FIELD_EXPRESSION, AT(Effect, height),
     "How high it rises. The default is the actor's `jump_height`.", FROM_ZERO, .unit = "m",
     .only = OF(JUMP)},
    {"distance", &FIELD_EXPRESSION, AT(Effect, distance),
     "How far it goes over level ground; below 0, backward.", .fallback = "0", .unit = "m",
     .only = OF(JUMP)},
    {"direction", &FIELD_CHOICE, AT(Effect, direction), "Which way it goes.", .fallback = "facing",
     CHOICES(direction_choices), .needs = "distance", .only = OF(JUMP)},

    {"name", &FIELD_TEXT, AT(Effect, name), "What the game should play.", REQUIRED, .only = CUES},
    {"bone", &FIELD_BONE, AT(Effect, bone), "A bone of the actor's clip, which it plays at.",
     .only = CUES},
    {"offset", &FIELD_VECTOR, AT(Effect, offset),
     "Where it plays, from the feet or from its `bone`: right, up, forward.",
     .fallback = "[0, 0, 0]", .unit = "m", .only = CUES},
    {"duration", &FIELD_TICKS, AT(Effect, lasts),
     "How long it lasts. On a timeline, a `cue_end` event stops it early if its skill is cut.",
     .only = CUES},
    NOTES_ROW,
};

static Party default_party(const Effect *effect, bool in_hit)
{
    const unsigned always = OF(HIT) | OF(DAMAGE) | OF(GRAB);
    const unsigned when_selected =
        OF(HEAL) | OF(BUFF) | OF(REMOVE_BUFF) | OF(RESOURCE) | OF(COOLDOWN) | OF(TELEPORT);
    const unsigned aimed =
        in_hit ? ~(OF(THROW) | OF(DISMISS)) : always | (effect->select ? when_selected : 0);
    return aimed & VARIANT(effect->type) ? PARTY_TARGET : PARTY_SELF;
}

static void begin_effect(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    (void)node;
    ((Effect *)target)->break_button = NONE;
}

static bool on_timeline(const Node *effect)
{
    return effect->parent && effect->parent->key && strcmp(effect->parent->key, "timeline") == 0;
}

static void finish_effect(Reader *reader, const Node *node, void *target)
{
    Effect *effect = target;
    if (!node_has(node, "who"))
        effect->who = default_party(effect, scope_of(reader)->in_hit);
    if (!node_has(node, "at"))
        effect->at = effect->who == PARTY_TARGET ? PLACE_TARGET : PLACE_SELF;
    if (effect->type == EFFECT_GRAB && effect->who == PARTY_SELF)
        FAIL(reader, node_at(reader, node, "who"), "an actor cannot grab itself");
    if (effect->pair)
        refuse_idle(reader, node, "duration", "beside \"pair\", which lasts as long as the skill");
    if (effect->as_source && !(reader->sight & SEES_SOURCE))
        refuse_idle(reader, node, "as_source", "outside a buff's triggers");
    const char *spawned = node_has(node, "area") ? "area" : "projectile";
    if (effect->type == EFFECT_DISMISS && json_is_object(json_object_get(node->value, spawned)))
        FAIL(reader, node_at(reader, node, spawned),
             "\"dismiss\" needs the id of the %s, not a definition", spawned);

    if (effect->bone.text && (effect->who != PARTY_SELF || !on_timeline(node)))
        names_doubt(reader, node_at(reader, node, "bone"), 0, VARIANT(FACT_BONE), effect->bone.text,
                    "no clip has the bone");

    const char *resource = json_string_value(json_object_get(node->value, "resource"));
    if (resource && (!expr_constant(&effect->amount) || effect->amount.value > 0))
        fact_note(reader, FACT_GAINED, resource);
}

const Record effect_record = {
    "effect",
    "an effect",
    "Something that happens at once: on a timeline, in a hit's `effects` or in a trigger's `do`.",
    FIELDS(effect_fields),
    .size = sizeof(Effect),
    .variety = VARIES_IN_TYPE,
    .begin = begin_effect,
    .finish = finish_effect,
};
