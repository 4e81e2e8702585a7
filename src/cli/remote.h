/* Asking a running server. Replies follow the convention in wire/system.h, so a server's refusal
 * comes back as the status, text and details that the same request would have here. */
#ifndef JC_CLI_REMOTE_H
#define JC_CLI_REMOTE_H

#include <jansson.h>
#include <stdbool.h>

#include "base/status.h"

#define JC_SERVER_FLAG                                                  \
    {                                                                   \
        "server", "URL", "ask that server instead of reading the store" \
    }

struct jc_question {
    const char *server;   /* A base URL. */
    const char *socket;   /* Instead: the path of a Unix socket. */
    const char *path;     /* Such as "/v1/near". */
    const char *tail;     /* Any text to follow the path, or NULL. */
    const json_t *params; /* An object of strings for the query, or NULL. */
    const json_t *body;   /* To POST, or NULL to GET. */
    const char *proof;    /* A field of the reply. One without it is not from jetcone. */

    bool (*cancelled)(void *null); /* Ends the wait once it is true. May be NULL. */
};

JC_MUST_USE enum jc_status jc_ask(const struct jc_question *question, json_t **reply,
                                  struct jc_error *err);

#endif
