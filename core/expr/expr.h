/* Expressions: a tree with its names resolved and its constant parts folded. */
#pragma once

#include "core/base/number.h"

typedef enum Party { PARTY_SELF, PARTY_TARGET, PARTY_SOURCE, PARTY_COUNT } Party;

typedef enum Side { SIDE_ENEMIES, SIDE_ALLIES, SIDE_ALL, SIDE_OBJECTS } Side;
typedef enum Place { PLACE_SELF, PLACE_TARGET, PLACE_AIM } Place;

/* A name made a number: a tag, a phase, a state, or the id of a skill or a buff. Equal texts get
 * the same symbol, whatever they name. */
typedef int32_t Symbol;

typedef enum ExprOp {
    OP_ABSENT,   /* The field is left out; `value` is its default. */
    OP_CONSTANT, /* `value`; true is 1 and false is 0. */
    OP_RAW,      /* raw */

    /* Arithmetic and logic on `operands`. */
    OP_NEGATE,
    OP_NOT,
    OP_ABS,
    OP_FLOOR,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_MIN,
    OP_MAX,   /* Any number of operands. */
    OP_IF,    /* Condition, then, else. */
    OP_CLAMP, /* Value, low, high. */
    OP_PICK,  /* n, then the choices; n is floored and kept within them. */

    /* Luck. `index` is the place in Pack.luck_keys. */
    OP_CHANCE,
    OP_RANDOM,

    /* count and sum. `index` is the Side, `value` the Place, and the operands are in SumOperand's
     * order. */
    OP_SUM,

    /* Facts of the run. For the first two, `value` is the definition's frames per tick. */
    OP_TIME,           /* time */
    OP_SKILL_HELD,     /* skill.held */
    OP_SKILL_FRAME,    /* skill.frame: of self's running skill, or 0 */
    OP_DISTANCE,       /* distance */
    OP_AIM_DISTANCE,   /* aim_distance */
    OP_IN_SIGHT,       /* in_sight */
    OP_TRAVELLED,      /* travelled */
    OP_EVENT_AMOUNT,   /* event.amount */
    OP_EVENT_RAW,      /* event.raw */
    OP_EVENT_INTENDED, /* event.intended: the victim is the target of what hit it */
    OP_EVENT_CRIT,     /* event.crit */
    OP_EVENT_COUNTER,  /* event.counter: the victim was in a skill's startup or active frames */
    OP_EVENT_ORDER,    /* event.order: 1 for the first victim or selected actor, 2 for the next */
    OP_EVENT_HAS,      /* event.has("tag"): `index` is a Symbol */

    /* Facts of the actor that `party` names. */
    OP_ATTRIBUTE,   /* `index` is the attribute; max_hp is ATTRIBUTE_HP */
    OP_RESOURCE,    /* `index` is the resource */
    OP_HP,          /* hp */
    OP_HAS,         /* has("buff or tag"): a Symbol; the character's own tags count */
    OP_STACKS,      /* stacks("buff"): a Symbol */
    OP_MY_STACKS,   /* my_stacks("buff"): a Symbol */
    OP_READY,       /* ready("skill"): Skill.index */
    OP_USING,       /* using("skill or tag"): a Symbol */
    OP_HELD,        /* held("button"): a Button */
    OP_PHASE_IS,    /* phase == "name": a Symbol */
    OP_STATE_IS,    /* state == "name": a MotionState */
    OP_COMBO_HITS,  /* combo_hits */
    OP_JUGGLE_HITS, /* juggle_hits: hits taken in the air since it last stood */
    OP_AIRBORNE,    /* airborne */
    OP_CROUCHING,   /* crouching */
    OP_GUARDING,    /* guarding */
    OP_STUNNED,     /* stunned: by a hit, a reaction, a grab or a buff */
    OP_GRABBING,    /* grabbing: it has grabbed someone or something */
    OP_POSITION,    /* position.x, position.y, position.z: `index` is 0, 1 or 2 */
} ExprOp;

/* The reach may be absent. In the other two, `target` is each actor in turn. */
typedef enum SumOperand { SUM_WITHIN, SUM_WHERE, SUM_VALUE, SUM_OPERANDS } SumOperand;

/* A zeroed Expr is absent, with the value 0. */
typedef struct Expr {
    uint8_t op;    /* An ExprOp. */
    uint8_t party; /* A Party. */
    uint16_t operand_count;
    int32_t index;
    double value;
    const struct Expr *operands;
} Expr;

/* An Expr whose result is in ticks, not yet rounded: the compiler has multiplied the text's
 * frames by tick_rate / fps. */
typedef Expr Duration;

typedef enum ExprFault { FAULT_DIVISION_BY_ZERO = 1, FAULT_OVERFLOW = 2 } ExprFault;

/* What an expression can see. Its owner embeds this as the first member of something larger. */
typedef struct ExprScope {
    /* Gives any op from OP_CHANCE on; for luck, a draw from 0 up to 1. */
    double (*fact)(struct ExprScope *scope, const Expr *node);
    double raw;
    unsigned faults; /* ExprFault bits, set by evaluation. */
} ExprScope;

double expr_compute(const Expr *expr, ExprScope *scope);

/* Whether evaluating the expression can draw luck, settle a tie or give a warning. */
bool expr_leaves_trace(const Expr *expr);
bool expr_warns_or_ties(const Expr *expr); /* The same, but for luck. */

static inline bool expr_reads(const Expr *expr, ExprOp op)
{
    for (int i = 0; i < expr->operand_count; i++)
        if (expr_reads(&expr->operands[i], op))
            return true;
    return expr->op == op;
}

/* Whether the node asks which skill the target uses. */
static inline bool expr_asks_cast(const Expr *node)
{
    return (node->op == OP_USING || node->op == OP_PHASE_IS) && node->party == PARTY_TARGET;
}

/* Whether the node is a sum that asks which skills its actors use. */
bool expr_counts_casts(const Expr *node);

static inline bool expr_given(const Expr *expr)
{
    return expr->op != OP_ABSENT;
}

static inline bool expr_constant(const Expr *expr)
{
    return expr->op <= OP_CONSTANT;
}
