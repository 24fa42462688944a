/* What a press starts: sequences of buttons, motion inputs, links and rhythm combos. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

/* A stick counts as forward or back beyond this. */
#define LEAN_THRESHOLD 0.3

static Press *press_at(const Actor *actor, int32_t serial)
{
    const Press *press = &actor->presses[serial % PRESSES_MAX];
    return serial >= 0 && serial < actor->press_count && press->serial == serial ? (Press *)press
                                                                                 : NULL;
}

int32_t press_record(const World *world, Actor *actor, Button button)
{
    const int32_t serial = actor->press_count++;
    actor->presses[serial % PRESSES_MAX] = (Press){serial, actor_time(world, actor), button};
    return serial;
}

bool press_unused(const Actor *actor, int32_t serial)
{
    const Press *press = serial < 0 ? NULL : press_at(actor, serial);
    return press && press->button != NONE;
}

void lean_record(const World *world, Actor *actor)
{
    const uint64_t held = actor->wanted.held;
    const int up = ((held & bit(BUTTON_JUMP)) != 0) - ((held & bit(BUTTON_CROUCH)) != 0);
    const Lean lean = {(float)actor->input_stick.x, (float)actor->input_stick.z,
                       actor_time(world, actor), (int8_t)up};
    if (actor->lean_count) {
        Lean *last = &actor->leans[(actor->lean_count - 1) % LEANS_MAX];
        if (last->x == lean.x && last->z == lean.z && last->up == lean.up)
            return;
        if (actor->leaned_on == world->tick)
            actor->lean_count--;
    }
    actor->leaned_on = world->tick;
    actor->leans[actor->lean_count++ % LEANS_MAX] = lean;
}

static int32_t lean_direction(const Actor *actor, const Lean *lean)
{
    const double ahead = lean->x * actor->body.pose.facing.x + lean->z * actor->body.pose.facing.z;
    return 5 + 3 * lean->up + (ahead > LEAN_THRESHOLD) - (ahead < -LEAN_THRESHOLD);
}

/* Down and back charges both down and back. */
static bool charges(int32_t direction, int32_t wanted)
{
    const int32_t column = (wanted - 1) % 3, row = (wanted - 1) / 3;
    return (column == 1 || (direction - 1) % 3 == column) &&
           (row == 1 || (direction - 1) / 3 == row);
}

/* Looks back through the leans for the steps in turn; others may lie between them. */
static bool motion_made(const Actor *actor, const Skill *skill, Tick pressed)
{
    int32_t step = skill->motion.count - 1;
    Tick until = pressed, charged_until = NONE;
    for (int32_t i = actor->lean_count - 1;
         step >= 0 && i >= 0 && i >= actor->lean_count - LEANS_MAX; i--) {
        const Lean *lean = &actor->leans[i % LEANS_MAX];
        if (lean->time > pressed)
            continue;
        const MotionStep *wanted = &skill->motion.items[step];
        const int32_t direction = lean_direction(actor, lean);
        if (!wanted->charged || !charges(direction, wanted->direction))
            charged_until = NONE;
        if (charged_until == NONE && skill->input_window && pressed - until > skill->input_window)
            return false;
        if (wanted->charged && charges(direction, wanted->direction) && charged_until == NONE)
            charged_until = until;
        if (wanted->charged
                ? charged_until != NONE && charged_until - lean->time >= skill->charge_time
                : direction == wanted->direction) {
            step--;
            charged_until = NONE;
        }
        until = lean->time;
    }
    return step < 0;
}

/* Whether the presses up to `serial` end in the skill's buttons; with `use`, it uses them up.
 * Locomotion's buttons may lie between them. */
static bool sequence_made(Actor *actor, const Skill *skill, int32_t serial, bool use)
{
    const Tick pressed = press_at(actor, serial)->time;
    int32_t wanted = skill->buttons.count - 1;
    for (int32_t i = serial; wanted >= 0 && press_unused(actor, i); i--) {
        Press *press = press_at(actor, i);
        if (skill->input_window && pressed - press->time > skill->input_window)
            return false;
        if (press->button == skill->buttons.items[wanted]) {
            wanted--;
            press->button = use ? NONE : press->button;
        } else if (i == serial || press->button >= BUTTON_BUILT_IN_COUNT) {
            return false;
        }
    }
    return wanted < 0;
}

static int32_t match_length(Actor *actor, const Skill *skill, int32_t serial)
{
    if (!skill->buttons.count || !sequence_made(actor, skill, serial, false) ||
        !motion_made(actor, skill, press_at(actor, serial)->time))
        return 0;
    return skill->buttons.count + skill->motion.count;
}

const Skill *press_match(Actor *actor, int32_t serial)
{
    const Skill *best = NULL;
    int32_t longest = 0;
    for (int32_t i = 0; i < actor->character->skills.count; i++) {
        const int32_t length = match_length(actor, actor->character->skills.items[i], serial);
        best = length > longest ? actor->character->skills.items[i] : best;
        longest = length > longest ? length : longest;
    }
    return best;
}

/* Skills that its links lead to come first, then the character's. */
static const Skill *candidate(const Actor *actor, uint64_t links, int32_t index)
{
    while (links) {
        const Item *link = actor->run.skill->schedule->windows[bits_take(&links)];
        if (index-- == 0)
            return link->skill;
    }
    return index < actor->character->skills.count ? actor->character->skills.items[index] : NULL;
}

static Attempt try_skills(Scope *scope, int32_t serial, int32_t shortest, Cast *cast)
{
    Actor *actor = scope->self;
    const uint64_t links = links_open(scope->world, actor);
    Attempt attempt = {0};
    for (int32_t length = INT32_MAX; length >= shortest;) {
        int32_t shorter = 0;
        const Skill *skill;
        for (int32_t i = 0; (skill = candidate(actor, links, i)); i++) {
            const int32_t own = match_length(actor, skill, serial);
            shorter = own < length && own > shorter ? own : shorter;
            if (own != length)
                continue;
            const CastRefusal refusal = cast_try(scope, skill, false, cast);
            if (!refusal) {
                sequence_made(actor, skill, serial, true);
                if (skill->motion.count) {
                    actor->lean_count = 0;
                    lean_record(scope->world, actor);
                }
                return (Attempt){.used = true};
            }
            if (!attempt.refused)
                attempt = (Attempt){false, skill, refusal};
        }
        length = shorter;
    }
    return attempt;
}

static Attempt try_links(Scope *scope, Button button, Cast *cast)
{
    Actor *actor = scope->self;
    Attempt attempt = {0};
    for (uint64_t links = links_open(scope->world, actor); links;) {
        const Item *link = actor->run.skill->schedule->windows[bits_take(&links)];
        if (link->button != button || !link_holds(scope->world, actor, link))
            continue;
        const CastRefusal refusal = cast_try(scope, link->skill, true, cast);
        if (!refusal)
            return (Attempt){.used = true};
        if (!attempt.refused)
            attempt = (Attempt){false, link->skill, refusal};
    }
    return attempt;
}

static bool choose_combo(const World *world, Actor *actor, Button button)
{
    Run *run = &actor->run;
    if (!run->skill || run->skill->combo_button != button || run->combo_chosen)
        return false;
    run->combo_chosen = true;
    run->follow_up = run_frame(world, actor) < run->skill->branch ? run->skill->combo_early
                                                                  : run->skill->combo_late;
    return true;
}

static Attempt try_uses(Scope *scope, int32_t serial, Decision *decision)
{
    World *world = scope->world;
    Actor *actor = scope->self;
    const Button button = press_at(actor, serial)->button;
    if (grab_breaks_by(world, actor, button)) {
        actor->grab.broken = world->now.grab_broken = true;
        return (Attempt){.used = true};
    }
    if (choose_combo(world, actor, button))
        return (Attempt){.used = true};
    const Attempt link = try_links(scope, button, &decision->cast);
    const Attempt skill = link.used ? link : try_skills(scope, serial, 1, &decision->cast);
    if (skill.used || skill.refused || link.refused)
        return skill.used || !link.refused ? skill : link;
    if (!locomotion_allows(world, actor, button))
        return skill;
    decision->movement = button;
    return (Attempt){.used = true};
}

Attempt press_try(Scope *scope, int32_t serial, bool sequences_only, Decision *decision)
{
    Press *press = press_at(scope->self, serial);
    const Button button = press->button;
    const Attempt attempt = sequences_only ? try_skills(scope, serial, 2, &decision->cast)
                                           : try_uses(scope, serial, decision);
    if (attempt.used) {
        press->button = NONE;
        decision->cast.button = button;
    }
    return attempt;
}
