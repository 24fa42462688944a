/* Events as JSON. */
#include "api/report/values.h"

#include <string.h>

typedef void (*Details)(json_t *json, const World *world, const Event *event);

static void cast_details(json_t *json, const World *world, const Event *event)
{
    (void)world;
    if (event->number != NONE)
        PUT(json, strcmp(event->reason, "policy") == 0 ? "policy_entry" : "input",
            json_integer(event->number));
    if (event->button)
        PUT(json, "button", report_text(event->button));
}

static void hit_details(json_t *json, const World *world, const Event *event)
{
    static const char *const reactions[] = {"back", "fly", "down", "fall", "rise"};
    const HitDetail *hit = &event->hit;
    (void)world;
    PUT(json, "part", report_text(hit->part));
    PUT(json, "blocked", json_boolean(hit->blocked));
    PUT(json, "counter", json_boolean(hit->counter));
    PUT(json, "stun", json_integer(hit->stun));
    PUT(json, "hitstop", json_integer(hit->hitstop));
    PUT(json, "reaction", report_text(hit->reaction ? reactions[hit->reaction->kind] : NULL));
    PUT(json, "point", report_vec(event->position));
    PUT(json, "direction", report_vec(hit->direction));
    PUT(json, "force", report_number(hit->force));
    PUT(json, "side", report_text(hit->side));
}

static json_t *report_influence(const World *world, const Influence *influence)
{
    static const char *const kinds[] = {"add", "percent", "multiply", "set"};
    json_t *json = json_object();
    PUT(json, "actor", report_actor_id(world, influence->actor));
    PUT(json, influence->buff ? "buff" : "skill",
        report_text(influence->buff ? influence->buff : influence->skill));
    if (influence->attribute != NONE)
        PUT(json, "attribute",
            report_text(world_pack(world)->attributes.items[influence->attribute]));
    PUT(json, influence->attribute == NONE ? "absorbed" : kinds[influence->kind],
        report_number(influence->value));
    return json;
}

static void heal_details(json_t *json, const World *world, const Event *event)
{
    (void)world;
    if (event->name)
        PUT(json, "buff", report_text(event->name));
    PUT(json, "amount", report_amount(event->amount));
    PUT(json, "hp", report_amount(event->hp));
}

static void damage_details(json_t *json, const World *world, const Event *event)
{
    const DamageDetail *damage = &event->damage;
    heal_details(json, world, event);
    PUT(json, "crit", json_boolean(damage->crit));
    PUT(json, "base", report_number(damage->base));
    PUT(json, "part_multiplier", report_number(damage->part_multiplier));
    PUT(json, "crit_multiplier", report_number(damage->crit_multiplier));
    PUT(json, "raw", report_number(damage->raw));
    PUT(json, "absorbed", report_amount(damage->absorbed));
    PUT(json, "hp_lost", report_amount(damage->hp_lost));
    json_t *influences = json_array();
    for (int32_t i = 0; i < damage->influence_count; i++)
        json_array_append_new(influences, report_influence(world, &damage->influences[i]));
    PUT(json, "influences", influences);
}

static void resource_details(json_t *json, const World *world, const Event *event)
{
    (void)world;
    PUT(json, "amount", report_amount(event->amount));
    PUT(json, "value", report_amount(event->hp));
}

static void buff_details(json_t *json, const World *world, const Event *event)
{
    (void)world;
    PUT(json, "stacks", json_integer(event->amount));
}

/* Finer than other figures, since a fast move multiplies their error. */
static json_t *report_ticks(double ticks)
{
    return json_real((double)amount_of(ticks * AMOUNT_ONE) / (AMOUNT_ONE * AMOUNT_ONE));
}

static void move_details(json_t *json, const World *world, const Event *event)
{
    const MoveDetail *move = &event->move;
    (void)world;
    PUT(json, "end", report_vec(move->end));
    PUT(json, "formula", report_text(move->formula));
    if (strcmp(move->formula, "linear") == 0) {
        PUT(json, "delay", report_ticks(move->delay));
        PUT(json, "ticks", report_ticks(move->ticks));
    } else if (move->point_count) {
        json_t *points = json_array();
        for (int32_t i = 0; i < move->point_count; i++)
            json_array_append_new(points, report_vec(move->points[i]));
        PUT(json, "points", points);
    }
}

static void figure_details(json_t *json, const World *world, const Event *event)
{
    (void)world;
    PUT(json, event->type == EVENT_LAND ? "speed" : "height", report_number(event->figure));
}

static void summon_details(json_t *json, const World *world, const Event *event)
{
    PUT(json, "character", report_character_key(world_actor(world, event->target).character));
}

static void warning_details(json_t *json, const World *world, const Event *event)
{
    (void)world;
    PUT(json, "message", report_text(event->message));
}

enum { SKILL = 1, FRAME = 2, POSITION = 4 };

/* For each type: which of the common members it has, and the field that each other one fills. */
static const struct Form {
    const char *type;
    unsigned members;
    const char *target, *name, *reason, *number;
    Details details;
} forms[EVENT_TYPE_COUNT] = {
    [EVENT_SKILL_START] = {"skill_start", SKILL, "target", .reason = "cause",
                           .details = cast_details},
    [EVENT_SKILL_END] = {"skill_end", SKILL, .reason = "reason"},
    [EVENT_CAST_REFUSED] = {"cast_refused", SKILL, .reason = "reason"},
    [EVENT_PHASE] = {"phase", SKILL | FRAME | POSITION, .name = "name"},
    [EVENT_MARKER] = {"marker", SKILL | FRAME | POSITION, .name = "name"},
    [EVENT_LOOP] = {"loop", SKILL | FRAME, .number = "pass"},
    [EVENT_HOLD_START] = {"hold_start", .members = SKILL | FRAME},
    [EVENT_HOLD_END] = {"hold_end", .members = SKILL | FRAME},
    [EVENT_SOUND] = {"sound", SKILL | FRAME | POSITION, .name = "name"},
    [EVENT_PARTICLE] = {"particle", SKILL | FRAME | POSITION, .name = "name"},
    [EVENT_HIT] = {"hit", SKILL, "target", .details = hit_details},
    [EVENT_EVADE] = {"evade", SKILL, .target = "target"},
    [EVENT_DAMAGE] = {"damage", SKILL, "target", .reason = "cause", .details = damage_details},
    [EVENT_HEAL] = {"heal", SKILL, "target", .reason = "cause", .details = heal_details},
    [EVENT_RESOURCE] = {"resource", .name = "resource", .details = resource_details},
    [EVENT_STUN_END] = {.type = "stun_end"},
    [EVENT_BUFF_START] = {"buff_start", 0, "source", "buff", NULL, "instance", buff_details},
    [EVENT_BUFF_REFRESH] = {"buff_refresh", 0, "source", "buff", NULL, "instance", buff_details},
    [EVENT_BUFF_END] = {"buff_end", 0, "source", "buff", "reason", "instance", buff_details},
    [EVENT_PROJECTILE_START] = {"projectile_start", SKILL | POSITION, .name = "projectile",
                                .number = "instance"},
    [EVENT_PROJECTILE_END] = {"projectile_end", SKILL | POSITION, .name = "projectile",
                              .reason = "reason", .number = "instance"},
    [EVENT_AREA_START] = {"area_start", SKILL | POSITION, .name = "area", .number = "instance"},
    [EVENT_AREA_END] = {"area_end", SKILL | POSITION, .name = "area", .number = "instance"},
    [EVENT_MOVE_START] = {"move_start", SKILL | POSITION, .reason = "mode",
                          .details = move_details},
    [EVENT_MOVE_UPDATE] = {"move_update", POSITION, .details = move_details},
    [EVENT_MOVE_END] = {"move_end", SKILL | POSITION, .reason = "mode"},
    [EVENT_MOVE_FAILED] = {"move_failed", SKILL | POSITION, .reason = "mode"},
    [EVENT_STATE] = {"state", POSITION, .name = "state"},
    [EVENT_LAND] = {"land", POSITION, .details = figure_details},
    [EVENT_STEP_UP] = {"step_up", POSITION, .details = figure_details},
    [EVENT_REBOUND] = {"rebound", POSITION, .name = "surface"},
    [EVENT_GRAB_START] = {"grab_start", SKILL, .target = "target"},
    [EVENT_GRAB_END] = {"grab_end", SKILL, "target", .reason = "reason"},
    [EVENT_TOUCH] = {"touch", .target = "target"},
    [EVENT_SUMMON] = {"summon", SKILL | POSITION, "target", .details = summon_details},
    [EVENT_DEATH] = {"death", .target = "killer"},
    [EVENT_WARNING] = {"warning", .name = "code", .details = warning_details},
};

const char *report_event_type(EventType type)
{
    return forms[type].type;
}

json_t *report_event(const World *world, const Event *event)
{
    const struct Form *form = &forms[event->type];
    json_t *json = json_object();
    PUT(json, "tick", json_integer(event->tick));
    PUT(json, "type", report_text(form->type));
    if (event->actor != NONE)
        PUT(json, "actor", report_actor_id(world, event->actor));
    if (form->target)
        PUT(json, form->target, report_actor_id(world, event->target));
    if (form->members & SKILL)
        PUT(json, "skill", report_text(event->skill ? event->skill->id : NULL));
    if (form->name)
        PUT(json, form->name, report_text(event->name));
    if (form->members & FRAME)
        PUT(json, "frame", json_integer(event->frame));
    if (form->number)
        PUT(json, form->number, json_integer(event->number));
    if (form->reason)
        PUT(json, form->reason, report_text(event->reason));
    if (form->members & POSITION)
        PUT(json, "position", report_vec(event->position));
    if (form->details)
        form->details(json, world, event);
    return json;
}
