/* Finds what a press starts: a sequence of buttons, a motion input, a link or a rhythm combo. */
#include "core/input/input.h"
#include "core/pack/transitions.h"

/* The stick counts as forward or back when it is pushed farther than this. */
#define STICK_THRESHOLD 0.3

static ButtonPress *press_at(const Actor *actor, int32_t serial)
{
    const ButtonPress *press = &actor->input_buffers.presses[serial % PRESSES_MAX];
    return serial >= 0 && serial < actor->input.press_count && press->serial == serial
               ? (ButtonPress *)press
               : NULL;
}

int32_t press_record(const World *world, Actor *actor, Button button)
{
    const int32_t serial = actor->input.press_count++;
    actor->input_buffers.presses[serial % PRESSES_MAX] =
        (ButtonPress){serial, actor_time(world, actor), button};
    return serial;
}

bool press_unused(const Actor *actor, int32_t serial)
{
    const ButtonPress *press = serial < 0 ? NULL : press_at(actor, serial);
    return press && press->button != NONE;
}

static uint8_t keypad_direction(const Actor *actor)
{
    const uint64_t held = actor->input.wanted.held;
    const int up = ((held & bit(BUTTON_JUMP)) != 0) - ((held & bit(BUTTON_CROUCH)) != 0);
    const Vec stick = actor->input.given_stick;
    const double ahead = stick.x * actor->body.pose.facing.x + stick.z * actor->body.pose.facing.z;
    return (uint8_t)(5 + 3 * up + (ahead > STICK_THRESHOLD) - (ahead < -STICK_THRESHOLD));
}

void stick_sample_record(const World *world, Actor *actor)
{
    const StickSample sample = {actor_time(world, actor), keypad_direction(actor)};
    if (actor->input.sample_count) {
        const StickSample *last =
            &actor->input_buffers.samples[(actor->input.sample_count - 1) % STICK_SAMPLES_MAX];
        if (last->direction == sample.direction)
            return;
        if (actor->input.sampled_on == world->tick)
            actor->input.sample_count--;
    }
    actor->input.sampled_on = world->tick;
    actor->input_buffers.samples[actor->input.sample_count++ % STICK_SAMPLES_MAX] = sample;
}

/* Holding down-back charges both down and back. */
static bool charges(int32_t direction, int32_t wanted)
{
    const int32_t column = (wanted - 1) % 3, row = (wanted - 1) / 3;
    return (column == 1 || (direction - 1) % 3 == column) &&
           (row == 1 || (direction - 1) / 3 == row);
}

Tick stick_charge(const World *world, const Actor *actor, int32_t direction)
{
    const int32_t count = actor->input.sample_count;
    Tick since = actor_time(world, actor);
    for (int32_t i = count - 1; i >= 0 && i >= count - STICK_SAMPLES_MAX; i--) {
        const StickSample *sample = &actor->input_buffers.samples[i % STICK_SAMPLES_MAX];
        if (!charges(sample->direction, direction))
            break;
        since = sample->time;
    }
    return actor_time(world, actor) - since;
}

/* Searches the stick's history backward for each step of the motion. Other directions may lie
 * between the steps. */
static bool motion_made(const Actor *actor, const Skill *skill, Tick pressed)
{
    int32_t step = skill->motion.count - 1;
    Tick until = pressed, charged_until = NONE;
    for (int32_t i = actor->input.sample_count - 1;
         step >= 0 && i >= 0 && i >= actor->input.sample_count - STICK_SAMPLES_MAX; i--) {
        const StickSample *sample = &actor->input_buffers.samples[i % STICK_SAMPLES_MAX];
        if (sample->time > pressed)
            continue;
        const MotionStep *wanted = &skill->motion.items[step];
        const int32_t direction = sample->direction;
        if (!wanted->charged || !charges(direction, wanted->direction))
            charged_until = NONE;
        if (charged_until == NONE && skill->input_window && pressed - until > skill->input_window)
            return false;
        if (wanted->charged && charges(direction, wanted->direction) && charged_until == NONE)
            charged_until = until;
        if (wanted->charged
                ? charged_until != NONE && charged_until - sample->time >= skill->charge_time
                : direction == wanted->direction) {
            step--;
            charged_until = NONE;
        }
        until = sample->time;
    }
    return step < 0;
}

/* Whether the presses up to `serial` end in the skill's buttons. Presses of locomotion's buttons
 * may lie between them. With `use`, the presses are used up. */
static bool sequence_made(Actor *actor, const Skill *skill, int32_t serial, bool use)
{
    const Tick pressed = press_at(actor, serial)->time;
    int32_t wanted = skill->buttons.count - 1;
    for (int32_t i = serial; wanted >= 0 && press_unused(actor, i); i--) {
        ButtonPress *press = press_at(actor, i);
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

/* Where a walk over the skills that a press might start has got to. */
typedef struct PressWalk {
    const Item *const *link;
    int32_t place;
} PressWalk;

/* The skills that the open links lead to come first, and then the character's own. */
static const Skill *next_candidate(const World *world, const Actor *actor, PressWalk *walk)
{
    const Character *character = actor->character;
    for (; *walk->link; walk->link++, walk->place = 0) {
        const Skill *skill =
            walk->place || link_is_open(world, actor, *walk->link)
                ? link_next_target(*walk->link, actor->skills.run.skill, character, &walk->place)
                : NULL;
        if (skill)
            return skill;
    }
    return walk->place < character->skills.count ? character->skills.items[walk->place++] : NULL;
}

static InputAttempt try_skills(Scope *scope, int32_t serial, int32_t shortest, Cast *cast)
{
    Actor *actor = scope->self;
    InputAttempt attempt = {0};
    for (int32_t length = INT32_MAX; length >= shortest;) {
        int32_t shorter = 0;
        PressWalk walk = {run_links(&actor->skills.run), 0};
        for (const Skill *skill; (skill = next_candidate(scope->world, actor, &walk));) {
            world_spend(scope->world, 1);
            const int32_t own = match_length(actor, skill, serial);
            shorter = own < length && own > shorter ? own : shorter;
            if (own != length)
                continue;
            const CastRefusal refusal = cast_try(scope, skill, false, cast);
            if (!refusal) {
                sequence_made(actor, skill, serial, true);
                if (skill->motion.count) {
                    actor->input.sample_count = 0;
                    stick_sample_record(scope->world, actor);
                }
                return (InputAttempt){.used = true};
            }
            if (!attempt.refused)
                attempt = (InputAttempt){false, skill, refusal};
        }
        length = shorter;
    }
    return attempt;
}

static InputAttempt try_links(Scope *scope, Button button, Cast *cast)
{
    Actor *actor = scope->self;
    InputAttempt attempt = {0};
    for (const Item *const *at = run_links(&actor->skills.run); *at; at++) {
        const Item *link = *at;
        if (link->button != button || !link_is_open(scope->world, actor, link) ||
            !link_holds(scope->world, actor, link))
            continue;
        int32_t place = 0;
        for (const Skill *skill;
             (skill = link_next_target(link, actor->skills.run.skill, actor->character, &place));) {
            world_spend(scope->world, 1);
            const CastRefusal refusal = cast_try(scope, skill, !body_committed(&actor->body), cast);
            if (!refusal)
                return (InputAttempt){.used = true};
            if (!attempt.refused)
                attempt = (InputAttempt){false, skill, refusal};
        }
    }
    return attempt;
}

static bool grab_breaks_by(const World *world, const Actor *victim, Button button)
{
    return victim->body.grab.holder != NONE && victim->body.grab.break_button == button &&
           actor_time(world, victim) <= victim->body.grab.break_until;
}

static InputAttempt try_uses(Scope *scope, int32_t serial, Decision *decision)
{
    World *world = scope->world;
    Actor *actor = scope->self;
    const Button button = press_at(actor, serial)->button;
    if (grab_breaks_by(world, actor, button)) {
        actor->body.grab.broken = world->now.grab_broken = true;
        return (InputAttempt){.used = true};
    }
    if (combo_choose(world, actor, button))
        return (InputAttempt){.used = true};
    const InputAttempt link = try_links(scope, button, &decision->cast);
    const InputAttempt skill = link.used ? link : try_skills(scope, serial, 1, &decision->cast);
    if (skill.used || skill.refused || link.refused)
        return skill.used || !link.refused ? skill : link;
    if (!locomotion_allows(world, actor, button))
        return skill;
    decision->movement = button;
    return (InputAttempt){.used = true};
}

InputAttempt press_try(Scope *scope, int32_t serial, bool sequences_only, Decision *decision)
{
    ButtonPress *press = press_at(scope->self, serial);
    const Button button = press->button;
    const InputAttempt attempt = sequences_only ? try_skills(scope, serial, 2, &decision->cast)
                                                : try_uses(scope, serial, decision);
    if (attempt.used) {
        press->button = NONE;
        decision->cast.button = button;
    }
    return attempt;
}
