/* Searches depth first with a rising limit, so that short loops are found before the tries run out.
 * After each hit of a skill, each next skill is tried at the first tick from which it connects. */
#include "core/analysis/combos.h"

#include <stdlib.h>
#include <string.h>

/* How a combo stands, which a snapshot does not hold. */
typedef struct ComboProgress {
    bool begun, broken;
    bool attacking; /* The last step is a skill that can hit. */
    int32_t hits;
    Amount damage;
    ActorView attacker, defender;
    int32_t stuns;        /* The buffs that stun the defender. */
    const Skill *started; /* On the last tick. */
    const Skill *landed;  /* Likewise. */
} ComboProgress;

typedef struct ComboSnapshot {
    void *snapshot;
    ComboProgress flow;
} ComboSnapshot;

/* What the search keeps for one step of the combo. */
typedef struct ComboLevel {
    ComboSnapshot start;         /* The world just after the step's skill started. */
    ComboSnapshot before, after; /* Around the tick on which follow-ups are being tried. */
    bool *tried;                 /* By Skill.index: settled since this step's last hit. */
} ComboLevel;

typedef struct Searcher {
    World *world;
    ComboSearch *search;
    ComboProgress flow;
    Combo combo;
    ComboLevel levels[COMBO_LENGTH_MAX];
    int32_t limit;
    bool cut_short;  /* The limit ended a combo that might have gone on. */
    bool fell_short; /* Some attack came in time, and missed. */
} Searcher;

static void save(const Searcher *searcher, ComboSnapshot *moment)
{
    world_save(searcher->world, moment->snapshot);
    moment->flow = searcher->flow;
}

static void restore(Searcher *searcher, const ComboSnapshot *moment)
{
    world_restore(searcher->world, moment->snapshot);
    searcher->flow = moment->flow;
}

static int32_t count_stuns(const World *world)
{
    int32_t count = 0;
    BuffView view;
    for (int32_t i = 0; world_buff(world, DEFENDER, i, &view); i++)
        count += (view.buff->control & CONTROL_STUN) != 0;
    return count;
}

static bool is_stun_expiring(const Event *event)
{
    return event->type == EVENT_BUFF_END && event->actor == DEFENDER &&
           event->buff_end.reason == BUFF_EXPIRED && event->buff_end.buff->control & CONTROL_STUN;
}

static void step(Searcher *searcher)
{
    World *world = searcher->world;
    ComboProgress *flow = &searcher->flow;
    const ActorView was = flow->defender;
    world_step(world);
    flow->attacker = world_actor(world, ATTACKER);
    flow->defender = world_actor(world, DEFENDER);
    flow->started = flow->landed = NULL;

    int32_t count = 0;
    const Event *events = world_events(world, &count);
    int32_t hits = 0;
    Amount damage = 0;
    for (const Event *event = events; count > 0; event++, count--) {
        if (event->type == EVENT_SKILL_START && event->actor == ATTACKER && !flow->started)
            flow->started = event->skill;
        if (event_reaches(event, DEFENDER) && event->skill) {
            flow->landed = event->skill;
            searcher->search->landed[event->skill->index] |= flow->attacking;
        }
        if (event->type == EVENT_WARNING)
            searcher->search->warnings |= 1U << event->warning.code;
        flow->stuns -= is_stun_expiring(event);
        hits += event->type == EVENT_HIT && event->target == DEFENDER;
        damage +=
            event->type == EVENT_DAMAGE && event->target == DEFENDER ? event->damage.amount : 0;
    }
    /* What lands on the very tick on which a stun ends comes after the defender's input. */
    const bool lapsed = flow->defender.combo_hits < was.combo_hits + hits ||
                        (was.stun == STUN_CONTROL && flow->stuns == 0);
    const bool stunned = flow->defender.stun != STUN_NONE;
    const bool freed = flow->defender.alive && (!stunned || lapsed);
    flow->stuns = count_stuns(world);
    flow->broken |= flow->begun && freed;
    flow->begun |= stunned;
    if (flow->begun && !flow->broken) {
        flow->hits += hits;
        flow->damage += damage;
    }
}

static bool goes_on(const Searcher *searcher)
{
    return !searcher->flow.broken && !world_over(searcher->world);
}

/* The tick by which whatever starts now has had its chance. */
static Tick horizon(const Searcher *searcher)
{
    return world_ticks(searcher->world) +
           TRIAL_SECONDS_MAX * world_pack(searcher->world)->tick_rate;
}

static void give_input(const Searcher *searcher, ComboStep next)
{
    Input input = {.actor = ATTACKER, .kind = INPUT_CAST, .listed = NONE, .skill = next.skill};
    if (next.button != NONE) {
        input =
            (Input){.actor = ATTACKER, .kind = INPUT_PRESS, .listed = NONE, .button = next.button};
        world_input(searcher->world, &input);
        input.kind = INPUT_RELEASE;
    }
    world_input(searcher->world, &input);
}

/* The next step from there whose skill can hit. */
static int32_t next_blow(const Combo *combo, int32_t from)
{
    while (from < combo->length && skill_first_threat(combo->steps[from].skill) == NONE)
        from++;
    return from;
}

/* A dash or a stance that adds nothing does not make another combo. */
static bool same_blows(const Combo *one, const Combo *other)
{
    int32_t i = 0;
    int32_t k = 0;
    while (i < one->length && k < other->length && one->steps[i].skill == other->steps[k].skill) {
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
            within |= one->steps[i].skill == other->steps[k].skill;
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

/* Taps a button, and runs until the follow-up starts or can no longer. */
static void tap(Searcher *searcher, ComboStep next)
{
    give_input(searcher, next);
    const Tick end = horizon(searcher);
    do
        step(searcher);
    while (goes_on(searcher) && !searcher->flow.started && searcher->flow.attacker.skill &&
           world_ticks(searcher->world) < end);
}

/* Takes a step again, `gap` ticks after the start of the skill before it. What is left of a tick
 * carries over, so a cast may be possible one tick sooner or later than it was in the first pass.
 * Gives the tick of the input, or NONE if the step fails. */
static Tick repeat(Searcher *searcher, ComboStep next, Tick gap)
{
    ComboSnapshot *before = &searcher->levels[searcher->combo.length - 1].before;
    const Tick due = world_ticks(searcher->world) - 1 + gap;
    for (; goes_on(searcher) && world_ticks(searcher->world) <= due + 1; step(searcher)) {
        const Tick tick = world_ticks(searcher->world);
        if (tick < due - next.waited)
            continue;
        if (next.button != NONE) {
            tap(searcher, next);
            return searcher->flow.started == next.skill ? tick : NONE;
        }
        save(searcher, before);
        give_input(searcher, next);
        step(searcher);
        if (searcher->flow.started == next.skill)
            return tick;
        restore(searcher, before);
    }
    return NONE;
}

static bool loop_holds(Searcher *searcher)
{
    Combo *combo = &searcher->combo;
    for (int32_t pass = 1; pass <= INFINITE_PASSES; pass++) {
        for (int32_t i = combo->loop_from; i < combo->length; i++) {
            const Tick gap = combo->steps[i].tick - combo->steps[i - 1].started;
            const Tick tick = repeat(searcher, combo->steps[i], gap);
            if (tick == NONE)
                return false;
            if (pass < PASSES_KEPT)
                combo->repeats[pass - 1][i] = tick;
        }
    }
    return goes_on(searcher);
}

/* Whether the combo has come back to a skill, and can go the same way round for ever. */
static bool closes_loop(Searcher *searcher)
{
    Combo *combo = &searcher->combo;
    const int32_t last = combo->length - 1;
    for (combo->loop_from = last; combo->loop_from > 0; combo->loop_from--) {
        if (combo->steps[combo->loop_from - 1].skill != combo->steps[last].skill)
            continue;
        restore(searcher, &searcher->levels[last].start);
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
    const Skill *last = combo->steps[combo->length - 1].skill;
    restore(searcher, &searcher->levels[combo->length - 1].start);
    for (const Tick end = horizon(searcher);
         goes_on(searcher) && world_ticks(searcher->world) < end;)
        step(searcher);
    combo->hits = searcher->flow.hits;
    combo->damage = searcher->flow.damage;
    combo->end = world_ticks(searcher->world);
    combo->loop_from = combo->length;
    if (!searcher->flow.begun)
        return false;
    if (goes_on(searcher))
        keep_infinite(searcher->search, combo);
    else if (combo->hits > 1 && skill_first_threat(last) != NONE && !combo->walks)
        keep_if_good(searcher->search, combo);
    return searcher->flow.broken;
}

static bool may_try(Searcher *searcher)
{
    ComboSearch *search = searcher->search;
    search->exhaustive &=
        search->tries < search->max_tries && !stop_wanted(world_pack(searcher->world)->stop);
    return search->exhaustive;
}

static void explore(Searcher *searcher);

/* Continues the search from a skill that has just started, if the skill connects. Gives whether it
 * did. */
static bool follow(Searcher *searcher, ComboStep next)
{
    Combo *combo = &searcher->combo;
    next.started = world_ticks(searcher->world) - 1;
    searcher->search->tries++;
    searcher->flow.attacking = skill_first_threat(next.skill) != NONE;
    save(searcher, &searcher->levels[combo->length].start);
    if (skill_first_threat(next.skill) == NONE) {
        /* A dash or a stance may stand between two hits, but not two of them. */
        if (skill_first_threat(combo->steps[combo->length - 1].skill) == NONE)
            return true;
    } else {
        const Tick end = horizon(searcher);
        while (goes_on(searcher) && searcher->flow.landed != next.skill &&
               world_ticks(searcher->world) < end)
            step(searcher);
        if (searcher->flow.landed != next.skill)
            return false;
    }
    if (searcher->flow.broken)
        return false;
    combo->steps[combo->length++] = next;
    if (!closes_loop(searcher))
        explore(searcher);
    combo->length--;
    return true;
}

/* After a miss: whether the same skill, cast later, might connect. */
static bool later_may_do(Searcher *searcher, const ComboLevel *level, const Skill *skill)
{
    const ActorView *attacker = &searcher->flow.attacker;
    if (attacker->skill == skill && attacker->frame < skill_first_threat(skill))
        return false;
    const ComboProgress *then = &level->after.flow;
    searcher->fell_short = true;
    return (searcher->combo.walks && then->begun) || then->attacker.skill ||
           then->attacker.airborne || then->defender.airborne ||
           then->defender.stun == STUN_REACTION || then->defender.stun == STUN_GRAB;
}

static void try_cast(Searcher *searcher, ComboLevel *level, const Skill *skill)
{
    if (level->tried[skill->index] || !may_try(searcher))
        return;
    restore(searcher, &level->before);
    const ComboStep next = {
        .tick = world_ticks(searcher->world),
        .skill = skill,
        .button = NONE,
        .waited = level->before.flow.attacker.skill && !level->after.flow.attacker.skill,
    };
    give_input(searcher, next);
    step(searcher);
    if (searcher->flow.started == skill)
        level->tried[skill->index] =
            follow(searcher, next) || !later_may_do(searcher, level, skill);
}

static void try_casts(Searcher *searcher, ComboLevel *level)
{
    const ActorView *attacker = &level->after.flow.attacker;
    const Skill *running = attacker->skill;
    for (int32_t i = 0; running && i < running->timeline.count; i++)
        for (int32_t k = 0; k < running->timeline.items[i].skills.count; k++)
            try_cast(searcher, level, running->timeline.items[i].skills.items[k]);
    for (int32_t i = 0; (!running || running->cancelable) && i < attacker->character->skills.count;
         i++)
        try_cast(searcher, level, attacker->character->skills.items[i]);
}

/* The button of a skill's `combo`, whose follow-up starts in its own time. */
static void try_tap(Searcher *searcher, ComboLevel *level, Button button)
{
    if (!may_try(searcher))
        return;
    restore(searcher, &level->before);
    ComboStep next = {.tick = world_ticks(searcher->world), .button = button};
    tap(searcher, next);
    next.skill = searcher->flow.started;
    if (next.skill)
        follow(searcher, next);
}

static void explore(Searcher *searcher)
{
    const Combo *combo = &searcher->combo;
    ComboLevel *level = &searcher->levels[combo->length - 1];
    const Skill *skill = combo->steps[combo->length - 1].skill;
    /* A stance or a feint may come before the first hit, for as long as it lasts. */
    const bool sets_up = combo->length == 1 && skill_first_threat(skill) == NONE;
    if (!play_out(searcher) && (searcher->flow.begun || !sets_up))
        return;
    if (combo->length == searcher->limit) {
        searcher->cut_short = true;
        return;
    }
    const size_t skill_count = (size_t)world_pack(searcher->world)->skills.count;
    bool connected = skill_first_threat(skill) == NONE;
    const Button button = skill->combo_button;
    const int32_t branch = skill->branch;
    bool tapped[2] = {false, false}; /* Early, and late. */
    memset(level->tried, 0, skill_count);
    restore(searcher, &level->start);
    for (const Tick end = horizon(searcher); goes_on(searcher) && searcher->search->exhaustive;) {
        if (searcher->flow.landed == skill) {
            connected = true;
            memset(level->tried, 0, skill_count);
        }
        save(searcher, &level->before);
        step(searcher);
        const ActorView attacker = searcher->flow.attacker;
        if (attacker.frozen || searcher->flow.broken)
            continue;
        save(searcher, &level->after);
        const bool late = attacker.frame >= branch;
        if (attacker.skill == skill && button != NONE && !tapped[late]) {
            tapped[late] = true;
            try_tap(searcher, level, button);
        }
        if ((level->before.flow.begun || sets_up) && (connected || attacker.skill != skill))
            try_casts(searcher, level);
        restore(searcher, &level->after);
        if (!searcher->flow.begun && sets_up &&
            (!attacker.skill || world_ticks(searcher->world) >= end))
            return;
    }
}

static bool take_memory(Searcher *searcher, Region *region)
{
    const size_t words = world_snapshot_size(searcher->world) / sizeof(uint64_t) + 1;
    const uint32_t skills = (uint32_t)world_pack(searcher->world)->skills.count;
    for (ComboLevel *level = searcher->levels;
         level < searcher->levels + searcher->search->max_length; level++) {
        level->start.snapshot = REGION_NEW(region, uint64_t, words);
        level->before.snapshot = REGION_NEW(region, uint64_t, words);
        level->after.snapshot = REGION_NEW(region, uint64_t, words);
        level->tried = REGION_NEW(region, bool, skills);
    }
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
static void deepen(Searcher *searcher, bool walks)
{
    ComboSearch *search = searcher->search;
    searcher->combo.walks = walks;
    searcher->flow =
        (ComboProgress){.attacking = skill_first_threat(searcher->combo.steps[0].skill) != NONE};
    world_reset(searcher->world, world_match(searcher->world)->seed);
    if (walks)
        world_input(
            searcher->world,
            &(Input){.actor = ATTACKER, .kind = INPUT_STICK, .listed = NONE, .vector = {0, 0, 1}});
    step(searcher);
    save(searcher, &searcher->levels[0].start);
    searcher->cut_short = true;
    for (searcher->limit = 2;
         searcher->cut_short && search->exhaustive && searcher->limit <= search->max_length;
         searcher->limit++) {
        searcher->cut_short = false;
        explore(searcher);
    }
    search->cut_short |= searcher->cut_short && searcher->limit > search->max_length;
}

bool combos_search(World *world, const Skill *opener, ComboSearch *search)
{
    Searcher searcher = {.world = world,
                         .search = search,
                         .combo = {.steps = {{.skill = opener, .button = NONE}}, .length = 1}};
    Region region = {0};
    const bool ready = take_memory(&searcher, &region);
    search->exhaustive = true;
    if (ready)
        deepen(&searcher, false);
    /* Pushback ends a loop only if the attacker cannot walk back into reach in time. */
    if (ready && searcher.fell_short && search->exhaustive && search->infinite_count == 0)
        deepen(&searcher, true);
    region_free(&region);
    return ready;
}
