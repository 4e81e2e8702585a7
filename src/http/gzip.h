/* Compressing replies. ISA-L is behind this file. */
#ifndef JC_HTTP_GZIP_H
#define JC_HTTP_GZIP_H

#include <stdbool.h>
#include <stdio.h>

/* By the request's Accept-Encoding, which may be NULL. */
bool jc_gzip_is_accepted(const char *codings);

struct jc_gzip;

/* For one body. NULL when memory is short; free() releases it. */
struct jc_gzip *jc_gzip_new(void);

/* Compresses the body's next part, of under 4 GB. Some may be held back until the last. */
bool jc_gzip_write(struct jc_gzip *gzip, const void *bytes, size_t size, bool is_last, FILE *out);

#endif
