/* What the files that run a round share: who comes first, and who has to wait for a turn. */
#pragma once

#include "core/combat/combat.h"

/* The lower rank comes first, then the nearer pair of actors, and then the seed decides. One pair's
 * deeds keep their positions. */
typedef struct Precedence {
    const Actor *actor, *other;
    int32_t rank, position;
} Precedence;

typedef enum StockKind { STOCK_BUFF, STOCK_RESOURCE, STOCK_SKILL, STOCK_TRIGGER } StockKind;

/* Something that can be used up or counted: an actor's buff, resource or cooldown. */
typedef struct Stock {
    const Actor *holder; /* Null where a `select` will choose the holders. */
    StockKind kind;
    int32_t index;
    bool removed; /* A buff is taken off, and not put on. */
} Stock;

/* A hit, a trigger or a timeline's effect that has not been evaluated yet. */
typedef struct Deed {
    const Scope *scope;
    Effects effects;
    const Expr *when;
    const Hit *hit;
    const Trigger *trigger;
    bool *waits;   /* Null for a deed that only accompanies the others of its occasion. */
    bool selected; /* Its effect's `select` has already chosen the scope's target. */
} Deed;

/* A deed's claim on a stock that its occasion both reads and changes. */
typedef struct Stake {
    int32_t holder; /* An actor, or below 0 for whoever one team selects. */
    StockKind kind;
    int32_t index;
    Precedence precedence;
    bool *waits;
} Stake;

/* An actor's latest impact in the round of that number. */
typedef struct RoundMark {
    uint64_t round;
    Impact *last;
} RoundMark;

/* precedence.c */
bool precedes(World *world, const Precedence *a, const Precedence *b);
Precedence impact_precedence(const World *world, const Impact *impact);
Precedence trigger_precedence(const QueuedTrigger *queued);
bool impact_precedes(World *world, const Impact *a, const Impact *b);

/* stock.c */
typedef void (*StockVisitor)(void *context, const Stock *stock);

void deed_visit_changes(const Deed *deed, StockVisitor visit, void *context);
bool deed_reads(const Deed *deed, const Stock *stock);

/* turns.c. These set `waits` in those that must let another use something up first. */
void turns_among_hits(World *world, Impact **impacts, int32_t count, bool with_deferred);
void turns_among_triggers(World *world, QueuedTrigger **triggers, int32_t count);

/* round.c */
void round_apply(World *world, Impact **impacts, int32_t count);
