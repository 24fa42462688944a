/* Searches depth first with a rising limit, so that short loops are found before the tries run out.
 * After each hit of a skill, each next skill is tried at the first tick from which it connects. */
#include "core/analysis/combos.h"

#include <string.h>

_Static_assert((int)COMBO_LENGTH_MAX + 2 <= MEETINGS_MAX &&
                   COMBO_LENGTH_MAX * (INFINITE_PASSES + 1) <= REHEARSAL_GESTURES_MAX,
               "a rehearsal holds every pass of the longest loop");

enum {
    TRIED = 1,     /* It is settled since the step's last hit. */
    TAP_TRIED = 2, /* Likewise, as the follow-up of a rhythm combo. */
    BRIDGED = 4,   /* It has missed, and its own follow-ups have been tried all the same. */
    TAPPED_EARLY = 8,
    TAPPED_LATE = 16,
};

/* What the search keeps for one step of the combo. */
typedef struct ComboLevel {
    RehearsalMoment before, after; /* Around the tick on which follow-ups are being tried. */
    uint8_t *tried;                /* By Skill.index: the bits above. */
    bool misses;                   /* The step's skill lands no hit. */
    bool waited;                   /* It was cast as the skill before it finished. */
} ComboLevel;

typedef struct Searcher {
    Rehearsal rehearsal;
    const RehearsalProgress *progress;
    Moveset moveset;
    bool *gates; /* By Skill.index: some skill can be reached only through this one. */
    ComboSearch *search;
    Combo combo;
    ComboLevel levels[COMBO_LENGTH_MAX + 1]; /* The last is for a dash past the limit. */
    int32_t limit;
    bool cut_short;  /* The limit ended a combo that might have gone on. */
    bool fell_short; /* Some attack came in time, and missed. */
} Searcher;

static Tick now(const Searcher *searcher)
{
    return world_ticks(searcher->rehearsal.world);
}

static bool goes_on(const Searcher *searcher)
{
    return !searcher->progress->broken && rehearsal_goes_on(&searcher->rehearsal);
}

/* The next step from there whose skill can hit. */
static int32_t next_blow(const Combo *combo, int32_t from)
{
    while (from < combo->length && skill_first_threat(combo->gestures[from].skill) == NONE)
        from++;
    return from;
}

/* A dash or a stance that adds nothing does not make another combo. */
static bool same_blows(const Combo *one, const Combo *other)
{
    int32_t i = 0;
    int32_t k = 0;
    while (i < one->length && k < other->length &&
           one->gestures[i].skill == other->gestures[k].skill) {
        i = next_blow(one, i + 1);
        k = next_blow(other, k + 1);
    }
    return i == one->length && k == other->length;
}

static void keep_if_good(ComboSearch *search, const Combo *combo)
{
    int32_t place = 0;
    while (place < search->best_count && !same_blows(&search->best[place], combo))
        place++;
    if (place == COMBOS_KEPT)
        place--;
    if (place == search->best_count)
        search->best_count++;
    else if (search->best[place].damage >= combo->damage)
        return;
    for (; place > 0 && search->best[place - 1].damage < combo->damage; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = *combo;
}

static bool loop_within(const Combo *one, const Combo *other)
{
    bool within = true;
    for (int32_t i = one->loop_from; within && i < one->length; i++) {
        within = false;
        for (int32_t k = other->loop_from; k < other->length; k++)
            within |= one->gestures[i].skill == other->gestures[k].skill;
    }
    return within;
}

/* A loop that contains all the skills of a known loop tells nothing new. */
static void keep_infinite(ComboSearch *search, const Combo *combo)
{
    for (int32_t i = 0; i < search->infinite_count; i++)
        if (loop_within(&search->infinites[i], combo))
            return;
    if (search->infinite_count < INFINITES_KEPT)
        search->infinites[search->infinite_count++] = *combo;
}

/* Makes a gesture again, `gap` ticks after the start of the skill before it. What is left of a tick
 * carries over, so a cast may be possible one tick sooner or later than it was in the first pass.
 */
static bool repeat(Searcher *searcher, int32_t index)
{
    Rehearsal *rehearsal = &searcher->rehearsal;
    const Gesture *gestures = searcher->combo.gestures;
    RehearsalMoment *before = &searcher->levels[searcher->combo.length - 1].before;
    const Tick due = now(searcher) - 1 + gestures[index].tick - gestures[index - 1].started;
    for (; goes_on(searcher) && now(searcher) <= due + 1; rehearsal_step(rehearsal)) {
        if (now(searcher) < due - searcher->levels[index].waited)
            continue;
        rehearsal_save(rehearsal, before);
        if (rehearsal_make(rehearsal, gestures[index]))
            return true;
        rehearsal_restore(rehearsal, before);
    }
    return false;
}

static bool loop_holds(Searcher *searcher)
{
    Combo *combo = &searcher->combo;
    for (int32_t pass = 1; pass <= INFINITE_PASSES; pass++)
        for (int32_t i = combo->loop_from; i < combo->length; i++)
            if (!repeat(searcher, i))
                return false;
    const Gesture *played = searcher->rehearsal.gestures;
    combo->played = combo->length + (PASSES_KEPT - 1) * (combo->length - combo->loop_from);
    memcpy(combo->gestures, played, (size_t)combo->played * sizeof *played);
    combo->end = played[combo->played - 1 + combo->length - combo->loop_from].started;
    return goes_on(searcher);
}

/* Whether the combo has come back to a skill, and can go the same way round for ever. */
static bool closes_loop(Searcher *searcher)
{
    Combo *combo = &searcher->combo;
    const int32_t last = combo->length - 1;
    for (combo->loop_from = last; combo->loop_from > 0; combo->loop_from--) {
        if (combo->gestures[combo->loop_from - 1].skill != combo->gestures[last].skill)
            continue;
        rehearsal_rewind(&searcher->rehearsal, combo->length);
        if (loop_holds(searcher)) {
            keep_infinite(searcher->search, combo);
            return true;
        }
    }
    return false;
}

/* Lets the combo run out with no more input, and records it. False if no further step need be
 * tried. */
static bool play_out(Searcher *searcher)
{
    Combo *combo = &searcher->combo;
    Rehearsal *rehearsal = &searcher->rehearsal;
    const RehearsalProgress *progress = searcher->progress;
    rehearsal_rewind(rehearsal, combo->length);
    for (const Tick end = rehearsal_horizon(rehearsal); goes_on(searcher) && now(searcher) < end;)
        rehearsal_step(rehearsal);
    combo->hits = progress->hits;
    combo->damage = progress->damage;
    combo->end = now(searcher);
    combo->played = combo->loop_from = combo->length;
    if (!progress->begun)
        return false;
    if (goes_on(searcher)) {
        combo->end =
            combo->gestures[combo->length - 1].tick + PASSES_KEPT * rehearsal->script.tick_rate;
        keep_infinite(searcher->search, combo);
    } else if (combo->hits > 1 && !searcher->levels[combo->length - 1].misses && !combo->walks) {
        keep_if_good(searcher->search, combo);
    }
    return progress->broken;
}

static bool may_try(Searcher *searcher)
{
    ComboSearch *search = searcher->search;
    search->exhaustive &= search->tries < search->max_tries &&
                          !searcher->rehearsal.region.exhausted &&
                          !stop_wanted(searcher->rehearsal.match.pack->stop);
    return search->exhaustive;
}

static void explore(Searcher *searcher);

/* Continues the search from the gesture that was made last. */
static void follow(Searcher *searcher, bool misses)
{
    Combo *combo = &searcher->combo;
    const bool past_limit = combo->length >= searcher->limit;
    if (past_limit && !misses) {
        searcher->cut_short = true;
        return;
    }
    const ComboLevel *level = &searcher->levels[combo->length - 1];
    searcher->levels[combo->length].misses = misses;
    searcher->levels[combo->length].waited =
        level->before.progress.attacker.skill && !level->after.progress.attacker.skill;
    combo->gestures[combo->length] = searcher->rehearsal.gestures[combo->length];
    combo->length++;
    if (past_limit || !closes_loop(searcher))
        explore(searcher);
    combo->length--;
}

static bool connects(Searcher *searcher, const Skill *skill)
{
    const Tick end = rehearsal_horizon(&searcher->rehearsal);
    while (goes_on(searcher) && searcher->progress->landed != skill && now(searcher) < end)
        rehearsal_step(&searcher->rehearsal);
    return searcher->progress->landed == skill && !searcher->progress->broken;
}

/* After a miss: whether the same skill, cast later, might connect. */
static bool later_may_do(Searcher *searcher, const ComboLevel *level, const Skill *skill)
{
    const ActorView *attacker = &searcher->progress->attacker;
    if (attacker->skill == skill && attacker->frame < skill_first_threat(skill))
        return false;
    const RehearsalProgress *then = &level->after.progress;
    searcher->fell_short = true;
    return (searcher->combo.walks && then->begun) || then->attacker.skill ||
           then->attacker.airborne || then->defender.airborne ||
           then->defender.stun == STUN_REACTION || then->defender.stun == STUN_GRAB;
}

/* A dash or a stance may stand between two hits, and so may an attack that misses on the way to its
 * follow-up. Two of those may not. */
static void try_gesture(Searcher *searcher, ComboLevel *level, Gesture gesture)
{
    const Skill *skill = gesture.skill;
    uint8_t *tried = &level->tried[skill->index];
    const uint8_t settled = gesture.kind == GESTURE_COMBO ? TAP_TRIED : TRIED;
    if (*tried & settled || !may_try(searcher))
        return;
    rehearsal_restore(&searcher->rehearsal, &level->before);
    if (!rehearsal_make(&searcher->rehearsal, gesture))
        return;
    searcher->search->tries++;
    const bool attacks = skill_first_threat(skill) != NONE;
    const bool in_time = !searcher->progress->broken;
    if (attacks && connects(searcher, skill)) {
        *tried |= settled;
        follow(searcher, false);
        return;
    }
    const bool bridges = !attacks || (searcher->gates[skill->index] && !(*tried & BRIDGED));
    *tried |= attacks && later_may_do(searcher, level, skill) ? BRIDGED : settled;
    if (bridges && in_time && !level->misses)
        follow(searcher, true);
}

/* Whether the skill gives way to another on some frame up to this one. */
static bool has_opened(void *frame, const Transition *transition)
{
    return transition->from <= *(const int32_t *)frame;
}

static void try_skills(Searcher *searcher, ComboLevel *level)
{
    const Skill *running = level->after.progress.attacker.skill;
    const Character *character = searcher->moveset.character;
    int32_t frame = level->after.progress.attacker.frame;
    for (int32_t i = 0; running && i < running->timeline.count; i++) {
        const Item *link = &running->timeline.items[i];
        int32_t place = 0;
        for (const Skill *skill; link->type == ITEM_LINK && link->from <= frame &&
                                 (skill = link_next_target(link, running, character, &place));) {
            if (link->button != NONE)
                try_gesture(searcher, level,
                            (Gesture){skill, GESTURE_LINK, .button = link->button});
            if (skill->buttons.count || (link->button == NONE && !searcher->moveset.has_buttons))
                try_gesture(searcher, level, gesture_for_skill(skill));
        }
    }
    for (int32_t i = 0; i < character->skills.count; i++) {
        const Skill *skill = character->skills.items[i];
        if (moveset_access(&searcher->moveset, skill) >= ACCESS_KEY &&
            (!running || transitions_visit_cancels(running, skill, has_opened, &frame)))
            try_gesture(searcher, level, gesture_for_skill(skill));
    }
}

/* Every press before `free` gives the same follow-up at the same time, so only the first is tried.
 */
static void try_combo(Searcher *searcher, ComboLevel *level)
{
    const RehearsalProgress *then = &level->after.progress;
    const Skill *skill = then->last_skill;
    const bool runs = then->attacker.skill != NULL;
    if (skill->combo_button == NONE || !(runs || skill->combo_open_for || searcher->combo.walks))
        return;
    const bool at_once = !runs || (skill->free && then->attacker.frame >= skill->free);
    for (int late = 0; late < 2; late++) {
        const Skill *next = late ? skill->combo_late : skill->combo_early;
        const uint8_t tapped = late ? TAPPED_LATE : TAPPED_EARLY;
        if (!next || (runs && late != (then->attacker.frame >= skill->branch)) ||
            (!at_once && level->tried[next->index] & tapped))
            continue;
        level->tried[next->index] |= tapped;
        try_gesture(searcher, level, (Gesture){next, GESTURE_COMBO, .button = skill->combo_button});
    }
}

/* A hit makes it worth trying everything again, but for a follow-up that is still to start. */
static void forget_tries(const Searcher *searcher, const ComboLevel *level)
{
    const ActorView *attacker = &searcher->progress->attacker;
    const bool waits =
        attacker->skill && (!attacker->skill->free || attacker->frame < attacker->skill->free);
    for (int32_t i = 0; i < searcher->rehearsal.match.pack->skills.count; i++)
        level->tried[i] &= TAPPED_EARLY | TAPPED_LATE | (waits ? TAP_TRIED : 0);
}

static void explore(Searcher *searcher)
{
    const Combo *combo = &searcher->combo;
    Rehearsal *rehearsal = &searcher->rehearsal;
    const RehearsalProgress *progress = searcher->progress;
    ComboLevel *level = &searcher->levels[combo->length - 1];
    const Skill *skill = combo->gestures[combo->length - 1].skill;
    /* A stance or a feint may come before the first hit, for as long as it lasts. */
    const bool sets_up = combo->length == 1 && level->misses;
    if (!play_out(searcher) && (progress->begun || !sets_up))
        return;
    /* At the last limit it looks on for one more hit, so as to warn only of a combo that has one.
     */
    const bool at_limit = combo->length >= searcher->limit;
    searcher->cut_short |= at_limit && searcher->limit < searcher->search->max_length;
    bool connected = level->misses;
    memset(level->tried, 0, (size_t)rehearsal->match.pack->skills.count);
    rehearsal_rewind(rehearsal, combo->length);
    for (const Tick end = rehearsal_horizon(rehearsal);
         goes_on(searcher) && searcher->search->exhaustive && !(at_limit && searcher->cut_short);) {
        if (progress->landed == skill) {
            connected = true;
            forget_tries(searcher, level);
        }
        rehearsal_save(rehearsal, &level->before);
        rehearsal_step(rehearsal);
        const ActorView attacker = progress->attacker;
        if (attacker.frozen || progress->broken)
            continue;
        rehearsal_save(rehearsal, &level->after);
        try_combo(searcher, level);
        if ((level->before.progress.begun || sets_up) && (connected || attacker.skill != skill))
            try_skills(searcher, level);
        rehearsal_restore(rehearsal, &level->after);
        if (!progress->begun && sets_up && (!attacker.skill || now(searcher) >= end))
            return;
    }
}

static void note_gate(void *context, const ComboRoute *route)
{
    Searcher *searcher = context;
    searcher->gates[route->first->index] |= route->fault == ROUTE_SOUND &&
                                            route->transition.outcome & OUTCOME_WHIFF &&
                                            !moveset_opens_with(&searcher->moveset, route->second);
}

static bool prepare(Searcher *searcher, const Match *match)
{
    Region *region = &searcher->rehearsal.region;
    const int32_t count = match->pack->skills.count;
    if (!rehearsal_open(&searcher->rehearsal, match) ||
        !moveset_create(&searcher->moveset, count, region))
        return false;
    searcher->progress = &searcher->rehearsal.progress;
    searcher->rehearsal.landed = searcher->search->landed;
    searcher->gates = REGION_NEW(region, bool, (size_t)count);
    for (int32_t i = 0; i <= searcher->search->max_length; i++)
        searcher->levels[i].tried = REGION_NEW(region, uint8_t, (size_t)count);
    moveset_fill(&searcher->moveset, match->actors.items[ATTACKER].character);
    for (int32_t i = 0; !region->exhausted && i < searcher->moveset.skills.count; i++)
        combo_routes_visit(&searcher->moveset, searcher->moveset.skills.items[i], note_gate,
                           searcher);
    return !region->exhausted;
}

bool skill_sets_up(const Skill *skill)
{
    bool sets_up = skill->combo_button != NONE;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        sets_up |= item->type == ITEM_LINK ||
                   (item->type == ITEM_EFFECT &&
                    (item->effect->type == EFFECT_BUFF || item->effect->type == EFFECT_SUMMON));
    }
    return sets_up && skill_first_threat(skill) == NONE;
}

/* Shorter combos come first, so that a search that runs out of tries has at least seen those. */
static void deepen(Searcher *searcher, const Skill *opener, bool walks)
{
    ComboSearch *search = searcher->search;
    Rehearsal *rehearsal = &searcher->rehearsal;
    rehearsal_restart(rehearsal, GUARD_NONE, walks,
                      rehearsal_lead_in(searcher->moveset.skills.items,
                                        searcher->moveset.skills.count,
                                        rehearsal->script.tick_rate));
    if (!rehearsal_make(rehearsal, gesture_for_skill(opener)))
        return;
    search->opened = true;
    searcher->combo = (Combo){.gestures = {rehearsal->gestures[0]}, .length = 1, .walks = walks};
    searcher->levels[0].misses = skill_first_threat(opener) == NONE;
    searcher->cut_short = true;
    for (searcher->limit = 2;
         searcher->cut_short && search->exhaustive && searcher->limit <= search->max_length;
         searcher->limit++) {
        searcher->cut_short = false;
        explore(searcher);
    }
    search->cut_short |= searcher->cut_short && searcher->limit > search->max_length;
}

bool combos_search(const Match *match, const Skill *opener, ComboSearch *search)
{
    const Allocator *allocator = &match->pack->region.allocator;
    Searcher *searcher = allocator_take(allocator, sizeof *searcher);
    if (!searcher)
        return false;
    searcher->search = search;
    search->exhaustive = true;
    if (prepare(searcher, match) && moveset_opens_with(&searcher->moveset, opener))
        deepen(searcher, opener, false);
    /* Pushback ends a loop only if the attacker cannot walk back into reach in time. */
    if (searcher->fell_short && search->exhaustive && search->infinite_count == 0)
        deepen(searcher, opener, true);
    search->warnings = searcher->rehearsal.warnings;
    const bool done = !searcher->rehearsal.region.exhausted;
    rehearsal_close(&searcher->rehearsal);
    allocator_give_back(allocator, searcher);
    return done;
}
