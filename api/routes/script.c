#include "api/routes/script.h"

#include "api/document/members.h"
#include "api/report/report.h"

static void add_input(json_t *list, const Pack *pack, Tick tick, const Input *input)
{
    json_t *entry =
        json_pack("{si ss}", "tick", tick, "actor", pack->match->actors.items[input->actor].id);
    if (input->kind == INPUT_CAST)
        json_object_set_new(entry, "cast", json_string(input->skill->id));
    else if (input->kind == INPUT_GUARD)
        json_object_set_new(entry, "guard", json_boolean(input->guard));
    else if (input->kind == INPUT_STICK)
        json_object_set_new(
            entry, "stick",
            json_pack("[oo]", report_number(input->vector.x), report_number(input->vector.z)));
    else
        json_object_set_new(entry, input->kind == INPUT_PRESS ? "press" : "release",
                            json_string(pack->buttons.items[input->button]));
    json_array_append_new(list, entry);
}

json_t *script_write(const Pack *pack, const PlayerScript *script, DefenderGuard guard)
{
    json_t *list = json_array();
    Input inputs[TICK_INPUTS_MAX];
    for (int32_t i = 0, count = guard_inputs(guard, inputs); i < count; i++)
        add_input(list, pack, 0, &inputs[i]);
    const Tick last = script->count ? script->gestures[script->count - 1].tick + 1 : NONE;
    for (Tick tick = 0; tick <= last; tick++)
        for (int32_t i = 0, count = script_inputs(script, tick, inputs); i < count; i++)
            add_input(list, pack, tick, &inputs[i]);
    return list;
}

json_t *button_names(const Pack *pack, const Skill *skill)
{
    json_t *names = json_array();
    for (int32_t i = 0; i < skill->buttons.count; i++)
        json_array_append_new(names, json_string(pack->buttons.items[skill->buttons.items[i]]));
    return names;
}

json_t *gesture_text(const Pack *pack, const Gesture *gesture)
{
    const Skill *skill = gesture->skill;
    if (gesture->kind != GESTURE_BUTTONS)
        return gesture->button == NONE ? NULL : json_string(pack->buttons.items[gesture->button]);
    json_auto_t *steps = json_array();
    for (int32_t i = 0; i < skill->motion.count; i++) {
        const MotionStep step = skill->motion.items[i];
        json_array_append_new(steps, json_sprintf(step.charged ? "[%d]" : "%d", step.direction));
    }
    json_auto_t *names = button_names(pack, skill);
    json_auto_t *motion = items_join(steps, "");
    json_auto_t *buttons = items_join(names, " + ");
    return json_sprintf("%s%s%s", json_string_value(motion), skill->motion.count ? " " : "",
                        json_string_value(buttons));
}
