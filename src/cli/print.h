/* Showing replies to people. Replies may come from someone else's server, so nothing here trusts
 * their shape or their text. */
#ifndef JC_CLI_PRINT_H
#define JC_CLI_PRINT_H

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

#include "base/phrase.h"
#include "wire/json.h"

/* Text made safe for a terminal. */
struct jc_phrase jc_defused(const char *text);

/* A JSON string made safe for a terminal, or "-" for anything else. */
struct jc_phrase jc_shown(const json_t *string);

/* An array of strings, as "position, class". */
struct jc_phrase jc_listed(const json_t *strings);

/* An object of counts, as "bad_json 2, bad_name 1". */
struct jc_phrase jc_tallied(const json_t *counts);
uint64_t jc_tally_sum(const json_t *counts);

/* An object's members, which are "-" or 0 when absent. */
struct jc_phrase jc_text_at(const json_t *object, const char *key);
struct jc_phrase jc_count_at(const json_t *object, const char *key);
struct jc_phrase jc_counted_at(const json_t *object, const char *key, const char *noun);

/* The columns that a member of the array's objects needs. */
int jc_widest(const json_t *objects, const char *key, int least);

/* How many columns wider in bytes the UTF-8 text is than on the screen, to add to a %*s width. */
int jc_extra_bytes(const char *text);

/* Tells standard error which folder a command is about to write. */
void jc_announce(const char *doing, const char *dir);

/* One line on standard output. */
void jc_print_json(const json_t *reply);

/* Where a system has fuel: "arrival", "1,200 ls" or "-". */
struct jc_phrase jc_fuel_of(const json_t *system);

/* A table of an array of systems, with their distances if they have them. */
void jc_print_systems(FILE *out, const json_t *systems);

/* Prints the object's `sender`, and after a slash its `version`, if it has one. */
void jc_print_sender(const json_t *object);

#endif
