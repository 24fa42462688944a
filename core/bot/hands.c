/* Carries a bot's choices out, with the stick and the buttons that a person has. */
#include "core/bot/bot.h"
#include "core/input/gesture.h"
#include "core/input/navigation.h"

/* In seconds: how far a cast that leads looks past its own first attack. */
#define LEAD_TIME 0.3

typedef struct HandPose {
    Vec stick;
    uint64_t held; /* Of POSED_BUTTONS. */
    bool guard;
} HandPose;

#define POSED_BUTTONS (1U << BUTTON_CROUCH | 1U << BUTTON_JUMP | 1U << BUTTON_SPRINT)

static void give(World *world, const Actor *actor, Input input)
{
    input.actor = actor->index;
    input.listed = LISTED_BY_BOT;
    input_take(world, &input);
}

/* A charge at the start of a motion has been held before the bot may choose the skill. */
static Gesture gesture_of(const Skill *skill)
{
    Gesture gesture = gesture_for_skill(skill);
    if (skill->motion.count && skill->motion.items[0].charged)
        gesture.charge = 0;
    return gesture;
}

/* People take about a thirtieth of a second for each direction, unless the skill needs less. */
static Tick pace_of(const World *world, const Gesture *gesture)
{
    const Tick quickest = gesture_pace(world->pack->tick_rate);
    const Tick usual = tick_max(quickest, world->pack->tick_rate / 30);
    const Tick window = gesture->skill->input_window;
    return window && gesture_lead_at(gesture, usual) > window ? quickest : usual;
}

Tick hands_lead(const World *world, const BotAction *action)
{
    /* The stick comes first, so that the actor has turned. */
    const Tick turn = action->bearing != BEARING_NONE;
    if (!action->skill || (!action->skill->motion.count && action->skill->buttons.count < 2))
        return turn;
    const Gesture gesture = gesture_of(action->skill);
    return tick_max(turn, gesture_lead_at(&gesture, pace_of(world, &gesture)));
}

static double seconds_to_strike(const Skill *skill)
{
    int32_t first = skill->frames;
    for (int32_t i = 0; i < skill->timeline.count; i++)
        if (item_strikes(&skill->timeline.items[i]) && skill->timeline.items[i].from < first)
            first = skill->timeline.items[i].from;
    return first / skill->fps;
}

static void take_aim(World *world, const Outlook *outlook, const BotAction *action)
{
    const Actor *target = outlook->actors[SUBJECT_TARGET];
    if (!target)
        return;
    Vec aim = outlook_position(world, target, outlook->delay);
    if (action->leads) {
        const Vec goes = outlook_velocity(world, outlook, target, outlook->delay);
        const double seconds = outlook->delay * world->traits->tick_seconds +
                               seconds_to_strike(action->skill) + LEAD_TIME;
        aim = vec_add(aim, vec_scale((Vec){goes.x, 0, goes.z}, seconds));
    }
    aim = (Vec){number_clamp(aim.x, -NUMBER_MAX, NUMBER_MAX),
                number_clamp(aim.y, -NUMBER_MAX, NUMBER_MAX),
                number_clamp(aim.z, -NUMBER_MAX, NUMBER_MAX)};
    give(world, outlook->actors[SUBJECT_SELF], (Input){.kind = INPUT_AIM, .vector = aim});
}

static void let_go(World *world, Actor *actor)
{
    BotHands *hands = &actor->controller.hands;
    if (hands->held != NONE)
        give(world, actor, (Input){.kind = INPUT_RELEASE, .button = hands->held});
    hands->held = NONE;
}

void hands_begin(World *world, const Outlook *outlook, int32_t place)
{
    Actor *actor = outlook->actors[SUBJECT_SELF];
    BotHands *hands = &actor->controller.hands;
    const FittedAction *fitted = &fit_of(actor)->actions.items[place];
    const BotAction *action = &fitted->action;
    if (fitted->stance != NONE)
        hands->stance = fitted->stance;
    if (action->verb == VERB_TARGET) {
        const Actor *enemy =
            action->enemy ? outlook->actors[SUBJECT_ENEMY + action->enemy - 1] : NULL;
        give(world, actor, (Input){.kind = INPUT_TARGET, .target = index_or_none(enemy)});
    } else if (!action_is_stance(action)) {
        let_go(world, actor);
    }
    if (action->verb != VERB_CAST && action->verb != VERB_PRESS)
        return;
    take_aim(world, outlook, action);
    hands->gesture = place;
    hands->presses_on = world->tick + hands_lead(world, action) + player_press_delay(world, actor);
}

/* Toward its target a bot finds its way as a policy does, and keeps to that way between thoughts.
 */
static Vec stick_for(World *world, Actor *actor, Bearing bearing)
{
    Navigation *navigation = &actor->controller.navigation;
    const Actor *target = actor_target(world, actor);
    navigation->between_thoughts = false;
    if (bearing == BEARING_NONE)
        return (Vec){0, 0, 0};
    const Vec here = actor->body.pose.position, there = actor->controller.hands.seen;
    Steering steering = {heading_turned(heading_between(here, there, actor->body.pose.facing),
                                        bearing_turns[bearing]),
                         1};
    if (target && bearing == BEARING_TOWARD && actor->character->facing != FACING_TARGET &&
        navigation_needed(world, actor) && !actor_busy_for(world, actor)) {
        const Errand errand = {ERRAND_CHASE, target->index, there, .entry = 0};
        Steering found = steering;
        if (navigation_steer(world, actor, &errand, &found)) {
            steering = found;
            navigation->errand = errand;
            navigation->between_thoughts = !navigation_is_plain(world, actor);
        }
    }
    return vec_along(steering.heading, steering.tilt);
}

static HandPose pose_of_stance(World *world, Actor *actor)
{
    const BotAction *stance = &fit_of(actor)->actions.items[actor->controller.hands.stance].action;
    assert(stance);
    const bool crouches = stance->verb == VERB_CROUCH || stance->verb == VERB_CROUCH_GUARD;
    return (HandPose){stick_for(world, actor, stance->bearing),
                      (crouches ? bit(BUTTON_CROUCH) : 0) |
                          (stance->verb == VERB_SPRINT ? bit(BUTTON_SPRINT) : 0),
                      stance->verb == VERB_GUARD || stance->verb == VERB_CROUCH_GUARD};
}

static HandPose pose_of_direction(const Actor *actor, int32_t keypad)
{
    const int32_t ahead = (keypad - 1) % 3 - 1, row = (keypad - 1) / 3;
    return (HandPose){ahead ? vec_along(actor->body.pose.facing, ahead) : (Vec){0, 0, 0},
                      row == 1 ? 0 : bit(row ? BUTTON_JUMP : BUTTON_CROUCH), false};
}

static void strike_pose(World *world, const Actor *actor, HandPose pose)
{
    const InputState *input = &actor->input;
    if (vec_distance_squared(pose.stick, input->given_stick) > TOUCH * TOUCH)
        give(world, actor, (Input){.kind = INPUT_STICK, .vector = pose.stick});
    if (pose.guard != input->wanted.guard)
        give(world, actor, (Input){.kind = INPUT_GUARD, .guard = pose.guard});
    for (uint64_t changed = (pose.held ^ input->wanted.held) & POSED_BUTTONS; changed;) {
        const Button button = bits_take(&changed);
        const InputKind kind = pose.held & bit(button) ? INPUT_PRESS : INPUT_RELEASE;
        give(world, actor, (Input){.kind = kind, .button = button});
    }
}

static void tap(World *world, Actor *actor, Button button, bool stays_down)
{
    give(world, actor, (Input){.kind = INPUT_PRESS, .button = button});
    if (stays_down)
        actor->controller.hands.held = button;
    else
        give(world, actor, (Input){.kind = INPUT_RELEASE, .button = button});
}

static void make_cast(World *world, Actor *actor, const FittedAction *fitted, Tick before)
{
    const Skill *skill = fitted->action.skill;
    const Gesture gesture = gesture_of(skill);
    const Tick pace = pace_of(world, &gesture), spacing = gesture_press_spacing(skill, pace);
    const int32_t direction = gesture_direction(&gesture, pace, before);
    const int32_t last = skill->buttons.count - 1;
    if (direction)
        strike_pose(world, actor, pose_of_direction(actor, direction));
    for (int32_t i = 0; i <= last; i++)
        if ((last - i) * spacing == before)
            tap(world, actor, skill->buttons.items[i], i == last && fitted->held != NONE);
    if (last == NONE && before == 0)
        give(world, actor, (Input){.kind = INPUT_CAST, .skill = skill});
}

bool hands_move(World *world, Actor *actor, bool thinks, bool pressed)
{
    BotHands *hands = &actor->controller.hands;
    const FittedAction *fitted =
        hands->gesture == NONE ? NULL : &fit_of(actor)->actions.items[hands->gesture];
    const Skill *skill = fitted ? fitted->action.skill : NULL;
    Navigation *navigation = &actor->controller.navigation;
    const Actor *target = thinks ? actor_target(world, actor) : NULL;
    if (thinks)
        hands->seen = target ? outlook_position(world, target, bot_delay(world, actor))
                             : actor->body.pose.position;
    if (thinks && !fitted && !actor->skills.run.skill && !actor->input.buffered_count)
        let_go(world, actor);
    if (skill && skill->motion.count)
        navigation->between_thoughts = false;
    else if (thinks || pressed || navigation->between_thoughts)
        strike_pose(world, actor, pose_of_stance(world, actor));
    if (skill)
        make_cast(world, actor, fitted, hands->presses_on - world->tick);
    else if (fitted && hands->presses_on == world->tick)
        tap(world, actor, fitted->action.button, false);
    return fitted || navigation->between_thoughts;
}

bool bot_hands_are_possible(const Actor *actor)
{
    const BotFit *fit = fit_of(actor);
    const BotHands *hands = &actor->controller.hands;
    if (!fit || hands->stance >= fit->actions.count || hands->gesture >= fit->actions.count ||
        !action_is_stance(&fit->actions.items[hands->stance].action))
        return false;
    const FittedAction *gesture =
        hands->gesture == NONE ? NULL : &fit->actions.items[hands->gesture];
    return !gesture || (gesture->access != BOT_CANNOT &&
                        (gesture->action.verb == VERB_CAST || gesture->action.verb == VERB_PRESS));
}
