/* Changes for people: what each one made different. */
#ifndef JC_CLI_CHANGE_LIST_H
#define JC_CLI_CHANGE_LIST_H

#include <jansson.h>

/* Prints what jc_wire_history() gives. */
void jc_print_changes(const json_t *changes);

/* The same for a reply's `examples`, under a heading, if it has any. */
void jc_print_examples(const json_t *reply);

#endif
