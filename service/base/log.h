#pragma once

/* One line on standard error, after the time. Control characters become question marks, so that
 * no request can forge a line. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
