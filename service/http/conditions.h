/* If-Match and If-None-Match. No request's condition is ever passed over: a read is judged by its
 * reply's ETag, a write marked ROUTE_CONDITIONAL calls conditions_hold, and any other write that
 * has a condition is refused. */
#pragma once

#include "service/http/routes.h"

/* The `version` of what a route stores is a number that changes with it, or 0 while it is absent.
 */

/* Call it inside the transaction that writes, so that nobody can come between. */
bool conditions_hold(Request *request, int64_t version);

/* Adds the version as the ETag, unless the reply is an error. */
Reply reply_with_etag(Reply reply, int64_t version);

/* Calls the route, under the request's conditions. */
Reply conditions_answer(const Route *route, Request *request);
