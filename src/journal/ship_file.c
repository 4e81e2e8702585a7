#include "journal/ship_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/unpack.h"

enum { STEP = 1 << 20 };

enum jc_status jc_ship_file_read(const char *path, struct jc_named_ship *ship, struct jc_error *err)
{
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    struct jc_unpacker *unpacker = NULL;
    JC_ARRAY(char) text = {0};
    size_t filled = STEP;

    enum jc_status status = jc_unpacker_open(path, name, &unpacker, err);
    while (status == JC_OK && filled == STEP) {
        if (text.count >= (size_t)JC_SHIP_FILE_MAX_MB << 20)
            status = jc_fail(err, JC_E_INPUT, "%s: at over %d MB, it is no ship or journal", name,
                             JC_SHIP_FILE_MAX_MB);
        else if (!JC_ARRAY_RESERVE(&text, STEP))
            status = jc_fail_nomem(err);
        else
            status = jc_unpacker_read(unpacker, text.items + text.count, STEP, &filled, err);
        text.count += filled;
    }
    if (status == JC_OK)
        status = jc_wire_ship_from_text(name, text.items, text.count, ship, err);
    jc_unpacker_close(unpacker);
    free(text.items);
    return status == JC_E_REQUEST ? JC_E_INPUT : status;
}
