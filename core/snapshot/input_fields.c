/* The state table's rows for the input system. */
#include "core/pack/actions.h"
#include "core/snapshot/rows.h"

static const char *button_name(const StateCursor *cursor, int32_t index)
{
    return index < count_buttons(cursor) ? cursor->world->pack->buttons.items[index] : NULL;
}

#define IN Controls
static const StateField controls_fields[] = {
    {ROW(held), ANY_BITS, .label = button_name},
    {ROW(guard), FLAG},
};
static const StateTable controls_table = {TABLE(IN, controls_fields)};
#undef IN

#define IN InputState
static const StateField input_state_fields[] = {
    {ROW(controls), RECORD(controls_table)},
    {ROW(wanted), RECORD(controls_table)},
    {ROW(controls_changed), FLAG},
    {ROW(given_stick), RECORD(position_table)},
    {ROW(stick), RECORD(position_table)},
    {ROW(stick_heading), RECORD(heading_table)},
    {ROW(aiming), FLAG},
    {ROW(aim), RECORD(position_table)},
    {ROW(has_camera), FLAG},
    {ROW(camera), RECORD(heading_table)},
    {ROW(named_target), ACTOR_OR_NONE},
    {ROW(buffered_count), INTEGER(0, BUFFERED_INPUTS_MAX)},
    {ROW(press_count), COUNTER},
    {ROW(sample_count), COUNTER},
    {ROW(sampled_on), PAST_TICK},
    {ROW(steering), DERIVED},
    {ROW(last_nearest), DERIVED},
};
const StateTable input_state_table = {TABLE(IN, input_state_fields), .settle = settle_input};
#undef IN

#define IN BufferedInput
static const StateField buffered_input_fields[] = {
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(press), INTEGER(NONE, INT32_MAX)},
    {ROW(expires), FUTURE_TICK},
    {ROW(listed), INTEGER(LISTED_BY_BOT, INT32_MAX), UNHASHED},
};
static const StateTable buffered_input_table = {TABLE(IN, buffered_input_fields)};
#undef IN

#define IN ButtonPress
static const StateField press_fields[] = {
    {ROW(serial), COUNTER},
    {ROW(time), FUTURE_TICK},
    {ROW(button), INDEX(NONE, count_buttons)},
};
static const StateTable press_table = {TABLE(IN, press_fields)};
#undef IN

#define IN StickSample
static const StateField stick_sample_fields[] = {
    {ROW(time), PAST_TICK},
    {ROW(direction), INTEGER(1, 9)},
};
static const StateTable stick_sample_table = {TABLE(IN, stick_sample_fields)};
#undef IN

static void *buffered_input(const StateCursor *cursor, int32_t index)
{
    Actor *actor = cursor->actor;
    return index < actor->input.buffered_count ? &actor->input_buffers.buffered[index] : NULL;
}

static void *press(const StateCursor *cursor, int32_t index)
{
    Actor *actor = cursor->actor;
    return index < actor->input.press_count && index < PRESSES_MAX
               ? &actor->input_buffers.presses[index]
               : NULL;
}

static void *stick_sample(const StateCursor *cursor, int32_t index)
{
    Actor *actor = cursor->actor;
    return index < actor->input.sample_count && index < STICK_SAMPLES_MAX
               ? &actor->input_buffers.samples[index]
               : NULL;
}

#define IN InputBuffers
static const StateField input_buffers_fields[] = {
    {ARRAY(buffered, buffered_input), RECORD(buffered_input_table)},
    {ARRAY(presses, press), RECORD(press_table)},
    {ARRAY(samples, stick_sample), RECORD(stick_sample_table)},
};
const StateTable input_buffers_table = {TABLE(IN, input_buffers_fields)};
#undef IN

#define IN BotHands
static const StateField hands_fields[] = {
    {ROW(stance), INTEGER(0, BOT_ACTIONS_MAX - 1)},
    {ROW(gesture), INTEGER(NONE, BOT_ACTIONS_MAX - 1)},
    {ROW(presses_on), FUTURE_TICK},
    {ROW(held), INDEX(NONE, count_buttons)},
    {ROW(seen), RECORD(position_table)},
};
static const StateTable hands_table = {TABLE(IN, hands_fields)};
#undef IN

#define IN Controller
static const StateField controller_fields[] = {
    {ROW(kind), INTEGER(CONTROLLER_INPUT, CONTROLLER_AGENT)},
    {ROW(policy_entry), INTEGER(NONE, INT32_MAX)},
    {ROW(steers), FLAG},
    {ROW(guards), FLAG},
    {ROW(holds_stick), FLAG},
    {ROW(navigation), RECORD(navigation_table)},
    {ROW(hands), RECORD(hands_table)},
    {ROW(player), DERIVED},
    {ROW(cache), DERIVED},
};
const StateTable controller_table = {TABLE(IN, controller_fields), .settle = settle_controller};
#undef IN

#define IN Input
static const StateField waiting_input_fields[] = {
    {ROW(actor), ACTOR},
    {ROW(kind), INTEGER(INPUT_CAST, INPUT_TARGET)},
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(button), INDEX(NONE, count_buttons)},
    {ROW(vector), RECORD(position_table)},
    {ROW(camera), FIGURE},
    {ROW(guard), FLAG},
    {ROW(target), ACTOR_OR_NONE},
    {ROW(tick), DERIVED},
    {ROW(listed), DERIVED},
};
const StateTable waiting_input_table = {TABLE(IN, waiting_input_fields)};
#undef IN
