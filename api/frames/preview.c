/* The scenario in which the editor shows a skill. */
#include "api/frames/dodges.h"
#include "api/frames/frames.h"
#include "api/pack/compile.h"

enum { ENDLESS_PREVIEW_SECONDS = 5, WALK_SECONDS = 8 };

/* The dummy gets the attacker's attributes, since the skill may read them. It starts a tick late,
 * so that the two casts do not trade. */
static void arm_dummy(const TrialSetup *setup)
{
    const Stage *stage = &setup->stage;
    json_t *dummy = setup_plain_character(setup);
    json_t *attributes = json_object_get(dummy, "attributes");
    const json_t *owner = json_object_get(json_object_get(stage->document, "characters"),
                                          json_string_value(setup->owner));
    json_object_update(attributes, stage->assumed);
    json_object_update_missing(attributes, json_object_get(owner, "attributes"));
    json_object_update_new(dummy, json_pack("{s[s] s[{ss ss}]}", "skills", stage->skill_id,
                                            "policy", "when", "time > 0", "cast", stage->skill_id));
}

/* From the first contact on, so that the skill still lands. It turns round every second, and so
 * stays in view. Gives the tick on which the walk ends. */
static Tick walk_dummy(const TrialSetup *setup)
{
    const Stage *stage = &setup->stage;
    const Tick second = stage->pack->tick_rate;
    const Tick start = setup->trial.first_contact == NONE ? 0 : setup->trial.first_contact + 1;
    for (int i = 0; i < WALK_SECONDS; i++)
        json_array_append_new(json_object_get(stage->scenario, "inputs"),
                              json_pack("{si ss s[ii]}", "tick", start + i * second, "actor",
                                        "dummy", "stick", 0, i % 2 ? -1 : 1));
    return start + WALK_SECONDS * second;
}

static json_t *write_preview(const TrialSetup *setup, const FramesRequest *request)
{
    const DummyBehaviour dummy = request->dummy;
    const Stage *stage = &setup->stage;
    const Trial *trial = &setup->trial;
    const int32_t second = stage->pack->tick_rate;
    Tick duration = trial->settled != NONE
                        ? trial->settled
                        : tick_max(trial->length, ENDLESS_PREVIEW_SECONDS * second);
    if (request->dodge && !dodge_script(setup, request->dodge, &duration))
        return NULL;
    if (dummy == DUMMY_WALKS)
        duration = tick_max(duration, walk_dummy(setup));
    if (dummy == DUMMY_GUARDS)
        json_array_append_new(json_object_get(stage->scenario, "inputs"),
                              json_pack("{si ss sb}", "tick", 0, "actor", "dummy", "guard", true));
    if (dummy == DUMMY_FIGHTS) {
        arm_dummy(setup);
        duration *= 2;
    }
    json_object_set_new(stage->scenario, "duration",
                        json_integer(tick_min(duration + second / 2, PACK_TICKS_MAX)));
    return json_pack("{ss sO}", "scenario", INLINE_SCENARIO, "pack", stage->document);
}

json_t *frames_scenario(const FramesRequest *request, const Library *library, Problems *problems)
{
    if (request->dodger && request->dummy != DUMMY_STANDS) {
        problems_add(problems, SEVERITY_ERROR, "/dummy", "a dodger stands until it dodges");
        return NULL;
    }
    TrialSetup setup;
    json_t *run = NULL;
    if (setup_make(&setup, request, request->dodger, library, problems))
        run = write_preview(&setup, request);
    setup_free(&setup);
    return run;
}
