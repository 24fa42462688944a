/* The routes that delete much. Each works in steps that are small enough for the disk's reserve. */
#include "api/document/work.h"
#include "service/http/routes.h"
#include "service/store/definitions.h"
#include "service/store/simulations.h"

#include <unistd.h>

enum { ROWS_A_STEP = 256 };

/* Deletes up to `most` rows and gives how many. `place` is the function's own, from step to step.
 */
typedef int DeleteSome(Transaction *transaction, int64_t bound, int64_t *place, int64_t most);

static int64_t delete_in_steps(Request *request, DeleteSome *delete_some, int64_t bound)
{
    int64_t total = 0, place = 0, most = ROWS_A_STEP;
    for (bool more = true; more && !work_stopped() && !request_failed(request);) {
        Transaction *transaction = store_write_on_reserve(request->service->store);
        int64_t next_place = place;
        const int count = delete_some(transaction, bound, &next_place, most);
        const StoreStatus status = store_commit(transaction);
        if (status == STORE_OK) {
            total += count;
            place = next_place;
            more = count == most;
        } else if (status == STORE_FULL && most > 1) {
            most /= 4;
        } else {
            request_refuse(request,
                           reply_store_failure(status, total > 0 ? "some are removed already"
                                                                 : "nothing was changed"));
        }
        if (more)
            budget_resume(total > 0);
        usleep(1000); /* The store's lock is not fair, so give other writers a turn. */
    }
    feed_publish_gap(request->service->feed);
    return total;
}

Reply delete_simulations(Request *request)
{
    const int64_t before = stored_row(request->query.before);
    if (!before)
        return reply_problem(400, "\"before\" must be a simulation's id, such as 1000, not \"%s\"",
                             request->query.before);
    delete_in_steps(request, simulations_delete_some, before);
    return request_failed(request) ? request_failure(request) : reply_empty();
}

Reply prune_revisions(Request *request)
{
    const int64_t removed = delete_in_steps(request, definitions_prune_some, request->query.keep);
    return request_failed(request)
               ? request_failure(request)
               : reply_json(200, json_pack("{sI}", "removed", (json_int_t)removed));
}
