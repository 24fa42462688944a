/* Warnings of attacks that are out of step with their skill's active frames. */
#include "api/pack/records/skill.h"

#include <string.h>

static bool is_hit(const Item *item)
{
    return item->type == ITEM_HIT ||
           (item->type == ITEM_EFFECT && item->effect->type == EFFECT_HIT &&
            item->effect->who != PARTY_SELF);
}

static bool is_spawn(const Item *item)
{
    return item->type == ITEM_EFFECT &&
           (item->effect->type == EFFECT_PROJECTILE || item->effect->type == EFFECT_AREA);
}

/* How many of the frames from `from` to `to` are in a phase called `active`. */
static int32_t active_frames(const Skill *skill, int32_t from, int32_t to)
{
    int32_t count = 0;
    for (int32_t i = 0, end = 0; i < skill->phases.count; end += skill->phases.items[i++].frames)
        if (strcmp(skill->phases.items[i].name, "active") == 0)
            count += tick_max(0, tick_min(to, end + skill->phases.items[i].frames) -
                                     tick_max(from - 1, end));
    return count;
}

typedef struct FrameSpan {
    int32_t from, to;
} FrameSpan;

/* The first stretch of active frames. */
static FrameSpan first_active_phase(const Skill *skill)
{
    int32_t end = 0;
    const Phase *phase = skill->phases.items;
    for (; strcmp(phase->name, "active") != 0; phase++)
        end += phase->frames;
    return (FrameSpan){end + 1, end + phase->frames};
}

static void warn_out_of_step(Reader *reader, const Node *node, const Item *item, FrameSpan active,
                             const char *how)
{
    WARN(reader, node,
         "this %s is on %s, %s the active frames %d to %d; write \"during\": \"active\" to keep it "
         "in step with them",
         json_string_value(json_object_get(node->value, "type")),
         item->from == item->to ? reader_text(reader, "frame %d", item->from)
                                : reader_text(reader, "frames %d to %d", item->from, item->to),
         how, active.from, active.to);
}

/* An attack outside the active frames is most often left behind by an edit of `startup`. A
 * projectile or an area may well come before or after, so those count only where nothing else
 * happens in the active frames. */
void active_frames_check(Reader *reader, const Node *list, const SkillDraft *draft)
{
    const Skill *skill = &draft->skill;
    const Item *end = draft->items.items + draft->items.count;
    if (!reader_warns(reader, list) || active_frames(skill, 1, skill->frames) == 0)
        return;
    const FrameSpan active = first_active_phase(skill);
    const Item *first = NULL; /* The first item in the active frames. */
    for (const Item *item = draft->items.items; item < end; item++)
        if (active_frames(skill, item->from, item->to) > 0 &&
            (!first || item->from < first->from) &&
            (is_hit(item) || is_spawn(item) || item->type == ITEM_MOVE || item->type == ITEM_LOOP))
            first = item;
    for (const Item *item = draft->items.items; item < end; item++) {
        const Node *node = node_item(reader, list, item->listed);
        if (!(is_hit(item) || is_spawn(item)) || node_has(node, "during"))
            continue;
        const int32_t within = active_frames(skill, item->from, item->to);
        if (within <= item->to - item->from && (is_hit(item) || !first))
            warn_out_of_step(reader, node, item, active, within ? "partly outside" : "outside");
        else if (item == first && item->from > active.from)
            warn_out_of_step(reader, node, item, active, "so nothing happens at the start of");
    }
}
