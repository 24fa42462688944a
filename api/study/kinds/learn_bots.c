/* The bots of a `learn` study as definitions, for its runs, its result and its replays. */
#include "api/document/members.h"
#include "api/study/kinds/learn.h"
#include "api/study/levels.h"

json_t *learn_cast(const json_t *finding)
{
    json_t *cast = json_array();
    FOR_EACH_ITEM (i, weights, json_object_get(finding, "weights"))
        json_array_append(cast, json_object_get(weights, "bot"));
    return cast;
}

static json_t *definition_of(const json_t *pupil, const json_t *weights)
{
    return json_pack("{sO sO sO}", "sees", json_object_get(pupil, "sees"), "does",
                     json_object_get(pupil, "does"), "weights", weights);
}

json_t *learn_values(const json_t *pupils, const json_t *cast, const char *ending)
{
    json_t *bots = json_object(), *values = json_pack("{s{so}}", "pack", "bots", bots);
    FOR_EACH_ITEM (i, pupil, pupils) {
        json_auto_t *id = json_sprintf("%s%s", member_text(pupil, "id"), ending);
        json_object_set_new(bots, json_string_value(id),
                            definition_of(pupil, json_array_get(cast, i)));
        FOR_EACH_ITEM (k, place, json_object_get(pupil, "places"))
            actor_override(values, (size_t)json_integer_value(place), "bot", json_incref(id));
    }
    return values;
}

/* Takes over `id` and `description`. */
static void hand_out(const json_t *pupil, const json_t *weights, json_t *id, json_t *description,
                     json_t *bots, json_t *by_actor)
{
    json_t *bot = json_pack("{so}", "description", description);
    json_object_update_new(bot, definition_of(pupil, weights));
    json_object_set_new(bots, json_string_value(id), bot);
    FOR_EACH_ITEM (i, actor, json_object_get(pupil, "actors"))
        json_object_set(by_actor, json_string_value(actor), id);
    json_decref(id);
}

static void add_counters(const Study *study, const LearnPlan *plan, json_t *bots, json_t *result)
{
    json_auto_t *counters = learn_findings_of(study, "counter");
    FOR_EACH_ITEM (k, counter, counters) {
        const int32_t team = (int32_t)member_whole(counter, "team");
        json_t *entry = json_object_get(json_object_get(result, "counters"), team_name(plan, team));
        json_auto_t *cast = learn_cast(counter);
        FOR_EACH_ITEM (i, pupil, plan->pupils)
            if (member_whole(pupil, "team") == team)
                hand_out(pupil, json_array_get(cast, i),
                         json_sprintf("%s.counter", member_text(pupil, "id")),
                         json_sprintf(
                             "Plays %s so as to beat the other bots of %s, and no one else.",
                             member_text(pupil, "character"), member_text(study->plan, "scenario")),
                         bots, member_object(entry, "bots"));
        json_object_set(entry, "bot",
                        json_object_iter_value(json_object_iter(json_object_get(entry, "bots"))));
    }
}

void learn_add_bots(const Study *study, int32_t best, json_t *result)
{
    const LearnPlan plan = learn_plan_of(study->plan);
    json_t *bots = member_object(member_object(result, "pack"), "bots");
    json_auto_t *cast = learn_cast(learn_stage(study, best, plan.stages - 1));
    FOR_EACH_ITEM (i, pupil, plan.pupils)
        hand_out(pupil, json_array_get(cast, i), json_incref(json_object_get(pupil, "id")),
                 json_sprintf("Plays %s. It learned in %s, %s.", member_text(pupil, "character"),
                              member_text(study->plan, "scenario"),
                              plan.self_play ? "by self-play" : "against that scenario's players"),
                 bots, member_object(result, "bots"));
    FOR_EACH_ITEM (i, group, json_object_get(result, "players")) {
        const json_t *actor = json_array_get(json_object_get(group, "actors"), 0);
        json_t *id = json_object_get(json_object_get(result, "bots"), json_string_value(actor));
        if (id)
            json_object_set(group, "bot", id);
    }
    add_counters(study, &plan, bots, result);
    json_t *sets = json_array();
    for (int32_t set = 0; set < plan.sets; set++)
        json_array_append_new(sets, set == best || !plan.self_play
                                        ? json_null()
                                        : learn_cast(learn_stage(study, set, plan.stages - 1)));
    json_object_set_new(result, "other_sets", sets);
}

/* The weights with which a pupil played at a point. */
static json_t *weights_at(const json_t *result, const LearnPlan *plan, size_t place,
                          const StudyReplay *replay)
{
    const json_t *pupil = json_array_get(plan->pupils, place);
    const int32_t team = (int32_t)member_whole(pupil, "team");
    const int64_t pairing = replay->point == 0 ? replay->run / plan->runs : replay->point - 1;
    const json_t *set = NULL;
    if (pairing >= 0 && pairing < pairing_count(plan))
        set = json_array_get(json_object_get(result, "other_sets"),
                             (size_t)pairing_set(plan, (int32_t)pairing, team));
    if (json_is_array(set))
        return json_array_get(set, place);
    json_auto_t *id = json_sprintf("%s%s", member_text(pupil, "id"),
                                   replay->point == counter_point(plan, team) ? ".counter" : "");
    return json_object_get(json_object_get(member_at(result, "pack.bots"), json_string_value(id)),
                           "weights");
}

bool learn_replay(const json_t *result, StudyReplay *replay)
{
    const LearnPlan plan = learn_plan_of(replay->plan);
    if (!json_object_get(result, "pack"))
        return false;
    json_auto_t *cast = json_array();
    for (size_t i = 0; i < json_array_size(plan.pupils); i++)
        json_array_append(cast, weights_at(result, &plan, i, replay));
    replay->values = learn_values(plan.pupils, cast, ".new");
    replay->runs = plan.self_play ? (int64_t)plan.runs * pairing_count(&plan) : INT32_MAX;
    return true;
}
