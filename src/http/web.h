/* The web page, whose files in web/ are built into the binary, and the endpoints made for it. */
#ifndef JC_HTTP_WEB_H
#define JC_HTTP_WEB_H

#include "http/exchange.h"

/* The file that the path's tail names, or the page itself if there is no tail. */
jc_endpoint jc_web_file;

jc_endpoint jc_web_presets;

/* The pilot's position and ship, for the pilot alone. */
jc_endpoint jc_web_here;

/* What a command would understand of the body as a file. The tail is "ship" or "stops". */
jc_endpoint jc_web_read;

#endif
