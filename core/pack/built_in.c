#include "core/pack/pack.h"

const BuiltInAttribute built_in_attributes[ATTRIBUTE_BUILT_IN_COUNT] = {
    [ATTRIBUTE_HP] = {"hp", 0, "Maximum health."},
    [ATTRIBUTE_MOVE_SPEED] = {"move_speed", 5, "Speed at a run, the usual gait, in m/s."},
    [ATTRIBUTE_STEP_HEIGHT] = {"step_height", 0.3, "The highest step that it walks up, in metres."},
    [ATTRIBUTE_GRAVITY] = {"gravity", 9.81, "How fast a fall speeds up, in m/s²."},
    [ATTRIBUTE_SLOW_WALK_FACTOR] = {"slow_walk_factor", 0.25,
                                    "Share of move_speed while it holds slow_walk."},
    [ATTRIBUTE_WALK_FACTOR] = {"walk_factor", 0.5, "Share of move_speed while it holds walk."},
    [ATTRIBUTE_SPRINT_FACTOR] = {"sprint_factor", 1.5,
                                 "Multiplies move_speed while it holds sprint."},
    [ATTRIBUTE_CROUCH_FACTOR] = {"crouch_factor", 0.4, "Share of move_speed while it crouches."},
    [ATTRIBUTE_CROUCH_HEIGHT_FACTOR] = {"crouch_height_factor", 0.6,
                                        "Share of its height while it crouches or rolls."},
    [ATTRIBUTE_JUMP_HEIGHT] = {"jump_height", 1.2,
                               "How high a jump goes, in metres; 0 for no jump."},
    [ATTRIBUTE_AIR_JUMPS] = {"air_jumps", 0, "Further jumps before it lands: 1 is a double jump."},
    [ATTRIBUTE_DASH_JUMP_FACTOR] = {"dash_jump_factor", 1.25,
                                    "Multiplies the speed of a jump from a sprint."},
    [ATTRIBUTE_AIR_CONTROL] = {"air_control", 1,
                               "How far the stick steers it in the air, from 0 to 1."},
    [ATTRIBUTE_ROLL_DISTANCE] = {"roll_distance", 3,
                                 "How far a roll goes, in metres; 0 for no roll."},
    [ATTRIBUTE_ROLL_SPEED] = {"roll_speed", 6, "Speed of a roll, in m/s."},
    [ATTRIBUTE_MAX_SLOPE] = {"max_slope", 45, "The steepest slope that it stands on, in degrees."},
    [ATTRIBUTE_SLIDE_SPEED] = {"slide_speed", 4, "Level speed down a steeper slope, in m/s."},
    [ATTRIBUTE_VAULT_HEIGHT] = {"vault_height", 0,
                                "The highest ledge that it vaults by walking into it, in metres."},
    [ATTRIBUTE_VAULT_SPEED] = {"vault_speed", 4, "How fast a vault rises, in m/s."},
    [ATTRIBUTE_CLIMB_SPEED] = {"climb_speed", 2,
                               "Speed up a climbable solid, in m/s; 0 for no climbing."},
    [ATTRIBUTE_SWIM_SPEED] = {"swim_speed", 2.5,
                              "Speed in water, in m/s; with 0 it walks on the bottom."},
    [ATTRIBUTE_FLY_SPEED] = {"fly_speed", 0, "Speed while it holds fly, in m/s; 0 for no flying."},
    [ATTRIBUTE_THROUGH_BODIES] =
        {"through_bodies", 0, "Above 0, it neither stops nor pushes other bodies, nor they it."},
    [ATTRIBUTE_MASS] = {"mass", 1, "Of two bodies that push each other, the heavier moves less."},
    [ATTRIBUTE_SUPER_ARMOR] = {"super_armor", 0,
                               "Its level of armor: a hit needs this much armor_break to stun it."},
};

const char *const built_in_buttons[BUTTON_BUILT_IN_COUNT] = {
    "crouch", "jump", "slow_walk", "walk", "sprint", "roll", "fly",
};

const char *const motion_state_names[STATE_COUNT] = {
    "idle",  "slow_walk", "walk",        "run",          "sprint",   "crouch",  "crouch_walk",
    "roll",  "jump",      "double_jump", "dash_jump",    "fall",     "slide",   "vault",
    "climb", "swim",      "fly",         "knocked_back", "launched", "slammed", "lifted",
    "down",  "get_up",    "grabbed",     "dead",
};
