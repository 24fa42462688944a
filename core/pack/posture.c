#include "core/pack/pack.h"

const char *posture_name(Posture posture)
{
    static const char *const beyond_states[] = {"flinch", "block", "guard", "stunned"};
    return posture < STATE_COUNT ? motion_state_names[posture]
                                 : beyond_states[posture - STATE_COUNT];
}
