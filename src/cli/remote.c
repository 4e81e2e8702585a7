#include "cli/remote.h"

enum { LOCAL_WAIT_S = 5 };

enum jc_status jc_ask(const struct jc_question *question, json_t **reply, struct jc_error *err)
{
    const struct jc_client_options options = {
        .server = question->server,
        .socket = question->socket,
        .silence_s = question->socket != NULL ? LOCAL_WAIT_S : JC_REMOTE_WAIT_S,
        .cancelled = question->cancelled,
    };
    struct jc_client *client;

    *reply = NULL;
    JC_TRY(jc_client_open(&options, &client, err));
    const enum jc_status status = jc_client_ask(client, &question->call, reply, err);
    jc_client_close(client);
    return status;
}
