/* Asking a running server. Replies follow the convention in wire/system.h, so a server's refusal
 * comes back as the status, text and details that the same request would have here. */
#ifndef JC_CLI_REMOTE_H
#define JC_CLI_REMOTE_H

#include "replica/client.h"

#define JC_SERVER_FLAG                                                  \
    {                                                                   \
        "server", "URL", "ask that server instead of reading the store" \
    }

enum { JC_REMOTE_WAIT_S = 300 }; /* With nothing received. */

struct jc_question {
    const char *server; /* A base URL. */
    const char *socket; /* Instead: the path of a Unix socket. */
    struct jc_call call;
    bool (*cancelled)(void *null); /* Ends the wait once it is true. May be NULL. */
};

JC_MUST_USE enum jc_status jc_ask(const struct jc_question *question, json_t **reply,
                                  struct jc_error *err);

#endif
