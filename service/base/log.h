#pragma once

/* Writes the time and one line to standard error. Control characters become question marks, so that
 * no request can forge a line. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
