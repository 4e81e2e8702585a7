/* What a refusal tells a pilot, besides its reason. */
#ifndef JC_CLI_ADVICE_H
#define JC_CLI_ADVICE_H

#include <jansson.h>
#include <stdio.h>

/* The partial route, the gap, and the remedies as flags. Nothing, if the error has none. */
void jc_print_advice(FILE *out, const json_t *details);

#endif
