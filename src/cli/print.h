/* Showing replies to people. Replies may come from someone else's server, so nothing here trusts
 * their shape or their text. */
#ifndef JC_CLI_PRINT_H
#define JC_CLI_PRINT_H

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

#include "wire/json.h"

/* Text to pass straight to printf(), as in printf("%s", jc_grouped(n).text). */
struct jc_phrase {
    char text[320];
};

/* A JSON string made safe for a terminal, or "-" for anything else. */
struct jc_phrase jc_shown(const json_t *string);

/* "1,234,567". */
struct jc_phrase jc_grouped(uint64_t number);

/* "1 jump" or "1,234 jumps". */
struct jc_phrase jc_counted(uint64_t count, const char *noun);

/* "0.4 s", "12 min 5 s", "3 h 20 min" or "2 d 4 h". */
struct jc_phrase jc_lasting(double seconds);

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

/* A table of an array of systems, with their distances if they have them. */
void jc_print_systems(FILE *out, const json_t *systems);

#endif
