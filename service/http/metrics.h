/* Counts of requests, for Prometheus. */
#pragma once

#include "service/http/routes.h"

/* `route` is null for a request that matched no route. */
void metrics_count(const Route *route, unsigned status, double seconds);
