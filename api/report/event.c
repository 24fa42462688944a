/* Events as JSON. */
#include "api/document/pointer.h"
#include "api/report/values.h"

#include <string.h>

typedef void (*Details)(Writer *out, const World *world, const Event *event);

static void cast_details(Writer *out, const World *world, const Event *event)
{
    (void)world;
    if (event->number != NONE)
        write_integer(out, strcmp(event->reason, "policy") == 0 ? "policy_entry" : "input",
                      event->number);
    if (event->button)
        write_text(out, "button", event->button);
}

static void hit_details(Writer *out, const World *world, const Event *event)
{
    static const char *const reactions[] = {"back", "fly", "down", "fall", "rise"};
    const HitDetail *hit = &event->hit;
    (void)world;
    write_text(out, "part", hit->part);
    write_flag(out, "blocked", hit->blocked);
    write_flag(out, "counter", hit->counter);
    write_integer(out, "stun", hit->stun);
    write_integer(out, "hitstop", hit->hitstop);
    write_text(out, "reaction", hit->reaction ? reactions[hit->reaction->kind] : NULL);
    write_vec(out, "point", event->position);
    write_vec(out, "direction", hit->direction);
    write_number(out, "force", hit->force);
    write_text(out, "side", hit->side);
}

static void write_influence(Writer *out, const World *world, const Influence *influence)
{
    static const char *const kinds[] = {"add", "percent", "multiply", "set"};
    write_open(out, NULL, '{');
    write_actor_id(out, "actor", world, influence->actor);
    write_text(out, influence->buff ? "buff" : "skill",
               influence->buff ? influence->buff : influence->skill);
    if (influence->attribute != NONE)
        write_text(out, "attribute", world_pack(world)->attributes.items[influence->attribute]);
    write_number(out, influence->attribute == NONE ? "absorbed" : kinds[influence->kind],
                 influence->value);
    write_close(out, '}');
}

static void write_hp_change(Writer *out, const Event *event)
{
    if (event->name)
        write_text(out, "buff", event->name);
    write_amount(out, "amount", event->amount);
    write_amount(out, "hp", event->hp);
}

static void heal_details(Writer *out, const World *world, const Event *event)
{
    (void)world;
    write_hp_change(out, event);
    write_amount(out, "overheal", event->overheal);
}

static void damage_details(Writer *out, const World *world, const Event *event)
{
    const DamageDetail *damage = &event->damage;
    if (event->number)
        write_integer(out, "hit", event->number);
    write_hp_change(out, event);
    write_flag(out, "crit", damage->crit);
    write_number(out, "base", damage->base);
    write_number(out, "part_multiplier", damage->part_multiplier);
    write_number(out, "crit_multiplier", damage->crit_multiplier);
    write_number(out, "raw", damage->raw);
    write_amount(out, "absorbed", damage->absorbed);
    write_amount(out, "hp_lost", damage->hp_lost);
    write_amount(out, "overkill", damage->overkill);
    write_open(out, "influences", '[');
    for (int32_t i = 0; i < damage->influence_count; i++)
        write_influence(out, world, &damage->influences[i]);
    write_close(out, ']');
}

static void resource_details(Writer *out, const World *world, const Event *event)
{
    (void)world;
    write_amount(out, "amount", event->amount);
    write_amount(out, "value", event->hp);
}

static void buff_details(Writer *out, const World *world, const Event *event)
{
    (void)world;
    write_integer(out, "stacks", event->amount);
}

/* Finer than other figures, since a fast move multiplies their error. */
static void write_ticks(Writer *out, const char *key, double ticks)
{
    write_decimal(out, key, amount_of(ticks * AMOUNT_ONE), 6);
}

static void move_details(Writer *out, const World *world, const Event *event)
{
    const MoveDetail *move = &event->move;
    (void)world;
    write_vec(out, "end", move->end);
    write_text(out, "formula", move->formula);
    if (strcmp(move->formula, "linear") == 0) {
        write_ticks(out, "delay", move->delay);
        write_ticks(out, "ticks", move->ticks);
    } else if (move->point_count) {
        write_open(out, "points", '[');
        for (int32_t i = 0; i < move->point_count; i++)
            write_vec(out, NULL, move->points[i]);
        write_close(out, ']');
    }
}

static void figure_details(Writer *out, const World *world, const Event *event)
{
    (void)world;
    write_number(out, event->type == EVENT_LAND ? "speed" : "height", event->figure);
}

static void summon_details(Writer *out, const World *world, const Event *event)
{
    write_character_key(out, "character", world_actor(world, event->target).character);
}

static void warning_details(Writer *out, const World *world, const Event *event)
{
    (void)world;
    write_text(out, "message", event->message);
    if (event->suspect.skill)
        write_text(out, "skill", event->suspect.skill->id);
    if (event->suspect.buff)
        write_text(out, "buff", event->suspect.buff->id);
}

enum { SKILL = 1, CAST = 2, FRAME = 4, POSITION = 8 };

/* For each type: which of the common members it has, and the field that each other one fills. */
static const struct Form {
    const char *type;
    unsigned members;
    const char *target, *name, *reason, *number;
    Details details;
} forms[EVENT_TYPE_COUNT] = {
    [EVENT_SKILL_START] = {"skill_start", SKILL | CAST, "target", .reason = "cause",
                           .details = cast_details},
    [EVENT_SKILL_END] = {"skill_end", SKILL | CAST, .reason = "reason"},
    [EVENT_CAST_REFUSED] = {"cast_refused", SKILL, .reason = "reason"},
    [EVENT_PHASE] = {"phase", SKILL | CAST | FRAME | POSITION, .name = "name"},
    [EVENT_MARKER] = {"marker", SKILL | CAST | FRAME | POSITION, .name = "name"},
    [EVENT_LOOP] = {"loop", SKILL | CAST | FRAME, .number = "pass"},
    [EVENT_HOLD_START] = {"hold_start", .members = SKILL | CAST | FRAME},
    [EVENT_HOLD_END] = {"hold_end", .members = SKILL | CAST | FRAME},
    [EVENT_SOUND] = {"sound", SKILL | CAST | FRAME | POSITION, .name = "name"},
    [EVENT_PARTICLE] = {"particle", SKILL | CAST | FRAME | POSITION, .name = "name"},
    [EVENT_HIT] = {"hit", SKILL | CAST, "target", .number = "hit", .details = hit_details},
    [EVENT_EVADE] = {"evade", SKILL | CAST, .target = "target"},
    [EVENT_DAMAGE] = {"damage", SKILL | CAST, "target", .reason = "cause",
                      .details = damage_details},
    [EVENT_HEAL] = {"heal", SKILL | CAST, "target", .reason = "cause", .details = heal_details},
    [EVENT_RESOURCE] = {"resource", CAST, .name = "resource", .details = resource_details},
    [EVENT_STUN_END] = {.type = "stun_end"},
    [EVENT_BUFF_START] = {"buff_start", CAST, "source", "buff", NULL, "instance", buff_details},
    [EVENT_BUFF_REFRESH] = {"buff_refresh", CAST, "source", "buff", NULL, "instance", buff_details},
    [EVENT_BUFF_END] = {"buff_end", 0, "source", "buff", "reason", "instance", buff_details},
    [EVENT_PROJECTILE_START] = {"projectile_start", SKILL | CAST | POSITION, .name = "projectile",
                                .number = "instance"},
    [EVENT_PROJECTILE_END] = {"projectile_end", SKILL | CAST | POSITION, .name = "projectile",
                              .reason = "reason", .number = "instance"},
    [EVENT_AREA_START] = {"area_start", SKILL | CAST | POSITION, .name = "area",
                          .number = "instance"},
    [EVENT_AREA_END] = {"area_end", SKILL | CAST | POSITION, .name = "area", .number = "instance"},
    [EVENT_MOVE_START] = {"move_start", SKILL | CAST | POSITION, .reason = "mode",
                          .details = move_details},
    [EVENT_MOVE_UPDATE] = {"move_update", POSITION, .details = move_details},
    [EVENT_MOVE_END] = {"move_end", SKILL | CAST | POSITION, .reason = "mode"},
    [EVENT_MOVE_FAILED] = {"move_failed", SKILL | CAST | POSITION, .reason = "mode"},
    [EVENT_STATE] = {"state", POSITION, .name = "state"},
    [EVENT_LAND] = {"land", POSITION, .details = figure_details},
    [EVENT_STEP_UP] = {"step_up", POSITION, .details = figure_details},
    [EVENT_REBOUND] = {"rebound", POSITION, .name = "surface"},
    [EVENT_GRAB_START] = {"grab_start", SKILL | CAST, .target = "target"},
    [EVENT_GRAB_END] = {"grab_end", SKILL | CAST, "target", .reason = "reason"},
    [EVENT_TOUCH] = {"touch", .target = "target"},
    [EVENT_SUMMON] = {"summon", SKILL | CAST | POSITION, "target", .details = summon_details},
    [EVENT_DEATH] = {"death", .target = "killer"},
    [EVENT_WARNING] = {"warning", .name = "code", .details = warning_details},
};

json_t *report_suspect(Suspect suspect)
{
    if (!suspect.skill && !suspect.buff)
        return NULL;
    Pointer pointer = {0};
    pointer_add_key(&pointer, suspect.skill ? "skills" : "buffs");
    pointer_add_key(&pointer, suspect.skill ? suspect.skill->id : suspect.buff->id);
    return json_string(pointer.text);
}

const char *report_event_type(EventType type)
{
    return forms[type].type;
}

void report_write_event(Writer *out, const World *world, const Event *event)
{
    const struct Form *form = &forms[event->type];
    write_open(out, NULL, '{');
    write_integer(out, "tick", event->tick);
    write_text(out, "type", form->type);
    if (event->actor != NONE)
        write_actor_id(out, "actor", world, event->actor);
    if (form->target)
        write_actor_id(out, form->target, world, event->target);
    if (form->members & SKILL)
        write_text(out, "skill", event->skill ? event->skill->id : NULL);
    if ((form->members & CAST) && event->cast)
        write_integer(out, "cast", event->cast);
    else if (form->members & CAST)
        write_text(out, "cast", NULL);
    if (form->name)
        write_text(out, form->name, event->name);
    if (form->members & FRAME)
        write_integer(out, "frame", event->frame);
    if (form->number)
        write_integer(out, form->number, event->number);
    if (form->reason)
        write_text(out, form->reason, event->reason);
    if (form->members & POSITION)
        write_vec(out, "position", event->position);
    if (form->details)
        form->details(out, world, event);
    write_close(out, '}');
}

json_t *report_event(const World *world, const Event *event)
{
    Writer out = {0};
    report_write_event(&out, world, event);
    return writer_finish(&out);
}
