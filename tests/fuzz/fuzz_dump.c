/* A file that a user brings, in any format and any packing. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dump/dump.h"
#include "dump/stop_list.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int fd = memfd_create("dump", 0);
    const ssize_t written = write(fd, data, size);
    struct jc_dump_summary summary;
    struct jc_error err;
    char path[32];

    assert(written == (ssize_t)size);
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    const enum jc_status status = jc_dump_read(path, NULL, &FUZZ_SINK, NULL, &summary, &err);
    assert(status == JC_E_INPUT || (status == JC_OK && summary.format != NULL));

    json_t *names;
    const enum jc_status listed = jc_stop_list_read(path, &names, &err);
    assert(listed == (json_array_size(names) > 0 ? JC_OK : JC_E_INPUT));
    json_decref(names);

    const enum jc_status parsed =
        jc_stop_list_parse("list", (const char *)data, size, &names, &err);
    assert(parsed == (json_array_size(names) > 0 ? JC_OK : JC_E_INPUT));
    json_decref(names);
    close(fd);
    return 0;
}
