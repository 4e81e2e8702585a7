/* A ship from a pilot's file. */
#ifndef JC_JOURNAL_SHIP_FILE_H
#define JC_JOURNAL_SHIP_FILE_H

#include "wire/ship.h"

enum { JC_SHIP_FILE_MAX_MB = 256 }; /* A long day's journal has a few MB. */

/* Takes what jc_wire_ship_from_text() does, compressed or not; "-" is standard input. Fails with
 * JC_E_INPUT if the file holds no usable ship. */
JC_MUST_USE enum jc_status jc_ship_file_read(const char *path, struct jc_named_ship *ship,
                                             struct jc_error *err);

#endif
