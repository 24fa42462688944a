#include "core/input/gesture.h"

enum { DIRECTIONS_A_SECOND = 60, NEUTRAL = 5, FORWARD = 6 };

/* A direction as on a keypad, and the way that counts as forward. */
typedef struct StickHold {
    int32_t direction;
    Vec forward;
} StickHold;

Gesture gesture_for_skill(const Skill *skill)
{
    return (Gesture){skill, skill->buttons.count ? GESTURE_BUTTONS : GESTURE_KEY, .button = NONE,
                     .charge = skill->charge_time};
}

Gesture gesture_for_route(const ComboRoute *route)
{
    const Transition *transition = &route->transition;
    if (transition->button == NONE && transition->kind != TRANSITION_CAST)
        return gesture_for_skill(route->second);
    const GestureKind kind = transition->kind == TRANSITION_CAST   ? GESTURE_NOTHING
                             : transition->kind == TRANSITION_LINK ? GESTURE_LINK
                                                                   : GESTURE_COMBO;
    return (Gesture){route->second, kind, .button = transition->button};
}

bool gesture_has_motion(const Gesture *gesture)
{
    return gesture->kind == GESTURE_BUTTONS && gesture->skill->motion.count;
}

bool gesture_charges(const Gesture *gesture)
{
    for (int32_t i = 0; gesture_has_motion(gesture) && i < gesture->skill->motion.count; i++)
        if (gesture->skill->motion.items[i].charged)
            return true;
    return false;
}

Tick gesture_pace(int32_t tick_rate)
{
    return tick_max(1, tick_rate / DIRECTIONS_A_SECOND);
}

/* Different buttons are pressed together. One that comes twice must be let go in between. */
Tick gesture_press_spacing(const Skill *skill, Tick pace)
{
    for (int32_t i = 1; i < skill->buttons.count; i++)
        for (int32_t k = 0; k < i; k++)
            if (skill->buttons.items[i] == skill->buttons.items[k])
                return 2 * pace;
    return 0;
}

/* Goes back through the motion from its last press. Gives the direction that is held `before` ticks
 * earlier, or 0, and the motion's length in `length`. */
static int32_t motion_at(const Gesture *gesture, Tick pace, Tick before, Tick *length)
{
    const MotionStep *steps = gesture->skill->motion.items;
    const int32_t last = gesture->skill->motion.count - 1;
    int32_t found = 0;
    *length = 0;
    for (int32_t i = last; i >= 0; i--) {
        const int32_t direction = steps[i].direction;
        if (i < last && direction == steps[i + 1].direction) {
            *length += pace;
            found = found || before >= *length ? found : NEUTRAL;
        }
        const Tick held = steps[i].charged ? tick_max(1, gesture->charge) + (i == last)
                          : i == last      ? 1
                                           : pace;
        *length = tick_min(*length + held, PACK_TICKS_MAX);
        const bool lowered =
            steps[i].charged && gesture->crouches && (direction == 4 || direction == 6);
        found = found || before >= *length ? found : direction - 3 * lowered;
    }
    return found;
}

int32_t gesture_direction(const Gesture *gesture, Tick pace, Tick before)
{
    Tick length;
    return gesture_has_motion(gesture) ? motion_at(gesture, pace, before, &length) : 0;
}

Tick gesture_lead(const Gesture *gesture, int32_t tick_rate)
{
    return gesture_lead_at(gesture, gesture_pace(tick_rate));
}

Tick gesture_lead_at(const Gesture *gesture, Tick pace)
{
    if (gesture->kind != GESTURE_BUTTONS)
        return 0;
    Tick motion = 0;
    motion_at(gesture, pace, 0, &motion);
    return tick_max(motion - 1, (gesture->skill->buttons.count - 1) *
                                    gesture_press_spacing(gesture->skill, pace));
}

/* The first of the gestures whose last press is not before the tick. */
static int32_t first_unfinished(const PlayerScript *script, Tick tick)
{
    int32_t low = 0;
    for (int32_t high = script->count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (script->gestures[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static StickHold stick_at(const PlayerScript *script, Tick tick)
{
    for (int32_t i = first_unfinished(script, tick); tick >= 0 && i < script->count; i++) {
        const Gesture *gesture = &script->gestures[i];
        if (!gesture_has_motion(gesture))
            continue;
        const int32_t direction =
            gesture_direction(gesture, gesture_pace(script->tick_rate), gesture->tick - tick);
        if (direction)
            return (StickHold){direction, gesture->forward};
        break;
    }
    const bool walks = script->walks && script->count && tick >= script->gestures[0].tick;
    return (StickHold){walks ? FORWARD : NEUTRAL, {0, 0, 1}};
}

static Vec stick_of(StickHold hold)
{
    const int32_t ahead = (hold.direction - 1) % 3 - 1;
    return ahead ? vec_add((Vec){0, 0, 0}, vec_scale(hold.forward, ahead)) : (Vec){0, 0, 0};
}

static Input button_input(InputKind kind, Button button)
{
    return (Input){.kind = kind, .listed = NONE, .button = button};
}

static int32_t add_directions(const PlayerScript *script, Tick tick, Input *inputs)
{
    const StickHold was = stick_at(script, tick - 1), now = stick_at(script, tick);
    const Vec before = stick_of(was), stick = stick_of(now);
    const int32_t old_row = (was.direction - 1) / 3, row = (now.direction - 1) / 3;
    int32_t count = 0;
    if (stick.x != before.x || stick.z != before.z)
        inputs[count++] = (Input){.kind = INPUT_STICK, .listed = NONE, .vector = stick};
    if (row != old_row && old_row != 1)
        inputs[count++] = button_input(INPUT_RELEASE, old_row ? BUTTON_JUMP : BUTTON_CROUCH);
    if (row != old_row && row != 1)
        inputs[count++] = button_input(INPUT_PRESS, row ? BUTTON_JUMP : BUTTON_CROUCH);
    return count;
}

static int32_t add_tap(Input *inputs, int32_t count, Button button)
{
    if (count + 2 > TICK_INPUTS_MAX)
        return count;
    inputs[count++] = button_input(INPUT_PRESS, button);
    inputs[count++] = button_input(INPUT_RELEASE, button);
    return count;
}

int32_t script_inputs(const PlayerScript *script, Tick tick, Input inputs[TICK_INPUTS_MAX])
{
    int32_t count = add_directions(script, tick, inputs);
    for (int32_t i = first_unfinished(script, tick); i < script->count; i++) {
        const Gesture *gesture = &script->gestures[i];
        const Skill *skill = gesture->skill;
        if (gesture->kind == GESTURE_BUTTONS) {
            const Tick spacing = gesture_press_spacing(skill, gesture_pace(script->tick_rate));
            for (int32_t k = 0; k < skill->buttons.count; k++)
                if (gesture->tick - (skill->buttons.count - 1 - k) * spacing == tick)
                    count = add_tap(inputs, count, skill->buttons.items[k]);
        } else if (gesture->tick == tick && gesture->button != NONE) {
            count = add_tap(inputs, count, gesture->button);
        } else if (gesture->tick == tick && gesture->kind == GESTURE_KEY &&
                   count < TICK_INPUTS_MAX) {
            inputs[count++] = (Input){.kind = INPUT_CAST, .listed = NONE, .skill = skill};
        }
    }
    return count;
}
