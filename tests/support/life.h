/* The life of a small store, as acts that between them take every path that writes. Each is all or
 * nothing, and doing it twice is the same as once. The store is `data` in the given folder. */
#ifndef JC_TESTS_LIFE_H
#define JC_TESTS_LIFE_H

#include "galaxy/report.h"
#include "store/store.h"

enum { LIFE_ACTS = 11, LIFE_SYSTEMS = 40 };

const char *life_act_name(unsigned act);

/* An EDDN message, not yet deflated, of a jump to Sol. */
extern const char LIFE_MESSAGE[];

/* A report of that system, in a row of them 10 ly apart. */
struct jc_report life_report(uint32_t number, unsigned star_class, unsigned flags);

JC_MUST_USE enum jc_status life_open(const char *folder, enum jc_store_mode mode,
                                     struct jc_store **store, struct jc_error *err);
JC_MUST_USE enum jc_status life_act_on(struct jc_store *store, unsigned act, struct jc_error *err);

/* Opens the store, creating it if need be, acts, and closes it. */
JC_MUST_USE enum jc_status life_act(const char *folder, unsigned act, struct jc_error *err);

/* A hash of all that the store shows, which is 0 for an empty one. */
JC_MUST_USE enum jc_status life_print_of(struct jc_store *store, uint64_t *print,
                                         struct jc_error *err);

/* The same for a folder, whose store must pass verification, or not exist. */
uint64_t life_print(const char *folder);

#endif
