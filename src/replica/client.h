/* HTTP to a jetcone server, or to any host of files. All of libcurl is behind this file. A
 * client keeps its connection between calls, and one thread uses it at a time. */
#ifndef JC_REPLICA_CLIENT_H
#define JC_REPLICA_CLIENT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/phrase.h"
#include "base/status.h"

struct jc_client;

bool jc_is_url(const char *text);

/* Without any password, for messages. */
struct jc_phrase jc_url_shown(const char *url);

/* Its texts are borrowed for as long as the client is open. */
struct jc_client_options {
    const char *server;               /* A base URL. */
    const char *socket;               /* Instead: the path of a Unix socket. */
    unsigned silence_s;               /* A call fails after this long with nothing received. */
    bool (*cancelled)(void *context); /* May be NULL. Once true, calls fail promptly. */
    void *context;
    unsigned slowest_bytes_per_s; /* Anything slower counts as nothing received. */
};

JC_MUST_USE enum jc_status jc_client_open(const struct jc_client_options *options,
                                          struct jc_client **out, struct jc_error *err);

/* Accepts NULL. */
void jc_client_close(struct jc_client *client);

bool jc_client_is_cancelled(const struct jc_client *client);

struct jc_call {
    const char *path;     /* Such as "/v1/near". */
    const char *tail;     /* Any text to follow the path, or NULL. */
    const json_t *params; /* An object of strings for the query, or NULL. */
    const json_t *body;   /* To POST, or NULL to GET. */
    int64_t edition_ms;   /* Unless 0, a range is wanted only of the file of that time. */

    /* What a reply that is not from jetcone would lack: a field of its JSON, or the header that a
     * download's receiver looks for. NULL for a plain file, which alone never comes compressed. */
    const char *proof;
};

/* Replies follow the convention in wire/system.h, so a server's refusal comes back as the status,
 * text and details that the same request would have here. */
JC_MUST_USE enum jc_status jc_client_ask(struct jc_client *client, const struct jc_call *call,
                                         json_t **reply, struct jc_error *err);

/* Is given each piece of a file in turn, with its place in the file. */
typedef enum jc_status jc_receiver(void *context, uint64_t offset, const void *bytes, size_t size,
                                   struct jc_error *err);

/* Asks for a file from that offset on. A host that knows no ranges sends it from 0. */
JC_MUST_USE enum jc_status jc_client_download(struct jc_client *client, const struct jc_call *call,
                                              uint64_t offset, jc_receiver *receive, void *context,
                                              struct jc_error *err);

/* A file as it is on its host at some time. */
struct jc_edition {
    int64_t made_ms; /* Its Last-Modified. */
    uint64_t size;   /* 0 if the host does not say. */
};

/* Brings *edition, which may be zeroed, up to date for the file that the client's URL names. */
JC_MUST_USE enum jc_status jc_client_examine(struct jc_client *client, struct jc_edition *edition,
                                             struct jc_error *err);

/* What the headers of the latest answer said; 0 for what they did not. A receiver may ask. */
struct jc_answer_head {
    long http_status;
    struct jc_edition edition; /* Its size is that of the answer. */
    double retry_after_s;
    const char *cursor; /* Of an export, or "". It lasts until the next call. */
};

struct jc_answer_head jc_client_answer(const struct jc_client *client);

#endif
