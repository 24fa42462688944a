/* The names by which a later start finds a pack's file again. Each is a new text, to be freed. */
#pragma once

/* An absolute path with no "." or "..". It keeps the links that it leads through, since their
 * targets may change from one start to the next. */
char *path_absolute(const char *path);

/* Where the folder of an absolute path leads now, or null if it has gone. */
char *path_real_folder(const char *path);

/* The file's own name in that folder, or null likewise. */
char *path_real_file(const char *path);
