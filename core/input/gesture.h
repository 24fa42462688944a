/* What a player's hands do to start a skill, tick by tick. The player is frame-perfect, but holds
 * each direction of a motion for a sixtieth of a second, and has only one stick. */
#pragma once

#include "core/pack/combo_routes.h"
#include "core/pack/match.h"

typedef enum GestureKind {
    GESTURE_BUTTONS, /* The skill's own `motion` and `buttons`. */
    GESTURE_KEY,     /* A cast by its id. */
    GESTURE_LINK,    /* A press of a link's button. */
    GESTURE_COMBO,   /* A press of a combo's button. The follow-up starts in its own time. */
    GESTURE_NOTHING, /* An effect casts the skill. */
} GestureKind;

typedef struct Gesture {
    const Skill *skill;
    GestureKind kind;
    Button button; /* A link's or a combo's. */
    Tick tick;     /* Of its last press. */

    /* For a motion. */
    Vec forward;
    Tick charge;   /* How long a charged direction is held, hitstop included. */
    bool crouches; /* Back or forward is charged with down, so as not to walk. */

    /* Once it has been played. */
    Tick started;
    Tick frozen; /* The player's ticks of hitstop until then. */
} Gesture;

/* All that one player does. Its gestures are in order, and their motions do not overlap. */
typedef struct PlayerScript {
    const Gesture *gestures;
    int32_t count;
    bool walks; /* From the first gesture on, the stick is held toward +z between motions. */
    int32_t tick_rate;
} PlayerScript;

enum { TICK_INPUTS_MAX = 2 * (SKILL_BUTTONS_MAX + 2) + 3 };

/* The skill's own buttons, or else its key. */
Gesture gesture_for_skill(const Skill *skill);
Gesture gesture_for_route(const ComboRoute *route);

bool gesture_has_motion(const Gesture *gesture);
bool gesture_charges(const Gesture *gesture);
/* How many ticks before its last press it begins. */
Tick gesture_lead(const Gesture *gesture, int32_t tick_rate);

/* A pace is for how many ticks each direction is held. This is the quickest. */
Tick gesture_pace(int32_t tick_rate);
Tick gesture_lead_at(const Gesture *gesture, Tick pace);
/* The keypad direction that is held so many ticks before the last press, or 0. */
int32_t gesture_direction(const Gesture *gesture, Tick pace, Tick before);
Tick gesture_press_spacing(const Skill *skill, Tick pace);

/* Writes the inputs of one tick, which are those of actor 0, and gives their number. */
int32_t script_inputs(const PlayerScript *script, Tick tick, Input inputs[TICK_INPUTS_MAX]);
