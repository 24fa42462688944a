#include "api/pack/bones.h"

#include "api/pack/kit.h"

enum { BONES_LISTED_MAX = 12 };

/* A field `bone`. */
typedef struct BoneUse {
    Reader *reader;
    const Node *node;
    BoneName name;
} BoneUse;

static BoneUse use_in(Reader *reader, const Node *holder, BoneName name)
{
    return (BoneUse){reader, node_at(reader, holder, "bone"), name};
}

static BoneUse use_in_shape(Reader *reader, const Node *holder, const ShapeDef *shape)
{
    return use_in(reader, node_at(reader, holder, "shape"), shape->bone);
}

/* `of` says whose clip it is. A null clip has been reported as missing. */
static bool require_bone(const BoneUse *use, const Clip *clip, const char *of)
{
    Reader *reader = use->reader;
    reader_charge(reader, clip ? (size_t)clip->bones.count : 1);
    if (!clip || clip_bone(clip, use->name))
        return true;
    Names names = {0};
    for (int32_t i = 0; i < clip->bones.count; i++)
        PUSH(reader, const char *, names, clip->bones.items[i].name.text);
    const Suggestion near = names_nearest(names, use->name.text);
    const bool many = names.count > BONES_LISTED_MAX;
    names.count = many ? BONES_LISTED_MAX : names.count;
    FAIL(reader, use->node,
         "the %s%s has no bone \"%s\"; it has %s%s%s it with `spar import MODEL --bone '%s'`, or "
         "write it in the clip's \"bones\"",
         clip->id ? reader_text(reader, "clip \"%s\"", clip->id) : "inline clip", of,
         use->name.text,
         names.count ? reader_listing(reader, names, many ? ", " : " and ") : "none",
         many ? " and others" : "",
         near.best ? reader_text(reader, "%s If not, bake", did_you_mean(reader, &near, ""))
                   : ". Bake",
         use->name.text);
    return false;
}

/* Of the clips that a skill plays on some frames. `needed` refuses frames with no clip. */
static bool require_in_skill(const BoneUse *use, const Definition *definition, int32_t from,
                             int32_t to, bool needed)
{
    const Skill *skill = definition->compiled;
    const char *of = needed ? "" : reader_text(use->reader, " of the skill \"%s\"", skill->id);
    if (node_has(definition->node, "clip"))
        return require_bone(use, skill->clip, of);
    const json_t *listed = json_object_get(definition->value, "phases");
    bool unresolved = false;
    for (size_t i = 0, named = 0, found = 0; i < json_array_size(listed); i++) {
        named += json_object_get(json_array_get(listed, i), "clip") != NULL;
        found += i < (size_t)skill->phases.count && skill->phases.items[i].clip;
        unresolved = named > found && pack_reader(use->reader)->purpose == PURPOSE_CHECK;
    }
    int32_t first = 1;
    for (int32_t i = 0; i < skill->phases.count; first += skill->phases.items[i++].frames) {
        const Phase *phase = &skill->phases.items[i];
        if (first > to || first + phase->frames <= from)
            continue;
        if (!phase->clip && needed && !unresolved) {
            FAIL(use->reader, use->node,
                 "the bone \"%s\" needs a clip that has it, but the skill plays no \"clip\" on "
                 "frame %d",
                 use->name.text, first > from ? first : from);
            return false;
        }
        if (!require_bone(use, phase->clip, of))
            return false;
    }
    return true;
}

static void measure_reach(Reader *reader, ShapeDef *shape)
{
    const Definitions clips = pack_reader(reader)->built[KIND_CLIPS];
    for (int32_t i = 0; i < clips.count; i++) {
        const Clip *clip = clips.items[i]->compiled;
        const Bone *bone = clip_bone(clip, shape->bone);
        reader_charge(reader, 1 + (size_t)clip->bones.count);
        shape->bone_reach = fmax(shape->bone_reach, bone ? bone->reach : 0);
    }
}

static void link_item(Reader *reader, const Definition *skill, const Item *item)
{
    const Hit *hit = item->effect ? item->effect->hit : item->hit;
    const bool blade = hit && hit->shape && hit->shape->bone.text;
    const bool cue = item->effect && item->effect->bone.text && item->effect->who == PARTY_SELF;
    if (!blade && !cue && !item->hurtboxes.count)
        return;
    const Node *node =
        node_item(reader, node_member(reader, skill->node, "timeline"), item->listed);
    if (blade || cue) {
        const BoneUse use = blade ? use_in_shape(reader, node, hit->shape)
                                  : use_in(reader, node, item->effect->bone);
        if (blade && item->type != ITEM_HIT)
            FAIL(reader, use.node,
                 "\"bone\" has no effect on a hit with \"select\" or \"who\": \"self\"");
        else
            require_in_skill(&use, skill, item->from, item->to, true);
    }
    const Node *list = node_member(reader, node, "hurtboxes");
    for (int32_t i = 0; i < item->hurtboxes.count; i++) {
        ShapeDef *shape = &item->hurtboxes.items[i].shape;
        if (!shape->bone.text)
            continue;
        const BoneUse use = use_in_shape(reader, list ? node_item(reader, list, i) : node, shape);
        require_in_skill(&use, skill, item->from, item->to, true);
        measure_reach(reader, shape);
    }
}

/* The dead cannot be hit, but their clip stands in for a missing one of lying down. */
static bool is_hit_in(const Character *character, Posture posture, bool lying)
{
    if (posture == STATE_DEAD)
        return !character->clips[STATE_DOWN];
    return !lying || posture == STATE_IDLE || posture == STATE_DOWN;
}

static bool require_in_postures(const BoneUse *use, const Character *character, bool lying)
{
    bool sound = true;
    for (int32_t i = 0; sound && i < POSTURE_COUNT + character->hit_clips.count; i++) {
        const HitClip *variant =
            i < POSTURE_COUNT ? NULL : &character->hit_clips.items[i - POSTURE_COUNT];
        const Posture posture = variant ? variant->posture : i;
        if (is_hit_in(character, posture, lying))
            sound = require_bone(use, variant ? variant->clip : character->clips[i],
                                 reader_text(use->reader, " for `%s`", posture_name(posture)));
    }
    return sound;
}

static bool replaces_hurtboxes_throughout(const Skill *skill)
{
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        if (item->type == ITEM_HURTBOX && item->from == 1 && item->to == skill->frames &&
            !expr_given(&item->when))
            return true;
    }
    return false;
}

/* An upper-body clip may leave a bone to the legs' clip. */
static void require_in_skills(const BoneUse *use, const Character *character)
{
    const Definitions skills = pack_reader(use->reader)->built[KIND_SKILLS];
    const bool *castable = kit_castable(use->reader, character);
    for (int32_t i = 0; i < skills.count; i++) {
        const Skill *skill = skills.items[i]->compiled;
        if (castable[i] && skill->layer == LAYER_FULL && !replaces_hurtboxes_throughout(skill) &&
            !require_in_skill(use, skills.items[i], 1, skill->frames, false))
            return;
    }
}

static void link_hurtboxes(Reader *reader, const Definition *definition, bool lying)
{
    const Character *character = definition->compiled;
    const Hurtboxes hurtboxes = lying ? character->lying_hurtboxes : character->hurtboxes;
    for (int32_t i = 0; i < hurtboxes.count; i++) {
        ShapeDef *shape = &hurtboxes.items[i].shape;
        if (!shape->bone.text)
            continue;
        const Node *list =
            node_member(reader, definition->node, lying ? "lying_hurtboxes" : "hurtboxes");
        const BoneUse use = use_in_shape(reader, node_item(reader, list, i), shape);
        measure_reach(reader, shape);
        if (!json_object_get(json_object_get(definition->value, "clips"), "idle"))
            FAIL(reader, use.node,
                 "a hurtbox on the bone \"%s\" needs the character's \"clips\" to have one for "
                 "`idle`, whose first pose stands in wherever no clip plays",
                 shape->bone.text);
        else if (require_in_postures(&use, character, lying) && !lying)
            require_in_skills(&use, character);
    }
}

void bones_link(Reader *reader)
{
    const Definitions skills = pack_reader(reader)->built[KIND_SKILLS];
    for (int32_t i = 0; i < skills.count; i++) {
        const Skill *skill = skills.items[i]->compiled;
        for (int32_t k = 0; k < skill->timeline.count; k++)
            link_item(reader, skills.items[i], &skill->timeline.items[k]);
    }
    const Definitions characters = pack_reader(reader)->built[KIND_CHARACTERS];
    for (int32_t i = 0; i < characters.count; i++) {
        link_hurtboxes(reader, characters.items[i], false);
        link_hurtboxes(reader, characters.items[i], true);
    }
}
