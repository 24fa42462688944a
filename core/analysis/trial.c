#include "core/analysis/trial.h"

#include "core/pack/skill_clip.h"

#include <stdlib.h>
#include <string.h>

/* When a timeline item was open, in the skill's own time. */
typedef struct Span {
    Tick from, until;
    bool acted; /* The item's hitbox showed, or something came of the skill, so the item's `when`
                   held. */
} Span;

typedef struct TrialWatcher {
    World *world;
    const Skill *skill;
    Trial *trial;
    Span *spans;
    Span active_phase;
    Tick own_time;
    int32_t frame;
    int32_t in_flight; /* Projectiles and areas. */
    bool struck;       /* One of the skill's own items has acted on this tick. */
    bool exchange_over, defender_stunned;
    bool holding; /* What a throw does to its held victim does not count as more active frames. */
} TrialWatcher;

static bool chooses_friends(const Selector *select)
{
    return select && select->from == SIDE_ALLIES;
}

static bool item_threatens(const Skill *skill, const Item *item)
{
    if (item->type != ITEM_EFFECT)
        return item->type == ITEM_HIT;
    const Effect *effect = item->effect;
    const bool hostile = effect->who == PARTY_TARGET &&
                         !chooses_friends(effect->select ? effect->select : skill->select);
    switch (effect->type) {
    case EFFECT_PROJECTILE:
    case EFFECT_AREA:
        return true;
    case EFFECT_DAMAGE:
    case EFFECT_HIT:
    case EFFECT_BUFF:
    case EFFECT_GRAB:
        return hostile;
    default:
        return false;
    }
}

int32_t skill_first_threat(const Skill *skill)
{
    int32_t first = NONE;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        if (item_threatens(skill, item) && (first == NONE || item->from < first))
            first = item->from;
    }
    return first;
}

bool event_reaches(const Event *event, int32_t actor)
{
    switch (event->type) {
    case EVENT_DAMAGE:
        return event->target == actor && event->actor != actor && event->damage.cause != CAUSE_BUFF;
    case EVENT_HIT:
    case EVENT_GRAB_START:
        return event->target == actor;
    case EVENT_BUFF_START:
    case EVENT_BUFF_REFRESH:
        return event->actor == actor && event->target != actor;
    default:
        return false;
    }
}

static void add_spot(Trial *trial, Vec spot)
{
    for (int32_t i = 0; i < trial->spot_count; i++)
        if (vec_distance_squared(trial->spots[i], spot) < 0.01)
            return;
    if (trial->spot_count < TRIAL_SPOTS_MAX)
        trial->spots[trial->spot_count++] = spot;
}

/* A ring's centre lies outside the ring, and a sector's centre is only its tip. */
static void add_spot_in(Trial *trial, const Shape *shape, Pose pose)
{
    Vec local = shape->offset;
    if (shape->kind == SHAPE_RING || shape->kind == SHAPE_SECTOR)
        local.z += (shape->inner + shape->radius) / 2;
    add_spot(trial, vec_add(pose.position, vec_to_world(local, pose.facing)));
}

/* A blade's arc may lie mostly between ticks, so its spots are taken from the clip: the point
 * farthest out at each of several moments, once the skill has come to that moment's frame. */
static void add_blade_spots(const TrialWatcher *watch, const Item *item, int32_t from, int32_t to,
                            Pose pose)
{
    enum { MOMENTS = 5 };
    const ShapeDef *def = item->hit->shape;
    for (int i = 0; i < MOMENTS; i++) {
        const double frame = item->from - 1 + (item->to - item->from + 1) * (i + 0.5) / MOMENTS;
        if (frame < from - 1 || frame >= to)
            continue;
        const Placement bone = skill_bone(watch->skill, def->bone, frame, false);
        const Shape shape = shape_on_bone(&def->fixed, &bone);
        const double turn =
            skill_root_yaw(watch->skill, frame) - skill_root_yaw(watch->skill, to - 1);
        const Pose turned = {pose.position, heading_turned(pose.facing, heading_from_yaw(turn))};
        const Vec centre = shape_centre(&shape, &turned);
        const Heading out = heading_of(vec_sub(centre, pose.position), turned.facing);
        add_spot(watch->trial,
                 shape_nearest(&shape, &turned, vec_add(centre, vec_along(out, 2 * shape.reach))));
    }
}

static void note_spawn(TrialWatcher *watch, const Event *event)
{
    AreaView area;
    for (int32_t i = 0; event->type == EVENT_AREA_START && world_area(watch->world, i, &area); i++)
        add_spot_in(watch->trial, &area.shape, area.pose);
    add_spot(watch->trial, event->position);
}

static void note_contact(TrialWatcher *watch, const Event *event)
{
    Trial *trial = watch->trial;
    if (trial->first_contact == NONE)
        trial->first_contact = event->tick;
    if (event->type == EVENT_DAMAGE)
        trial->damage += event->damage.amount;
    if (event->type == EVENT_HIT)
        ++*(event->hit.blocked ? &trial->blocks : &trial->hits);
    if (watch->exchange_over)
        return;
    const Tick hitstop = event->type == EVENT_HIT ? event->hit.hitstop : 0;
    trial->last_contact = event->tick;
    trial->defender_free = tick_max(trial->defender_free, event->tick + hitstop);
}

/* Gives whether something came of the skill on this tick. */
static bool note_events(TrialWatcher *watch, const SkillEndEvent **ending)
{
    int32_t count = 0;
    const Event *events = world_events(watch->world, &count);
    bool acted = false;
    for (int32_t i = 0; i < count; i++) {
        const Event *event = &events[i];
        const bool spawned =
            event->type == EVENT_PROJECTILE_START || event->type == EVENT_AREA_START;
        const bool gone = event->type == EVENT_PROJECTILE_END || event->type == EVENT_AREA_END;
        watch->in_flight += spawned - gone;
        if (spawned || gone)
            note_spawn(watch, event);
        if (event_reaches(event, DEFENDER))
            note_contact(watch, event);
        if (event->type == EVENT_SKILL_END && event->actor == ATTACKER && !*ending)
            *ending = &event->skill_end;
        acted |= spawned || event_reaches(event, DEFENDER);
    }
    return acted;
}

static void extend(Span *span, Tick now, bool acted)
{
    if (span->until == 0)
        span->from = now;
    span->until = now + 1;
    span->acted |= acted;
}

static bool in_active_phase(const ActorView *attacker)
{
    return attacker->phase && strcmp(attacker->phase->name, "active") == 0;
}

static bool find_hitbox(const TrialWatcher *watch, const Item *item, HitboxView *hitbox)
{
    for (int32_t i = 0; world_hitbox(watch->world, ATTACKER, i, hitbox); i++)
        if (hitbox->skill == watch->skill && hitbox->item == item->listed)
            return true;
    return false;
}

/* The skill showed or jumped over the frames `from` to `to` on this tick. */
static void note_frames(TrialWatcher *watch, int32_t from, int32_t to, const ActorView *attacker,
                        bool acted)
{
    const bool active = in_active_phase(attacker);
    if (active)
        extend(&watch->active_phase, watch->own_time, true);
    for (int32_t i = 0; i < watch->skill->timeline.count; i++) {
        const Item *item = &watch->skill->timeline.items[i];
        Span *span = &watch->spans[i];
        const bool open = item->from <= to && item->to >= from;
        /* An effect has no length of its own, so it takes the length of the active phase that it
         * falls in. */
        const bool lingers = item->type == ITEM_EFFECT && active && span->until > 0 &&
                             span->until == watch->own_time &&
                             span->until > watch->active_phase.from;
        if (!item_threatens(watch->skill, item) || !(open || lingers) ||
            (watch->holding && span->until == 0))
            continue;
        watch->struck |= acted && open;
        HitboxView hitbox;
        const bool shown = find_hitbox(watch, item, &hitbox);
        if (shown && hitbox.bone)
            add_blade_spots(watch, item, from, to, attacker->pose);
        else if (shown && (span->until == 0 || to >= item->to))
            add_spot_in(watch->trial, &hitbox.shape, attacker->pose);
        extend(span, watch->own_time, item->type == ITEM_HIT && item->hit->shape ? shown : acted);
    }
}

static void note_clock(TrialWatcher *watch, const ActorView *attacker, const SkillEndEvent *ending,
                       bool acted)
{
    if (ending) {
        if (ending->reason == SKILL_FINISHED && watch->frame < watch->skill->frames)
            note_frames(watch, watch->frame + 1, watch->skill->frames, attacker, acted);
        watch->trial->length = watch->own_time;
    } else if (!attacker->frozen) {
        const int32_t from = attacker->frame > watch->frame ? watch->frame + 1 : attacker->frame;
        note_frames(watch, from, attacker->frame, attacker, acted);
        watch->frame = attacker->frame;
        watch->own_time++;
    }
}

/* An attacker that acted at `free` would give up any later blow, so it waits for its last. */
static void note_freedom(TrialWatcher *watch, const ActorView *attacker, Tick tick, Tick own_time)
{
    Trial *trial = watch->trial;
    const int32_t free = watch->skill->free;
    const bool released = attacker->skill == watch->skill && trial->length == NONE && free &&
                          attacker->frame >= free && !attacker->frozen;
    if (watch->struck && attacker->skill) {
        trial->attacker_free = trial->committed = NONE;
    } else if (trial->attacker_free == NONE && attacker->stun == STUN_NONE &&
               (released || !attacker->skill)) {
        trial->attacker_free = tick;
        trial->committed = own_time;
    }
    watch->struck = false;
    if (trial->attacker_done == NONE && !attacker->skill && attacker->stun == STUN_NONE)
        trial->attacker_done = tick;
}

static void watch_tick(TrialWatcher *watch)
{
    Trial *trial = watch->trial;
    const Tick tick = world_ticks(watch->world) - 1;
    const ActorView attacker = world_actor(watch->world, ATTACKER);
    const ActorView defender = world_actor(watch->world, DEFENDER);
    const SkillEndEvent *ending = NULL;
    const bool acted = note_events(watch, &ending);
    const Tick own_time = watch->own_time;
    if (trial->length == NONE)
        note_clock(watch, &attacker, ending, acted);
    note_freedom(watch, &attacker, tick, own_time);
    trial->fatal = !defender.alive;
    watch->holding = defender.stun == STUN_GRAB;

    const bool stunned = defender.stun != STUN_NONE;
    if (stunned && !watch->exchange_over) {
        trial->defender_free = tick + 1;
        watch->defender_stunned = true;
    }
    if (trial->attacker_done == NONE || stunned)
        return;
    watch->exchange_over |= trial->first_contact != NONE;
    if (watch->in_flight == 0)
        trial->settled = tick;
}

static void conclude(const TrialWatcher *watch)
{
    Trial *trial = watch->trial;
    Span threat = {0};
    for (int32_t i = 0; i < watch->skill->timeline.count; i++) {
        const Span *span = &watch->spans[i];
        const Item *item = &watch->skill->timeline.items[i];
        if (span->until == 0 || (expr_given(&item->when) && !span->acted))
            continue;
        threat.from = threat.until == 0 ? span->from : tick_min(threat.from, span->from);
        threat.until = tick_max(threat.until, span->until);
    }
    if (threat.until == 0)
        threat = watch->active_phase;
    if (threat.until > 0) {
        trial->threat_from = threat.from;
        trial->threat_until = trial->length == NONE ? NONE : tick_min(threat.until, trial->length);
    }
    if (!watch->exchange_over)
        trial->defender_free = NONE;
    else if (!watch->defender_stunned)
        trial->defender_free = tick_min(trial->defender_free, trial->attacker_done);
}

bool trial_run(World *world, const Skill *skill, Trial *trial)
{
    *trial = (Trial){.threat_from = NONE,
                     .threat_until = NONE,
                     .length = NONE,
                     .first_contact = NONE,
                     .last_contact = NONE,
                     .committed = NONE,
                     .attacker_free = NONE,
                     .attacker_done = NONE,
                     .defender_free = NONE,
                     .settled = NONE};
    TrialWatcher watch = {.world = world,
                          .skill = skill,
                          .trial = trial,
                          .spans = calloc((size_t)skill->timeline.count + 1, sizeof(Span))};
    if (!watch.spans)
        return false;
    const double seconds =
        TRIAL_SECONDS_MAX + fmin(skill->frames / skill->fps, TRIAL_SKILL_SECONDS_MAX);
    const Tick limit = ticks_of(seconds * world_pack(world)->tick_rate);
    while (trial->settled == NONE && !world_over(world) && world_ticks(world) < limit) {
        world_step(world);
        watch_tick(&watch);
    }
    conclude(&watch);
    trial->warnings = world_result(world).warnings;
    free(watch.spans);
    return true;
}
