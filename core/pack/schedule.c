/* Lays a skill's timeline out along its clock. */
#include "core/base/bits.h"
#include "core/pack/traits.h"

#include <stdlib.h>
#include <string.h>

static bool is_window(const Item *item)
{
    return item->type >= ITEM_HIT && item->type <= ITEM_TRIGGER;
}

static bool only_reports(const Item *item)
{
    if (item->type == ITEM_EFFECT)
        return item->effect->type == EFFECT_SOUND || item->effect->type == EFFECT_PARTICLE;
    return item->type == ITEM_PHASE || item->type == ITEM_MARKER;
}

static bool is_skippable(const Item *item)
{
    return only_reports(item) && !expr_leaves_trace(&item->when) &&
           !(item->type == ITEM_EFFECT && item->effect->select);
}

/* Whether the skill's own motion carries a hitbox on the way from its last frame to the next. A
 * loop may open the window again instead. */
static bool carried_out(const Skill *skill, const Item *hit)
{
    bool carried = skill->root_motion;
    for (const Item *item = skill->timeline.items;
         item < skill->timeline.items + skill->timeline.count; item++) {
        if (item->from > hit->to || item->to < hit->from)
            continue;
        if (item->type == ITEM_LOOP)
            return false;
        carried |=
            item->type == ITEM_MOVE && item->move->mode != MOVE_INSTANT && item->to > hit->to;
    }
    return carried && hit->hit->shape;
}

static void sort_windows(Skill *skill, Schedule *schedule)
{
    uint64_t *const sets[] = {
        [ITEM_HIT] = &schedule->hits,
        [ITEM_MOVE] = &schedule->moves,
        [ITEM_INVULNERABLE] = &schedule->defences,
        [ITEM_ARMOR] = &schedule->defences,
        [ITEM_HURTBOX] = &schedule->hurtboxes,
        [ITEM_MODIFIER] = &schedule->modifiers,
        [ITEM_TRIGGER] = &schedule->triggers,
    };
    int32_t count = 0;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        Item *item = &skill->timeline.items[i];
        item->window = is_window(item) ? count++ : NONE;
        if (item->window == NONE)
            continue;
        schedule->windows[item->window] = item;
        *sets[item->type] |= bit(item->window);
        if (item->type == ITEM_HIT && expr_given(&item->hit->every))
            schedule->repeating |= bit(item->window);
        if (item->type == ITEM_HIT && item->hit->shape && item->hit->shape->bone.text)
            schedule->blades |= bit(item->window);
    }
    for (uint64_t moves = schedule->moves; moves;) {
        const Item *move = schedule->windows[bits_take(&moves)];
        if (move->move->mode == MOVE_INSTANT)
            continue;
        schedule->closing_late |= bit(move->window);
        for (uint64_t hits = schedule->hits; hits;) {
            const Item *hit = schedule->windows[bits_take(&hits)];
            if (hit->to == move->to)
                schedule->closing_late |= bit(hit->window);
        }
    }
    for (uint64_t hits = schedule->hits & ~schedule->closing_late; hits;) {
        const Item *hit = schedule->windows[bits_take(&hits)];
        if (carried_out(skill, hit))
            schedule->trailing |= bit(hit->window);
    }
    schedule->repeating |= schedule->blades;
    schedule->trailing |= schedule->blades;
    schedule->closing_late |= schedule->trailing;
}

static bool list_links(const Skill *skill, Schedule *schedule, Region *region)
{
    size_t count = 0;
    for (int32_t i = 0; i < skill->timeline.count; i++)
        count += skill->timeline.items[i].type == ITEM_LINK;
    if (!count)
        return true;
    const Item **link = schedule->links = REGION_NEW(region, const Item *, count + 1);
    for (int32_t i = 0; link && i < skill->timeline.count; i++)
        if (skill->timeline.items[i].type == ITEM_LINK)
            *link++ = &skill->timeline.items[i];
    return link;
}

/* While sorting, `next_effective` holds the order of listing, since qsort is not stable. */
static int compare_entries(const void *left, const void *right)
{
    const ScheduleEntry *a = left, *b = right;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return a->next_effective < b->next_effective ? -1 : 1;
}

static void add_entry(Schedule *schedule, int32_t *count, int32_t frame, const Item *item,
                      const Item *closes)
{
    const int64_t position = (frame - 1) * schedule->frame_units;
    if (frame < 1 || position >= schedule->end)
        return;
    schedule->entries[*count] = (ScheduleEntry){
        position, *count, item, closes, item && only_reports(item), item && is_skippable(item)};
    ++*count;
}

static bool lay_out_entries(Skill *skill, Schedule *schedule, Region *region)
{
    const size_t named_count = (size_t)skill->phases.count + (size_t)skill->markers.count;
    Item *named = REGION_NEW(region, Item, named_count);
    schedule->entries =
        REGION_NEW(region, ScheduleEntry, named_count + 2 * (size_t)skill->timeline.count + 2);
    if (!named || !schedule->entries)
        return false;

    int32_t count = 0, frame = 1;
    for (int32_t i = 0; i < skill->phases.count; i++, named++) {
        *named = (Item){.type = ITEM_PHASE, .from = frame, .name = skill->phases.items[i].name};
        add_entry(schedule, &count, frame, named, NULL);
        frame += skill->phases.items[i].frames;
    }
    for (int32_t i = 0; i < skill->markers.count; i++, named++) {
        const Marker *marker = &skill->markers.items[i];
        *named = (Item){.type = ITEM_MARKER, .from = marker->frame, .name = marker->name};
        add_entry(schedule, &count, marker->frame, named, NULL);
    }
    add_entry(schedule, &count, skill->free, NULL, NULL);
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        add_entry(schedule, &count, item->from, item, NULL);
        if (is_window(item) || item->type == ITEM_LOOP || item->type == ITEM_LINK)
            add_entry(schedule, &count, item->to + 1, NULL, item);
    }
    qsort(schedule->entries, (size_t)count, sizeof(ScheduleEntry), compare_entries);

    schedule->entry_count = count + 1;
    schedule->entries[count] =
        (ScheduleEntry){schedule->end, schedule->end, NULL, NULL, false, false};
    for (ScheduleEntry *entry = &schedule->entries[count]; entry-- > schedule->entries;)
        entry->next_effective = entry->skippable ? entry[1].next_effective : entry->position;
    return true;
}

static bool has_root(const Clip *clip)
{
    return clip && (clip->root || clip->root_yaw);
}

/* Stretches a clip over so many frames, from where the path has got to. */
static void append_root(Schedule *schedule, const Clip *clip, int32_t frames)
{
    RootKey *keys = schedule->root.items;
    const RootKey start = keys[schedule->root.count - 1];
    const Heading facing = heading_from_yaw(start.yaw);
    const int32_t steps = has_root(clip) ? clip->frames : 1;
    for (int32_t i = 1; i <= steps; i++) {
        RootKey key = start;
        key.frame += (double)frames * i / steps;
        if (clip && clip->root)
            key.position =
                vec_add(key.position, vec_to_world(vec_sub(clip->root[i], clip->root[0]), facing));
        if (clip && clip->root_yaw)
            key.yaw += clip->root_yaw[i] - clip->root_yaw[0];
        keys[schedule->root.count++] = key;
    }
}

static bool trace_root(const Skill *skill, Schedule *schedule, Region *region)
{
    bool any = has_root(skill->clip);
    size_t keys = 1 + (any ? (size_t)skill->clip->frames : 0);
    for (int32_t i = 0; i < skill->phases.count; i++) {
        const Clip *clip = skill->phases.items[i].clip;
        any |= has_root(clip);
        keys += has_root(clip) ? (size_t)clip->frames : 1;
    }
    if (!any)
        return true;
    schedule->root.items = REGION_NEW(region, RootKey, keys);
    if (!schedule->root.items)
        return false;
    schedule->root.count = 1;
    if (has_root(skill->clip))
        append_root(schedule, skill->clip, skill->frames);
    else
        for (int32_t i = 0; i < skill->phases.count; i++)
            append_root(schedule, skill->phases.items[i].clip, skill->phases.items[i].frames);
    return true;
}

/* Counts the frames up to the end of the startup and active phases or, without those, of the last
 * hit window. */
static int32_t attack_frames(const Skill *skill)
{
    int32_t frames = 0, passed = 0;
    for (int32_t i = 0; i < skill->phases.count; i++) {
        const Phase *phase = &skill->phases.items[i];
        passed += phase->frames;
        if (strcmp(phase->name, "startup") == 0 || strcmp(phase->name, "active") == 0)
            frames = passed;
    }
    for (uint64_t hits = frames ? 0 : skill->schedule->hits; hits;) {
        const Item *hit = skill->schedule->windows[bits_take(&hits)];
        frames = hit->to > frames ? hit->to : frames;
    }
    return frames;
}

bool schedule_build(Skill *skill, int32_t tick_rate, Region *region)
{
    Schedule *schedule = REGION_NEW(region, Schedule, 1);
    if (!schedule)
        return false;
    skill->schedule = schedule;
    schedule->frame_units = CLOCK_UNITS * tick_rate;
    schedule->end = schedule->frame_units * skill->frames;
    sort_windows(skill, schedule);
    schedule->yields = skill->cancelable || skill->free || skill->layer == LAYER_UPPER;
    schedule->attack_frames = attack_frames(skill);
    return list_links(skill, schedule, region) && lay_out_entries(skill, schedule, region) &&
           trace_root(skill, schedule, region);
}

const Phase *skill_phase(const Skill *skill, int32_t frame)
{
    const Phase *phase = skill->phases.items, *last = phase + skill->phases.count - 1;
    for (; phase < last && frame > phase->frames; phase++)
        frame -= phase->frames;
    return phase;
}
