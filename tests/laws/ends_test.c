/* Whatever starts ends once, for a reason that fits, and fires its triggers. So nobody is stuck. */
#include "core/state/state.h"
#include "tests/laws/pairs.h"
#include "tests/laws/watch.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

enum { OPEN_MAX = 4096 };

static const EventType spans[][2] = {
    {EVENT_SKILL_START, EVENT_SKILL_END}, {EVENT_HOLD_START, EVENT_HOLD_END},
    {EVENT_BUFF_START, EVENT_BUFF_END},   {EVENT_PROJECTILE_START, EVENT_PROJECTILE_END},
    {EVENT_AREA_START, EVENT_AREA_END},   {EVENT_MOVE_START, EVENT_MOVE_END},
    {EVENT_GRAB_START, EVENT_GRAB_END},
};

typedef struct EventSpan {
    EventType start;
    int32_t actor, number;
} EventSpan;

typedef struct EndNotes {
    int count;
    EventSpan open[OPEN_MAX];
    bool floored[WATCHED_ACTORS_MAX]; /* The actor has yet to get up. */
} EndNotes;

/* What tells one of an actor's spans from the others of its type. */
static int32_t span_number(const Event *event)
{
    const EventMember *instance = event_member(event_payload(event->type), "instance");
    if (instance)
        return MEMBER_AS(INTEGER, (const char *)event + instance->offset);
    if (event->type == EVENT_MOVE_START || event->type == EVENT_MOVE_END)
        return event->type == EVENT_MOVE_START ? event->move_start.mode : event->move_end.mode;
    if (event->type == EVENT_GRAB_START || event->type == EVENT_GRAB_END)
        return event->target;
    return event->cast;
}

static bool pair_up(EndNotes *notes, const Event *event)
{
    for (size_t kind = 0; kind < sizeof spans / sizeof *spans; kind++) {
        if (event->type != spans[kind][0] && event->type != spans[kind][1])
            continue;
        const EventSpan span = {spans[kind][0], event->actor, span_number(event)};
        if (event->type == span.start) {
            assert_true(notes->count < OPEN_MAX);
            notes->open[notes->count++] = span;
            return true;
        }
        for (int i = 0; i < notes->count; i++) {
            if (memcmp(&notes->open[i], &span, sizeof span) == 0) {
                notes->open[i] = notes->open[--notes->count];
                return true;
            }
        }
        return false;
    }
    return true;
}

static bool was_attacked(const Watch *watch, int32_t actor)
{
    FOR_EVENTS(watch, event)
    {
        const bool applied = event->type == EVENT_BUFF_START || event->type == EVENT_BUFF_REFRESH;
        if (applied && event->actor == actor && event->buff.buff->control & ~CONTROL_ROOT)
            return true;
        if (event->target == actor &&
            (event->type == EVENT_GRAB_START ||
             (event->type == EVENT_HIT && (event->hit.stun || event->hit.reaction != NONE))))
            return true;
    }
    const Event *grab = watch_event(watch, EVENT_GRAB_END, actor);
    return !watch->after[actor].alive || (grab && grab->grab_end.reason == GRAB_BROKEN);
}

static bool bears_control(const Watch *watch, int32_t actor)
{
    BuffView view;
    for (int32_t i = 0; world_buff(watch->world, actor, i, &view); i++)
        if (view.buff->control & ~CONTROL_ROOT)
            return true;
    return false;
}

static bool skill_reason_fits(const Watch *watch, const Event *event)
{
    const Skill *skill = event->skill;
    const bool free = skill->free && watch->before[event->actor].frame >= skill->free - 3;
    if (event->skill_end.reason == SKILL_INTERRUPTED)
        return was_attacked(watch, event->actor) ||
               (free && skill->commit && bears_control(watch, event->actor));
    /* From `free`, a stick or a guard cancels too. */
    if (event->skill_end.reason == SKILL_CANCELLED)
        return free || watch_event(watch, EVENT_SKILL_START, event->actor);
    return watch->before[event->actor].frame >= event->skill->frames - 3;
}

static bool buff_reason_fits(const Watch *watch, const Event *event)
{
    const Buff *buff = event->buff_end.buff;
    switch (event->buff_end.reason) {
    case BUFF_BEARER_DIED:
        return watch_event(watch, EVENT_DEATH, event->actor);
    case BUFF_REPLACED:
        return buff->stacking == STACKING_INDEPENDENT &&
               watch_event(watch, EVENT_BUFF_START, event->actor);
    case BUFF_SPENT:
        FOR_EVENTS(watch, blow)
        if (blow->type == EVENT_DAMAGE && blow->target == event->actor && blow->damage.absorbed)
            return true;
        return false;
    default:
        return true;
    }
}

static bool holder_threw(const Watch *watch, const Event *end)
{
    FOR_EVENTS(watch, event)
    if (event->type == EVENT_HIT && event->actor == end->actor && event->target == end->target &&
        event->hit.reaction != NONE)
        return true;
    return skill_has_effect(watch->before[end->actor].skill, EFFECT_THROW);
}

static bool reason_fits(const Watch *watch, const Event *event)
{
    switch (event->type) {
    case EVENT_SKILL_END:
        return skill_reason_fits(watch, event);
    case EVENT_BUFF_END:
        return buff_reason_fits(watch, event);
    case EVENT_GRAB_END:
        return event->grab_end.reason != GRAB_THROWN || holder_threw(watch, event);
    case EVENT_PROJECTILE_END:
        return event->projectile_end.reason != PROJECTILE_HIT ||
               watch_event(watch, EVENT_HIT, event->actor);
    default:
        return true;
    }
}

/* The id of the buff, projectile or area that an event ends, or null. */
static const char *ended_id(const Event *event)
{
    return event->type == EVENT_BUFF_END         ? event->buff_end.buff->id
           : event->type == EVENT_PROJECTILE_END ? event->projectile_end.projectile
           : event->type == EVENT_AREA_END       ? event->area.area
                                                 : NULL;
}

static const char *const kinds[] = {"buffs", "projectiles", "areas"};

static bool is_defined(const json_t *document, const char *id)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (json_object_get(json_object_get(document, kinds[i]), id))
            return true;
    return false;
}

static bool each_end_shows(const Watch *watch, const char *id)
{
    int silent = 0;
    FOR_EVENTS(watch, event)
    {
        silent += ended_id(event) && strcmp(ended_id(event), id) == 0;
        silent -= event->type == EVENT_PARTICLE && strcmp(event->cue.name, id) == 0;
    }
    return silent == 0;
}

static const char *check_getting_up(const Watch *watch, const Event *event)
{
    bool *floored = &((EndNotes *)watch->notes)->floored[event->actor];
    /* Nobody lies down afloat. */
    if (event->type == EVENT_STUN_END && *floored &&
        !world_match(watch->world)->terrain.water_count)
        return "a knockdown ends without getting up";
    *floored &= event->type != EVENT_DEATH;
    if (event->type != EVENT_STATE)
        return NULL;
    const MotionState state = event->state.state;
    if (state == STATE_LAUNCHED || state == STATE_DOWN || state == STATE_LIFTED ||
        state == STATE_SLAMMED)
        *floored = actor_at(watch->world, event->actor)->body.reaction.get_up_time > 0;
    if (state == STATE_GET_UP || state == STATE_GRABBED)
        *floored = false;
    return NULL;
}

/* A slam takes the same time from any height, so several in a row rebound ever higher. */
static bool is_far_aloft(const Watch *watch, int32_t actor)
{
    const double before = watch->before[actor].pose.position.y;
    return before > 10 && before != watch->after[actor].pose.position.y;
}

static const char *check_all_is_over(const Watch *watch)
{
    const EndNotes *notes = watch->notes;
    for (int32_t i = 0; i < watch->actor_count; i++)
        if (is_far_aloft(watch, i))
            return NULL;
    if (notes->count)
        return actor_fault(
            watch, notes->open[0].actor,
            text_printf("has a %s with no end", event_texts[notes->open[0].start].name));
    for (int32_t i = 0; i < watch->actor_count; i++) {
        const ActorView *view = &watch->after[i];
        if (view->alive && (view->stun || view->airborne || view->state == STATE_SLIDE))
            return actor_fault(watch, i, "is stuck");
    }
    return NULL;
}

static const char *check_ends(const Watch *watch)
{
    FOR_EVENTS(watch, event)
    {
        const char *id = event->type == EVENT_PARTICLE ? event->cue.name : ended_id(event);
        if (!pair_up(watch->notes, event))
            return event_fault(watch, event, "an end has no start");
        if (id && is_defined(watch->document, id) && !world_result(watch->world).warnings &&
            !each_end_shows(watch, id))
            return event_fault(watch, event, "ends and `end` triggers differ in number");
    }
    return NULL;
}

/* The stage's clocks are slow, and its fights come to rest. */
static const char *check_ends_on_stage(const Watch *watch)
{
    FOR_EVENTS(watch, event)
    {
        const char *fault = !reason_fits(watch, event) ? "the reason does not fit"
                            : event->actor != NONE     ? check_getting_up(watch, event)
                                                       : NULL;
        if (fault)
            return event_fault(watch, event, fault);
    }
    const char *fault = check_ends(watch);
    const bool timed_out = world_over(watch->world) && !world_result(watch->world).elimination;
    return !fault && timed_out ? check_all_is_over(watch) : fault;
}

/* Gives each buff, projectile and area an `end` trigger that shows its id as a particle. */
static const char *watch_ends(const json_t *document, const char *duration, TickCheck check)
{
    json_t *probes = json_pack("{s{ss}}", "fight", "duration", duration), *definition;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const char *id;
        json_object_set_new(probes, kinds[i], json_object());
        json_object_foreach (json_object_get(document, kinds[i]), id, definition)
            json_object_set_new(json_object_get(probes, kinds[i]), id,
                                json_pack("{s[{ss s[{ss ss}]}]}", "triggers", "on", "end", "do",
                                          "type", "particle", "name", id));
    }
    json_t *probed = pack_overlaid(document, probes);
    const char *fault = watch_fight(probed, check, &(EndNotes){0});
    json_decref(probed);
    return fault;
}

static const char *everything_ends(const json_t *document)
{
    return watch_ends(document, "20s", check_ends_on_stage);
}

static const char *nothing_ends_twice_or_unheard(const json_t *document)
{
    return watch_ends(document, "6s", check_ends);
}

static void every_end_has_its_start_and_triggers_in_any_pack(void **state)
{
    (void)state;
    random_pack_check(nothing_ends_twice_or_unheard, "", 100);
}

static void every_start_has_its_end(void **state)
{
    (void)state;
    pairs_check(everything_ends, "", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_has_its_end),
        cmocka_unit_test(every_end_has_its_start_and_triggers_in_any_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
