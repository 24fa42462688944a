#include "service/base/budget.h"

#include "api/document/work.h"
#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <math.h>
#include <stdatomic.h>
#include <unistd.h>

static const double LOOK_EVERY_SECONDS = 0.02, NAP_SECONDS = 0.25;

enum { SLOW_WORK_PER_PROCESSOR = 2 };

enum { GRANT_BYTES = 1 << 20, SMALL_WORK_BYTES = 16 << 20, TRIM_EVERY_BYTES = 128 << 20 };

static _Thread_local Budget *current;
static _Atomic double end_of_work = INFINITY;

/* The most that malloc can have kept of what ended work has freed. */
static _Atomic int64_t untrimmed_bytes;

static int slow_work_width;
static _Atomic double next_slice; /* When slow work may next begin a slice, by clock_now. */

/* The one large piece of work that may use more than three quarters of memory_bytes. */
static _Atomic(Budget *) favoured;

static void spend(Budget *budget, Limit met)
{
    if (!budget->spent)
        budget->met = met;
    budget->spent = true;
}

static bool claim_favour(Budget *budget)
{
    Budget *holder = NULL;
    return atomic_compare_exchange_strong(&favoured, &holder, budget) || holder == budget;
}

/* The last eighth is kept for small work, which so goes on beside large work. The eighth before it
 * is for one large piece, so that several do not all refuse each other. */
static bool process_has_room(Budget *budget, int64_t held, int64_t more)
{
    const int64_t most = limit_value(LIMIT_MEMORY_BYTES), total = heap_in_use() + more;
    if (held <= SMALL_WORK_BYTES)
        return total <= most;
    return total <= most / 4 * 3 || (total <= most / 8 * 7 && claim_favour(budget));
}

static void weigh_memory(Budget *budget, size_t asked)
{
    const int64_t more = asked < INT64_MAX / 2 ? (int64_t)asked : INT64_MAX / 2;
    const int64_t held = heap_account().balance - budget->at_start.balance + more;
    if (held > limit_value(LIMIT_WORK_BYTES))
        spend(budget, LIMIT_WORK_BYTES);
    else if (held > budget->granted && !process_has_room(budget, held, more))
        spend(budget, LIMIT_MEMORY_BYTES);
    else if (held > budget->granted)
        budget->granted = held + GRANT_BYTES;
}

/* After a failed allocation, a library's answer may be wrong without saying so. The peak catches
 * work that has taken memory without asking. */
static bool is_spent(Budget *budget)
{
    const HeapAccount account = heap_account();
    if (budget->lifted)
        return budget->spent;
    if (account.failures != budget->at_start.failures)
        spend(budget, LIMIT_MEMORY_BYTES);
    else if (budget->scope != BUDGET_NOTHING &&
             account.peak - budget->at_start.balance > limit_value(LIMIT_WORK_BYTES))
        spend(budget, LIMIT_WORK_BYTES);
    return budget->spent;
}

static bool is_unwanted(const Budget *budget)
{
    return clock_now() > atomic_load(&end_of_work) ||
           (budget->wanted && !budget->wanted(budget->context));
}

/* Slow work runs in slices, only a few at once, or quick work would wait behind all of it for a
 * processor and for malloc's locks. A slice is booked by the clock and is never handed back, so
 * work that sleeps here with a lock held cannot cause a deadlock. */
static void await_slice(void)
{
    const double now = clock_now();
    double next = atomic_load(&next_slice), start;
    do
        start = fmax(next, now - LOOK_EVERY_SECONDS);
    while (!atomic_compare_exchange_weak(&next_slice, &next,
                                         start + LOOK_EVERY_SECONDS / slow_work_width));
    for (double left; (left = fmin(start, atomic_load(&end_of_work)) - clock_now()) > 0;)
        usleep((useconds_t)(1e6 * fmin(left, NAP_SECONDS)) + 1);
}

static Limit time_limit(const Budget *budget)
{
    return budget->scope == BUDGET_LONG ? LIMIT_RUN_SECONDS : LIMIT_WORK_SECONDS;
}

static double seconds_worked(const Budget *budget)
{
    return budget->scope == BUDGET_NOTHING ? 0 : clock_thread_cpu() - budget->cpu_at_start;
}

/* Reading the thread's clock is a system call, so a run is timed from the next look. */
static void begin_run(void)
{
    if (current && current->scope == BUDGET_LONG)
        current->new_run = true;
}

static void look_around(Budget *budget)
{
    if (budget->new_run)
        budget->cpu_at_start = clock_thread_cpu();
    budget->new_run = false;
    const double worked = seconds_worked(budget);
    if (worked > (double)limit_value(time_limit(budget)))
        spend(budget, time_limit(budget));
    else if (is_unwanted(budget))
        spend(budget, LIMIT_NONE);
    else if (worked > LOOK_EVERY_SECONDS && budget->scope == BUDGET_TIME_AND_MEMORY)
        await_slice();
    budget->next_look = clock_now() + LOOK_EVERY_SECONDS;
}

static bool allows(size_t bytes)
{
    Budget *budget = current;
    if (!budget || budget->lifted)
        return true;
    if (!is_spent(budget) && clock_now() >= budget->next_look)
        look_around(budget);
    if (!budget->spent && budget->scope != BUDGET_NOTHING)
        weigh_memory(budget, bytes);
    return !budget->spent;
}

void budgets_enforce(void)
{
    slow_work_width = SLOW_WORK_PER_PROCESSOR * threads_available();
    work_supervise(allows, begin_run);
}

void budgets_end_after(double seconds)
{
    atomic_store(&end_of_work, clock_now() + seconds);
}

void budget_enter(Budget *budget)
{
    *budget = (Budget){.scope = budget->scope,
                       .wanted = budget->wanted,
                       .context = budget->context,
                       .outer = current,
                       .at_start = heap_account(),
                       .granted = GRANT_BYTES,
                       .next_look = clock_now() + LOOK_EVERY_SECONDS};
    current = budget;
    heap_set_peak(budget->at_start.balance);
    if (budget->scope != BUDGET_NOTHING)
        budget->cpu_at_start = clock_thread_cpu();
}

bool budget_leave(Budget *budget)
{
    assert(current == budget);
    const bool whole = !is_spent(budget);
    current = budget->outer;
    heap_set_peak(budget->at_start.peak);
    if (budget->granted > GRANT_BYTES &&
        atomic_fetch_add(&untrimmed_bytes, budget->granted) + budget->granted > TRIM_EVERY_BYTES) {
        untrimmed_bytes = 0;
        memory_return_freed();
    }
    Budget *holder = budget;
    atomic_compare_exchange_strong(&favoured, &holder, NULL);
    return whole;
}

bool budget_is_spent(void)
{
    return current && is_spent(current);
}

bool budget_is_unwanted(void)
{
    return current && is_unwanted(current);
}

bool budget_has_run_out(void)
{
    return current && (is_unwanted(current) ||
                       seconds_worked(current) > (double)limit_value(time_limit(current)));
}

void budget_spend(Limit met)
{
    if (current && !current->lifted)
        spend(current, met);
}

void budget_charge(Limit limit, int64_t used)
{
    if (used > limit_value(limit))
        budget_spend(limit);
}

void budget_add_seconds(double seconds)
{
    if (current)
        current->cpu_at_start -= seconds;
}

void budget_lift(void)
{
    assert(!current || !current->spent);
    if (current)
        current->lifted = true;
}

void budget_resume(bool has_effect)
{
    if (!current)
        return;
    current->lifted = false;
    current->partly_done |= has_effect;
}
