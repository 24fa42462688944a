/* A budget bounds the time and the memory of one piece of work, and lets it be called off.
 *
 * Whatever hands work to a thread enters a budget around it, and afterwards throws the work's
 * answer away if the budget is spent. The work itself is passed nothing: every byte that the thread
 * takes counts, and api/document/work.h asks the thread's budget. The store refuses to commit for
 * work whose budget is spent, and lifts the budget of work that has committed. */
#pragma once

#include "service/base/heap.h"
#include "service/base/limits.h"

#include <stddef.h>

typedef enum BudgetScope {
    BUDGET_TIME_AND_MEMORY,
    /* For work that is long by design, such as a study's. It has run_seconds in place of
     * work_seconds, and has them anew at each work_begin_run. */
    BUDGET_LONG,
    BUDGET_NOTHING, /* The work can only be called off. */
} BudgetScope;

typedef struct Budget {
    /* Set these before budget_enter. */
    BudgetScope scope;
    /* Is asked some dozens of times a second, and may wait. False calls the work off. May be null.
     */
    bool (*wanted)(void *context);
    void *context;

    bool spent;
    Limit met;        /* The limit that was exceeded, or LIMIT_NONE if the work was called off. */
    bool partly_done; /* The work has committed some steps, which stay even if it is stopped. */

    /* Only budget.c uses these. */
    struct Budget *outer;
    HeapAccount at_start;
    int64_t granted; /* The work may hold so many bytes without a look at the whole process. */
    double cpu_at_start, next_look;
    bool lifted, new_run;
} Budget;

/* Makes budgets act. Call it before any thread starts. */
void budgets_enforce(void);

/* Calls off all work, present and future, that is still going after so many seconds. */
void budgets_end_after(double seconds);

/* The budget is the calling thread's until it is left. It hides any budget that the thread had. */
void budget_enter(Budget *budget);

/* Gives false if the budget is spent. */
bool budget_leave(Budget *budget);

/* The rest act on the calling thread's budget. Where there is none, nothing is ever spent. */

/* Tells whether the work has been stopped already. Unlike work_stopped, it never stops the work. */
bool budget_is_spent(void);

/* Tells whether nobody wants the work any more, even if its budget is lifted. It is for a wait. */
bool budget_is_unwanted(void);

/* The same, but also once the work's time is up. It is for tidying after a commit, which may be
 * left half done. */
bool budget_has_run_out(void);

/* Both stop the work: the first at once, and the second if `used` is past the limit. */
void budget_spend(Limit met);
void budget_charge(Limit limit, int64_t used);

/* Counts processor time that another process has used for the work. */
void budget_add_seconds(double seconds);

/* Lets the work run to its end, since it has had an effect that must be reported. */
void budget_lift(void);

/* Ends the lift, for work that commits in steps. `has_effect` says whether a step has changed
 * anything. */
void budget_resume(bool has_effect);

static inline void leave_at_scope_end(Budget *budget)
{
    budget_leave(budget);
}

/* Nothing is stopped or refused from here to the end of the enclosing block. It is for a change to
 * what other work shares, which must not be left half made. */
#define UNBUDGETED_SCOPE()                                                                         \
    Budget scope_budget __attribute__((cleanup(leave_at_scope_end))) = {.scope = BUDGET_NOTHING};  \
    budget_enter(&scope_budget);                                                                   \
    budget_lift()
