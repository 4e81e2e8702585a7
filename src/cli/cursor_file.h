/* --cursor-file: where a pipeline's place in the changes is kept between runs. */
#ifndef JC_CLI_CURSOR_FILE_H
#define JC_CLI_CURSOR_FILE_H

#include "view/view.h"

/* Fails with JC_E_NOT_FOUND if there is no such file, and JC_E_INPUT if it holds no cursor. */
JC_MUST_USE enum jc_status jc_cursor_file_read(const char *path, struct jc_cursor *cursor,
                                               struct jc_error *err);

/* Fails now if recording there is bound to, rather than after all the output. Accepts NULL. */
JC_MUST_USE enum jc_status jc_cursor_file_check(const char *path, struct jc_error *err);

/* Sees standard output through to its pipe or disk, and only then replaces the file, atomically.
 * With no path it only flushes. */
JC_MUST_USE enum jc_status jc_cursor_file_record(const char *path, struct jc_cursor cursor,
                                                 struct jc_error *err);

#endif
