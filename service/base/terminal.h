/* Standard output and standard error, through which no pack or request can command a terminal. */
#pragma once

/* Replaces `stdout` and `stderr` with streams that make all that is printed visible, as
 * api/table/visible.h describes. Call it before anything is printed. The new streams have no
 * descriptor; the program's own escape codes go straight to STDERR_FILENO. */
void terminal_guard(void);
