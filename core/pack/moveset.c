#include "core/pack/moveset.h"

bool moveset_create(Moveset *moveset, int32_t skill_count, Region *region)
{
    *moveset = (Moveset){.skills.items = REGION_NEW(region, const Skill *, (size_t)skill_count + 1),
                         .queue.items = REGION_NEW(region, const Skill *, (size_t)skill_count + 1),
                         .entries = REGION_NEW(region, MovesetEntry, (size_t)skill_count + 1)};
    return !region->exhausted;
}

void moveset_visit_targets(const Moveset *moveset, const Skill *first,
                           void (*visit)(void *context, const Skill *target, bool by_press),
                           void *context)
{
    if (first->combo_early)
        visit(context, first->combo_early, true);
    if (first->combo_late)
        visit(context, first->combo_late, true);
    for (int32_t i = 0; i < first->timeline.count; i++) {
        const Item *item = &first->timeline.items[i];
        int32_t place = 0;
        for (const Skill *target;
             item->type == ITEM_LINK &&
             (target = link_next_target(item, first, moveset->character, &place));)
            visit(context, target, item->button != NONE && place <= item->skills.count);
        const Effects effects = item_effects(item);
        for (int32_t k = 0; k < effects.count; k++)
            if (effects.items[k].type == EFFECT_CAST && effects.items[k].who == PARTY_SELF &&
                effects.items[k].skill)
                visit(context, effects.items[k].skill, false);
    }
}

static void add(void *context, const Skill *skill, bool by_press)
{
    Moveset *moveset = context;
    MovesetEntry *entry = &moveset->entries[skill->index];
    entry->marked |= by_press;
    if (entry->access != ACCESS_NONE)
        return;
    entry->access = ACCESS_FOLLOW_UP;
    moveset->skills.items[moveset->skills.count++] = skill;
}

static void enqueue(void *context, const Skill *skill, bool by_press)
{
    (void)by_press;
    Moveset *moveset = context;
    if (moveset->entries[skill->index].marked)
        moveset->queue.items[moveset->queue.count++] = skill;
    moveset->entries[skill->index].marked = false;
}

/* Takes the marks off the skill, and off all that it leads to. */
static void reach(Moveset *moveset, const Skill *skill)
{
    enqueue(moveset, skill, false);
    while (moveset->queue.count > 0)
        moveset_visit_targets(moveset, moveset->queue.items[--moveset->queue.count], enqueue,
                              moveset);
}

/* The marks are on the follow-ups. Of a circle of them, the one that is listed first has a key. */
static void give_keys(Moveset *moveset)
{
    const Character *character = moveset->character;
    for (int32_t i = 0; i < moveset->skills.count; i++) {
        MovesetEntry *entry = &moveset->entries[moveset->skills.items[i]->index];
        entry->access = entry->listed && !entry->marked ? ACCESS_KEY : ACCESS_FOLLOW_UP;
        entry->marked = true;
    }
    for (int32_t i = 0; i < character->skills.count; i++)
        if (moveset_access(moveset, character->skills.items[i]) == ACCESS_KEY)
            reach(moveset, character->skills.items[i]);
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        if (moveset->entries[skill->index].marked)
            moveset->entries[skill->index].access = ACCESS_KEY;
        reach(moveset, skill);
    }
}

void moveset_fill(Moveset *moveset, const Character *character)
{
    for (; moveset->skills.count > 0; moveset->skills.count--)
        moveset->entries[moveset->skills.items[moveset->skills.count - 1]->index] =
            (MovesetEntry){0};
    moveset->character = character;
    moveset->has_buttons = false;
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        add(moveset, skill, false);
        moveset->entries[skill->index].listed = true;
        if (skill->buttons.count)
            moveset->entries[skill->index].access = ACCESS_BUTTONS;
        moveset->has_buttons |= skill->buttons.count > 0;
    }
    for (int32_t i = 0; i < moveset->skills.count; i++)
        moveset_visit_targets(moveset, moveset->skills.items[i], add, moveset);
    if (!moveset->has_buttons)
        give_keys(moveset);
    for (int32_t i = 0; i < moveset->skills.count; i++)
        moveset->entries[moveset->skills.items[i]->index].marked = false;
}
