/* Reads where a request is aimed, and checks that it is framed in one way only (RFC 9112). */
#pragma once

#include "service/http/request.h"

/* Sets the request's `path` and `host`, and refuses it if they are malformed. `target` is from the
 * request line, without its query. */
void target_read(Request *request, const char *target, const char *version);
