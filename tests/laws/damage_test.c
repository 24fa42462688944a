/* What is used up is used once, invulnerability holds, and a trigger sees what was dealt. */
#include "tests/laws/pairs.h"
#include "tests/laws/watch.h"
#include "tests/support/test.h"

typedef struct DamageNotes {
    Amount shield[WATCHED_ACTORS_MAX]; /* What the actor was granted, less what was absorbed. */
    int marks;                         /* Those given, less those spent. */
} DamageNotes;

static const char *check_spending(const Watch *watch, const Event *event)
{
    DamageNotes *notes = watch->notes;
    if (event->type == EVENT_BUFF_START || event->type == EVENT_BUFF_REFRESH) {
        const char *id = event->buff.buff->id;
        const json_t *buff = json_object_get(json_object_get(watch->document, "buffs"), id);
        notes->shield[event->actor] +=
            amount_of(json_number_value(json_object_get(buff, "absorb")));
        notes->marks += event->type == EVENT_BUFF_START && strcmp(id, "mark") == 0;
    }
    if (event->type == EVENT_DAMAGE && (notes->shield[event->target] -= event->damage.absorbed) < 0)
        return "shields absorb more than was granted";
    if (event->type == EVENT_SOUND && strcmp(event->cue.name, "spent") == 0 && --notes->marks < 0)
        return "a mark is spent twice";
    return NULL;
}

/* A skill's clock gains at most one frame on a tick. A pulse or a `cast` effect may end it early.
 */
static bool invulnerable_at(const Watch *watch, const Event *attack)
{
    const ActorView *before = &watch->before[attack->target];
    const Event *change = watch_event(watch, EVENT_STATE, attack->target);
    if (before->alive && before->state == STATE_GET_UP &&
        (!change || change > attack || change->state.state == STATE_GRABBED))
        return true;
    const Event *end = watch_event(watch, EVENT_SKILL_END, attack->target);
    if (!before->alive || !before->invulnerable || !before->skill ||
        (end && end < attack - (attack->type == EVENT_GRAB_START)))
        return false;
    for (int32_t i = 0; i < before->skill->timeline.count; i++) {
        const Item *item = &before->skill->timeline.items[i];
        if (item->type == ITEM_INVULNERABLE && item->from <= before->frame &&
            before->frame < item->to)
            return true;
    }
    return false;
}

static bool is_attack(const Event *event)
{
    return event->type == EVENT_GRAB_START || (event->type == EVENT_HIT && event->hit.attack) ||
           (event->type == EVENT_DAMAGE && event->damage.hit);
}

static bool was_blocked(const Watch *watch, int32_t hit)
{
    FOR_EVENTS(watch, event)
    if (event->type == EVENT_HIT && event->hit.hit == hit)
        return event->hit.blocked;
    return false;
}

/* Each fighter's trigger adds `event.amount` to its resource `seen`. */
static bool saw_what_it_dealt(const Watch *watch, int32_t actor)
{
    Amount unseen = 0;
    FOR_EVENTS(watch, event)
    {
        if (event->actor != actor)
            continue;
        if (event->type == EVENT_DAMAGE && event->damage.hit &&
            !was_blocked(watch, event->damage.hit))
            unseen += event->damage.absorbed + event->damage.hp_lost;
        if (event->type == EVENT_RESOURCE && strcmp(event->resource.resource, "seen") == 0)
            unseen -= event->resource.amount;
    }
    return unseen == 0;
}

static const char *check_damage(const Watch *watch)
{
    FOR_EVENTS(watch, event)
    {
        const char *fault = check_spending(watch, event);
        if (is_attack(event) && invulnerable_at(watch, event))
            fault = "an attack lands on the invulnerable";
        if (fault)
            return event_fault(watch, event, fault);
    }
    for (int32_t i = 0; i < watch->actor_count; i++) {
        const ActorView *view = &watch->after[i];
        if (view->alive && strcmp(view->character->id, "fighter") == 0 &&
            !saw_what_it_dealt(watch, i))
            return actor_fault(watch, i, "has a trigger that sees other damage than was dealt");
    }
    return NULL;
}

static const char *damage_adds_up(const json_t *document)
{
    json_t *probed = pack_extended(
        document, "{fighter: {resources: {seen: {max: 1}}, triggers: ["
                  "  {on: hit, do: [{type: resource, resource: seen, amount: event.amount}]}]}}");
    const char *fault = watch_fight(probed, check_damage, &(DamageNotes){0});
    json_decref(probed);
    return fault;
}

static void shields_marks_and_invulnerability_hold(void **state)
{
    (void)state;
    pairs_check(damage_adds_up, "", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shields_marks_and_invulnerability_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
