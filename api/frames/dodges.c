#include "api/frames/dodges.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/report/report.h"

#include <string.h>

enum { DODGE_TICKS_MAX = 10000000 };

typedef struct DodgeSearch {
    const Stage *stage;
    Tick lands; /* The tick on which the attack reaches a dodger who stands still. */
    int64_t ticks_left;
    int32_t latest; /* The last frame on which some dodge works, or 0. */
    json_t *ways;
} DodgeSearch;

static Tick tick_of_frame(const Stage *stage, int32_t frame)
{
    return ticks_of((frame - 1) * (stage->pack->tick_rate / stage->skill->fps));
}

static void add_frame(json_t *windows, int32_t frame)
{
    json_t *end = json_array_get(json_array_get(windows, json_array_size(windows) - 1), 1);
    if (end && json_integer_value(end) == frame - 1)
        json_integer_set(end, frame);
    else
        json_array_append_new(windows, json_pack("[ii]", frame, frame));
}

/* A new list of [first, last] frames, or null where the dodger cannot do that at all. */
static json_t *find_windows(DodgeSearch *search, Dodge dodge)
{
    json_auto_t *windows = json_array();
    bool began = false;
    for (int32_t frame = 1; (dodge.start = tick_of_frame(search->stage, frame)) <= search->lands &&
                            search->ticks_left > 0 && !work_stopped();
         frame++) {
        const DodgeOutcome outcome = dodge_try(search->stage->world, &dodge);
        search->ticks_left -= outcome.ticks;
        began |= outcome.began;
        if (!outcome.escaped)
            continue;
        add_frame(windows, frame);
        search->latest = frame > search->latest ? frame : search->latest;
    }
    return began ? json_incref(windows) : NULL;
}

/* Directions with the same windows share an entry. */
static void add_ways(DodgeSearch *search, DodgeKind kind, const Skill *skill)
{
    const size_t first = json_array_size(search->ways);
    const DodgeStick end = kind == DODGE_WALK || kind == DODGE_ROLL ? STICK_NEUTRAL : STICK_COUNT;
    for (DodgeStick stick = 0; stick < end; stick++) {
        json_auto_t *windows = find_windows(search, (Dodge){kind, skill, stick, 0});
        if (!windows)
            continue;
        size_t at = first;
        while (at < json_array_size(search->ways) &&
               !json_equal(json_object_get(json_array_get(search->ways, at), "frames"), windows))
            at++;
        if (at == json_array_size(search->ways))
            json_array_append_new(search->ways,
                                  json_pack("{ss ss* s[] sO}", "by", dodge_kind_choices[kind].name,
                                            "skill", skill ? skill->id : NULL, "directions",
                                            "frames", windows));
        json_array_append_new(json_object_get(json_array_get(search->ways, at), "directions"),
                              json_string(dodge_stick_choices[stick].name));
    }
}

static const Character *dodger_of(const Stage *stage)
{
    return stage->pack->match->actors.items[DEFENDER].character;
}

/* Null where the attack is too long to try on every frame. */
static json_t *write_dodges(const TrialSetup *setup)
{
    const Stage *stage = &setup->stage;
    json_auto_t *ways = json_array();
    DodgeSearch search = {stage, setup->trial.first_contact, DODGE_TICKS_MAX, 0, ways};
    for (DodgeKind kind = 0; kind < DODGE_SKILL; kind++)
        add_ways(&search, kind, NULL);
    for (int32_t i = 0; i < dodger_of(stage)->skills.count; i++)
        if (skill_may_dodge(dodger_of(stage)->skills.items[i]))
            add_ways(&search, DODGE_SKILL, dodger_of(stage)->skills.items[i]);
    if (search.ticks_left <= 0)
        return NULL;
    json_auto_t *lands = stage_frames(stage, search.lands);
    return json_pack(
        "{ss so sI sb so sO}", "dodger", setup->dodger, "distance",
        report_number(vec_level_length(setup->place)), "lands",
        (json_int_t)json_number_value(lands) + 1, "undodgeable", !search.latest, "time_to_react",
        search.latest ? report_number((search.latest - 1) / stage->skill->fps) : json_null(),
        "ways", ways);
}

bool dodges_add(json_t *data, const FramesRequest *request, const Library *library,
                Problems *problems)
{
    TrialSetup setup;
    const bool made = setup_make(&setup, request, request->dodger, library, problems);
    if (made) {
        const bool lands = setup.trial.first_contact != NONE;
        json_t *dodges = lands ? write_dodges(&setup) : NULL;
        json_object_set_new(data, "dodges", dodges ? dodges : json_null());
        if (!dodges)
            json_object_set_new(json_object_get(data, "notes"), "dodges",
                                json_string(lands ? "it takes too long to try on every frame"
                                            : skill_first_threat(setup.stage.skill) == NONE
                                                ? "it has no hit"
                                                : "it misses a dodger who stands still"));
    }
    setup_free(&setup);
    return made;
}

static bool find_dodging_skill(const TrialSetup *setup, const DodgeRequest *request,
                               const Skill **skill)
{
    const Character *dodger = dodger_of(&setup->stage);
    for (int32_t i = 0; request->skill && i < dodger->skills.count; i++)
        if (strcmp(dodger->skills.items[i]->id, request->skill) == 0)
            *skill = dodger->skills.items[i];
    if (request->by == DODGE_SKILL && !*skill)
        problems_add(setup->stage.problems, SEVERITY_ERROR, "/dodge/skill",
                     "this must be one of the skills of \"%s\"", setup->dodger);
    else if (request->by != DODGE_SKILL && request->skill)
        problems_add(setup->stage.problems, SEVERITY_ERROR, "/dodge/skill",
                     "only a dodge by \"skill\" takes one");
    else
        return true;
    return false;
}

static void add_input(const Stage *stage, Tick tick, const char *field, json_t *value)
{
    json_array_append_new(json_object_get(stage->scenario, "inputs"),
                          json_pack("{si ss so}", "tick", tick, "actor", "dummy", field, value));
}

bool dodge_script(const TrialSetup *setup, const DodgeRequest *request, Tick *duration)
{
    const Stage *stage = &setup->stage;
    Dodge dodge = {request->by, NULL, request->direction,
                   tick_min(tick_of_frame(stage, request->frame), *duration)};
    if (!find_dodging_skill(setup, request, &dodge.skill))
        return false;
    const DodgeOutcome outcome = dodge_try(stage->world, &dodge);
    const Vec stick = dodge_stick(stage->pack->match, dodge.stick);
    add_input(stage, dodge.start, "stick", json_pack("[ff]", stick.x, stick.z));
    if (dodge.kind == DODGE_SKILL)
        add_input(stage, dodge.start, "cast", json_string(dodge.skill->id));
    else if (dodge.kind != DODGE_WALK)
        add_input(stage, dodge.start, "press", json_string(dodge_kind_choices[dodge.kind].name));
    add_input(stage, outcome.released == NONE ? outcome.ticks : outcome.released, "stick",
              json_pack("[ii]", 0, 0));
    *duration = tick_max(*duration, outcome.ticks);
    return true;
}
