#include "core/expr/words.h"

#include "core/expr/compile.h"

#include <string.h>

const char *const party_names[PARTY_COUNT] = {"self", "target", "source"};

const Word global_words[] = {
    {"true", OP_CONSTANT, FORM_CONSTANT, .most = 1},
    {"false", OP_CONSTANT, FORM_CONSTANT, .most = 0},
    {"min", OP_MIN, FORM_CALL, 0, 2, EXPR_OPERANDS_MAX, "min(a, b, …)"},
    {"max", OP_MAX, FORM_CALL, 0, 2, EXPR_OPERANDS_MAX, "max(a, b, …)"},
    {"clamp", OP_CLAMP, FORM_CALL, 0, 3, 3, "clamp(value, low, high)"},
    {"abs", OP_ABS, FORM_CALL, 0, 1, 1, "abs(value)"},
    {"floor", OP_FLOOR, FORM_CALL, 0, 1, 1, "floor(value)"},
    {"pick", OP_PICK, FORM_CALL, 0, 2, EXPR_OPERANDS_MAX, "pick(n, first, second, …)"},
    {"chance", OP_CHANCE, FORM_CALL, SEES_FIGHT, 1, 1, "chance(0.25)"},
    {"random", OP_RANDOM, FORM_CALL, SEES_FIGHT, 2, 2, "random(low, high)"},
    {"count", OP_SUM, FORM_SUM, SEES_FIGHT, 1, 1, "count(enemies within 3)"},
    {"sum", OP_SUM, FORM_SUM, SEES_FIGHT, 2, 2, "sum(allies within 5, target.hp)"},
    {"time", OP_TIME, .sight = SEES_FIGHT},
    {"distance", OP_DISTANCE, .sight = SEES_FIGHT},
    {"aim_distance", OP_AIM_DISTANCE, .sight = SEES_FIGHT},
    {"in_sight", OP_IN_SIGHT, .sight = SEES_FIGHT},
    {"travelled", OP_TRAVELLED, .sight = SEES_TRAVELLED},
    {"raw", OP_RAW, .sight = SEES_RAW},
    {0},
};

const Word actor_words[] = {
    {"hp", OP_HP, .form = FORM_VALUE},
    {"max_hp", OP_ATTRIBUTE, .form = FORM_VALUE},
    {"has", OP_HAS, FORM_NAMING, .example = "has(\"buff or tag\")"},
    {"stacks", OP_STACKS, FORM_NAMING, .example = "stacks(\"buff\")"},
    {"my_stacks", OP_MY_STACKS, FORM_NAMING, .example = "my_stacks(\"buff\")"},
    {"ready", OP_READY, FORM_NAMING, .example = "ready(\"skill\")"},
    {"using", OP_USING, FORM_NAMING, .example = "using(\"skill or tag\")"},
    {"held", OP_HELD, FORM_NAMING, .example = "held(\"button\")"},
    {"phase", OP_PHASE_IS, FORM_COMPARED, .example = "phase == \"recovery\""},
    {"state", OP_STATE_IS, FORM_COMPARED, .example = "state == \"jump\""},
    {"combo_hits", OP_COMBO_HITS, .form = FORM_VALUE},
    {"juggle_hits", OP_JUGGLE_HITS, .form = FORM_VALUE},
    {"airborne", OP_AIRBORNE, .form = FORM_VALUE},
    {"crouching", OP_CROUCHING, .form = FORM_VALUE},
    {"guarding", OP_GUARDING, .form = FORM_VALUE},
    {"stunned", OP_STUNNED, .form = FORM_VALUE},
    {"grabbing", OP_GRABBING, .form = FORM_VALUE},
    {"position", OP_POSITION, FORM_AXIS, .example = "position.x, position.y or position.z"},
    {0},
};

const Word event_words[] = {
    {"amount", OP_EVENT_AMOUNT, .form = FORM_VALUE},
    {"raw", OP_EVENT_RAW, .form = FORM_VALUE},
    {"intended", OP_EVENT_INTENDED, .form = FORM_VALUE},
    {"crit", OP_EVENT_CRIT, .form = FORM_VALUE},
    {"counter", OP_EVENT_COUNTER, .form = FORM_VALUE},
    {"order", OP_EVENT_ORDER, .form = FORM_VALUE},
    {"has", OP_EVENT_HAS, FORM_NAMING, .example = "has(\"tag\")"},
    {0},
};

const Word skill_words[] = {
    {"held", OP_SKILL_HELD, .form = FORM_VALUE},
    {"frame", OP_SKILL_FRAME, .form = FORM_VALUE},
    {0},
};

bool expr_is_member(const char *name)
{
    for (const Word *word = actor_words; word->name; word++)
        if (strcmp(word->name, name) == 0)
            return true;
    return false;
}

void expr_offer_members(Suggestion *suggestion)
{
    for (const Word *word = actor_words; word->name; word++)
        if (word->form != FORM_NAMING)
            suggestion_offer(suggestion, word->name);
}
