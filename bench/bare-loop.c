/* The baseline for ingest: receives, inflates and parses COUNT messages, and does nothing else.
 *
 *     bare-loop ENDPOINT COUNT */
#include <jansson.h>
#include <stdio.h>
#include <zlib.h>
#include <zmq.h>

#include "base/text.h"

static bool parse(z_stream *zlib, zmq_msg_t *frame)
{
    static char text[1 << 20];

    inflateReset(zlib);
    zlib->next_in = zmq_msg_data(frame);
    zlib->avail_in = (uInt)zmq_msg_size(frame);
    zlib->next_out = (Bytef *)text;
    zlib->avail_out = sizeof text;
    if (inflate(zlib, Z_FINISH) != Z_STREAM_END)
        return false;

    json_t *message = json_loadb(text, zlib->total_out, 0, NULL);
    const bool parsed = message != NULL;
    json_decref(message);
    return parsed;
}

int main(int argc, char **argv)
{
    void *socket = zmq_socket(zmq_ctx_new(), ZMQ_SUB);
    z_stream zlib = {0};
    zmq_msg_t frame;
    uint64_t count;

    if (argc != 3 || !jc_text_to_u64(argv[2], &count) || inflateInit(&zlib) != Z_OK ||
        zmq_setsockopt(socket, ZMQ_SUBSCRIBE, "", 0) != 0 || zmq_connect(socket, argv[1]) != 0) {
        fputs("usage: bare-loop ENDPOINT COUNT\n", stderr);
        return 2;
    }
    zmq_msg_init(&frame);
    for (; count > 0; count--)
        if (zmq_msg_recv(&frame, socket, 0) < 0 || !parse(&zlib, &frame))
            return 1;
    return 0;
}
