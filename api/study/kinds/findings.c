#include "api/study/kinds/findings.h"

#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "api/routes/script.h"
#include "core/analysis/punish.h"
#include "core/base/hash.h"

#include <stdlib.h>

/* The stage's scenario, with inputs of its own to add to, and a little time after `end`. */
static json_t *replay_until(const Stage *stage, Tick end)
{
    json_t *scenario = json_copy(stage->scenario);
    json_object_set_new(scenario, "inputs", json_copy(json_object_get(scenario, "inputs")));
    json_object_set_new(scenario, "duration", json_integer(end + stage->pack->tick_rate / 2));
    return scenario;
}

static void add_input(json_t *scenario, Tick tick, const char *actor, const char *kind,
                      json_t *value)
{
    json_array_append_new(json_object_get(scenario, "inputs"),
                          json_pack("{si ss so}", "tick", tick, "actor", actor, kind, value));
}

/* Gives a hash of when each hit of a replay lands and for how much, or 0 if the replay cannot run.
 */
static uint64_t hits_digest(const Stage *stage, json_t *scenario)
{
    json_auto_t *document = json_copy(stage->document);
    json_object_set_new(document, "scenarios", json_pack("{sO}", INLINE_SCENARIO, scenario));
    Problems problems = {.errors_only = true};
    Pack *pack = pack_compile(document, NULL, NULL, &problems);
    World *world = pack ? world_create(pack->match, WORLD_WATCHED) : NULL;
    uint64_t hits = world != NULL;
    while (world && !world_over(world)) {
        world_advance(world, TICK_NEVER);
        int32_t count = 0;
        for (const Event *event = world_events(world, &count); count > 0; event++, count--)
            if (event->type == EVENT_HIT || event->type == EVENT_DAMAGE)
                hits = hash_add(hash_add(hits, (uint64_t)event->tick),
                                event->type == EVENT_HIT ? 0 : (uint64_t)event->damage.hp_lost);
    }
    world_free(world);
    pack_free(pack);
    problems_free(&problems);
    return hits;
}

/* Takes over a replay, and gives it without the trigger that heals the opponent, unless the hits
 * would then differ. */
static json_t *without_heals(const Stage *stage, json_t *scenario)
{
    json_t *plain = json_deep_copy(scenario);
    const json_t *opponent = json_array_get(json_object_get(plain, "actors"), DEFENDER);
    json_array_remove(json_object_get(json_object_get(opponent, "character"), "triggers"), 0);
    const uint64_t hits = hits_digest(stage, plain);
    const bool same = hits && hits == hits_digest(stage, scenario);
    json_decref(same ? scenario : plain);
    return same ? plain : scenario;
}

static json_t *skill_ids(const Combo *combo, int32_t from, int32_t end)
{
    json_t *ids = json_array();
    for (int32_t i = from; i < end; i++)
        json_array_append_new(ids, json_string(combo->gestures[i].skill->id));
    return ids;
}

static json_t *replay_of(const Stage *stage, const Combo *combo)
{
    const PlayerScript script = {combo->gestures, combo->played, combo->walks,
                                 stage->pack->tick_rate};
    json_t *scenario = replay_until(stage, combo->end);
    json_object_set_new(scenario, "inputs", script_write(stage->pack, &script, GUARD_NONE));
    return without_heals(stage, scenario);
}

static json_t *write_combo(const Stage *stage, const Combo *combo)
{
    return json_pack("{so si so so}", "skills", skill_ids(combo, 0, combo->length), "hits",
                     combo->hits, "damage", report_number(amount_value(combo->damage)), "scenario",
                     replay_of(stage, combo));
}

static json_t *write_infinite(const Stage *stage, const Combo *combo)
{
    return json_pack("{so so* so so}", "skills", skill_ids(combo, 0, combo->loop_from), "walks",
                     combo->walks ? json_true() : NULL, "loop",
                     skill_ids(combo, combo->loop_from, combo->length), "scenario",
                     replay_of(stage, combo));
}

static void add_guard(json_t *scenario, Tick tick, Stance stance, bool guard)
{
    add_input(scenario, tick, "opponent", "guard", json_boolean(guard));
    if (stance == STANCE_CROUCHING)
        add_input(scenario, tick, "opponent", guard ? "press" : "release", json_string("crouch"));
}

static json_t *find_punishes(const Stage *stage, Stance stance, const Trial *blocked)
{
    const Character *opponent = stage->pack->match->actors.items[DEFENDER].character;
    json_t *punishes = json_array();
    Region region = {WORK_ALLOCATOR, NULL, false};
    Moveset moveset;
    if (moveset_create(&moveset, stage->pack->skills.count, &region))
        moveset_fill(&moveset, opponent);
    for (int32_t i = 0; i < opponent->skills.count && !region.exhausted; i++) {
        const Skill *answer = opponent->skills.items[i];
        Punish punish;
        if (skill_first_threat(answer) == NONE || !moveset_opens_with(&moveset, answer) ||
            !punish_find(stage->world, stance, blocked, answer, &punish))
            continue;
        json_t *scenario = replay_until(stage, punish.end);
        add_guard(scenario, 0, stance, true);
        add_guard(scenario, punish.cast, stance, false);
        add_input(scenario, punish.cast, "opponent", "cast", json_string(answer->id));
        json_array_append_new(punishes, json_pack("{ss so so}", "skill", answer->id, "damage",
                                                  report_number(amount_value(punish.damage)),
                                                  "scenario", without_heals(stage, scenario)));
    }
    region_free(&region);
    return punishes;
}

/* The rules may let a low attack pass under a standing guard, so a crouching guard is tried next.
 */
static json_t *try_on_block(const Stage *stage)
{
    for (Stance stance = 0; stance < STANCE_COUNT; stance++) {
        Trial blocked;
        punish_begin(stage->world, stance);
        if (!trial_run(stage->world, stage->skill, &blocked) || blocked.blocks == 0 ||
            blocked.defender_free == NONE || blocked.attacker_free == NONE)
            continue;
        return json_pack("{ss so so so*}", "skill", stage->skill_id, "advantage",
                         stage_frames(stage, blocked.defender_free - blocked.attacker_free),
                         "punishes", find_punishes(stage, stance, &blocked), "crouching",
                         stance == STANCE_CROUCHING ? json_true() : NULL);
    }
    return json_null();
}

/* Gives the ids of the skills that reached the opponent, or null where the search did not end. */
static json_t *search_from_opener(const Stage *stage, ComboSearch *search)
{
    const int32_t count = stage->pack->skills.count;
    search->landed = calloc((size_t)count, sizeof(bool));
    const bool done = search->landed && combos_search(stage->pack->match, stage->skill, search) &&
                      !work_stopped();
    json_t *ids = done ? json_array() : NULL;
    for (int32_t i = 0; done && i < count; i++)
        if (search->landed[i])
            json_array_append_new(ids, json_string(stage->pack->skills.items[i]->id));
    free(search->landed);
    search->landed = NULL;
    return ids;
}

json_t *findings_search(Stage *stage, ComboSearch *search)
{
    json_t *landed = search_from_opener(stage, search);
    if (!landed)
        return NULL;
    json_t *combos = json_array();
    for (int32_t i = 0; i < search->best_count; i++)
        json_array_append_new(combos, write_combo(stage, &search->best[i]));
    json_t *infinites = json_array();
    for (int32_t i = 0; i < search->infinite_count; i++)
        json_array_append_new(infinites, write_infinite(stage, &search->infinites[i]));
    return json_pack("{ss* sI sb sb si so so so so}", "not_opening",
                     search->opened ? NULL : stage->skill_id, "tries", (json_int_t)search->tries,
                     "exhaustive", search->exhaustive, "cut_short", search->cut_short, "warnings",
                     (int)search->warnings, "landed", landed, "combos", combos, "infinites",
                     infinites, "on_block", try_on_block(stage));
}
