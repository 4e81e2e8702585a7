/* The current generation as a snapshot to download, with ETag and Range. */
#ifndef JC_HTTP_SNAPSHOT_H
#define JC_HTTP_SNAPSHOT_H

#include "http/exchange.h"

jc_endpoint jc_api_snapshot;

#endif
