/* The input system's part of an actor. */
#pragma once

#include "core/state/host.h"
#include "core/state/navigation_state.h"

enum { BUFFERED_INPUTS_MAX = 16, PRESSES_MAX = 32, STICK_SAMPLES_MAX = 32 };

enum { LISTED_BY_BOT = NONE - 1 }; /* In place of an input's index. */

typedef struct Controls {
    uint64_t held; /* A bit for each Button. */
    bool guard;
} Controls;

typedef struct InputState {
    bool steering, controls_changed;
    int8_t buffered_count;
    bool aiming, has_camera;
    /* Input changes `wanted`. Others see it as `controls` after step 3, and not during hitstop. */
    Controls controls, wanted;
    Vec stick; /* The policy's stick while the policy steers, and otherwise `given_stick`. */
    Heading stick_heading;
    Vec given_stick, aim;
    Heading camera;
    int32_t named_target;
    int32_t last_nearest;              /* Where the search for the nearest enemy starts. */
    int32_t press_count, sample_count; /* Ever: the buffers keep only the latest. */
    Tick sampled_on;
} InputState;

/* A cast or a press that waits for its chance. */
typedef struct BufferedInput {
    const Skill *skill; /* Null for a press. */
    int32_t press, listed;
    Tick expires;
} BufferedInput;

typedef struct ButtonPress {
    int32_t serial;
    Tick time;
    Button button; /* NONE once the press is used up. */
} ButtonPress;

/* Where the stick and the crouch and jump buttons pointed from `time` on, for motion inputs. */
typedef struct StickSample {
    Tick time;
    uint8_t direction; /* As on a keypad, by the way that the actor faced then. */
} StickSample;

/* InputState has the counts, so a reset need not clear these. */
typedef struct InputBuffers {
    BufferedInput buffered[BUFFERED_INPUTS_MAX];
    ButtonPress presses[PRESSES_MAX];
    StickSample samples[STICK_SAMPLES_MAX];
} InputBuffers;

/* What a policy's last choice to walk depended on. While none of it changes, the policy would
 * choose the same again. */
typedef struct PolicyCache {
    Tick until;
    int32_t target;
    uint32_t own_changes, target_changes;
    bool reads_target;
    bool navigates;           /* The walk is not simply straight. */
    double nearest, farthest; /* The limits of the target's distance. */
    double pace;              /* 1 toward the target, or -1 away from it. */
} PolicyCache;

/* What a bot's hands are doing. Actions are places among the bot's own. */
typedef struct BotHands {
    int32_t stance;
    int32_t gesture; /* The cast or the press that it is making, or NONE. */
    Tick presses_on; /* That gesture's last press. */
    Button held;     /* What a cast has left down, or NONE. */
    Vec seen;        /* Where it saw its target at its last thought. */
} BotHands;

#define IDLE_HANDS ((BotHands){.gesture = NONE, .held = NONE})

typedef struct Controller {
    ControllerKind kind;
    const Player *player;
    int32_t policy_entry; /* The entry that the policy took last, or NONE. */
    bool steers, guards;  /* The stick or the guard is the policy's, and not the input's. */
    bool holds_stick;     /* An entry's `stick` lasts for the skill, roll or jump that it began. */
    PolicyCache cache;
    Navigation navigation;
    BotHands hands;
} Controller;
