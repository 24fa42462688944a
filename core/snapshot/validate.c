/* The invariants that hold between ticks. Each message states the rule. */
#include "core/bot/bot.h"
#include "core/snapshot/snapshot.h"
#include "core/state/clock.h"

#define REQUIRE(condition, rule)                                                                   \
    if (!(condition))                                                                              \
    return (rule)

#define CHECK(call)                                                                                \
    if ((broken = (call)))                                                                         \
    return broken

/* Many small turns add up their rounding, so this allows for far more than one. */
static bool is_unit(Heading heading)
{
    return fabs(heading.x * heading.x + heading.z * heading.z - 1) < 1e-3;
}

static const char *check_identity(const World *world, const Actor *actor)
{
    const Match *match = world->match;
    REQUIRE(actor == actor_at(world, actor->index), "an actor knows its own place");
    if (actor->index < match->actors.count) {
        const ActorDef *def = &match->actors.items[actor->index];
        REQUIRE(actor->character == def->character && actor->team == def->team &&
                    actor->owner == actor->index,
                "the first actors are the match's");
    } else {
        REQUIRE(actor->owner < match->actors.count, "a summon goes back to an actor of the match");
    }
    REQUIRE(actor->fighter == (actor->alive && !actor->character->object),
            "the fighters are the living actors that are not objects");
    REQUIRE(actor->controller.kind != CONTROLLER_POLICY || actor->controller.player->policy,
            "an actor that a policy controls has a policy");
    REQUIRE(actor->controller.kind != CONTROLLER_BOT || bot_hands_are_possible(actor),
            "an actor that a bot controls has a bot, and does only what that can");
    const Navigation *navigation = &actor->controller.navigation;
    REQUIRE(navigation->errand.kind == ERRAND_POINT || navigation->errand.target != NONE ||
                !navigation->between_thoughts,
            "a walk to or from a target has a target");
    return NULL;
}

static const char *check_status(const World *world, const Actor *actor)
{
    const Status *status = &actor->status;
    unsigned crowd_control = 0;
    FOR_BUFFS (world, actor, instance)
        crowd_control |= instance->buff->control;
    REQUIRE(status->crowd_control == crowd_control, "crowd control follows from the buffs");
    REQUIRE(status->frozen_total >= 0 && actor_time(world, actor) >= (world->tick < 0 ? -1 : 0) &&
                actor_time(world, actor) <= world->tick &&
                status->frozen_from <= tick_max(world->tick + 1, 0),
            "an actor's own time lies between the start and the world's tick");
    REQUIRE(!(status->stuns & STUNNED_BY_GRAB) == (actor->body.grab.holder == NONE),
            "an actor is stunned by a grab just while it is held");
    REQUIRE(actor->alive || (!actor->hp && !status->stuns && !actor->skills.run.skill &&
                             actor->combat.buffs == NONE && actor->body.grab.holding == NONE),
            "the dead have no hp, stun, skill, buff or grab");
    return NULL;
}

static const char *check_body(const World *world, const Actor *actor)
{
    const Body *body = &actor->body;
    const Actor *holder = actor_or_null(world, body->grab.holder);
    const Actor *held = actor_or_null(world, body->grab.holding);
    REQUIRE((!holder || holder->body.grab.holding == actor->index) &&
                (!held || held->body.grab.holder == actor->index) && holder != actor,
            "a holder and its victim name each other");
    REQUIRE(is_unit(body->pose.facing), "a facing has the length 1");
    REQUIRE(!actor->input.steering || is_unit(actor->input.stick_heading),
            "a stick that is pushed has a heading");
    REQUIRE(vec_length(actor->input.stick) < 2 && vec_length(actor->input.given_stick) < 2,
            "a stick is not pushed past its edge");
    REQUIRE(!body->grab.pairing || holder || !actor->alive, "a partner is held, or has died");
    REQUIRE(body->corpse.moves_until != TICK_NEVER || !actor->alive, "a corpse is dead");
    REQUIRE(!body->reaction.stage || !actor->alive ||
                (body->state >= STATE_KNOCKED_BACK && body->state <= STATE_GET_UP),
            "a body in a reaction has a reaction's state");
    REQUIRE(!body->reaction.stage ||
                (body->reaction.duration > 0 && is_unit(body->reaction.heading)),
            "a reaction has a duration and a heading");
    REQUIRE((body->state != STATE_ROLL && body->state != STATE_VAULT) || body->remaining <= TOUCH ||
                vec_level_length(body->drift) > 0,
            "a roll or a vault has a speed");
    if (!world->forecasts)
        return NULL;
    const MotionForecast *forecast = &world->forecasts[actor->index];
    REQUIRE(!forecast->open ||
                (forecast->tick <= world->tick && (forecast->linear || forecast->point_count > 0)),
            "a forecast has a path");
    return NULL;
}

static const char *check_windows(const World *world, const Actor *actor, const SkillRun *run)
{
    const Schedule *schedule = run->skill->schedule;
    REQUIRE(!(run->open & ~(schedule->hits | schedule->moves | schedule->defences |
                            schedule->hurtboxes | schedule->modifiers | schedule->triggers)),
            "only a skill's own windows are open");
    const Window *windows = run_windows(world, actor, run);
    for (uint64_t open = run->open; open;) {
        const Item *item = schedule->windows[bits_take(&open)];
        const Window *window = &windows[item->window];
        if (item->type == ITEM_HIT)
            REQUIRE(!window->hit.passes &&
                        window->hit.sized == (item->hit->shape && !item->hit->shape->constant),
                    "an open hit window has its sizes, and has looked for victims");
        if (item->type == ITEM_MOVE)
            REQUIRE(is_unit(window->move.heading) && item->move->mode != MOVE_INSTANT,
                    "an open move has a heading, and is not instant");
    }
    return NULL;
}

static const char *check_run(const World *world, const Actor *actor)
{
    const SkillRun *run = &actor->skills.run;
    REQUIRE(!actor->skills.finishing.skill && !actor->needs_cleanup,
            "a finished skill is gone when its tick ends");
    if (!run->skill)
        return run->open ? "an actor with no skill has no open window" : NULL;
    const Schedule *schedule = run->skill->schedule;
    const ScheduleEntry *entry = run->next_entry;
    REQUIRE(entry && run->position < schedule->end, "a skill's clock is within the skill");
    REQUIRE(actor->skills.last_skill == run->skill, "a running skill is its actor's last");
    REQUIRE(run->started <= actor_time(world, actor), "a running skill started in the past");
    REQUIRE(entry == schedule->entries
                ? run->position == 0
                : entry[-1].position <= run->position && run->position < entry->position,
            "a skill's next entry is the first one after its clock");
    REQUIRE(!run->loop || (run->loop->type == ITEM_LOOP &&
                           run->position >= frame_start(run, run->loop->from) &&
                           run->position < frame_start(run, run->loop->to + 1)),
            "a looping skill is inside its loop");
    REQUIRE(!run->hold || (run->hold->type == ITEM_HOLD &&
                           run->position == frame_start(run, run->hold->from)),
            "a held skill stands at its hold");
    REQUIRE(run->has_root_motion == (run->skill->root_motion && schedule->root.count),
            "a run has root motion if its skill has");
    return check_windows(world, actor, run);
}

static const char *check_skills(const World *world, const Actor *actor)
{
    const ClipFade *fade = &actor->skills.fade;
    REQUIRE(!fade->skill || (skill_blend(fade->skill->blend_out, actor->character->blend_out) &&
                             fade->position < fade->skill->schedule->end &&
                             fade->started <= fade->ended && fade->ended <= world->tick),
            "a fading clip is one that has played");
    for (int32_t i = 0; i < world->pack->skills.count; i++) {
        const Skill *skill = world->pack->skills.items[i];
        REQUIRE(cooldown_of(world, actor, skill)->used <= skill->charges,
                "a skill has no more charges in use than it has");
    }
    return check_run(world, actor);
}

static bool pulses_on_time(const World *world, Tick started, double period, int64_t pulses,
                           Tick next_pulse)
{
    if (period == 0)
        return next_pulse == TICK_NEVER;
    return period >= PERIOD_MIN && next_pulse > world->tick &&
           next_pulse == pulse_tick(started, period, pulses + 1);
}

static const char *check_buffs(const World *world, const Actor *actor)
{
    FOR_BUFFS (world, actor, instance)
        REQUIRE(instance->ends > world->tick &&
                    pulses_on_time(world, instance->started, instance->period, instance->pulses,
                                   instance->next_pulse),
                "a buff has not missed a pulse or its end");
    return NULL;
}

/* A change that forgets to wake a step would otherwise go unnoticed until a result is wrong. */
static const char *check_dues(const World *world, const Actor *actor)
{
    const DueTicks *due = &actor->due, *earliest = &world->agenda.actors;
    const Tick next = actor_next_tick(world, actor);
    const Body *body = &actor->body;
    REQUIRE(earliest->timers <= due->timers && earliest->clock <= due->clock &&
                earliest->input <= due->input && earliest->motion <= due->motion,
            "the agenda has every actor's due ticks");
    if (!actor->alive)
        return NULL;
    FOR_BUFFS (world, actor, instance)
        REQUIRE(due->timers <= tick_min(instance->ends, instance->next_pulse),
                "step 1 is due for each buff's pulse and end");
    REQUIRE(due->timers <= tick_max(actor->combat.expires, world->tick + 1),
            "step 1 is due when a summon expires");
    REQUIRE(!(actor->status.stuns & TIMED_STUNS) ||
                due->timers <=
                    tick_max(actor->status.stun_until + actor->status.frozen_total, next),
            "step 1 is due when a stun ends");
    REQUIRE(!actor->skills.run.skill || due->clock != TICK_NEVER,
            "step 2 is due for a running skill");
    REQUIRE(!(actor->input.buffered_count || actor->input.controls_changed) || due->input <= next,
            "step 3 is due for buffered input");
    REQUIRE(body->grab.holder != NONE || due->motion <= next ||
                !(body->reaction.stage || body->pushback.ticks_left || body->state == STATE_RUN),
            "step 5 is due for a moving body");
    return NULL;
}

static const char *check_actor(const World *world, const Actor *actor)
{
    const char *broken;
    CHECK(check_identity(world, actor));
    CHECK(check_status(world, actor));
    CHECK(check_body(world, actor));
    CHECK(check_skills(world, actor));
    CHECK(check_buffs(world, actor));
    return world->fight.over ? NULL : check_dues(world, actor);
}

static const char *check_entities(const World *world)
{
    for (int32_t i = 0; i < world->projectile_count; i++) {
        const Projectile *projectile = &world->projectiles[i];
        REQUIRE(!projectile->ended, "an ended projectile is gone when its tick ends");
        REQUIRE(!projectile->homing || projectile->target != NONE,
                "a homing projectile has a target");
        REQUIRE(is_unit(projectile->pose.facing) && is_unit(projectile->launch.facing),
                "a projectile's facing has the length 1");
        REQUIRE(projectile->travelled >= 0 && projectile->travelled <= projectile->range,
                "a projectile is within its range");
    }
    for (int32_t i = 0; i < world->area_count; i++) {
        const Area *area = &world->areas[i];
        REQUIRE(!area->ended && !area->fresh, "an area has acted on the tick of its start and end");
        REQUIRE(is_unit(area->pose.facing) &&
                    (area->anchor == NONE || is_unit(area->attachment.facing)),
                "an area's facing has the length 1");
        REQUIRE(pulses_on_time(world, area->started, area->period, area->pulses, area->next_pulse),
                "an area has not missed a pulse");
        REQUIRE(world->agenda.areas <=
                    tick_max(tick_min(area->next_pulse, area->ends), world->tick + 1),
                "step 6 is due for each area's pulse and end");
    }
    return NULL;
}

static const char *check_waiting_inputs(const World *world)
{
    for (const Input *input = world->live; input < world->live + world->live_count; input++) {
        REQUIRE(input->kind != INPUT_CAST || input->skill, "a waiting cast has a skill");
        REQUIRE((input->kind != INPUT_PRESS && input->kind != INPUT_RELEASE) ||
                    input->button != NONE,
                "a waiting press or release has a button");
    }
    return NULL;
}

/* A list that names a victim twice, or runs in a circle, counts as more than the pool holds. */
static int64_t count_hit_records(const World *world, int32_t list)
{
    int64_t count = 0;
    for (int32_t i = list; i != NONE; i = world->hit_records[i].next) {
        const Actor *victim = actor_at(world, world->hit_records[i].victim);
        if (++count > world->actor_count ||
            hit_record_find(world, list, victim) != &world->hit_records[i])
            return INT32_MAX;
    }
    return count;
}

static const char *check_totals(const World *world)
{
    int64_t buffs = 0, records = 0;
    int32_t attacks = 0, living = 0;
    FOR_ACTORS (world, actor) {
        const SkillRun *run = &actor->skills.run;
        for (uint64_t open = RUN_OPEN(run, hits); open;)
            records += count_hit_records(
                world, run_windows(world, actor, run)[bits_take(&open)].hit.records);
        REQUIRE(actor->attacks == attacks_count(actor), "an actor's attacks are counted");
        attacks += actor->attacks;
        records += count_hit_records(world, actor->body.touching) +
                   count_hit_records(world, actor->combat.thrown.records);
        FOR_BUFFS (world, actor, instance)
            buffs++;
        REQUIRE(!actor->alive || (living < world->living_count && world->living[living++] == actor),
                "the living are listed in order");
    }
    for (int32_t i = 0; i < world->projectile_count; i++)
        records += count_hit_records(world, world->projectiles[i].records);
    for (int32_t i = 0; i < world->area_count; i++)
        records += count_hit_records(world, world->areas[i].inside) +
                   count_hit_records(world, world->areas[i].holding);
    for (int32_t i = world->fight.record_pool.free; i != NONE; i = world->hit_records[i].next)
        records++;
    for (int32_t i = world->fight.buff_pool.free; i != NONE; i = buff_at(world, i)->next)
        buffs++;
    REQUIRE(living == world->living_count, "only the living are listed");
    REQUIRE(attacks == world->agenda.attacks, "all attacks are counted");
    REQUIRE(buffs == world->fight.buff_pool.used, "each buff is on one actor, or free");
    REQUIRE(records == world->fight.record_pool.used,
            "each hit record is free, or is the only one for its victim in one list");
    return NULL;
}

const char *world_validate(const World *world)
{
    const char *broken;
    REQUIRE(world->actor_count >= world->match->actors.count, "the match's actors are all there");
    REQUIRE(world->tick + !world->fight.over < world->match->duration,
            "a fight is over when its time runs out");
    FOR_ACTORS (world, actor)
        CHECK(check_actor(world, actor));
    CHECK(check_entities(world));
    CHECK(check_waiting_inputs(world));
    return check_totals(world);
}
