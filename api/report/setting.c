/* What stays the same through a fight, as JSON. */
#include "api/report/values.h"

static json_t *report_heights(const Solid *solid)
{
    json_t *rows = json_array();
    for (int32_t row = 0; row < solid->rows; row++) {
        json_t *heights = json_array();
        for (int32_t column = 0; column < solid->columns; column++)
            json_array_append_new(heights,
                                  report_number(solid->heights[row * solid->columns + column]));
        json_array_append_new(rows, heights);
    }
    return rows;
}

static json_t *report_solid(const Solid *solid)
{
    static const char *const kinds[] = {"box", "ramp", "heightfield"};
    static const char *const rises[] = {"+x", "-x", "+z", "-z"};
    json_t *json = json_pack("{s:s, s:o, s:o}", "kind", kinds[solid->kind], "min",
                             report_vec(solid->min), "max", report_vec(solid->max));
    if (solid->kind == SOLID_RAMP)
        PUT(json, "rises", report_text(rises[solid->rises]));
    if (solid->kind == SOLID_HEIGHTFIELD)
        PUT(json, "heights", report_heights(solid));
    if (solid->climbable)
        PUT(json, "climbable", json_true());
    return json;
}

static json_t *report_arena(const Terrain *terrain)
{
    json_t *solids = json_array(), *water = json_array();
    for (int32_t i = 0; i < terrain->solid_count; i++)
        json_array_append_new(solids, report_solid(&terrain->solids[i]));
    for (int32_t i = 0; i < terrain->water_count; i++)
        json_array_append_new(water,
                              json_pack("{s:o, s:o}", "min", report_vec(terrain->water[i].min),
                                        "max", report_vec(terrain->water[i].max)));
    return json_pack("{s:b, s:o, s:o}", "ground", terrain->ground, "solids", solids, "water",
                     water);
}

static json_t *report_character(const Pack *pack, const Character *character)
{
    json_t *hurtboxes = json_array(), *skills = json_array();
    for (int32_t i = 0; i < character->hurtboxes.count; i++) {
        const Hurtbox *hurtbox = &character->hurtboxes.items[i];
        json_array_append_new(
            hurtboxes, report_hurtbox(hurtbox->part, hurtbox->multiplier, &hurtbox->shape.fixed));
    }
    if (!character->hurtboxes.count)
        json_array_append_new(hurtboxes, report_hurtbox("body", 1, &character->body));
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        json_t *buttons = json_array();
        for (int32_t j = 0; j < skill->buttons.count; j++)
            json_array_append_new(buttons,
                                  report_text(pack->buttons.items[skill->buttons.items[j]]));
        json_array_append_new(skills, json_pack("{s:s, s:o}", "id", skill->id, "buttons", buttons));
    }
    return json_pack("{s:o, s:o, s:o, s:o}", "radius", report_number(character->radius), "height",
                     report_number(character->height), "hurtboxes", hurtboxes, "skills", skills);
}

json_t *report_setting(const Pack *pack)
{
    json_t *actors = json_array(), *characters = json_object();
    for (int32_t i = 0; i < pack->actors.count; i++) {
        const ActorDef *actor = &pack->actors.items[i];
        json_array_append_new(actors, json_pack("{s:s, s:o, s:o, s:b}", "id", actor->id,
                                                "character", report_character_key(actor->character),
                                                "team", report_team(pack, actor->team), "object",
                                                actor->character->object != NULL));
    }
    for (int32_t i = 0; i < pack->characters.count; i++) {
        json_t *key = report_character_key(pack->characters.items[i]);
        PUT(characters, json_string_value(key), report_character(pack, pack->characters.items[i]));
        json_decref(key);
    }
    return json_pack("{s:i, s:i, s:o, s:o, s:o}", "tick_rate", pack->tick_rate, "duration",
                     pack->duration, "arena", report_arena(&pack->terrain), "actors", actors,
                     "characters", characters);
}
