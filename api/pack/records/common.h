/* Rows and checks that several records have. */
#pragma once

#include "api/pack/reader/names.h"
#include "api/pack/reader/types.h"

enum { EFFECT_TYPE_COUNT = EFFECT_PARTICLE + 1, TIMELINE_TYPE_COUNT = EFFECT_TYPE_COUNT + 10 };
enum { DIRECTION_COUNT = DIRECTION_STRAFE_RIGHT + 1, PLACE_COUNT = PLACE_AIM + 1 };
enum { TAGS_MAX = 64, EFFECTS_MAX = 256 };

extern const Record notes_record, item_record, effect_record, trigger_record, modifier_record,
    selector_record, group_selector_record, shape_record, hurtbox_record, hit_record, crit_record,
    reaction_record, pairing_record, move_record, player_record, actor_record, input_record,
    live_input_record, rules_record, training_record;

/* The effects, then the types that only a timeline has. */
extern const Choice timeline_types[TIMELINE_TYPE_COUNT];
extern const Choice direction_choices[DIRECTION_COUNT], place_choices[PLACE_COUNT],
    bot_control_choices[BOT_CONTROL_COUNT], player_level_choices[LEVEL_COUNT - LEVEL_BEGINNER];

/* Whether the field is a map whose keys are motion states. */
static inline bool field_is_by_state(const Field *field)
{
    return field->form == AS_MAP && field->type == &FIELD_REFERENCE && field->kind == KIND_CLIPS;
}

#define FPS_ROW                                                                                    \
    {                                                                                              \
        "fps", &FIELD_FPS, NOWHERE,                                                                \
            "The frames a second that its durations count. Inline definitions inherit it.",        \
            .fallback = "30", RANGE(0.001, PACK_FPS_MAX)                                           \
    }
#define NOTES_ROW                                                                                  \
    {                                                                                              \
        INCLUDE(notes_record)                                                                      \
    }
#define TAG_LIST .form = AS_LIST, .most = TAGS_MAX
#define EFFECT_LIST .form = AS_LIST, .record = &effect_record, .most = EFFECTS_MAX
#define TRIGGER_LIST .form = AS_LIST, .record = &trigger_record, .most = 64
#define HURTBOX_LIST .form = AS_LIST, .record = &hurtbox_record, .most = 64

/* What can happen to a projectile or an area. */
#define SPAWNED_EVENTS                                                                             \
    (VARIANT(ON_HIT) | VARIANT(ON_BLOCKED) | VARIANT(ON_KILL) | VARIANT(ON_START) | VARIANT(ON_END))

/* `possible` has a bit for each TriggerOn that the bearer can have. */
void trigger_check(Reader *reader, const Node *node, const Trigger *trigger, unsigned possible,
                   const char *bearer);
/* For the `triggers` of an object. Gives a bit for each TriggerOn among them. */
unsigned triggers_check(Reader *reader, const Node *object, Triggers triggers, unsigned possible,
                        const char *bearer);

/* Refuses a field, if it is given. `unless` ends the message: "without a shape". */
void refuse_idle(Reader *reader, const Node *object, const char *key, const char *unless);
/* Likewise, but a warning: for a field that is harmless, and often left behind by an edit. */
void warn_idle(Reader *reader, const Node *object, const char *key, const char *unless);

/* The frame that a number, `start` or `end` stands for; 0 after an error, or for another name. */
int32_t frame_within(Reader *reader, const Node *node, int32_t frames);
