/* Finds who learns, and refuses a scenario in which nobody can. */
#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/pack/outgrown.h"
#include "api/pack/records/common.h"
#include "api/study/kinds/learn.h"
#include "api/study/planner.h"
#include "core/pack/bot_fit.h"

#include <assert.h>
#include <string.h>

/* The decisions that one set makes at an effort of 1. */
#define SELF_PLAY_DECISIONS 9e6
#define BEST_REPLY_DECISIONS 2e6

enum { SELF_PLAY_SETS = 4, BEST_REPLY_SETS = 2, USUAL_STAGES = 8, USUAL_RUNS = 400 };

LearnPlan learn_plan_of(const json_t *plan)
{
    return (LearnPlan){
        json_object_get(plan, "pupils"),
        json_object_get(json_array_get(json_object_get(plan, "points"), 0), "teams"),
        !member_at(plan, "request.team"),
        (int32_t)member_whole(plan, "sets"),
        (int32_t)member_whole(plan, "stages"),
        (int32_t)member_whole(plan, "runs"),
        member_whole(plan, "decisions"),
    };
}

bool team_learns(const LearnPlan *plan, int32_t team)
{
    FOR_EACH_ITEM (i, pupil, plan->pupils)
        if (member_whole(pupil, "team") == team)
            return true;
    return false;
}

/* The search for the pupils of one scenario. */
typedef struct Enrolment {
    Planner *planner;
    const Match *match;
    const json_t *scenario;
    const char *scenario_id;
    const char *team; /* Null for all. */
    bool only_bots;   /* Only actors that have a bot learn, and each bot learns by itself. */
    json_t *pupils;
    const ActorDef *firsts[PUPILS_MAX]; /* Each pupil's first actor. */
} Enrolment;

static bool learns(const Enrolment *enrolment, const ActorDef *actor)
{
    return !actor->character->object && (!enrolment->only_bots || actor->player.bot) &&
           (!enrolment->team ||
            strcmp(enrolment->match->teams.items[actor->team], enrolment->team) == 0);
}

/* The actor's place in the scenario as it is written, or NONE for one of the arena's. */
static int listed_place(const json_t *scenario, const ActorDef *actor)
{
    FOR_EACH_ITEM (i, listed, json_object_get(scenario, "actors"))
        if (strcmp(member_text(listed, "id"), actor->id) == 0)
            return (int)i;
    return NONE;
}

static json_t *texts_of(Names names)
{
    json_t *texts = json_array();
    for (int32_t i = 0; i < names.count; i++)
        json_array_append_new(texts, json_string(names.items[i]));
    return texts;
}

/* The skills that a bot casts, each with whether it attacks. */
static json_t *skills_of(const Pack *pack, Names does)
{
    json_t *skills = json_object();
    for (int32_t i = 0; i < does.count; i++) {
        const Skill *skill = pack_find_skill(pack, action_name_skill(does.items[i]));
        bool attacks = false;
        for (int32_t k = 0; skill && k < skill->timeline.count; k++)
            attacks |= item_strikes(&skill->timeline.items[k]);
        if (skill)
            json_object_set_new(skills, skill->id, json_boolean(attacks));
    }
    return skills;
}

static json_t *controls_of(const Match *match, const ActorDef *actor)
{
    json_t *names = json_array();
    for (int control = 0; control < BOT_CONTROL_COUNT; control++)
        if (repertoire_controls(match, actor) & 1U << control)
            json_array_append_new(names, json_string(bot_control_choices[control].name));
    return names;
}

/* It leaves room for the ending of a counter's id. */
static json_t *bot_id(const Enrolment *enrolment, const char *team, const char *name)
{
    const char *scenario = enrolment->scenario_id;
    json_t *id = strcmp(team, name) == 0 ? json_sprintf("%s.%s", scenario, name)
                                         : json_sprintf("%s.%s.%s", scenario, team, name);
    bool usable = json_string_length(id) <= ID_CHARACTERS_MAX - 16;
    FOR_EACH_ITEM (i, pupil, enrolment->pupils)
        usable &= !json_equal(json_object_get(pupil, "id"), id);
    if (usable)
        return id;
    json_decref(id);
    return json_sprintf("bot_%zu", json_array_size(enrolment->pupils) + 1);
}

static json_t *describe_pupil(const Enrolment *enrolment, const ActorDef *actor, Region *region)
{
    const Match *match = enrolment->match;
    const Character *character = actor->character;
    const char *name = character->id ? character->id : actor->id;
    const Bot bot = {.sees = senses_choose(match, actor, region),
                     .does = repertoire_choose(match, actor, region)};
    Player player = actor->player;
    if (bot.sees.count > BOT_SENSES_MAX || bot.does.count > BOT_ACTIONS_MAX)
        planner_refuse(enrolment->planner, enrolment->only_bots ? "/adapt" : "/scenario",
                       "a bot for \"%s\" would need more than %d %s; train it in a scenario with "
                       "fewer skills",
                       name, bot.does.count > BOT_ACTIONS_MAX ? BOT_ACTIONS_MAX : BOT_SENSES_MAX,
                       bot.does.count > BOT_ACTIONS_MAX ? "actions" : "senses");
    else if (!region->exhausted)
        player_take_bot(&player, &bot, character, match->pack, region);
    return json_pack("{so si ss s[] s[] so so so so sb ss? si si ss?}", "id",
                     bot_id(enrolment, match->teams.items[actor->team], name), "team", actor->team,
                     "character", name, "actors", "places", "sees", texts_of(bot.sees), "does",
                     texts_of(bot.does), "skills", skills_of(match->pack, bot.does), "controls",
                     controls_of(match, actor), "wants", expr_given(&character->training.wants),
                     "level", player_levels[player.level].name, "reaction_time",
                     player.reaction_time, "think_every", player.think_every, "continues",
                     actor->player.bot ? actor->player.bot->id : NULL);
}

static size_t pupil_of(const Enrolment *enrolment, const ActorDef *actor)
{
    size_t place = 0;
    for (; place < json_array_size(enrolment->pupils); place++) {
        const ActorDef *first = enrolment->firsts[place];
        assert(first);
        if (first->team == actor->team && first->character == actor->character &&
            (!enrolment->only_bots || first->player.bot == actor->player.bot))
            break;
    }
    return place;
}

static json_t *find_pupils(Enrolment *enrolment)
{
    const Match *match = enrolment->match;
    json_t *pupils = enrolment->pupils = json_array();
    Region region = {.allocator = WORK_ALLOCATOR};
    for (int32_t i = 0; i < match->actors.count && !work_stopped(); i++) {
        const ActorDef *actor = &match->actors.items[i];
        const int place = listed_place(enrolment->scenario, actor);
        if (place == NONE || !learns(enrolment, actor))
            continue;
        const size_t own = pupil_of(enrolment, actor);
        if (own == PUPILS_MAX) {
            planner_refuse(enrolment->planner, enrolment->only_bots ? "/adapt" : "/scenario",
                           "at most %d kinds of fighter can learn at once%s", PUPILS_MAX,
                           enrolment->only_bots ? "" : "; name one \"team\"");
            break;
        }
        if (own == json_array_size(pupils)) {
            enrolment->firsts[own] = actor;
            json_array_append_new(pupils, describe_pupil(enrolment, actor, &region));
        }
        json_t *pupil = json_array_get(pupils, own);
        json_array_append_new(json_object_get(pupil, "actors"), json_string(actor->id));
        json_array_append_new(json_object_get(pupil, "places"), json_integer(place));
    }
    if (region.exhausted)
        planner_refuse(enrolment->planner, "", "memory has run out");
    region_free(&region);
    return pupils;
}

json_t *learn_bot_pupils(Planner *planner, const json_t *document, const Match *match)
{
    return find_pupils(&(Enrolment){planner, match, resolved_scenario(document),
                                    resolved_scenario_id(document), .only_bots = true});
}

static void check_teams(Planner *planner, const Match *match)
{
    const char *only = ((const LearnRequest *)planner->request)->team;
    for (int32_t team = 0; team < match->teams.count; team++) {
        const char *name = match->teams.items[team];
        bool fights = false, acts = false, wants = false;
        FOR_EACH_ITEM (i, pupil, json_object_get(planner->plan, "pupils")) {
            const bool own = member_whole(pupil, "team") == team;
            fights |= own;
            acts |= own && json_object_size(json_object_get(pupil, "skills")) > 0;
            wants |= own && json_is_true(json_object_get(pupil, "wants"));
        }
        if (!fights && only && strcmp(only, name) == 0)
            planner_refuse(planner, "/team", "there is nothing to learn: \"%s\" has only objects",
                           name);
        else if (fights && match->fighting_teams < 2 && !(wants && only))
            planner_refuse(planner, "/scenario",
                           "there is no way to win: \"%s\" has no enemy in this scenario", name);
        else if (fights && !acts && !wants)
            planner_refuse(planner, only ? "/team" : "/scenario",
                           "there is nothing to learn: nobody in \"%s\" has a skill that a player "
                           "can start%s",
                           name, only ? "" : "; name another \"team\" to train against it");
    }
    if (!only && match->teams.count > LEARNING_TEAMS_MAX)
        planner_refuse(planner, "/scenario",
                       "at most %d teams can learn at once, and this has %d; name one \"team\"",
                       LEARNING_TEAMS_MAX, match->teams.count);
}

json_t *learn_amounts(double effort, bool self_play)
{
    const double stages = round(number_clamp(USUAL_STAGES * sqrt(effort), 2, 32));
    const double decisions = effort * (self_play ? SELF_PLAY_DECISIONS : BEST_REPLY_DECISIONS);
    return json_pack("{si sI}", "stages", (int)stages, "decisions",
                     (json_int_t)ceil(decisions / stages));
}

static void add_amounts(Planner *planner)
{
    const LearnRequest *request = (const LearnRequest *)planner->request;
    const int runs = request->study.runs
                         ? request->study.runs
                         : (int)(USUAL_RUNS * number_clamp(sqrt(request->effort), 0.25, 1));
    json_object_update_new(planner->plan, learn_amounts(request->effort, !request->team));
    json_object_update_new(
        planner->plan, json_pack("{si si}", "sets",
                                 request->team ? BEST_REPLY_SETS : SELF_PLAY_SETS, "runs", runs));
}

static void add_points(Planner *planner, json_t *setup)
{
    planner_add_point(planner, json_incref(setup), NULL);
    const LearnPlan plan = learn_plan_of(planner->plan);
    json_object_del(setup, "warnings");
    for (int32_t i = 0; i < pairing_count(&plan); i++)
        planner_add_point(planner, json_incref(setup), NULL);
    for (int32_t team = 0; plan.self_play && team_name(&plan, team); team++)
        planner_add_point(planner, json_incref(setup),
                          json_sprintf("the counter for %s", team_name(&plan, team)));
}

static Pack *compile_scenario(Planner *planner)
{
    Library unused;
    Problems problems = {.errors_only = true};
    Pack *pack = NULL;
    json_auto_t *request = point_request(planner->plan, NULL, NULL, &unused);
    json_decref(setup_resolve(request, NULL, &planner->library, &pack, &problems));
    problems_free(&problems);
    return pack;
}

void learn_drop_warnings(const json_t *pupils, json_t *warnings)
{
    FOR_EACH_ITEM (k, pupil, pupils)
        for (size_t i = json_array_size(warnings); member_text(pupil, "continues") && i-- > 0;)
            if (outgrown_warning_is_of(member_text(json_array_get(warnings, i), "detail"),
                                       member_text(pupil, "continues")))
                json_array_remove(warnings, i);
}

void learn_plan(Planner *planner)
{
    const LearnRequest *request = (const LearnRequest *)planner->request;
    if ((request->team && !planner_has_team(planner, "/team", request->team)) ||
        !planner_give_level(planner, request->team))
        return;
    json_auto_t *setup = planner_setup(planner, NULL, NULL);
    Pack *pack = setup ? compile_scenario(planner) : NULL;
    if (!pack)
        return;
    json_t *pupils =
        find_pupils(&(Enrolment){planner, pack->match, planner->scenario,
                                 member_text(planner->plan, "scenario"), .team = request->team});
    json_object_set_new(planner->plan, "pupils", pupils);
    check_teams(planner, pack->match);
    pack_free(pack);
    add_amounts(planner);
    learn_drop_warnings(pupils, json_object_get(setup, "warnings"));
    add_points(planner, setup);
}
