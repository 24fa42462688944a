#include "api/document/members.h"
#include "api/pack/reader/definitions.h"
#include "api/pack/records/attributes.h"

#include <string.h>

typedef struct CharacterDraft {
    Character character;
    Entries attributes, resources, clips;
} CharacterDraft;

static const Field resource_fields[] = {
    {"max", &FIELD_EXPRESSION, AT(ResourceDef, max), "The most that the pool holds.", FROM_ZERO,
     REQUIRED},
    {"regen", &FIELD_EXPRESSION, AT(ResourceDef, regen),
     "What the pool gains each second. A negative number drains it.", .fallback = "0"},
    {"start", &FIELD_EXPRESSION, AT(ResourceDef, start),
     "What it starts with. The default is `max`.", FROM_ZERO},
};

static void finish_resource(Reader *reader, const Node *node, void *target)
{
    const ResourceDef *resource = target;
    if (resource->start.op == OP_CONSTANT && resource->max.op == OP_CONSTANT &&
        resource->start.value > resource->max.value)
        WARN(reader, node_at(reader, node, "start"), "\"start\" is cut to \"max\", %.15g",
             resource->max.value);
}

static const Record resource_record = {
    "resource",
    "a resource",
    "A pool such as mana or meter. Its expressions may read the actor's attributes; `max` and "
    "`regen` follow when those change.",
    FIELDS(resource_fields),
    .size = sizeof(ResourceDef),
    .finish = finish_resource,
};

static const Field object_fields[] = {
    {"breakable", &FIELD_BOOLEAN, AT(ObjectDef, breakable),
     "Hits take its hp. Otherwise it is struck, but loses none.", .fallback = "true"},
    {"solid", &FIELD_BOOLEAN, AT(ObjectDef, solid),
     "It stops bodies. Otherwise they pass, as over a pressure plate.", .fallback = "true"},
    {"pushable", &FIELD_BOOLEAN, AT(ObjectDef, pushable), "Bodies and reactions move it.",
     .fallback = "false"},
    {"carryable", &FIELD_BOOLEAN, AT(ObjectDef, carryable), "A `grab` takes it.",
     .fallback = "false"},
};

static const Record object_record = {
    "object",
    "a character's \"object\"",
    "Makes a character a prop or a trap. It never decides a fight, is nobody's target unless "
    "chosen, and takes anyone's hits.",
    FIELDS(object_fields),
    .size = sizeof(ObjectDef),
};

static const Choice hit_postures[] = {
    {"flinch", "Hitstun."},         {"block", "Blockstun."},   {"knocked_back", "A `back`."},
    {"launched", "A `fly`."},       {"slammed", "A `fall`."},  {"lifted", "A `rise`."},
    {"down", "Falling and lying."}, {"get_up", "Getting up."}, {"dead", "Dying."},
};

static const Choice hit_sides[] = {
    {"front", "Hits from in front."},
    {"back", "Hits from behind."},
    {"left", "Hits from its left."},
    {"right", "Hits from its right."},
};

static const Field hit_clip_fields[] = {
    {"for", &FIELD_CHOICE, AT(HitClip, posture), "The entry of `clips` that it replaces.",
     .fallback = "flinch", CHOICES(hit_postures)},
    {"side", &FIELD_CHOICE, AT(HitClip, side), "The side that was struck. Without it, any.",
     CHOICES(hit_sides)},
    {"force", &FIELD_CONSTANT, AT(HitClip, force), "The least `force` that the hit must have.",
     .fallback = "0", FROM_ZERO, .unit = "m/s"},
    {"clip", &FIELD_REFERENCE, AT(HitClip, clip), "The animation.", .kind = KIND_CLIPS, REQUIRED},
};

static Posture posture_named(const char *name)
{
    for (Posture posture = 0; posture < POSTURE_COUNT; posture++)
        if (strcmp(posture_name(posture), name) == 0)
            return posture;
    return NONE;
}

static void finish_hit_clip(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    HitClip *clip = target;
    clip->posture = posture_named(hit_postures[clip->posture].name);
    if (!node_has(node, "side"))
        clip->side = NONE;
}

static const Record hit_clip_record = {
    "hit_clip",
    "a hit clip",
    "A clip for hits from one side, or of some force. Of those that fit, one with a `side` comes "
    "first, and then the one with the highest `force`.",
    FIELDS(hit_clip_fields),
    .size = sizeof(HitClip),
    .finish = finish_hit_clip,
};

static const Choice facings[] = {
    {"movement", "It turns the way it walks."},
    {"target", "While free it faces its target, as in fighting games."},
};

static const Field character_fields[] = {
    {"attributes", &FIELD_EXPRESSION, AT(CharacterDraft, attributes),
     "Named numbers; `hp` is required. An attribute may read others, and then follows them. A "
     "summon's may read "
     "its summoner's as `source`.",
     .form = AS_MAP, .most = OWN_ATTRIBUTES_MAX, .sees = SEES_SOURCE, .blind = SEES_FIGHT,
     REQUIRED},
    {"resources", &FIELD_RECORD, AT(CharacterDraft, resources), "Pools such as mana, by name.",
     .form = AS_MAP, .record = &resource_record, .most = 64, .blind = SEES_FIGHT},
    {"skills", &FIELD_REFERENCE, AT(Character, skills),
     "Its skills. Of those that a press matches equally, the first wins.", .form = AS_LIST,
     .kind = KIND_SKILLS, .most = 1024},
    {"triggers", &FIELD_RECORD, AT(Character, triggers),
     "Its passives: on anything but `pulse` and `end`, and on `touch` only for an object.",
     TRIGGER_LIST},
    {"tags", &FIELD_TAG, AT(Character, tags), "Tags that `has` finds on the character.", TAG_LIST},
    {"radius", &FIELD_CONSTANT, AT(Character, radius), "Its body's radius.", .fallback = "0.4",
     RANGE(0, 1000), .above = true, .unit = "m", .group = "Body"},
    {"height", &FIELD_CONSTANT, AT(Character, height), "Its body's height.", .fallback = "1.8",
     RANGE(0, 1000), .above = true, .unit = "m"},
    {"hurtboxes", &FIELD_RECORD, AT(Character, hurtboxes),
     "Where it can be hit. Without them, its body's capsule.", HURTBOX_LIST},
    {"lying_hurtboxes", &FIELD_RECORD, AT(Character, lying_hurtboxes),
     "Where it can be hit while it lies. Without them, a disc of its radius and a quarter of its "
     "height.",
     HURTBOX_LIST},
    {"facing", &FIELD_CHOICE, AT(Character, facing), "How the character turns.",
     .fallback = "movement", CHOICES(facings)},
    {"clips", &FIELD_REFERENCE, AT(CharacterDraft, clips),
     "The animation for each state of motion, and for `flinch`, `block`, `guard` and `stunned`.",
     .form = AS_MAP, .kind = KIND_CLIPS},
    {"hit_clips", &FIELD_RECORD, AT(Character, hit_clips),
     "Animations that depend on the side and the force of the last hit.", .form = AS_LIST,
     .record = &hit_clip_record, .most = 256},
    {"blend_in", &FIELD_TICKS, AT(Character, blend_in),
     "How long a skill's clip takes to fade in, unless the skill says.", .fallback = "0"},
    {"blend_out", &FIELD_TICKS, AT(Character, blend_out),
     "How long a skill's clip takes to fade out, unless the skill says.", .fallback = "0"},
    {"object", &FIELD_RECORD, AT(Character, object), "Makes the character a prop or a trap.",
     .form = AS_POINTER, .record = &object_record},
    {INCLUDE(player_record), AT(Character, player)},
    {"training", &FIELD_RECORD, AT(Character, training), "What its bots may do, see and want.",
     .record = &training_record, .group = "Player"},
    NOTES_ROW,
};

static void keep_resources(Reader *reader, const Node *node, CharacterDraft *draft)
{
    Character *character = &draft->character;
    const Node *attributes = node_member(reader, node, "attributes");
    character->resources.items = NEW(reader, ResourceDef, (size_t)draft->resources.count);
    for (int32_t i = 0; i < draft->resources.count; i++) {
        const Entry *entry = &draft->resources.items[i];
        const char *name = entry->node->key;
        if (!attributes_accept_name(reader, entry->node))
            continue;
        if (node_has(attributes, name) || (pack_reader(reader)->purpose == PURPOSE_RUN &&
                                           fact_holds(reader, FACT_ATTRIBUTE, name)))
            at_key(
                FAIL(reader, entry->node,
                     "\"%s\" is an attribute too, so an expression could mean either; rename one",
                     name));
        fact_note(reader, FACT_RESOURCE, name);
        ResourceDef resource = *(const ResourceDef *)entry->value;
        resource.resource = names_index(reader, TABLE_RESOURCES, entry->node, name);
        character->resources.items[character->resources.count++] = resource;
    }
}

static void refuse_posture(Reader *reader, const Node *node)
{
    const char *all[POSTURE_COUNT];
    for (Posture posture = 0; posture < POSTURE_COUNT; posture++)
        all[posture] = posture_name(posture);
    const Names names = {all, POSTURE_COUNT};
    const Suggestion near = names_nearest(names, node->key);
    FAIL(reader, node, "there is no state \"%s\"%s", node->key,
         did_you_mean(
             reader, &near,
             reader_text(reader, "; there are %s", reader_listing(reader, names, " and "))));
}

static void keep_clips(Reader *reader, const Node *node, CharacterDraft *draft)
{
    Character *character = &draft->character;
    for (int32_t i = 0; i < draft->clips.count; i++) {
        const Entry *entry = &draft->clips.items[i];
        const Posture posture = posture_named(entry->node->key);
        if (posture == NONE)
            refuse_posture(reader, entry->node);
        else
            character->clips[posture] = *(Clip **)entry->value;
    }
    character->shows_hits = draft->clips.count || character->hit_clips.count;
    const HitClip *clips = character->hit_clips.items;
    for (int32_t i = 0; i < character->hit_clips.count; i++) {
        int32_t first = 0;
        while (clips[first].posture != clips[i].posture || clips[first].side != clips[i].side ||
               clips[first].force != clips[i].force)
            first++;
        if (first < i)
            WARN(reader, node_item(reader, node_member(reader, node, "hit_clips"), i),
                 "this clip never plays, because entry %d is for the same hits", first);
    }
}

/* The keys of `display.animations` are the ids of clips, though no fight reads them. */
static void note_animations(Reader *reader, const Node *node)
{
    const Node *animations =
        node_member(reader, node_member(reader, node, "display"), "animations");
    FOR_EACH_MEMBER (id, name, animations ? animations->value : NULL)
        reference_note(reader, (Reference){KIND_CLIPS, id, node_member(reader, animations, id),
                                           .in_key = true});
}

static Hurtboxes lying_disc(Reader *reader, const Character *character)
{
    const double height = character->height * LYING_HEIGHT;
    const Hurtbox disc = {
        .part = "body",
        .shape = {.kind = SHAPE_RING,
                  .axis = AXIS_Y,
                  .offset = {0, height / 2, 0},
                  .radius = {.op = OP_CONSTANT, .value = character->radius},
                  .height = {.op = OP_CONSTANT, .value = height}},
        .multiplier = 1,
    };
    return (Hurtboxes){reader_keep(reader, &disc, 1, sizeof disc), 1};
}

static void finish_character(Reader *reader, const Node *node, void *target)
{
    CharacterDraft *draft = target;
    Character *character = &draft->character;
    const Node *attributes = node_at(reader, node, "attributes");
    if (attributes != node && json_is_object(attributes->value) && !node_has(attributes, "hp"))
        FAIL(reader, attributes, "a character needs the attribute \"hp\"");
    character->attributes = attributes_ordered(reader, attributes, (AttributeBases){0},
                                               attributes_of(reader, draft->attributes));
    keep_resources(reader, node, draft);
    keep_clips(reader, node, draft);
    if (!character->lying_hurtboxes.count)
        character->lying_hurtboxes = lying_disc(reader, character);
    note_animations(reader, node);
    const unsigned impossible =
        VARIANT(ON_PULSE) | VARIANT(ON_END) | (character->object ? 0 : VARIANT(ON_TOUCH));
    triggers_check(reader, node, character->triggers, ~impossible,
                   character->object ? "an object" : "a character without \"object\"");
}

const Record character_record = {
    "character",
    "a character",
    "A fighter, a prop or a trap. Its durations are in ticks, as are those of what is inline in "
    "it.",
    FIELDS(character_fields),
    .size = sizeof(Character),
    .draft_size = sizeof(CharacterDraft),
    .finish = finish_character,
};
