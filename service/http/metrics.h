/* Counts of requests, for Prometheus. */
#pragma once

#include "service/http/routes.h"

/* `route` is null for a request that found none. */
void metrics_count(const Route *route, unsigned status, double seconds);
