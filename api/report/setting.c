/* What stays the same through a fight, as JSON. */
#include "api/report/values.h"

static void write_heights(Writer *out, const Solid *solid)
{
    write_open(out, "heights", '[');
    for (int32_t row = 0; row < solid->rows; row++) {
        write_open(out, NULL, '[');
        for (int32_t column = 0; column < solid->columns; column++)
            write_number(out, NULL, solid->heights[row * solid->columns + column]);
        write_close(out, ']');
    }
    write_close(out, ']');
}

static void write_solid(Writer *out, const Solid *solid)
{
    static const char *const kinds[] = {"box", "ramp", "heightfield"};
    static const char *const rises[] = {"+x", "-x", "+z", "-z"};
    write_open(out, NULL, '{');
    write_text(out, "kind", kinds[solid->kind]);
    write_vec(out, "min", solid->min);
    write_vec(out, "max", solid->max);
    if (solid->kind == SOLID_RAMP)
        write_text(out, "rises", rises[solid->rises]);
    if (solid->kind == SOLID_HEIGHTFIELD)
        write_heights(out, solid);
    if (solid->climbable)
        write_flag(out, "climbable", true);
    write_close(out, '}');
}

static void write_arena(Writer *out, const Terrain *terrain)
{
    write_open(out, "arena", '{');
    write_flag(out, "ground", terrain->ground);
    write_open(out, "solids", '[');
    for (int32_t i = 0; i < terrain->solid_count; i++)
        write_solid(out, &terrain->solids[i]);
    write_close(out, ']');
    write_open(out, "water", '[');
    for (int32_t i = 0; i < terrain->water_count; i++) {
        write_open(out, NULL, '{');
        write_vec(out, "min", terrain->water[i].min);
        write_vec(out, "max", terrain->water[i].max);
        write_close(out, '}');
    }
    write_close(out, ']');
    write_close(out, '}');
}

static void write_actor(Writer *out, const Pack *pack, const ActorDef *actor)
{
    write_open(out, NULL, '{');
    write_text(out, "id", actor->id);
    write_character_key(out, "character", actor->character);
    write_team(out, "team", pack, actor->team);
    write_flag(out, "object", actor->character->object != NULL);
    write_close(out, '}');
}

static void write_skill(Writer *out, const Pack *pack, const Skill *skill)
{
    write_open(out, NULL, '{');
    write_text(out, "id", skill->id);
    write_open(out, "buttons", '[');
    for (int32_t i = 0; i < skill->buttons.count; i++)
        write_text(out, NULL, pack->buttons.items[skill->buttons.items[i]]);
    write_close(out, ']');
    write_close(out, '}');
}

enum { BONE_SAMPLES_MAX = 8 };
typedef struct BonedClips {
    const Clip *items[BONE_SAMPLES_MAX];
    int32_t count;
} BonedClips;

static void note_clip(BonedClips *clips, const Clip *clip)
{
    if (!clip || !clip->id || !clip->bones.count || clips->count == BONE_SAMPLES_MAX)
        return;
    for (int32_t i = 0; i < clips->count; i++)
        if (clips->items[i] == clip)
            return;
    clips->items[clips->count++] = clip;
}

static void note_skill(BonedClips *clips, const Skill *skill)
{
    note_clip(clips, skill->clip);
    for (int32_t i = 0; i < skill->phases.count; i++)
        note_clip(clips, skill->phases.items[i].clip);
}

/* The bone that starts farthest from the feet tells a model's size best. */
static void write_bone_sample(Writer *out, const Clip *clip)
{
    const Bone *farthest = clip->bones.items;
    for (const Bone *bone = farthest; bone < clip->bones.items + clip->bones.count; bone++)
        if (vec_length(bone_at(bone, 0).position) > vec_length(bone_at(farthest, 0).position))
            farthest = bone;
    write_open(out, NULL, '{');
    write_text(out, "clip", clip->id);
    write_text(out, "bone", farthest->name.text);
    write_vec(out, "offset", bone_at(farthest, 0).position);
    write_close(out, '}');
}

/* A script may cast a skill that the character lacks, as a preview does. */
static void write_bone_samples(Writer *out, const Match *match, const Character *character)
{
    BonedClips clips = {0};
    for (int32_t i = 0; i < POSTURE_COUNT; i++)
        note_clip(&clips, character->clips[i]);
    for (int32_t i = 0; i < character->skills.count; i++)
        note_skill(&clips, character->skills.items[i]);
    for (int32_t i = 0; i < match->inputs.count; i++) {
        const Input *input = &match->inputs.items[i];
        if (input->skill && match->actors.items[input->actor].character == character)
            note_skill(&clips, input->skill);
    }
    if (!clips.count)
        return;
    write_open(out, "bone_samples", '[');
    for (int32_t i = 0; i < clips.count; i++)
        write_bone_sample(out, clips.items[i]);
    write_close(out, ']');
}

static void write_character(Writer *out, const Pack *pack, const Character *character)
{
    write_character_key(out, NULL, character);
    write_bytes(out, ":", 1);
    write_open(out, NULL, '{');
    write_number(out, "radius", character->radius);
    write_number(out, "height", character->height);
    write_open(out, "hurtboxes", '[');
    for (int32_t i = 0; i < character->hurtboxes.count; i++) {
        const Hurtbox *hurtbox = &character->hurtboxes.items[i];
        const ShapeDef *def = &hurtbox->shape;
        HurtboxView view = {hurtbox->part, hurtbox->multiplier, def->bone.text, def->fixed};
        if (view.bone) {
            const Placement bone = bone_at(clip_bone(character->clips[STATE_IDLE], def->bone), 0);
            view.shape = shape_on_bone(&view.shape, &bone);
        }
        write_hurtbox(out, &view);
    }
    if (!character->hurtboxes.count)
        write_hurtbox(out, &(HurtboxView){"body", 1, NULL, character->body});
    write_close(out, ']');
    write_open(out, "skills", '[');
    for (int32_t i = 0; i < character->skills.count; i++)
        write_skill(out, pack, character->skills.items[i]);
    write_close(out, ']');
    write_bone_samples(out, pack->match, character);
    write_close(out, '}');
}

json_t *report_setting(const Pack *pack)
{
    Writer out = {0};
    write_open(&out, NULL, '{');
    write_integer(&out, "tick_rate", pack->tick_rate);
    write_integer(&out, "duration", pack->match->duration);
    write_arena(&out, &pack->match->terrain);
    write_open(&out, "actors", '[');
    for (int32_t i = 0; i < pack->match->actors.count; i++)
        write_actor(&out, pack, &pack->match->actors.items[i]);
    write_close(&out, ']');
    write_open(&out, "characters", '{');
    for (int32_t i = 0; i < pack->characters.count; i++)
        write_character(&out, pack, pack->characters.items[i]);
    write_close(&out, '}');
    write_close(&out, '}');
    return writer_finish(&out);
}
