/* The game's models of ship. */
#ifndef JC_SHIP_MODELS_H
#define JC_SHIP_MODELS_H

/* What pilots call the ship that a journal calls `code`, in any case. An unknown code is returned
 * as it is. */
const char *jc_model_name(const char *code);

#endif
