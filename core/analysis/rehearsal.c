#include "core/analysis/rehearsal.h"

#include <assert.h>

enum { LEAD_IN_SECONDS_MAX = 10 };

bool rehearsal_open(Rehearsal *rehearsal, const Match *match)
{
    *rehearsal = (Rehearsal){.match = *match, .region.allocator = match->pack->region.allocator};
    Region *region = &rehearsal->region;
    ActorDef *actors = REGION_NEW(region, ActorDef, (size_t)match->actors.count);
    rehearsal->gestures = region_take_unset(region, REHEARSAL_GESTURES_MAX, sizeof(Gesture));
    if (region->exhausted)
        return false;
    for (int32_t i = 0; i < match->actors.count; i++)
        actors[i] = match->actors.items[i];
    rehearsal->match.actors.items = actors;
    rehearsal->match.inputs.count = 0;
    rehearsal->script = (PlayerScript){rehearsal->gestures, .tick_rate = match->pack->tick_rate};
    rehearsal->world = world_create(&rehearsal->match, WORLD_WATCHED);
    region->exhausted |= !rehearsal->world;
    return !region->exhausted;
}

void rehearsal_close(Rehearsal *rehearsal)
{
    world_free(rehearsal->world);
    region_free(&rehearsal->region);
}

bool rehearsal_goes_on(const Rehearsal *rehearsal)
{
    return !world_over(rehearsal->world) && !rehearsal->region.exhausted;
}

Tick rehearsal_horizon(const Rehearsal *rehearsal)
{
    return world_ticks(rehearsal->world) + TRIAL_SECONDS_MAX * rehearsal->script.tick_rate;
}

Tick rehearsal_lead_in(const Skill *const *skills, int32_t count, int32_t tick_rate)
{
    Tick lead = 0;
    for (int32_t i = 0; i < count; i++) {
        const Gesture gesture = gesture_for_skill(skills[i]);
        lead = tick_max(lead, gesture_lead(&gesture, tick_rate));
    }
    return tick_min(lead, LEAD_IN_SECONDS_MAX * tick_rate);
}

int32_t guard_inputs(DefenderGuard guard, Input inputs[2])
{
    inputs[0] = (Input){.actor = DEFENDER, .kind = INPUT_GUARD, .listed = NONE, .guard = true};
    inputs[1] =
        (Input){.actor = DEFENDER, .kind = INPUT_PRESS, .listed = NONE, .button = BUTTON_CROUCH};
    return guard == GUARD_NONE ? 0 : guard == GUARD_STANDING ? 1 : 2;
}

void rehearsal_save(Rehearsal *rehearsal, RehearsalMoment *moment)
{
    if (!moment->snapshot)
        moment->snapshot = region_take_unset(
            &rehearsal->region, world_snapshot_size(rehearsal->world) / sizeof(uint64_t) + 1,
            sizeof(uint64_t));
    if (moment->snapshot)
        world_save(rehearsal->world, moment->snapshot);
    moment->progress = rehearsal->progress;
}

static void go_back(Rehearsal *rehearsal, const RehearsalMoment *moment)
{
    if (moment->snapshot)
        world_restore(rehearsal->world, moment->snapshot);
    rehearsal->progress = moment->progress;
}

void rehearsal_restore(Rehearsal *rehearsal, const RehearsalMoment *moment)
{
    go_back(rehearsal, moment);
    rehearsal->script.count = moment->progress.started;
}

static int32_t mark_of(int32_t gesture)
{
    return gesture < MEETINGS_MAX ? gesture : MEETINGS_MAX + gesture % MEETINGS_MAX;
}

void rehearsal_rewind(Rehearsal *rehearsal, int32_t count)
{
    assert(count > 0 && rehearsal->marked[mark_of(count - 1)] == count - 1);
    rehearsal_restore(rehearsal, &rehearsal->marks[mark_of(count - 1)]);
}

static void reset(Rehearsal *rehearsal)
{
    world_reset(rehearsal->world, rehearsal->match.seed);
    rehearsal->progress = (RehearsalProgress){.attacker = world_actor(rehearsal->world, ATTACKER),
                                              .defender = world_actor(rehearsal->world, DEFENDER),
                                              .gap = NONE};
}

static void play_until(Rehearsal *rehearsal, Tick tick)
{
    while (world_ticks(rehearsal->world) < tick && rehearsal_goes_on(rehearsal) &&
           !rehearsal->progress.derailed)
        rehearsal_step(rehearsal);
}

void rehearsal_restart(Rehearsal *rehearsal, DefenderGuard guard, bool walks, Tick tick)
{
    rehearsal->guard = guard;
    rehearsal->script.count = 0;
    rehearsal->script.walks = walks;
    reset(rehearsal);
    play_until(rehearsal, tick);
}

static bool is_start_of(const Gesture *gesture, const Event *event)
{
    const CastCause cause = event->skill_start.cause;
    return gesture->skill == event->skill && event->tick >= gesture->tick &&
           (cause == CAST_BY_EFFECT) == (gesture->kind == GESTURE_NOTHING) &&
           (cause == CAST_BY_COMBO) == (gesture->kind == GESTURE_COMBO) &&
           (gesture->started == NONE || gesture->started == event->tick);
}

static void note_start(Rehearsal *rehearsal, const Event *event)
{
    RehearsalProgress *progress = &rehearsal->progress;
    progress->last_skill = event->skill;
    progress->last_cast = event->cast;
    if (progress->started < rehearsal->script.count &&
        is_start_of(&rehearsal->gestures[progress->started], event)) {
        if (progress->started < MEETINGS_MAX)
            progress->meetings[progress->started] = (FirstMeeting){event->cast, NONE, NONE, false};
        progress->started++;
    } else if (event->skill_start.cause != CAST_BY_EFFECT) {
        progress->derailed = true;
        rehearsal->stray = event->skill;
    }
}

/* A mark or a slow that comes before a skill's blow says nothing of whether the blow combos. */
static bool only_prepares(const Event *event)
{
    const bool is_buff = event->type == EVENT_BUFF_START || event->type == EVENT_BUFF_REFRESH;
    if (!is_buff || event->buff.buff->control & CONTROL_STUN)
        return false;
    for (int32_t i = 0; i < event->skill->timeline.count; i++) {
        const Item *item = &event->skill->timeline.items[i];
        if (item->type == ITEM_HIT ||
            (item->type == ITEM_EFFECT && item->effect->type == EFFECT_PROJECTILE))
            return true;
    }
    return false;
}

static void note_contact(Rehearsal *rehearsal, const Event *event, Tick gap)
{
    RehearsalProgress *progress = &rehearsal->progress;
    progress->landed = event->skill;
    if (rehearsal->landed && progress->started > 0 && !rehearsal->landed[event->skill->index])
        rehearsal->landed[event->skill->index] =
            skill_first_threat(rehearsal->gestures[progress->started - 1].skill) != NONE;
    for (int32_t i = 0; i < progress->started && i < MEETINGS_MAX; i++) {
        FirstMeeting *meeting = &progress->meetings[i];
        if (meeting->cast == event->cast && meeting->tick == NONE)
            *meeting = (FirstMeeting){event->cast, event->tick, gap, false};
        if (meeting->cast == event->cast && meeting->tick == event->tick)
            meeting->blocked |= event->type == EVENT_HIT && event->hit.blocked;
    }
    /* A fire that burns on, and stuns nobody, does not divide the gap after a stun. */
    if (!progress->begun || progress->defender.stun != STUN_NONE)
        progress->gap = 0;
}

static int32_t count_stuns(const World *world)
{
    int32_t count = 0;
    BuffView view;
    for (int32_t i = 0; world_buff(world, DEFENDER, i, &view); i++)
        count += (view.buff->control & CONTROL_STUN) != 0;
    return count;
}

/* What lands on the very tick on which a stun ends comes after the defender's input. */
static bool was_free_to_act(const World *world, const RehearsalProgress *before)
{
    int32_t count = 0, stuns = before->stuns;
    for (const Event *event = world_events(world, &count); count > 0; event++, count--) {
        if (event->actor != DEFENDER)
            continue;
        if (event->type == EVENT_STUN_END)
            return true;
        stuns -= event->type == EVENT_BUFF_END && event->buff_end.reason == BUFF_EXPIRED &&
                 event->buff_end.buff->control & CONTROL_STUN;
    }
    return before->defender.stun == STUN_NONE ||
           (before->defender.stun == STUN_CONTROL && stuns == 0);
}

static void note_event(Rehearsal *rehearsal, const Event *event, Tick gap)
{
    RehearsalProgress *progress = &rehearsal->progress;
    if (event->type == EVENT_SKILL_START && event->actor == ATTACKER)
        note_start(rehearsal, event);
    else if (event_reaches(event, DEFENDER) && event->skill && !only_prepares(event))
        note_contact(rehearsal, event, gap);
    else if (event->type == EVENT_WARNING)
        rehearsal->warnings |= 1U << event->warning.code;
    else if (event->type == EVENT_CAST_REFUSED && event->actor == ATTACKER)
        rehearsal->refusal = event->cast_refused.reason;
    progress->in_flight += event->type == EVENT_PROJECTILE_START || event->type == EVENT_AREA_START;
    progress->in_flight -= event->type == EVENT_PROJECTILE_END || event->type == EVENT_AREA_END;
}

static void give_inputs(const Rehearsal *rehearsal)
{
    World *world = rehearsal->world;
    Input inputs[TICK_INPUTS_MAX];
    int32_t count = script_inputs(&rehearsal->script, world_ticks(world), inputs);
    for (int32_t i = 0; i < count; i++)
        world_input(world, &inputs[i]);
    count = world_ticks(world) == 0 ? guard_inputs(rehearsal->guard, inputs) : 0;
    for (int32_t i = 0; i < count; i++)
        world_input(world, &inputs[i]);
}

void rehearsal_step(Rehearsal *rehearsal)
{
    World *world = rehearsal->world;
    RehearsalProgress *progress = &rehearsal->progress;
    give_inputs(rehearsal);
    world_step(world);
    const bool was_free = was_free_to_act(world, progress);
    progress->attacker = world_actor(world, ATTACKER);
    progress->defender = world_actor(world, DEFENDER);
    progress->landed = NULL;
    progress->frozen += progress->attacker.frozen;
    progress->stuns = count_stuns(world);
    progress->gap += progress->gap != NONE && was_free && !progress->defender.frozen;

    const bool stunned = progress->defender.stun != STUN_NONE;
    progress->broken |= progress->begun && progress->defender.alive && (was_free || !stunned);
    const bool counts = (progress->begun || stunned) && !progress->broken;
    const Tick gap = progress->gap;
    int32_t count = 0;
    for (const Event *event = world_events(world, &count); count > 0; event++, count--) {
        note_event(rehearsal, event, gap);
        if (counts && event->target == DEFENDER) {
            progress->hits += event->type == EVENT_HIT;
            progress->damage += event->type == EVENT_DAMAGE ? event->damage.amount : 0;
        }
    }
    progress->begun |= stunned;
}

/* The stick goes along whichever axis is nearest to the way that the attacker faces. */
static Vec forward_of(Heading facing)
{
    if (fabs(facing.x) > fabs(facing.z))
        return (Vec){facing.x > 0 ? 1 : -1, 0, 0};
    return (Vec){0, 0, facing.z > 0 ? 1 : -1};
}

/* The first tick on which the stick is not needed for an earlier gesture. */
static Tick stick_free_from(const Rehearsal *rehearsal)
{
    for (int32_t i = rehearsal->script.count - 1; i >= 0; i--)
        if (gesture_has_motion(&rehearsal->gestures[i]))
            return rehearsal->gestures[i].tick + 1;
    return 0;
}

/* Hitstop does not count toward a charge, so the charge begins that much sooner, as far as the
 * stick is free. False where there is no time for the gesture. */
static bool fit(const Rehearsal *rehearsal, Gesture *gesture)
{
    const Tick first = gesture->tick - gesture_lead(gesture, rehearsal->script.tick_rate);
    const Tick room = first - (gesture_has_motion(gesture) ? stick_free_from(rehearsal) : 0);
    Tick frozen = 0;
    for (int32_t i = rehearsal->script.count - 1; i >= 0 && gesture_charges(gesture); i--) {
        frozen = rehearsal->progress.frozen - rehearsal->gestures[i].frozen;
        if (rehearsal->gestures[i].started <= first - frozen)
            break;
    }
    gesture->charge += tick_max(0, tick_min(frozen, room));
    return room >= 0;
}

/* Goes back to the latest mark that no later gesture reaches back past. */
static void go_back_for_last(Rehearsal *rehearsal)
{
    Tick first = TICK_NEVER;
    for (int32_t i = rehearsal->script.count - 1; i > 0; i--) {
        const Gesture *later = &rehearsal->gestures[i];
        first = tick_min(first, later->tick - gesture_lead(later, rehearsal->script.tick_rate));
        if (rehearsal->gestures[i - 1].started < first &&
            rehearsal->marked[mark_of(i - 1)] == i - 1) {
            go_back(rehearsal, &rehearsal->marks[mark_of(i - 1)]);
            return;
        }
    }
    reset(rehearsal);
}

static bool play_gesture(Rehearsal *rehearsal, Gesture gesture, int32_t hits)
{
    const int32_t index = rehearsal->script.count++;
    const RehearsalProgress *progress = &rehearsal->progress;
    rehearsal->gestures[index] = gesture;
    if (gesture_lead(&gesture, rehearsal->script.tick_rate) > 0) {
        go_back_for_last(rehearsal);
        play_until(rehearsal, gesture.tick);
    } else if (gesture.kind == GESTURE_NOTHING) {
        /* The skill before may have cast this one on its very first tick. */
        rehearsal->gestures[index].tick = rehearsal->gestures[index - 1].started;
        go_back_for_last(rehearsal);
        play_until(rehearsal, gesture.tick);
    }
    const bool waits = gesture.kind == GESTURE_COMBO || gesture.kind == GESTURE_NOTHING;
    const Tick end = rehearsal_horizon(rehearsal);
    bool hopeful = progress->started == index && progress->hits >= hits;
    for (; hopeful && progress->started == index && !progress->derailed;
         hopeful = waits && progress->attacker.skill && rehearsal_goes_on(rehearsal) &&
                   world_ticks(rehearsal->world) < end)
        rehearsal_step(rehearsal);
    if (progress->started <= index || progress->derailed) {
        rehearsal->script.count = index;
        return false;
    }
    rehearsal->gestures[index].started = world_ticks(rehearsal->world) - 1;
    rehearsal->gestures[index].frozen = progress->frozen;
    rehearsal->marked[mark_of(index)] = index;
    rehearsal_save(rehearsal, &rehearsal->marks[mark_of(index)]);
    return true;
}

/* Whether the skill could start on the next tick, which is far quicker to find out than whether its
 * motion starts it. The world stays as it is. */
static bool could_start(Rehearsal *rehearsal, const Skill *skill)
{
    World *world = rehearsal->world;
    rehearsal_save(rehearsal, &rehearsal->spare);
    world_input(world,
                &(Input){.actor = ATTACKER, .kind = INPUT_CAST, .listed = NONE, .skill = skill});
    give_inputs(rehearsal);
    world_step(world);
    bool started = false;
    int32_t count = 0;
    for (const Event *event = world_events(world, &count); count > 0; event++, count--)
        started |=
            event->type == EVENT_SKILL_START && event->actor == ATTACKER && event->skill == skill;
    go_back(rehearsal, &rehearsal->spare);
    return started;
}

bool rehearsal_make(Rehearsal *rehearsal, Gesture gesture)
{
    assert(rehearsal->script.count < REHEARSAL_GESTURES_MAX);
    const int32_t hits = rehearsal->progress.hits;
    rehearsal->stray = NULL;
    rehearsal->refusal = REFUSAL_NONE;
    gesture.tick = world_ticks(rehearsal->world);
    gesture.started = NONE;
    gesture.charge = gesture.skill->charge_time;
    gesture.forward = forward_of(rehearsal->progress.attacker.pose.facing);
    if (!rehearsal_goes_on(rehearsal) || !fit(rehearsal, &gesture))
        return false;
    if (gesture_lead(&gesture, rehearsal->script.tick_rate) > 0 &&
        !could_start(rehearsal, gesture.skill))
        return false;
    gesture.crouches = gesture_charges(&gesture);
    if (play_gesture(rehearsal, gesture, hits))
        return true;
    gesture.crouches = false;
    return gesture_charges(&gesture) && play_gesture(rehearsal, gesture, hits);
}
