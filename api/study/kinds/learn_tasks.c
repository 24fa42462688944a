/* The work of a `learn` study that is no plain run: training, and tryouts. */
#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/records/bot.h"
#include "api/study/kinds/learn.h"
#include "core/learn/safe_spot.h"
#include "core/learn/stage.h"

#include <string.h>

/* A tryout's seeds are none of those that measure the answer. */
#define TRYOUT_STREAM UINT64_C(0x7472796f7574)
#define SAFE_SPOT_RUNS 24

typedef struct Classroom {
    const json_t *task;
    LearnPlan plan;
    const Match *match;
    uint64_t study_seed, seed;
    Region region;
    Pupil pupils[PUPILS_MAX], others[PUPILS_MAX];
    int32_t count;
    int32_t *pupil_of; /* For each actor, or NONE. */
} Classroom;

static int32_t team_of_pupil(const Classroom *room, int32_t pupil)
{
    return (int32_t)member_whole(json_array_get(room->plan.pupils, (size_t)pupil), "team");
}

/* Without `weights`, each starts from its actor's bot, if that has one. */
static bool create_pupils(Classroom *room, Pupil *pupils, const json_t *weights)
{
    for (int32_t i = room->match->actors.count - 1; i >= 0; i--) {
        const ActorDef *actor = &room->match->actors.items[i];
        const int32_t place = room->pupil_of[i];
        const json_t *described = json_array_get(room->plan.pupils, (size_t)place);
        if (place == NONE ||
            strcmp(json_string_value(json_array_get(json_object_get(described, "actors"), 0)),
                   actor->id) != 0)
            continue;
        const json_t *given = json_array_get(weights, (size_t)place);
        const json_t *critic = json_object_get(given, "critic");
        if (!pupil_create(&pupils[place], room->match, actor, actor->player.bot,
                          hash_add(room->seed, (uint64_t)place), &room->region) ||
            (given && !weights_read(critic ? json_object_get(given, "bot") : given,
                                    &pupils[place].bot.network)) ||
            (critic && !weights_read(critic, &pupils[place].critic)))
            return false;
    }
    return true;
}

static bool open_classroom(Classroom *room)
{
    const Match *match = room->match;
    room->count = (int32_t)json_array_size(room->plan.pupils);
    room->pupil_of = REGION_NEW(&room->region, int32_t, (size_t)match->actors.count);
    for (int32_t i = 0; room->pupil_of && i < match->actors.count; i++) {
        json_auto_t *id = json_string(match->actors.items[i].id);
        room->pupil_of[i] = NONE;
        FOR_EACH_ITEM (k, pupil, room->plan.pupils)
            if (items_find(json_object_get(pupil, "actors"), id) >= 0)
                room->pupil_of[i] = (int32_t)k;
    }
    return room->pupil_of &&
           create_pupils(room, room->pupils, json_object_get(room->task, "weights"));
}

/* The room's own pupils play `team`, or everyone if that is NONE. `others`, or with null the pack's
 * players, have the other teams. */
static const Bot **bots_of(Classroom *room, int32_t team, const Pupil *others)
{
    const Match *match = room->match;
    const Bot **bots = REGION_NEW(&room->region, const Bot *, (size_t)match->actors.count);
    for (int32_t i = 0; bots && i < match->actors.count; i++) {
        const Pupil *pupils =
            team == NONE || match->actors.items[i].team == team ? room->pupils : others;
        bots[i] = pupils && room->pupil_of[i] != NONE ? &pupils[room->pupil_of[i]].bot : NULL;
    }
    return bots;
}

static bool open_tryout(Classroom *room, Tryout *tryout, int32_t team, const Pupil *others)
{
    const Bot **bots = bots_of(room, team, others);
    *tryout = (Tryout){0};
    const bool opened = bots && tryout_open(tryout, room->match, bots,
                                            hash_add(room->seed, TRYOUT_STREAM), &room->region);
    tryout->begins_run = work_begin_run;
    return opened;
}

static json_t *score_of(Tryout *tryout, int32_t team, int32_t runs)
{
    TryoutScore score;
    if (!tryout_score(tryout, team, runs, &score))
        return NULL;
    return json_pack("{si si si si si sf sf}", "team", team, "runs", score.runs, "wins", score.wins,
                     "draws", score.draws, "hurt", score.hurt, "lead", score.lead, "lead_squares",
                     score.lead_squares);
}

/* Adds how each team that learns fares against one yardstick. */
static bool measure(Classroom *room, const char *against, const Pupil *others, int32_t runs,
                    json_t *scores)
{
    bool measured = true;
    for (int32_t team = 0; measured && team < room->match->teams.count; team++) {
        if (!team_learns(&room->plan, team))
            continue;
        Tryout tryout;
        json_t *score =
            open_tryout(room, &tryout, team, others) ? score_of(&tryout, team, runs) : NULL;
        tryout_close(&tryout);
        json_object_set_new(score, "against", json_string(against));
        measured = json_array_append_new(scores, score) == 0;
    }
    return measured;
}

static bool everyone_has_a_player(const Classroom *room)
{
    for (int32_t i = 0; i < room->match->actors.count; i++)
        if (room->pupil_of[i] != NONE &&
            player_controller(&room->match->actors.items[i].player) == CONTROLLER_INPUT)
            return false;
    return true;
}

/* Self-play's own rate says nothing of progress, so the bots meet opponents that stay the same. */
static json_t *meet_yardsticks(Classroom *room, int32_t runs)
{
    json_auto_t *scores = json_array();
    const json_t *first = json_object_get(room->task, "first");
    if ((!room->plan.self_play || everyone_has_a_player(room)) &&
        !measure(room, "pack", NULL, runs, scores))
        return NULL;
    if (room->plan.self_play &&
        ((first && !create_pupils(room, room->others, first)) ||
         !measure(room, "first", first ? room->others : room->pupils, runs, scores)))
        return NULL;
    return json_incref(scores);
}

static json_t *write_weights(const Classroom *room)
{
    json_t *weights = json_array();
    for (const Pupil *pupil = room->pupils; pupil < room->pupils + room->count; pupil++)
        json_array_append_new(weights,
                              json_pack("{so so}", "bot", weights_write(&pupil->bot.network),
                                        "critic", weights_write(&pupil->critic)));
    return json_array_size(weights) == (size_t)room->count ? weights : (json_decref(weights), NULL);
}

static json_t *write_reals(const double *values, int32_t count)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(values[i]));
    return list;
}

static bool continues(const Classroom *room)
{
    FOR_EACH_ITEM (i, pupil, room->plan.pupils)
        if (member_text(pupil, "continues"))
            return true;
    return false;
}

static json_t *train(Classroom *room)
{
    const LearnPlan *plan = &room->plan;
    const int32_t place = (int32_t)member_whole(room->task, "stage");
    const int32_t few = (plan->runs + 7) / 8;
    const bool last = place == plan->stages - 1;
    json_auto_t *before = json_array();
    if (place == 0 && few && !plan->self_play && !measure(room, "pack", NULL, few, before))
        return NULL;
    TrainingStage stage = {
        .match = room->match,
        .course = plan->self_play ? COURSE_SELF_PLAY : COURSE_BEST_REPLY,
        .pupils = {room->pupils, room->count},
        .bots = bots_of(room, NONE, NULL),
        .seed = hash_scramble(hash_add(room->seed, (uint64_t)place)),
        .decisions = plan->decisions,
        .from = (double)place / plan->stages,
        .to = (double)(place + 1) / plan->stages,
        .warms_up = place == 0 && continues(room),
        .averages = last,
        .begins_turn = work_begin_run,
    };
    if (!stage.bots || !stage_train(&stage, &room->region))
        return NULL;
    return json_pack(
        "{so sI sI sO so}", "weights", write_weights(room), "decided", (json_int_t)stage.decided,
        "fights", (json_int_t)stage.fights, "before", before, "scores",
        few ? meet_yardsticks(room, last && !plan->self_play ? 4 * few : few) : json_array());
}

/* The pupils of one team go on learning, against the others as they are. */
static json_t *counter(Classroom *room)
{
    const int32_t team = (int32_t)member_whole(room->task, "team");
    if (!create_pupils(room, room->others, json_object_get(room->task, "weights")))
        return NULL;
    TrainingStage stage = {.match = room->match,
                           .course = COURSE_BEST_REPLY,
                           .pupils = {room->pupils, room->count},
                           .bots = bots_of(room, team, room->others),
                           .seed = hash_scramble(hash_add(~room->seed, (uint64_t)team)),
                           .decisions = member_whole(room->task, "decisions"),
                           .from = 0.4,
                           .to = 1,
                           .begins_turn = work_begin_run};
    if (!stage.bots || !stage_train(&stage, &room->region))
        return NULL;
    return json_pack("{so}", "weights", write_weights(room));
}

static json_t *find_handicaps(Classroom *room)
{
    double handicaps[LEARNING_TEAMS_MAX] = {0};
    Tryout tryout;
    bool found = open_tryout(room, &tryout, NONE, NULL);
    for (int32_t team = 0; found && team < room->match->teams.count; team++)
        found = !team_learns(&room->plan, team) ||
                tryout_find_handicap(&tryout, team, (room->plan.runs + 1) / 2, &handicaps[team]);
    tryout_close(&tryout);
    return found ? json_pack("{so}", "handicaps", write_reals(handicaps, room->match->teams.count))
                 : NULL;
}

/* The room's pupils are those of halfway. They play each other, and then the finished ones. */
static json_t *look_back(Classroom *room)
{
    json_auto_t *scores = json_array();
    const int32_t runs = (room->plan.runs + 3) / 4;
    if (!create_pupils(room, room->others, json_object_get(room->task, "finished")) ||
        !measure(room, "halfway", room->pupils, runs, scores) ||
        !measure(room, "finished", room->others, runs, scores))
        return NULL;
    return json_pack("{sO}", "scores", scores);
}

static json_t *score_skills(Classroom *room, Tryout *tryout, int32_t team, int32_t runs)
{
    json_auto_t *scores = json_object();
    for (int32_t i = 0; i < room->count; i++)
        FOR_EACH_MEMBER (id, attacks,
                         json_object_get(json_array_get(room->plan.pupils, (size_t)i), "skills")) {
            if (team_of_pupil(room, i) != team || json_object_get(scores, id))
                continue;
            tryout->coach =
                (Coach){.forbidden = pack_find_skill(room->match->pack, id), .team = team};
            if (json_object_set_new(scores, id, score_of(tryout, team, runs)) != 0)
                return NULL;
        }
    tryout->coach = (Coach){0};
    return json_incref(scores);
}

static json_t *write_safe_spot(const Classroom *room, const SafeSpot *spot)
{
    return json_pack("{si si si ss si s[fff]}", "runs", spot->runs, "safe", spot->safe, "run",
                     spot->run, "actor", room->match->actors.items[spot->actor].id, "tick",
                     spot->tick, "position", spot->place.x, spot->place.y, spot->place.z);
}

/* What each of a team's skills is worth, in fights that its handicap makes even. */
static json_t *probe(Classroom *room)
{
    const int32_t team = (int32_t)member_whole(room->task, "team");
    const int32_t runs = (room->plan.runs + room->plan.sets - 1) / room->plan.sets;
    Tryout tryout;
    SafeSpot spot;
    json_t *finding = NULL;
    if (open_tryout(room, &tryout, NONE, NULL)) {
        roster_set_hp(&tryout.roster, team, net_exp((float)member_number(room->task, "handicap")));
        finding = json_pack("{so}", "with_all", score_of(&tryout, team, 2 * runs));
        json_object_set_new(finding, "without", score_skills(room, &tryout, team, runs));
        /* These runs are the study's own, so that they can be watched. */
        roster_set_hp(&tryout.roster, team, 1);
        tryout.seed = room->study_seed;
        if (!room->plan.self_play && safe_spot_find(&tryout, team, SAFE_SPOT_RUNS, &spot))
            json_object_set_new(finding, "safe_spot", write_safe_spot(room, &spot));
    }
    tryout_close(&tryout);
    return json_object_get(finding, "without") ? finding : (json_decref(finding), NULL);
}

json_t *learn_work(const json_t *plan, const LearnPlan *training, uint64_t seed, const json_t *task,
                   Problems *problems)
{
    static const struct {
        const char *sort;
        json_t *(*work)(Classroom *room);
    } sorts[] = {{"train", train},
                 {"counter", counter},
                 {"handicap", find_handicaps},
                 {"look_back", look_back},
                 {"probe", probe}};
    Pack *pack = point_compile(plan, (int32_t)member_whole(task, "point"), NULL, problems);
    if (!pack)
        return NULL;
    Classroom room = {task,
                      *training,
                      pack->match,
                      seed,
                      hash_scramble(hash_add(hash_scramble(seed + HASH_GOLDEN),
                                             (uint64_t)member_whole(task, "set"))),
                      .region.allocator = WORK_ALLOCATOR};
    json_t *finding = NULL;
    for (int i = 0; i < COUNT_OF(sorts); i++)
        if (strcmp(member_text(task, "do"), sorts[i].sort) == 0 && open_classroom(&room))
            finding = sorts[i].work(&room);
    FOR_EACH_MEMBER (key, value, task)
        if (!json_is_array(value))
            json_object_set(finding, key, value);
    if (!finding)
        problems_add(problems, SEVERITY_ERROR, "", "memory has run out");
    region_free(&room.region);
    pack_free(pack);
    return finding;
}

json_t *learn_do_task(const json_t *plan, const StudyRequest *request, const json_t *task,
                      Problems *problems)
{
    const LearnPlan training = learn_plan_of(plan);
    return learn_work(plan, &training, request->seed, task, problems);
}
