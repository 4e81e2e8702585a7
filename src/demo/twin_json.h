/* The twin galaxy's names, and its systems as lines of a Spansh galaxy dump. */
#ifndef JC_DEMO_TWIN_JSON_H
#define JC_DEMO_TWIN_JSON_H

#include "demo/twin_system.h"

enum { JC_TWIN_SECTOR_NAME_BUFFER = 16, JC_TWIN_LINE_MAX = 512 };

void jc_twin_name_sector(char name[JC_TWIN_SECTOR_NAME_BUFFER], unsigned number);

/* Writes no line end and no NUL, and returns the end. Given no name, the system gets the one that
 * suits its address. */
char *jc_twin_put_system(char *out, const struct jc_twin_system *system, const char *sector,
                         const char *name);

#endif
