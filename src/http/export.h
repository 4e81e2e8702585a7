/* Every system at one cursor, as `jetcone export` writes them. */
#ifndef JC_HTTP_EXPORT_H
#define JC_HTTP_EXPORT_H

#include "http/exchange.h"

/* Each can keep a core busy, and an old generation on the disk. */
enum { JC_EXPORTS_MAX = 4 };

jc_endpoint jc_api_export, jc_api_export_buckets, jc_api_regions, jc_api_digests;

#endif
