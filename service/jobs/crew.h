/* The threads that run studies' chunks, in a service or in a worker.
 *
 * A chunk has at least one whole fight, which may take minutes. So a thread whose chunk is slow is
 * relieved: another starts to take new chunks, and all take turns on the processors. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct Crew Crew;
typedef struct Runner Runner; /* One thread of a crew. */

/* At most `turns` chunks compute at once. Each thread calls `serve`, which takes a chunk and runs
 * it whenever runner_await_duty says so, and returns when it does not or when there is no more
 * work. A refusal names the `host`, since each process has its own limits. */
Crew *crew_start(int turns, const char *host, void (*serve)(Runner *runner, void *context),
                 void *context);

/* Waits for every thread to end, and frees the crew. */
void crew_stop(Crew *crew);

/* Waits while enough other threads take chunks. Gives false if this one should end. */
bool runner_await_duty(Runner *runner);

typedef struct ChunkOrder {
    const char *study; /* Names the plan, of which the runner keeps its own copy for a while. */
    const json_t *chunk;
    json_t *(*copy_plan)(void *context); /* Gives null if the plan is not to be had. */
    bool (*wanted)(void *context);
    void *context;
} ChunkOrder;

/* Runs a chunk within a budget, and gives its report, or null if that is no longer wanted. A chunk
 * fails its study if it needs more than work_bytes, or one of its runs more than run_seconds. One
 * that finds memory crowded waits for room. */
json_t *runner_run(Runner *runner, const ChunkOrder *order);
