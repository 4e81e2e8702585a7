/* Which systems and gates a route may use. */
#ifndef JC_MODEL_ACCESS_H
#define JC_MODEL_ACCESS_H

#include "model/rules.h"

/* Sets the star's node. False if the route may not enter it. */
bool jc_admit(const struct jc_rules *rules, const struct jc_star *star, struct jc_node *node);

bool jc_id_list_has(struct jc_id_list list, uint64_t id64);
bool jc_is_stop(const struct jc_request *request, uint64_t id64);

/* For the system itself, or a region that it lies in. */
bool jc_lacks_permit(const struct jc_rules *rules, const struct jc_star *star);

/* False if no more than single systems of the box are barred. */
bool jc_bars_part_of(const struct jc_rules *rules, struct jc_box box);

bool jc_has_gate(const struct jc_rules *rules, uint64_t from_id64, uint64_t to_id64);

/* The nodes at both ends of the request's gate. False if either is barred. */
bool jc_gate_ends(const struct jc_rules *rules, size_t gate, struct jc_node *from,
                  struct jc_node *to);

/* Finds the open gates that leave a system or, backward, that arrive there, and where each leads.
 * *gate is 0 at first, and then one more than the number of the gate found. */
bool jc_gate_next(const struct jc_rules *rules, uint64_t id64, bool backward, size_t *gate,
                  struct jc_node *beyond);

#endif
