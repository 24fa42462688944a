/* Finds who learns, and refuses a scenario in which nobody can. */
#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/outgrown.h"
#include "api/pack/records/common.h"
#include "api/study/kinds/learn.h"
#include "api/study/planner.h"
#include "core/pack/bot_fit.h"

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

static bool learns(const LearnRequest *request, const Match *match, const ActorDef *actor)
{
    return !actor->character->object &&
           (!request->team || strcmp(match->teams.items[actor->team], request->team) == 0);
}

/* The actor's place in the scenario as it is written, or NONE for one of the arena's. */
static int listed_place(const Planner *planner, const ActorDef *actor)
{
    FOR_EACH_ITEM (i, listed, json_object_get(planner->scenario, "actors"))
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
static json_t *bot_id(const Planner *planner, const char *team, const char *name, size_t place)
{
    const char *scenario = member_text(planner->plan, "scenario");
    json_t *id = strcmp(team, name) == 0 ? json_sprintf("%s.%s", scenario, name)
                                         : json_sprintf("%s.%s.%s", scenario, team, name);
    bool usable = json_string_length(id) <= ID_CHARACTERS_MAX - 16;
    FOR_EACH_ITEM (i, pupil, json_object_get(planner->plan, "pupils"))
        usable &= !json_equal(json_object_get(pupil, "id"), id);
    if (usable)
        return id;
    json_decref(id);
    return json_sprintf("bot_%zu", place + 1);
}

static json_t *describe_pupil(Planner *planner, const Match *match, const ActorDef *actor,
                              Region *region)
{
    const Character *character = actor->character;
    const char *name = character->id ? character->id : actor->id;
    const Bot bot = {.sees = senses_choose(match, actor, region),
                     .does = repertoire_choose(match, actor, region)};
    Player player = actor->player;
    if (bot.sees.count > BOT_SENSES_MAX || bot.does.count > BOT_ACTIONS_MAX)
        planner_refuse(planner, "/scenario",
                       "a bot for \"%s\" would need more than %d %s; train it in a scenario with "
                       "fewer skills",
                       name, bot.does.count > BOT_ACTIONS_MAX ? BOT_ACTIONS_MAX : BOT_SENSES_MAX,
                       bot.does.count > BOT_ACTIONS_MAX ? "actions" : "senses");
    else if (!region->exhausted)
        player_take_bot(&player, &bot, character, match->pack, region);
    return json_pack("{so si ss si s[] s[] so so so so sb ss? si si ss?}", "id",
                     bot_id(planner, match->teams.items[actor->team], name,
                            json_array_size(json_object_get(planner->plan, "pupils"))),
                     "team", actor->team, "character", name, "character_index", character->index,
                     "actors", "places", "sees", texts_of(bot.sees), "does", texts_of(bot.does),
                     "skills", skills_of(match->pack, bot.does), "controls",
                     controls_of(match, actor), "wants", expr_given(&character->training.wants),
                     "level", player_levels[player.level].name, "reaction_time",
                     player.reaction_time, "think_every", player.think_every, "continues",
                     actor->player.bot ? actor->player.bot->id : NULL);
}

static json_t *pupil_of(const json_t *pupils, const ActorDef *actor)
{
    FOR_EACH_ITEM (i, pupil, pupils)
        if (member_whole(pupil, "team") == actor->team &&
            member_whole(pupil, "character_index") == actor->character->index)
            return pupil;
    return NULL;
}

static void add_pupils(Planner *planner, const Match *match)
{
    json_t *pupils = json_array();
    Region region = {.allocator = WORK_ALLOCATOR};
    json_object_set_new(planner->plan, "pupils", pupils);
    for (int32_t i = 0; i < match->actors.count && !work_stopped(); i++) {
        const ActorDef *actor = &match->actors.items[i];
        const int place = listed_place(planner, actor);
        if (place == NONE || !learns((const LearnRequest *)planner->request, match, actor))
            continue;
        if (!pupil_of(pupils, actor) && json_array_size(pupils) == PUPILS_MAX) {
            planner_refuse(planner, "/scenario",
                           "at most %d kinds of fighter can learn at once; name one \"team\"",
                           PUPILS_MAX);
            break;
        }
        if (!pupil_of(pupils, actor))
            json_array_append_new(pupils, describe_pupil(planner, match, actor, &region));
        json_t *pupil = pupil_of(pupils, actor);
        json_array_append_new(json_object_get(pupil, "actors"), json_string(actor->id));
        json_array_append_new(json_object_get(pupil, "places"), json_integer(place));
    }
    if (region.exhausted)
        planner_refuse(planner, "", "memory has run out");
    region_free(&region);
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

static void add_amounts(Planner *planner)
{
    const LearnRequest *request = (const LearnRequest *)planner->request;
    const double stages = round(number_clamp(USUAL_STAGES * sqrt(request->effort), 2, 32));
    const double decisions =
        request->effort * (request->team ? BEST_REPLY_DECISIONS : SELF_PLAY_DECISIONS);
    const int runs = request->study.runs
                         ? request->study.runs
                         : (int)(USUAL_RUNS * number_clamp(sqrt(request->effort), 0.25, 1));
    json_object_update_new(planner->plan,
                           json_pack("{si si si sI}", "sets",
                                     request->team ? BEST_REPLY_SETS : SELF_PLAY_SETS, "stages",
                                     (int)stages, "runs", runs, "decisions",
                                     (json_int_t)ceil(decisions / stages)));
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

static Pack *compile_with(Planner *planner, const json_t *values)
{
    Library unused;
    Problems problems = {.errors_only = true};
    Pack *pack = NULL;
    json_auto_t *request = point_request(planner->plan, NULL, values, &unused);
    json_decref(setup_resolve(request, NULL, &planner->library, &pack, &problems));
    problems_free(&problems);
    return pack;
}

/* A bot that no longer fits is what this study mends. */
static void drop_warnings_of_learners(const Planner *planner, json_t *warnings)
{
    FOR_EACH_ITEM (k, pupil, json_object_get(planner->plan, "pupils"))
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
    Pack *pack = setup ? compile_with(planner, NULL) : NULL;
    if (!pack)
        return;
    add_pupils(planner, pack->match);
    check_teams(planner, pack->match);
    pack_free(pack);
    add_amounts(planner);
    drop_warnings_of_learners(planner, json_object_get(setup, "warnings"));
    add_points(planner, setup);
}
